/* libFuzzer's way in. RUTILE_FUZZ names the target. */
#include "fuzz/targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const fuzz_target *target = fuzz_target_named(getenv("RUTILE_FUZZ"));
    target->run(target->name, (byte_span){bytes, size});
    return 0;
}
