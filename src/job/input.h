/* One input of a job, with the lists that make its shots. They come from the job's settings or from a scene file's. */
#ifndef JOB_INPUT_H
#define JOB_INPUT_H

#include "job/lists.h"

/* Both are RUTILE_NONE outside a sequence. */
typedef struct frame_range {
    uint32_t first, last;
} frame_range;

typedef struct job_input {
    const char *path;
    size_t root_length; /* of the start of `path` that is the folder in which it was found; 0 if it was named */
    choice_list lists[LIST_COUNT];
    frame_range frames;
    bool has_same_scale; /* it shares one scale with the other inputs that have this */
    bool is_one_of_many; /* so a pattern or a variant that it lacks may be meant for another */
    bool lacks_variants; /* it has none of the listed ones, nor any other, and is rendered in its own materials */
} job_input;

/* A pattern that matches nothing in one of its shots may be meant for another input or variant. */
static inline bool input_allows_unmatched(const job_input *input) {
    return input->is_one_of_many || input->lists[LIST_VARIANT].items.count > 1;
}

frame_range frames_of(const rutile_settings *settings);

/* Fills in the lists, the frames and `has_same_scale`, and checks the items. It may read the file for its variants; one
 * that cannot be read is left to fail later. Free the lists also after a failure. */
rutile_status input_read_lists(job_input *input, const rutile_settings *settings, rutile_error *error);

/* The same, with a scene file's [render] for the options that `settings` lack. */
rutile_status input_read_lists_with_keys(job_input *input, const rutile_settings *settings, rutile_error *error);

void input_free_lists(job_input *input);

/* Opens the input under `settings`, with each choice that is not NULL in place of its list. Any thread may call it. */
rutile_status input_open(const job_input *input, const rutile_settings *settings, const char *const choices[LIST_COUNT],
                         rutile_scene **scene, rutile_error *error);

#endif
