/* Copies descriptions between the caller's struct size and this release's. */
#include "scene/descs.h"

#include "base/array.h"

#include <string.h>

rutile_status desc_complete(const void *given, void *full, size_t full_size, rutile_error *error) {
    if (!given) return RUTILE_OK;
    size_t size;
    memcpy(&size, given, sizeof size);
    if (size < sizeof size || size > full_size)
        return FAIL(error, RUTILE_BAD_ARGUMENT,
                    "a description's struct_size is %zu: start it from its _defaults(), with this release's header or "
                    "an older one",
                    size);
    memcpy(full, given, size);
    memcpy(full, &full_size, sizeof full_size);
    return RUTILE_OK;
}

void desc_copy_out(const void *full, void *callers) {
    size_t size = MIN(*(size_t *)callers, *(const size_t *)full);
    if (size > sizeof size) memcpy((size_t *)callers + 1, (const size_t *)full + 1, size - sizeof size);
}
