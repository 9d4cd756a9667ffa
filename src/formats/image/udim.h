/* UDIM tiles: a texture with one image file for each unit square of UV space. Tile 1001 + u + 10 v covers the square
 * whose lower left corner is (u, v). A file name with the token <UDIM> or <UVTILE> always means tiles. A name with 1001
 * means tiles only if each triangle that uses it lies within one tile that has a file, and not all lie in tile 1001. */
#ifndef FORMATS_IMAGE_UDIM_H
#define FORMATS_IMAGE_UDIM_H

#include "base/span.h"
#include "scene/scene.h"

/* Records which tiles a texture's triangles lie in. It starts zeroed. */
typedef struct udim_usage {
    bool is_used[MAX_UDIM_TILES];
    bool is_untiled; /* a triangle crosses an edge of a tile, or lies outside all tiles */
} udim_usage;

bool udim_has_token(const char *path);
bool udim_has_first_number(const char *path);

/* Finds the path of the lowest-numbered tile that has a file. `path` must have a token. The caller frees `*first`. */
rutile_status udim_find_first(const char *path, char **first, rutile_error *error);

/* Adds the paths of existing tiles to `files`, if `path` has a token or 1001. Returns false if memory runs out. */
bool udim_list_tiles(const char *path, name_list *files);

/* Records one triangle. `uvs` are its coordinates before the texture's transform. */
void udim_note_triangle(udim_usage *usage, const rutile_texture *texture, const float *uvs[3]);

/* Records every triangle in the scene whose material uses `image`. */
void udim_note_meshes(udim_usage *usage, const rutile_scene *scene, rutile_id image);

/* Reads the remaining tiles of `path`. `first` is the image of its lowest tile. `usage` is NULL for a path with a
 * token. A tile that cannot be decoded is skipped with a warning. */
rutile_status udim_add_tiles(rutile_scene *scene, const char *path, rutile_id first, const udim_usage *usage,
                             uint32_t threads, rutile_error *error);

/* Like texture_read_file, but the path may have a token. */
rutile_status udim_read_file(rutile_scene *scene, const char *path, uint32_t threads, rutile_id *id,
                             rutile_error *error);

#endif
