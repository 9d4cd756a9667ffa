#include "job/input.h"

#include "base/error.h"
#include "formats/formats.h"
#include "scene/defaults.h"
#include "scene/gem.h"
#include "scene/gem_library.h"
#include "scene/metals.h"
#include "scene/variants.h"
#include "settings/settings.h"

#include <stdio.h>
#include <string.h>

#define ALL_VARIANTS "all"

frame_range frames_of(const rutile_settings *settings) {
    frame_range frames;
    return rutile_settings_frames(settings, &frames.first, &frames.last) ? frames
                                                                         : (frame_range){RUTILE_NONE, RUTILE_NONE};
}

static bool uses_scene_file_keys(const job_input *input, const rutile_settings *settings) {
    return path_has_ending(input->path, ".toml") || rutile_settings_get(settings, "set") ||
           rutile_settings_get(settings, "edit");
}

static rutile_status check_item(list_kind kind, const char *item, bool may_define_gems, rutile_error *error) {
    rutile_material_desc material = default_material;
    nearest_name nearest = {.wanted = item};
    if (kind == LIST_METAL) return material_set_metal(&material, item, error);
    if (kind == LIST_GEM && !may_define_gems && !gem_library_find(item, &nearest))
        return gem_fail_unknown(&nearest, error);
    return RUTILE_OK;
}

/* Reads all but the variants. */
static rutile_status read_lists(job_input *input, const rutile_settings *settings, rutile_error *error) {
    input->frames = frames_of(settings);
    input->has_same_scale = settings->values.same_scale == RUTILE_ON && settings->values.render.span == 0;
    for (list_kind kind = 0; kind < LIST_COUNT; kind++) {
        const char *text = rutile_settings_get(settings, list_options[kind].name);
        if (!text || kind == LIST_VARIANT) continue;
        choice_list *list = &input->lists[kind];
        TRY(list_split(kind, text, list, error));
        for (size_t i = 0; list->is_several && i < list->items.count; i++)
            if (check_item(kind, list->items.items[i], uses_scene_file_keys(input, settings), error) != RUTILE_OK)
                return error_at(error, RUTILE_BAD_ARGUMENT, "--%s", list_options[kind].name);
    }
    return RUTILE_OK;
}

void input_free_lists(job_input *input) {
    for (list_kind kind = 0; kind < LIST_COUNT; kind++) names_free(&input->lists[kind].items);
}

rutile_status input_open(const job_input *input, const rutile_settings *settings, const char *const choices[LIST_COUNT],
                         rutile_scene **scene, rutile_error *error) {
    rutile_settings *own;
    TRY(settings_create(&own, error));
    own->allows_unmatched = input_allows_unmatched(input);
    if (input->lists[LIST_VARIANT].items.count > 1) own->kept_variants = &input->lists[LIST_VARIANT].items;
    rutile_status status = settings_inherit(own, settings, error);
    for (list_kind kind = 0; kind < LIST_COUNT && status == RUTILE_OK; kind++)
        if (choices[kind]) status = rutile_settings_set(own, list_options[kind].name, choices[kind], error);
    if (status == RUTILE_OK) status = rutile_scene_open(input->path, own, scene, error);
    settings_destroy(own);
    return status;
}

/* ---- Variants ---- */

/* Gives a scene that has at least the names of the input's variants. A scene file has those of all its models. */
static rutile_status open_for_variants(const job_input *input, const rutile_settings *settings, rutile_scene **scene,
                                       rutile_error *error) {
    if (!path_has_ending(input->path, ".toml")) {
        TRY(rutile_scene_create(scene, error));
        return formats_read_variant_names(input->path, *scene, error);
    }
    const char *choices[LIST_COUNT] = {[LIST_VARIANT] = DEFAULT_VARIANT};
    for (list_kind kind = 0; kind < LIST_COUNT; kind++)
        if (input->lists[kind].is_several) choices[kind] = input->lists[kind].items.items[0];
    return input_open(input, settings, choices, scene, error);
}

static bool give_same_file_name(const char *a, const char *b) {
    for (; *a && *b; a++, b++)
        if (file_name_character(*a) != file_name_character(*b)) return false;
    return *a == *b;
}

/* A variant goes by its index if it has no name, or one that would give the files of an earlier variant. */
static bool add_variant(const name_list *names, size_t index, name_list *items) {
    bool goes_by_name = *names->items[index];
    for (size_t i = 0; i < index; i++) goes_by_name &= !give_same_file_name(names->items[i], names->items[index]);
    char number[24];
    snprintf(number, sizeof number, "%zu", index);
    return names_add(items, goes_by_name ? names->items[index] : number);
}

static rutile_status list_all_variants(const job_input *input, const name_list *names, choice_list *list,
                                       rutile_error *error) {
    list->is_several = true;
    if (names->count > RUTILE_MAX_LISTED_VARIANTS)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "%s has %zu variants, but --variant " ALL_VARIANTS " takes at most %u",
                    input->path, names->count, RUTILE_MAX_LISTED_VARIANTS);
    for (size_t i = 0; i < names->count; i++)
        if (!add_variant(names, i, &list->items)) return FAIL_MEMORY(error);
    return names->count > 0 || names_add(&list->items, DEFAULT_VARIANT) ? RUTILE_OK : FAIL_MEMORY(error);
}

/* `text` is first tried as one name, which may have commas. */
static rutile_status list_variants(job_input *input, const char *text, const rutile_scene *scene, rutile_error *error) {
    choice_list *list = &input->lists[LIST_VARIANT];
    if (scene_find_variant(scene, text, &(rutile_id){0}, NULL) == RUTILE_OK)
        return names_add(&list->items, text) ? RUTILE_OK : FAIL_MEMORY(error);
    if (strcmp(text, ALL_VARIANTS) == 0) return list_all_variants(input, &scene->variants, list, error);
    TRY(list_split(LIST_VARIANT, text, list, error));
    for (size_t i = 0; i < list->items.count && !input->is_one_of_many && scene->variants.count > 0; i++)
        TRY(scene_find_variant(scene, list->items.items[i], &(rutile_id){0}, error));
    input->lacks_variants = input->is_one_of_many && scene->variants.count == 0;
    if (!input->lacks_variants) return RUTILE_OK;
    names_free(&list->items);
    return names_add(&list->items, DEFAULT_VARIANT) ? RUTILE_OK : FAIL_MEMORY(error);
}

/* `text` is the option's value, or NULL. */
static rutile_status choose_variants(job_input *input, const rutile_settings *settings, const char *text,
                                     rutile_error *error) {
    if (!text) return RUTILE_OK;
    if (!input->is_one_of_many && !strchr(text, ',') && strcmp(text, ALL_VARIANTS) != 0)
        return names_add(&input->lists[LIST_VARIANT].items, text) ? RUTILE_OK : FAIL_MEMORY(error);
    rutile_scene *scene = NULL;
    if (open_for_variants(input, settings, &scene, error) == RUTILE_OUT_OF_MEMORY) {
        rutile_scene_destroy(scene);
        return RUTILE_OUT_OF_MEMORY;
    }
    rutile_status status = list_variants(input, text, scene ?: &(rutile_scene){0}, error);
    rutile_scene_destroy(scene);
    return status;
}

/* ---- All lists ---- */

rutile_status input_read_lists(job_input *input, const rutile_settings *settings, rutile_error *error) {
    TRY(read_lists(input, settings, error));
    return choose_variants(input, settings, rutile_settings_get(settings, "variant"), error);
}

static rutile_status read_lists_with_keys(job_input *input, const rutile_settings *flags, rutile_scene *scene,
                                          rutile_error *error) {
    TRY(settings_inherit(scene->settings, flags, error));
    bool is_read = formats_read_settings(input->path, scene, error) == RUTILE_OK;
    const rutile_settings *settings = is_read ? scene->settings : flags;
    TRY(read_lists(input, settings, error));
    return choose_variants(input, flags, rutile_settings_get(settings, "variant"), error);
}

rutile_status input_read_lists_with_keys(job_input *input, const rutile_settings *settings, rutile_error *error) {
    if (!uses_scene_file_keys(input, settings)) return input_read_lists(input, settings, error);
    rutile_scene *scene;
    TRY(rutile_scene_create(&scene, error));
    rutile_status status = read_lists_with_keys(input, settings, scene, error);
    rutile_scene_destroy(scene);
    return status;
}
