/* Where each header, key and value stands in a TOML text. toml++ keeps no comments, so edits go by these places. */
#ifndef VIEW_DOCUMENT_TOML_LAYOUT_H
#define VIEW_DOCUMENT_TOML_LAYOUT_H

#include "base/array.h"
#include "json.h"

/* A pair is a `key = value` on a line of its own. A member is in braces or brackets. */
typedef enum toml_item_kind { TOML_HEADER, TOML_PAIR, TOML_MEMBER } toml_item_kind;

typedef struct toml_item {
    toml_item_kind kind;
    json_t *key;              /* from the top level, with indices */
    size_t outer_depth;       /* the parts of the key that its header or its container gives */
    size_t start, value, end; /* offsets in the text */
} toml_item;

typedef ARRAY(toml_item) toml_layout;

/* The text must be valid TOML. The items are in its order, so a container comes before its members. */
toml_layout toml_layout_of(const char *text);
void toml_layout_free(toml_layout *layout);

/* The offset after any spaces, line ends and comments. */
size_t toml_skip_gap(const char *text, size_t at);

#endif
