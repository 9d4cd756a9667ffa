#include "scene/color_lut.h"

#include "base/array.h"

#include <stdlib.h>

bool lut_has_valid_domain(const lut_table *table) {
    for (int c = 0; c < 3; c++)
        if (!(table->least[c] >= -MAX_LUT_NUMBER && table->least[c] < table->most[c] &&
              table->most[c] <= MAX_LUT_NUMBER))
            return false;
    return true;
}

/* A place on an axis of a table: so far from entry `index` to the next. */
typedef struct axis_place {
    size_t index;
    float fraction;
} axis_place;

static axis_place place_of(const lut_table *table, int channel, float value) {
    float share = (value - table->least[channel]) / (table->most[channel] - table->least[channel]);
    float position = (share > 0 ? MIN(share, 1) : 0) * (float)(table->size - 1);
    size_t index = MIN((size_t)position, table->size - 2);
    return (axis_place){index, position - (float)index};
}

static vec3 entry_at(const lut_table *table, size_t index) {
    return v3(table->rgb[3 * index], table->rgb[3 * index + 1], table->rgb[3 * index + 2]);
}

static vec3 through_curves(const lut_table *table, vec3 color) {
    for (int c = 0; c < 3; c++) {
        axis_place place = place_of(table, c, color[c]);
        color[c] = lerp(entry_at(table, place.index)[c], entry_at(table, place.index + 1)[c], place.fraction);
    }
    return color;
}

/* The tetrahedron's corners lie on the path from the cell's first corner to its last that takes the axes in order of
 * falling fraction. */
static vec3 through_cube(const lut_table *table, vec3 color) {
    size_t strides[3] = {1, table->size, (size_t)table->size * table->size}, corner = 0;
    float fractions[3];
    for (int c = 0; c < 3; c++) {
        axis_place place = place_of(table, c, color[c]);
        corner += place.index * strides[c];
        fractions[c] = place.fraction;
    }
    vec3 sum = 0;
    float last_fraction = 1;
    for (int step = 0; step < 3; step++) {
        int axis = fractions[1] > fractions[0];
        if (fractions[2] > fractions[axis]) axis = 2;
        sum += entry_at(table, corner) * (last_fraction - fractions[axis]);
        corner += strides[axis];
        last_fraction = fractions[axis];
        fractions[axis] = -1;
    }
    return sum + entry_at(table, corner) * last_fraction;
}

vec3 color_lut_apply(const color_lut *lut, vec3 color) {
    if (lut->curves.size > 0) color = through_curves(&lut->curves, color);
    return lut->cube.size > 0 ? through_cube(&lut->cube, color) : color;
}

static bool copy_table(const lut_table *table, bool is_3d, lut_table *copy) {
    *copy = *table;
    copy->rgb = array_copy(table->rgb, lut_entry_count(table, is_3d), 3 * sizeof *table->rgb);
    return copy->rgb || !table->rgb;
}

bool color_lut_copy(const color_lut *lut, color_lut *copy) {
    *copy = (color_lut){0};
    return copy_table(&lut->curves, false, &copy->curves) && copy_table(&lut->cube, true, &copy->cube);
}

static bool same_floats(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i]) return false;
    return true;
}

static bool same_table(const lut_table *a, const lut_table *b, bool is_3d) {
    if (a->size == 0 || a->size != b->size) return a->size == b->size;
    return same_floats(a->least, b->least, 3) && same_floats(a->most, b->most, 3) &&
           same_floats(a->rgb, b->rgb, 3 * lut_entry_count(a, is_3d));
}

bool color_lut_equals(const color_lut *a, const color_lut *b) {
    return same_table(&a->curves, &b->curves, false) && same_table(&a->cube, &b->cube, true);
}

void color_lut_free(color_lut *lut) {
    free(lut->curves.rgb);
    free(lut->cube.rgb);
    *lut = (color_lut){0};
}
