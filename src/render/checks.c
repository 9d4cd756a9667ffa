#include "render/checks.h"

#include "base/array.h"
#include "base/error.h"
#include "scene/checks.h"

#include <float.h>

#define THICKEST_OUTLINE 100.0f

static rutile_status check_most(const char *what, uint32_t value, uint32_t most, rutile_error *error) {
    return value <= most ? RUTILE_OK
                         : FAIL(error, RUTILE_BAD_ARGUMENT, "%s: %u is beyond the limit of %u", what, value, most);
}

static rutile_status check_look(const rutile_look *look, rutile_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        TRY(check_range("look-from", (float)look->from[axis], -MAX_COORDINATE, MAX_COORDINATE, error));
        TRY(check_range("look-at", (float)look->at[axis], -MAX_COORDINATE, MAX_COORDINATE, error));
    }
    if (look->fov != 0) TRY(check_range("fov", look->fov, LEAST_FOV, MOST_FOV, error));
    if (look->focus != 0) TRY(check_range("focus", look->focus, LEAST_FOCUS, MOST_FOCUS, error));
    return check_range("aperture", look->aperture, 0, MOST_FOCUS, error);
}

rutile_status check_render_desc(const rutile_render_desc *desc, rutile_error *error) {
    if (desc->width != 0 || desc->height != 0) TRY(check_image_size(desc->width, desc->height, error));
    rutile_bounces b = desc->bounces;
    TRY(check_most("quality", desc->quality, RUTILE_QUALITY_REFERENCE, error));
    TRY(check_most("samples", desc->samples, RUTILE_MAX_SAMPLES, error));
    TRY(check_most("bounces", MAX(MAX(b.total, b.diffuse), MAX(b.glossy, b.transmission)), RUTILE_MAX_BOUNCES, error));
    TRY(check_most("inner_bounces", desc->inner_bounces, RUTILE_MAX_BOUNCES, error));
    TRY(check_most("sampler", desc->sampler, RUTILE_SAMPLER_PCG, error));
    TRY(check_most("transmissive_shadows", desc->transmissive_shadows, RUTILE_OFF, error));
    TRY(check_range("projection", (float)desc->projection, RUTILE_PROJECTION_OF_CAMERA, RUTILE_PROJECTION_EQUIRECT,
                    error));
    TRY(check_range("clamp_indirect", desc->clamp_indirect, -1, MAX_BRIGHTNESS, error));
    TRY(check_range("filter_glossy", desc->filter_glossy, -1, 1, error));
    TRY(check_most("transparent", desc->transparent, RUTILE_OFF, error));
    TRY(check_most("denoise", desc->denoise, RUTILE_OFF, error));
    TRY(check_most("catcher", desc->catcher, RUTILE_OFF, error));
    TRY(check_most("meter", desc->meter, RUTILE_OFF, error));
    TRY(check_range("reading.white", desc->reading.white, 0, FLT_MAX, error));
    TRY(check_most("aovs", desc->aovs, (2u << RUTILE_AOV_ID) - 1, error));
    TRY(check_range("noise", desc->noise, -1, 1, error));
    if (desc->min_samples != 0) TRY(check_range("min_samples", (float)desc->min_samples, 2, RUTILE_MAX_SAMPLES, error));
    TRY(check_range("time_limit", desc->time_limit, 0, MAX_SECONDS, error));
    TRY(check_most("pipeline", desc->pipeline, RUTILE_PIPELINE_WAVEFRONT, error));
    TRY(check_range("max_submission_ms", desc->max_submission_ms, 0, MAX_SECONDS, error));
    TRY(check_range("checkpoint_seconds", desc->checkpoint_seconds, 0, MAX_SECONDS, error));
    if (desc->shard.index >= MAX(desc->shard.count, 1))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "shard: there is no %u/%u; they count from 0", desc->shard.index,
                    desc->shard.count);
    TRY(check_most("threads", desc->threads, RUTILE_MAX_THREADS, error));
    TRY(check_range("turntable_angle", desc->turntable_angle, -MAX_DEGREES, MAX_DEGREES, error));
    if (desc->wavelength != 0)
        TRY(check_range("wavelength", desc->wavelength, RUTILE_SHORTEST_WAVELENGTH, RUTILE_LONGEST_WAVELENGTH, error));
    TRY(check_look(&desc->look, error));
    TRY(check_range("azimuth", desc->azimuth, -MAX_DEGREES, MAX_DEGREES, error));
    return check_range("elevation", desc->elevation, -MAX_DEGREES, MAX_DEGREES, error);
}

rutile_status check_finish(const rutile_picture *picture, const rutile_finish_desc *finish, rutile_error *error) {
    TRY(check_range("view", (float)finish->view, RUTILE_VIEW_NEUTRAL, RUTILE_VIEW_STANDARD, error));
    if (finish->bits != 8 && finish->bits != 16)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "bits is %u, but must be 8 or 16", finish->bits);
    if (finish->outline.enabled && !film_holds(&picture->film, RUTILE_AOV_ID))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "an outline needs a render whose `aovs` ask for RUTILE_AOV_ID");
    if (finish->white_balance != 0)
        TRY(check_range("white_balance", finish->white_balance, RUTILE_LEAST_KELVINS, RUTILE_MOST_KELVINS, error));
    const field_range fields[] = {
        FIELD(finish, exposure, -MAX_STOPS, MAX_STOPS),
        FIELD(finish, background, 0, 1),
        FIELD(finish, outline.thickness, 0, THICKEST_OUTLINE),
        FIELD(finish, outline.color, 0, 1),
        FIELD(finish, outline.alpha, 0, 1),
        FIELD(finish, outline.crease_angle, 0, 180),
    };
    return check_fields(fields, COUNT_OF(fields), error);
}
