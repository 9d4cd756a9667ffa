/* rutile info */
#include "commands.h"
#include "json.h"
#include "text.h"

#include <inttypes.h>

static json_t *animations_json(const rutile_scene_info *info) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < info->animations; i++)
        json_array_append_new(list, json_pack("{s:o, s:f}", "name", json_text(info->animation_names[i]), "duration",
                                              (double)info->animation_durations[i]));
    return list;
}

static json_t *parts_json(const rutile_parts_info *parts) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < parts->part_count; i++) {
        const rutile_part *part = &parts->parts[i];
        json_array_append_new(list, json_pack("{s:o, s:o, s:s, s:I, s:I, s:o, s:o}", "name", json_text(part->name),
                                              "material", json_text(part->material), "role", role_name(part->role),
                                              "count", (json_int_t)part->count, "triangles",
                                              (json_int_t)part->triangles, "size", json_numbers(part->size, 3), "names",
                                              json_append_texts(json_array(), part->names, part->count)));
    }
    return list;
}

static json_t *info_json(const rutile_scene_info *info, const rutile_parts_info *parts) {
    json_t *document = json_object();
    json_object_set_new(document, "triangles", json_integer((json_int_t)info->triangles));
    json_object_set_new(document, "instances", json_integer((json_int_t)info->instances));
    json_object_set_new(document, "materials", json_integer(info->materials));
    json_object_set_new(document, "material_names",
                        json_append_texts(json_array(), parts->material_names, parts->material_count));
    json_object_set_new(document, "parts", parts_json(parts));
    json_object_set_new(document, "lights", json_integer(info->lights));
    json_object_set_new(document, "cameras", json_integer(info->cameras));
    json_object_set_new(document, "camera_names", json_append_texts(json_array(), info->camera_names, info->cameras));
    json_object_set_new(document, "animations", animations_json(info));
    json_object_set_new(document, "variants", json_append_texts(json_array(), info->variant_names, info->variants));
    json_object_set_new(document, "bounds", json_bounds(info->bounds));
    json_object_set_new(document, "warnings", json_append_texts(json_array(), info->warnings, info->warning_count));
    return document;
}

/* `seconds` may be NULL. */
static void print_list(const char *title, uint32_t count, const char *const *names, const float *seconds) {
    printf("%-10s %u\n", title, count);
    for (uint32_t i = 0; i < count; i++) {
        printf("  %-8u ", i);
        text_print(*names[i] ? names[i] : "(no name)");
        if (seconds) printf(", %g s", (double)seconds[i]);
        putchar('\n');
    }
}

static void print_parts(const rutile_parts_info *parts) {
    printf("parts      %u\n", parts->part_count);
    for (uint32_t i = 0; i < parts->part_count; i++) {
        const rutile_part *part = &parts->parts[i];
        printf("  %-8s ", role_name(part->role));
        text_print(part->names[0]);
        if (part->count > 1) {
            printf(" to ");
            text_print(part->names[part->count - 1]);
            printf(" (%u equal)", part->count);
        }
        if (*part->material) printf(", in ");
        text_print(part->material);
        printf(", %u triangles, %.3g x %.3g x %.3g m\n", part->triangles, part->size[0], part->size[1], part->size[2]);
    }
}

static void print_info(const rutile_scene_info *info, const rutile_parts_info *parts) {
    const double *least = info->bounds[0], *most = info->bounds[1];
    printf("triangles  %" PRIu64 "\n", info->triangles);
    printf("instances  %" PRIu64 "\n", info->instances);
    printf("materials  %u\n", info->materials);
    printf("lights     %u\n", info->lights);
    print_list("cameras", info->cameras, info->camera_names, NULL);
    if (info->animations) print_list("animations", info->animations, info->animation_names, info->animation_durations);
    if (info->variants) print_list("variants", info->variants, info->variant_names, NULL);
    printf("bounds     (%g, %g, %g) to (%g, %g, %g)\n", least[0], least[1], least[2], most[0], most[1], most[2]);
    printf("size       %g x %g x %g m\n", most[0] - least[0], most[1] - least[1], most[2] - least[2]);
    print_parts(parts);
}

static exit_status describe(const request *asked, rutile_scene *scene) {
    const rutile_scene_info *info;
    rutile_scene_warn_of_unused(scene);
    rutile_error error;
    TRY(checked(rutile_scene_describe(scene, &info, &error), &error));
    const rutile_parts_info *parts;
    TRY(checked(rutile_scene_list_parts(scene, &parts, &error), &error));
    report_warnings(info->warnings, info->warning_count);
    if (asked->json)
        json_print(info_json(info, parts));
    else
        print_info(info, parts);
    return EXIT_DONE;
}

exit_status run_info(const request *asked) {
    rutile_scene *scene;
    rutile_error error;
    exit_status status = checked(rutile_scene_open(asked->input, asked->settings, &scene, &error), &error);
    if (status == EXIT_DONE) status = describe(asked, scene);
    rutile_scene_destroy(scene);
    return status;
}
