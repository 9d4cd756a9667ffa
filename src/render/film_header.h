/* A film's metadata: which render it belongs to, which part of the picture it covers, and how it is to be finished. */
#ifndef RENDER_FILM_HEADER_H
#define RENDER_FILM_HEADER_H

#include "render/film.h"

enum { KERNEL_ID_SIZE = 32 };

/* Which outputs take the light meter's exposure. */
typedef enum metered_outputs { METERED_NONE, METERED_DISPLAY, METERED_ALL } metered_outputs;

typedef struct film_exposure {
    bool has_reading;
    float stops; /* the exposure that the meter's reading asks for */
    metered_outputs outputs;
} film_exposure;

static inline float metered_stops(film_exposure exposure, bool is_linear) {
    return exposure.outputs >= (is_linear ? METERED_ALL : METERED_DISPLAY) ? exposure.stops : 0;
}

typedef struct film_header {
    char kernel_id[KERNEL_ID_SIZE];
    uint64_t job;         /* from job_digest; 0 in a whole film that was made without a checkpoint */
    rutile_window window; /* of the whole picture */
    rutile_shard shard;
    uint32_t samples;
    uint32_t min_samples; /* 0 without `noise` */
    float noise;
    uint64_t triangles;
    bool is_finished, is_spectral, wants_denoising;
    rutile_finish_desc finish; /* its paths are not to be used: a finish_files has their names and contents */
    film_exposure exposure;
    studio_calibration calibration;
} film_header;

/* A hash of everything that determines the samples' values, and of the `growth` of adaptive rounds. It leaves out the
 * device, the window, the sample count, the film's channels and the finishing. */
uint64_t job_digest(const staged_scene *staged, float growth);

/* The band of rows that this shard covers, or the whole window if the film is not a shard. */
rutile_window film_header_band(const film_header *header);

/* Why two films' samples do not belong together, as in "another size"; or NULL. Shards, sample counts and channels may
 * differ. */
const char *film_header_mismatch(const film_header *a, const film *film_a, const film_header *b, const film *film_b);

static inline rutile_window film_window(const film *f) { return window_of_area(f->pixels.window); }

#endif
