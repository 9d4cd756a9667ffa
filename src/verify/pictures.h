/* The checks on whole pictures: plans the test renders that they need, and compares the results. */
#ifndef VERIFY_PICTURES_H
#define VERIFY_PICTURES_H

#include "verify/scenes/scenes.h"
#include "verify/test_render.h"

enum { MAX_PICTURE_SCENES = 40 };

typedef struct comparison {
    check_group group;
    const char *scene, *against;
    size_t render, reference; /* indices of renders; a furnace's `reference` is SIZE_MAX */
} comparison;

typedef struct picture_plan {
    built_scene scenes[MAX_PICTURE_SCENES];
    ARRAY(test_render) renders;
    ARRAY(comparison) comparisons;
} picture_plan;

/* Fills a zeroed plan, which the caller frees, also after a failure. */
rutile_status pictures_plan(const verify_run *run, picture_plan *plan, rutile_error *error);

/* Adds a result for each comparison. One whose render was not traced fails. */
rutile_status pictures_compare(const picture_plan *plan, verify_report *report, rutile_error *error);
void picture_plan_free(picture_plan *plan);

#endif
