/* The .json and .cfg scenes of the original ray tracer. docs/legacy.md describes them. */
#ifndef FORMATS_LEGACY_LEGACY_H
#define FORMATS_LEGACY_LEGACY_H

#include "base/file.h"
#include "formats/scene_draft.h"

bool legacy_is_scene(const char *path);

/* These read into an empty scene, using its settings. After a failure the scene can only be destroyed. */
rutile_status legacy_read_file(const char *path, scene_draft *draft, rutile_error *error);

/* For a scene received from a server. It may open files only under the current folder. */
rutile_status legacy_read_received(const char *name, byte_span json, scene_draft *draft, rutile_error *error);

#endif
