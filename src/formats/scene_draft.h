/* The one interface through which every kind of file becomes a scene.
 *
 *     model, cut, scene file, legacy scene ── its reader ──▶ scene_draft ── scene_draft_finish ──▶ scene
 *
 * A reader adds what its file holds to the draft's scene, and only describes the sky, which an option may replace.
 * scene_draft_finish then applies the options that mean the same for every kind of file. */
#ifndef FORMATS_SCENE_DRAFT_H
#define FORMATS_SCENE_DRAFT_H

#include "base/arena.h"
#include "scene/scene.h"
#include "scene/sky/models.h"

typedef struct scene_draft {
    rutile_scene *scene;
    const struct scene_draft *outer; /* that of the file which has this one as its base, or NULL */
    const struct toml_value *tables; /* those with which this file changes its base, or NULL */
    size_t model_mesh_count;         /* If a model was opened, the scene's first so many meshes are that model's. */
    /* The gems that --gem and --accent name. RUTILE_NONE: look it up in the library. */
    rutile_id chosen_gem, chosen_accent;
    /* For each given option: the scene file's material that a --part names, or RUTILE_NONE. May be NULL. */
    rutile_id *part_materials;
    rutile_sky_desc sky;
    const char *sky_location;      /* Where the file describes its sky, for error messages. May be NULL. */
    rutile_daylight_desc daylight; /* For --env daylight, so that it matches the file's sun. */
    sky_sun sun;
    bool has_sun;
    bool own_lights_replace_studio; /* With no sky described, a scene that has its own lights gets no sky. */
    bool may_be_empty;
    bool needs_only_settings; /* The reader stops once it has them. */
    arena memory;             /* Owns what the fields above point to. */
} scene_draft;

/* `scene` is empty, and has its settings. Free the draft's memory after use. */
scene_draft scene_draft_start(rutile_scene *scene);

/* Applies --part, --gem, --accent, --metal, --width, --variant, --lights, --env and its kin, --time and --animation. */
rutile_status scene_draft_finish(scene_draft *draft, rutile_error *error);

#endif
