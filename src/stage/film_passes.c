/* Chooses the film's passes (AOVs). Channels have a fixed order, so a film stores all up to the last that it needs. */
#include "kernel/channels.h"
#include "stage/steps.h"

static bool wants_glass_alpha(const rutile_render_desc *desc) {
    return desc->glass_alpha == RUTILE_AUTO ? desc->quality != RUTILE_QUALITY_REFERENCE
                                            : desc->glass_alpha == RUTILE_ON;
}

static bool may_be_clear_glass(const rutile_material_desc *m) {
    return m->transmission > 0 && !m->catcher && !is_optic(m);
}

static void add_tint_channels(job_data *job) {
    job->features |= FEATURE_TINTED_PAGE;
    job->first_tint_channel = MAX(job->film_channels, CHANNEL_DENOISE_FEATURES);
    job->film_channels = job->first_tint_channel + TINT_CHANNELS;
}

static void add_reflection(staging *s) {
    job_data *job = &s->staged->job;
    double height = reflection_height(s), margin = 0.01 * height;
    job->features |= FEATURE_REFLECTION;
    job->film_channels += REFLECTION_CHANNELS;
    job->reflection_strength = s->desc->reflection;
    job->reflection_height = (float)MAX(height, 1e-30);
    job->reflected_low = to_vec4(s->subject.low - s->centre - margin);
    job->reflected_high = to_vec4(s->subject.high - s->centre + margin);
}

void stage_film_passes(staging *s) {
    job_data *job = &s->staged->job;
    bool has_catcher = s->staged->has_catcher = any_part(s, is_catcher);
    bool needs_probe = (s->desc->aovs & ~(1u << RUTILE_AOV_SHADOW)) >> RUTILE_AOV_NORMAL != 0,
         needs_denoise_features = s->desc->aovs >> RUTILE_AOV_ALBEDO & 1;
    if (!has_catcher && s->desc->aovs >> RUTILE_AOV_SHADOW & 1 && camera_level_of(s) == CAMERA_ABOVE_FLOOR)
        warnings_add(&s->staged->warnings,
                     "the shadow AOV is black, since the scene has no catcher; --catcher on adds one");
    job->film_channels = CHANNEL_MATTE;
    if (job->is_transparent) job->film_channels = CHANNEL_UNSHADOWED;
    if (has_catcher) job->film_channels = CHANNEL_DENOISE_FEATURES;
    if (needs_denoise_features) job->film_channels = CHANNEL_PROBE;
    if (needs_probe) job->film_channels = CHANNEL_BACKDROP;
    if (has_catcher && !job->is_transparent) job->film_channels = BASIC_CHANNELS;
    job->features |= (job->is_transparent || has_catcher ? FEATURE_MATTE : 0) |
                     (job->film_channels > CHANNEL_DENOISE_FEATURES ? FEATURE_DENOISING : 0);
    job->has_glass_alpha = job->is_transparent && wants_glass_alpha(s->desc) && any_part(s, may_be_clear_glass);
    if (job->has_glass_alpha || (has_catcher && job->features & (FEATURE_CAUSTICS | FEATURE_TRANSPARENT_SHADOWS)))
        add_tint_channels(job);
    if (has_catcher && s->desc->reflection > 0) add_reflection(s);
}
