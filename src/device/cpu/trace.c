/* Run-time choice of the traversal's instruction set. */
#include "device/cpu/trace.h"

#include "base/error.h"
#include "base/processor.h"

#include <string.h>

rutile_status trace_pick(const char *asked, trace_function **function, rutile_error *error) {
    const struct {
        const char *name;
        trace_function *function;
        bool is_available;
    } fastest_first[] = {
#ifdef __x86_64__
        {"avx512", trace_avx512, processor_has_avx512()},
        {"avx2", trace_avx2, true},
#endif
        {"portable", trace_portable, true},
    };
    for (size_t i = 0; i < COUNT_OF(fastest_first); i++) {
        *function = fastest_first[i].function;
        if (fastest_first[i].is_available && (!asked || !*asked || strcmp(asked, fastest_first[i].name) == 0))
            return RUTILE_OK;
    }
    return FAIL(error, RUTILE_NO_DEVICE, "RUTILE_SIMD=%s: this processor has no such path (portable, avx2, avx512)",
                asked);
}
