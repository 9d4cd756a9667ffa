/* Image textures. They are filtered in software, because texture units round differently on each GPU. sRGB is decoded
 * before filtering. */
#ifndef KERNEL_TEXTURE_TEXTURE_H
#define KERNEL_TEXTURE_TEXTURE_H

#include "kernel/geometry/surface.h"
#include "kernel/tables.h"
#include "kernel/texture/texel_pair.h"

#define AS_COLOR true
#define AS_DATA false

KERNEL vec4 texel_at(SCENE_PARAM uint index, bool is_color) {
    uint texel = SCENE(texels)[index];
    uvec4 bytes = u4(texel, texel >> 8u, texel >> 16u, texel >> 24u) & 255u;
    if (!is_color) return to_float4(bytes) * (1.0f / 255.0f);
    return v4(SCENE(tables)[SRGB_TABLE + bytes.x], SCENE(tables)[SRGB_TABLE + bytes.y],
              SCENE(tables)[SRGB_TABLE + bytes.z], to_float(bytes.w) * (1.0f / 255.0f));
}

KERNEL vec2 texture_coordinates(SCENE_PARAM uint index, mesh_point point) {
    vec2 uv = mesh_uv(SCENE_ARG point, SCENE(textures)[index].uv_set);
    vec4 matrix = SCENE(textures)[index].matrix;
    return matrix.yw * uv.y + (matrix.xz * uv.x + SCENE(textures)[index].offset);
}

KERNEL vec4 premultiplied(vec4 texel) { return with_w(texel.xyz * texel.w, texel.w); }

/* Looks up a texture, bilinearly or by nearest texel. Returns white if `index` is NONE. */
KERNEL vec4 texture_at(SCENE_PARAM uint index, mesh_point point, bool is_color) {
    if (index == NONE) return splat4(1.0f);
    texture_data map = SCENE(textures)[index];
    vec2 uv = texture_coordinates(SCENE_ARG index, point);
    if (map.tile_count != 0u) {
        /* UDIM rows count upwards, against v. Beyond the tiles, the first repeats. */
        float column = k_floor(uv.x), row = k_floor(1.0f - uv.y), place = row * to_float(UDIM_COLUMNS) + column;
        bool is_on_tile =
            column >= 0.0f && column < to_float(UDIM_COLUMNS) && row >= 0.0f && place < to_float(map.tile_count);
        uint tile = map.first_texel + (is_on_tile ? to_uint(to_int(place)) : 0u);
        map.first_texel = SCENE(textures)[tile].first_texel;
        map.width = SCENE(textures)[tile].width;
        map.height = SCENE(textures)[tile].height;
        uv += v2(-column, row);
    }
    texel_pair x = texels_around(uv.x, map.width, map.wrap_u, map.nearest != 0u);
    texel_pair y = texels_around(uv.y, map.height, map.wrap_v, map.nearest != 0u);
    uint upper = map.first_texel + y.first * map.width, lower = map.first_texel + y.second * map.width;
    vec4 a = texel_at(SCENE_ARG upper + x.first, is_color), b = texel_at(SCENE_ARG upper + x.second, is_color);
    vec4 c = texel_at(SCENE_ARG lower + x.first, is_color), d = texel_at(SCENE_ARG lower + x.second, is_color);
    vec4 mean = lerp4(lerp4(a, b, x.weight), lerp4(c, d, x.weight), y.weight);
    if (!is_color || map.alpha_is_coverage == 0u || !(mean.w > 0.0f && mean.w < 1.0f)) return mean;
    vec4 weighted = lerp4(lerp4(premultiplied(a), premultiplied(b), x.weight),
                          lerp4(premultiplied(c), premultiplied(d), x.weight), y.weight);
    return with_w(min3(weighted.xyz * (1.0f / k_max(mean.w, 1e-20f)), splat3(1.0f)), mean.w);
}

#endif
