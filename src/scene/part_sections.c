/* Divides a scene's nodes into the sections whose parts are searched apart. In a scene that is a model, each model that
 * an [[object]] places is a section, which is measured without that object's transform and name. So its parts stay the
 * same when it is named, moved or scaled, and when another model is added. Any other scene is one section. */
#include "scene/part_steps.h"

/* What is placed beside an opened model is measured in that model's space, so that their stones can be compared. */
static node_place place_of_root(const rutile_scene *scene, bool has_own_space) {
    const affine *placement = has_own_space ? &scene->nodes.items[0].to_parent : NULL;
    if (!placement || affine_determinant(placement) == 0)
        return (node_place){.to_section = AFFINE_IDENTITY, .section_to_world = AFFINE_IDENTITY};
    return (node_place){.to_section = affine_inverse(placement), .section_to_world = *placement};
}

static void mark_models(const rutile_scene *scene, node_place *places) {
    bool is_opened = scene->opened_nodes.end > 0;
    for (rutile_id i = 0; i < scene->nodes.count; i++) {
        places[i].is_of_model = !is_opened || i < scene->opened_nodes.end;
        places[i].number = i - MIN(i, scene->opened_nodes.first);
    }
    for (size_t o = 0; scene_is_model(scene) && !scene->is_cut && o < scene->objects.count; o++) {
        const scene_object *object = &scene->objects.items[o];
        if (!object->has_node || !object->places_model) continue;
        places[object->first].starts_section = true;
        for (rutile_id i = object->first + 1; is_opened && i < object->end; i++) {
            places[i].is_of_model = true;
            places[i].number = i - object->first - 1;
        }
    }
}

node_place *find_node_places(const rutile_scene *scene, arena *memory) {
    node_place *places = arena_allocate(memory, scene->nodes.count + 1, sizeof *places);
    if (!places) return NULL;
    mark_models(scene, places);
    const node_place root = place_of_root(scene, places[0].starts_section);
    for (rutile_id i = 0; i < scene->nodes.count; i++) {
        const scene_node *node = &scene->nodes.items[i];
        const node_place *above = node->parent == RUTILE_NONE ? &root : &places[node->parent];
        node_place *place = &places[i];
        place->to_section = affine_compose(&above->to_section, &node->to_parent);
        place->section_to_world = above->section_to_world;
        place->section = above->section;
        if (!place->starts_section) continue;
        place->section_to_world = affine_compose(&above->section_to_world, &place->to_section);
        place->to_section = AFFINE_IDENTITY;
        place->section = i;
    }
    return places;
}
