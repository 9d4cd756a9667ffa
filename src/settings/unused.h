/* Which options have no effect in which circumstances, and the warnings about them. */
#ifndef SETTINGS_UNUSED_H
#define SETTINGS_UNUSED_H

#include "scene/scene.h"
#include "settings/settings.h"

/* What the outputs of a picture are. AOVs do not count, and a film counts as every kind, as it may become any. */
typedef struct output_kinds {
    bool has_picture;
    bool has_srgb; /* one that gets the view transform */
    bool has_lossy;
    bool has_lossless; /* one with a choice of 8 or 16 bits */
    bool has_8_bits;   /* with the present settings */
    bool has_video;
} output_kinds;

/* What is known of a shot only once it has been staged. */
typedef struct shot_properties {
    rutile_projection projection;
    bool has_sky, has_aperture, uses_fov, is_transparent, has_catcher;
} shot_properties;

/* Any field but `settings` may be NULL. Options that depend on that field then get no warning. */
typedef struct option_context {
    const rutile_settings *settings;
    const rutile_scene *scene;
    const shot_properties *shot;
    const output_kinds *outputs;
} option_context;

/* One warning for each option that has no effect. `used` and `is_last` are as in rutile_picture_warn_of_unused. */
void warn_of_unused_options(const option_context *context, rutile_settings *used, bool is_last, warning_list *warnings);

#endif
