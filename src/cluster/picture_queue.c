/* The queue as the thread that renders sees it: which pictures suit it, starting and stopping, and taking results. */
#include "cluster/picture_queue_state.h"

#include "base/error.h"
#include "base/os/memory.h"
#include "finish/picture_denoise.h"

#include <stdlib.h>
#include <string.h>

/* Queued pictures take at most this share of the machine's memory, beside the one that was added last. */
#define MEMORY_SHARE 0.25

/* A picture is large if a worker's loss would waste more than MAX_PATHS, or its result would take more than
 * MAX_RESULT_BYTES, or the memory would not hold MIN_QUEUED of its size. */
#define MAX_PATHS 0x1p30
enum { MAX_RESULT_BYTES = 1 << 30, MIN_QUEUED = 4 };

/* The queue has room for this many pictures for each worker, so that one waits when it finishes another. */
enum { PICTURES_A_WORKER = 2 };

#define WAIT_SECONDS 0.1

/* ---- Starting and stopping ---- */

void picture_queue_stop(picture_queue *q) {
    if (!q->is_running) return;
    picture_queue_fail(q);
    remote_executor *remote = q->session->remote_executor;
    remote->end_pictures(remote);
    if (q->has_local_thread) thread_join(q->local_thread);
    while (q->workers.count > 0) picture_queue_leave(q, q->workers.items[q->workers.count - 1]);
    if (q->has_local_failed) device_group_close(&q->session->device_group);
    q->is_running = q->has_local_thread = q->has_local_failed = false;
}

/* If something fails, the queue stays stopped and its pictures are shared. */
static void start(picture_queue *q) {
    const device_group *group = &q->session->device_group;
    remote_executor *remote = q->session->remote_executor;
    if (q->is_running || !group->names || (group->count > 0 && !group->members[0].device)) return;
    workers_free(&q->local_devices);
    if (!device_group_list_workers(group, &q->local_devices)) return;
    for (size_t i = 0; i < q->local_devices.count; i++) q->local_devices.items[i].paths = 0;
    memcpy(q->devices, group->ids, sizeof q->devices);
    q->must_stop = false;
    q->is_running = remote->begin_pictures(remote, q);
    if (q->is_running && group->count > 0 && picture_queue_join(q, &q->local)) {
        q->has_local_thread = thread_start(&q->local_thread, picture_leases_run_local, q) == 0;
        if (!q->has_local_thread) picture_queue_stop(q);
    }
}

rutile_status picture_queue_create(rutile_session *session, picture_queue **queue, rutile_error *error) {
    picture_queue *q = *queue = malloc(sizeof *q);
    if (!q) return FAIL_MEMORY(error);
    *q = (picture_queue){.session = session,
                         .memory_limit = (uint64_t)(MEMORY_SHARE * (double)physical_memory_bytes()),
                         .lock = MUTEX_INITIALIZER,
                         .changed = CONDITION_INITIALIZER};
    TAILQ_INIT(&q->pictures);
    return RUTILE_OK;
}

void picture_queue_destroy(picture_queue *q) {
    if (!q) return;
    picture_queue_stop(q);
    while (q->count > 0) picture_queue_discard(q);
    workers_free(&q->local_devices);
    free(q->workers.items);
    condition_destroy(&q->changed);
    mutex_destroy(&q->lock);
    free(q);
}

/* ---- Adding ---- */

bool picture_queue_accepts(const picture_queue *q, const rutile_render_desc *desc) {
    return !desc->checkpoint && desc->time_limit == 0 && !desc->preview && !desc->on_submission &&
           !render_has_further_passes(desc) &&
           device_group_was_opened_with(&q->session->device_group, desc->device, desc->threads);
}

/* A worker denoises only what the server would denoise on its CPU, and without cropping it first. */
static uint64_t denoiser_for(const picture_queue *q, const staged_render *render) {
    const film_header *header = &render->picture->header;
    bool is_on_cpu = strcmp(q->devices, "none") == 0 || strcmp(q->devices, "cpu") == 0;
    bool has_margin = memcmp(&render->window, &header->window, sizeof render->window) != 0;
    return header->wants_denoising && header->shard.count == 0 && is_on_cpu && !has_margin ? denoiser_fingerprint() : 0;
}

/* The scene is held twice: as it is, and compressed. */
static uint64_t memory_for(const staged_render *render, size_t result_bytes) {
    uint64_t scene_bytes = 0;
#define ADD_SIZE(type, name) scene_bytes += render->staged.name.count * sizeof(type);
    TRANSFERRED_ARRAYS(ADD_SIZE)
    return 2 * scene_bytes + result_bytes;
}

static void write_request(const picture_queue *q, queued_picture *picture) {
    const rutile_render_desc *desc = &picture->render.desc;
    picture_request *request = &picture->request;
    scene_transfer_create(&picture->render.staged, &picture->scene);
    request->manifest = picture->scene.manifest;
    request->window = picture->render.window;
    request->samples = desc->samples;
    request->min_samples = desc->min_samples;
    request->noise = desc->noise;
    request->growth = desc->growth;
    request->pipeline = desc->pipeline;
    request->max_submission_ms = desc->max_submission_ms;
    request->denoiser = denoiser_for(q, &picture->render);
}

rutile_status picture_queue_add(picture_queue *q, staged_render *render, rutile_error *error) {
    rutile_window window = render->window;
    size_t result_bytes = whole_picture_max_size(window, render->staged.job.film_channels);
    uint64_t bytes = memory_for(render, result_bytes);
    bool is_large = (double)window.width * window.height * render->desc.samples > MAX_PATHS ||
                    result_bytes > MAX_RESULT_BYTES || bytes * MIN_QUEUED > q->memory_limit;
    if (!is_large) TRY(stage_copy_borrowed(&render->staged, error));
    queued_picture *picture = calloc(1, sizeof *picture);
    if (!picture) return FAIL_MEMORY(error);
    picture->render = *render;
    picture->bytes = bytes;
    picture->is_large = is_large;
    *render = (staged_render){0};
    if (!is_large) {
        start(q);
        write_request(q, picture);
    }

    mutex_lock(&q->lock);
    TAILQ_INSERT_TAIL(&q->pictures, picture, links);
    q->count++;
    q->bytes += picture->bytes;
    condition_broadcast(&q->changed);
    mutex_unlock(&q->lock);
    if (q->is_running) q->session->remote_executor->wake(q->session->remote_executor);
    return RUTILE_OK;
}

bool picture_queue_is_full(picture_queue *q) {
    mutex_lock(&q->lock);
    const queued_picture *newest = TAILQ_LAST(&q->pictures, picture_list);
    bool is_full =
        newest && (newest->is_large || q->count > PICTURES_A_WORKER * q->workers.count || q->bytes >= q->memory_limit);
    mutex_unlock(&q->lock);
    return is_full;
}

/* ---- Taking ---- */

bool picture_queue_has_result(picture_queue *q) {
    mutex_lock(&q->lock);
    bool has_result = TAILQ_FIRST(&q->pictures)->result;
    mutex_unlock(&q->lock);
    return has_result;
}

void picture_queue_discard(picture_queue *q) {
    if (!picture_queue_has_result(q)) picture_queue_stop(q);
    mutex_lock(&q->lock);
    queued_picture *oldest = TAILQ_FIRST(&q->pictures);
    TAILQ_REMOVE(&q->pictures, oldest, links);
    q->count--;
    q->bytes -= oldest->bytes;
    mutex_unlock(&q->lock);
    scene_transfer_free(&oldest->scene);
    staged_render_free(&oldest->render);
    if (oldest->result) picture_destroy(oldest->result);
    free(oldest);
}

static bool is_ready(const picture_queue *q) {
    const queued_picture *oldest = TAILQ_FIRST(&q->pictures);
    return oldest->result || oldest->is_large || !q->is_running || q->must_stop || picture_leases_favour_sharing(q);
}

bool picture_queue_wait(picture_queue *q, rutile_progress *progress) {
    mutex_lock(&q->lock);
    if (!is_ready(q)) condition_wait_for(&q->changed, &q->lock, WAIT_SECONDS);
    bool may_take = is_ready(q);
    *progress = (rutile_progress){0, -1, q->devices, 0};
    for (const queued_picture *picture = TAILQ_FIRST(&q->pictures); picture; picture = TAILQ_NEXT(picture, links))
        if (picture->result || picture->is_leased)
            progress->fraction += picture->result ? 1 : picture->progress.fraction;
    for (size_t i = 0; i < q->workers.count; i++)
        if (q->workers.items[i]->picture) progress->paths_a_second += q->workers.items[i]->paths_a_second;
    mutex_unlock(&q->lock);
    return may_take;
}

rutile_status picture_queue_take(picture_queue *q, const rutile_render_desc *callbacks, rutile_picture **picture,
                                 rutile_error *error) {
    queued_picture *oldest = TAILQ_FIRST(&q->pictures);
    rutile_status status = RUTILE_OK;
    if (!picture_queue_has_result(q)) picture_queue_stop(q);
    if (oldest->result) {
        *picture = render_adopt_film(q->session, &oldest->render, oldest->result);
    } else {
        oldest->render.desc.progress = callbacks->progress;
        oldest->render.desc.on_warning = callbacks->on_warning;
        oldest->render.desc.user = callbacks->user;
        status = render_trace_staged(q->session, &oldest->render, picture, error);
    }
    picture_queue_discard(q);
    return status;
}
