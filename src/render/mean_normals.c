#include "render/mean_normals.h"

#include "base/error.h"

enum { MAX_NORMAL_SAMPLES = 256 };

static void average_pixel(void *context, size_t pixel, const first_hit *hits, uint32_t count) {
    float *mean = (float *)context + 3 * pixel;
    for (int axis = 0; axis < 3; axis++) {
        double sum = 0;
        for (const first_hit *hit = hits; hit < hits + count; hit++) sum += hit->is_catcher ? 0 : hit->normal[axis];
        mean[axis] = (float)(sum / count);
    }
}

rutile_status mean_normals_trace(retrace_job *job, float **normals, rutile_error *error) {
    if (!(*normals = array_zeroed(film_pixel_count(job->film), 3 * sizeof **normals))) return FAIL_MEMORY(error);
    return retrace(job, &(retrace_pass){NULL, MAX_NORMAL_SAMPLES, true, average_pixel, *normals}, error);
}
