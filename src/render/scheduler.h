/* The scheduler: it knows which samples are in the film, which are leased to a worker, and which are still waiting.
 *
 * It is a plain state machine, with no thread, lock, clock or device of its own. Its client calls it from one thread at
 * a time, and carries its units to whatever traces them.
 *
 *     waiting ── acquire ──▶ leased ── accept ──▶ in the film
 *        ▲                     │
 *        └────── requeue ──────┘
 *
 * Each acquire makes a new lease, and a lease ends once, by being accepted or requeued. So however workers stall, die
 * or repeat themselves, each sample enters the film exactly once. Sums are integers, so their order does not matter.
 *
 * A render is a sequence of rounds. The first is the probe, if the film has its channels: one camera ray per pixel for
 * the depth, normal and id AOVs. Then comes one round for each convergence test of adaptive sampling. Accepting a
 * round's last unit runs the test and starts the next round. Until then there may be nothing to acquire, so a worker
 * that holds results back must deliver them when it gets no unit.
 *
 * The scheduler owns the film's counts and the client its sums. They agree whenever the sums are those of the accepted
 * units and no others. A copy of the film made then, with a resume state, is a checkpoint. Units may be leased
 * meanwhile. */
#ifndef RENDER_SCHEDULER_H
#define RENDER_SCHEDULER_H

#include "render/adaptive.h"
#include "render/plan.h"

/* Called after each round. Clears `running` for the pixels that have converged, and estimates `paths_to_go`. */
typedef void convergence_test_function(void *context, adaptive_state *state, const film *f, uint32_t samples);

/* What the job points at must outlive the scheduler. */
typedef struct scheduler_job {
    const rutile_render_desc *desc; /* with its preset applied */
    film *film;
    convergence_test_function *test_convergence; /* NULL: adaptive_test_convergence */
    void *context;
} scheduler_job;

typedef struct lease {
    uint64_t number; /* from 1, and never used again; 0: no lease */
    work_unit unit;  /* whole rows of the film's window. Only its running pixels are traced */
    uint32_t paths;  /* running pixels times samples; fewer than 2^31 */
} lease;

typedef ARRAY(work_unit) unit_list;
typedef ARRAY(uint32_t) pixel_list;

/* Clients may read these fields, but not write them. */
typedef struct scheduler {
    scheduler_job job;
    adaptive_state adaptive; /* `running` does not change while any unit is leased */
    work_plan plan;          /* of this round */
    uint32_t round_start;    /* samples per running pixel at the start of this round */
    unit_list waiting;       /* requeued, or split off a larger unit; leased before the plan's next */
    ARRAY(lease) out;        /* the open leases, sorted by number */
    uint64_t last_number;
    uint64_t paths_to_lease; /* in this round */
    uint64_t paths_accepted; /* since it was opened, without the probe */
    bool is_probing, is_cut_short, is_done;
} scheduler;

/* For an empty film. Close the scheduler also after a failure. */
rutile_status scheduler_open(scheduler *s, scheduler_job job, rutile_error *error);
void scheduler_close(scheduler *s);

/* Leases a unit of about `paths` paths, and at least one sample of one row. If `paths_to_lease` is 0, the lease's
 * number is 0. */
rutile_status scheduler_acquire(scheduler *s, double paths, lease *taken, rutile_error *error);

/* Makes passes grow to at least `paths` paths, until the round ends. Units then have more samples and fewer pixels. */
static inline void scheduler_lengthen_passes(scheduler *s, double paths) { s->plan.pass_paths = paths; }

/* The open lease with that number, or NULL. Check a result against it before adding its sums. */
const lease *scheduler_find(const scheduler *s, uint64_t number);

/* Lists the running pixels of a leased unit. It reads only what cannot change during the lease, so it needs no lock. */
rutile_status scheduler_list_pixels(const scheduler *s, work_unit unit, pixel_list *pixels, pixel_work *work,
                                    rutile_error *error);

/* Accepts a unit whose sums the client has added to the film. Returns false, with no change, if the lease is not
 * open. */
bool scheduler_accept(scheduler *s, uint64_t number);

/* Ends a lease that added nothing to the film, so that its unit is leased again. Returns false if it is not open. */
bool scheduler_requeue(scheduler *s, uint64_t number);

/* For a time limit: the render ends as soon as all running pixels have equally many samples, and at least one. */
void scheduler_cut_short(scheduler *s);

/* For a time limit, when no worker is left to finish the pass: ends the render as it is. */
static inline void scheduler_end_now(scheduler *s) { s->is_done = true; }

/* An estimate of the paths that are yet to be accepted. */
double scheduler_paths_to_go(const scheduler *s);

/* Which samples a film holds. Units are accepted in any order, so the pixels' counts alone do not say. */
typedef struct resume_state {
    bool is_probing;
    uint32_t round_start;
    uint32_t pass_start, pass_end, next_row; /* as in work_plan */
    unit_list missing;                       /* units already planned, but not in the film */
} resume_state;

/* Store the result with the film, and with `last_test_samples`, `means`, `noisy` and `running` of `adaptive`. The
 * caller frees `missing.items`. */
rutile_status scheduler_resume_state(const scheduler *s, resume_state *resume, rutile_error *error);

/* Call straight after scheduler_open, once the film and those four fields are restored. The job may ask for more
 * samples than before, but that can widen a window's margin, and a film that stopped at or below `min_samples` has had
 * no convergence test. A resume state that does not fit the job gives RUTILE_BAD_ARGUMENT. */
rutile_status scheduler_resume(scheduler *s, const resume_state *resume, rutile_error *error);

#endif
