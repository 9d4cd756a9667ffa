/* The film: per-pixel sums of samples in 64-bit fixed point, so that the order of accumulation does not matter.
 * kernel/integrator/film.h defines the channels. */
#ifndef RENDER_FILM_H
#define RENDER_FILM_H

#include "device/device.h"

typedef struct film {
    film_sums pixels;
    uint32_t *counts;  /* samples in each pixel */
    float scale;       /* fixed-point units per unit of radiance */
    float light_level; /* the radiance that adaptive sampling measures noise against; not stored */
    uint32_t frame_width, frame_height;
    bool is_transparent, fades_shadow;
    bool has_photons;    /* for planning its work; not stored */
    float *mean_normals; /* three for each pixel, once tracing has ended, if the normal AOV was asked for; else NULL */
} film;

static inline size_t film_pixel_count(const film *f) {
    return (size_t)f->pixels.window.width * f->pixels.window.height;
}

/* Free the film also after a failure. */
rutile_status film_create(const staged_scene *staged, rutile_window window, uint32_t threads, film *created,
                          rutile_error *error);
void film_free(film *f);

/* Crops the film in place to a window that lies within its own. */
void film_crop(film *f, rutile_window window);

/* The subject's reflection in a catcher. All three are premultiplied by its faded strength. */
typedef struct pixel_reflection {
    vec3 color;
    vec3 glass; /* fraction of the page's light that comes through the reflected objects */
    float coverage;
} pixel_reflection;

/* A pixel's components, before the shadow catcher is composited. */
typedef struct pixel_parts {
    vec3 object, backdrop;    /* premultiplied radiance of objects, and of the sky behind a catcher */
    float coverage, catching; /* fractions of the samples that hit an object, and a catcher */
    vec3 shadow;              /* fraction of the catcher's light that is blocked; negative in a caustic */
    vec3 glass;               /* fraction of the page's light that comes through the objects */
    float reflecting; /* the part of `catching` that went to the reflection, and so did not measure the shadow */
    pixel_reflection reflection;
} pixel_parts;

bool film_has_reflection(const film *f);

/* How many channels precede those of the page's tint and of the reflection. */
uint32_t film_basic_channels(const film *f);

/* True if glass or a coloured shadow may tint the page behind the picture, which one alpha cannot describe. */
bool film_tints_page(const film *f);

/* A pixel is its colour, plus the page's colour times `page`. Unless the film tints the page, that is 1 - alpha. If it
 * does, alpha is only the share of the pixel that objects cover. */
typedef struct pixel_layers {
    vec4 rgba; /* linear and premultiplied */
    vec3 page;
} pixel_layers;

pixel_parts film_parts(const film *f, size_t index);

/* Counts the reflection as an object that covers a part of the catcher, as compositing does. */
pixel_parts film_merge_reflection(const film *f, size_t index, pixel_parts parts);

/* `shadow_strength` is as in rutile_finish_desc. */
pixel_layers film_composite(const film *f, size_t index, pixel_parts parts, float shadow_strength);

static inline pixel_layers film_layers(const film *f, size_t index) {
    return film_composite(f, index, film_parts(f, index), 1);
}

/* Linear, premultiplied RGBA that is exact over white. A pixel without samples is transparent black. */
vec4 layers_merged_over_white(pixel_layers layers);
vec4 film_merge_layers(const film *f, pixel_layers layers);

static inline vec4 film_pixel(const film *f, size_t index) { return film_merge_layers(f, film_layers(f, index)); }

/* The share of the background, in each colour, that the catcher's shadow takes from a pixel. */
vec3 film_shadow(const film *f, size_t index, pixel_parts parts, float shadow_strength);

/* The normal at the pixel's centre. The film has it if it holds the id AOV. */
vec3 film_centre_normal(const film *f, size_t index);

bool film_holds(const film *f, rutile_aov aov);

/* For any AOV but the shadow. A film without `mean_normals` gives the normal at the centre. */
vec3 film_aov(const film *f, size_t index, rutile_aov aov);

/* A pixel's mean denoising features. The film has them if it holds the albedo AOV. */
typedef struct pixel_guides {
    vec3 albedo, normal;
} pixel_guides;
pixel_guides film_guides(const film *f, size_t index);

/* The same for the objects in the pixel's reflection, which must have some coverage. */
pixel_guides film_reflection_guides(const film *f, size_t index);

enum { FILM_HASH_SIZE = 17 };

/* A hash, in 16 hexadecimal digits, of the size, the scale, the sample counts and the sums that make the picture. */
void film_hash(const film *f, uint32_t threads, char text[FILM_HASH_SIZE]);

#endif
