/* Text, evaluated directly from glyph outlines, so that it is sharp at any zoom. A grid lists the glyphs near a point,
 * and each band of a glyph lists the few curves that a horizontal line through the point can cross. */
#ifndef KERNEL_TEXTURE_LETTERING_H
#define KERNEL_TEXTURE_LETTERING_H

#include "kernel/math/vector.h"
#include "kernel/view.h"

#define CONTENT(index) SCENE(contents)[index]
#define GLYPH(index) SCENE(glyphs)[index]

KERNEL bool box_holds(vec4 box, vec2 p) { return p.x >= box.x && p.y >= box.y && p.x <= box.z && p.y <= box.w; }
KERNEL uint clamped_cell(float place, uint count) {
    return to_uint(to_int(k_clamp(place, 0.0f, to_float(count - 1u))));
}
KERNEL uvec2 text_run(SCENE_PARAM uint index) { return u2(SCENE(text_runs)[index], SCENE(text_runs)[index + 1u]); }

KERNEL uvec2 text_grid_cell(vec4 bounds, uint columns, uint rows, vec2 p) {
    vec2 share = (p - bounds.xy) / (bounds.zw - bounds.xy);
    return u2(clamped_cell(share.x * to_float(columns), columns), clamped_cell(share.y * to_float(rows), rows));
}

KERNEL uvec2 glyphs_near(SCENE_PARAM uint content, vec2 p) {
    uvec2 cell = text_grid_cell(CONTENT(content).crop, CONTENT(content).width, CONTENT(content).height, p);
    return text_run(SCENE_ARG CONTENT(content).first_texel + cell.y * CONTENT(content).width + cell.x);
}

KERNEL vec2 into_glyph(SCENE_PARAM uint glyph, vec2 p) {
    vec2 offset = p - GLYPH(glyph).origin;
    return GLYPH(glyph).matrix.yw * offset.y + GLYPH(glyph).matrix.xz * offset.x;
}

KERNEL vec2 curve_point(curve_data curve, float t) {
    vec2 start = curve.control - curve.ends.xy, bend = curve.ends.zw - curve.control - start;
    return (bend * t + 2.0f * start) * t + curve.ends.xy;
}

/* A curve's part of the winding number at `p`: nonzero if it passes to the right. Only its lower end point belongs to
 * it, so a shared end counts once. */
KERNEL float curve_winding(curve_data curve, vec2 p) {
    if (p.y < curve.ends.y || p.y >= curve.ends.w) return 0.0f;
    float rise = p.y - curve.ends.y, start = curve.control.y - curve.ends.y,
          bend = curve.ends.w - curve.control.y - start;
    float t = rise / k_max(start + safe_sqrt(start * start + bend * rise), 1e-20f);
    return curve_point(curve, t).x > p.x ? curve.winding : 0.0f;
}

KERNEL bool glyph_covers(SCENE_PARAM uint glyph, vec2 p) {
    if (!box_holds(GLYPH(glyph).box, p)) return false;
    vec2 own = into_glyph(SCENE_ARG glyph, p);
    uvec2 curves = text_run(SCENE_ARG GLYPH(glyph).first_band + clamped_cell(own.y, GLYPH_BANDS));
    float winding = 0.0f;
    NO_UNROLL for (uint i = curves.x; i < curves.y; i++) winding += curve_winding(SCENE(curves)[i], own);
    return winding != 0.0f;
}

/* The premultiplied colour of the text at `p`. */
KERNEL vec4 text_color_at(SCENE_PARAM uint content, vec2 p) {
    vec4 ink = splat4(0.0f);
    uvec2 near = glyphs_near(SCENE_ARG content, p);
    NO_UNROLL for (uint i = near.x; i < near.y; i++) {
        uint glyph = SCENE(text_runs)[i];
        if (glyph_covers(SCENE_ARG glyph, p)) ink = ink * (1.0f - GLYPH(glyph).color.w) + GLYPH(glyph).color;
    }
    return ink;
}

/* The vector to `p` from the nearest point of a curve, found by Gauss-Newton steps from its middle. */
KERNEL vec2 offset_from_curve(curve_data curve, vec2 p) {
    float t = 0.5f;
    NO_UNROLL for (uint i = 0u; i < 4u; i++) {
        vec2 tangent = 2.0f * lerp2(curve.control - curve.ends.xy, curve.ends.zw - curve.control, t);
        t = saturate(t + dot2(p - curve_point(curve, t), tangent) / k_max(dot2(tangent, tangent), 1e-20f));
    }
    return p - curve_point(curve, t);
}

/* The direction away from a glyph's nearest edge; zero if that is further than `bevel`. */
KERNEL vec2 glyph_bevel_direction(SCENE_PARAM uint glyph, vec2 p, float bevel) {
    vec2 own = into_glyph(SCENE_ARG glyph, p), nearest = v2(0.0f, 0.0f);
    float max_distance = bevel / GLYPH(glyph).band_size, squared = max_distance * max_distance;
    uint first = SCENE(text_runs)[GLYPH(glyph).first_band + clamped_cell(own.y - max_distance, GLYPH_BANDS)];
    uint end = SCENE(text_runs)[GLYPH(glyph).first_band + clamped_cell(own.y + max_distance, GLYPH_BANDS) + 1u];
    NO_UNROLL for (uint i = first; i < end; i++) {
        curve_data curve = SCENE(curves)[i];
        if (square(k_max(k_max(k_min(curve.ends.x, curve.ends.z) - own.x, own.x - k_max(curve.ends.x, curve.ends.z)),
                         0.0f)) >= squared)
            continue;
        vec2 offset = offset_from_curve(curve, own);
        if (dot2(offset, offset) >= squared) continue;
        squared = dot2(offset, offset);
        nearest = offset;
    }
    vec4 matrix = GLYPH(glyph).matrix;
    return (matrix.zw * nearest.y + matrix.xy * nearest.x) * (GLYPH(glyph).band_size / k_sqrt(k_max(squared, 1e-30f)));
}

/* glyph_bevel_direction for the topmost glyph that covers `p`. */
KERNEL_NOINLINE vec2 text_bevel_direction(SCENE_PARAM uint content, vec2 p) {
    uvec2 near = glyphs_near(SCENE_ARG content, p);
    NO_UNROLL for (uint i = near.y; i > near.x;
                   i--) if (glyph_covers(SCENE_ARG SCENE(text_runs)[i - 1u],
                                         p)) return glyph_bevel_direction(SCENE_ARG SCENE(text_runs)[i - 1u], p,
                                                                          CONTENT(content).bevel);
    return v2(0.0f, 0.0f);
}

#endif
