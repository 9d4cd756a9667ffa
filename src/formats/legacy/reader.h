/* What the parts of the reader share. Both syntaxes become one tree of Jansson's, and the rest reads only that. Up to
 * legacy_place, everything is in the original's axes, with Z up. */
#ifndef FORMATS_LEGACY_READER_H
#define FORMATS_LEGACY_READER_H

#include "base/arena.h"
#include "base/error.h"
#include "base/file.h"
#include "formats/mesh/soup.h"
#include "formats/text.h"

#include <jansson.h>

typedef struct legacy_reader {
    rutile_scene *scene;
    rutile_error *error; /* never NULL */
    uint32_t threads;
    bool has_lines;             /* its tables have LINE_KEY */
    bool is_received;           /* from a server, so its files must lie under the current folder */
    bool must_stop;             /* the failure in hand costs the scene, not just its entry */
    char place[256];            /* of the entry in hand, as in objects[2].children[0] */
    const json_t *failed_entry; /* the entry that stopped the reading */
    dvec3 eye;
    json_t *materials, *images;  /* ids, by name and by path */
    rutile_id fallback_material; /* RUTILE_NONE until an object needs it */
    arena memory;
    uint32_t implicit_mesh_count;
} legacy_reader;

/* Of a group or an object. What `rotation` means depends on the object's type. */
typedef struct legacy_transform {
    dvec3 position, rotation, scale;
} legacy_transform;

typedef struct legacy_object {
    const json_t *keys;
    const char *name; /* may be NULL */
    rutile_id material;
    legacy_transform own, world; /* as written, and with its groups' */
    const legacy_transform *group;
} legacy_object;

#define BAD(r, ...) FAIL((r)->error, RUTILE_BAD_FILE, __VA_ARGS__)

/* ---- syntax.c ---- */

/* No name in a .cfg can be this. */
#define LINE_KEY "#line"

typedef rutile_status legacy_parser(text_reader text, arena *memory, json_t **root);
legacy_parser legacy_parse_json, legacy_parse_cfg;

/* ---- values.c ---- */

/* In any letter case, with or without underscores: `base_color` is also `BaseColor`. */
bool legacy_is_same_name(const char *a, const char *b);

/* The value of that key, or else of one with the same name by legacy_is_same_name. NULL if there is none. */
const json_t *legacy_member(const json_t *table, const char *key);

/* These leave the value as it is if the key is absent. */
rutile_status legacy_number(legacy_reader *r, const json_t *table, const char *key, double *number);
rutile_status legacy_number_in_range(legacy_reader *r, const json_t *table, const char *key, double least, double most,
                                     double *number);
rutile_status legacy_length(legacy_reader *r, const json_t *table, const char *key, double *length);
rutile_status legacy_vector(legacy_reader *r, const json_t *table, const char *key, dvec3 *vector);
rutile_status legacy_color(legacy_reader *r, const json_t *table, const char *key, dvec3 *color);
rutile_status legacy_text(legacy_reader *r, const json_t *table, const char *key, const char **text);
rutile_status legacy_list(legacy_reader *r, const json_t *table, const char *key, const json_t **list);

/* `keys` ends with NULL. */
rutile_status legacy_require(legacy_reader *r, const json_t *table, const char *const *keys);
#define REQUIRE(r, table, ...) legacy_require(r, table, (const char *const[]){__VA_ARGS__, NULL})

/* `key`, unless the table has only the other. */
const char *legacy_either(const json_t *table, const char *key, const char *other);

/* False unless the value is a list of so many numbers, or a table that has them under these names. */
bool legacy_to_numbers(const json_t *value, const char *const *names, size_t count, double *numbers);
bool legacy_to_vector(const json_t *value, dvec3 *vector);

/* Puts the file and the entry's place before the message of a failure. */
rutile_status legacy_locate_error(legacy_reader *r, const json_t *entry, rutile_status status);

/* Turns an entry's failure into a warning that ends in `consequence`, unless it must stop the reading. */
rutile_status legacy_warn_and_continue(legacy_reader *r, const json_t *entry, rutile_status status,
                                       const char *consequence);

typedef rutile_status entry_reader(legacy_reader *r, const json_t *entry, const void *context);

/* Reads each entry of a list, which may be absent. A bad one is left out. */
rutile_status legacy_each(legacy_reader *r, const json_t *table, const char *key, entry_reader *read,
                          const void *context);

/* ---- paths.c ---- */

/* Comes before any file of the scene is opened. Changes `*path` to where the file is, if that is elsewhere. */
rutile_status legacy_resolve_file(legacy_reader *r, const char **path);

/* ---- materials.c ---- */

entry_reader legacy_read_material;

/* The material that an object names or holds inline. The plain one if `object` is NULL or has none, or, with a warning,
 * if that cannot be read. */
rutile_status legacy_find_material(legacy_reader *r, const json_t *object, rutile_id *id);

/* ---- transforms.c ---- */

/* Rx Ry Rz. */
affine legacy_rotation_from_radians(dvec3 radians);

/* A turn that takes +Z to a unit vector, and +X to a level one. */
affine legacy_rotation_towards(dvec3 direction);

/* Scales, then turns, then moves. */
affine legacy_pose(dvec3 scale, affine turn, dvec3 position);

/* Where a point of a group lies in the world. */
dvec3 legacy_in_group(const legacy_transform *group, dvec3 point);

/* Adds the node at a pose in the original's axes. */
rutile_status legacy_place(legacy_reader *r, rutile_node_desc node, affine pose);
rutile_status legacy_place_mesh(legacy_reader *r, const legacy_object *object, rutile_id mesh, affine pose);

/* The shape's Y becomes the pose's Z, its Z the pose's X, and its X the pose's Y. */
rutile_status legacy_place_shape(legacy_reader *r, const legacy_object *object, rutile_shape_desc shape, affine pose);

rutile_status legacy_add_point(legacy_reader *r, soup *s, int attribute, dvec3 point);

/* A corner's normal and texture coordinates have the index of its position, if the soup has any. */
rutile_status legacy_add_face(legacy_reader *r, soup *s, const uint32_t *corners, size_t count);

rutile_status legacy_add_soup(legacy_reader *r, const legacy_object *object, const soup *s, rutile_id *mesh);
rutile_status legacy_place_soup(legacy_reader *r, const legacy_object *object, const soup *s, affine pose);

/* ---- objects.c, and its types in shapes.c, implicit_surfaces.c and meshes.c ---- */

/* The context is the transform of the group. */
entry_reader legacy_read_object;

#define DEFAULT_LENGTH 100

/* `scratch` is an empty soup, which the caller frees. */
typedef rutile_status object_reader(legacy_reader *r, const legacy_object *object, soup *scratch);
object_reader legacy_sphere, legacy_plane, legacy_cube, legacy_cylinder, legacy_cone, legacy_torus;
object_reader legacy_tanglecube, legacy_fractal;
object_reader legacy_triangle, legacy_mesh, legacy_obj;

/* Moves the soup's positions as the object's `vertex_overrides` say. */
rutile_status legacy_override_vertices(legacy_reader *r, const legacy_object *object, soup *s);

#endif
