/* A fake device that is not bit-exact and runs only selftests, with a copy of the kernel that the test compiles
 * itself. */
#ifndef TESTS_SELFTEST_DEVICE_H
#define TESTS_SELFTEST_DEVICE_H

#include "device/gpu/driver.h"
#include "verify/harness.h"

typedef void selftest_program(const scene_view *scene, launch_data launch, uint number);

void verify_selftests(selftest_program *program, const char *groups, verify_report *report);

#endif
