#include "verify/subject.h"

#include "base/error.h"
#include "device/cpu/cpu.h"

#include <string.h>

static rutile_status open_gpu(const subject *self, const subject_way *way, uint32_t threads, device **opened,
                              rutile_error *error) {
    (void)way;
    return device_open(self->id, threads, opened, error);
}

static rutile_status open_cpu(const subject *self, const subject_way *way, uint32_t threads, device **opened,
                              rutile_error *error) {
    (void)self;
    return cpu_open_path(way->name, threads, opened, error);
}

/* A processor with only the portable path is held to itself. */
static subject cpu_subject(void) {
    static const char *const paths[MAX_WAYS] = {"avx2", "avx512"};
    subject cpu = {open_cpu, "cpu", .is_exact = true, .ways = {{.name = "portable"}}};
    for (size_t i = 0; i < MAX_WAYS; i++) {
        device *opened;
        if (cpu_open_path(paths[i], 1, &opened, NULL) != RUTILE_OK) continue;
        opened->kind->close(opened);
        cpu.ways[cpu.way_count++].name = paths[i];
    }
    cpu.way_count = MAX(cpu.way_count, 1);
    return cpu;
}

rutile_status subject_find(const char *name, subject *found, rutile_error *error) {
    device *opened;
    TRY(device_open(name, 1, &opened, error));
    *found =
        opened->is_gpu ? (subject){open_gpu, .is_gpu = true, .is_exact = opened->is_exact, GPU_WAYS} : cpu_subject();
    memcpy(found->id, opened->id, sizeof found->id);
    opened->kind->close(opened);
    return RUTILE_OK;
}

rutile_status subject_open_reference(const subject *s, uint32_t threads, device **opened, rutile_error *error) {
    return s->is_gpu ? cpu_open(threads, opened, error) : cpu_open_path("portable", threads, opened, error);
}
