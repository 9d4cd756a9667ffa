/* Writes the keys and values of a tree as TOML. */
#ifndef VIEW_DOCUMENT_TOML_WRITE_H
#define VIEW_DOCUMENT_TOML_WRITE_H

#include "json.h"

#define BARE_KEY_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"

/* On one line. */
void toml_put_value(json_t *value, FILE *out);

/* "a.b = value", with the names of `key` from index `first` on. With `may_break`, a long list has an item on each
 * line. */
void toml_put_pair(const json_t *key, size_t first, json_t *value, bool may_break, FILE *out);

/* True for a table and for a list of tables. */
bool toml_can_be_section(const json_t *value);

/* Writes such a value under headers, each after an empty line. */
void toml_put_sections(json_t *key, json_t *value, FILE *out);

#endif
