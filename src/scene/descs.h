/* Binary compatibility: the caller's `_desc` structs may be shorter than this release's, as `struct_size` tells. */
#ifndef SCENE_DESCS_H
#define SCENE_DESCS_H

#include "base/error.h"
#include "scene/defaults.h"

/* Copies the caller's fields over the defaults in `full`. NULL changes nothing. */
rutile_status desc_complete(const void *given, void *full, size_t full_size, rutile_error *error);

/* Declares `full`: the caller's description with every field of this release. */
#define COMPLETE_DESC(name, given, full)        \
    rutile_##name##_desc full = default_##name; \
    TRY(desc_complete(given, &(full), sizeof(full), error))

/* Copies `full` into the caller's struct, as far as that reaches. Its `struct_size` is unchanged. */
void desc_copy_out(const void *full, void *callers);

/* An element of the caller's array of descriptions. The stride is the first one's `struct_size`. */
static inline const void *desc_in_array(const void *array, size_t index) {
    return (const char *)array + index * *(const size_t *)array;
}

#endif
