/* A device that is not exact, and runs only trials, with a test's own build of the kernel. */
#ifndef TESTS_TRIAL_DEVICE_H
#define TESTS_TRIAL_DEVICE_H

#include "device/gpu/driver.h"
#include "verify/harness.h"

typedef void trial_program(const scene_view *scene, launch_data launch, uint number);

void verify_trials(trial_program *program, const char *groups, findings *found);

#endif
