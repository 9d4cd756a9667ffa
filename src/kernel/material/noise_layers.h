/* Applies a material's procedural noise layers to its inputs, by world position. */
#ifndef KERNEL_MATERIAL_NOISE_LAYERS_H
#define KERNEL_MATERIAL_NOISE_LAYERS_H

#include "kernel/geometry/surface.h"
#include "kernel/material/layers.h"
#include "kernel/material/material.h"
#include "kernel/texture/patterns.h"

/* One coordinate of a position, in noise cells, and the sign of its derivative. Patterns are mirrored every 8,192
 * cells, so staging can subtract whole periods and floats stay precise anywhere in the world. */
KERNEL vec2 mirrored_cell_coordinate(vec4 row, vec3 position) {
    float cells = dot3(row.xyz, position) + row.w;
    cells -= NOISE_PERIOD * k_floor(cells * (1.0f / NOISE_PERIOD) + 0.5f);
    if (k_abs(cells) <= 0.25f * NOISE_PERIOD) return v2(cells, 1.0f);
    return v2((cells > 0.0f ? 0.5f : -0.5f) * NOISE_PERIOD - cells, -1.0f);
}

KERNEL pattern layer_pattern(IN(noise_layer_data) layer, vec3 point, vec3 normal) {
    switch (layer->kind) {
    case NOISE_VALUE: return plain_pattern(value_noise(point, layer->seed), 0.5f);
    case NOISE_FBM: return plain_pattern(fractal_noise(point, layer->seed), FRACTAL_MEAN);
    case NOISE_FIBRE: return fibre_pattern(point, layer->seed);
    case NOISE_CRINKLE: return crinkle_pattern(point, layer->seed);
    case NOISE_PLANK_WOOD: return plank_pattern(point, normal, layer->seed, layer->extent, layer->line_width);
    case NOISE_WALL_MOTTLE: return mottle_pattern(point, layer->seed);
    case NOISE_GRIME: return grime_pattern(point, layer->seed, layer->extent);
    case NOISE_SCRATCH: return scratch_pattern(point, normal, layer->seed, layer->extent, layer->line_width);
    default: return wobble_pattern(point, layer->seed);
    }
}

KERNEL vec3 tilted(vec3 normal, vec3 slope) { return unit(normal - (slope - normal * dot3(slope, normal))); }

KERNEL void apply_noise_layer(IN(noise_layer_data) layer, surface_point surface, INOUT(shading_inputs) inputs) {
    vec2 x = mirrored_cell_coordinate(layer->x, surface.position),
         y = mirrored_cell_coordinate(layer->y, surface.position);
    vec2 z = mirrored_cell_coordinate(layer->z, surface.position);
    vec3 to_x = layer->x.xyz * (x.y * layer->cell_size), to_y = layer->y.xyz * (y.y * layer->cell_size);
    vec3 to_z = layer->z.xyz * (z.y * layer->cell_size), n = surface.shading_normal;
    vec3 normal = unit(v3(dot3(to_x, n) / dot3(to_x, to_x), dot3(to_y, n), dot3(to_z, n)));
    pattern found = layer_pattern(layer, v3(x.x, y.x, z.x), normal);

    float tint_amount = saturate(found.tint_amount * layer->color);
    vec3 shaded = min3(inputs->base_color * k_max(1.0f + found.shade * layer->color, 0.0f), splat3(1.0f));
    inputs->base_color = lerp3(shaded, layer->tint.xyz, tint_amount);
    inputs->roughness = saturate(inputs->roughness + found.roughen * layer->roughness);
    if (layer->kind == NOISE_GRIME) { /* dirt lies on top of everything */
        inputs->metallic *= 1.0f - tint_amount;
        inputs->transmission *= 1.0f - tint_amount;
        inputs->coat *= 1.0f - tint_amount;
    }
    if (layer->relief == 0.0f) return;
    vec3 slope = combine(to_x, to_y, to_z, found.slope) * (surface.is_backfacing ? -layer->relief : layer->relief);
    if (inputs->coat > 0.0f && (layer->kind == NOISE_COAT_WOBBLE || layer->kind == NOISE_SCRATCH))
        inputs->coat_normal = tilted(inputs->coat_normal, slope);
    else
        inputs->normal = tilted(inputs->normal, slope);
}

KERNEL_NOINLINE void apply_noise_layers(SCENE_PARAM uint material, surface_point surface,
                                        INOUT(shading_inputs) inputs) {
    uint first = MATERIAL(material).first_noise_layer;
    NO_UNROLL for (uint i = first; i < first + MATERIAL(material).noise_layer_count; i++) {
        noise_layer_data layer = SCENE(noise_layers)[i];
        apply_noise_layer(REF(layer), surface, inputs);
    }
}

#endif
