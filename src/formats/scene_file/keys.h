/* The keys that a table of a scene file may hold, and the reading of them into a struct. */
#ifndef FORMATS_SCENE_FILE_KEYS_H
#define FORMATS_SCENE_FILE_KEYS_H

#include "formats/scene_file/tree.h"

typedef struct scene_reader scene_reader;

typedef enum key_type {
    /* These are only checked, and then found again by toml_member. */
    KEY_ANY,
    KEY_NAME, /* a string */
    KEY_TABLE,
    KEY_ENTRIES, /* a list of tables */
    KEY_NAMED,   /* a table of tables */
    /* These fill a field. */
    KEY_FLOATS,
    KEY_DOUBLES,
    KEY_COLOR,
    KEY_INTEGER,
    KEY_SWITCH,
    KEY_TEXT,
    KEY_CHOICE,
    KEY_CUSTOM,
} key_type;

typedef struct file_key {
    const char *name;
    key_type type;
    size_t offset, count;
    float least, most;
    const char *choices; /* "swing|loop|once", in the order of an enumeration from 0 */
    rutile_status (*read)(scene_reader *r, toml_value *value, void *field);
    bool accepts_scalar; /* a single number fills every component */
    bool is_required;
    const char *alternatives; /* keys that cannot be given with this one, unless this is an override */
    uint32_t kinds;           /* bits of the kinds of entry that use it; 0: all */
} file_key;

/* For the rows of a table that fills the struct KEYS_INTO. */
#define KEY_FIELD(key_type, field) .type = key_type, .offset = offsetof(KEYS_INTO, field)
#define KEY_RANGE(field, item, low, high) \
    .count = sizeof(((KEYS_INTO *)0)->field) / sizeof(item), .least = (low), .most = (high)
#define FLOATS(field, low, high) KEY_FIELD(KEY_FLOATS, field), KEY_RANGE(field, float, low, high)
#define VECTOR(field) KEY_FIELD(KEY_DOUBLES, field), .count = 3, .least = -MAX_LENGTH, .most = MAX_LENGTH
#define COLOR(field, high) KEY_FIELD(KEY_COLOR, field), .count = 3, .most = (high), .accepts_scalar = true
#define INTEGER(field, low, high) KEY_FIELD(KEY_INTEGER, field), KEY_RANGE(field, uint32_t, low, high)
#define SWITCH(field) KEY_FIELD(KEY_SWITCH, field)
#define TEXT(field) KEY_FIELD(KEY_TEXT, field)
#define CHOICE(field, words) KEY_FIELD(KEY_CHOICE, field), .choices = (words)
#define CUSTOM(field, function) KEY_FIELD(KEY_CUSTOM, field), .read = (function)

/* What every entry may have. */
#define ENTRY_KEYS \
    {"id", .type = KEY_NAME}, { "authoring", .type = KEY_ANY }

typedef struct key_table {
    const char *title; /* in messages, and of its section in the manual */
    const file_key *keys;
    size_t count;
} key_table;

#define KEY_TABLE_OF(title, keys) \
    { title, keys, COUNT_OF(keys) }

/* Every table, for the test of the manual. It ends with NULL. */
extern const key_table *const scene_file_tables[];

/* NULL if there is none of that name. */
const file_key *toml_key_named(const key_table *keys, const char *name);

/* An absent key leaves its field as it is, and so does an absent table. */
rutile_status toml_read_keys(scene_reader *r, toml_value *table, const key_table *keys, void *into);

/* For a table whose keys fill no field. */
static inline rutile_status toml_check_keys(scene_reader *r, toml_value *table, const key_table *keys) {
    return toml_read_keys(r, table, keys, &(char){0});
}

/* Refuses keys that this kind does not use, unless an override of `selector` made it that kind. `selector` may be NULL.
 */
rutile_status toml_check_kind(scene_reader *r, const toml_value *table, const key_table *keys, unsigned kind,
                              const toml_value *selector, const char *kind_name);

/* `what` names the value in a message. */
rutile_status toml_read_value(scene_reader *r, toml_value *value, const char *what, const file_key *key, void *field);
rutile_status toml_check_text(scene_reader *r, const toml_value *value, const char *what);
rutile_status toml_fail_type(scene_reader *r, const toml_value *value, const char *what, const char *expected);
void toml_warn_of_no_effect(scene_reader *r, const toml_value *value, const char *why);

/* For a key that takes a list, or one item of it. */
static inline size_t count_of_one_or_more(const toml_value *value) {
    return !value ? 0 : value->type == IS_LIST ? value->count : 1;
}

static inline toml_value *one_or_more(toml_value *value, size_t index) {
    return value->type == IS_LIST ? value->items[index] : value;
}

#endif
