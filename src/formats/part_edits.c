#include "formats/part_edits.h"

#include "formats/texture_option.h"
#include "scene/color.h"
#include "scene/light_sources.h"
#include "scene/recolor.h"
#include "settings/settings.h"

#include <string.h>

/* The points at which a texture is measured: for all parts together, and the limits for one. */
enum { ALL_POINTS = 1 << 21, MOST_POINTS = 1 << 14, LEAST_POINTS = 64 };

typedef struct part_editor {
    rutile_scene *scene;
    part_choices *choices;
    const option_row *texture_option;
    rutile_error *error;
} part_editor;

/* The edits of one part. */
typedef struct part_edit {
    size_t index;
    rutile_id start; /* the material that is edited */
    rutile_id paint; /* the plain material of the colour that it gets, or RUTILE_NONE */
    bool has_texture_rule;
    bool keeps_colors;
} part_edit;

static bool changes_texture(const part_editor *e, size_t rule, size_t part) {
    const bool *matches = e->choices->rules[rule].matches;
    return matches && matches[part] && e->scene->settings->given.items[rule].option == e->texture_option;
}

static bool takes_textures(const rutile_scene *scene, const scene_part *part, const rutile_material_desc *material) {
    const scene_mesh *mesh = &scene->meshes.items[scene->nodes.items[part->node].mesh];
    return material->gem == RUTILE_NONE && (mesh->shape || part_source(scene, part)->uvs[0]);
}

static part_edit find_edit(const part_editor *e, size_t index) {
    const scene_part *part = &e->choices->parts.all.items[index];
    rutile_id chosen = e->choices->materials[index];
    part_edit edit = {index, chosen, RUTILE_NONE, .keeps_colors = chosen == PART_UNCHANGED};
    if (chosen == PART_HIDDEN) return edit;
    for (size_t i = 0; i < e->scene->settings->given.count; i++) {
        const part_rule *rule = &e->choices->rules[i];
        if (rule->paint == chosen) edit.paint = chosen;
        if (!changes_texture(e, i, index)) continue;
        edit.has_texture_rule = true;
        texture_map map = texture_change_of(e->scene->settings->given.items[i].text).map;
        if (map == MAP_BASE && rule->image != RUTILE_NONE) edit.keeps_colors = false;
    }
    if (edit.paint != RUTILE_NONE && material_has_detail(scene_material(e->scene, part->material)))
        edit.start = part->material;
    else if (!edit.has_texture_rule)
        edit.paint = RUTILE_NONE; /* the plain paint replaces a plain material */
    if (chosen == PART_UNCHANGED) edit.start = part->material;
    return edit;
}

static void change_textures(const part_editor *e, size_t index, const part_surface *surface,
                            rutile_material_desc *material) {
    for (size_t i = 0; i < e->scene->settings->given.count; i++) {
        if (!changes_texture(e, i, index)) continue;
        texture_change change = texture_change_of(e->scene->settings->given.items[i].text);
        if (!change.file)
            material_remove_maps(surface, change.map, material);
        else if (takes_textures(e->scene, surface->part, material))
            material_replace_map(change.map, e->choices->rules[i].image, material);
        else
            warnings_add(&e->scene->warnings, "--texture %.*s leaves out %s", (int)change.pattern_length,
                         change.pattern, material->gem == RUTILE_NONE ? "parts without texture coordinates" : "gems");
    }
}

/* Equal results share one material. */
static rutile_status add_material_once(const part_editor *e, const rutile_material_desc *material, rutile_id *id) {
    rutile_id *known =
        arena_memo(&e->choices->parts.memory, MEMO_EDITED_MATERIAL, material, sizeof *material, sizeof *known);
    if (!known) return FAIL_MEMORY(e->error);
    if (*known == 0) { /* else 1 + the id */
        TRY(scene_add_material(e->scene, material, id, e->error));
        *known = *id + 1;
    }
    *id = *known - 1;
    return RUTILE_OK;
}

/* Gives PART_UNCHANGED if the edits leave the material as it is. */
static rutile_status add_edited_material(const part_editor *e, const part_edit *edit, rutile_id *id) {
    part_list *parts = &e->choices->parts;
    rutile_material_desc material, before;
    memcpy(&material, scene_material(e->scene, edit->start), sizeof material);
    memcpy(&before, &material, sizeof before);
    part_surface surface = {e->scene, &parts->all.items[edit->index], &material,
                            (uint32_t)MIN(MAX(ALL_POINTS / parts->all.count, LEAST_POINTS), MOST_POINTS)};
    change_textures(e, edit->index, &surface, &material);
    if (edit->paint != RUTILE_NONE) {
        const rutile_material_desc *paint = scene_material(e->scene, edit->paint);
        material.name = paint->name;
        TRY(material_recolor(e->scene, &surface, vec3_from(paint->base_color), &parts->memory, &material, e->error));
    }
    *id = PART_UNCHANGED;
    if (memcmp((const char *)&material, (const char *)&before, sizeof material) == 0) return RUTILE_OK;
    return add_material_once(e, &material, id);
}

/* Instances of a part are measured once. Those that "texture" changes are not, since each may match other rules. */
static rutile_status apply_edit(const part_editor *e, const part_edit *edit) {
    scene_part *part = &e->choices->parts.all.items[edit->index];
    const uintptr_t key[] = {(uintptr_t)part_source(e->scene, part), part->triangle_count,
                             part->triangle_count > 0 ? part->triangles[0] : 0, edit->paint,
                             edit->has_texture_rule ? edit->index + 1 : 0};
    struct {
        bool is_known;
        rutile_id material;
    } *memo = arena_memo(&e->choices->parts.memory, MEMO_EDITED_PART, key, sizeof key, sizeof *memo);
    if (!memo) return FAIL_MEMORY(e->error);
    if (!memo->is_known) TRY(add_edited_material(e, edit, &memo->material));
    memo->is_known = true;
    if (memo->material == PART_UNCHANGED) return RUTILE_OK;
    e->choices->materials[edit->index] = memo->material;
    part->keeps_colors = edit->keeps_colors;
    return RUTILE_OK;
}

/* What a scene file prints or engraves on a part stays on its new material, unless that is a gem. */
static rutile_status keep_content(const part_editor *e, size_t index) {
    rutile_id *chosen = &e->choices->materials[index];
    rutile_id content = scene_material(e->scene, e->choices->parts.all.items[index].material)->content;
    if (content == RUTILE_NONE || *chosen == PART_UNCHANGED || *chosen == PART_HIDDEN) return RUTILE_OK;
    rutile_material_desc material;
    memcpy(&material, scene_material(e->scene, *chosen), sizeof material);
    if (material.gem != RUTILE_NONE || material.content == content) return RUTILE_OK;
    material.content = content;
    return add_material_once(e, &material, chosen);
}

static rutile_status apply_rules(const part_editor *e) {
    rutile_scene *scene = e->scene;
    size_t count = e->choices->parts.all.count;
    part_edit *edits = arena_allocate(&e->choices->parts.memory, count + 1, sizeof *edits);
    if (!edits) return FAIL_MEMORY(e->error);
    for (size_t i = 0; i < count; i++) edits[i] = find_edit(e, i);
    /* The edited materials of placed models come first, so that they are one range. */
    for (int pass = 0; pass < 2; pass++) {
        rutile_id first = (rutile_id)scene->materials.count;
        for (const part_edit *edit = edits; edit < edits + count; edit++)
            if ((edit->paint != RUTILE_NONE || edit->has_texture_rule) &&
                material_is_of_model(scene, edit->start) == (pass == 0))
                TRY(apply_edit(e, edit));
        if (pass == 0) scene->edited_in_models = (material_range){first, (rutile_id)scene->materials.count};
    }
    return RUTILE_OK;
}

rutile_status part_edits_apply(rutile_scene *scene, part_choices *choices, rutile_error *error) {
    const part_editor e = {scene, choices, option_named("texture"), error};
    if (choices->rules) TRY(apply_rules(&e));
    for (size_t i = 0; choices->materials && i < choices->parts.all.count; i++) TRY(keep_content(&e, i));
    return RUTILE_OK;
}
