/* Reads glTF animations. A channel with invalid keyframes is skipped with a warning, since a still picture does not
 * need it. */
#include "formats/gltf/accessors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In the order of the enums driven_property and track_interpolation. */
static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};

static bool are_finite(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i])) return false;
    return true;
}

static bool is_nondecreasing(const float *times, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (times[i] < times[i - 1]) return false;
    return true;
}

/* Reads a sampler's keyframes, and returns whether they are usable. The caller frees `keys` either way. */
static bool read_keys(gltf_reader *reader, gltf_value sampler, size_t element_width, track *keys) {
    gltf_value input = gltf_required(sampler, "input"), output = gltf_required(sampler, "output");
    gltf_accessor times = gltf_open_vectors(reader, input, 1, 1);
    gltf_accessor values = gltf_open_vectors(reader, output, element_width, element_width);
    keys->interpolation = (track_interpolation)gltf_choice(gltf_member(sampler, "interpolation"), interpolations,
                                                           COUNT_OF(interpolations));
    keys->key_count = times.count;
    keys->times = gltf_read_all(input, &times);
    keys->values = gltf_read_all(output, &values);
    if (gltf_failed(&reader->document)) return false;

    size_t numbers = values.count * element_width,
           for_a_key = keys->width * (keys->interpolation == TRACK_CUBIC ? 3 : 1);
    if (times.count == 0 || numbers != times.count * for_a_key)
        gltf_warn(sampler, "is left out: it has %zu numbers for %zu keys of %zu", numbers, times.count, for_a_key);
    else if (!are_finite(keys->times, times.count) || !are_finite(keys->values, numbers))
        gltf_warn(sampler, "is left out: it holds numbers that are not finite");
    else if (!is_nondecreasing(keys->times, times.count))
        gltf_warn(sampler, "is left out: its times run backwards");
    else
        return true;
    return false;
}

static rutile_id driven_node_of(gltf_reader *reader, gltf_value node) {
    gltf_node *known = &reader->nodes[gltf_index(node)];
    if (known->driven != RUTILE_NONE) return known->driven;
    /* glTF forbids `matrix` on an animated node, but some exporters write it. */
    transform_parts parts = gltf_member(node, "matrix").json
                                ? affine_to_parts(&reader->scene->nodes.items[known->id].to_parent)
                                : gltf_transform_parts(node);
    rutile_error cause;
    gltf_check_status(node, scene_add_driven_node(reader->scene, known->id, &parts, &known->driven, &cause), &cause);
    return known->driven;
}

/* Returns the floats per keyframe value, or 0 if the node has no such property to animate. */
static size_t key_width(const gltf_reader *reader, gltf_value node, driven_property property) {
    rutile_id id = reader->nodes[gltf_index(node)].id;
    if (id == RUTILE_NONE) return 0;
    if (property != DRIVES_WEIGHTS) return property == DRIVES_ROTATION ? 4 : 3;
    const scene_deformer *deformer = scene_deformer_of(reader->scene, id);
    return deformer ? deformer->weight_count : 0;
}

/* Returns the time of the channel's last keyframe in seconds, or 0 if the channel is skipped. */
static float read_channel(gltf_reader *reader, gltf_value animation, gltf_value source) {
    gltf_value target = gltf_required(source, "target"), node = gltf_follow(gltf_member(target, "node"), "nodes");
    const char *path = gltf_string(gltf_required(target, "path"), "");
    size_t property = 0;
    while (property < COUNT_OF(paths) && strcmp(path, paths[property]) != 0) property++;
    if (property == COUNT_OF(paths)) {
        gltf_warn(animation, "channels with the path \"%.40s\" are not supported, and are left out", path);
        return 0;
    }
    animation_channel channel = {.animation = (rutile_id)gltf_index(animation), .property = (driven_property)property};
    channel.keys.width = node.json ? key_width(reader, node, channel.property) : 0;
    if (channel.keys.width == 0) return 0;

    gltf_value sampler = gltf_follow_into(gltf_required(source, "sampler"), gltf_required(animation, "samplers"));
    bool is_usable = read_keys(reader, sampler, property == DRIVES_WEIGHTS ? 1 : channel.keys.width, &channel.keys);
    channel.driven = is_usable ? driven_node_of(reader, node) : RUTILE_NONE;
    if (channel.driven == RUTILE_NONE) {
        track_free(&channel.keys);
        return 0;
    }
    float end = channel.keys.times[channel.keys.key_count - 1];
    rutile_error cause;
    gltf_check_status(source, scene_add_channel(reader->scene, channel, &cause), &cause);
    return end;
}

void gltf_read_animations(gltf_reader *reader) {
    gltf_value animations = gltf_member(gltf_root(&reader->document), "animations");
    for (size_t i = 0; i < gltf_length(animations); i++) {
        gltf_value animation = gltf_item(animations, i), channels = gltf_member(animation, "channels");
        float duration = 0;
        for (size_t c = 0; c < gltf_length(channels); c++)
            duration = fmaxf(duration, read_channel(reader, animation, gltf_item(channels, c)));
        const char *name = gltf_string(gltf_member(animation, "name"), "");
        rutile_error cause;
        gltf_check_status(animation, scene_add_animation(reader->scene, name, duration, &cause), &cause);
    }
}
