/* A device that is not exact, and runs only selftests, with a test's own build of the kernel. */
#ifndef TESTS_SELFTEST_DEVICE_H
#define TESTS_SELFTEST_DEVICE_H

#include "device/gpu/driver.h"
#include "verify/harness.h"

typedef void selftest_program(const scene_view *scene, launch_data launch, uint number);

void verify_selftests(selftest_program *program, const char *groups, verify_report *report);

#endif
