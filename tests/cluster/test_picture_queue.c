/* The queue of whole pictures, with the test as its remote executor and its workers. */
#include "base/error.h"
#include "cluster/picture_queue_state.h"
#include "support/assorted.h"
#include "support/fake_gpu.h"

#include <stdlib.h>

static rutile_status refuse_to_share(remote_executor *self, const remote_executor_job *job, rutile_error *error) {
    return FAIL(error, RUTILE_NETWORK_FAILED, "it was shared");
}

static void do_nothing(remote_executor *self) {}
static bool begin_pictures(remote_executor *self, picture_queue *queue) { return true; }

enum { GPU_WORKER = 1 };

typedef struct farm {
    remote_executor remote;
    rutile_session *session;
    picture_queue *queue;
    picture_worker workers[3];
} farm;

static void farm_open(farm *f) {
    *f = (farm){.remote = {refuse_to_share, do_nothing, .begin_pictures = begin_pictures, .end_pictures = do_nothing}};
    assert_ok(rutile_session_create(&f->session, &test_error));
    f->session->remote_executor = &f->remote;
    assert_ok(device_group_open(&f->session->device_group, "none", 1, true, device_open, &test_error));
    assert_ok(picture_queue_create(f->session, &f->queue, &test_error));
    for (size_t i = 0; i < COUNT_OF(f->workers); i++) {
        f->workers[i] = (picture_worker){.name = "test", .device = "cpu"};
        assert_true(picture_queue_join(f->queue, &f->workers[i]));
    }
}

static void farm_close(farm *f) {
    picture_queue_destroy(f->queue);
    rutile_session_destroy(f->session);
}

static rutile_render_desc small_render(uint32_t seed) {
    rutile_render_desc desc = rutile_render_defaults();
    desc.width = 24;
    desc.height = 16;
    desc.window = (rutile_window){5, 4, 12, 8};
    desc.samples = 24;
    desc.min_samples = 4;
    desc.noise = 0.1f;
    desc.growth = 2.5f;
    desc.seed = seed;
    desc.denoise = RUTILE_OFF;
    desc.device = "none";
    desc.threads = 1;
    return desc;
}

/* The scene is gone by the time that the picture is traced. */
static void add(farm *f, rutile_render_desc desc) {
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    staged_render render;
    assert_true(picture_queue_accepts(f->queue, &desc));
    assert_ok(render_stage(f->session, scene, &desc, &render, &test_error));
    assert_ok(picture_queue_add(f->queue, &render, &test_error));
    rutile_scene_destroy(scene);
}

/* Traces the worker's picture, and delivers all but the last `lost_bytes` of the result. */
static rutile_status deliver(farm *f, picture_worker *worker, size_t lost_bytes) {
    fake_gpu gpu = {0};
    device *own = worker == &f->workers[GPU_WORKER] ? fake_gpu_open(&gpu) : NULL;
    bulk_bytes packed = {0};
    uint64_t paths;
    picture_job job = {.request = &worker->picture->request, .staged = &worker->picture->render.staged};
    if (!own) assert_ok(device_open("cpu", 1, &own, &test_error));
    assert_ok(whole_picture_answer(own, job, &packed, &paths, &test_error));
    own->kind->close(own);
    rutile_status status =
        picture_queue_deliver(f->queue, worker, packed.items, packed.count - lost_bytes, &paths, &test_error);
    free(packed.items);
    return status;
}

static bool may_take(farm *f) { return picture_queue_wait(f->queue, &(rutile_progress){0}); }

static void assert_oldest_is(farm *f, rutile_render_desc desc, size_t tracer) {
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    rutile_picture *taken, *alone;
    assert_true(may_take(f));
    assert_ok(picture_queue_take(f->queue, &desc, &taken, &test_error));
    desc.device = "cpu";
    assert_ok(rutile_render(scene, &desc, &alone, &test_error));
    assert_string_equal(taken->stats.film_hash, alone->stats.film_hash);
    assert_int_equal(taken->stats.rays, alone->stats.rays);
    assert_int_equal(taken->stats.worker_count, COUNT_OF(f->workers));
    for (size_t i = 0; i < COUNT_OF(f->workers); i++)
        assert_int_equal(taken->stats.workers[i].paths, i == tracer ? alone->stats.paths : 0);
    rutile_picture_destroy(taken);
    rutile_picture_destroy(alone);
    rutile_scene_destroy(scene);
}

static void assert_oldest_is_shared(farm *f) {
    rutile_picture *picture;
    assert_true(may_take(f));
    assert_fails(picture_queue_take(f->queue, &(rutile_render_desc){0}, &picture, &test_error), RUTILE_NETWORK_FAILED,
                 "it was shared");
}

TEST(pictures_are_taken_in_order_and_a_damaged_one_is_leased_again) {
    farm f;
    farm_open(&f);
    for (uint32_t i = 0; i < 2; i++) {
        add(&f, small_render(i));
        assert_true(picture_queue_lease(f.queue, &f.workers[i]));
    }
    assert_ok(deliver(&f, &f.workers[1], 0));
    assert_false(may_take(&f));
    assert_fails(deliver(&f, &f.workers[0], 1), RUTILE_BAD_FILE, "damaged");
    assert_true(picture_queue_lease(f.queue, &f.workers[2]));
    assert_ok(deliver(&f, &f.workers[2], 0));
    assert_oldest_is(&f, small_render(0), 2);
    assert_oldest_is(&f, small_render(1), 1);
    farm_close(&f);
}

TEST(a_picture_is_shared_only_if_idle_workers_would_finish_it_sooner) {
    farm f;
    farm_open(&f);
    add(&f, small_render(0));
    assert_true(picture_queue_lease(f.queue, &f.workers[0]));
    rutile_progress slow = {0.01, 60, .paths_a_second = 1e6}, nearly_done = {0.9, 6, .paths_a_second = 1e6};
    picture_queue_note_progress(f.queue, &f.workers[0], slow);
    assert_false(may_take(&f)); /* the other workers have not asked for work, as if they had stalled */
    assert_false(picture_queue_lease(f.queue, &f.workers[1]));
    picture_queue_note_progress(f.queue, &f.workers[0], nearly_done);
    assert_false(may_take(&f));
    picture_queue_note_progress(f.queue, &f.workers[0], slow);
    assert_oldest_is_shared(&f);
    assert_null(f.workers[0].picture);
    farm_close(&f);
}

TEST(a_picture_that_stops_advancing_is_shared) {
    farm f;
    farm_open(&f);
    add(&f, small_render(0));
    assert_true(picture_queue_lease(f.queue, &f.workers[0]));
    assert_false(picture_queue_lease(f.queue, &f.workers[1]));
    assert_false(may_take(&f));
    f.workers[0].picture->advanced_at -= 60;
    assert_oldest_is_shared(&f);
    farm_close(&f);
}

TEST(a_large_picture_is_shared_after_those_before_it) {
    farm f;
    farm_open(&f);
    add(&f, small_render(0));
    rutile_render_desc large = small_render(1);
    large.width = large.height = 64;
    large.window = (rutile_window){0};
    large.samples = RUTILE_MAX_SAMPLES;
    add(&f, large);
    assert_true(picture_queue_is_full(f.queue));
    assert_true(picture_queue_lease(f.queue, &f.workers[0]));
    assert_false(picture_queue_lease(f.queue, &f.workers[1]));
    assert_ok(deliver(&f, &f.workers[0], 0));
    assert_oldest_is(&f, small_render(0), 0);
    assert_true(picture_queue_is_full(f.queue) && may_take(&f));
    farm_close(&f);
}

TEST(the_workers_and_the_memory_bound_the_queue) {
    for (int is_short_of_memory = 0; is_short_of_memory < 2; is_short_of_memory++) {
        farm f;
        farm_open(&f);
        add(&f, small_render(0));
        f.queue->memory_limit = (is_short_of_memory ? 5 : 100) * f.queue->bytes;
        while (!picture_queue_is_full(f.queue)) add(&f, small_render(0));
        assert_int_equal(f.queue->count, is_short_of_memory ? 5 : 2 * COUNT_OF(f.workers) + 1);
        farm_close(&f);
    }
}
