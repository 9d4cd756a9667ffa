/* Objects that are cut stones, and a cut that is opened in place of a scene. */
#ifndef FORMATS_SCENE_FILE_CUTS_H
#define FORMATS_SCENE_FILE_CUTS_H

#include "formats/scene_file/reader.h"

/* The keys of a built-in cut depend on that cut, so they are read apart from the object's others. Replaces `*object` by
 * a copy without them, if it has a cut, and gives them as a table. */
rutile_status toml_take_proportions(scene_reader *r, toml_value **object, toml_value **proportions);

/* Completes a stone after toml_read_keys and adds its model, unless the scene has the same already. */
rutile_status toml_intern_stone(scene_reader *r, const file_scope *scope, const toml_value *object,
                                const toml_value *proportions, const placement_look *look, rutile_stone_desc *stone,
                                rutile_id *model);

/* Before the overrides: makes the cut at the scene's path its first object, which is named "stone". */
rutile_status toml_add_opened_cut(scene_reader *r, toml_value *root);

/* After them: hands that object the width of the settings, and the keys that the top level does not know. */
rutile_status toml_complete_opened_cut(scene_reader *r, toml_value *root);

rutile_status toml_read_tools(scene_reader *r, const toml_value *object, rutile_stone_desc *stone);

#endif
