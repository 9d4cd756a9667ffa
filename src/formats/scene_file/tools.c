/* [[object.tool]]: what is carved from a stone. */
#include "formats/scene_file/cuts.h"
#include "scene/cut/tool.h"

#include <string.h>

#define TOOL(kind) (1u << RUTILE_TOOL_##kind)

#define KEYS_INTO rutile_tool_desc
static const file_key keys[] = {
    {"kind", CHOICE(kind, "cylinder|cone|ring|disc|sphere"), .is_required = true},
    ENTRY_KEYS,
    {"at", FLOATS(at, -MAX_TOOL_SIZE, MAX_TOOL_SIZE)},
    {"axis", FLOATS(axis, -MAX_LENGTH, MAX_LENGTH), .kinds = ~TOOL(SPHERE)},
    {"radius", FLOATS(radius, MIN_TOOL_SIZE, MAX_TOOL_SIZE)},
    {"top_radius", FLOATS(top_radius, 0, MAX_TOOL_SIZE), .kinds = TOOL(CONE)},
    {"length", FLOATS(length, MIN_TOOL_SIZE, MAX_TOOL_SIZE), .kinds = ~TOOL(SPHERE)},
    {"angle", FLOATS(angle, MIN_TOOL_ANGLE, MAX_TOOL_ANGLE), .kinds = TOOL(DISC)},
    {"stroke", FLOATS(stroke, -MAX_TOOL_SIZE, MAX_TOOL_SIZE)},
    {"repeat", INTEGER(repeat, 1, RUTILE_MAX_TOOLS)},
    {"mirror", SWITCH(mirror)},
    {"frosting", FLOATS(frosting, 0, 1)},
};
const key_table toml_tool_keys = KEY_TABLE_OF("[[object.tool]]", keys);

static rutile_status read_tool(scene_reader *r, toml_value *entry, rutile_tool_desc *tool) {
    memcpy(tool, &default_tool, sizeof *tool);
    TRY(toml_read_keys(r, entry, &toml_tool_keys, tool));
    const toml_value *kind = toml_member(entry, "kind");
    TRY(toml_check_kind(r, entry, &toml_tool_keys, tool->kind, kind, kind->text));
    if (tool->kind == RUTILE_TOOL_RING && !toml_member(entry, "length")) tool->length = 0.5f * tool->radius;
    return toml_error_at(r->error, entry->place, check_tool(tool, r->error));
}

rutile_status toml_read_tools(scene_reader *r, const toml_value *object, rutile_stone_desc *stone) {
    const toml_value *entries = toml_member(object, "tool");
    size_t count = toml_count(entries);
    if (count == 0) return RUTILE_OK;
    rutile_tool_desc *tools = arena_allocate(&r->memory, count, sizeof *tools);
    const rutile_tool_desc **list = arena_allocate(&r->memory, count, sizeof(const rutile_tool_desc *));
    if (!tools || !list) return FAIL_MEMORY(r->error);
    for (size_t i = 0; i < count; i++) {
        TRY(read_tool(r, entries->items[i], &tools[i]));
        list[i] = &tools[i];
    }
    stone->tools = list;
    stone->tool_count = (uint32_t)count;
    return RUTILE_OK;
}
