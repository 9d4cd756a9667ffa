/* The sky's image, and the distribution that it is sampled by. */
#include "base/threads.h"
#include "kernel/math/elementary.h"
#include "scene/sky/filter.h"
#include "scene/sky/models.h"
#include "stage/spectra.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { FEWEST_CELLS = 16, MOST_COLUMNS = 2048, MOST_ROWS = 1024 };

/* The studio is laid out for this view. It turns with a camera that frames the model from elsewhere. */
#define STUDIO_AZIMUTH 30

static rutile_status tint_sky(staging *s, float kelvins) {
    staged_scene *staged = s->staged;
    vec3 tint;
    TRY(stage_illuminant(s, kelvins, &tint, &staged->job.sky.illuminant));
    if (staged->sky_texels.capacity == 0) {
        staged->sky_texels.items = array_copy(staged->sky_texels.items, staged->sky_texels.count, sizeof(float));
        if (!staged->sky_texels.items) return FAIL_MEMORY(s->error);
        staged->sky_texels.capacity = staged->sky_texels.count;
    }
    for (size_t i = 0; i < staged->sky_texels.count; i++) staged->sky_texels.items[i] *= tint[i % 3];
    return RUTILE_OK;
}

static bool is_rigs_room(const rutile_scene *scene) {
    return scene->light_rig.struct_size > 0 &&
           (scene->sky.kind == RUTILE_SKY_AUTO || scene->sky.kind == RUTILE_SKY_STUDIO);
}

void turn_sky(staging *s) {
    scene_sky sky = s->scene->sky;
    if (is_rigs_room(s->scene))
        sky.rotation -= s->scene->light_rig.turn;
    else if (s->is_studio && s->is_framed)
        sky.rotation += s->azimuth - STUDIO_AZIMUTH;
    sky.rotation += turn_of_surroundings(s);
    s->staged->job.sky.turn = (float)sky_turn(&sky);
}

static rutile_status stage_sky_image(staging *s) {
    scene_sky sky = s->scene->sky;
    staged_scene *staged = s->staged;
    if (is_rigs_room(s->scene)) {
        TRY(softbox_paint(s->threads, &sky.image, s->error));
        sky.strength *= s->scene->light_rig.strength;
    } else if (s->is_studio) {
        TRY((s->is_jewellers ? jeweller_paint : studio_paint)(s->threads, &sky.image, s->error));
    }
    BORROW(staged->sky_texels, sky.image.rgb, 3 * (size_t)sky.image.width * sky.image.height);
    if (is_rigs_room(s->scene) || s->is_studio)
        staged->sky_texels.capacity = staged->sky_texels.count; /* which makes it the stage's own */
    staged->job.sky = (sky_data){.width = sky.image.width, .height = sky.image.height, .strength = sky.strength};
    return sky.temperature > 0 && sky.image.rgb ? tint_sky(s, sky.temperature) : RUTILE_OK;
}

static uint cells_for(uint texels, uint most) {
    uint cells = FEWEST_CELLS;
    while (cells < texels && cells < most) cells *= 2;
    return cells;
}

static cell_span span_of(uint cell, uint cells, uint texels) {
    return span_between((double)cell * texels / cells, (cell + 1.0) * texels / cells);
}

/* `count` is a power of two. Ends are multiples of 2^-24, as random numbers are, so each chance is exact. Gives the
 * sum of the weights. */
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

/* What one texel of a row gives to a column of cells. It is the same in every row. */
typedef struct column_tap {
    uint column, texel;
    double share;
} column_tap;

typedef struct sky_rows {
    staged_scene *staged;
    ARRAY(column_tap) taps;
    double power[MOST_ROWS]; /* radiance times solid angle */
    float brightest[MOST_ROWS];
    atomic_bool out_of_memory;
} sky_rows;

static bool find_taps(sky_rows *rows, sky_data sky) {
    for (uint column = 0; column < sky.columns; column++) {
        cell_span across = span_of(column, sky.columns, sky.width);
        for (int x = across.first; x <= across.last; x++)
            if (!ARRAY_PUSH(rows->taps, (column_tap){column, ((uint)x + sky.width) % sky.width, span_share(across, x)}))
                return false;
    }
    return true;
}

static void distribute_row(void *context, size_t row) {
    sky_rows *rows = context;
    sky_data sky = rows->staged->job.sky;
    double *line = array_zeroed(sky.width + sky.columns, sizeof *line);
    if (!line) {
        rows->out_of_memory = true;
        return;
    }
    cell_span down = span_of((uint)row, sky.rows, sky.height);
    vec3 brightest = 0;
    for (int y = down.first; y <= down.last; y++) {
        const float *rgb = rows->staged->sky_texels.items + 3 * (size_t)MIN(MAX(y, 0), (int)sky.height - 1) * sky.width;
        double share = span_share(down, y) / 3;
        for (uint x = 0; x < sky.width; x++, rgb += 3) {
            line[x] += share * ((double)rgb[0] + rgb[1] + rgb[2]);
            brightest = max3(color_from(rgb), brightest);
        }
    }
    rows->brightest[row] = largest(brightest);
    double *cells = line + sky.width;
    for (const column_tap *tap = rows->taps.items; tap < rows->taps.items + rows->taps.count; tap++)
        cells[tap->column] += tap->share * line[tap->texel];
    const float *heights = rows->staged->sky_heights.items + row;
    double total = fill_cdf(cells, sky.columns, rows->staged->sky_cdf.items + sky.rows + row * sky.columns);
    rows->power[row] = total * (heights[0] - heights[1]) * 2 * M_PI / sky.columns;
    free(line);
}

/* The automatic floor hides the lower half of the sky, and takes most of its own light from high up. */
static void favour_the_zenith(const staging *s, double *powers) {
    staged_scene *staged = s->staged;
    for (uint row = 0; row < staged->job.sky.rows; row++) {
        float height = staged->sky_heights.items[row];
        powers[row] *= height > 0 ? 0.4 + 0.6 * height : 0.02;
    }
    fill_cdf(powers, staged->job.sky.rows, staged->sky_cdf.items);
}

rutile_status stage_sky(staging *s) {
    TRY(stage_sky_image(s));
    staged_scene *staged = s->staged;
    sky_data *sky = &staged->job.sky;
    if (sky->width == 0) return RUTILE_OK;
    sky->columns = cells_for(sky->width, MOST_COLUMNS);
    sky->rows = cells_for(sky->height, MOST_ROWS);
    size_t entries = (size_t)sky->rows * (sky->columns + 1);
    if (!ARRAY_RESERVE(staged->sky_cdf, entries) || !ARRAY_RESERVE(staged->sky_heights, sky->rows + 1))
        return FAIL_MEMORY(s->error);
    staged->sky_cdf.count = entries;
    for (uint row = 0; row <= sky->rows; row++)
        staged->sky_heights.items[staged->sky_heights.count++] = circle_point(0.5f * (float)row / (float)sky->rows).x;

    sky_rows rows = {.staged = staged};
    if (find_taps(&rows, *sky))
        parallel_for(s->threads, sky->rows, distribute_row, &rows);
    else
        rows.out_of_memory = true;
    free(rows.taps.items);
    if (rows.out_of_memory) return FAIL_MEMORY(s->error);
    double mean = fill_cdf(rows.power, sky->rows, staged->sky_cdf.items) / (4 * M_PI) * sky->strength;
    if (s->floor.parts.count > 0) favour_the_zenith(s, rows.power);

    float brightest = 0;
    for (uint row = 0; row < sky->rows; row++) brightest = k_max(rows.brightest[row], brightest);
    s->brightest_light = MAX(s->brightest_light, (double)brightest * sky->strength);
    s->typical_light += mean;
    staged->job.far_irradiance = (float)MIN(M_PI * mean, FAR);
    return RUTILE_OK;
}
