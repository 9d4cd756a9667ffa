#include "view/about.h"

#include "view/shots.h"
#include "view/uploads.h"

static json_t *list_devices(void) {
    json_t *devices = json_array();
    rutile_device_list *list;
    const rutile_device_info *device;
    rutile_device_list_create(&list, NULL);
    for (uint32_t i = 0; list && (device = rutile_device_list_get(list, i)); i++)
        if (!device->problem)
            json_array_append_new(devices, json_pack("{s:s, s:o}", "id", device->id, "name", json_text(device->name)));
    rutile_device_list_destroy(list);
    return devices;
}

static json_t *list_options(void) {
    json_t *options = json_object();
    const rutile_option *option;
    for (uint32_t i = 0; (option = rutile_option_get(i)); i++)
        json_object_set_new(options, option->name,
                            json_pack("{s:s, s:s}", "value", option->value, "help", option->help));
    return options;
}

static json_t *list_skies(rutile_sky_use use) {
    json_t *names = json_array();
    const rutile_named_sky *sky;
    for (uint32_t i = 0; (sky = rutile_named_sky_get(i)); i++)
        if (sky->use == use) json_array_append_new(names, json_string(sky->name));
    return names;
}

static json_t *list_metal_colors(void) {
    json_t *colors = json_object();
    const rutile_metal *metal;
    for (uint32_t i = 0; (metal = rutile_metal_get(i)); i++)
        json_object_set_new(colors, metal->name,
                            json_numbers((double[]){metal->color[0], metal->color[1], metal->color[2]}, 3));
    return colors;
}

static json_t *list_cloudy_gems(void) {
    json_t *names = json_array();
    const rutile_gem_desc *gem;
    for (uint32_t i = 0; (gem = rutile_gem_get(i)); i++)
        if (gem->structure != RUTILE_STRUCTURE_CLEAR) json_array_append_new(names, json_string(gem->name));
    return names;
}

static json_t *list_materials(void) {
    json_t *metals = json_array(), *finishes = json_array(), *gems = json_array(), *presets = json_array();
    for (uint32_t i = 0; rutile_metal_get(i); i++)
        if (!rutile_metal_get(i)->alias_of) json_array_append_new(metals, json_string(rutile_metal_get(i)->name));
    for (uint32_t i = 0; rutile_metal_finish_get(i); i++)
        json_array_append_new(finishes, json_string(rutile_metal_finish_get(i)->name));
    for (uint32_t i = 0; rutile_gem_get(i); i++) json_array_append_new(gems, json_string(rutile_gem_get(i)->name));
    const rutile_preset *preset;
    for (uint32_t i = 0; (preset = rutile_preset_get(i)); i++)
        json_array_append_new(presets, json_pack("{s:s, s:s, s:s}", "name", preset->name, "about", preset->description,
                                                 "color", preset->color));
    return json_pack("{s:o, s:o, s:o, s:o}", "metals", metals, "finishes", finishes, "gems", gems, "presets", presets);
}

json_t *about_viewer(void) {
    json_t *about =
        json_pack("{s:s, s:o, s:o, s:o, s:o, s:[sss]}", "version", rutile_version(), "devices", list_devices(),
                  "options", list_options(), "studios", list_skies(RUTILE_SKY_FOR_PICTURES), "lighting_models",
                  list_skies(RUTILE_SKY_FOR_ANALYSIS), "fonts", "serif", "sans-serif", "monospace");
    json_object_set_new(about, "outdoor_skies", list_skies(RUTILE_SKY_FOR_OUTDOORS));
    json_object_update_new(about, list_materials());
    json_object_update_new(about, json_pack("{s:o, s:o, s:s, s:s, s:s}", "metal_colors", list_metal_colors(),
                                            "cloudy_gems", list_cloudy_gems(), "aovs", RUTILE_AOV_NAMES,
                                            "picture_formats", PICTURE_FORMATS, "video_formats", VIDEO_FORMATS));
    json_object_update_new(about, json_pack("{s:i, s:I, s:i, s:i}", "most_piece_bytes", MAX_CHUNK_BYTES,
                                            "most_drop_bytes", (json_int_t)MAX_UPLOAD_BYTES, "most_drop_files",
                                            MAX_UPLOAD_FILES, "most_shots", MAX_SHOTS));
    return about;
}
