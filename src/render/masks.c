#include "render/masks.h"

#include "base/error.h"
#include "render/triangle_labels.h"

typedef struct mask_counting {
    labelled_scene scene;
    size_t pixel_count;
    uint32_t mask_count;
    float *coverage;
} mask_counting;

static void count_pixel(void *context, size_t pixel, const first_hit *hits, uint32_t count) {
    const mask_counting *c = context;
    for (const first_hit *hit = hits; hit < hits + count; hit++)
        for (mask_set left = hit->triangle == NONE ? 0 : c->scene.labels[hit->triangle]; left != 0; left &= left - 1)
            c->coverage[(size_t)__builtin_ctzll(left) * c->pixel_count + pixel]++;
    for (size_t mask = 0; mask < c->mask_count; mask++) c->coverage[mask * c->pixel_count + pixel] /= (float)count;
}

rutile_status masks_trace(retrace_job *job, const mask_scene *masked, float **coverage, rutile_error *error) {
    mask_counting c = {.pixel_count = film_pixel_count(job->film), .mask_count = masked->mask_count};
    if (!(*coverage = c.coverage = array_zeroed(c.pixel_count, c.mask_count * sizeof *c.coverage)))
        return FAIL_MEMORY(error);
    rutile_status status = labelled_scene_create(masked, job->desc, &c.scene, error);
    if (status == RUTILE_OK)
        status = retrace(job, &(retrace_pass){&c.scene.staged, MAX_RETRACED_SAMPLES, false, count_pixel, &c}, error);
    labelled_scene_free(&c.scene);
    return status;
}
