/* Which options the page may change, how its changes are validated, and what each invalidates. */
#include "view/view_options.h"

#include "base/file.h"
#include "text.h"
#include "view/refusal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SIDE = 800, MAX_SIDE = 4096 };

/* The options that the page may change. It may not name a file with any. */
static const struct page_option {
    const char *name;
    invalidation invalidation;
    bool is_per_file; /* reset when another file is opened */
} page_options[] = {
    {"exposure", INVALIDATE_FINISH, false},
    {"view", INVALIDATE_FINISH, false},
    {"look-from", INVALIDATE_TRACE, true},
    {"look-at", INVALIDATE_TRACE, true},
    {"fov", INVALIDATE_TRACE, true},
    {"focus", INVALIDATE_TRACE, true},
    {"aperture", INVALIDATE_TRACE, true},
    {"projection", INVALIDATE_TRACE, true},
    {"background", INVALIDATE_TRACE, false},
    {"catcher", INVALIDATE_TRACE, false},
    {"denoise", INVALIDATE_TRACE, false},
    {"device", INVALIDATE_TRACE, false},
    {"quality", INVALIDATE_TRACE, false},
    {"samples", INVALIDATE_TRACE, false},
    {"size", INVALIDATE_SCENE, false},
    {"camera", INVALIDATE_SCENE, true},
    {"orbit", INVALIDATE_SCENE, true},
    {"env", INVALIDATE_SCENE, false},
    {"env-rotate", INVALIDATE_SCENE, false},
    {"env-strength", INVALIDATE_SCENE, false},
    {"variant", INVALIDATE_SCENE, true},
    {"animation", INVALIDATE_SCENE, true},
    {"time", INVALIDATE_SCENE, true},
    {"gem", INVALIDATE_SCENE, true},
    {0},
};

/* These are also reset when another file is opened, but only the command line sets them. */
static const char *const per_file_command_options[] = {"set", "up", "crease", "width", "lights"};

static const struct page_option *page_option_named(const char *name) {
    for (const struct page_option *option = page_options; option->name; option++)
        if (strcmp(option->name, name) == 0) return option;
    return NULL;
}

static bool is_backplate(const char *name, const char *text) {
    return text && strcmp(name, "background") == 0 && strpbrk(text, "./");
}

/* A backplate is read with the scene. */
static invalidation invalidation_of(const char *name, const char *text) {
    const struct page_option *option = page_option_named(name);
    return option && !is_backplate(name, text) ? option->invalidation : INVALIDATE_SCENE;
}

int view_options_aov_number(const char *name) {
    return name ? choice_among(RUTILE_AOV_NAMES, name, strlen(name)) : THE_PICTURE;
}

/* ---- The list ---- */

bool view_options_at(const view_options *c, size_t index, const char **name, const char **text) {
    const json_t *pair = json_array_get(c->pairs, index);
    *name = json_string_value(json_array_get(pair, 0));
    *text = json_string_value(json_array_get(pair, 1));
    return pair;
}

const char *view_options_get(const view_options *c, const char *wanted) {
    const char *name, *text;
    for (size_t i = 0; view_options_at(c, i, &name, &text); i++)
        if (strcmp(name, wanted) == 0) return text;
    return NULL;
}

static void add_option(view_options *c, const char *name, const char *text) {
    json_array_append_new(c->pairs, json_pack("[s, o]", name, json_string_nocheck(text)));
}

/* A NULL value removes the option. */
static void set_option(view_options *c, const char *wanted, const char *next) {
    const char *name, *text;
    for (size_t i = json_array_size(c->pairs); i-- > 0;)
        if (view_options_at(c, i, &name, &text) && strcmp(name, wanted) == 0) json_array_remove(c->pairs, i);
    if (next) add_option(c, wanted, next);
}

static void replace_text(char **slot, const char *text) {
    free(*slot);
    *slot = text ? allocated(strdup(text)) : NULL;
}

view_options view_options_from_command(const request *asked) {
    view_options c = {.pairs = allocated(json_array()), .width = DEFAULT_SIDE, .height = DEFAULT_SIDE};
    replace_text(&c.file, asked->input);
    const char *name, *text;
    for (uint32_t i = 0; (text = rutile_settings_list(asked->settings, i, &name)); i++) add_option(&c, name, text);
    return c;
}

void view_options_free(view_options *c) {
    free(c->file);
    free(c->upload_folder);
    free(c->sky_name);
    free(c->aov);
    json_decref(c->pairs);
    json_decref(c->unused);
}

rutile_settings *view_options_to_settings(const view_options *c, bool for_opening) {
    rutile_settings *settings = NULL;
    rutile_settings_create(&settings, NULL);
    allocated(settings);
    const char *name, *text;
    for (size_t i = 0; view_options_at(c, i, &name, &text); i++)
        if (for_opening == (invalidation_of(name, text) == INVALIDATE_SCENE))
            rutile_settings_set(settings, name, text, NULL);
    return settings;
}

void view_options_find_unused(view_options *c, rutile_picture *picture, const rutile_scene *scene) {
    rutile_settings *all = view_options_to_settings(c, true), *used = NULL;
    rutile_settings_create(&used, NULL);
    const char *name, *text;
    for (size_t i = 0; view_options_at(c, i, &name, &text); i++)
        if (page_option_named(name)) rutile_settings_set(all, name, text, NULL);
    rutile_picture_warn_of_unused(picture, all, scene, (const char *[]){"any.film"}, 1, allocated(used), false);
    json_decref(c->unused);
    c->unused = json_object();
    for (size_t i = 0; view_options_at(c, i, &name, &text); i++)
        if (page_option_named(name) && !rutile_settings_get(used, name))
            json_object_set_new(c->unused, name, json_true());
    rutile_settings_destroy(all);
    rutile_settings_destroy(used);
}

json_t *view_options_to_json(const view_options *c) {
    json_t *shown = json_object();
    const char *name, *text;
    for (size_t i = 0; view_options_at(c, i, &name, &text); i++)
        json_object_set_new(shown, name, json_text(c->sky_name && strcmp(name, "env") == 0 ? c->sky_name : text));
    return shown;
}

const char *view_options_file_name(const view_options *c) {
    return c->file + (c->upload_folder ? strlen(c->upload_folder) + 1 : 0);
}

/* ---- Changes ---- */

/* The names of the built-in skies: the values of --env without the first, which is FILE. */
static const char *named_skies(void) {
    uint32_t i = 0;
    while (strcmp(rutile_option_get(i)->name, "env") != 0) i++;
    return strchr(rutile_option_get(i)->value, '|') + 1;
}

static rutile_status check_option(const char *name, const json_t *value, rutile_error *error) {
    const char *text = json_string_value(value);
    if (!page_option_named(name)) return REFUSE(error, "the page cannot change %.80s", name);
    if (json_is_null(value)) return RUTILE_OK;
    if (!text) return REFUSE(error, "%s must be text or null", name);
    if (strcmp(name, "env") == 0 && choice_among(named_skies(), text, strlen(text)) < 0)
        return REFUSE(error, "env must be one of %s", named_skies());
    if (is_backplate(name, text)) return REFUSE(error, "background must be one of env|transparent|#rrggbb");
    rutile_settings *trial;
    rutile_status status = rutile_settings_create(&trial, error);
    if (status == RUTILE_OK) status = rutile_settings_set(trial, name, text, error);
    rutile_settings_destroy(trial);
    return status;
}

static rutile_status check_change(json_t *change, rutile_error *error) {
    const char *name;
    json_t *value, *options = json_object_get(change, "options"), *aov = json_object_get(change, "aov");
    if (options && !json_is_object(options)) return REFUSE(error, "options must be an object");
    json_object_foreach(options, name, value) {
        if (check_option(name, value, error) != RUTILE_OK) return error->status;
    }
    if (aov && !json_is_null(aov) && view_options_aov_number(json_string_value(aov)) == THE_PICTURE)
        return REFUSE(error, "aov must be null or one of " RUTILE_AOV_NAMES);
    const json_t *sides[] = {json_object_get(change, "width"), json_object_get(change, "height")};
    for (int i = 0; i < 2; i++)
        if (sides[i] && (json_integer_value(sides[i]) < 1 || json_integer_value(sides[i]) > MAX_SIDE))
            return REFUSE(error, "width and height must be whole numbers from 1 to %d", MAX_SIDE);
    return RUTILE_OK;
}

static invalidation change_option(view_options *c, const char *name, const char *next) {
    const char *last = view_options_get(c, name);
    if (last && next ? strcmp(last, next) == 0 : last == next) return INVALIDATE_FINISH;
    invalidation level = invalidation_of(name, last);
    set_option(c, name, next);
    if (level != INVALIDATE_FINISH) json_object_clear(c->unused);
    if (strcmp(name, "env") == 0) replace_text(&c->sky_name, NULL);
    return level;
}

static invalidation change_side(uint32_t *side, const json_t *value) {
    if (!value || json_integer_value(value) == *side) return INVALIDATE_FINISH;
    *side = (uint32_t)json_integer_value(value);
    return INVALIDATE_TRACE;
}

static invalidation greater(invalidation a, invalidation b) { return a > b ? a : b; }

rutile_status view_options_change(view_options *c, json_t *change, invalidation *level, rutile_error *error) {
    if (check_change(change, error) != RUTILE_OK) return error->status;
    *level = greater(change_side(&c->width, json_object_get(change, "width")),
                     change_side(&c->height, json_object_get(change, "height")));
    const char *name;
    json_t *value, *aov = json_object_get(change, "aov");
    json_object_foreach(json_object_get(change, "options"), name, value) {
        *level = greater(*level, change_option(c, name, json_string_value(value)));
    }
    if (aov) replace_text(&c->aov, json_string_value(aov));
    return RUTILE_OK;
}

void view_options_use_upload(view_options *c, const char *folder, const char *name) {
    char *path = text_format("%s/%s", folder, name);
    json_object_clear(c->unused);
    if (path_has_ending(name, ".hdr") || path_has_ending(name, ".exr")) {
        set_option(c, "env", path);
        replace_text(&c->sky_name, name);
    } else {
        for (const struct page_option *option = page_options; option->name && c->file; option++)
            if (option->is_per_file) set_option(c, option->name, NULL);
        for (size_t i = 0; i < sizeof per_file_command_options / sizeof(char *) && c->file; i++)
            set_option(c, per_file_command_options[i], NULL);
        replace_text(&c->file, path);
        replace_text(&c->upload_folder, folder);
    }
    free(path);
}
