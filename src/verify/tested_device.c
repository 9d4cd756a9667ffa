/* Finds the device under test and its execution modes. */
#include "verify/tested_device.h"

#include "base/error.h"
#include "device/cpu/cpu.h"

#include <string.h>

static rutile_status open_gpu(const tested_device *self, const execution_mode *mode, uint32_t threads, device **opened,
                              rutile_error *error) {
    (void)mode;
    return device_open(self->id, threads, opened, error);
}

static rutile_status open_cpu(const tested_device *self, const execution_mode *mode, uint32_t threads, device **opened,
                              rutile_error *error) {
    (void)self;
    return cpu_open_path(mode->name, threads, opened, error);
}

/* On a processor without SIMD paths, the portable path is compared with itself. */
static tested_device cpu_under_test(void) {
    static const char *const paths[MAX_MODES] = {"avx2", "avx512"};
    tested_device cpu = {open_cpu, "cpu", .is_exact = true, .modes = {{.name = "portable"}}};
    for (size_t i = 0; i < MAX_MODES; i++) {
        device *opened;
        if (cpu_open_path(paths[i], 1, &opened, NULL) != RUTILE_OK) continue;
        opened->kind->close(opened);
        cpu.modes[cpu.mode_count++].name = paths[i];
    }
    cpu.mode_count = MAX(cpu.mode_count, 1);
    return cpu;
}

rutile_status tested_device_find(const char *name, tested_device *tested, rutile_error *error) {
    device *opened;
    TRY(device_open(name, 1, &opened, error));
    *tested = opened->is_gpu ? (tested_device){open_gpu, .is_gpu = true, .is_exact = opened->is_exact, GPU_MODES}
                             : cpu_under_test();
    memcpy(tested->id, opened->id, sizeof tested->id);
    opened->kind->close(opened);
    return RUTILE_OK;
}

rutile_status reference_device_open(const tested_device *s, uint32_t threads, device **opened, rutile_error *error) {
    return s->is_gpu ? cpu_open(threads, opened, error) : cpu_open_path("portable", threads, opened, error);
}
