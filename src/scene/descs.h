/* Descriptions as callers of any release compiled them. */
#ifndef SCENE_DESCS_H
#define SCENE_DESCS_H

#include "base/error.h"
#include "scene/defaults.h"

/* Lays the caller's fields over the defaults in `full`. NULL changes nothing. */
rutile_status desc_complete(const void *given, void *full, size_t full_size, rutile_error *error);

/* Declares `full`: the caller's description with every field of this release. */
#define COMPLETE_DESC(name, given, full)        \
    rutile_##name##_desc full = default_##name; \
    TRY(desc_complete(given, &(full), sizeof(full), error))

/* The other way: as many fields as the caller knows. Its description keeps its size. */
void desc_copy_out(const void *full, void *callers);

/* The descriptions in an array lie as far apart as the first says. */
static inline const void *desc_in_array(const void *array, size_t index) {
    return (const char *)array + index * *(const size_t *)array;
}

#endif
