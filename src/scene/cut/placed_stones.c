#include "scene/cut/placed_stones.h"

#include "base/digest.h"
#include "base/error.h"
#include "scene/cut/stone.h"
#include "scene/defaults.h"
#include "scene/gem.h"
#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void stone_record_free(stone_record *record) {
    for (size_t i = 0; i < record->models.count; i++) cut_destroy((rutile_cut *)record->models.items[i].desc.cut);
    free(record->models.items);
    free(record->placed.items);
    arena_free(&record->memory);
}

/* Replaces the lists that `desc` has borrowed by copies. False when memory runs out. */
static bool copy_lists(arena *memory, rutile_stone_desc *desc) {
    if (desc->frosted_count + desc->tool_count == 0) return true;
    const char **names = arena_allocate(memory, desc->frosted_count + 1, sizeof *names);
    const rutile_tool_desc **tools = arena_allocate(memory, desc->tool_count + 1, sizeof(const rutile_tool_desc *));
    if (!names || !tools) return false;
    for (uint32_t i = 0; i < desc->frosted_count; i++)
        if (!(names[i] = arena_adopt(memory, strdup(desc->frosted[i])))) return false;
    for (uint32_t i = 0; i < desc->tool_count; i++)
        if (!(tools[i] = arena_adopt(memory, array_copy(desc->tools[i], 1, sizeof *desc->tools[i])))) return false;
    desc->frosted = names;
    desc->tools = tools;
    return true;
}

rutile_status scene_add_stone_model(rutile_scene *scene, const rutile_stone_desc *desc, rutile_id *model,
                                    rutile_error *error) {
    stone_record *record = &scene->stones;
    stone_model added = {*desc, RUTILE_NONE};
    added.desc.name = NULL;
    if (!ARRAY_RESERVE(record->models, 1) || !copy_lists(&record->memory, &added.desc)) return FAIL_MEMORY(error);
    TRY(scene_add_stone(scene, desc, &added.mesh, error));
    cut_share(desc->cut);
    *model = (rutile_id)record->models.count;
    record->models.items[record->models.count++] = added;
    return RUTILE_OK;
}

rutile_status scene_note_stone(rutile_scene *scene, rutile_id node, rutile_id model, rutile_error *error) {
    return ARRAY_PUSH(scene->stones.placed, ((placed_stone){node, model, .object = RUTILE_NONE})) ? RUTILE_OK
                                                                                                  : FAIL_MEMORY(error);
}

void scene_note_object(rutile_scene *scene, rutile_id node, rutile_id object) {
    placed_stone *last =
        scene->stones.placed.count > 0 ? &scene->stones.placed.items[scene->stones.placed.count - 1] : NULL;
    if (last && last->node == node) last->object = object;
}

rutile_status scene_place_stone(rutile_scene *scene, const char *name, const rutile_stone_desc *desc,
                                rutile_error *error) {
    rutile_id model, node;
    TRY(scene_add_stone_model(scene, desc, &model, error));
    rutile_node_desc placing = default_node;
    placing.name = name;
    placing.mesh = scene->stones.models.items[model].mesh;
    TRY(scene_add_node(scene, &placing, &node, error));
    TRY(scene_note_stone(scene, node, model, error));
    scene_note_object(scene, node, 0);
    return RUTILE_OK;
}

rutile_id scene_stone_material(const rutile_scene *scene, uint32_t stone) {
    if (stone >= scene->stones.placed.count) return RUTILE_NONE;
    rutile_id mesh = scene->nodes.items[scene->stones.placed.items[stone].node].mesh;
    bool is_hidden = mesh == RUTILE_NONE || scene->meshes.items[mesh].parts.count == 0;
    return is_hidden ? RUTILE_NONE : scene->meshes.items[mesh].parts.items[0].material;
}

rutile_status scene_add_gem_material(rutile_scene *scene, const rutile_gem_desc *gem,
                                     const rutile_material_desc *material, rutile_id *id, rutile_error *error) {
    rutile_material_desc own = *material;
    own.content = RUTILE_NONE;
    TRY(scene_add_gem(scene, gem, &own.gem, error));
    return scene_add_material(scene, &own, id, error);
}

static double scale_in_world(const rutile_scene *scene, rutile_id node) {
    double volume = 1;
    for (; node != RUTILE_NONE; node = scene->nodes.items[node].parent)
        volume *= affine_determinant(&scene->nodes.items[node].to_parent);
    return cbrt(fabs(volume));
}

bool scene_get_stone(const rutile_scene *scene, uint32_t stone, rutile_stone_info *info) {
    if (stone >= scene->stones.placed.count) return false;
    placed_stone placed = scene->stones.placed.items[stone];
    const rutile_stone_desc *desc = &scene->stones.models.items[placed.model].desc;
    rutile_id gem = scene_material(scene, scene_stone_material(scene, stone))->gem;
    *info = (rutile_stone_info){.object = placed.object,
                                .name = scene->nodes.items[placed.node].name ?: "",
                                .cut = desc->cut,
                                .design = desc->cut->design ?: desc->cut,
                                .changes = desc->cut->changes,
                                .width = (float)(desc->width * scale_in_world(scene, placed.node)),
                                .gem = gem == RUTILE_NONE ? NULL : &scene->gems.items[gem]};
    return true;
}

static uint64_t digest_gem(uint64_t digest, const rutile_gem_desc *gem, const rutile_material_desc *m) {
    const rutile_fluorescence *glow = &gem->fluorescence;
    digest = digest_bytes(digest, gem->indices, gem->index_count * sizeof *gem->indices);
    digest = digest_bytes(digest, gem->bands, gem->band_count * sizeof *gem->bands);
    digest = digest_bytes(digest, glow->excitation, glow->excitation_count * sizeof *glow->excitation);
    digest = digest_bytes(digest, m->gem_axes, sizeof m->gem_axes);
    return DIGEST_NUMBERS(digest, gem->structure, gem_quantum_yield(gem, m), m->saturation, m->path_scale, m->gem_width,
                          m->inclusions, m->inclusion_anisotropy, m->frosted_girdle, m->edge_radius);
}

uint64_t scene_stone_digest(const rutile_scene *scene, uint32_t stone) {
    rutile_stone_info info;
    if (!scene_get_stone(scene, stone, &info)) return 0;
    const rutile_stone_desc *desc = &scene->stones.models.items[scene->stones.placed.items[stone].model].desc;
    uint64_t digest = DIGEST_NUMBERS(0, info.width, desc->frosting);
    for (uint32_t i = 0; i < info.cut->info.facet_count; i++) {
        const rutile_facet *f = &info.cut->info.facets[i];
        digest = DIGEST_NUMBERS(digest, f->normal[0], f->normal[1], f->normal[2], f->distance, f->frosting);
    }
    for (uint32_t i = 0; i < desc->frosted_count; i++) digest = digest_text(digest, desc->frosted[i]);
    for (uint32_t i = 0; i < desc->tool_count; i++)
        digest = digest_bytes(digest, desc->tools[i], sizeof *desc->tools[i]);
    return info.gem ? digest_gem(digest, info.gem, scene_material(scene, scene_stone_material(scene, stone))) : digest;
}

rutile_status scene_copy_stone(const rutile_scene *scene, uint32_t stone, const rutile_cut *cut, rutile_scene *copy,
                               rutile_error *error) {
    rutile_stone_info info;
    if (!scene_get_stone(scene, stone, &info))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no stone %u: the scene has %zu", stone,
                    scene->stones.placed.count);
    rutile_stone_desc desc = scene->stones.models.items[scene->stones.placed.items[stone].model].desc;
    desc.cut = cut ?: desc.cut;
    desc.width = info.width;
    desc.material = RUTILE_NONE;
    if (info.gem)
        TRY(scene_add_gem_material(copy, info.gem, scene_material(scene, scene_stone_material(scene, stone)),
                                   &desc.material, error));
    return scene_place_stone(copy, info.name, &desc, error);
}
