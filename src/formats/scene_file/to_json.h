/* A scene file's keys as JSON, for a program that edits them. */
#ifndef FORMATS_SCENE_FILE_TO_JSON_H
#define FORMATS_SCENE_FILE_TO_JSON_H

#include "base/error.h"
#include "base/span.h"

/* As rutile_parse_toml. */
rutile_status toml_to_json(const char *name, byte_span file, const rutile_settings *settings, char **text, char **json,
                           rutile_error *error);

#endif
