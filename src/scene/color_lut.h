/* A colour look-up table (LUT), as a .cube file holds it. */
#ifndef SCENE_COLOR_LUT_H
#define SCENE_COLOR_LUT_H

#include "kernel/math/vector.h"

#include <rutile/rutile.h>

/* The limits of Adobe's Cube LUT Specification. */
enum { MIN_LUT_SIZE = 2, MAX_LUT_1D_SIZE = 65536, MAX_LUT_3D_SIZE = 256 };

#define MAX_LUT_NUMBER 1e37f

typedef struct lut_table {
    uint32_t size;           /* entries along each axis; 0 if there is no table */
    float least[3], most[3]; /* the domain: the inputs of the first and the last entry */
    float *rgb;              /* three floats for each entry. In a 3D table, red changes fastest */
} lut_table;

/* A colour goes through the 1D table, and then through the 3D table. Either may be missing. */
typedef struct color_lut {
    lut_table curves, cube;
} color_lut;

static inline bool color_lut_exists(const color_lut *lut) { return lut->curves.size + lut->cube.size > 0; }

static inline size_t lut_entry_count(const lut_table *table, bool is_3d) {
    return is_3d ? (size_t)table->size * table->size * table->size : table->size;
}

/* Whether each channel's domain is finite and rises. */
bool lut_has_valid_domain(const lut_table *table);

/* Interpolates linearly in the 1D table and tetrahedrally in the 3D one. Inputs are clamped to the domain. */
vec3 color_lut_apply(const color_lut *lut, vec3 color);

/* False when memory runs out. Free the copy in either case. */
bool color_lut_copy(const color_lut *lut, color_lut *copy);
bool color_lut_equals(const color_lut *a, const color_lut *b);
void color_lut_free(color_lut *lut);

#endif
