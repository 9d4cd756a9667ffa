/* Truncated and mutated copies of a valid file, for testing any decoder. */
#ifndef TESTS_IMAGES_DAMAGE_H
#define TESTS_IMAGES_DAMAGE_H

#include "base/array.h"
#include "base/file.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

/* Decodes an image and frees it. A failure is described in `test_error`. */
typedef rutile_status decode_function(byte_span data);

/* Each copy has an allocation of just its size, so that a sanitizer sees a read past its end. */
static inline void assert_every_truncation_fails(byte_span whole, decode_function *try_image, const char *words) {
    enum { LONGEST_SIGNATURE = 8 };
    assert_ok(try_image(whole));
    for (size_t size = 0; size < whole.size; size++) {
        uint8_t *start = array_copy(whole.bytes, size, 1);
        assert_fails(try_image((byte_span){start, size}), RUTILE_BAD_FILE, size < LONGEST_SIGNATURE ? "" : words);
        free(start);
    }
}

/* Changes one to three bytes at a time. Each copy is read, or refused with `place` in the message. Gives the number
 * that were refused. */
static inline int count_refused_mutations(byte_span whole, decode_function *try_image, const char *place, int copies) {
    random_stream random = {whole.size};
    int refused = 0;
    for (int i = 0; i < copies && whole.size > 0; i++) {
        uint8_t *copy = array_copy(whole.bytes, whole.size, 1);
        for (int change = 0; change <= i % 3; change++) {
            size_t at = random_bits(&random) % whole.size;
            copy[at] = whole.bytes[at] ^ (uint8_t)(1 + random_bits(&random) % 255);
        }
        rutile_status status = try_image((byte_span){copy, whole.size});
        free(copy);
        if (status == RUTILE_OK) continue;
        assert_fails(status, RUTILE_BAD_FILE, place);
        refused++;
    }
    return refused;
}

/* Returns the first occurrence of these bytes in the file. */
static inline uint8_t *find_bytes(byte_span file, const char *bytes, size_t count) {
    uint8_t *found = memmem(file.bytes, file.size, bytes, count);
    assert_non_null(found);
    return found;
}

#endif
