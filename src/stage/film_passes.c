/* Chooses the film's passes (AOVs). Channels have a fixed order, so a film stores all up to the last that it needs. */
#include "kernel/channels.h"
#include "stage/steps.h"

void stage_film_passes(staging *s) {
    job_data *job = &s->staged->job;
    bool has_catcher = any_part(s, is_catcher);
    bool needs_probe = s->desc->aovs >> RUTILE_AOV_NORMAL != 0,
         needs_denoise_features = s->desc->aovs >> RUTILE_AOV_ALBEDO & 1;
    job->film_channels = CHANNEL_MATTE;
    if (job->is_transparent) job->film_channels = CHANNEL_UNSHADOWED;
    if (has_catcher) job->film_channels = CHANNEL_DENOISE_FEATURES;
    if (needs_denoise_features) job->film_channels = CHANNEL_PROBE;
    if (needs_probe) job->film_channels = CHANNEL_BACKDROP;
    if (has_catcher && !job->is_transparent) job->film_channels = ALL_CHANNELS;
    job->features |= (job->is_transparent || has_catcher ? FEATURE_MATTE : 0) |
                     (job->film_channels > CHANNEL_DENOISE_FEATURES ? FEATURE_DENOISING : 0);
}
