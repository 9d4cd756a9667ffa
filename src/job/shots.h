/* A shot is one input with one choice from each of its lists. It gives one picture, or one for each frame. */
#ifndef JOB_SHOTS_H
#define JOB_SHOTS_H

#include "job/input.h"
#include "job/state.h"

typedef struct job_shot {
    const job_input *input;
    const char *choices[LIST_COUNT]; /* each is NULL unless its option lists several */
} job_shot;

typedef ARRAY(job_shot) shot_list;

/* Appends a shot of the input for each combination of the lists' items. */
rutile_status shots_add(job_state *job, const job_input *input, shot_list *shots);

/* The shot's choice, or else the option's single value, or else NULL. */
const char *shot_value(const job_shot *shot, list_kind list);

/* For messages: "ring.glb in platinum and ruby". */
typedef struct shot_title {
    char text[sizeof(rutile_error){0}.message];
} shot_title;
shot_title shot_title_of(const job_shot *shot);

/* Opens the input under the job's settings, with the shot's choice in place of each list. */
rutile_status shot_open(job_state *job, const job_shot *shot, rutile_scene **scene);

/* As shot_open, but it reports nothing and changes nothing in the job, so any thread may call it. */
rutile_status shot_open_quietly(const job_state *job, const job_shot *shot, rutile_scene **scene, rutile_error *error);

/* With several inputs or variants, fails if a pattern of "part" or of a mask matches in none. Opens inputs until each
 * has matched.
 */
rutile_status shots_check_patterns(job_state *job, const shot_list *shots);

#endif
