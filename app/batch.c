#include "batch.h"

#include "outputs.h"
#include "paths.h"
#include "patterns.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* As a folder's * brings them: buffers, textures, notes and other folders. A name that is not there is a slip. */
static bool is_stray(const char *input) {
    struct stat facts;
    if (stat(input, &facts) != 0) return false;
    return !rutile_scene_can_open(input) || (S_ISDIR(facts.st_mode) && *path_ending(input));
}

static bool is_unreadable_model(const char *input) {
    static const char *const endings[] = {
        "3dm", "3ds",     "3dxml",      "3mf",  "abc",     "ac",     "amf",  "ase",   "b3d",  "bgeo", "blend", "brep",
        "c4d", "catpart", "catproduct", "dae",  "drc",     "dwg",    "dxf",  "e57",   "f3d",  "fbx",  "fcstd", "iam",
        "ifc", "iges",    "igs",        "ipt",  "jcd",     "jt",     "las",  "laz",   "lwo",  "lws",  "lxo",   "ma",
        "max", "mb",      "md2",        "md3",  "md5mesh", "ms3d",   "off",  "pbrt",  "pmx",  "prc",  "prt",   "rvt",
        "sab", "sat",     "scad",       "skp",  "sldasm",  "sldprt", "smd",  "splat", "step", "stp",  "stpz",  "u3d",
        "usd", "usda",    "usdc",       "usdz", "vox",     "vrm",    "vrml", "vtk",   "vtp",  "wrl",  "wrz",   "x",
        "x3d", "x3db",    "x3dv",       "x_b",  "x_t",     "zpr",    "ztl"};
    struct stat facts;
    if (stat(input, &facts) != 0 || S_ISDIR(facts.st_mode)) return false;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (strcasecmp(path_ending(input), endings[i]) == 0) return true;
    return false;
}

/* A second run of `render *` names the pictures of the first, and may replace those. */
static void leave_out(const char *input, batch_plan *plan) {
    if (rutile_picture_file_origin(input) != RUTILE_PICTURE_OWN) guard_add_input(&plan->guard, input);
    if (is_unreadable_model(input))
        plan->left_out =
            FAIL(EXIT_BAD_INPUT, "%s: Rutile cannot read this 3D format, so it is left out; export it as glTF", input);
    else
        report("warning: %s is no model, design or scene, so it is left out", input);
}

static void list_items(const request *asked, batch_plan *plan) {
    size_t strays = 0;
    for (size_t i = 0; i < asked->input_count; i++) strays += is_stray(asked->inputs[i]);
    plan->items = allocated(calloc(asked->input_count * plan->gems.count, sizeof *plan->items));
    plan->guard.scenes = plan->inputs = allocated(calloc(asked->input_count, sizeof *plan->inputs));
    plan->guard.scene_count = 0;
    for (size_t i = 0; i < asked->input_count; i++) {
        if (strays < asked->input_count && is_stray(asked->inputs[i])) {
            leave_out(asked->inputs[i], plan);
            continue;
        }
        plan->inputs[plan->guard.scene_count++] = asked->inputs[i];
        for (uint32_t gem = 0; gem < plan->gems.count; gem++) {
            request *item = &plan->items[plan->count++];
            *item = *asked;
            item->input = asked->inputs[i];
            item->gem = plan->gems.names[gem];
        }
    }
}

static bool are_one(const char *a, const char *b) { return a && strcmp(a, b) == 0; }

static bool has_field(const request *item, const char *field) {
    for (size_t i = 0; i < item->output_count; i++)
        if (!strstr(item->outputs[i].path, field)) return false;
    return (!item->stats || strstr(item->stats, field)) && (!item->checkpoint || strstr(item->checkpoint, field));
}

/* NULL if the names lack neither {name} nor {gem}. */
static const char *missing_field(const request *a, const request *b) {
    char *first = path_stem(a->input), *second = path_stem(b->input);
    bool have_one_name = are_one(first, second);
    free(first);
    free(second);
    if (!have_one_name && !has_field(a, "{name}")) return "with several inputs, an output needs {name}";
    return a->gem && !are_one(a->gem, b->gem) && !has_field(a, "{gem}") ? "with several gems, an output needs {gem}"
                                                                        : NULL;
}

/* `*is_general` says that the other inputs would fail in the same way. */
static exit_status fail_shared(const request *earlier, const request *later, const char *file, bool *is_general) {
    const char *missing = missing_field(earlier, later);
    *is_general = missing;
    if (missing) return FAIL(EXIT_BAD_INPUT, "%s: %s in its name", file, missing);
    if (are_one(earlier->input, later->input) && (!later->gem || are_one(earlier->gem, later->gem)))
        return FAIL(EXIT_BAD_INPUT, "%s is named twice", later->input);
    return FAIL(EXIT_BAD_INPUT, "%s and %s would overwrite each other in %s; {ext} or {folder} tells them apart",
                earlier->input, later->input, file);
}

static exit_status reserve_frame(output_guard *guard, const request *item, uint32_t frame, bool *is_general) {
    request filled = patterns_fill(item, frame);
    planned_file *files = outputs_plan(&filled, KIND_PICTURE, item, frame);
    exit_status status = EXIT_DONE;
    for (const planned_file *file = files; file->path && status == EXIT_DONE; file++) {
        const planned_file *other = guard_reserve(guard, file);
        if (!other) continue;
        *is_general = true;
        status =
            other->job == item ? outputs_reserve(guard, file) : fail_shared(other->job, item, file->path, is_general);
    }
    free(files);
    patterns_free(&filled);
    return status;
}

static exit_status reserve_outputs(batch_plan *plan) {
    exit_status worst = EXIT_DONE;
    bool is_general = false;
    for (const request *item = plan->items; item < plan->items + plan->count && !is_general; item++) {
        uint32_t first, last;
        if (!rutile_settings_frames(item->settings, &first, &last)) first = last = NO_FRAME;
        if (first < last) TRY(patterns_check_frames(item));
        exit_status status = EXIT_DONE;
        for (uint64_t frame = first; frame <= last && status == EXIT_DONE; frame++)
            status = reserve_frame(&plan->guard, item, (uint32_t)frame, &is_general);
        if (status != EXIT_DONE) worst = status;
    }
    return worst;
}

/* A folder that all of them need is missed once, and not for each. What is in the way of one file stops no other. */
static exit_status check_common_folders(const request *asked, const request *first) {
    rutile_error error;
    for (size_t i = 0; i < asked->output_count; i++) {
        const char *pattern = asked->outputs[i].path, *path = first->outputs[i].path;
        if (!strchr(pattern + strcspn(pattern, "{#"), '/') && access(path, F_OK) != 0)
            TRY(checked(rutile_picture_check_path(path, &error), &error));
    }
    return EXIT_DONE;
}

exit_status batch_create(const request *asked, batch_plan *plan) {
    *plan = (batch_plan){.guard = outputs_guard(asked)};
    TRY(gems_read(asked, &plan->gems));
    list_items(asked, plan);
    if (plan->count < 2) return EXIT_DONE;
    TRY(reserve_outputs(plan));
    request first = patterns_fill(plan->items, NO_FRAME);
    exit_status status = check_common_folders(asked, &first);
    patterns_free(&first);
    return status;
}

void batch_free(batch_plan *plan) {
    gems_free(&plan->gems);
    free(plan->items);
    free((void *)plan->inputs);
    guard_free(&plan->guard);
}
