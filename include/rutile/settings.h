/* Settings as text: the command's flags, and the keys of a scene file's [render]. docs/command.md describes them. */
#ifndef INCLUDE_RUTILE_SETTINGS_H
#define INCLUDE_RUTILE_SETTINGS_H

#include "output.h"

RUTILE_BEGIN_C

typedef struct rutile_option {
    const char *name;  /* "env-strength": the flag without its dashes */
    const char *value; /* how its value is spelt, as in "WxH" or "draft|final|reference" */
    const char *help;
    bool changes_scene;  /* it bears on what rutile_scene_describe says */
    bool shapes_picture; /* so a scene file may hold it */
} rutile_option;

/* NULL past the last option. */
RUTILE_API const rutile_option *rutile_option_get(uint32_t index);

/* The fewest letters to insert, remove or change to turn one name into the other: for suggesting the nearest. */
RUTILE_API size_t rutile_name_distance(const char *a, const char *b);

typedef struct rutile_settings rutile_settings;

RUTILE_API rutile_status rutile_settings_create(rutile_settings **settings, rutile_error *error);
RUTILE_API void rutile_settings_destroy(rutile_settings *settings);

/* A later value replaces an earlier one, but those of "set" and "allow-path" add up. A failure's message starts with
 * the option's name, and the settings stay as they were. */
RUTILE_API rutile_status rutile_settings_set(rutile_settings *settings, const char *name, const char *value,
                                             rutile_error *error);

/* The value that an option was last given, or NULL. */
RUTILE_API const char *rutile_settings_get(const rutile_settings *settings, const char *name);

/* The values in the order given, each with its option's name. NULL past the last. */
RUTILE_API const char *rutile_settings_list(const rutile_settings *settings, uint32_t index, const char **name);

/* Each replaces the fields of a description that started from its defaults. Strings live until the settings change. */
RUTILE_API void rutile_settings_fill_render(const rutile_settings *settings, rutile_render_desc *desc);
RUTILE_API void rutile_settings_fill_finish(const rutile_settings *settings, rutile_finish_desc *desc);

/* Changes only those fields of two filled descriptions that the settings were given. */
RUTILE_API rutile_status rutile_settings_amend(const rutile_settings *settings, rutile_render_desc *render,
                                               rutile_finish_desc *finish, rutile_error *error);

/* Loads a file, poses it and gives it its sky, as a scene file and then `settings` say. `settings` may be NULL. */
RUTILE_API rutile_status rutile_scene_open(const char *path, const rutile_settings *settings, rutile_scene **scene,
                                           rutile_error *error);

/* The same for a file that is not trusted. It reads only within that folder, but for installed fonts, and the sky and
 * the folders for models that `settings` name. */
RUTILE_API rutile_status rutile_scene_open_within(const char *folder, const char *path, const rutile_settings *settings,
                                                  rutile_scene **scene, rutile_error *error);

/* False if its name alone shows that it is no model, cut or scene. */
RUTILE_API bool rutile_scene_can_open(const char *path);

/* Calls `visit`, once or more, for the file at `path` and each existing file that it or `settings` refer to: also those
 * of unused materials and variants, and those of a damaged file. It builds no scene. `settings` may be NULL. */
RUTILE_API rutile_status rutile_scene_list_files(const char *path, const rutile_settings *settings,
                                                 void (*visit)(const char *file, void *user), void *user,
                                                 rutile_error *error);

/* Those of the scene's file, under those that it was opened with. */
RUTILE_API const rutile_settings *rutile_scene_settings(const rutile_scene *scene);

/* Adds a warning to the picture's statistics for each of `settings` that had no effect. `scene` is the one that was
 * rendered with them, or NULL for a merged picture. `outputs` are the paths that the picture goes to, without AOVs.
 * `used` is NULL for a single input. For several, pass the same settings, at first empty, with each: they collect what
 * had an effect, so that an option is warned of only with the last input, and only if it suited none. */
RUTILE_API void rutile_picture_warn_of_unused(rutile_picture *picture, const rutile_settings *settings,
                                              const rutile_scene *scene, const char *const *outputs,
                                              uint32_t output_count, rutile_settings *used, bool is_last);

/* For a scene that is not rendered: adds to its own warnings, for the options that change a scene. */
RUTILE_API void rutile_scene_warn_of_unused(rutile_scene *scene);

/* The frames that "frames" or "turntable" ask for. False, and both 0, if they ask for no sequence. */
RUTILE_API bool rutile_settings_frames(const rutile_settings *settings, uint32_t *first, uint32_t *last);

/* Poses the scene and turns the camera of `desc` for a frame of the sequence that the scene's settings ask for. The
 * whole animation is swept first, so a frame does not depend on which others are rendered. A `desc` without a `reading`
 * gets the sequence's: keep it for the next frame. */
RUTILE_API rutile_status rutile_scene_go_to_frame(rutile_scene *scene, uint32_t frame, rutile_render_desc *desc,
                                                  rutile_error *error);

RUTILE_END_C

#endif
