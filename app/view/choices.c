#include "view/choices.h"

#include "paths.h"
#include "text.h"
#include "view/refusal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SIDE = 800, LONGEST_SIDE = 4096 };

/* What the page may change. None of it can name a file. */
static const struct page_option {
    const char *name;
    upheaval upheaval;
    bool is_of_file; /* and so does not outlast it */
} page_options[] = {
    {"exposure", UPHEAVAL_FINISH, false},
    {"view", UPHEAVAL_FINISH, false},
    {"look-from", UPHEAVAL_TRACE, true},
    {"look-at", UPHEAVAL_TRACE, true},
    {"fov", UPHEAVAL_TRACE, true},
    {"focus", UPHEAVAL_TRACE, true},
    {"aperture", UPHEAVAL_TRACE, true},
    {"projection", UPHEAVAL_TRACE, true},
    {"background", UPHEAVAL_TRACE, false},
    {"catcher", UPHEAVAL_TRACE, false},
    {"denoise", UPHEAVAL_TRACE, false},
    {"device", UPHEAVAL_TRACE, false},
    {"quality", UPHEAVAL_TRACE, false},
    {"samples", UPHEAVAL_TRACE, false},
    {"size", UPHEAVAL_SCENE, false},
    {"camera", UPHEAVAL_SCENE, true},
    {"orbit", UPHEAVAL_SCENE, true},
    {"env", UPHEAVAL_SCENE, false},
    {"env-rotate", UPHEAVAL_SCENE, false},
    {"env-strength", UPHEAVAL_SCENE, false},
    {"variant", UPHEAVAL_SCENE, true},
    {"animation", UPHEAVAL_SCENE, true},
    {"time", UPHEAVAL_SCENE, true},
    {"gem", UPHEAVAL_SCENE, true},
    {0},
};

/* These too are of one file, but only the command line gives them. */
static const char *const command_options_of_file[] = {"set", "up", "crease", "width", "lights"};

static const struct page_option *page_option_named(const char *name) {
    for (const struct page_option *option = page_options; option->name; option++)
        if (strcmp(option->name, name) == 0) return option;
    return NULL;
}

int choices_aov_number(const char *name) { return name ? choice_among(AOV_NAMES, name, strlen(name)) : THE_PICTURE; }

/* ---- The list ---- */

bool choices_option(const choices *c, size_t index, const char **name, const char **text) {
    const json_t *pair = json_array_get(c->options, index);
    *name = json_string_value(json_array_get(pair, 0));
    *text = json_string_value(json_array_get(pair, 1));
    return pair;
}

const char *choices_text(const choices *c, const char *wanted) {
    const char *name, *text;
    for (size_t i = 0; choices_option(c, i, &name, &text); i++)
        if (strcmp(name, wanted) == 0) return text;
    return NULL;
}

static void add_option(choices *c, const char *name, const char *text) {
    json_array_append_new(c->options, json_pack("[s, o]", name, json_string_nocheck(text)));
}

/* NULL takes it back. */
static void set_option(choices *c, const char *wanted, const char *next) {
    const char *name, *text;
    for (size_t i = json_array_size(c->options); i-- > 0;)
        if (choices_option(c, i, &name, &text) && strcmp(name, wanted) == 0) json_array_remove(c->options, i);
    if (next) add_option(c, wanted, next);
}

static void replace_text(char **slot, const char *text) {
    free(*slot);
    *slot = text ? allocated(strdup(text)) : NULL;
}

choices choices_of_command(const request *asked) {
    choices c = {.options = allocated(json_array()), .width = USUAL_SIDE, .height = USUAL_SIDE};
    replace_text(&c.file, asked->input);
    const char *name, *text;
    for (uint32_t i = 0; (text = rutile_settings_list(asked->settings, i, &name)); i++) add_option(&c, name, text);
    return c;
}

void choices_free(choices *c) {
    free(c->file);
    free(c->drop_folder);
    free(c->sky_name);
    free(c->aov);
    json_decref(c->options);
    json_decref(c->unused);
}

rutile_settings *choices_settings(const choices *c, bool for_opening) {
    rutile_settings *settings = NULL;
    rutile_settings_create(&settings, NULL);
    allocated(settings);
    const char *name, *text;
    for (size_t i = 0; choices_option(c, i, &name, &text); i++) {
        const struct page_option *option = page_option_named(name);
        if (for_opening == (!option || option->upheaval == UPHEAVAL_SCENE))
            rutile_settings_set(settings, name, text, NULL);
    }
    return settings;
}

void choices_find_unused(choices *c, rutile_picture *picture, const rutile_scene *scene) {
    rutile_settings *all = choices_settings(c, true), *used = NULL;
    rutile_settings_create(&used, NULL);
    const char *name, *text;
    for (size_t i = 0; choices_option(c, i, &name, &text); i++)
        if (page_option_named(name)) rutile_settings_set(all, name, text, NULL);
    rutile_picture_warn_of_unused(picture, all, scene, (const char *[]){"any.film"}, 1, allocated(used), false);
    json_decref(c->unused);
    c->unused = json_object();
    for (size_t i = 0; choices_option(c, i, &name, &text); i++)
        if (page_option_named(name) && !rutile_settings_get(used, name))
            json_object_set_new(c->unused, name, json_true());
    rutile_settings_destroy(all);
    rutile_settings_destroy(used);
}

json_t *choices_shown(const choices *c) {
    json_t *shown = json_object();
    const char *name, *text;
    for (size_t i = 0; choices_option(c, i, &name, &text); i++)
        json_object_set_new(shown, name, json_text(c->sky_name && strcmp(name, "env") == 0 ? c->sky_name : text));
    return shown;
}

const char *choices_file_name(const choices *c) { return c->file + (c->drop_folder ? strlen(c->drop_folder) + 1 : 0); }

/* ---- Changes ---- */

/* The choices of --env, less the first, which is FILE. */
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
    if (aov && !json_is_null(aov) && choices_aov_number(json_string_value(aov)) == THE_PICTURE)
        return REFUSE(error, "aov must be null or one of " AOV_NAMES);
    const json_t *sides[] = {json_object_get(change, "width"), json_object_get(change, "height")};
    for (int i = 0; i < 2; i++)
        if (sides[i] && (json_integer_value(sides[i]) < 1 || json_integer_value(sides[i]) > LONGEST_SIDE))
            return REFUSE(error, "width and height must be whole numbers from 1 to %d", LONGEST_SIDE);
    return RUTILE_OK;
}

static upheaval change_option(choices *c, const char *name, const char *next) {
    const char *last = choices_text(c, name);
    if (last && next ? strcmp(last, next) == 0 : last == next) return UPHEAVAL_FINISH;
    set_option(c, name, next);
    if (page_option_named(name)->upheaval != UPHEAVAL_FINISH) json_object_clear(c->unused);
    if (strcmp(name, "env") == 0) replace_text(&c->sky_name, NULL);
    return page_option_named(name)->upheaval;
}

static upheaval change_side(uint32_t *side, const json_t *value) {
    if (!value || json_integer_value(value) == *side) return UPHEAVAL_FINISH;
    *side = (uint32_t)json_integer_value(value);
    return UPHEAVAL_TRACE;
}

static upheaval greater(upheaval a, upheaval b) { return a > b ? a : b; }

rutile_status choices_change(choices *c, json_t *change, upheaval *how_much, rutile_error *error) {
    if (check_change(change, error) != RUTILE_OK) return error->status;
    *how_much = greater(change_side(&c->width, json_object_get(change, "width")),
                        change_side(&c->height, json_object_get(change, "height")));
    const char *name;
    json_t *value, *aov = json_object_get(change, "aov");
    json_object_foreach(json_object_get(change, "options"), name, value) {
        *how_much = greater(*how_much, change_option(c, name, json_string_value(value)));
    }
    if (aov) replace_text(&c->aov, json_string_value(aov));
    return RUTILE_OK;
}

void choices_take_drop(choices *c, const char *folder, const char *name) {
    char *path = text_format("%s/%s", folder, name);
    json_object_clear(c->unused);
    if (path_ends_in(name, ".hdr") || path_ends_in(name, ".exr")) {
        set_option(c, "env", path);
        replace_text(&c->sky_name, name);
    } else {
        for (const struct page_option *option = page_options; option->name && c->file; option++)
            if (option->is_of_file) set_option(c, option->name, NULL);
        for (size_t i = 0; i < sizeof command_options_of_file / sizeof(char *) && c->file; i++)
            set_option(c, command_options_of_file[i], NULL);
        replace_text(&c->file, path);
        replace_text(&c->drop_folder, folder);
    }
    free(path);
}
