/* UDIM tiles: one texture as an image file for each unit square of the texture coordinates. Tile 1001 + u + 10 v covers
 * the square whose lower left corner is (u, v).
 *
 * A name with <UDIM> or <UVTILE> always stands for tiles. A name with 1001 does only if the triangles that show it each
 * lie within one tile that has a file, and not all within the first. */
#ifndef FORMATS_IMAGE_UDIM_H
#define FORMATS_IMAGE_UDIM_H

#include "base/span.h"
#include "scene/scene.h"

/* The tiles that triangles lie in. A zeroed one has seen no triangle. */
typedef struct udim_usage {
    bool is_used[MAX_UDIM_TILES];
    bool is_untiled; /* a triangle crosses an edge of a tile, or lies outside all tiles */
} udim_usage;

bool udim_has_token(const char *path);
bool udim_has_first_number(const char *path);

/* The path, from malloc, of the lowest tile that has a file. `path` has a token. */
rutile_status udim_find_first(const char *path, char **first, rutile_error *error);

/* Adds the tiles that exist, if the path may stand for tiles. False when memory runs out. */
bool udim_list_tiles(const char *path, name_list *files);

/* The corners' coordinates are those before the texture's transform. */
void udim_note_triangle(udim_usage *usage, const rutile_texture *texture, const float *uvs[3]);

/* Notes the triangles of the scene's meshes whose materials show an image. */
void udim_note_meshes(udim_usage *usage, const rutile_scene *scene, rutile_id image);

/* Reads the other tiles of `first`, which is the image of the lowest tile of `path`. `usage` is NULL for a path with a
 * token. A tile that cannot be decoded is left out with a warning. */
rutile_status udim_add_tiles(rutile_scene *scene, const char *path, rutile_id first, const udim_usage *usage,
                             uint32_t threads, rutile_error *error);

/* As texture_read_file, but the path may have a token. */
rutile_status udim_read_file(rutile_scene *scene, const char *path, uint32_t threads, rutile_id *id,
                             rutile_error *error);

#endif
