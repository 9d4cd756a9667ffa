#include "finish/page.h"

#include "finish/finish.h"
#include "finish/grade.h"
#include "scene/color.h"

#include <string.h>

/* The share of a pixel that hides the page. A shadow only darkens it. */
static float opacity_of(const film *f, pixel_parts parts) {
    return f->is_transparent ? k_max(parts.coverage - largest(parts.glass), 0) : 1;
}

static pixel_layers with_glow(const page_job *job, const grade *grading, pixel_layers layers, vec3 radiance) {
    float peak = largest(radiance);
    if (peak == 0) return layers;
    if (job->is_linear) return (pixel_layers){layers.rgba + with_w(radiance, 0), layers.page};
    return glow_screen(layers, grading ? peak * grade_tint(grading, radiance / peak) : radiance);
}

/* `reflected_glass` is NULL unless the pixel shows a floor reflection. */
static vec4 over_page(const page_job *job, size_t index, pixel_layers layers, const vec3 *reflected_glass) {
    const film *f = &job->picture->film;
    const uint8_t *codes = job->files->backplate.rgb;
    /* A shard's film starts below the top of the picture. */
    index += (size_t)(f->pixels.window.y - job->picture->header.window.y) * f->pixels.window.width;
    if (codes || job->desc->has_background) {
        for (int c = 0; c < 3; c++)
            layers.rgba[c] += layers.page[c] *
                              (codes ? linear_from_srgb((float)codes[3 * index + c] / 255) : job->desc->background[c]);
        return with_w(layers.rgba.xyz, 1);
    }
    if (film_tints_page(f) && !job->is_linear && reflected_glass && !job->glow)
        return finish_merge_reflection_for_display(layers.rgba, layers.page, *reflected_glass);
    if (film_tints_page(f) && !job->is_linear) return finish_merge_for_display(layers.rgba.xyz, layers.page);
    bool is_screened = job->glow && !job->is_linear;
    return is_screened ? layers_merged_over_white(layers) : film_merge_layers(f, layers);
}

void finish_page(const page_job *job, float *rgba, size_t first_row, size_t row_count) {
    enum { RUN_PIXELS = 256 };
    const film *f = &job->picture->film;
    const grade asked = {job->desc->contrast, job->desc->saturation, &job->files->lut};
    const grade *grading = !job->is_linear && grade_changes_colors(&asked) ? &asked : NULL;
    bool is_tinted = film_tints_page(f);
    if (!is_tinted && !grading && !job->glow && !job->files->backplate.rgb) return;
    uint32_t width = f->pixels.window.width;
    vec3 glows[RUN_PIXELS];
    for (size_t y = first_row; y < first_row + row_count; y++) {
        for (uint32_t x = 0; x < width; x++) {
            if (job->glow && x % RUN_PIXELS == 0)
                glow_draw(job->glow, x, (uint32_t)y, MIN(width - x, RUN_PIXELS), glows);
            size_t i = y * width + x;
            pixel_parts parts = picture_parts(job->picture, i);
            bool has_reflection = parts.reflection.coverage > 0;
            if (has_reflection) parts = film_merge_reflection(f, i, parts);
            pixel_layers layers = {v4(rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2], rgba[4 * i + 3]),
                                   is_tinted ? film_composite(f, i, parts, job->desc->shadow).page
                                             : splat3(1 - rgba[4 * i + 3])};
            if (grading) layers = grade_layers(grading, layers, opacity_of(f, parts));
            if (job->glow) layers = with_glow(job, grading, layers, glows[x % RUN_PIXELS]);
            vec4 pixel = over_page(job, i, layers, has_reflection ? &parts.glass : NULL);
            memcpy(rgba + 4 * i, &pixel, sizeof pixel);
        }
    }
}
