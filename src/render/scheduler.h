/* The one planner: it knows which samples of a film are in, which are out with a worker, and which are yet to go out.
 *
 * It is a plain state machine, with no thread, lock, clock or device of its own. Its client calls it from one thread at
 * a time, and carries its units to whatever traces them.
 *
 *     waiting ── take ──▶ out ── accept ──▶ in the film
 *        ▲                 │
 *        └─── give back ───┘
 *
 * Each take makes a new lease, and a lease ends once, by being accepted or given back. So however workers stall, die
 * or repeat themselves, each sample enters the film exactly once. Sums are integers, so their order does not matter.
 *
 * A render is a row of rounds: the probe, if the film holds one, and then one round for each judging of which pixels
 * still run. Accepting a round's last unit judges the film and starts the next. Until then there may be nothing to
 * take, so a worker that keeps results to itself must hand them in when it finds nothing.
 *
 * The scheduler owns the film's counts and the client its sums. They agree whenever the sums are those of the accepted
 * units and no others. A copy of the film made then, with a resume state, is a checkpoint. Units may be out meanwhile.
 */
#ifndef RENDER_SCHEDULER_H
#define RENDER_SCHEDULER_H

#include "render/adaptive.h"
#include "render/plan.h"

/* After a round: clears the marks of pixels that may stop, and forecasts the paths to go. */
typedef void convergence_test_function(void *context, adaptive_state *state, const film *f, uint32_t samples);

/* What it points at must outlast the scheduler. */
typedef struct scheduler_job {
    const rutile_render_desc *desc; /* with its preset applied */
    film *film;
    convergence_test_function *test_convergence; /* NULL: by the noise of a picture */
    void *context;
} scheduler_job;

typedef struct lease {
    uint64_t number; /* from 1, and never used again; 0: no lease */
    work_unit unit;  /* whole rows of the film's window. Only its running pixels are traced */
    uint32_t paths;  /* of those; fewer than 2^31 */
} lease;

typedef ARRAY(work_unit) unit_list;
typedef ARRAY(uint32_t) pixel_list;

/* Clients may read it. */
typedef struct scheduler {
    scheduler_job job;
    adaptive_state adaptive; /* its marks of running pixels do not change while a unit is out */
    work_plan plan;          /* of this round */
    uint32_t round_start;    /* in samples */
    unit_list waiting;       /* given back, or cut off a larger unit. They go out before the plan goes on */
    ARRAY(lease) out;        /* by number */
    uint64_t last_number;
    uint64_t paths_to_lease; /* in this round */
    uint64_t paths_accepted; /* since it was opened, without the probe */
    bool is_probing, is_cut_short, is_done;
} scheduler;

/* For an empty film. Close the scheduler also after a failure. */
rutile_status scheduler_open(scheduler *s, scheduler_job job, rutile_error *error);
void scheduler_close(scheduler *s);

/* A unit of about `paths` paths, but at least one sample of a row. With `paths_to_lease` at 0, it gives no lease. */
rutile_status scheduler_acquire(scheduler *s, double paths, lease *taken, rutile_error *error);

/* Passes grow to at least so many paths, until the round ends. Units then have more samples and fewer pixels. */
static inline void scheduler_lengthen_passes(scheduler *s, double paths) { s->plan.pass_paths = paths; }

/* NULL unless that lease is out. Check a result against it before adding its sums. */
const lease *scheduler_find(const scheduler *s, uint64_t number);

/* What a device traces for a unit that is out. It reads only what cannot change meanwhile, so it needs no lock. */
rutile_status scheduler_list_pixels(const scheduler *s, work_unit unit, pixel_list *pixels, pixel_work *work,
                                    rutile_error *error);

/* Counts a unit whose sums the client has put in the film. False, with no change, unless that lease is out. */
bool scheduler_accept(scheduler *s, uint64_t number);

/* For a unit of which nothing is in the film: it will go out again under new leases. False as above. */
bool scheduler_requeue(scheduler *s, uint64_t number);

/* For a time limit: the render ends as soon as all running pixels have equally many samples, and at least one. */
void scheduler_cut_short(scheduler *s);

/* For a time limit, when nobody is left to make the picture even: the render ends as it is. */
static inline void scheduler_end_now(scheduler *s) { s->is_done = true; }

/* A forecast of the paths that are yet to be accepted. */
double scheduler_paths_to_go(const scheduler *s);

/* Units come back in any order, so a pixel's count does not say which samples it has. This does. */
typedef struct resume_state {
    bool is_probing;
    uint32_t round_start;
    uint32_t pass_start, pass_end, next_row; /* as in work_plan */
    unit_list missing;                       /* what the plan has passed but the film lacks */
} resume_state;

/* Store it with the film, and with `last_test_samples`, `means`, `noisy` and `running` of `adaptive`. Free
 * `missing.items`. */
rutile_status scheduler_resume_state(const scheduler *s, resume_state *resume, rutile_error *error);

/* Straight after scheduler_open, once the client has filled the film and those four fields from what was stored. The
 * job may ask for more samples than before, but that can widen a window's margin, and a film that stopped at or below
 * `min_samples` was never judged. A resume state that does not fit the job is RUTILE_BAD_ARGUMENT. */
rutile_status scheduler_resume(scheduler *s, const resume_state *resume, rutile_error *error);

#endif
