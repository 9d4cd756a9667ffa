/* Generates, sanitises and normalises equirectangular images. */
#include "scene/sky/image.h"

#include "base/error.h"
#include "base/parallel.h"

#include <math.h>

typedef struct painting {
    row_painter *paint;
    const void *subject;
    const float_image *image;
} painting;

static void paint_row(void *context, size_t row) {
    const painting *job = context;
    job->paint(job->subject, job->image, (uint32_t)row);
}

rutile_status sky_image_paint(uint32_t width, uint32_t height, row_painter *paint, const void *subject,
                              uint32_t threads, float_image *image, rutile_error *error) {
    *image = (float_image){width, height, array_aligned((size_t)width * height, 3 * sizeof *image->rgb)};
    if (!image->rgb) return FAIL_MEMORY(error);
    parallel_for(threads, height, paint_row, &(painting){paint, subject, image});
    return RUTILE_OK;
}

size_t sky_image_sanitize(float_image image) {
    size_t bad_texels = 0;
    for (size_t texel = 0; texel < (size_t)image.width * image.height; texel++) {
        bool bad = false;
        for (float *value = image.rgb + 3 * texel; value < image.rgb + 3 * texel + 3; value++) {
            if (*value >= 0 && isfinite(*value)) continue;
            *value = 0;
            bad = true;
        }
        bad_texels += bad;
    }
    return bad_texels;
}

static double luminance_of(dvec3 color) { return dvec3_dot(color, (dvec3){0.2126, 0.7152, 0.0722}); }

static void scale_texel(float *rgb, dvec3 gain) {
    for (int channel = 0; channel < 3; channel++) rgb[channel] = (float)MIN(rgb[channel] * gain[channel], FAR);
}

static void cap_luminance(float_image image, float cap) {
    for (float *rgb = image.rgb; rgb < image.rgb + 3 * (size_t)image.width * image.height; rgb += 3) {
        double luminance = luminance_of(dvec3_from(rgb));
        if (luminance > cap) scale_texel(rgb, cap / luminance);
    }
}

/* The mean over the sphere, weighted by solid angle. */
static dvec3 mean_color(float_image image) {
    dvec3 sum = 0;
    double area = 0;
    const float *rgb = image.rgb;
    for (uint32_t y = 0; y < image.height; y++) {
        dvec3 row = 0;
        for (uint32_t x = 0; x < image.width; x++, rgb += 3) row += dvec3_from(rgb);
        double cosine = circle_point(elevation_at(&image, (float)y + 0.5f)).x;
        sum += row * cosine;
        area += image.width * cosine;
    }
    return sum / area;
}

void sky_image_prepare(float_image image, float cap, float balance, float mean) {
    if (cap > 0) cap_luminance(image, cap);
    if (balance == 0 && mean == 0) return;
    dvec3 color = mean_color(image), gain = 1;
    double luminance = luminance_of(color);
    if (luminance == 0) return;
    for (int channel = 0; channel < 3; channel++)
        if (color[channel] > 0) gain[channel] += balance * (luminance / color[channel] - 1);
    gain *= (mean > 0 ? mean : luminance) / luminance_of(color * gain);
    for (size_t texel = 0; texel < (size_t)image.width * image.height; texel++)
        scale_texel(image.rgb + 3 * texel, gain);
}
