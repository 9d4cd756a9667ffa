/* Automatic framing: fits the view frustum to the subject. */
#include "stage/framing.h"

#include "scene/defaults.h"
#include "scene/digests.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FRAMING_FOV 30.0f /* across the shorter side */
#define DEFAULT_FILL 0.82
#define MIN_SCALE 1e-4         /* a subject that a span makes smaller than this is under a pixel anyway */
#define FRAMED_REFLECTION 0.55 /* the share of a floor reflection's height that is framed; the rest is faint */

/* Beyond EXACT_FRAMING_TRIANGLES instanced triangles, meshes are framed by their bounding boxes. */
enum { FRUSTUM_SIDES = 4, EXACT_FRAMING_TRIANGLES = 4000000 };

/* Evaluates the scene's support function: its greatest extent along each of four directions. With an `eye`, points are
 * first divided by their depth, so the extents are slopes. */
typedef struct support_query {
    dvec3 directions[FRUSTUM_SIDES];
    const affine *eye;
    double support[FRUSTUM_SIDES];
    bool is_turntable;
    double floor_y, reflection_depth; /* how far below the floor the subject's reflection is included */
    /* For a turntable: the direction from `pivot` in which a rotating point has its greatest extent. */
    dvec3 pivot, radial_directions[FRUSTUM_SIDES];
} support_query;

static void include_static_point(support_query *query, dvec3 point) {
    if (query->eye)
        point = (point - query->eye->origin) / MAX(dvec3_dot(query->eye->origin - point, query->eye->z), 1e-30);
    for (int i = 0; i < FRUSTUM_SIDES; i++)
        query->support[i] = MAX(query->support[i], dvec3_dot(query->directions[i], point));
}

static dvec3 horizontal(dvec3 a) { return (dvec3){a.x, 0, a.z}; }

static void include_turning_point(support_query *query, dvec3 point) {
    if (!query->is_turntable) {
        include_static_point(query, point);
        return;
    }
    dvec3 arm = horizontal(point - query->pivot);
    for (int i = 0; i < FRUSTUM_SIDES; i++)
        include_static_point(query, point - arm + query->radial_directions[i] * dvec3_length(arm));
}

static void include_point(support_query *query, dvec3 point) {
    include_turning_point(query, point);
    if (query->reflection_depth == 0) return;
    point.y = query->floor_y - MIN(point.y - query->floor_y, query->reflection_depth);
    include_turning_point(query, point);
}

static void include_box(const staging *s, const dbox *box, support_query *query) {
    for (int corner = 0; corner < 8; corner++) include_point(query, dbox_corner(box, corner) - s->centre);
}

/* Few triangles extend the support, so only those are tested for belonging to the subject. `is_within` marks the
 * vertices that are known not to extend it, and may be NULL. */
static void include_triangle(const staging *s, const placed_mesh *placed, size_t part, size_t triangle, bool *is_within,
                             support_query *query) {
    const mesh_part *source = &placed->mesh->parts.items[part];
    const uint32_t *vertices = source->indices + 3 * triangle;
    double before[FRUSTUM_SIDES];
    memcpy(before, query->support, sizeof before);
    bool is_further = false;
    for (size_t i = 0; i < 3; i++) {
        if (is_within && is_within[vertices[i]]) continue;
        include_point(query, affine_point(&placed->to_world, part_corner(source, 3 * triangle + i)) - s->centre);
        for (int side = 0; side < FRUSTUM_SIDES; side++) is_further |= query->support[side] > before[side];
    }
    surface_patch patch;
    if (is_further &&
        !(patch_of_triangle(placed, part, triangle, &patch) && subject_includes(&s->found_subject, &patch)))
        memcpy(query->support, before, sizeof before);
    else if (is_within)
        is_within[vertices[0]] = is_within[vertices[1]] = is_within[vertices[2]] = true;
}

static bool frames_by_boxes(const staging *s) {
    return s->layout.triangles > MAX(EXACT_FRAMING_TRIANGLES, s->scene->stored_triangles);
}

static void include_mesh(const staging *s, const placed_mesh *placed, support_query *query) {
    if (dbox_is_empty(&placed->visible_bounds)) return;
    surface_patch whole = patch_of_mesh(placed);
    bool is_included = subject_includes(&s->found_subject, &whole);
    if (!is_included && mesh_is_never_split(&s->layout, placed)) return;
    if (is_included && (mesh_is_exact(placed->mesh) || frames_by_boxes(s))) {
        include_box(s, &whole.bounds, query);
        return;
    }
    for (size_t part = 0; part < placed->mesh->parts.count; part++) {
        const mesh_part *source = &placed->mesh->parts.items[part];
        bool *is_within = array_zeroed(source->vertex_count, sizeof *is_within);
        for (size_t i = 0; i < source->triangle_count; i++) include_triangle(s, placed, part, i, is_within, query);
        free(is_within);
    }
}

/* A fill or a span that was asked for is that of the subject alone. */
static bool frames_reflection(const staging *s) {
    const rutile_render_desc *desc = s->desc;
    bool sees_floor = desc->projection == RUTILE_PROJECTION_ORTHOGRAPHIC ? s->elevation > 0 : s->elevation >= 0;
    return desc->reflection > 0 && desc->catcher != RUTILE_OFF && sees_floor && desc->fill == 0 && desc->span == 0;
}

static uint64_t key_of(const staging *s, const support_query *query) {
    const scene_subject *subject = &s->found_subject;
    uint64_t key = digest_point(digest_box(s->layout.digest, &subject->bounds), s->centre);
    for (int i = 0; i < FRUSTUM_SIDES; i++)
        key = digest_point(digest_point(key, query->directions[i]), query->radial_directions[i]);
    if (query->eye) key = digest_affine(key, query->eye);
    return DIGEST_NUMBERS(key, subject->ground_level, subject->shadow_level, frames_by_boxes(s), query->is_turntable,
                          query->reflection_depth);
}

static void include_scene(const staging *s, support_query *query) {
    for (int i = 0; i < FRUSTUM_SIDES; i++) query->support[i] = -INFINITY;
    query->is_turntable = s->desc->turntable;
    query->pivot = subject_centre(s);
    query->floor_y = s->subject.low.y - s->centre.y;
    query->reflection_depth = frames_reflection(s) ? FRAMED_REFLECTION * reflection_height(s) : 0;
    uint64_t key = s->layout.cache ? key_of(s, query) : 0;
    if (cache_recall(s->layout.cache, "framing", key, query->support, sizeof query->support)) return;
    for (const placed_mesh *placed = s->layout.meshes.items; placed < s->layout.meshes.items + s->layout.meshes.count;
         placed++)
        if (!(s->scene->is_swept && placed->moves)) include_mesh(s, placed, query);
    if (s->scene->is_swept && !dbox_is_empty(&s->scene->swept.bounds)) include_box(s, &s->scene->swept.bounds, query);
    if (query->support[0] == -INFINITY) include_box(s, &s->subject, query);
    cache_remember(s->layout.cache, "framing", key, query->support, sizeof query->support);
}

/* Centres the scene by a lens shift. In perspective it is otherwise off centre between the two frustum planes that do
 * not touch it. */
static void centre_by_shift(const staging *s, double aspect, camera_view *view) {
    dvec3 right = view->pose.x, near = dvec3_cross(right, (dvec3){0, 1, 0});
    support_query slopes = {
        {right, -right, view->pose.y, -view->pose.y}, &view->pose, .radial_directions = {right, -right, near, -near}};
    include_scene(s, &slopes);
    view->lens.shift[0] = (float)(0.5 * (slopes.support[0] - slopes.support[1]) / (view->half_height * aspect));
    view->lens.shift[1] = (float)(0.5 * (slopes.support[2] - slopes.support[3]) / view->half_height);
}

camera_view default_framing_view(double aspect, rutile_projection projection) {
    return (camera_view){AFFINE_IDENTITY, tan_half_angle(FRAMING_FOV) / MIN(aspect, 1), projection, default_camera};
}

/* The camera's axes for a view from this side. */
static affine axes_from(float azimuth, float elevation) {
    vec2 turn = circle_point(azimuth / 360), tilt = circle_point(elevation / 360);
    dvec3 right = dvec3_unit((dvec3){turn.x, 0, -turn.y});
    dvec3 back = dvec3_unit((dvec3){turn.y * tilt.x, tilt.y, turn.x * tilt.x});
    return (affine){right, dvec3_cross(back, right), back, {0, 0, 0}};
}

/* The subject's support towards the four sides of a frustum whose half height is `slope` at a distance of 1. */
static support_query support_of_sides(const staging *s, const affine *axes, double slope, double aspect) {
    dvec3 wide = axes->z * (slope * aspect), tall = axes->z * slope;
    support_query sides = {.directions = {wide + axes->x, wide - axes->x, tall + axes->y, tall - axes->y}};
    for (int i = 0; i < FRUSTUM_SIDES; i++) sides.radial_directions[i] = dvec3_unit(horizontal(sides.directions[i]));
    include_scene(s, &sides);
    return sides;
}

static double height_that_holds(const support_query *sides, double aspect) {
    return MAX((sides->support[0] + sides->support[1]) / aspect, sides->support[2] + sides->support[3]);
}

double span_of_subject(const staging *s, double aspect) {
    affine axes = axes_from(s->azimuth, s->elevation);
    support_query sides = support_of_sides(s, &axes, 0, aspect);
    return height_that_holds(&sides, aspect);
}

/* Moves each frustum plane inwards until it touches the scene. The camera stands where the tighter pair of planes
 * meets. */
camera_view frame_whole_scene(const staging *s, double aspect, rutile_projection projection) {
    camera_view result = default_framing_view(aspect, projection);
    if (s->desc->look.fov > 0) result.half_height = tan_half_angle(s->desc->look.fov);
    result.pose = axes_from(s->azimuth, s->elevation);
    if (s->layout.meshes.count == 0) return result;

    bool is_parallel = projection == RUTILE_PROJECTION_ORTHOGRAPHIC;
    double fill = s->desc->fill > 0 ? s->desc->fill : DEFAULT_FILL;
    if (s->desc->span > 0) fill *= MAX(span_of_subject(s, aspect) / s->desc->span, MIN_SCALE);
    double tall = is_parallel ? 0 : fill * result.half_height;
    support_query sides = support_of_sides(s, &result.pose, tall, aspect);
    const double *support = sides.support;
    double half_height = 0.5 * height_that_holds(&sides, aspect);
    if (is_parallel) result.half_height = half_height / fill;
    double distance = is_parallel ? 2 * dvec3_length(s->subject.high - s->subject.low) : half_height / tall;
    result.pose.origin = result.pose.x * (0.5 * (support[0] - support[1])) +
                         result.pose.y * (0.5 * (support[2] - support[3])) + result.pose.z * distance;
    if (!is_parallel) centre_by_shift(s, aspect, &result);
    return result;
}
