#include "view/retargeting.h"

#include "base/array.h"
#include "view/document/flags.h"
#include "view/dressing.h"

#include <stdlib.h>
#include <string.h>

/* All that a part's name and role depend on. */
static json_t *list_causes(json_t *tree) {
    json_t *objects = allocated(json_array()), *object;
    size_t i;
    json_array_foreach(json_object_get(tree, "object"), i, object) {
        json_array_append_new(
            objects, json_pack("[O?, b]", json_object_get(object, "name"), json_object_get(object, "content") != NULL));
    }
    return json_pack("[o, i, O?]", objects, (int)json_object_size(json_object_get(tree, "text")),
                     tree_option(tree, "variant"));
}

/* Opens the tree without its rules. The caller destroys `*scene`, and `parts->about` also after a failure. */
static bool open_undressed(const viewer *v, json_t *tree, rutile_scene **scene, scene_parts *parts) {
    json_t *bare = tree_undressed(tree);
    rutile_settings *settings = view_settings(&v->view_options, &v->document, bare);
    char *sandbox = viewer_sandbox(v);
    rutile_error error;
    bool is_open = viewer_open_scene(v, v->document.path, sandbox, settings, scene, &error) == RUTILE_OK &&
                   scene_parts_find(*scene, bare, parts, &error) == RUTILE_OK;
    free(sandbox);
    rutile_settings_destroy(settings);
    json_decref(bare);
    return is_open;
}

/* The index that an object of the old survey has in the new one, or RUTILE_NONE. */
static rutile_id object_after(const scene_parts *before, json_t *old, json_t *next, rutile_id object) {
    const json_t *from = json_object_get(old, "object"), *to = json_object_get(next, "object");
    if (object < before->first_own_object || json_array_size(to) >= json_array_size(from)) return object;
    size_t entry = list_find_counterpart(from, object - before->first_own_object, to);
    return entry < json_array_size(to) ? (rutile_id)(before->first_own_object + entry) : RUTILE_NONE;
}

/* For each old part, its index in the new survey, or RUTILE_NONE. An object's parts keep their order, and any other
 * part its name. */
static rutile_id *map_parts(const scene_parts *before, const rutile_survey *after, json_t *old, json_t *next) {
    const rutile_survey *survey = before->survey;
    rutile_id *moved_to = allocated(array_zeroed(survey->part_count, sizeof *moved_to));
    rutile_id *next_candidate = allocated(array_zeroed(survey->object_count, sizeof *next_candidate));
    for (uint32_t i = 0; i < survey->part_count; i++) {
        const rutile_single_part *part = &survey->parts[i];
        rutile_id at = 0;
        if (part->object == RUTILE_NONE) {
            while (at < after->part_count && strcmp(after->parts[at].name, part->name) != 0) at++;
        } else {
            rutile_id object = object_after(before, old, next, part->object);
            at = object == RUTILE_NONE ? after->part_count : next_candidate[part->object];
            while (at < after->part_count && after->parts[at].object != object) at++;
            next_candidate[part->object] = at + 1;
        }
        moved_to[i] = at < after->part_count ? at : RUTILE_NONE;
    }
    free(next_candidate);
    return moved_to;
}

void retarget_rules(const viewer *v, json_t **tree) {
    json_t *old = document_tree(&v->document);
    if (!v->document.path ||
        json_array_size(tree_option(*tree, "part")) + json_string_length(tree_option(*tree, "part")) == 0)
        return;
    json_t *old_causes = list_causes(old), *causes = list_causes(*tree);
    rutile_scene *scenes[2] = {0};
    scene_parts before = {0}, after = {0};
    if (!json_equal(old_causes, causes) && open_undressed(v, old, &scenes[0], &before) &&
        open_undressed(v, *tree, &scenes[1], &after)) {
        rutile_id *moved_to = map_parts(&before, after.survey, old, *tree);
        move_rules(&before, &after, moved_to, tree);
        free(moved_to);
    }
    json_decref(before.about);
    json_decref(after.about);
    for (int i = 0; i < 2; i++) rutile_scene_destroy(scenes[i]);
    json_decref(old_causes);
    json_decref(causes);
}
