#include "base/digest.h"

#include <string.h>
#include <xxhash.h>

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    const uint64_t both[] = {digest, XXH3_64bits(bytes, size)};
    return XXH3_64bits(both, sizeof both);
}

uint64_t digest_text(uint64_t digest, const char *text) {
    return digest_bytes(digest, text, text ? strlen(text) + 1 : 0);
}
