/* Importance sampling of the environment map. The radiance above the sky's mean (its peaks) gets a piecewise-constant
 * 2D distribution: see kernel/light/sky.h. */
#include "base/digest.h"
#include "base/parallel.h"
#include "kernel/math/elementary.h"
#include "scene/sky/filter.h"
#include "stage/steps.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The limits on the distribution's size. A sun may be one texel, whose filtered shape needs several cells. */
enum { MIN_COLUMNS = 32, MAX_COLUMNS = 8192, MAX_CELLS = 1 << 19, CELLS_IN_A_TEXEL = 4, MAX_ROWS = 1024 };

/* If the peaks hold less than this fraction of the sky's power, they are not sampled separately. */
#define MIN_PEAK_SHARE 0.05

/* The target number of cells over the peaks. More would only add cache misses. */
#define CELLS_ON_PEAKS 1000

/* ---- Measuring ---- */

/* Integrals over solid angle of the radiance above some level. */
typedef struct sky_moments {
    double power, squares;
    dvec3 vector_irradiance;
    float brightest;
    uint first_row, last_row; /* the rows that have radiance above the level */
} sky_moments;

typedef struct moment_job {
    const staged_scene *staged;
    float level;
    sky_moments *rows;
    vec2 *azimuths; /* of each column of texels */
} moment_job;

static float above(float level, const float *rgb) { return k_max(average(vec3_from(rgb)) - level, 0); }

static void measure_row(void *context, size_t y) {
    const moment_job *job = context;
    sky_data sky = job->staged->job.sky;
    const float *rgb = job->staged->sky_texels.items + 3 * y * sky.width;
    vec3 brightest = 0;
    double sum = 0, squares = 0, right = 0, ahead = 0;
    for (uint x = 0; x < sky.width; x++, rgb += 3) {
        double value = above(job->level, rgb);
        sum += value, squares += value * value;
        right += value * job->azimuths[x].y, ahead += value * job->azimuths[x].x;
        brightest = max3(vec3_from(rgb), brightest);
    }
    vec2 down = circle_point(0.5f * ((float)y + 0.5f) / (float)sky.height);
    double angle = 4 * M_PI * down.y * circle_point(0.25f / (float)sky.height).y / sky.width;
    dvec3 vector_irradiance = {right * down.y, sum * down.x, -ahead * down.y};
    job->rows[y] =
        (sky_moments){sum * angle, squares * angle, vector_irradiance * angle, .brightest = largest(brightest)};
}

static sky_moments moments_above(const staging *s, moment_job job, float level) {
    uint height = s->staged->job.sky.height;
    job.level = level;
    parallel_for(s->threads, height, measure_row, &job);
    sky_moments total = {0};
    for (uint y = 0; y < height; y++) {
        const sky_moments *row = &job.rows[y];
        if (total.power == 0) total.first_row = y;
        if (row->power > 0) total.last_row = y;
        total.power += row->power, total.squares += row->squares, total.vector_irradiance += row->vector_irradiance;
        total.brightest = k_max(total.brightest, row->brightest);
    }
    return total;
}

/* False when memory runs out. */
static bool measure_sky(const staging *s, sky_moments *whole, sky_moments *peaks) {
    sky_data sky = s->staged->job.sky;
    moment_job job = {s->staged, 0, array_aligned(sky.height, sizeof(sky_moments)),
                      array_aligned(sky.width, sizeof(vec2))};
    bool has_memory = job.rows && job.azimuths;
    if (has_memory) {
        for (uint x = 0; x < sky.width; x++)
            job.azimuths[x] = circle_point(((float)x + 0.5f) / (float)sky.width - 0.5f);
        *whole = moments_above(s, job, 0);
        *peaks = moments_above(s, job, (float)(whole->power / (4 * M_PI)));
    }
    free(job.rows);
    free(job.azimuths);
    return has_memory;
}

/* ---- The distribution ---- */

/* Where a row of cells starts, as a share of the image's height. */
static double top_of_row(sky_data sky, size_t row) { return sky.top + (double)row / sky.rows * sky.span; }

/* Fills a CDF and its guide table, and returns the sum of the weights. `count` is a power of two. CDF values are
 * multiples of 2^-24, like the random numbers, so each probability is exact. */
static double fill_cdf(const double *weights, uint count, cdf_entry *cdf) {
    double total = 0, sum = 0;
    for (uint i = 0; i < count; i++) total += weights[i];
    for (uint i = 0; i < count; i++) {
        sum += weights[i];
        cdf[i].end = (float)(floor((total > 0 ? sum / total : (i + 1.0) / count) * 0x1p24 + 0.5) * 0x1p-24);
    }
    for (uint bucket = 0, holder = 0; bucket < count; bucket++) {
        while (cdf[holder].end * (float)count <= (float)bucket) holder++;
        cdf[bucket].guide = holder;
    }
    return total;
}

/* The weight of one column of texels in one column of cells. It is the same in every row. */
typedef struct column_tap {
    uint column, texel;
    double share;
} column_tap;

typedef struct sky_rows {
    staged_scene *staged;
    float level;
    ARRAY(column_tap) taps;
    infinite_light (*lights)[SKY_SECTORS]; /* of each row */
    atomic_bool out_of_memory;
} sky_rows;

static bool find_taps(sky_rows *rows, sky_data sky) {
    for (uint column = 0; column < sky.columns; column++) {
        cell_span across =
            span_between((double)column * sky.width / sky.columns, (column + 1.0) * sky.width / sky.columns);
        for (int x = across.first; x <= across.last; x++)
            if (!ARRAY_PUSH(rows->taps,
                            (column_tap){column, ((uint)x + sky.width) % sky.width, span_weight(across, x)}))
                return false;
    }
    return true;
}

/* The level is subtracted before filtering, so a cell has a non-zero probability wherever the filtered sky is above the
 * level. */
static void build_row_cdf(void *context, size_t row) {
    sky_rows *rows = context;
    sky_data sky = rows->staged->job.sky;
    double *line = array_zeroed(sky.width + sky.columns, sizeof *line);
    if (!line) {
        rows->out_of_memory = true;
        return;
    }
    cell_span down = span_between(top_of_row(sky, row) * sky.height, top_of_row(sky, row + 1) * sky.height);
    for (int y = down.first; y <= down.last; y++) {
        const float *rgb = rows->staged->sky_texels.items + 3 * (size_t)MIN(MAX(y, 0), (int)sky.height - 1) * sky.width;
        double share = span_weight(down, y);
        for (uint x = 0; x < sky.width; x++, rgb += 3) line[x] += share * above(rows->level, rgb);
    }
    double *cells = line + sky.width;
    for (const column_tap *tap = rows->taps.items; tap < rows->taps.items + rows->taps.count; tap++)
        cells[tap->column] += tap->share * line[tap->texel];
    const float *heights = rows->staged->sky_heights.items + row;
    double solid_angle = (heights[0] - heights[1]) * 2 * M_PI / sky.columns, y = 0.5 * (heights[0] + heights[1]);
    cdf_entry *cdfs = rows->staged->sky_cdf.items + (size_t)SKY_SECTORS * sky.rows + row * sky.columns;
    for (uint sector = 0, width = sky.columns / SKY_SECTORS, x = 0; sector < SKY_SECTORS; sector++) {
        infinite_light *light = &rows->lights[row][sector];
        *light = (infinite_light){.power = fill_cdf(cells + x, width, cdfs + x) * solid_angle};
        for (uint end = x + width; x < end; x++) {
            if (cells[x] == 0) continue;
            vec2 around = circle_point(((float)x + 0.5f) / (float)sky.columns - 0.5f) * (float)sqrt(MAX(1 - y * y, 0));
            light->vector_irradiance += (dvec3){around.y, y, -around.x} * cells[x] * solid_angle;
        }
    }
    free(line);
}

static void build_sector_cdf(staging *s, const sky_rows *rows, uint sector) {
    sky_data sky = s->staged->job.sky;
    double powers[MAX_ROWS];
    for (uint row = 0; row < sky.rows; row++) {
        /* The automatic floor hides the lower half of the sky, and takes most of its own light from high up. */
        float height = s->staged->sky_heights.items[row];
        double weight = s->floor.parts.count == 0 ? 1 : (height > 0 ? 0.4 + 0.6 * height : 0.02);
        powers[row] = rows->lights[row][sector].power * weight;
        s->sky_sectors[sector].vector_irradiance += rows->lights[row][sector].vector_irradiance * weight;
    }
    s->sky_sectors[sector].power = fill_cdf(powers, sky.rows, s->staged->sky_cdf.items + (size_t)sector * sky.rows);
}

static uint rows_for(sky_data sky, uint columns) {
    uint rows = 2;
    while (rows < 0.5 * columns * sky.span) rows *= 2;
    return rows;
}

/* Cells cover only the band of the image that has peaks. */
static void lay_out_cells(sky_data *sky, sky_moments peaks) {
    sky->top = saturate(((float)peaks.first_row - 0.5f) / (float)sky->height);
    sky->span = saturate(((float)peaks.last_row + 1.5f) / (float)sky->height) - sky->top;
    double solid_angle = peaks.power * peaks.power / peaks.squares, wanted = CELLS_ON_PEAKS * 4 * M_PI / solid_angle;
    uint columns = MIN_COLUMNS;
    while (columns < MIN(CELLS_IN_A_TEXEL * sky->width, MAX_COLUMNS) && 0.5 * columns * columns < wanted &&
           2 * columns * rows_for(*sky, 2 * columns) <= MAX_CELLS)
        columns *= 2;
    sky->columns = columns;
    sky->rows = rows_for(*sky, columns);
}

static bool reserve_distribution(staging *s, sky_moments peaks) {
    staged_scene *staged = s->staged;
    sky_data *sky = &staged->job.sky;
    lay_out_cells(sky, peaks);
    size_t entries = (size_t)sky->rows * (sky->columns + SKY_SECTORS);
    if (!ARRAY_RESERVE(staged->sky_cdf, entries) || !ARRAY_RESERVE(staged->sky_heights, sky->rows + 1)) return false;
    staged->sky_cdf.count = entries;
    for (uint row = 0; row <= sky->rows; row++)
        staged->sky_heights.items[staged->sky_heights.count++] = circle_point((float)(0.5 * top_of_row(*sky, row))).x;
    return true;
}

static bool fill_distribution(staging *s, float level) {
    staged_scene *staged = s->staged;
    const sky_data *sky = &staged->job.sky;
    sky_rows rows = {.staged = staged, .level = level, .lights = array_aligned(sky->rows, sizeof *rows.lights)};
    bool has_memory = rows.lights && find_taps(&rows, *sky);
    if (has_memory) parallel_for(s->threads, sky->rows, build_row_cdf, &rows);
    has_memory &= !rows.out_of_memory;
    for (uint sector = 0; has_memory && sector < SKY_SECTORS; sector++) build_sector_cdf(s, &rows, sector);
    free(rows.taps.items);
    free(rows.lights);
    return has_memory;
}

/* ---- Through the scene cache ---- */

/* `both` gets the moments of the whole sky, and of its peaks. */
static bool measure_or_recall(const staging *s, cache_client *cache, sky_moments both[2]) {
    uint64_t key = DIGEST_WORDS(s->staged->digests.sky_texels, s->staged->job.sky.width);
    if (cache_recall(cache, "sky moments", key, both, 2 * sizeof *both)) return true;
    if (!measure_sky(s, &both[0], &both[1])) return false;
    cache_remember(cache, "sky moments", key, both, 2 * sizeof *both);
    return true;
}

static bool fill_or_recall(staging *s, cache_client *cache, float level) {
    cdf_entry *cdf = s->staged->sky_cdf.items;
    size_t size = s->staged->sky_cdf.count * sizeof *cdf;
    uint64_t key = DIGEST_WORDS(s->staged->digests.sky_texels, s->staged->job.sky.width, s->floor.parts.count);
    if (cache_recall(cache, "sky CDF", key, cdf, size) &&
        cache_recall(cache, "sky sectors", key, s->sky_sectors, sizeof s->sky_sectors))
        return true;
    if (!fill_distribution(s, level)) return false;
    cache_remember(cache, "sky CDF", key, cdf, size);
    cache_remember(cache, "sky sectors", key, s->sky_sectors, sizeof s->sky_sectors);
    return true;
}

/* ---- The step ---- */

/* False if some surface blocks shadow rays and not paths, or the reverse. Light sampling must then cover the whole sky,
 * and cannot leave a part of it to BSDF sampling. */
static bool paths_see_what_shadow_rays_see(const staged_scene *staged) {
    return !(staged->job.features & (FEATURE_TRANSPARENT_SHADOWS | FEATURE_NULL_SURFACES));
}

rutile_status stage_sky_sampling(staging *s) {
    sky_data *sky = &s->staged->job.sky;
    cache_client *cache = s->staged->digests.sky_texels ? s->scene->cache : NULL;
    sky_moments both[2];
    if (!measure_or_recall(s, cache, both)) return FAIL_MEMORY(s->error);
    sky_moments whole = both[0], peaks = both[1];
    double mean = whole.power / (4 * M_PI);
    s->brightest_sky = (double)whole.brightest * sky->strength;
    s->typical_light += mean * sky->strength;
    sky->is_sampled_whole = !paths_see_what_shadow_rays_see(s->staged);
    sky->peak_threshold = INFINITY;
    if (peaks.power * sky->strength > MIN_PEAK_SHARE * whole.power * sky->strength) {
        if (!reserve_distribution(s, peaks) || !fill_or_recall(s, cache, (float)mean)) return FAIL_MEMORY(s->error);
        sky->peak_threshold = (float)mean * sky->strength;
        s->sky_peaks = (infinite_light){peaks.power * sky->strength, peaks.vector_irradiance * sky->strength};
    }
    s->sky_base = (infinite_light){.power = whole.power * sky->strength - s->sky_peaks.power};
    return RUTILE_OK;
}
