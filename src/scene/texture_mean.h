/* Measures the texels of a texture that one part shows. */
#ifndef SCENE_TEXTURE_MEAN_H
#define SCENE_TEXTURE_MEAN_H

#include "kernel/math/elementary.h"
#include "scene/parts.h"

enum { LUMINANCE_BINS = 1024 };

/* Where to measure. Points are spread evenly over the part's area, and weighted by the material's coverage. */
typedef struct part_surface {
    const rutile_scene *scene;
    const scene_part *part;
    const rutile_material_desc *material;
    uint32_t point_count;
} part_surface;

typedef struct texture_mean {
    vec4 mean;                    /* linear; 1 without a texture */
    float shares[LUMINANCE_BINS]; /* the histogram of luminance, which sums to 1 */
} texture_mean;

void texture_measure(const part_surface *surface, const rutile_texture *texture, bool is_color, texture_mean *measured);

/* The linear value of each sRGB byte. */
typedef struct srgb_table {
    float linear[256];
} srgb_table;
void srgb_table_fill(srgb_table *table);

static inline float color_luminance(vec3 color) { return 0.2126f * color.x + 0.7152f * color.y + 0.0722f * color.z; }

/* The bins are even in the square root of luminance, so that dark texels stay apart. */
static inline size_t luminance_bin(vec3 color) {
    return (size_t)(k_sqrt(saturate(color_luminance(color))) * (LUMINANCE_BINS - 1) + 0.5f);
}

static inline float bin_luminance(size_t bin) { return square((float)bin / (LUMINANCE_BINS - 1)); }

#endif
