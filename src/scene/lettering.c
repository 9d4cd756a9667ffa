/* Bounds and validation of letterings. */
#include "scene/lettering.h"

#include "base/error.h"
#include "kernel/math/elementary.h"
#include "scene/checks.h"
#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>

#define NO_BOX ((box2){{FAR, FAR}, {-FAR, -FAR}})

static void grow(box2 *box, const float point[2]) {
    for (int axis = 0; axis < 2; axis++) {
        box->low[axis] = MIN(box->low[axis], point[axis]);
        box->high[axis] = MAX(box->high[axis], point[axis]);
    }
}

box2 outline_bounds(const scene_lettering *lettering, uint32_t outline) {
    box2 box = NO_BOX;
    glyph_outline own = lettering->outlines.items[outline];
    for (uint32_t i = own.first_curve; i < own.first_curve + own.curve_count; i++) {
        grow(&box, lettering->curves.items[i].from);
        grow(&box, lettering->curves.items[i].control);
        grow(&box, lettering->curves.items[i].to);
    }
    return box;
}

box2 glyph_bounds(const placed_glyph *glyph, box2 outline) {
    box2 box = NO_BOX;
    vec2 axis = circle_point(glyph->turn / 360) * glyph->size;
    for (int corner = 0; corner < 4 && outline.low[0] <= outline.high[0]; corner++) {
        float x = (corner & 1 ? outline.high : outline.low)[0], y = (corner & 2 ? outline.high : outline.low)[1];
        grow(&box,
             (float[]){glyph->position[0] + axis.x * x - axis.y * y, glyph->position[1] + axis.y * x + axis.x * y});
    }
    for (int i = 0; i < 2; i++) {
        box.low[i] = MAX(box.low[i], glyph->clip[i]);
        box.high[i] = MIN(box.high[i], glyph->clip[2 + i]);
    }
    return box.low[0] < box.high[0] && box.low[1] < box.high[1] ? box : NO_BOX;
}

box2 lettering_bounds(const scene_lettering *lettering) {
    box2 whole = NO_BOX;
    for (size_t i = 0; i < lettering->glyphs.count; i++) {
        const placed_glyph *glyph = &lettering->glyphs.items[i];
        box2 box = glyph_bounds(glyph, outline_bounds(lettering, glyph->outline));
        if (box.low[0] > box.high[0]) continue;
        grow(&whole, box.low);
        grow(&whole, box.high);
    }
    return whole.low[0] > whole.high[0] ? (box2){0} : whole;
}

static rutile_status check_lettering(const scene_lettering *lettering, rutile_error *error) {
    if (lettering->glyphs.count > MAX_GLYPHS || lettering->curves.count > MAX_CURVES)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "a text has at most %d glyphs and %d curves", MAX_GLYPHS, MAX_CURVES);
    for (size_t i = 0; i < lettering->glyphs.count; i++) {
        const placed_glyph *glyph = &lettering->glyphs.items[i];
        const field_range fields[] = {
            FIELD(glyph, position, -MAX_LENGTH, MAX_LENGTH), FIELD(glyph, size, MIN_LENGTH, MAX_LENGTH),
            FIELD(glyph, turn, -MAX_DEGREES, MAX_DEGREES),   FIELD(glyph, color, 0, 1),
            FIELD(glyph, clip, -INFINITY, INFINITY),
        };
        TRY(check_fields(fields, COUNT_OF(fields), error));
    }
    return RUTILE_OK;
}

rutile_status scene_add_lettering(rutile_scene *scene, scene_lettering *lettering, rutile_id *id, rutile_error *error) {
    rutile_status status = check_lettering(lettering, error);
    if (status == RUTILE_OK && !ARRAY_PUSH(scene->letterings, *lettering)) status = FAIL_MEMORY(error);
    if (status != RUTILE_OK) {
        lettering_free(lettering);
        return status;
    }
    *lettering = (scene_lettering){0};
    if (id) *id = (rutile_id)scene->letterings.count - 1;
    return RUTILE_OK;
}

bool lettering_copy(const scene_lettering *lettering, scene_lettering *copy) {
    if (ARRAY_APPEND(copy->curves, lettering->curves) && ARRAY_APPEND(copy->outlines, lettering->outlines) &&
        ARRAY_APPEND(copy->glyphs, lettering->glyphs))
        return true;
    lettering_free(copy);
    return false;
}

void lettering_free(scene_lettering *lettering) {
    free(lettering->curves.items);
    free(lettering->outlines.items);
    free(lettering->glyphs.items);
    *lettering = (scene_lettering){0};
}
