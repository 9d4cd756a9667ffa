/* The caller's hook between a GPU's submissions. */
#include "base/array.h"
#include "support/renders.h"
#include "support/scenes.h"
#include "support/vulkan.h"

#include <string.h>

typedef struct seen_submissions {
    uint64_t count, late, of_other_devices;
    double longest_ms;
} seen_submissions;

static void note(const rutile_submission *submission, void *user) {
    seen_submissions *seen = user;
    seen->count++;
    seen->late += submission->is_late;
    seen->of_other_devices += strcmp(submission->device, "vulkan:0") != 0;
    seen->longest_ms = MAX(seen->longest_ms, submission->milliseconds);
}

TEST(the_hook_hears_of_every_submission_and_its_time) {
    need_vulkan();
    rutile_scene *scene;
    assert_ok(rutile_scene_create(&scene, &test_error));
    set_uniform_sky(scene, 0.3f);
    add_camera(scene, 40, pose_looking(xyz(0, 0, 5), xyz(0, 0, 0)));
    rutile_render_desc desc = plain_render(16, 16, 8);
    desc.device = "vulkan:0";
    desc.max_submission_ms = 1e-6f;
    seen_submissions seen = {0};
    desc.on_submission = note;
    desc.user = &seen;
    rutile_picture *picture;
    assert_ok(rutile_render(scene, &desc, &picture, &test_error));
    const rutile_stats *stats = rutile_picture_stats(picture);
    assert_true(seen.count > 1 && seen.longest_ms > 0);
    assert_int_equal(seen.count, stats->submissions);
    assert_int_equal(seen.late, stats->late_submissions);
    assert_int_equal(seen.of_other_devices, 0);
    assert_true(seen.longest_ms == stats->longest_submission_ms);
    rutile_picture_destroy(picture);
    rutile_scene_destroy(scene);
}
