/* A backplate: a photograph that lies behind a transparent picture. */
#ifndef SCENE_BACKPLATE_H
#define SCENE_BACKPLATE_H

#include <rutile/rutile.h>

typedef struct backplate {
    uint32_t width, height;
    uint8_t *rgb; /* sRGB codes, three for each pixel, top row first. NULL if there is no backplate */
} backplate;

static inline size_t backplate_bytes(const backplate *plate) { return (size_t)plate->width * plate->height * 3; }

/* Scales the photograph until it covers the frame, centres it, and gives the part of it in `window`. The pixels depend
 * on neither the window nor `threads`, and at a scale of 1 they are the photograph's own. Free `fitted->rgb` also after
 * a failure. */
rutile_status backplate_fit(const backplate *photograph, uint32_t frame_width, uint32_t frame_height,
                            rutile_window window, uint32_t threads, backplate *fitted, rutile_error *error);

#endif
