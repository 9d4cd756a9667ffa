/* The keys of exact shapes, which objects and the members of unions share. */
#ifndef FORMATS_SCENE_FILE_SHAPES_H
#define FORMATS_SCENE_FILE_SHAPES_H

#include "formats/scene_file/reader.h"

#define SHAPE(kind) (1u << RUTILE_SHAPE_##kind)
#define ANY_SHAPE (2 * SHAPE(MANDELBULB) - 1)
#define STANDING_SHAPES (SHAPE(CAPSULE) | SHAPE(ROUND_CONE) | SHAPE(CYLINDER) | SHAPE(CONE))
#define ROUND_SHAPES (STANDING_SHAPES | SHAPE(SPHERE) | SHAPE(TORUS) | SHAPE(TANGLECUBE) | SHAPE(MANDELBULB))

#define SHAPE_KINDS "plane|box|sphere|ellipsoid|capsule|round_cone|cylinder|cone|torus|union|tanglecube|mandelbulb"

/* For a struct that has a `shape`. */
#define SHAPE_KEYS                                                                                             \
    {"size", .type = KEY_ANY, .kinds = SHAPE(PLANE) | SHAPE(BOX)},                                             \
        {"radius", FLOATS(shape.radius, MIN_LENGTH, MAX_LENGTH), .kinds = ROUND_SHAPES},                       \
        {"radii", FLOATS(shape.radii, MIN_LENGTH, MAX_LENGTH), .kinds = SHAPE(ELLIPSOID)},                     \
        {"height", FLOATS(shape.height, MIN_LENGTH, MAX_LENGTH), .kinds = STANDING_SHAPES},                    \
        {"top_radius", FLOATS(shape.top_radius, 0, MAX_LENGTH), .kinds = SHAPE(ROUND_CONE) | SHAPE(CONE)},     \
        {"tube_radius", FLOATS(shape.tube_radius, MIN_LENGTH, MAX_LENGTH), .kinds = SHAPE(TORUS)}, {           \
        "rounding", FLOATS(shape.rounding, 0, MAX_LENGTH), .kinds = SHAPE(BOX) | SHAPE(CYLINDER) | SHAPE(CONE) \
    }

/* Completes a shape after toml_read_keys and adds it, unless the scene has the same already. `shape` started as a
 * memcpy. */
rutile_status toml_intern_shape(scene_reader *r, const toml_value *entry, rutile_shape_desc *shape, rutile_id *mesh);

#endif
