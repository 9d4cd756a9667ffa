/* The dispatcher's loop: sending units, receiving replies, and scheduling reductions. */
#include "mpi/dispatch.h"

#include "base/error.h"
#include "base/os/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Progress and checkpoints see only reduced sums, but a reduction idles every rank until the slowest reaches it. So the
 * interval between reductions grows with the elapsed time, up to LATER_REDUCTION_SECONDS, and further if reductions
 * would take more than REDUCTION_SHARE of the time. */
#define FIRST_REDUCTION_SECONDS 1.0
#define LATER_REDUCTION_SECONDS 20.0
#define REDUCTION_SHARE 0.02

enum { POLLS_A_SECOND = 1000, IDLE_POLLS_A_SECOND = 10 };

void dispatcher_wake(dispatcher *d, bool must_end) {
    mutex_lock(&d->lock);
    d->is_woken = true;
    d->must_end |= must_end;
    condition_signal(&d->changed);
    mutex_unlock(&d->lock);
}

/* Sleeps until woken or until the next poll, and returns false if the thread must end. MPI cannot wake a thread, so
 * replies are polled. */
static bool wait_for_work(dispatcher *d, bool may_sleep) {
    double seconds = 1.0 / (d->units_in_flight > 0 ? POLLS_A_SECOND : IDLE_POLLS_A_SECOND);
    mutex_lock(&d->lock);
    if (may_sleep && !d->is_woken) condition_wait_for(&d->changed, &d->lock, seconds);
    d->is_woken = false;
    bool goes_on = !d->must_end;
    mutex_unlock(&d->lock);
    return goes_on;
}

static void fail(dispatcher *d, const rutile_error *why) {
    d->has_failed = true;
    remote_executor_fail(d->job.tracing, why);
}

/* ---- Units ---- */

static bool write_work_message(dispatcher *d, work_unit unit, pixel_work work, sent_unit *to) {
    to->message.count = 0;
    if (!mask_pack(unit, work, &d->mask) || !ARRAY_RESERVE(to->message, sizeof(work_message) + d->mask.count))
        return false;
    to->message.count = sizeof(work_message) + d->mask.count;
    work_message *o = memcpy(to->message.items, &(work_message){WORK_TRACE, unit}, sizeof *o);
    if (d->mask.count > 0) memcpy(o->pixel_mask, d->mask.items, d->mask.count);
    return true;
}

static bool hold(dispatcher *d, lease taken) {
    d->held_rows = area_union(d->held.count > 0 ? d->held_rows : taken.unit, taken.unit);
    return ARRAY_PUSH(d->held, taken.number);
}

static void send_unit(dispatcher *d, int index, remote_worker requester) {
    rank_state *f = &d->ranks[index];
    sent_unit *sent = &f->units[f->sent % UNITS_IN_FLIGHT];
    lease taken;
    pixel_work work;
    if (!remote_executor_acquire(d->job.tracing, requester, &taken, &d->pixels, &work)) return;
    if (!write_work_message(d, taken.unit, work, sent) || !hold(d, taken)) {
        fail(d, &MEMORY_ERROR);
        return;
    }
    sent->paths = taken.unit.first_sample == PROBE_SAMPLE ? 0 : taken.paths;
    MPI_Isend(sent->message.items, (int)sent->message.count, MPI_BYTE, index + 1, TAG_WORK, MPI_COMM_WORLD,
              &sent->request);
    f->sent++;
    d->units_in_flight++;
}

/* Every rank gets a first unit before any gets a second. */
static void send_units(dispatcher *d) {
    double all = 0, fastest = 0;
    for (int i = 0; i < d->count; i++) {
        all += d->ranks[i].speed.paths_a_second;
        fastest = MAX(fastest, d->ranks[i].speed.paths_a_second);
    }
    for (uint64_t depth = 0; depth < UNITS_IN_FLIGHT; depth++) {
        for (int i = 0; i < d->count && !d->has_failed; i++) {
            const rank_state *f = &d->ranks[i];
            double own = f->speed.paths_a_second;
            if (f->sent - f->answered == depth) send_unit(d, i, (remote_worker){&f->speed, all - own, own == fastest});
        }
    }
}

static void add_stats(trace_stats *sum, trace_stats more) {
    sum->rays += more.rays;
    sum->nonfinite += more.nonfinite;
    sum->submissions += more.submissions;
    sum->late_submissions += more.late_submissions;
    sum->longest_submission = MAX(sum->longest_submission, more.longest_submission);
}

/* Receives the reply to a rank's oldest unit or, if it has none, to a WORK_COLLECT. */
static void receive_reply(dispatcher *d, int rank) {
    rank_state *f = &d->ranks[rank - 1];
    reply answer;
    MPI_Recv(&answer, sizeof answer, MPI_BYTE, rank, TAG_REPLY, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    add_stats(&d->held_stats, answer.stats);
    if (answer.failure.status != RUTILE_OK && !d->has_failed) {
        error_at(&answer.failure, answer.failure.status, "%s", d->workers[rank - 1].name);
        fail(d, &answer.failure);
    }
    if (f->answered == f->sent) return;
    sent_unit *done = &f->units[f->answered++ % UNITS_IN_FLIGHT];
    await_request(&done->request);
    d->units_in_flight--;
    f->held_paths += done->paths;
    if (done->paths > 0) speed_update(&f->speed, done->paths, answer.seconds);
}

/* Receives all pending replies. Returns false if there were none. */
static bool receive_replies(dispatcher *d) {
    for (bool has_any = false;; has_any = true) {
        MPI_Status status;
        int has_come;
        MPI_Iprobe(MPI_ANY_SOURCE, TAG_REPLY, MPI_COMM_WORLD, &has_come, &status);
        if (!has_come) return has_any;
        receive_reply(d, status.MPI_SOURCE);
    }
}

static void await_replies(dispatcher *d, size_t count) {
    for (MPI_Status status; count > 0; count--) {
        await_message(MPI_ANY_SOURCE, TAG_REPLY, &status);
        receive_reply(d, status.MPI_SOURCE);
    }
}

/* ---- Reductions ---- */

static void send_to_all(const dispatcher *d, work_kind kind) {
    work_message o = {kind, d->held_rows};
    for (int rank = 1; rank <= d->count; rank++) MPI_Send(&o, sizeof o, MPI_BYTE, rank, TAG_WORK, MPI_COMM_WORLD);
}

/* The scheduler removes leases from a sorted array, which is cheapest from the end. */
static int newest_first(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first < second) - (first > second);
}

static void deliver(dispatcher *d) {
    film_sums rows = film_rows(d->reduced_sums, d->held_rows);
    send_to_all(d, WORK_REDUCE);
    reduce_sums(rows, true);
    qsort(d->held.items, d->held.count, sizeof *d->held.items, newest_first);
    bool is_in_film = remote_executor_deliver(d->job.tracing, d->held.items, d->held.count, rows, d->held_stats);
    memset(rows.sums, 0, film_word_count(rows) * sizeof *rows.sums);
    for (int i = 0; i < d->count; i++) {
        if (is_in_film) d->workers[i].paths += d->ranks[i].held_paths;
        d->ranks[i].held_paths = 0;
    }
    d->held.count = 0;
    d->held_stats = (trace_stats){0};
}

/* Schedules the next reduction. One is due at the time limit, since the render checks its clock when sums are
 * delivered. */
static void plan_reduction(dispatcher *d, double cost) {
    double now = seconds_now(), limit = now + remote_executor_seconds_left(d->job.tracing);
    double usual = fmin(fmax(now - d->start, FIRST_REDUCTION_SECONDS), LATER_REDUCTION_SECONDS);
    d->reduce_at = fmin(now + fmax(usual, cost / REDUCTION_SHARE), limit > now ? limit : INFINITY);
}

/* Collects and reduces all sums. After a failure the devices are still drained, so that they can take another job. */
static void reduce(dispatcher *d) {
    await_replies(d, d->units_in_flight);
    double start = seconds_now();
    send_to_all(d, WORK_COLLECT);
    await_replies(d, (size_t)d->count);
    if (!d->has_failed) deliver(d);
    plan_reduction(d, seconds_now() - start);
}

void *dispatcher_run(void *context) {
    dispatcher *d = context;
    d->start = seconds_now();
    plan_reduction(d, 0);
    for (bool is_quiet = false; !d->has_failed && wait_for_work(d, is_quiet);) {
        is_quiet = !receive_replies(d);
        bool is_due = d->held.count > 0 && seconds_now() >= d->reduce_at;
        if (!is_due) send_units(d);
        if (is_due || (d->held.count > 0 && d->units_in_flight == 0)) {
            reduce(d);
            is_quiet = false;
        }
    }
    if (d->held.count > 0) reduce(d); /* a render that is stopped keeps what was traced */
    return NULL;
}
