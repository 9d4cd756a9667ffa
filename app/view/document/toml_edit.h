/* Edits a TOML text in place, so that its comments, order and layout stay. */
#ifndef VIEW_DOCUMENT_TOML_EDIT_H
#define VIEW_DOCUMENT_TOML_EDIT_H

#include "json.h"

/* `text`, whose tree is `from`, changed so that its tree is `to`. The caller frees it. */
char *toml_edited(const char *text, json_t *from, json_t *to);

#endif
