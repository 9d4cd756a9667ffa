/* Sums a material up in a colour and a few numbers. */
#include "scene/color.h"
#include "scene/gem.h"
#include "scene/gem_color.h"
#include "scene/material.h"
#include "scene/survey.h"
#include "scene/texture_mean.h"

#include <math.h>
#include <stdio.h>

/* Textures are measured at so many points, on at most so many triangles. */
enum { POINTS = 512, TRIANGLES = 1024 };

static vec3 mean_vertex_color(const mesh_part *source, const scene_part *sample) {
    if (!source->colors || sample->triangle_count == 0) return 1;
    vec3 sum = 0;
    for (size_t i = 0; i < sample->triangle_count; i++)
        sum += vec3_from(source->colors + 4 * (size_t)source->indices[3 * (size_t)sample->triangles[i]]);
    return sum / (float)sample->triangle_count;
}

static vec4 mean_of(const part_surface *surface, const rutile_texture *texture, bool is_color) {
    if (texture->image == RUTILE_NONE) return 1;
    texture_mean measured;
    texture_measure(surface, texture, is_color, &measured);
    return measured.mean;
}

static void summarise_surface(const rutile_scene *scene, rutile_id node, rutile_shown_material *summary) {
    const rutile_material_desc *material = scene_material(scene, summary->material);
    const scene_mesh *mesh = &scene->meshes.items[scene->nodes.items[node].mesh];
    uint32_t triangles[TRIANGLES];
    scene_part sample = {.node = node, .triangles = triangles};
    while (sample.slot + 1 < mesh->parts.count && mesh->parts.items[sample.slot].material != summary->material)
        sample.slot++;
    const mesh_part *source = part_source(scene, &sample);
    sample.triangle_count = MIN(source->triangle_count, TRIANGLES);
    for (uint32_t i = 0; i < sample.triangle_count; i++)
        triangles[i] = (uint32_t)((uint64_t)i * source->triangle_count / sample.triangle_count);

    part_surface surface = {scene, &sample, material, POINTS};
    vec3 color = vec3_from(material->base_color) * mean_of(&surface, &material->base_color_texture, true).xyz *
                 mean_vertex_color(source, &sample);
    if (material->transmission > 0 && material->attenuation_distance > 0)
        color *= vec3_from(material->attenuation_color);
    for (int i = 0; i < 3; i++) summary->color[i] = color[i];
    vec4 factors = mean_of(&surface, &material->metallic_roughness_texture, false);
    summary->roughness = material->roughness * factors.y;
    summary->metallic = material->metallic * factors.z;
    summary->clearcoat = material->clearcoat;
    summary->ior = material->ior;
    summary->kind = material->transmission > 0 ? RUTILE_MATERIAL_GLASS
                    : summary->metallic > 0.5f ? RUTILE_MATERIAL_METAL
                                               : RUTILE_MATERIAL_PLAIN;
    for (size_t i = 0; material_texture(material, i); i++)
        summary->has_textures |= material_texture(material, i)->image != RUTILE_NONE;
}

static unsigned srgb_byte(float linear) { return (uint8_t)lroundf(255 * srgb_from_linear(linear)); }

rutile_shown_material summarise_material(const rutile_scene *scene, rutile_id material, rutile_id node) {
    const rutile_material_desc *desc = scene_material(scene, material);
    rutile_shown_material summary = {.material = material, .name = desc->name ?: "", .gem = ""};
    if (desc->gem == RUTILE_NONE) {
        summarise_surface(scene, node, &summary);
    } else {
        const rutile_gem_desc *gem = &scene->gems.items[desc->gem];
        summary.kind = RUTILE_MATERIAL_GEM;
        summary.gem = gem->name ?: "";
        summary.ior = (float)gem_index(gem, 0, D_LINE);
        gem_face_up_color(gem, desc->saturation, summary.color);
    }
    snprintf(summary.hex, sizeof summary.hex, "#%02x%02x%02x", srgb_byte(summary.color[0]), srgb_byte(summary.color[1]),
             srgb_byte(summary.color[2]));
    return summary;
}
