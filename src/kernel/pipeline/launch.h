/* What a GPU and its host agree on.
 *
 * Paths live in slots, which outlast a launch. A launch takes them some steps further, starts new ones in the slots
 * that come free, and stops. So its time does not depend on how long paths are, and no slicing changes the film. */
#ifndef KERNEL_PIPELINE_LAUNCH_H
#define KERNEL_PIPELINE_LAUNCH_H

#include "kernel/view.h"

/* Each is compiled apart. A launch has a multiple of GROUP_THREADS, and runs in groups of that many; but shading sorts
 * its work within a group, and so has larger ones, the last of which may be partly idle. */
#define PROGRAM_MEGAKERNEL 0
#define PROGRAM_SHADING 1
#define PROGRAM_TRACING 2
#define PROGRAM_SELFTEST 3
#define PROGRAMS 4
#define GROUP_THREADS 128u
#define SHADING_GROUP_THREADS 512u
#define GROUP_THREADS_OF(program) ((program) == PROGRAM_SHADING ? SHADING_GROUP_THREADS : GROUP_THREADS)

/* In `counters`, which the host sets before each submission and reads after it. */
#define COUNT_STARTED 0u /* the number of the next path; it may run on beyond the last */
#define COUNT_ENDED 1u
#define COUNT_NONFINITE 2u
#define COUNT_RAYS 3u   /* of the megakernel, as is the next */
#define COUNT_STEPS 4u  /* of threads, idle or not */
#define COUNT_QUEUED 5u /* in each of the wavefront's queues */
#define COUNT_TAKEN 8u  /* from them all */
#define COUNTERS 9u

#define QUEUE_CAMERA 0u
#define QUEUE_BOUNCE 1u
#define QUEUE_SHADOW 2u
#define QUEUES 3u

/* `slots` holds the first word of every slot, then the second, and so on. These two are how many there are. */
#define RGB_SLOT_WORDS 16u
#define SPECTRAL_SLOT_WORDS 20u
#define WORD_STATUS 0u /* zeros: the slot is free */

/* A selftest of one function has this many words of `slots` for each case, one case after another. */
#define SELFTEST_WORDS 8u

STRUCT(launch_data) {
    work_unit window;                            /* of the film */
    uint path_count, first_sample, sample_count; /* paths are numbered pixel by pixel through `pixels` */
    uint slot_count, first_slot, thread_count;
    uint budget; /* of the megakernel's steps, for all threads together */
    uint selftest;
};

#endif
