/* Scene files made on the spot, and what was read from them. */
#ifndef TESTS_SCENE_FILES_OPENING_H
#define TESTS_SCENE_FILES_OPENING_H

#include "formats/formats.h"
#include "scene/layout.h"
#include "support/placed.h"
#include "support/renders.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of the last that was opened. */
static rutile_scene *scene;
static scene_layout layout;

__attribute__((destructor)) static void destroy_the_last_scene(void) {
    layout_free(&layout);
    rutile_scene_destroy(scene);
    scene = NULL;
}

static inline const char *save(const char *name, const char *text) {
    /* Some file systems wait for the disk when a file is emptied and written again. */
    remove(scratch_path(name));
    return scratch_write(name, text, strlen(text));
}

/* Options are names and values in turn. */
#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SET(assignment) OPTIONS("set", assignment)

static inline rutile_status open_path(const char *path, const char *const *options) {
    destroy_the_last_scene();
    rutile_settings *settings;
    assert_ok(rutile_settings_create(&settings, &test_error));
    for (; options && *options; options += 2)
        assert_ok(rutile_settings_set(settings, options[0], options[1], &test_error));
    rutile_status status = rutile_scene_open(path, settings, &scene, &test_error);
    rutile_settings_destroy(settings);
    return status == RUTILE_OK ? layout_create(scene, &layout, &test_error) : status;
}

/* The text starts on line 2 of scene.toml. */
__attribute__((format(printf, 2, 3))) static inline rutile_status open_with(const char *const *options,
                                                                            const char *format, ...) {
    char *body, *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&body, format, arguments) >= 0 && asprintf(&text, "format = 1\n%s", body) >= 0);
    va_end(arguments);
    const char *path = save("scene.toml", text);
    free(body);
    free(text);
    return open_path(path, options);
}

#define open_scene(...) open_with(NULL, __VA_ARGS__)
#define assert_refused(call, words) assert_fails(call, RUTILE_BAD_FILE, words)

#define BALL "[[object]]\nshape = 'sphere'\n"

static inline const placed_mesh *placed(size_t index) {
    assert_true(index < layout.meshes.count);
    return &layout.meshes.items[index];
}

static inline const rutile_material_desc *material_of(size_t placement) {
    return scene_material(scene, placed(placement)->mesh->parts.items[0].material);
}

static inline rutile_render_desc render_settings(void) {
    rutile_render_desc desc = rutile_render_defaults();
    rutile_settings_fill_render(rutile_scene_settings(scene), &desc);
    desc.device = "cpu";
    return desc;
}

static inline bool has_warning(const char *words) {
    for (size_t i = 0; i < scene->warnings.count; i++)
        if (strstr(scene->warnings.items[i], words)) return true;
    return false;
}

#define assert_three(values, ...) assert_point(dvec3_from(values), xyz(__VA_ARGS__))

/* One opaque pixel. */
static inline void save_png(const char *name, uint8_t red) {
    assert_ok(write_pixels(scratch_path(name), &(output_pixels){1, 1, .srgb = (const uint8_t[]){red, 0, 0, 255}},
                           &test_error));
}

/* kit.gltf: "body", of the material "Oak.001", carries "knob", of "Brass", 1 above it, and a lamp. "loose" has no
 * material. Each is a triangle. The animation "open" lifts the knob by 1 a second, and the variant "gilt" makes the
 * body of brass. The camera stands at (0, 0, 9). */
static inline const char *save_kit(void) {
    const float numbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, /* times */ 0, 4, /* places */ 0, 1, 0, 0, 5, 0};
    scratch_write("kit.bin", numbers, sizeof numbers);
    char json[] =
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'kit.bin','byteLength':68}],"
        "'bufferViews':[{'buffer':0,'byteLength':68}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':2,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':44,'componentType':5126,'count':2,'type':'VEC3'}],"
        "'materials':[{'name':'Oak.001','pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,0,1]}},{'name':'Brass'}],"
        "'extensions':{'KHR_materials_variants':{'variants':[{'name':'gilt'}]},"
        "'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0,"
        "'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]},"
        "{'primitives':[{'attributes':{'POSITION':0},'material':1}]},{'primitives':[{'attributes':{'POSITION':0}}]}],"
        "'cameras':[{'name':'front','type':'perspective','perspective':{'yfov':1}}],"
        "'nodes':[{'name':'body','mesh':0,'children':[1,4]},{'name':'knob','mesh':1,'translation':[0,1,0]},"
        "{'name':'loose','mesh':2},{'camera':0,'translation':[0,0,9]},{'extensions':{'KHR_lights_punctual':{'light':0}}"
        "}],"
        "'animations':[{'name':'open','samplers':[{'input':1,'output':2}],"
        "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]}";
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
    return save("kit.gltf", json);
}

#define KIT "[mesh.kit]\nfile = 'kit.gltf'\n"
#define PLACE_KIT "[[object]]\nmesh = 'kit'\n"

#endif
