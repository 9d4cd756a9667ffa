/* Content: the premultiplied colour that a label, a print or a screen has at a point, and its embossing. */
#ifndef KERNEL_TEXTURE_CONTENT_H
#define KERNEL_TEXTURE_CONTENT_H

#include "kernel/texture/lettering.h"
#include "kernel/texture/normal_map.h"

#define IS_LETTERING(index) (HAS(FEATURE_TEXT) && CONTENT(index).is_lettering != 0u)
#define IS_PROJECTED(index) (HAS(FEATURE_TEXT) && CONTENT(index).mapping != MAP_UV)

/* A surface receives a projection only if its normal's cosine to the projector is above this. */
#define MIN_PROJECTOR_COSINE 0.05f

/* A surface point in a projector's 2D coordinates, and the world directions of those two axes. */
STRUCT(projection) {
    vec2 point; /* FAR if the projection misses the surface */
    vec3 right, up;
};

KERNEL_NOINLINE projection projection_of(SCENE_PARAM uint index, surface_point surface) {
    vec4 x = CONTENT(index).x, y = CONTENT(index).y, z = CONTENT(index).z;
    vec3 p = v3(dot3(x.xyz, surface.position) + x.w, dot3(y.xyz, surface.position) + y.w,
                dot3(z.xyz, surface.position) + z.w);
    vec3 facing = z.xyz;
    projection projected;
    projected.point = p.xy;
    projected.right = x.xyz;
    projected.up = y.xyz;
    if (CONTENT(index).mapping != MAP_FLAT) {
        float side = CONTENT(index).mapping == MAP_AROUND ? 1.0f : -1.0f;
        float radius = CONTENT(index).radius > 0.0f ? CONTENT(index).radius : k_sqrt(dot2(p.xz, p.xz));
        projected.point.x = 2.0f * PI * radius * atan2_turns(p.x, side * p.z);
        projected.right = (x.xyz * p.z - z.xyz * p.x) * side;
        facing = (x.xyz * p.x + z.xyz * p.z) * side;
    }
    float cosine =
        dot3(unit_or(facing, splat3(0.0f)), surface.geometric_normal) * (surface.is_backfacing ? -1.0f : 1.0f);
    if (cosine < MIN_PROJECTOR_COSINE || k_abs(p.z) > CONTENT(index).reach) projected.point = v2(FAR, FAR);
    return projected;
}

KERNEL vec2 content_coordinates(SCENE_PARAM uint index, mesh_point point, surface_point surface) {
    vec2 mapped = IS_PROJECTED(index) ? projection_of(SCENE_ARG index, surface).point : point.uv;
    return mapped * CONTENT(index).scale + CONTENT(index).offset;
}

KERNEL vec4 content_texel(SCENE_PARAM uint index) { return premultiplied(texel_at(SCENE_ARG index, AS_COLOR)); }

KERNEL vec4 content_image_at(SCENE_PARAM uint index, vec2 uv) {
    uint width = CONTENT(index).width;
    texel_pair x = texels_around(uv.x, width, WRAP_CLAMP, false);
    texel_pair y = texels_around(uv.y, CONTENT(index).height, WRAP_CLAMP, false);
    uint upper = CONTENT(index).first_texel + y.first * width, lower = CONTENT(index).first_texel + y.second * width;
    return lerp4(lerp4(content_texel(SCENE_ARG upper + x.first), content_texel(SCENE_ARG upper + x.second), x.weight),
                 lerp4(content_texel(SCENE_ARG lower + x.first), content_texel(SCENE_ARG lower + x.second), x.weight),
                 y.weight);
}

KERNEL_NOINLINE vec4 content_at(SCENE_PARAM uint index, vec2 uv) {
    if (!box_holds(CONTENT(index).crop, uv)) return splat4(0.0f);
    return IS_LETTERING(index) ? text_color_at(SCENE_ARG index, uv) : content_image_at(SCENE_ARG index, uv);
}

/* The content's colour for shading. If its alpha is already used as a cutout, the colour is not premultiplied. */
KERNEL vec4 content_shown(SCENE_PARAM uint index, vec2 uv) {
    vec4 shown = content_at(SCENE_ARG index, uv);
    return CONTENT(index).cutout == ALPHA_BLEND ? shown * (1.0f / k_max(shown.w, 1e-20f)) : shown;
}

KERNEL uint side_of(surface_point surface) { return surface.is_backfacing ? HIT_BACK : HIT_FRONT; }
KERNEL bool content_faces(SCENE_PARAM uint index, surface_point surface) {
    return (CONTENT(index).sides & side_of(surface)) != 0u;
}

/* Embossing takes central differences of an image's alpha, this many texels to each side. */
#define EMBOSS_TEXELS 1.5f

KERNEL vec2 image_rise(SCENE_PARAM uint index, vec2 uv) {
    vec2 stride = EMBOSS_TEXELS / v2(to_float(CONTENT(index).width), to_float(CONTENT(index).height)),
         rise = v2(0.0f, 0.0f);
    NO_UNROLL for (uint i = 0u; i < 4u; i++) {
        vec2 heading = (i < 2u ? v2(1.0f, 0.0f) : v2(0.0f, 1.0f)) * ((i & 1u) == 0u ? 1.0f : -1.0f),
             at = heading * stride + uv;
        if (box_holds(CONTENT(index).crop, at)) rise += heading * content_image_at(SCENE_ARG index, at).w;
    }
    return rise;
}

/* The offset that embossing or engraving adds to the shading normal. */
KERNEL vec3 content_tilt(SCENE_PARAM uint index, vec2 uv, mesh_point point, uint instance, surface_point surface) {
    vec2 rise = IS_LETTERING(index) ? text_bevel_direction(SCENE_ARG index, uv) : image_rise(SCENE_ARG index, uv);
    if (rise.x == 0.0f && rise.y == 0.0f) return splat3(0.0f);
    rise *= v2(sign_of(CONTENT(index).scale.x), sign_of(CONTENT(index).scale.y)) *
            (surface.is_backfacing ? CONTENT(index).emboss : -CONTENT(index).emboss);
    if (IS_PROJECTED(index)) {
        projection projected = projection_of(SCENE_ARG index, surface);
        vec3 tilt = unit_or(projected.right, splat3(0.0f)) * rise.x + unit_or(projected.up, splat3(0.0f)) * rise.y;
        return tilt - surface.shading_normal * dot3(tilt, surface.shading_normal);
    }
    frame f = tangent_frame(SCENE_ARG NONE, point, instance, surface);
    return f.x * rise.x - f.y * rise.y;
}

#endif
