/* Subject detection: heuristics that remove outliers, grounds and backdrops from a scene's bounds. */
#include "scene/subject.h"

#include "base/error.h"
#include "scene/backdrop.h"
#include "scene/outliers.h"

#include <math.h>
#include <stdlib.h>

/* The minimum ratio of a ground's width to the size of the model on it. It is higher for what may be part of the
 * product: a patterned surface (a rug or a board), a thick one (a table top) or a curved one (a plate). It is highest
 * if the model is off centre or no larger than the ground is thick, like a knob on a lid. */
#define PLAIN_GROUND_RATIO 6.0
#define PATTERNED_GROUND_RATIO 14.0
#define UNLIT_GROUND_RATIO 3.0 /* such a plane has the model's shadow baked in */
#define THICK_GROUND_RATIO 16.0
#define BACKDROP_RATIO 16.0 /* twice that with a pattern */
#define LID_RATIO 64.0

#define GROUND_COVERAGE 0.4          /* minimum fraction of its box that it covers; a rotated square covers half */
#define GROUND_THICKNESS 0.05        /* maximum thickness over width */
#define GROUND_ROUNDING 1e-6         /* rounding error of its height, relative to its coordinates */
#define UNDERSIDE_SHARE 0.01         /* a ground is thick if this fraction of its area lies below its top */
#define MIN_MODEL_HEIGHT 0.01        /* height over size; anything flatter is a print on the ground */
#define MAX_HEIGHT_ABOVE_GROUND 10.0 /* in sizes of the model */
#define SHADOW_HEIGHT 0.1            /* a baked shadow lies within this fraction of the model's height */

enum { CENTRE_SAMPLES = 64, SAMPLED_TRIANGLES = 1024, MIN_MODEL_TRIANGLES = 4, MAX_GROUNDS = 3, MAX_GRIDS = 3 };

/* The state of a pass over the patches whose tops lie between the heights `above` and `up_to`. */
typedef struct surface_search {
    const rutile_scene *scene;
    const scene_layout *layout;
    const dbox *swept; /* the bounds of the moving meshes in all poses, or NULL */
    double above, up_to, shadow_level;

    double highest_shadow;        /* the top of the highest baked shadow that was left out */
    const mesh_part *ground_part; /* the last part with a horizontal patch below `above` */
    bool is_ground_patterned, is_ground_unlit;
    bool has_seen_ground; /* in any pass */

    dbox samples[CENTRE_SAMPLES]; /* the bounds of every `sample_step`th patch */
    size_t sample_count, sample_step, patches_visited;
    outlier_grid grid;
} surface_search;

static bool is_between(const surface_patch *patch, double above, double up_to, double shadow_level) {
    double top = patch->bounds.high.y;
    return top > above && top <= up_to && !(patch->is_shadow && top <= shadow_level);
}

bool subject_includes(const scene_subject *subject, const surface_patch *patch) {
    return dbox_contains(&subject->bounds, &patch->bounds) &&
           is_between(patch, subject->ground_level, INFINITY, subject->shadow_level);
}

static void visit_surface(surface_search *search, size_t stride, patch_visitor *visit) {
    const scene_layout *layout = search->layout;
    for (size_t i = 0; i < layout->meshes.count; i++) {
        const placed_mesh *placed = &layout->meshes.items[i];
        if (!(search->swept && placed->moves) && placed->visible_bounds.low.y <= search->up_to)
            visit_patches(layout, placed, stride, visit, search);
    }
    if (!search->swept || dbox_is_empty(search->swept)) return;
    surface_patch swept = patch_of_box(search->swept);
    visit(search, &swept);
}

static void sample_patch(void *context, const surface_patch *patch) {
    surface_search *search = context;
    if (!is_between(patch, search->above, search->up_to, search->shadow_level)) return;
    if (search->patches_visited++ % search->sample_step != 0) return;
    if (search->sample_count == CENTRE_SAMPLES) {
        search->sample_count /= 2;
        search->sample_step *= 2;
        for (size_t i = 0; i < search->sample_count; i++) search->samples[i] = search->samples[2 * i];
    }
    search->samples[search->sample_count++] = patch->bounds;
}

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    return count > 0 ? values[count / 2] : 0;
}

/* Centres the grid on the median of a few patches. */
static void place_grid(surface_search *search) {
    search->sample_count = search->patches_visited = 0;
    search->sample_step = 1;
    size_t stride = 1 + search->layout->triangles / SAMPLED_TRIANGLES;
    visit_surface(search, stride, sample_patch);
    if (search->sample_count < CENTRE_SAMPLES / 8 && stride > 1 && isfinite(search->above))
        visit_surface(search, 1, sample_patch); /* a fine ground may have most of the triangles */

    double values[CENTRE_SAMPLES];
    dvec3 centre = 0;
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < search->sample_count; i++) values[i] = dbox_centre(&search->samples[i])[axis];
        centre[axis] = median(values, search->sample_count);
    }
    double radius = MAX_COORDINATE;
    for (size_t i = 0; i < search->sample_count; i++) {
        dbox_grow(&search->samples[i], centre);
        radius = MIN(radius, dbox_longest_side(&search->samples[i]));
    }
    search->grid = (outlier_grid){.centre = centre, .radius = MAX(radius, 1e-30)};
}

static void note_ground_part(surface_search *search, const mesh_part *part) {
    const rutile_material_desc *m = scene_material(search->scene, part->material);
    search->is_ground_patterned |= m->base_color_texture.image != RUTILE_NONE || m->content != RUTILE_NONE ||
                                   (search->ground_part && search->ground_part->material != part->material);
    search->is_ground_unlit |= m->unlit;
    search->ground_part = part;
    search->has_seen_ground = true;
}

static void add_patch(void *context, const surface_patch *patch) {
    surface_search *search = context;
    if (is_between(patch, search->above, search->up_to, search->shadow_level))
        outlier_grid_add(&search->grid, patch);
    else if (patch->is_shadow)
        search->highest_shadow = MAX(search->highest_shadow, patch->bounds.high.y);
    else if (patch->horizontal_area > 0 && patch->part != search->ground_part)
        note_ground_part(search, patch->part);
}

static rutile_status find_body(surface_search *search, double above, double up_to, grid_cell *body,
                               rutile_error *error) {
    search->above = above;
    search->up_to = up_to;
    search->ground_part = NULL;
    search->is_ground_patterned = search->is_ground_unlit = false;
    place_grid(search);
    for (int attempt = 1;; attempt++) {
        visit_surface(search, 1, add_patch);
        if (!outlier_grid_finish(&search->grid, body)) return FAIL_MEMORY(error);
        dvec3 middle = dbox_centre(&body->bounds);
        double size = dbox_longest_side(&body->bounds);
        if (dbox_is_empty(&body->bounds) || attempt == MAX_GRIDS || dvec3_length(middle - search->grid.centre) <= size)
            return RUTILE_OK;
        /* Outliers had most of the triangles, so the body fell in coarse cells. Try again, centred on it. */
        search->grid = (outlier_grid){.centre = middle, .radius = size / CENTRE_SAMPLES};
    }
}

static bool stands_on(const dbox *model, const dbox *ground, double least_ratio) {
    double size = dbox_longest_side(model);
    dvec3 extent = ground->high - ground->low, offset = (dbox_centre(model) - dbox_centre(ground)) / extent;
    double ratio = MIN(extent.x, extent.z) / size, off_centre = MAX(fabs(offset.x), fabs(offset.z));
    return model->high.y - model->low.y > MIN_MODEL_HEIGHT * size &&
           model->low.y - ground->high.y < MAX_HEIGHT_ABOVE_GROUND * size && ratio >= least_ratio &&
           off_centre <= (ratio >= LID_RATIO ? 0.5 : 0.25);
}

/* If `body` is a small model on a huge ground, replaces it with the model alone, and records the ground in
 * `subject`. */
static rutile_status separate_ground(surface_search *search, grid_cell *body, scene_subject *subject,
                                     rutile_error *error) {
    dbox ground = body->bounds;
    dvec3 size = ground.high - ground.low;
    double width = MIN(size.x, size.z), level = body->level;
    double rounding = GROUND_ROUNDING * (MAX(size.x, size.z) + fabs(level));
    if (dbox_is_empty(&ground) || body->horizontal_area <= GROUND_COVERAGE * size.x * size.z ||
        ground.high.y <= level + rounding)
        return RUTILE_OK;
    ground.high.y = level;

    grid_cell model, underside = {0};
    TRY(find_body(search, level + rounding, INFINITY, &model, error));
    double model_size = dbox_longest_side(&model.bounds);
    double ratio = search->is_ground_patterned ? PATTERNED_GROUND_RATIO : PLAIN_GROUND_RATIO;
    if (search->is_ground_unlit) ratio = UNLIT_GROUND_RATIO;
    if (model.triangles < MIN_MODEL_TRIANGLES || !stands_on(&model.bounds, &ground, ratio)) return RUTILE_OK;

    if (ground.low.y < level - rounding)
        TRY(find_body(search, subject->ground_level, level - rounding, &underside, error));
    bool is_thick = underside.area > UNDERSIDE_SHARE * body->horizontal_area &&
                    dbox_longest_side(&underside.bounds) > 2 * model_size; /* and so not the model's sunken part */
    ground.low.y = (is_thick ? underside.bounds.low.y : level) - rounding;
    double thickness = level - ground.low.y;
    ratio = 2 * thickness < model_size ? THICK_GROUND_RATIO : LID_RATIO;
    if (is_thick && (width < ratio * model_size || thickness > GROUND_THICKNESS * width)) return RUTILE_OK;

    *body = model;
    dbox_join(&subject->ground, &ground);
    subject->ground_level = level + rounding;
    return RUTILE_OK;
}

static rutile_status find_below_shadow_level(surface_search *search, scene_subject *subject, rutile_error *error) {
    *subject = (scene_subject){DBOX_EMPTY, DBOX_EMPTY, -INFINITY, search->shadow_level};
    grid_cell body;
    TRY(find_body(search, -INFINITY, INFINITY, &body, error));
    for (int i = 0; i < MAX_GROUNDS; i++) {
        double before = subject->ground_level;
        TRY(separate_ground(search, &body, subject, error));
        if (subject->ground_level == before) break;
    }
    subject->bounds = body.bounds;
    backdrop_split split;
    if (split_off_backdrop(search->scene, search->layout, &body.bounds, search->swept, &split) &&
        stands_on(&split.model, &split.scenery, split.is_patterned ? 2 * BACKDROP_RATIO : BACKDROP_RATIO)) {
        subject->bounds = split.model;
        dbox_join(&subject->ground, &split.scenery);
    }
    return RUTILE_OK;
}

/* Searches first without anything that looks like a baked shadow. If some of that turns out not to lie under the
 * subject, searches again with it. */
static rutile_status search_twice(surface_search *search, scene_subject *subject, rutile_error *error) {
    TRY(find_below_shadow_level(search, subject, error));
    const dbox *box = &subject->bounds;
    search->shadow_level = dbox_is_empty(box) ? -INFINITY : box->low.y + SHADOW_HEIGHT * (box->high.y - box->low.y);
    return search->highest_shadow > search->shadow_level ? find_below_shadow_level(search, subject, error) : RUTILE_OK;
}

/* The key has what a backdrop's materials say, but not a ground's. So a search that has seen a ground is not kept. */
static rutile_status find(const rutile_scene *scene, const scene_layout *layout, const dbox *swept,
                          scene_subject *subject, rutile_error *error) {
    uint64_t key = layout->cache ? digest_backdrop_materials(layout->digest, scene, layout) : 0;
    if (cache_recall(layout->cache, "subject", key, subject, sizeof *subject)) return RUTILE_OK;
    surface_search search = {scene, layout, swept, .shadow_level = INFINITY, .highest_shadow = -INFINITY};
    TRY(search_twice(&search, subject, error));
    if (!search.has_seen_ground) cache_remember(layout->cache, "subject", key, subject, sizeof *subject);
    return RUTILE_OK;
}

rutile_status scene_find_posed_subject(const rutile_scene *scene, const scene_layout *layout, scene_subject *subject,
                                       rutile_error *error) {
    return find(scene, layout, NULL, subject, error);
}

rutile_status scene_find_subject(const rutile_scene *scene, const scene_layout *layout, scene_subject *subject,
                                 rutile_error *error) {
    if (!scene->is_swept) return scene_find_posed_subject(scene, layout, subject, error);
    TRY(find(scene, layout, &scene->swept.bounds, subject, error));
    dbox_join(&subject->bounds, &scene->swept.bounds);
    dbox_join(&subject->ground, &scene->swept.ground);
    return RUTILE_OK;
}
