#include "finish/grade.h"

#include "scene/color.h"

#define MIDDLE_GREY 0.46135613f /* the sRGB code of 18% */

bool grade_changes_colors(const grade *g) { return g->contrast != 1 || g->saturation != 1 || color_lut_exists(g->lut); }

/* The slope at middle grey is `contrast`. Above 1 the curve is an S, so that nothing is clipped. */
static float with_contrast(float code, float contrast) {
    if (contrast <= 1) return lerp(MIDDLE_GREY, code, contrast);
    float end = code < MIDDLE_GREY ? 0 : 1, share = (code - end) / (MIDDLE_GREY - end);
    return share > 0 ? end + (MIDDLE_GREY - end) * k_pow(share, contrast) : end;
}

static vec3 linear_of(vec3 codes) {
    return v3(linear_from_srgb(codes.x), linear_from_srgb(codes.y), linear_from_srgb(codes.z));
}

/* From linear values between 0 and 1 to the same. */
static vec3 grade_color(const grade *g, vec3 color) {
    vec3 codes = v3(srgb_from_linear(color.x), srgb_from_linear(color.y), srgb_from_linear(color.z));
    for (int c = 0; c < 3 && g->contrast != 1; c++) codes[c] = with_contrast(codes[c], g->contrast);
    if (g->saturation != 1) {
        float grey = srgb_from_linear(luminance(g->contrast != 1 ? linear_of(codes) : color));
        for (int c = 0; c < 3; c++) codes[c] = saturate(lerp(grey, codes[c], g->saturation));
    }
    return linear_of(color_lut_apply(g->lut, codes));
}

/* The tint keeps its luminance, plus what sets its graded colour apart from the graded grey of that luminance. */
vec3 grade_tint(const grade *g, vec3 tint) {
    if (largest(tint) == smallest(tint)) return tint;
    float scale = k_max(largest(tint), 1), grey = luminance(tint) / scale;
    return scale * max3(min3(grey + grade_color(g, tint / scale) - grade_color(g, splat3(grey)), splat3(1)), splat3(0));
}

pixel_layers grade_layers(const grade *g, pixel_layers layers, float opacity) {
    /* A reflection on clear glass counts as an opaque layer that covers as much as it is bright. */
    opacity = k_max(opacity, largest(layers.rgba.xyz));
    if (opacity > 0) layers.rgba.xyz = opacity * grade_color(g, layers.rgba.xyz / opacity);
    layers.page = grade_tint(g, layers.page);
    return layers;
}
