/* If two devices agree, a pixel's per-batch differences are symmetric about 0. The pixel's z is their sum divided by
 * the root of their sum of squares. For any noise distribution, z exceeds a limit at most 3.2 times as often as a
 * normal variable does (Bentkus and Dzindzalieva, "A tight Gaussian bound for weighted sums of Rademacher random
 * variables", 2015). The limits keep the probability of any false alarm in a run of about 200 channels below 0.2%. */
#include "verify/statistics.h"

#include "kernel/channels.h"

#include <math.h>
#include <stdlib.h>

#define OUTLIER_Z 3.0
#define OUTLIER_PROBABILITY 0.0027
#define MAX_OUTLIER_FRACTION 0.03
#define MAX_CLUSTER 4
#define MAX_PIXEL_Z 5.4 /* just below sqrt(BATCHES), the largest possible z */
#define MAX_BIAS_Z 5.0

/* Each standard error is at least this fraction of its mean, so that rounding does not fail a pixel that has no
 * noise. */
#define PIXEL_ROUNDING 1e-3
#define PICTURE_ROUNDING 2e-4

typedef struct welford {
    double count, mean, squares; /* `squares` is the sum of squared deviations */
} welford;

static void welford_add(welford *w, double value) {
    double deviation = value - w->mean;
    w->mean += deviation / ++w->count;
    w->squares += deviation * (value - w->mean);
}

static double z_of(welford differences, double rounding) {
    double mean = differences.mean, mean_square = differences.squares / differences.count + mean * mean;
    return mean == 0 ? 0 : mean / sqrt(mean_square / differences.count + rounding * rounding);
}

/* One value per pixel: a film channel, or one 32-bit half of a channel that packs two. */
typedef struct plane {
    uint channel, shift;
    bool is_half;
} plane;

static bool holds_halves(const job_data *job, uint channel) {
    if (channel >= job->film_channels - reflection_channels_of(job) + REFLECTION_COUNTS) return true;
    if (channel >= basic_channels_of(job)) return false;
    return job->features & FEATURE_GAUGE || channel == CHANNEL_MATTE ||
           (channel >= CHANNEL_DENOISE_FEATURES && channel < CHANNEL_BACKDROP);
}

static double value_in(uint64_t sum, plane p) {
    return p.is_half ? (double)(uint32_t)(sum >> p.shift) : (double)(int64_t)sum;
}

/* Clears the 4-connected cluster of outliers that contains `first`, and returns its size. `stack` has room for all
 * pixels. */
static uint32_t flood_fill_cluster(bool *outliers, uint32_t *stack, uint32_t first, uint32_t width, uint32_t pixels) {
    uint32_t count = 1;
    stack[0] = first;
    outliers[first] = false;
    for (uint32_t done = 0; done < count; done++) {
        uint32_t at = stack[done], x = at % width;
        const uint32_t beside[] = {at - width, at + width, x > 0 ? at - 1 : at, x + 1 < width ? at + 1 : at};
        for (size_t i = 0; i < COUNT_OF(beside); i++) {
            if (beside[i] >= pixels || !outliers[beside[i]]) continue;
            outliers[beside[i]] = false;
            stack[count++] = beside[i];
        }
    }
    return count;
}

static double larger_magnitude(double a, double b) { return fabs(b) > fabs(a) ? b : a; }

static void compare_plane(const batch_pair *pair, plane p, bool *outliers, uint32_t *stack,
                          rutile_image_result *result) {
    uint32_t pixels = result->width * result->height, channels = pair->staged->job.film_channels, outlier_count = 0;
    welford all = {0}, levels = {0}, zs = {0};
    for (uint32_t pixel = 0; pixel < pixels; pixel++) {
        welford own = {0}, level = {0};
        for (size_t batch = 0; batch < BATCHES; batch++) {
            size_t index = (batch * pixels + pixel) * channels + p.channel;
            double expected = value_in(pair->reference[index], p),
                   difference = value_in(pair->sums[index], p) - expected;
            welford_add(&own, difference);
            welford_add(&all, difference);
            welford_add(&level, expected);
        }
        double z = pair->is_reference_exact ? 0 : z_of(own, PIXEL_ROUNDING * level.mean);
        welford_add(&levels, level.mean);
        welford_add(&zs, z);
        outliers[pixel] = fabs(z) > OUTLIER_Z;
        outlier_count += outliers[pixel];
        result->max_z = MAX(result->max_z, fabs(z));
    }
    for (uint32_t pixel = 0; pixel < pixels; pixel++) {
        uint32_t size = outliers[pixel] ? flood_fill_cluster(outliers, stack, pixel, result->width, pixels) : 0;
        result->largest_cluster = MAX(result->largest_cluster, size);
    }
    result->outliers = MAX(result->outliers, outlier_count);
    result->mean_z = larger_magnitude(result->mean_z, zs.mean);
    double bias_z = z_of(all, PICTURE_ROUNDING * levels.mean);
    if (fabs(bias_z) <= fabs(result->bias_z)) return;
    result->bias_z = bias_z;
    result->bias = levels.mean != 0 ? all.mean / levels.mean : 1;
}

bool compare_batches(const batch_pair *pair, rutile_image_result *result) {
    const job_data *job = &pair->staged->job;
    size_t pixels = (size_t)result->width * result->height;
    bool *outliers = array_zeroed(pixels, sizeof *outliers);
    uint32_t *stack = array_zeroed(pixels, sizeof *stack);
    bool fits = outliers && stack;
    for (uint channel = 0; fits && channel < job->film_channels; channel++) {
        bool is_half = holds_halves(job, channel);
        for (uint shift = 0; shift <= (is_half ? 32 : 0); shift += 32)
            compare_plane(pair, (plane){channel, shift, is_half}, outliers, stack, result);
    }
    free(outliers);
    free(stack);
    result->expected_outliers = pair->is_reference_exact ? 0 : OUTLIER_PROBABILITY * (double)pixels;
    result->passed = fabs(result->bias_z) <= MAX_BIAS_Z && result->max_z <= MAX_PIXEL_Z &&
                     result->largest_cluster <= MAX_CLUSTER &&
                     result->outliers <= MAX_OUTLIER_FRACTION * (double)pixels;
    return fits;
}
