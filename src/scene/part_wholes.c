/* Lists the parts as the file divides them, with what their names mean. */
#include "scene/material.h"
#include "scene/part_steps.h"

#include <string.h>

/* What the names of a node and of its ancestors say. The nearest one that says anything counts. */
typedef struct node_meaning {
    name_meaning own;    /* for its mesh */
    name_meaning shared; /* for the nodes below it */
    bool holds_metal;    /* it or a node below it has a polished metallic material */
} node_meaning;

typedef struct whole_lister {
    const rutile_scene *scene;
    arena *memory;
    whole_list *wholes;
    bool only_named_stones;
    name_memo names;
    node_meaning *nodes;
    const node_place *places;
} whole_lister;

static const char *name_of_node(const whole_lister *f, rutile_id node, const scene_mesh *mesh) {
    const char *own = f->scene->nodes.items[node].name;
    if (own && *own) return own;
    if (mesh->is_soup) return "shell";
    return mesh->name && *mesh->name ? mesh->name : numbered_name(f->memory, "node", '_', f->places[node].number);
}

static void find_nodes_with_metal(whole_lister *f) {
    for (size_t i = f->scene->nodes.count; i-- > 0;) {
        const scene_node *node = &f->scene->nodes.items[i];
        const scene_mesh *mesh = node->mesh == RUTILE_NONE ? NULL : &f->scene->meshes.items[node->mesh];
        for (size_t slot = 0; mesh && slot < mesh->parts.count; slot++)
            f->nodes[i].holds_metal |=
                material_is_polished_metal(scene_material(f->scene, mesh->parts.items[slot].material));
        if (node->parent != RUTILE_NONE) f->nodes[node->parent].holds_metal |= f->nodes[i].holds_metal;
    }
}

/* A name that several parts share may be that of the whole jewel. "Ring" does not make its enamel metal, "Diamond" does
 * not make its prongs stones, and "Sapphire ring" does not colour its diamonds. */
static name_meaning as_shared(name_meaning meaning, bool holds_metal) {
    if (meaning.kind == NAME_HINTS_STONE) meaning.species = NULL;
    if (holds_metal && may_name_stone(meaning)) meaning.kind = NAME_HINTS_STONE;
    if (holds_metal && meaning.kind == NAME_OF_METAL) meaning.kind = NAME_SAYS_NOTHING;
    return meaning;
}

static bool read_node_names(whole_lister *f) {
    f->nodes = arena_allocate(f->memory, f->scene->nodes.count + 1, sizeof *f->nodes);
    if (!f->nodes) return false;
    find_nodes_with_metal(f);
    for (size_t i = 0; i < f->scene->nodes.count; i++) {
        const scene_node *node = &f->scene->nodes.items[i];
        const scene_mesh *mesh = node->mesh == RUTILE_NONE ? NULL : &f->scene->meshes.items[node->mesh];
        name_meaning meaning = meaning_of_name(f->places[i].starts_section ? NULL : node->name, &f->names);
        /* A soup's mesh has the name of its file, which is that of the whole jewel. */
        if (!meaning.kind && mesh && !mesh->is_soup) meaning = meaning_of_name(mesh->name, &f->names);
        node_meaning *names = &f->nodes[i];
        names->shared = meaning.kind || node->parent == RUTILE_NONE ? as_shared(meaning, names->holds_metal)
                                                                    : f->nodes[node->parent].shared;
        names->own = meaning.kind && mesh && mesh->parts.count == 1 ? meaning : names->shared;
    }
    return true;
}

static bool could_name_stone(whole_lister *f) {
    const rutile_scene *scene = f->scene;
    bool could = scene->gems.count > 0;
    for (size_t i = 0; i < scene->nodes.count; i++) could |= may_name_stone(f->nodes[i].own);
    for (size_t i = 0; i < scene->materials.count; i++)
        could |= !material_has_color_texture(&scene->materials.items[i]) &&
                 may_name_stone(meaning_of_name(scene->materials.items[i].name, &f->names));
    for (size_t m = 0; m < scene->meshes.count; m++)
        for (size_t i = 0; i < scene->meshes.items[m].group_names.count; i++)
            could |= may_name_stone(meaning_of_name(scene->meshes.items[m].group_names.items[i], &f->names));
    return could;
}

/* A material's name counts before a group's, and that before a node's. A later one may still add the species. The
 * names of stones count only as a model is read: what was not made a gem then is no stone by its name. */
static bool add_whole(whole_lister *f, scene_part whole, const char *group) {
    const scene_mesh *mesh = &f->scene->meshes.items[f->scene->nodes.items[whole.node].mesh];
    const char *node_name = name_of_node(f, whole.node, mesh);
    if (!node_name) return false;
    /* The groups that parts_assign makes are named after their node, and say nothing new. */
    bool is_own_group = mesh->is_soup || strncmp(group, node_name, strlen(node_name)) != 0;
    name_meaning meanings[] = {meaning_of_name(scene_material(f->scene, whole.material)->name, &f->names),
                               meaning_of_name(is_own_group ? group : "", &f->names), f->nodes[whole.node].own};
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (!f->only_named_stones && may_name_stone(meanings[i])) meanings[i].kind = NAME_SAYS_NOTHING;
        whole.meaning.kind = whole.meaning.kind ?: meanings[i].kind;
        whole.meaning.species = whole.meaning.species ?: meanings[i].species;
        whole.meaning.metal = whole.meaning.metal ?: meanings[i].metal;
    }
    whole.is_named_by_material = meanings[0].kind;
    whole.whole_name = *group ? group : node_name;
    whole.whole = f->wholes->all.count;
    return ARRAY_PUSH(f->wholes->all, whole);
}

static uint32_t *count_from_zero(arena *memory, uint32_t count) {
    uint32_t *numbers = arena_allocate(memory, MAX(count, 1), sizeof *numbers);
    for (uint32_t i = 0; numbers && i < count; i++) numbers[i] = i;
    return numbers;
}

static bool add_slot(whole_lister *f, scene_part whole) {
    const scene_mesh *mesh = &f->scene->meshes.items[f->scene->nodes.items[whole.node].mesh];
    const mesh_part *source = &mesh->parts.items[whole.slot];
    arena *memory = f->memory;
    uint32_t count = source->triangle_count;
    whole.material = source->material;
    whole.triangle_count = count;
    if (!source->groups || part_is_mended_stone(source)) {
        uint32_t **all = arena_memo(memory, MEMO_ALL_TRIANGLES, &count, sizeof count, sizeof *all);
        whole.triangles = all ? *all = *all ?: count_from_zero(memory, count) : NULL;
        return whole.triangles && add_whole(f, whole, source->groups ? mesh->group_names.items[*source->groups] : "");
    }
    uint32_t *triangles = count_from_zero(memory, count);
    const uint32_t *ends =
        triangles ? sort_by_label(memory, triangles, source->groups, count, mesh->group_names.count) : NULL;
    for (uint32_t i = 0, start = 0; ends && i < mesh->group_names.count; start = ends[i++]) {
        whole.triangles = triangles + start;
        whole.triangle_count = ends[i] - start;
        if (ends[i] > start && !add_whole(f, whole, mesh->group_names.items[i])) return false;
    }
    return ends;
}

static const scene_mesh *mesh_with_surface(const rutile_scene *scene, rutile_id node) {
    rutile_id id = scene->nodes.items[node].mesh;
    const scene_mesh *mesh = id == RUTILE_NONE ? NULL : &scene->meshes.items[id];
    return mesh && (mesh_triangle_count(mesh) > 0 || mesh_is_exact(mesh)) ? mesh : NULL;
}

static bool add_nodes(whole_lister *f) {
    const scene_node *nodes = f->scene->nodes.items;
    size_t *uses = arena_allocate(f->memory, f->scene->meshes.count + 1, sizeof *uses);
    size_t *meshes_of_model = arena_allocate(f->memory, f->scene->nodes.count + 1, sizeof *meshes_of_model);
    if (!uses || !meshes_of_model) return false;
    for (rutile_id i = 0; i < f->scene->nodes.count; i++) {
        if (!mesh_with_surface(f->scene, i)) continue;
        uses[nodes[i].mesh]++;
        meshes_of_model[f->places[i].section] += f->places[i].is_of_model;
    }
    for (rutile_id i = 0; i < f->scene->nodes.count; i++) {
        const scene_mesh *mesh = mesh_with_surface(f->scene, i);
        const node_place *place = &f->places[i];
        if (!mesh) continue;
        scene_part whole = {.node = i,
                            .bounds = DBOX_EMPTY,
                            .section = place->section,
                            .to_world = &place->to_section,
                            .section_to_world = &place->section_to_world,
                            .is_in_only_mesh = place->is_of_model && meshes_of_model[place->section] == 1,
                            .is_instance = uses[nodes[i].mesh] > 1};
        if (mesh_is_exact(mesh)) {
            dbox own = shape_bounds(mesh->shape);
            dbox_join_transformed(&whole.bounds, &own, whole.to_world);
        }
        for (; whole.slot < mesh->parts.count; whole.slot++)
            if (!add_slot(f, whole)) return false;
    }
    return true;
}

bool list_wholes(const rutile_scene *scene, bool only_named_stones, arena *memory, whole_list *wholes) {
    whole_lister lister = {scene, memory, wholes, .only_named_stones = only_named_stones,
                           .places = find_node_places(scene, memory)};
    return lister.places && read_node_names(&lister) &&
           ((only_named_stones && !could_name_stone(&lister)) || add_nodes(&lister));
}
