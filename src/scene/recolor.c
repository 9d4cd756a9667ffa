/* A recoloured texture is a copy of the image in which each channel is a curve of the old luminance L:
 *
 *     y / (1 + y^4)^(1/4), where y = gain * (L + lift)
 *
 * The curve is nearly proportional for a dark colour, and for a bright one it compresses the light texels and never
 * clips them. Each channel takes the least gain whose mean over the part reaches the colour, and the material's factor
 * removes the excess. Gains and lifts come in steps, so that the parts in one atlas share a few copies. */
#include "scene/recolor.h"

#include "base/digest.h"
#include "base/error.h"
#include "kernel/math/vector.h"
#include "scene/color.h"
#include "scene/material.h"

#include <math.h>
#include <string.h>

#define LIFT 0.005f          /* keeps the noise in a nearly black texture from becoming a pattern */
#define LEAST_MEAN 0.15f     /* of a copy's channel, so that 8 bits resolve it; the factor makes it darker */
#define HEADROOM 0.05f       /* the most that a channel stays below 1, to leave room for the pattern */
#define BRIGHTEST_SHEEN 2.5f /* times the new colour */
#define LEAST_TINT 0.1f      /* the saturation from which a specular colour counts as a hue */
#define METAL_F0 0.15f       /* the reflectance from which a specular colour is a metal's */
#define MEAN_STEPS 128.0f    /* in a doubling. Parts whose means round alike can share a material */

/* Gains are numbered in quarters of a doubling. Once an image has a few copies, only whole doublings are used. */
enum { LEAST_GAIN_STEP = -16, MOST_GAIN_STEP = 64, STEPS_IN_DOUBLING = 4, FINE_COPIES = 4 };

/* The key of a memo, so it has no padding. */
typedef struct recolored_image {
    rutile_id source;
    float lift, gains[3];
} recolored_image;

static float gain_of_step(int step) { return k_exp2((float)step / STEPS_IN_DOUBLING); }

static float curve_at(size_t bin, float lift, float gain) {
    float y = gain * (bin_luminance(bin) + lift);
    return y / k_sqrt(k_sqrt(1 + square(square(y))));
}

static uint8_t curve_byte(size_t bin, float lift, float gain) {
    return (uint8_t)(255 * srgb_from_linear(curve_at(bin, lift, gain)) + 0.5f);
}

/* The least gain at which the curve's mean is at least `wanted`. */
static float find_gain(const texture_mean *old, float lift, float wanted, int stride) {
    int low = LEAST_GAIN_STEP / stride, high = MOST_GAIN_STEP / stride;
    while (low < high) {
        int middle = low + (high - low) / 2;
        float mean = 0, gain = gain_of_step(middle * stride);
        for (size_t bin = 0; bin < LUMINANCE_BINS; bin++) mean += old->shares[bin] * curve_at(bin, lift, gain);
        if (mean >= wanted)
            high = middle;
        else
            low = middle + 1;
    }
    return gain_of_step(low * stride);
}

/* The mean of a copy's channel, as its bytes give it. */
static float stored_mean(const texture_mean *old, float lift, float gain) {
    float mean = 0;
    for (size_t bin = 0; bin < LUMINANCE_BINS; bin++)
        if (old->shares[bin] > 0) mean += old->shares[bin] * linear_from_srgb((float)curve_byte(bin, lift, gain) / 255);
    return k_exp2(k_floor(k_log2(mean) * MEAN_STEPS + 0.5f) / MEAN_STEPS);
}

/* A saturated colour has less luminance than a grey that looks as strong, so it gets less lift. */
static float lift_for(vec3 mean) {
    float share = largest(mean) > 0 ? color_luminance(mean) / largest(mean) : 1;
    return share > 0.4f ? LIFT : LIFT / 8;
}

/* The standard deviation of the lifted luminance, over its mean. */
static float contrast_of(const texture_mean *old, float lift) {
    float mean = 0, variance = 0;
    for (size_t bin = 0; bin < LUMINANCE_BINS; bin++) mean += old->shares[bin] * bin_luminance(bin);
    for (size_t bin = 0; bin < LUMINANCE_BINS; bin++) variance += old->shares[bin] * square(bin_luminance(bin) - mean);
    return k_sqrt(variance) / (mean + lift);
}

static void convert_texels(const rutile_scene *scene, const recolored_image *recipe, rutile_id from, rutile_id to) {
    uint8_t bytes[LUMINANCE_BINS][3];
    for (size_t bin = 0; bin < LUMINANCE_BINS; bin++)
        for (int i = 0; i < 3; i++) bytes[bin][i] = curve_byte(bin, recipe->lift, recipe->gains[i]);
    srgb_table srgb;
    srgb_table_fill(&srgb);
    const uint8_t *old = scene_image_rgba(scene, from);
    uint8_t *texel = scene_image_rgba(scene, to);
    size_t count = (size_t)scene->images.items[to].width * scene->images.items[to].height;
    for (size_t i = 0; i < count; i++, old += 4, texel += 4) {
        memcpy(texel, bytes[luminance_bin(v3(srgb.linear[old[0]], srgb.linear[old[1]], srgb.linear[old[2]]))], 3);
        texel[3] = old[3];
    }
}

static void convert_or_recall(const rutile_scene *scene, const recolored_image *recipe, rutile_id from, rutile_id to) {
    size_t size = 4 * (size_t)scene->images.items[to].width * scene->images.items[to].height;
    uint64_t key =
        scene->cache ? digest_bytes(digest_text(0, "recoloured image"), scene_image_rgba(scene, from), size) : 0;
    key = DIGEST_NUMBERS(key, recipe->lift, recipe->gains[0], recipe->gains[1], recipe->gains[2]);
    if (scene_recall_image(scene, to, key)) return;
    convert_texels(scene, recipe, from, to);
    scene_remember_image(scene, to, key);
}

/* Copies all UDIM tiles, and gives the first copy. */
static rutile_status add_image(rutile_scene *scene, const recolored_image *recipe, rutile_id *first,
                               rutile_error *error) {
    rutile_id last = RUTILE_NONE, added;
    for (rutile_id id = recipe->source; id != RUTILE_NONE; id = scene_next_tile(scene, id), last = added) {
        scene_image old = scene->images.items[id];
        TRY(scene_add_image(scene, old.width, old.height, &added, error));
        scene->images.items[added].tile = old.tile;
        convert_or_recall(scene, recipe, scene_srgb_image(scene, id), added);
        if (last == RUTILE_NONE)
            *first = added;
        else
            scene_link_tile(scene, last, added);
    }
    return RUTILE_OK;
}

typedef struct recoloring {
    rutile_scene *scene;
    const part_surface *surface;
    arena *memory;
    rutile_error *error;
} recoloring;

/* Makes the mean of `factor` times `texture` equal to `color`. `old` is the texture's measure. */
static rutile_status set_mean(const recoloring *r, const texture_mean *old, vec3 color, float factor[3],
                              rutile_texture *texture) {
    for (int i = 0; i < 3; i++) factor[i] = color[i];
    if (texture->image == RUTILE_NONE) return RUTILE_OK;
    uint32_t *copies = arena_memo(r->memory, MEMO_IMAGE_COPIES, &texture->image, sizeof texture->image, sizeof *copies);
    if (!copies) return FAIL_MEMORY(r->error);
    int stride = *copies < FINE_COPIES ? 1 : STEPS_IN_DOUBLING;
    recolored_image recipe = {.source = texture->image, .lift = lift_for(old->mean.xyz)};
    float brightest = 1 - k_min(HEADROOM, 0.001f + contrast_of(old, recipe.lift) / 4);
    for (int i = 0; i < 3; i++) {
        /* Halfway to the largest channel's curve, so that light and dark texels differ less in hue. */
        float mean = (color[i] + largest(color)) / 2;
        recipe.gains[i] = find_gain(old, recipe.lift, k_clamp(mean, LEAST_MEAN, brightest), stride);
        factor[i] = saturate(color[i] / stored_mean(old, recipe.lift, recipe.gains[i]));
    }
    rutile_id *copy = arena_memo(r->memory, MEMO_RECOLORED_IMAGE, &recipe, sizeof recipe, sizeof *copy);
    if (!copy) return FAIL_MEMORY(r->error);
    if (*copy == 0) { /* a copy is never the first image */
        TRY(add_image(r->scene, &recipe, copy, r->error));
        ++*copies;
    }
    texture->image = *copy;
    return RUTILE_OK;
}

/* Gives a layer the hue of `color`. Its largest channel keeps its mean, up to `most` times that of `color`. */
static rutile_status follow_hue(const recoloring *r, const texture_mean *old, vec3 color, float most, float factor[3],
                                rutile_texture *texture) {
    float strength = largest(vec3_from(factor) * old->mean.xyz), excess = k_max(strength, 1);
    if (strength == 0) return RUTILE_OK;
    vec3 wanted = color * k_min(strength / k_max(largest(color), 1e-6f), most);
    TRY(set_mean(r, old, wanted / excess, factor, texture));
    for (int i = 0; i < 3; i++) factor[i] *= excess; /* only a specular colour can exceed 1 */
    return RUTILE_OK;
}

/* A tinted gloss becomes white. Only a metal's, in the specular-glossiness model, takes the new hue. */
static rutile_status recolor_specular(const recoloring *r, vec3 color, rutile_material_desc *m) {
    texture_mean old;
    texture_measure(r->surface, &m->specular_color_texture, true, &old);
    vec3 tint = vec3_from(m->specular_color) * old.mean.xyz;
    bool is_metal = m->ior == 0 && largest(tint) > METAL_F0;
    if (!is_metal && smallest(tint) >= (1 - LEAST_TINT) * largest(tint)) return RUTILE_OK;
    return follow_hue(r, &old, is_metal ? color : splat3(1), is_metal ? 1 : INFINITY, m->specular_color,
                      &m->specular_color_texture);
}

/* The layers that would still show the old hue. */
static rutile_status recolor_layers(const recoloring *r, vec3 color, rutile_material_desc *m) {
    texture_mean old;
    texture_measure(r->surface, &m->sheen_color_texture, true, &old);
    TRY(follow_hue(r, &old, color, BRIGHTEST_SHEEN, m->sheen_color, &m->sheen_color_texture));
    TRY(recolor_specular(r, color, m));
    for (int i = 0; i < 3; i++) m->attenuation_color[i] = m->subsurface_color[i] = 1;
    if (m->diffuse_transmission == 0) return RUTILE_OK;
    texture_measure(r->surface, &m->diffuse_transmission_color_texture, true, &old);
    return set_mean(r, &old, color, m->diffuse_transmission_color, &m->diffuse_transmission_color_texture);
}

bool material_has_detail(const rutile_material_desc *m) {
    if (m->gem != RUTILE_NONE) return false;
    for (size_t i = 0; material_texture(m, i); i++)
        if (material_texture(m, i)->image != RUTILE_NONE) return true;
    if (material_is_clear(m) || material_is_metallic(m)) return false;
    return largest(vec3_from(m->sheen_color)) > 0 || m->clearcoat > 0 || m->content != RUTILE_NONE ||
           m->noise[0].kind != RUTILE_NOISE_NONE || m->tool_marks != RUTILE_MARKS_NONE;
}

rutile_status material_recolor(rutile_scene *scene, const part_surface *surface, vec3 color, arena *memory,
                               rutile_material_desc *material, rutile_error *error) {
    const recoloring r = {scene, surface, memory, error};
    rutile_id old_image = material->base_color_texture.image;
    texture_mean old;
    texture_measure(surface, &material->base_color_texture, true, &old);
    TRY(set_mean(&r, &old, color, material->base_color, &material->base_color_texture));
    material->conductor = RUTILE_CONDUCTOR_NONE;
    /* Some exporters make a surface glow faintly with its own colour texture. */
    if (old_image != RUTILE_NONE && material->emission_texture.image == old_image) {
        material->emission_texture.image = material->base_color_texture.image;
        for (int i = 0; i < 3; i++) material->emission[i] *= material->base_color[i];
    }
    return recolor_layers(&r, color, material);
}
