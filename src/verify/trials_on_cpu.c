#include "device/gpu/driver.h"
#include "kernel/pipeline/trials.h"
#include "verify/trials.h"

void trial_run_on_cpu(const scene_view *scene, uint trial, uvec4 *words, uint32_t cases) {
    scene_view view = *scene;
    view.slots = words;
    for (uint number = 0; number < cases; number++) run_trial(&view, trial_launch(trial, cases), number);
}
