#include "job/shot_loader.h"

#include "base/os/clock.h"
#include "formats/formats.h"
#include "scene/describe.h"

static bool shots_differ_only_in_angle(const job_shot *a, const job_shot *b) {
    for (int list = 0; list < LIST_COUNT; list++)
        if (list != LIST_ANGLE && a->choices[list] != b->choices[list]) return false;
    return a->input == b->input;
}

static bool can_share_scene(const shot_loader *loader, const job_shot *shot) {
    _Static_assert(LIST_COUNT == 4, "for each list, say here whether a new choice needs a new scene");
    if (!loader->scene || loader->shot->input != shot->input) return false;
    if (shots_differ_only_in_angle(loader->shot, shot)) return true;
    bool has_new_variant = loader->shot->choices[LIST_VARIANT] != shot->choices[LIST_VARIANT];
    return formats_can_change_choices(loader->scene) && (!has_new_variant || loader->scene->kept_variants);
}

static void load_next(void *context) {
    shot_loader *loader = context;
    rutile_error *error = &loader->next.error;
    double start = seconds_now();
    error->status = shot_open_quietly(loader->job, loader->next.shot, &loader->next.scene, error);
    if (error->status == RUTILE_OK) error->status = scene_describe(loader->next.scene, error);
    loader->next.seconds = seconds_now() - start;
}

void shot_loader_prefetch(shot_loader *loader, const job_shot *next) {
    if (can_share_scene(loader, next)) return;
    loader->next.shot = next;
    background_start(&loader->task, true, load_next, loader);
}

/* NULL if both shots have the same. */
static const char *new_choice(const job_shot *earlier, const job_shot *shot, list_kind list) {
    return shot->choices[list] == earlier->choices[list] ? NULL : shot->choices[list];
}

static bool change_choices(const shot_loader *loader, const job_shot *shot) {
    if (!can_share_scene(loader, shot)) return false;
    rutile_scene *scene = loader->scene;
    const char *angle = new_choice(loader->shot, shot, LIST_ANGLE),
               *variant = new_choice(loader->shot, shot, LIST_VARIANT);
    if (angle && rutile_settings_set(scene->settings, list_options[LIST_ANGLE].name, angle, NULL) != RUTILE_OK)
        return false;
    if (shots_differ_only_in_angle(loader->shot, shot)) return true;
    return (!variant || formats_change_variant(scene, variant)) &&
           formats_change_choices(scene, new_choice(loader->shot, shot, LIST_METAL),
                                  new_choice(loader->shot, shot, LIST_GEM), NULL) == RUTILE_OK &&
           scene_describe(scene, NULL) == RUTILE_OK;
}

static rutile_status take_next(shot_loader *loader, rutile_error *error) {
    rutile_scene_destroy(loader->scene);
    background_wait(&loader->task);
    loader->scene = loader->next.scene;
    loader->next.scene = NULL;
    loader->next.shot = NULL;
    if (loader->next.error.status != RUTILE_OK) *error = loader->next.error;
    return loader->next.error.status;
}

rutile_status shot_loader_open(shot_loader *loader, const job_shot *shot, double *seconds, rutile_error *error) {
    double start = seconds_now();
    bool is_changed = change_choices(loader, shot);
    loader->shot = shot;
    *seconds = seconds_now() - start;
    if (is_changed) return RUTILE_OK;
    if (loader->next.shot != shot) {
        shot_loader_close(loader);
        loader->next.shot = shot;
        load_next(loader);
    }
    rutile_status status = take_next(loader, error);
    *seconds += loader->next.seconds;
    return status;
}

void shot_loader_close(shot_loader *loader) {
    background_wait(&loader->task);
    rutile_scene_destroy(loader->scene);
    rutile_scene_destroy(loader->next.scene);
    loader->scene = loader->next.scene = NULL;
    loader->next.shot = NULL;
}
