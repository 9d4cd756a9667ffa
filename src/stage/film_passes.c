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

void stage_film_passes(staging *s) {
    job_data *job = &s->staged->job;
    bool has_catcher = s->staged->has_catcher = any_part(s, is_catcher);
    bool needs_probe = (s->desc->aovs & ~(1u << RUTILE_AOV_SHADOW)) >> RUTILE_AOV_NORMAL != 0,
         needs_denoise_features = s->desc->aovs >> RUTILE_AOV_ALBEDO & 1;
    if (!has_catcher && s->desc->aovs >> RUTILE_AOV_SHADOW & 1)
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
    if (!job->has_glass_alpha && !(has_catcher && job->features & (FEATURE_CAUSTICS | FEATURE_TRANSPARENT_SHADOWS)))
        return;
    job->features |= FEATURE_TINTED_PAGE;
    job->first_tint_channel = MAX(job->film_channels, CHANNEL_DENOISE_FEATURES);
    job->film_channels = job->first_tint_channel + TINT_CHANNELS;
}
