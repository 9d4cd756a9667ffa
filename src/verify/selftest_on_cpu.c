/* The kernel's selftests compiled for the CPU, which give the expected results. */
#include "device/gpu/driver.h"
#include "kernel/pipeline/selftest.h"
#include "verify/selftests.h"

void selftest_run_on_cpu(const scene_view *scene, uint selftest, uvec4 *words, uint32_t cases) {
    scene_view view = *scene;
    view.slots = words;
    for (uint number = 0; number < cases; number++) run_selftest(&view, selftest_launch(selftest, cases), number);
}
