/* A scene's record of the stones that its file made from cuts, from which each can be made again alone. */
#ifndef SCENE_CUT_PLACED_STONES_H
#define SCENE_CUT_PLACED_STONES_H

#include "base/arena.h"
#include "base/array.h"

#include <rutile/rutile.h>

/* What equal stones share. It has a share of its cut. */
typedef struct stone_model {
    rutile_stone_desc desc;
    rutile_id mesh;
} stone_model;

typedef struct placed_stone {
    rutile_id node, model;
    rutile_id object; /* as in rutile_stone_info */
} placed_stone;

/* A zeroed one is empty. */
typedef struct stone_record {
    ARRAY(stone_model) models;
    ARRAY(placed_stone) placed;
    arena memory; /* owns the models' tools and names */
} stone_record;

void stone_record_free(stone_record *record);

/* Adds a stone's mesh, as scene_add_stone does, and keeps its description. */
rutile_status scene_add_stone_model(rutile_scene *scene, const rutile_stone_desc *desc, rutile_id *model,
                                    rutile_error *error);
rutile_status scene_note_stone(rutile_scene *scene, rutile_id node, rutile_id model, rutile_error *error);

/* Says which object a node is. It does nothing unless that is the last stone's node. */
void scene_note_object(rutile_scene *scene, rutile_id node, rutile_id object);

/* All of those steps, for a scene's only stone. */
rutile_status scene_place_stone(rutile_scene *scene, const char *name, const rutile_stone_desc *desc,
                                rutile_error *error);

/* The material that a stone shows now. RUTILE_NONE if it is hidden, and past the last stone. */
rutile_id scene_stone_material(const rutile_scene *scene, uint32_t stone);

/* Adds a material of another scene, which has that gem. */
rutile_status scene_add_gem_material(rutile_scene *scene, const rutile_gem_desc *gem,
                                     const rutile_material_desc *material, rutile_id *id, rutile_error *error);

/* As rutile_scene_get_stone and rutile_scene_stone_digest. */
bool scene_get_stone(const rutile_scene *scene, uint32_t stone, rutile_stone_info *info);
uint64_t scene_stone_digest(const rutile_scene *scene, uint32_t stone);

/* As rutile_scene_copy_stone, into an empty scene. */
rutile_status scene_copy_stone(const rutile_scene *scene, uint32_t stone, const rutile_cut *cut, rutile_scene *copy,
                               rutile_error *error);

#endif
