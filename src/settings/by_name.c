/* The public functions on options and settings. */
#include "base/nearest.h"
#include "scene/descs.h"
#include "scene/scene.h"
#include "settings/defaults.h"
#include "settings/settings.h"

const rutile_option *rutile_option_get(uint32_t index) {
    return index < option_count ? &option_table[index].about : NULL;
}

size_t rutile_name_distance(const char *a, const char *b) { return name_distance(a, b); }

rutile_status rutile_settings_create(rutile_settings **settings, rutile_error *error) {
    return settings_create(settings, error);
}

void rutile_settings_destroy(rutile_settings *settings) { settings_destroy(settings); }

static rutile_status fail_unknown(const char *name, rutile_error *error) {
    nearest_name nearest = {.wanted = name};
    for (size_t i = 0; i < option_count; i++) nearest_offer(&nearest, option_table[i].about.name);
    return FAIL(error, RUTILE_BAD_ARGUMENT, "%.200s is no option; the nearest is %s", name, nearest.name);
}

rutile_status rutile_settings_set(rutile_settings *settings, const char *name, const char *value, rutile_error *error) {
    const option_row *option = option_named(name);
    if (!option) return fail_unknown(name, error);
    rutile_error cause;
    if (settings_set(settings, option, value ? value : "", &cause) == RUTILE_OK) return RUTILE_OK;
    return FAIL(error, cause.status, "%s %s", name, cause.message);
}

const char *rutile_settings_get(const rutile_settings *settings, const char *name) {
    return settings_text(settings, option_named(name));
}

void rutile_settings_fill_render(const rutile_settings *settings, rutile_render_desc *desc) {
    rutile_render_desc render = settings_render(settings);
    if (settings->values.finish.outline.enabled) render.aovs |= 1u << RUTILE_AOV_ID;
    desc_copy_out(&render, desc);
}

void rutile_settings_fill_finish(const rutile_settings *settings, rutile_finish_desc *desc) {
    desc_copy_out(&settings->values.finish, desc);
}

const rutile_settings *rutile_scene_settings(const rutile_scene *scene) { return scene->settings; }

const char *rutile_settings_list(const rutile_settings *settings, uint32_t index, const char **name) {
    if (index >= settings->given.count) return NULL;
    *name = settings->given.items[index].option->about.name;
    return settings->given.items[index].text;
}

rutile_status rutile_settings_amend(const rutile_settings *settings, rutile_render_desc *render,
                                    rutile_finish_desc *finish, rutile_error *error) {
    setting_values values = {.render = default_render, .finish = default_finish};
    TRY(desc_complete(render, &values.render, sizeof values.render, error));
    TRY(desc_complete(finish, &values.finish, sizeof values.finish, error));
    TRY(settings_apply(settings, &values, error));
    if (values.finish.outline.enabled) values.render.aovs |= 1u << RUTILE_AOV_ID;
    desc_copy_out(&values.render, render);
    desc_copy_out(&values.finish, finish);
    return RUTILE_OK;
}
