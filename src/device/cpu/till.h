/* A thread's sums for the pixels that it has in hand. Adding to the film takes atomic instructions, which are slow, so
 * it is done once for all of a pixel's samples. */
#ifndef DEVICE_CPU_TILL_H
#define DEVICE_CPU_TILL_H

#include "device/device.h"
#include "kernel/path/film.h"

enum { TILL_DRAWERS = 128 };

typedef struct till_drawer {
    uint64_t sums[ALL_CHANNELS];
    uint32_t pixel;
} till_drawer;

/* With zeroed drawers it is empty. */
typedef struct till {
    film_sums film;
    till_drawer drawers[TILL_DRAWERS];
} till;

static inline void empty_drawer(film_sums film, till_drawer *drawer) {
    uint64_t *pixel = film.sums + film.channels * (size_t)drawer->pixel;
    for (uint channel = 0; channel < film.channels; channel++) {
        if (drawer->sums[channel] != 0) __atomic_fetch_add(&pixel[channel], drawer->sums[channel], __ATOMIC_RELAXED);
        drawer->sums[channel] = 0;
    }
}

static inline uint64_t whole_word(uvec2 word) { return (uint64_t)word.y << 32 | word.x; }

static inline void till_add(till *t, const scene_view *scene, const path_state *path) {
    uint32_t pixel = path_film_pixel(path, t->film.window);
    till_drawer *drawer = &t->drawers[pixel % TILL_DRAWERS];
    if (drawer->pixel != pixel) empty_drawer(t->film, drawer);
    drawer->pixel = pixel;
    UNROLL for (uint channel = 0; channel < CHANNEL_MATTE; channel++) drawer->sums[channel] +=
        whole_word(path_film_word(scene, path, channel));
    for (uint channel = CHANNEL_MATTE; channel < t->film.channels; channel++)
        drawer->sums[channel] += whole_word(path_film_word(scene, path, channel));
}

static inline void till_empty(till *t) {
    for (till_drawer *drawer = t->drawers; drawer < t->drawers + TILL_DRAWERS; drawer++) empty_drawer(t->film, drawer);
}

#endif
