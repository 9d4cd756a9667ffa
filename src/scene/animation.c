/* Evaluates animation channels to pose a scene. */
#include "scene/animation.h"

#include "base/error.h"
#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ALL_ANIMATIONS RUTILE_NONE

rutile_status scene_add_animation(rutile_scene *scene, const char *name, float duration, rutile_error *error) {
    scene_animations *animations = &scene->animations;
    if (!ARRAY_RESERVE(animations->durations, 1) || !names_add(&animations->names, name)) return FAIL_MEMORY(error);
    animations->durations.items[animations->durations.count++] = duration;
    return RUTILE_OK;
}

rutile_status scene_add_driven_node(rutile_scene *scene, rutile_id node, const transform_parts *parts, rutile_id *id,
                                    rutile_error *error) {
    scene_animations *animations = &scene->animations;
    if (!ARRAY_RESERVE(animations->driven, 1)) return FAIL_MEMORY(error);
    driven_node driven = {.node = node, .rest = scene->nodes.items[node].to_parent, .rest_parts = *parts};
    const scene_deformer *deformer = scene_deformer_of(scene, node);
    if (deformer)
        driven.rest_weights = array_copy(deformer->weights, deformer->weight_count, sizeof *deformer->weights);
    if (deformer && !driven.rest_weights) return FAIL_MEMORY(error);
    *id = (rutile_id)animations->driven.count;
    animations->driven.items[animations->driven.count++] = driven;
    return RUTILE_OK;
}

rutile_status scene_add_channel(rutile_scene *scene, animation_channel channel, rutile_error *error) {
    if (!ARRAY_PUSH(scene->animations.channels, channel)) {
        if (!channel.is_borrowed) track_free(&channel.keys);
        return FAIL_MEMORY(error);
    }
    driven_node *driven = &scene->animations.driven.items[channel.driven];
    *(channel.property == DRIVES_WEIGHTS ? &driven->is_morphed : &driven->is_moved) = true;
    return RUTILE_OK;
}

static void undo_pose(rutile_scene *scene) {
    movers_undo(scene);
    for (size_t i = 0; i < scene->animations.driven.count; i++) {
        driven_node *driven = &scene->animations.driven.items[i];
        scene_deformer *deformer = scene_deformer_of(scene, driven->node);
        driven->parts = driven->rest_parts;
        if (driven->is_moved) scene->nodes.items[driven->node].to_parent = driven->rest;
        if (driven->is_morphed)
            memcpy(deformer->weights, driven->rest_weights, deformer->weight_count * sizeof *deformer->weights);
    }
}

void scene_rest(rutile_scene *scene) {
    undo_pose(scene);
    movers_play(scene, 0);
    scene->seconds = 0;
    scene->is_posed = false;
}

static void play_channel(rutile_scene *scene, const animation_channel *channel, float seconds) {
    driven_node *driven = &scene->animations.driven.items[channel->driven];
    const track *keys = &channel->keys;
    if (channel->property == DRIVES_WEIGHTS) {
        float *weights = scene_deformer_of(scene, driven->node)->weights;
        for (size_t i = 0; i < keys->width; i++) weights[i] = (float)track_evaluate(keys, seconds, i);
        return;
    }
    transform_parts *parts = &driven->parts;
    if (channel->property == DRIVES_ROTATION) {
        track_evaluate_rotation(keys, seconds, parts->rotation);
    } else {
        double *vector = channel->property == DRIVES_SCALE ? parts->scale : parts->translation;
        for (size_t i = 0; i < 3; i++) vector[i] = track_evaluate(keys, seconds, i);
    }
    scene->nodes.items[driven->node].to_parent = affine_from_parts(parts);
}

static rutile_status choose_animation(const rutile_scene *scene, const char *wanted, rutile_id *chosen,
                                      rutile_error *error) {
    const name_list *names = &scene->animations.names;
    *chosen = 0;
    if (!wanted) return RUTILE_OK;
    if (strcmp(wanted, "all") != 0) return scene_find_name(scene, names, "animation", wanted, chosen, error);
    if (names_find(names, "animation", wanted, chosen, NULL) != RUTILE_OK) *chosen = ALL_ANIMATIONS;
    return RUTILE_OK;
}

static bool is_played(const animation_channel *channel, const char *wanted, rutile_id chosen) {
    return chosen == ALL_ANIMATIONS || channel->animation == (wanted ? chosen : channel->default_animation);
}

rutile_status scene_animation_duration(const rutile_scene *scene, const char *animation, float *duration,
                                       rutile_error *error) {
    rutile_id chosen;
    TRY(choose_animation(scene, animation, &chosen, error));
    *duration = 0;
    for (size_t i = 0; i < scene->animations.channels.count; i++) {
        const animation_channel *channel = &scene->animations.channels.items[i];
        if (is_played(channel, animation, chosen))
            *duration = MAX(*duration, scene->animations.durations.items[channel->animation]);
    }
    return RUTILE_OK;
}

rutile_status scene_pose(rutile_scene *scene, const char *animation, float seconds, rutile_error *error) {
    if (!isfinite(seconds)) return FAIL(error, RUTILE_BAD_ARGUMENT, "the time is %g, not a finite number", seconds);
    rutile_id chosen;
    TRY(choose_animation(scene, animation, &chosen, error));
    undo_pose(scene);
    /* In reverse, so that the earlier of two animations of one property wins. */
    for (size_t i = scene->animations.channels.count; i-- > 0;) {
        const animation_channel *channel = &scene->animations.channels.items[i];
        if (is_played(channel, animation, chosen)) play_channel(scene, channel, seconds);
    }
    movers_play(scene, seconds);
    scene->seconds = seconds;
    scene->is_posed = true;
    return RUTILE_OK;
}

void animations_free(scene_animations *animations) {
    names_free(&animations->names);
    free(animations->durations.items);
    for (size_t i = 0; i < animations->driven.count; i++) free(animations->driven.items[i].rest_weights);
    free(animations->driven.items);
    for (size_t i = 0; i < animations->channels.count; i++)
        if (!animations->channels.items[i].is_borrowed) track_free(&animations->channels.items[i].keys);
    free(animations->channels.items);
}
