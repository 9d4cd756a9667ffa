/* Checkpoints with GPUs and remote executors, and films whose checksum is right but whose content is not. */
#include "base/file.h"
#include "render/film_file.h"
#include "render/render.h"
#include "support/assorted.h"
#include "support/fake_gpu.h"
#include "support/renders.h"
#include "support/scratch.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static fake_gpu fake;

static rutile_status open_fake(const char *name, uint32_t threads, device **opened, rutile_error *error) {
    if (strcmp(name, "gpu") != 0) return device_open(name, threads, opened, error);
    *opened = fake_gpu_open(&fake);
    return RUTILE_OK;
}

/* A render with adaptive rounds, a margin and the probe. */
static rutile_render_desc checkpointed_render(const char *path) {
    rutile_render_desc desc = plain_render(20, 24, 14);
    desc.noise = 0.2f;
    desc.min_samples = 4;
    desc.window = (rutile_window){6, 12, 8, 6};
    desc.aovs = 1u << RUTILE_AOV_DEPTH;
    desc.checkpoint = path;
    desc.checkpoint_seconds = 1e-3f;
    return desc;
}

static rutile_status render_with(remote_executor *remote, rutile_render_desc desc, rutile_picture **picture) {
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    rutile_session session = {.open = open_fake, .remote_executor = remote};
    rutile_status status = rutile_session_render(&session, scene, &desc, picture, &test_error);
    rutile_scene_destroy(scene);
    return status;
}

static void assert_resumes_to_the_reference_film(const char *path) {
    rutile_picture *lone, *resumed;
    assert_ok(render_with(NULL, checkpointed_render(NULL), &lone));
    assert_ok(render_with(NULL, checkpointed_render(path), &resumed));
    assert_string_equal(resumed->stats.film_hash, lone->stats.film_hash);
    assert_memory_equal(resumed->film.pixels.sums, lone->film.pixels.sums,
                        film_pixel_count(&lone->film) * lone->film.pixels.channels * sizeof(uint64_t));
    assert_int_equal(resumed->stats.warning_count, 0);
    rutile_picture_destroy(lone);
    rutile_picture_destroy(resumed);
}

TEST(the_cpu_goes_on_from_a_gpu_that_was_lost) {
    const char *path = scratch_path("kept.film");
    rutile_render_desc desc = checkpointed_render(path);
    desc.device = "gpu";
    rutile_picture *picture;
    fake = (fake_gpu){0};
    assert_ok(render_with(NULL, desc, &picture));
    rutile_picture_destroy(picture);
    unlink(path);
    fake = (fake_gpu){.lost_at = fake.submissions - 1};
    assert_int_equal(render_with(NULL, desc, &picture), RUTILE_DEVICE_FAILED);
    assert_true(picture->stats.mean_samples > 0);
    rutile_picture_destroy(picture);
    assert_resumes_to_the_reference_film(path);
}

/* A remote executor that never delivers its first unit of samples. It delivers the rest of that round, and fails once
 * those are on disk. */
typedef struct failing_remote_executor {
    remote_executor base;
    remote_executor_job job;
    pthread_t thread;
    const char *copy; /* a copy of the checkpoint, as a kill would have left it */
} failing_remote_executor;

static bool has_samples(const char *path) {
    stored_film stored;
    bool has = false;
    if (film_file_read(path, &stored, NULL) == RUTILE_OK)
        for (size_t i = 0; i < film_pixel_count(&stored.film); i++) has |= stored.film.counts[i] > 0;
    stored_film_free(&stored);
    return has;
}

static void *work_and_fail(void *context) {
    failing_remote_executor *self = context;
    film_sums sums = self->job.film;
    size_t words = (size_t)sums.window.width * sums.window.height * sums.channels;
    sums.sums = calloc(words, sizeof *sums.sums);
    device *cpu;
    device_open("cpu", 1, &cpu, NULL);
    cpu->kind->load(cpu, &(device_job){self->job.staged, sums}, NULL);
    pixel_list pixels = {0};
    for (bool keeps_one = false; !has_samples(self->job.desc->checkpoint);) {
        lease taken;
        pixel_work work;
        trace_stats traced = {0};
        if (!remote_executor_acquire(self->job.tracing, (remote_worker){&(worker_speed){.min_paths = 100}}, &taken,
                                     &pixels, &work)) {
            usleep(1000);
        } else if (!keeps_one && work.first_sample == 0) {
            keeps_one = true;
        } else {
            memset(sums.sums, 0, words * sizeof *sums.sums);
            cpu->kind->trace(cpu, work, &traced, NULL);
            remote_executor_deliver(self->job.tracing, &taken.number, 1, sums, traced);
        }
    }
    link(self->job.desc->checkpoint, self->copy);
    remote_executor_fail(self->job.tracing, &(rutile_error){RUTILE_DEVICE_FAILED, "the cluster is gone"});
    cpu->kind->close(cpu);
    free(pixels.items);
    free(sums.sums);
    return NULL;
}

static rutile_status begin(remote_executor *base, const remote_executor_job *job, rutile_error *error) {
    failing_remote_executor *self = (failing_remote_executor *)base;
    self->job = *job;
    assert_int_equal(pthread_create(&self->thread, NULL, work_and_fail, self), 0);
    return RUTILE_OK;
}

static void wake(remote_executor *base) {}
static void end(remote_executor *base) { pthread_join(((failing_remote_executor *)base)->thread, NULL); }

TEST(a_render_with_only_a_remote_executor_is_saved_while_units_are_out) {
    failing_remote_executor remote = {{.begin = begin, .wake = wake, .end = end}, .copy = scratch_path("killed.film")};
    rutile_render_desc desc = checkpointed_render(scratch_path("kept.film"));
    desc.device = "none";
    rutile_picture *picture;
    assert_fails(render_with(&remote.base, desc, &picture), RUTILE_DEVICE_FAILED, "the cluster is gone");
    rutile_picture_destroy(picture);
    assert_resumes_to_the_reference_film(remote.copy);
    assert_resumes_to_the_reference_film(desc.checkpoint);
    remote.base.begin = NULL; /* a finished film needs no remote executor */
    assert_ok(render_with(&remote.base, desc, &picture));
    rutile_picture_destroy(picture);
}

static bool stop_after_a_sample(const rutile_progress *progress, void *user) { return progress->fraction == 0; }

TEST(an_unfinished_shard_is_not_merged) {
    const char *path = scratch_path("shard.film");
    rutile_render_desc desc = plain_render(8, 8, RUTILE_MAX_SAMPLES);
    desc.shard = (rutile_shard){1, 2};
    desc.progress = stop_after_a_sample;
    rutile_picture *picture;
    assert_int_equal(render_with(NULL, desc, &picture), RUTILE_CANCELLED);
    assert_fails(rutile_picture_write(picture, scratch_path("a.png"), NULL, &test_error), RUTILE_BAD_ARGUMENT, ".film");
    assert_ok(rutile_picture_write(picture, path, NULL, &test_error));
    rutile_picture_destroy(picture);
    assert_fails(rutile_picture_merge(&path, 1, NULL, &picture, &test_error), RUTILE_BAD_FILE, "1/2 is unfinished");
}

static bool render_again(const rutile_progress *progress, void *user) {
    if (progress->fraction < 1) return true;
    rutile_picture *picture;
    assert_fails(render_with(NULL, checkpointed_render(scratch_path("shared.film")), &picture), RUTILE_BAD_FILE,
                 "is in use");
    *(bool *)user = true;
    return true;
}

TEST(two_renders_of_one_process_cannot_share_a_checkpoint) {
    bool was_tried = false;
    rutile_render_desc desc = checkpointed_render(scratch_path("shared.film"));
    desc.progress = render_again;
    desc.user = &was_tried;
    rutile_picture *picture;
    assert_ok(render_with(NULL, desc, &picture));
    rutile_picture_destroy(picture);
    assert_true(was_tried);
    assert_resumes_to_the_reference_film(desc.checkpoint);
}

TEST(padding_is_no_part_of_a_job) {
    _Static_assert(offsetof(sun_data, illuminant) + sizeof(uint) < sizeof(sun_data), "a sun ends in padding");
    sun_data suns[300] = {0};
    staged_scene staged = {.suns = {suns, COUNT_OF(suns)}};
    uint64_t digest = job_digest(&staged, 0);
    ((uint8_t *)suns)[sizeof suns - 1] = 1;
    assert_int_equal(job_digest(&staged, 0), digest);
    suns[COUNT_OF(suns) - 1].illuminant = 1;
    assert_int_not_equal(job_digest(&staged, 0), digest);
}

TEST(a_finished_checkpoint_gives_a_picture_even_if_its_film_is_empty) {
    rutile_render_desc desc = checkpointed_render(scratch_path("emptied.film"));
    rutile_picture *picture;
    assert_ok(render_with(NULL, desc, &picture));
    rutile_picture_destroy(picture);
    stored_film stored;
    film_bytes bytes = {0};
    assert_ok(film_file_read(desc.checkpoint, &stored, &test_error));
    memset(stored.film.counts, 0, film_pixel_count(&stored.film) * sizeof *stored.film.counts);
    assert_ok(film_file_encode(&stored, &bytes, &test_error));
    assert_ok(film_file_save(&bytes, desc.checkpoint, &test_error));
    assert_ok(render_with(NULL, desc, &picture));
    assert_true(picture && picture->stats.mean_samples == 0);
    rutile_picture_destroy(picture);
    stored_film_free(&stored);
    free(bytes.items);
}

static rutile_status merge_with_valid_checksum(uint8_t *bytes, size_t size) {
    memcpy(bytes + size, &(uint64_t){XXH3_64bits(bytes, size)}, sizeof(uint64_t));
    const char *path = scratch_write("changed.film", bytes, size + sizeof(uint64_t));
    rutile_picture *picture;
    rutile_status status = rutile_picture_merge(&path, 1, NULL, &picture, &test_error);
    if (picture) {
        float *rgba = calloc(film_pixel_count(&picture->film), 4 * sizeof *rgba);
        rutile_picture_read(picture, rgba, 0);
        free(rgba);
    }
    rutile_picture_destroy(picture);
    return status;
}

TEST(no_field_of_a_film_is_trusted) {
    enum { FIELD_BYTES = 220 };
    byte_span file;
    assert_ok(file_read(SOURCE_FOLDER "/tests/command/films/version_1.film", &file, &test_error));
    uint8_t *bytes = malloc(file.size);
    size_t size = file.size - sizeof(uint64_t), refused = 0;
    random_stream random = {1};
    for (size_t at = 0; at < size; at += at < FIELD_BYTES ? 1 : 97) {
        memcpy(bytes, file.bytes, size);
        assert_int_equal(merge_with_valid_checksum(bytes, at), RUTILE_BAD_FILE);
        memcpy(bytes, file.bytes, size);
        bytes[at] ^= (uint8_t)(1 + random_bits(&random) % 255);
        rutile_status status = merge_with_valid_checksum(bytes, size);
        assert_true(status == RUTILE_OK || status == RUTILE_BAD_FILE || status == RUTILE_BAD_ARGUMENT);
        refused += status != RUTILE_OK;
    }
    assert_true(refused > 50);
    free(bytes);
    file_free(&file);
}
