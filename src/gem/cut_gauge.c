#include "gem/cut_gauge.h"

#include "base/error.h"
#include "base/parallel.h"
#include "render/render.h"
#include "scene/cut/stone.h"
#include "scene/defaults.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_TILTED_VIEW = 14 };

/* Only scintillation needs the eye's small cells. Without it, a few large ones keep the film small. */
enum { COARSE_CELLS = 6, LEAST_FINE_CELLS = 24, SAMPLES_FOR_A_FINE_ONE = 8 };

/* Stones stand in a cube of this many a side, since a long row would cost precision. */
enum { STONES_ACROSS = 7 };
_Static_assert(MAX_ESTIMATED_CUTS <= STONES_ACROSS * STONES_ACROSS * STONES_ACROSS, "each stone needs a place");

static hand_metrics mean_of_views(const view_metrics views[RUTILE_HAND_VIEWS]) {
    hand_metrics mean = {.tilt = metrics_mean(views + FIRST_TILTED_VIEW, RUTILE_HAND_VIEWS - FIRST_TILTED_VIEW,
                                              RUTILE_METRIC_BRILLIANCE)};
    for (int metric = 0; metric < METRICS; metric++) mean.of[metric] = metrics_mean(views, RUTILE_HAND_VIEWS, metric);
    return mean;
}

/* Its material 0 is the stones'. */
static rutile_status create_scene(const cut_gauge *gauge, rutile_scene **scene, rutile_error *error) {
    TRY(scene_create(scene, error));
    return scene_add_gem_material(*scene, gauge->gem, gauge->material, NULL, error);
}

static rutile_status add_stone(const cut_gauge *gauge, const rutile_cut *cut, dvec3 place, rutile_scene *scene,
                               rutile_error *error) {
    rutile_stone_desc stone = default_stone;
    stone.cut = cut;
    stone.width = gauge->width;
    stone.material = 0;
    rutile_node_desc node = default_node;
    affine to_world = AFFINE_IDENTITY;
    to_world.origin = place;
    affine_to_matrix(&to_world, node.matrix);
    TRY(scene_add_stone(scene, &stone, &node.mesh, error));
    return scene_add_node(scene, &node, NULL, error);
}

rutile_status cut_gauge_measure(const cut_gauge *gauge, const rutile_cut *cut, hand_metrics *metrics,
                                rutile_error *error) {
    rutile_gauge_view views[RUTILE_HAND_VIEWS];
    rutile_gauge_desc desc = gauge->desc;
    gauge_use_hand_views(&desc, views);
    rutile_scene *scene = NULL;
    rutile_gauging gauging = {0};
    rutile_status status = create_scene(gauge, &scene, error);
    if (status == RUTILE_OK) status = add_stone(gauge, cut, 0, scene, error);
    if (status == RUTILE_OK) status = gauge_scene(gauge->session, scene, &desc, &gauging, error);
    if (status == RUTILE_OK) *metrics = mean_of_views(gauging.figures);
    gauging_free(&gauging);
    scene_destroy(scene);
    return status;
}

/* ---- Many cuts at once ---- */

typedef struct cut_batch {
    const cut_gauge *gauge;
    const rutile_cut *const *cuts;
    uint32_t count, cells;
    uint32_t rows_of_view; /* 2 with scintillation: the view, and the same tilted further */
    gauge_aim aims[MAX_ESTIMATED_CUTS];
    rutile_picture *picture;
    hand_metrics *metrics;
} cut_batch;

static double diameter_about(const rutile_cut *cut, dvec3 middle) {
    double radius = 0;
    for (size_t i = 0; i < cut->solid.vertices.count; i++)
        radius = MAX(radius, dvec3_length(cut->solid.vertices.items[i] - middle));
    return 2 * radius;
}

/* Aims at each stone as if it stood at the origin. */
static void aim_at_stones(cut_batch *batch, bool has_fine_cells) {
    batch->cells = has_fine_cells ? LEAST_FINE_CELLS : COARSE_CELLS;
    for (uint32_t i = 0; i < batch->count; i++) {
        const rutile_cut *cut = batch->cuts[i];
        affine frame = stone_frame(cut);
        dvec3 middle = dbox_centre(&cut->bounds);
        double diameter = diameter_about(cut, middle), cell = diameter / COARSE_CELLS;
        if (has_fine_cells) {
            cell = dbox_longest_side(&cut->bounds) / GAUGE_CELLS_ON_STONE;
            batch->cells = MAX(batch->cells, (uint32_t)ceil(diameter / cell));
        }
        double width = batch->gauge->width;
        batch->aims[i] = (gauge_aim){affine_point(&frame, middle) * width, cell * width / cut->info.width};
    }
}

static rutile_status place_stones(cut_batch *batch, rutile_scene *scene, rutile_error *error) {
    double spacing = 0;
    for (uint32_t i = 0; i < batch->count; i++)
        spacing = MAX(spacing, GAUGE_STONE_SPACING * batch->cells * batch->aims[i].cell);
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t row = i / STONES_ACROSS, layer = row / STONES_ACROSS;
        dvec3 middle = (dvec3){i % STONES_ACROSS, layer, row % STONES_ACROSS} * spacing;
        TRY(add_stone(batch->gauge, batch->cuts[i], middle - batch->aims[i].middle, scene, error));
        batch->aims[i].middle = middle;
    }
    return RUTILE_OK;
}

static rutile_status trace_stones(cut_batch *batch, const rutile_scene *scene, uint32_t samples, rutile_error *error) {
    rutile_gauge_view views[RUTILE_HAND_VIEWS], rows[2 * RUTILE_HAND_VIEWS];
    rutile_gauge_desc desc = batch->gauge->desc;
    gauge_use_hand_views(&desc, views);
    desc.view_count *= batch->rows_of_view;
    desc.views = rows;
    for (uint32_t row = 0; row < desc.view_count; row++) {
        rows[row] = views[row / batch->rows_of_view];
        rows[row].tilt += (float)(row % batch->rows_of_view) * SCINTILLATION_TILT;
    }
    rutile_render_desc render = gauge_render_desc(&desc);
    render.seed = ~desc.seed;
    render.samples = samples;
    gauge_job job = {.setup = &(gauge_setup){&desc, batch->aims, batch->count, batch->cells}};
    return render_gauge(batch->gauge->session, scene, &render, &job, &batch->picture, error);
}

static void read_metrics(void *context, size_t stone) {
    const cut_batch *batch = context;
    view_metrics views[RUTILE_HAND_VIEWS];
    for (uint32_t view = 0; view < RUTILE_HAND_VIEWS; view++) {
        uint32_t row = ((uint32_t)stone * RUTILE_HAND_VIEWS + view) * batch->rows_of_view;
        views[view] = metrics_of_row(&batch->picture->film, row, row + batch->rows_of_view - 1);
    }
    batch->metrics[stone] = mean_of_views(views);
}

rutile_status cut_gauge_estimate(const cut_gauge *gauge, const rutile_cut *const *cuts, uint32_t count,
                                 estimate_effort effort, hand_metrics *metrics, rutile_error *error) {
    cut_batch batch = {gauge, cuts, count, .rows_of_view = 1 + effort.has_scintillation, .metrics = metrics};
    uint32_t samples = effort.has_scintillation ? MAX(effort.samples / SAMPLES_FOR_A_FINE_ONE, 1) : effort.samples;
    aim_at_stones(&batch, effort.has_scintillation);
    rutile_scene *scene = NULL;
    rutile_status status = create_scene(gauge, &scene, error);
    if (status == RUTILE_OK) status = place_stones(&batch, scene, error);
    if (status == RUTILE_OK) status = trace_stones(&batch, scene, samples, error);
    if (status == RUTILE_OK) parallel_for(thread_count(gauge->desc.threads), count, read_metrics, &batch);
    if (batch.picture) picture_destroy(batch.picture);
    scene_destroy(scene);
    return status;
}
