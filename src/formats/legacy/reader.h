/* Declarations shared by the files of the legacy scene reader. Both syntaxes are parsed into one Jansson tree, which
 * the rest reads. All coordinates are in the legacy Z-up axes until legacy_place converts them. */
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
    rutile_sky_desc *sky;
    uint32_t threads;
    bool has_lines;             /* each table has its line number under LINE_KEY */
    bool is_received;           /* from a server, so its files must lie under the current folder */
    bool must_stop;             /* the current failure is fatal, not a reason to skip one entry */
    char place[256];            /* the current entry's path, such as objects[2].children[0] */
    const json_t *failed_entry; /* the entry with the fatal failure */
    dvec3 eye;
    json_t *materials, *images;  /* caches of ids, by material name and by image path */
    rutile_id fallback_material; /* RUTILE_NONE until an object needs it */
    arena memory;
    uint32_t implicit_mesh_count;
} legacy_reader;

/* The transform of a group or an object. The meaning of `rotation` depends on the object's type. */
typedef struct legacy_transform {
    dvec3 position, rotation, scale;
} legacy_transform;

typedef struct legacy_object {
    const json_t *keys;
    const char *name; /* may be NULL */
    rutile_id material;
    legacy_transform own, world; /* as written, and combined with its groups' transforms */
    const legacy_transform *group;
} legacy_object;

#define BAD(r, ...) FAIL((r)->error, RUTILE_BAD_FILE, __VA_ARGS__)

/* ---- syntax.c ---- */

/* The key under which a table's line number is stored. It is not a valid libconfig name, so it cannot clash. */
#define LINE_KEY "#line"

typedef rutile_status legacy_parser(text_reader text, arena *memory, json_t **root);
legacy_parser legacy_parse_json, legacy_parse_cfg;

/* ---- values.c ---- */

/* Compares names, ignoring letter case and underscores: `base_color` equals `BaseColor`. */
bool legacy_is_same_name(const char *a, const char *b);

/* Looks up a key exactly, or else by legacy_is_same_name. Returns NULL if it is absent. */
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

/* Returns `other` if the table has that key and lacks `key`. Otherwise returns `key`. */
const char *legacy_either(const json_t *table, const char *key, const char *other);

/* Reads an array of `count` numbers, or a table with numbers under `names`. Returns false for any other value. */
bool legacy_to_numbers(const json_t *value, const char *const *names, size_t count, double *numbers);
bool legacy_to_vector(const json_t *value, dvec3 *vector);

/* Prefixes a failure's message with the file and the entry's location. */
rutile_status legacy_locate_error(legacy_reader *r, const json_t *entry, rutile_status status);

/* Turns an entry's failure into a warning that ends in `consequence`. A fatal failure is returned unchanged. */
rutile_status legacy_warn_and_continue(legacy_reader *r, const json_t *entry, rutile_status status,
                                       const char *consequence);

typedef rutile_status entry_reader(legacy_reader *r, const json_t *entry, const void *context);

/* Reads each entry of an optional array. A bad entry is skipped with a warning. */
rutile_status legacy_each(legacy_reader *r, const json_t *table, const char *key, entry_reader *read,
                          const void *context);

/* ---- paths.c ---- */

/* Call this before opening any file that the scene names. It checks that the path is allowed, records it, and updates
 * `*path` if the file is found elsewhere. */
rutile_status legacy_resolve_file(legacy_reader *r, const char **path);

/* ---- materials.c ---- */

entry_reader legacy_read_material;

/* Finds the material that an object names or defines inline. Gives the fallback material if `object` is NULL or has
 * none, or, with a warning, if its material is invalid. */
rutile_status legacy_find_material(legacy_reader *r, const json_t *object, rutile_id *id);

/* ---- transforms.c ---- */

/* Returns the rotation Rx Ry Rz. */
affine legacy_rotation_from_radians(dvec3 radians);

/* Returns a rotation that takes +Z to the unit vector `direction`, and keeps +X horizontal. */
affine legacy_rotation_towards(dvec3 direction);

/* Scales, then rotates, then translates. */
affine legacy_pose(dvec3 scale, affine turn, dvec3 position);

/* Transforms a point from a group's space to world space. */
dvec3 legacy_in_group(const legacy_transform *group, dvec3 point);

/* Adds the node to the scene, converting `pose` from Z-up to Y-up. */
rutile_status legacy_place(legacy_reader *r, rutile_node_desc node, affine pose);
rutile_status legacy_place_mesh(legacy_reader *r, const legacy_object *object, rutile_id mesh, affine pose);

/* The shape's Y becomes the pose's Z, its Z the pose's X, and its X the pose's Y. */
rutile_status legacy_place_shape(legacy_reader *r, const legacy_object *object, rutile_shape_desc shape, affine pose);

rutile_status legacy_add_point(legacy_reader *r, soup *s, int attribute, dvec3 point);

/* Adds a face. Each index selects a position, and also a normal and UV if the soup has any. */
rutile_status legacy_add_face(legacy_reader *r, soup *s, const uint32_t *corners, size_t count);

rutile_status legacy_add_soup(legacy_reader *r, const legacy_object *object, const soup *s, rutile_id *mesh);
rutile_status legacy_place_soup(legacy_reader *r, const legacy_object *object, const soup *s, affine pose);

/* ---- objects.c, and its types in shapes.c, implicit_surfaces.c and meshes.c ---- */

/* `context` is the enclosing group's legacy_transform. */
entry_reader legacy_read_object;

#define DEFAULT_LENGTH 100

/* `scratch` is an empty soup for the reader's use. The caller frees it. */
typedef rutile_status object_reader(legacy_reader *r, const legacy_object *object, soup *scratch);
object_reader legacy_sphere, legacy_plane, legacy_cube, legacy_cylinder, legacy_cone, legacy_torus;
object_reader legacy_tanglecube, legacy_fractal;
object_reader legacy_triangle, legacy_mesh, legacy_obj;

/* Moves the soup's positions as the object's `vertex_overrides` say. */
rutile_status legacy_override_vertices(legacy_reader *r, const legacy_object *object, soup *s);

#endif
