/* Text and images that are projected on an object, whatever its texture coordinates. */
#ifndef FORMATS_SCENE_FILE_PROJECTION_H
#define FORMATS_SCENE_FILE_PROJECTION_H

#include "formats/scene_file/reader.h"

typedef struct file_projection {
    double at[3], rotate[3];
    unsigned wrap; /* from RUTILE_MAP_FLAT */
    float shift[2], reach, radius;
    float alpha_cutoff; /* replaces that of the object's materials, if the entry has this key */
} file_projection;

/* For a struct that has a `projection`. */
#define PLACE_KEYS(used_by)                                                                     \
    {"at", VECTOR(projection.at), .kinds = (used_by)}, {                                        \
        "rotate", KEY_FIELD(KEY_DOUBLES, projection.rotate),                                    \
            KEY_RANGE(projection.rotate, double, -MAX_DEGREES, MAX_DEGREES), .kinds = (used_by) \
    }
#define PROJECTION_KEYS(used_by)                                                          \
    {"wrap", CHOICE(projection.wrap, "flat|outside|inside"), .kinds = (used_by)},         \
        {"shift", FLOATS(projection.shift, -MAX_LENGTH, MAX_LENGTH), .kinds = (used_by)}, \
        {"reach", FLOATS(projection.reach, 0, MAX_LENGTH), .kinds = (used_by)}, {         \
        "radius", FLOATS(projection.radius, 0, MAX_LENGTH), .kinds = (used_by)            \
    }

/* Lays `content`, which is centred on the origin and `breadth` across, over all that the object shows so far. */
rutile_status toml_project(scene_reader *r, const toml_value *entry, file_projection projection, double breadth,
                           rutile_content_desc content, node_range object);

#endif
