/* Each colour is the mean of a small picture from straight above, under the gauge's sky. A second picture, in which no
 * path goes on inside the stone, holds the surface's glare, and is subtracted. All pictures use the same random
 * numbers, so the differences between them have little noise. */
#include "gem/orientations.h"

#include "base/c_locale.h"
#include "base/error.h"
#include "base/os/clock.h"
#include "render/render.h"
#include "scene/checks.h"
#include "scene/color.h"
#include "scene/cut/faceting.h"
#include "scene/defaults.h"
#include "scene/gem.h"
#include "scene/scene.h"
#include "settings/defaults.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 32, SAMPLES = 32 };

static bool is_pleochroic(const rutile_gem_desc *gem) {
    for (int nanometres = (int)RUTILE_SHORTEST_WAVELENGTH; nanometres <= (int)RUTILE_LONGEST_WAVELENGTH; nanometres++)
        for (uint32_t axis = 1; axis < gem->index_count; axis++)
            if (fabs(gem_absorption(gem, axis, nanometres) - gem_absorption(gem, 0, nanometres)) > 1e-6) return true;
    return false;
}

/* NULL if the stone is pleochroic. */
static const char *why_not_pleochroic(const rutile_scene *scene, const rutile_material_desc *material) {
    const rutile_gem_desc *gem = material->gem == RUTILE_NONE ? NULL : &scene->gems.items[material->gem];
    if (!gem || !gem_is_clear(gem)) return "it is not a clear gem";
    if (gem->index_count == 1) return "its gem is isotropic";
    if (gem->band_count == 0 || material->saturation * material->path_scale == 0) return "it is colourless";
    return is_pleochroic(gem) ? NULL : "it absorbs alike along every axis";
}

/* To four decimals, which keeps a setting short. Adding 0 drops the sign of a zero. */
static dvec3 rounded(dvec3 way) {
    return (dvec3){round(way.x * 1e4), round(way.y * 1e4), round(way.z * 1e4)} / 1e4 + 0.0;
}

static rutile_orientation orientation_at(double tilt, double azimuth, double spin, bool is_biaxial, bool is_long_in_z) {
    rutile_orientation made = {.tilt = (float)tilt, .azimuth = (float)azimuth, .spin = (float)spin};
    dvec3 lean = cos_sin_degrees(tilt), around = cos_sin_degrees(azimuth), turn = cos_sin_degrees(spin);
    dvec3 up = {0, 1, 0}, level = is_long_in_z ? (dvec3){around.y, 0, -around.x} : (dvec3){around.x, 0, -around.y};
    dvec3 gamma = rounded(up * lean.x + level * lean.y), rising = up * lean.y - level * lean.x;
    dvec3 alpha = rounded(rising * turn.x + dvec3_cross(rising, gamma) * turn.y),
          beta = rounded(dvec3_cross(gamma, alpha));
    dvec3_store(gamma, made.axes[0]);
    dvec3_store(alpha, made.axes[1]);
    if (is_biaxial)
        c_locale_snprintf(made.setting, sizeof made.setting, "materials.stone.axes=[[%g,%g,%g],[%g,%g,%g]]", alpha.x,
                          alpha.y, alpha.z, beta.x, beta.y, beta.z);
    else
        c_locale_snprintf(made.setting, sizeof made.setting, "materials.stone.optic_axis=[%g,%g,%g]", gamma.x, gamma.y,
                          gamma.z);
    return made;
}

static uint32_t list_orientations(bool is_biaxial, bool is_long_in_z, rutile_orientation *orientations) {
    uint32_t count = 0;
    for (int fan = 0; fan <= is_biaxial; fan++) {
        for (int ring = 0; ring <= ORIENTATION_RINGS; ring++) {
            for (int i = 0; i <= ring; i++) {
                double tilt = 90.0 * ring / ORIENTATION_RINGS, along = 90.0 * i / MAX(ring, 1);
                orientations[count++] = orientation_at(tilt, is_biaxial ? 90 * fan : along, is_biaxial ? along : 0,
                                                       is_biaxial, is_long_in_z);
            }
        }
    }
    return count;
}

/* CIE 15's function of a tristimulus value over white's. */
static double lab_curve(double share) {
    return share > 216.0 / 24389 ? cbrt(share) : (24389.0 / 27 * share + 16) / 116;
}

static void set_color(rutile_orientation *orientation, dvec3 color) {
    /* The rows of IEC 61966-2-1's matrix from sRGB to XYZ. */
    static const dvec3 to_xyz[3] = {{0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}};
    dvec3_store(color, orientation->color);
    uint32_t code = 0;
    for (int i = 0; i < 3; i++) {
        color[i] = saturate(orientation->color[i]);
        code = code << 8 | (uint32_t)lroundf(255 * srgb_from_linear(orientation->color[i]));
    }
    snprintf(orientation->hex, sizeof orientation->hex, "#%06x", code);
    dvec3 curves = 0;
    for (int i = 0; i < 3; i++) curves[i] = lab_curve(dvec3_dot(to_xyz[i], color) / dvec3_dot(to_xyz[i], 1));
    orientation->lightness = (float)(116 * curves.y - 16);
    orientation->chroma = (float)hypot(500 * (curves.x - curves.y), 200 * (curves.y - curves.z));
}

static void name_orientations(rutile_orientation_chart *chart) {
    const rutile_orientation *all = chart->orientations, *saturated = all, *lightest = all;
    const rutile_orientation *rim_start = all + FAN_SIZE - 1 - ORIENTATION_RINGS, *rim_end = all + FAN_SIZE - 1;
    for (const rutile_orientation *one = all; one < all + chart->orientation_count; one++) {
        if (one->chroma > saturated->chroma) saturated = one;
        if (one->lightness > lightest->lightness) lightest = one;
    }
    const rutile_named_orientation uniaxial[] = {
        {"along c", all}, {"c lengthwise", rim_start}, {"c crosswise", rim_end}};
    const rutile_named_orientation biaxial[] = {
        {"along alpha", rim_start}, {"along beta", rim_end}, {"along gamma", all}};
    memcpy(chart->named, chart->is_biaxial ? biaxial : uniaxial, sizeof biaxial);
    chart->named[3] = (rutile_named_orientation){"most saturated", saturated};
    chart->named[4] = (rutile_named_orientation){"lightest", lightest};
    chart->named_count = COUNT_OF(chart->named);
}

typedef struct color_run {
    rutile_scene *scene;
    const rutile_gauge_desc *desc;
    rutile_session session;
    double start, fraction; /* of the orientations that are done */
} color_run;

static bool on_progress(const rutile_progress *of_picture, void *user) {
    const color_run *run = user;
    rutile_progress progress = *of_picture;
    progress.fraction = run->fraction;
    progress.seconds_left = run->fraction > 0 ? (seconds_now() - run->start) * (1 / run->fraction - 1) : -1;
    return !run->desc->progress || run->desc->progress(&progress, run->desc->user);
}

static rutile_render_desc face_up_render(color_run *run, uint32_t inner_bounces) {
    rutile_render_desc render = default_render;
    render.quality = RUTILE_QUALITY_REFERENCE;
    render.width = render.height = SIDE;
    render.samples = SAMPLES;
    render.orbit = true;
    render.azimuth = 0;
    render.elevation = 90;
    render.fill = 1;
    render.projection = RUTILE_PROJECTION_ORTHOGRAPHIC;
    render.transparent = RUTILE_ON;
    render.catcher = render.denoise = render.meter = RUTILE_OFF;
    render.inner_bounces = inner_bounces;
    render.seed = run->desc->seed;
    render.device = run->desc->device;
    render.threads = run->desc->threads;
    render.progress = on_progress;
    render.user = run;
    return render;
}

static rutile_status trace_mean(color_run *run, uint32_t inner_bounces, dvec3 *mean, rutile_error *error) {
    rutile_render_desc render = face_up_render(run, inner_bounces);
    rutile_picture *picture;
    rutile_status status = render_scene(&run->session, run->scene, &render, &picture, error);
    if (status == RUTILE_OK) {
        double covered = 0;
        *mean = 0;
        for (size_t i = 0; i < film_pixel_count(&picture->film); i++) {
            vec4 pixel = film_merge_layers(&picture->film, picture_layers(picture, i));
            *mean += (dvec3){pixel.x, pixel.y, pixel.z};
            covered += pixel.w;
        }
        *mean /= covered > 0 ? covered : 1;
    }
    if (picture) picture_destroy(picture);
    return status;
}

static rutile_status trace_colors(color_run *run, rutile_material_desc *material, rutile_orientation *orientations,
                                  uint32_t count, rutile_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        run->fraction = (double)i / count;
        memcpy(material->gem_axes, orientations[i].axes, sizeof material->gem_axes);
        dvec3 all = 0, glare = 0;
        TRY(trace_mean(run, run->desc->bounces, &all, error));
        TRY(trace_mean(run, 0, &glare, error));
        set_color(&orientations[i], all - glare);
    }
    return RUTILE_OK;
}

rutile_status orientations_trace(rutile_scene *scene, const rutile_gauge_desc *desc,
                                 rutile_orientation orientations[MAX_ORIENTATIONS], rutile_orientation_chart *chart,
                                 rutile_error *error) {
    TRY(check_range("head_shadow", desc->head_shadow, 0, RUTILE_MAX_HEAD_SHADOW, error));
    rutile_id id = scene_stone_material(scene, 0);
    const char *why = why_not_pleochroic(scene, scene_material(scene, id));
    if (why)
        return FAIL(error, RUTILE_BAD_ARGUMENT,
                    "the stone is not pleochroic, since %s. Try --gem tanzanite, ruby or green_tourmaline", why);
    rutile_material_desc *material = &scene->materials.items[id];
    const double(*bounds)[3] = scene->info.bounds;
    double along_x = bounds[1][0] - bounds[0][0], along_z = bounds[1][2] - bounds[0][2];
    chart->width = material->gem_width ?: fmin(along_x, along_z);
    chart->is_biaxial = scene->gems.items[material->gem].index_count == 3;
    chart->orientation_count = list_orientations(chart->is_biaxial, along_z > 1.001 * along_x, orientations);
    chart->orientations = orientations;

    rutile_sky_desc sky = default_sky;
    sky.kind = RUTILE_SKY_ISO;
    sky.head_shadow = desc->head_shadow;
    sky.threads = desc->threads;
    scene_drop_lights(scene);
    TRY(scene_set_sky(scene, &sky, NULL, error));
    color_run run = {scene, desc, {.is_persistent = true}, .start = seconds_now()};
    rutile_status status = trace_colors(&run, material, orientations, chart->orientation_count, error);
    session_close(&run.session);
    if (status == RUTILE_OK) name_orientations(chart);
    return status;
}
