/* The steps of finishing that treat the subject and the page behind it differently: grading, glow, and compositing over
 * a backplate or a tinted page. The page is neither exposed, transformed nor graded. */
#ifndef FINISH_PAGE_H
#define FINISH_PAGE_H

#include "finish/glow.h"
#include "render/picture.h"

typedef struct page_job {
    const rutile_picture *picture;
    const rutile_finish_desc *desc;
    const finish_files *files; /* those that `desc` names */
    const glow *glow;          /* or NULL */
    bool is_linear;            /* the pixels have had no view transform, and get no grading */
} page_job;

/* Changes these rows of `rgba`, which is the whole picture. What is still transparent afterwards may be composited over
 * the background's colour. */
void finish_page(const page_job *job, float *rgba, size_t first_row, size_t row_count);

#endif
