/* The checks of whole pictures: which takes they need, and what those show. */
#ifndef VERIFY_PICTURES_H
#define VERIFY_PICTURES_H

#include "verify/scenes/scenes.h"
#include "verify/test_render.h"

enum { MAX_PICTURE_SCENES = 40 };

typedef struct comparison {
    check_group group;
    const char *scene, *against;
    size_t render, reference; /* that is SIZE_MAX for a furnace */
} comparison;

typedef struct picture_plan {
    built_scene scenes[MAX_PICTURE_SCENES];
    ARRAY(test_render) renders;
    ARRAY(comparison) comparisons;
} picture_plan;

/* Fills a zeroed plan, which must be freed also after a failure. */
rutile_status pictures_plan(const verify_run *run, picture_plan *plan, rutile_error *error);

/* A comparison with a take that was not traced fails. */
rutile_status pictures_compare(const picture_plan *plan, verify_report *report, rutile_error *error);
void picture_plan_free(picture_plan *plan);

#endif
