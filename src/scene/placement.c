/* Places a model: copies its nodes, deformers, skins and animation channels into the scene. */
#include "base/error.h"
#include "scene/checks.h"
#include "scene/defaults.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

/* NODE_TRANSFORM_ONLY is for an ancestor or a joint of the shown nodes. It is copied without its mesh and its light. */
typedef enum node_role { NODE_LEFT_OUT, NODE_TRANSFORM_ONLY, NODE_SHOWN } node_role;

typedef struct node_copy {
    node_role role;
    rutile_id id;
} node_copy;

typedef struct model_placement {
    rutile_scene *scene;
    const rutile_placement_desc *desc;
    const scene_model *model;
    const rutile_scene *source;
    node_copy *nodes;              /* for each of the source's */
    rutile_id *deformers, *driven; /* likewise; RUTILE_NONE for one without a copy */
    rutile_error *error;
} model_placement;

/* Any node may be a joint, so a model with skins keeps them all. */
static rutile_status choose_nodes(model_placement *p) {
    const scene_node *nodes = p->source->nodes.items;
    rutile_id top = RUTILE_NONE;
    if (p->desc->node) TRY(model_find_node(p->model, p->desc->node, &top, p->error));
    for (size_t i = 0; i < p->source->nodes.count; i++) {
        bool is_shown = top == RUTILE_NONE || i == top ||
                        (nodes[i].parent != RUTILE_NONE && p->nodes[nodes[i].parent].role == NODE_SHOWN);
        p->nodes[i].role = is_shown ? NODE_SHOWN : p->source->skins.count > 0 ? NODE_TRANSFORM_ONLY : NODE_LEFT_OUT;
    }
    for (rutile_id i = top; i != RUTILE_NONE; i = nodes[i].parent)
        p->nodes[i].role = MAX(p->nodes[i].role, NODE_TRANSFORM_ONLY);
    return RUTILE_OK;
}

static rutile_status copy_deformer(model_placement *p, rutile_id deformer, rutile_id node) {
    if (p->deformers[deformer] == RUTILE_NONE) {
        const scene_deformer *prototype = &p->source->deformers.items[deformer];
        p->deformers[deformer] = (rutile_id)p->scene->deformers.count;
        TRY(scene_add_deformer(p->scene, node, prototype->mesh, p->error));
        memcpy(scene_deformer_of(p->scene, node)->weights, prototype->weights,
               prototype->weight_count * sizeof *prototype->weights);
    }
    p->scene->nodes.items[node].deformer = p->deformers[deformer];
    return RUTILE_OK;
}

static rutile_status copy_node(model_placement *p, size_t index) {
    const scene_node *prototype = &p->source->nodes.items[index];
    node_copy *copy = &p->nodes[index];
    rutile_node_desc node = default_node;
    node.name = prototype->name;
    node.parent = prototype->parent == RUTILE_NONE ? p->desc->parent : p->nodes[prototype->parent].id;
    affine_to_matrix(&prototype->to_parent, node.matrix);
    if (copy->role == NODE_SHOWN) node.mesh = prototype->mesh;
    if (copy->role == NODE_SHOWN && p->desc->lights) node.light = prototype->light;
    TRY(scene_add_node(p->scene, &node, &copy->id, p->error));
    return copy->role == NODE_SHOWN && prototype->deformer != RUTILE_NONE
               ? copy_deformer(p, prototype->deformer, copy->id)
               : RUTILE_OK;
}

static rutile_status copy_skins(model_placement *p) {
    size_t first = p->scene->skins.count;
    if (!ARRAY_RESERVE(p->scene->skins, p->source->skins.count)) return FAIL_MEMORY(p->error);
    for (size_t i = 0; i < p->source->skins.count; i++) {
        const scene_skin *prototype = &p->source->skins.items[i];
        scene_skin skin = {0};
        if (!ARRAY_RESERVE(skin, prototype->count)) return FAIL_MEMORY(p->error);
        for (const skin_joint *joint = prototype->items; skin.count < prototype->count; joint++)
            skin.items[skin.count++] = (skin_joint){p->nodes[joint->node].id, joint->inverse_bind};
        p->scene->skins.items[p->scene->skins.count++] = skin;
    }
    for (size_t i = 0; i < p->source->deformers.count; i++) {
        rutile_id skin = p->source->deformers.items[i].skin;
        if (p->deformers[i] != RUTILE_NONE && skin != RUTILE_NONE)
            p->scene->deformers.items[p->deformers[i]].skin = (rutile_id)first + skin;
    }
    return RUTILE_OK;
}

static rutile_status copy_channels(model_placement *p, rutile_id default_animation) {
    const scene_animations *prototype = &p->source->animations;
    for (size_t i = 0; i < prototype->channels.count; i++) {
        animation_channel channel = prototype->channels.items[i];
        const driven_node *driven = &prototype->driven.items[channel.driven];
        const node_copy *node = &p->nodes[driven->node];
        if (node->role < (channel.property == DRIVES_WEIGHTS ? NODE_SHOWN : NODE_TRANSFORM_ONLY)) continue;
        rutile_id *copy = &p->driven[channel.driven];
        if (*copy == RUTILE_NONE) TRY(scene_add_driven_node(p->scene, node->id, &driven->rest_parts, copy, p->error));
        channel.driven = *copy;
        channel.animation = p->model->animations[channel.animation];
        channel.default_animation = p->model->animations[default_animation];
        channel.is_borrowed = true;
        TRY(scene_add_channel(p->scene, channel, p->error));
    }
    return RUTILE_OK;
}

static rutile_status place(model_placement *p) {
    const rutile_scene *source = p->source;
    rutile_id default_animation = 0;
    if (p->desc->animation)
        TRY(scene_find_name(source, &source->animations.names, "animation", p->desc->animation, &default_animation,
                            p->error));
    TRY(choose_nodes(p));
    size_t count = p->scene->nodes.count;
    for (size_t i = 0; i < source->nodes.count; i++) count += p->nodes[i].role != NODE_LEFT_OUT;
    if (count > RUTILE_MAX_NODES)
        return FAIL(p->error, RUTILE_BAD_ARGUMENT, "a scene holds at most %u nodes", RUTILE_MAX_NODES);
    for (size_t i = 0; i < source->nodes.count; i++)
        if (p->nodes[i].role != NODE_LEFT_OUT) TRY(copy_node(p, i));
    TRY(copy_skins(p));
    return copy_channels(p, default_animation);
}

static rutile_id *ids_of_none(size_t count) {
    rutile_id *ids = array_zeroed(count, sizeof *ids);
    for (size_t i = 0; ids && i < count; i++) ids[i] = RUTILE_NONE;
    return ids;
}

rutile_status scene_place_model(rutile_scene *scene, const rutile_placement_desc *desc, rutile_error *error) {
    TRY(check_needed_id("model", desc->model, scene->models.count, error));
    TRY(check_id("parent", desc->parent, scene->nodes.count, error));
    const scene_model *model = &scene->models.items[desc->model];
    model_placement p = {
        .scene = scene,
        .desc = desc,
        .model = model,
        .source = model->source,
        .nodes = array_zeroed(model->source->nodes.count, sizeof *p.nodes),
        .deformers = ids_of_none(model->source->deformers.count),
        .driven = ids_of_none(model->source->animations.driven.count),
        .error = error,
    };
    rutile_status status = p.nodes && p.deformers && p.driven ? place(&p) : FAIL_MEMORY(error);
    free(p.nodes);
    free(p.deformers);
    free(p.driven);
    return status;
}
