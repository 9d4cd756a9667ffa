#include "formats/scene_file/cuts.h"
#include "formats/scene_file/unused.h"

#include "formats/cut/cuts.h"
#include "formats/cut/design_model.h"
#include "scene/cut/builtin.h"
#include "scene/cut/recut.h"
#include "scene/cut/stone.h"
#include "settings/settings.h"

#include <stdlib.h>
#include <string.h>

/* ---- Proportions ---- */

/* `builtin` may be NULL. */
static bool has_proportion(const rutile_builtin_cut *builtin, const char *key) {
    for (uint32_t i = 0; builtin && i < builtin->proportion_count; i++)
        if (strcmp(builtin->proportions[i].name, key) == 0) return true;
    return false;
}

static bool is_proportion(const char *key) {
    for (uint32_t i = 0; builtin_cut_get(i); i++)
        if (has_proportion(builtin_cut_get(i), key)) return true;
    return false;
}

static rutile_status fail_key(scene_reader *r, const toml_value *member, const rutile_builtin_cut *builtin) {
    if (!builtin && is_proportion(member->key))
        return FAIL_AT(r->error, member->key_place, "%s is a proportion, which only a built-in cut takes", member->key);
    nearest_name nearest = {.wanted = member->key};
    for (uint32_t i = 0; builtin && i < builtin->proportion_count; i++)
        nearest_offer(&nearest, builtin->proportions[i].name);
    for (size_t i = 0; !is_proportion(member->key) && i < toml_object_keys.count; i++)
        nearest_offer(&nearest, toml_object_keys.keys[i].name);
    return FAIL_AT(r->error, member->key_place, "unknown key \"%.200s\" for %s; the nearest is %s", member->key,
                   builtin ? builtin->name : "a design", nearest.name);
}

rutile_status toml_take_proportions(scene_reader *r, toml_value **object, toml_value **proportions) {
    const toml_value *whole = *object;
    *proportions = NULL;
    if (!toml_member(whole, "cut")) return RUTILE_OK;
    *object = toml_copy(&r->memory, whole);
    *proportions = toml_new(&r->memory, IS_TABLE, NULL, whole->place);
    if (!*object || !*proportions) return FAIL_MEMORY(r->error);
    for (size_t i = 0; i < whole->count; i++) {
        if (toml_key_named(&toml_object_keys, whole->items[i]->key)) continue;
        toml_remove(*object, whole->items[i]->key);
        if (!toml_put(&r->memory, *proportions, whole->items[i])) return FAIL_MEMORY(r->error);
    }
    return RUTILE_OK;
}

typedef struct cut_choice {
    const toml_value *name, *keys;
    const char *name_or_path;
    rutile_proportion *proportions;
    uint32_t count;
} cut_choice;

static bool is_opened_cut(const scene_reader *r, const toml_value *name) { return name->text == r->scene->path; }

/* If an override changes the cut, the file's proportions that the new cut lacks are ignored. */
static rutile_status read_choice(scene_reader *r, cut_choice *choice) {
    const toml_value *name = choice->name;
    const rutile_builtin_cut *builtin = builtin_cut_find(name->text, NULL);
    choice->name_or_path = name->text;
    if (!formats_is_cut(name->text)) return RUTILE_OK; /* opening it will say why */
    if (!builtin && !is_opened_cut(r, name)) TRY(toml_read_path(r, name, "cut", &choice->name_or_path));
    choice->proportions = arena_allocate(&r->memory, choice->keys->count, sizeof *choice->proportions);
    if (!choice->proportions) return FAIL_MEMORY(r->error);
    for (size_t i = 0; i < choice->keys->count; i++) {
        const toml_value *member = choice->keys->items[i];
        if (has_proportion(builtin, member->key)) {
            if (member->type != IS_NUMBER) return toml_fail_type(r, member, member->key, "a number");
            choice->proportions[choice->count++] = (rutile_proportion){member->key, member->number};
        } else if (!name->is_override || member->is_override || !is_proportion(member->key)) {
            return fail_key(r, member, builtin);
        }
    }
    return RUTILE_OK;
}

/* Locates the error at a proportion, if that proportion alone causes the same error. */
static rutile_status locate_cut_error(scene_reader *r, const cut_choice *choice, rutile_status status) {
    for (uint32_t i = 0; r->error && i < choice->count; i++) {
        const rutile_proportion *one = &choice->proportions[i];
        rutile_cut *cut;
        rutile_error alone;
        bool fails = formats_open_cut(choice->name_or_path, one, 1, &cut, &alone) != RUTILE_OK;
        cut_destroy(cut);
        if (fails && strcmp(alone.message, r->error->message) == 0)
            return toml_error_at(r->error, toml_member(choice->keys, one->name)->place, status);
    }
    return is_opened_cut(r, choice->name) ? status : toml_error_at(r->error, choice->name->place, status);
}

/* ---- Sharing ---- */

/* The bytes that tell one cut or one stone from another. */
typedef struct memo_key {
    ARRAY(char) bytes;
    bool is_out_of_memory;
} memo_key;

static void add_to_key(memo_key *key, const void *bytes, size_t size) {
    key->is_out_of_memory |= !ARRAY_RESERVE(key->bytes, size);
    if (key->is_out_of_memory) return;
    memcpy(key->bytes.items + key->bytes.count, bytes, size);
    key->bytes.count += size;
}

static void add_text_to_key(memo_key *key, const char *text) { add_to_key(key, text, strlen(text) + 1); }

/* As toml_memoized_id. It frees the key. */
static rutile_status memoized_id(scene_reader *r, int subject, memo_key *key, rutile_id **id) {
    rutile_status status = key->is_out_of_memory ? FAIL_MEMORY(r->error)
                                                 : toml_memoized_id(r, subject, key->bytes.items, key->bytes.count, id);
    free(key->bytes.items);
    return status;
}

static rutile_status open_cut(scene_reader *r, const cut_choice *choice, rutile_id *id) {
    if (!ARRAY_RESERVE(r->cuts, 1)) return FAIL_MEMORY(r->error);
    rutile_status status = formats_open_cut(choice->name_or_path, choice->proportions, choice->count,
                                            &r->cuts.items[r->cuts.count], r->error);
    if (status != RUTILE_OK) return locate_cut_error(r, choice, status);
    *id = (rutile_id)r->cuts.count++;
    return formats_is_design(choice->name_or_path) ? toml_note_file(r, choice->name_or_path) : RUTILE_OK;
}

/* `*id` is its place among the reader's cuts. */
static rutile_status intern_cut(scene_reader *r, const toml_value *name, const toml_value *proportions, rutile_id *id) {
    cut_choice choice = {.name = name, .keys = proportions};
    TRY(read_choice(r, &choice));
    memo_key key = {0};
    add_text_to_key(&key, choice.name_or_path);
    for (uint32_t i = 0; i < choice.count; i++) {
        add_text_to_key(&key, choice.proportions[i].name);
        add_to_key(&key, &choice.proportions[i].value, sizeof choice.proportions[i].value);
    }
    rutile_id *known;
    TRY(memoized_id(r, MEMO_CUT, &key, &known));
    if (*known == RUTILE_NONE) TRY(open_cut(r, &choice, known));
    *id = *known;
    return RUTILE_OK;
}

/* ---- Tiers ---- */

static rutile_status read_change(scene_reader *r, const toml_value *member, const rutile_cut *cut,
                                 rutile_tier_change *change) {
    bool is_pair = member->type == IS_LIST && member->count == 2 && member->items[1]->type == IS_NUMBER;
    const toml_value *angle = is_pair ? member->items[0] : member;
    if (angle->type != IS_NUMBER)
        return FAIL_AT(r->error, member->place, "tier %.200s takes an angle, or [angle, distance]", member->key);
    *change = (rutile_tier_change){member->key, angle->number, is_pair, is_pair ? member->items[1]->number : 0};
    return toml_error_at(r->error, member->key_place, recut_check_change(cut, change, r->error));
}

static rutile_status add_recut(scene_reader *r, const toml_value *tiers, const rutile_cut *cut,
                               const rutile_tier_change *changes, rutile_id *id) {
    if (!ARRAY_RESERVE(r->cuts, 1)) return FAIL_MEMORY(r->error);
    rutile_status status = cut_recut(cut, changes, (uint32_t)tiers->count, &r->cuts.items[r->cuts.count], r->error);
    TRY(toml_error_at(r->error, tiers->items[0]->key_place, status));
    *id = (rutile_id)r->cuts.count++;
    return RUTILE_OK;
}

/* Replaces `*id`, a place among the reader's cuts, by that of the same cut with these tiers, which may be NULL. */
static rutile_status intern_recut(scene_reader *r, const toml_value *tiers, rutile_id *id) {
    if (toml_count(tiers) == 0) return RUTILE_OK;
    const rutile_cut *cut = r->cuts.items[*id];
    rutile_tier_change *changes = arena_allocate(&r->memory, tiers->count, sizeof *changes);
    if (!changes) return FAIL_MEMORY(r->error);
    for (size_t i = 0; i < tiers->count; i++) TRY(read_change(r, tiers->items[i], cut, &changes[i]));
    memo_key key = {0};
    add_to_key(&key, id, sizeof *id);
    for (const rutile_tier_change *change = changes; change < changes + tiers->count; change++) {
        add_text_to_key(&key, change->tier);
        add_to_key(&key, (const double[]){change->angle, change->has_distance, change->distance}, 3 * sizeof(double));
    }
    rutile_id *known;
    TRY(memoized_id(r, MEMO_RECUT, &key, &known));
    if (*known == RUTILE_NONE) TRY(add_recut(r, tiers, cut, changes, known));
    *id = *known;
    return RUTILE_OK;
}

/* ---- Stones ---- */

static rutile_status read_frosted(scene_reader *r, const toml_value *object, rutile_stone_desc *stone) {
    toml_value *frosted = toml_member(object, "frosted"), *frosting = toml_member(object, "frosting");
    if (frosting && !frosted) toml_warn_of_no_effect(r, frosting, "frosted names no facets");
    if (!frosted) return RUTILE_OK;
    const char **names = arena_allocate(&r->memory, count_of_one_or_more(frosted), sizeof *names);
    if (!names) return FAIL_MEMORY(r->error);
    stone->frosted = names;
    for (size_t i = 0; i < count_of_one_or_more(frosted); i++) {
        const toml_value *name = one_or_more(frosted, i);
        TRY(toml_check_text(r, name, "a facet's name"));
        TRY(toml_error_at(r->error, name->place, stone_check_facet_name(stone->cut, name->text, r->error)));
        names[stone->frosted_count++] = name->text;
    }
    return RUTILE_OK;
}

/* The material of a stone that names none: diamond, or for an opened cut its design's index. --gem replaces it later.
 */
static rutile_status bare_material(scene_reader *r, const file_scope *scope, const toml_value *name,
                                   const rutile_cut *cut, rutile_id *material) {
    if (is_opened_cut(r, name)) return design_add_material(cut, r->scene, material, r->error);
    rutile_material_desc stone;
    memcpy(&stone, &default_material, sizeof stone);
    TRY(toml_find_gem(r, scope, &(toml_value){.type = IS_TEXT, .place = name->place, .text = "diamond"}, &stone.gem));
    return toml_intern_material(r, &stone, material);
}

static memo_key key_of_stone(rutile_id cut, const rutile_stone_desc *stone) {
    memo_key key = {0};
    add_to_key(&key, (const rutile_id[]){cut, stone->material, stone->frosted_count, stone->tool_count},
               4 * sizeof(rutile_id));
    add_to_key(&key, (const float[]){stone->width, stone->frosting}, 2 * sizeof(float));
    for (uint32_t i = 0; i < stone->frosted_count; i++) add_text_to_key(&key, stone->frosted[i]);
    for (uint32_t i = 0; i < stone->tool_count; i++) add_to_key(&key, stone->tools[i], sizeof *stone->tools[i]);
    return key;
}

rutile_status toml_intern_stone(scene_reader *r, const file_scope *scope, const toml_value *object,
                                const toml_value *proportions, const placement_look *look, rutile_stone_desc *stone,
                                rutile_id *model) {
    const toml_value *name = toml_member(object, "cut");
    rutile_id cut, own = RUTILE_NONE, *known;
    TRY(intern_cut(r, name, proportions, &cut));
    TRY(intern_recut(r, toml_member(object, "tiers"), &cut));
    stone->cut = r->cuts.items[cut];
    TRY(read_frosted(r, object, stone));
    TRY(toml_read_tools(r, object, stone));
    if (!look->material) TRY(bare_material(r, scope, name, stone->cut, &own));
    TRY(toml_apply_look_to_material(r, scope, look, own, &stone->material));
    const rutile_material_desc *material = scene_material(r->scene, stone->material);
    bool may_be_gem = material->gem != RUTILE_NONE || (material->transmission > 0 && r->scene->settings->values.gem);
    WARN_OF_UNUSED(r, object, {"frosted", !may_be_gem, .why = "only a gem is frosted"});
    for (uint32_t i = 0; i < stone->tool_count; i++)
        WARN_OF_UNUSED(r, toml_member(object, "tool")->items[i],
                       {"frosting", !may_be_gem, .why = "only a gem is frosted"});
    memo_key key = key_of_stone(cut, stone);
    TRY(memoized_id(r, MEMO_STONE, &key, &known));
    if (*known == RUTILE_NONE)
        TRY(toml_error_at(r->error, object->place, scene_add_stone_model(r->scene, stone, known, r->error)));
    *model = *known;
    return RUTILE_OK;
}
