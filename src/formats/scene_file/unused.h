/* Warnings about keys that have no effect, given the other keys of their table. */
#ifndef FORMATS_SCENE_FILE_UNUSED_H
#define FORMATS_SCENE_FILE_UNUSED_H

#include "formats/scene_file/reader.h"

typedef struct key_rule {
    const char *keys; /* as in "a|b" */
    bool applies;
    const char *why;
    bool is_for_others; /* the rule applies to every key except those and the labels */
} key_rule;

/* Each key gets the first rule that applies to it. Once a key of the table is set from outside, the file's own keys
 * get none, as they were written for the table as it was. `table` may be NULL. */
void toml_warn_of_unused(scene_reader *r, const toml_value *table, const key_rule *rules, size_t count);

#define WARN_OF_UNUSED(r, table, ...) \
    toml_warn_of_unused(r, table, (const key_rule[]){__VA_ARGS__}, sizeof((key_rule[]){__VA_ARGS__}) / sizeof(key_rule))

/* `material` is what the entry's keys made. `follows_index` says whether its reflectance head on is that of `ior`. */
void toml_warn_of_unused_in_material(scene_reader *r, const toml_value *entry, const file_material *material,
                                     bool follows_index);
void toml_warn_of_unused_in_stone(scene_reader *r, const toml_value *entry, const rutile_material_desc *stone);

#endif
