/* The film: whole-number sums of samples, which come out the same in any order. kernel/integrator/film.h has its
 * channels. */
#ifndef RENDER_FILM_H
#define RENDER_FILM_H

#include "device/device.h"

typedef struct film {
    film_sums pixels;
    uint32_t *counts;  /* of samples in each pixel */
    float scale;       /* units in a radiance of 1 */
    float light_level; /* while it is traced: the radiance that its noise is measured against */
    uint32_t frame_width, frame_height;
    bool is_transparent, fades_shadow;
} film;

static inline size_t film_pixel_count(const film *f) {
    return (size_t)f->pixels.window.width * f->pixels.window.height;
}

/* Free the film also after a failure. */
rutile_status film_create(const staged_scene *staged, rutile_window window, uint32_t threads, film *created,
                          rutile_error *error);
void film_free(film *f);

/* Keeps only a window that lies within its own. */
void film_crop(film *f, rutile_window window);

/* What a pixel is made of. */
typedef struct pixel_parts {
    vec3 object, backdrop;    /* the light of things, and of the sky behind a catcher; each times its share */
    float coverage, catching; /* the shares of samples that saw a thing, and a catcher */
    float shadow;             /* the share of that catcher's light that is blocked */
} pixel_parts;

pixel_parts film_parts(const film *f, size_t index);
vec4 film_composite(const film *f, size_t index, pixel_parts parts);

/* Those two together: linear and premultiplied. A pixel without a sample is transparent black. */
vec4 film_pixel(const film *f, size_t index);

/* Rows start `row_floats` apart. */
void film_read(const film *f, float *rgba, size_t row_floats);

bool film_holds(const film *f, rutile_aov aov);
vec3 film_aov(const film *f, size_t index, rutile_aov aov);
void film_read_aov(const film *f, rutile_aov aov, float *rgb);

/* The mean of a pixel's guides, which the film holds if it holds the albedo. */
typedef struct pixel_guides {
    vec3 albedo, normal;
} pixel_guides;
pixel_guides film_guides(const film *f, size_t index);

enum { FILM_HASH_SIZE = 17 };

/* Sixteen hexadecimal digits, of the size, the scale, the counts, and the sums that make the picture. */
void film_hash(const film *f, char text[FILM_HASH_SIZE]);

#endif
