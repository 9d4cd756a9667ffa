#include "stage/framing.h"

#include "scene/defaults.h"

#include <math.h>
#include <string.h>

#define FRAMING_FOV 30.0f /* across the shorter side */
#define FRAMING_FILL 0.82 /* of the frame's half width or height */

/* Beyond so many placed triangles, meshes count as their boxes. */
enum { FRUSTUM_SIDES = 4, EXACT_FRAMING_TRIANGLES = 4000000 };

/* How far the scene reaches in each of some directions from the centre; or, given an eye, in slope from there. */
typedef struct reaching {
    dvec3 directions[FRUSTUM_SIDES];
    const affine *eye;
    double reach[FRUSTUM_SIDES];
    bool turns;
    dvec3 pivot, spokes[FRUSTUM_SIDES]; /* from it, the ways in which a point that turns reaches furthest */
} reaching;

static void reach_still_point(reaching *r, dvec3 point) {
    if (r->eye) point = (point - r->eye->origin) / MAX(dvec3_dot(r->eye->origin - point, r->eye->z), 1e-30);
    for (int i = 0; i < FRUSTUM_SIDES; i++) r->reach[i] = MAX(r->reach[i], dvec3_dot(r->directions[i], point));
}

static dvec3 level(dvec3 a) { return (dvec3){a.x, 0, a.z}; }

static void reach_point(reaching *r, dvec3 point) {
    if (!r->turns) {
        reach_still_point(r, point);
        return;
    }
    dvec3 arm = level(point - r->pivot);
    for (int i = 0; i < FRUSTUM_SIDES; i++) reach_still_point(r, point - arm + r->spokes[i] * dvec3_length(arm));
}

static void reach_box(const staging *s, const dbox *box, reaching *r) {
    for (int corner = 0; corner < 8; corner++) reach_point(r, dbox_corner(box, corner) - s->centre);
}

/* Few triangles reach further than those before them, so only those few are tested for being of the subject. */
static void reach_triangle(const staging *s, const placed_mesh *placed, size_t part, size_t triangle, reaching *r) {
    double before[FRUSTUM_SIDES];
    memcpy(before, r->reach, sizeof before);
    for (size_t i = 3 * triangle; i < 3 * triangle + 3; i++)
        reach_point(r, affine_point(&placed->to_world, part_corner(&placed->mesh->parts.items[part], i)) - s->centre);
    bool is_further = false;
    for (int i = 0; i < FRUSTUM_SIDES; i++) is_further |= r->reach[i] > before[i];
    surface_patch patch;
    if (is_further &&
        !(patch_of_triangle(placed, part, triangle, &patch) && subject_includes(&s->found_subject, &patch)))
        memcpy(r->reach, before, sizeof before);
}

static void reach_mesh(const staging *s, const placed_mesh *placed, reaching *r) {
    if (dbox_is_empty(&placed->visible_bounds)) return;
    surface_patch whole = patch_of_mesh(placed);
    bool is_included = subject_includes(&s->found_subject, &whole);
    if (!is_included && mesh_is_never_split(&s->layout, placed)) return;
    if (is_included && (mesh_is_exact(placed->mesh) ||
                        s->layout.triangles > MAX(EXACT_FRAMING_TRIANGLES, s->scene->stored_triangles))) {
        reach_box(s, &whole.bounds, r);
        return;
    }
    for (size_t part = 0; part < placed->mesh->parts.count; part++)
        for (size_t i = 0; i < placed->mesh->parts.items[part].triangle_count; i++)
            reach_triangle(s, placed, part, i, r);
}

static void reach_scene(const staging *s, reaching *r) {
    for (int i = 0; i < FRUSTUM_SIDES; i++) r->reach[i] = -INFINITY;
    r->turns = s->desc->turntable;
    r->pivot = middle_of_scene(s);
    for (const placed_mesh *placed = s->layout.meshes.items; placed < s->layout.meshes.items + s->layout.meshes.count;
         placed++)
        if (!(s->scene->is_swept && placed->moves)) reach_mesh(s, placed, r);
    if (s->scene->is_swept && !dbox_is_empty(&s->scene->swept.bounds)) reach_box(s, &s->scene->swept.bounds, r);
    if (r->reach[0] == -INFINITY) reach_box(s, &s->subject, r);
}

/* In perspective, the pair of sides that has room to spare leaves the scene off centre. */
static void centre_by_shift(const staging *s, double aspect, shot *view) {
    dvec3 right = view->pose.x, near = dvec3_cross(right, (dvec3){0, 1, 0});
    reaching slopes = {
        {right, -right, view->pose.y, -view->pose.y}, &view->pose, .spokes = {right, -right, near, -near}};
    reach_scene(s, &slopes);
    view->lens.shift[0] = (float)(0.5 * (slopes.reach[0] - slopes.reach[1]) / (view->half_height * aspect));
    view->lens.shift[1] = (float)(0.5 * (slopes.reach[2] - slopes.reach[3]) / view->half_height);
}

shot shot_of_framing(double aspect, rutile_projection projection) {
    return (shot){AFFINE_IDENTITY, half_tangent(FRAMING_FOV) / MIN(aspect, 1), projection, default_camera};
}

/* Slides each side of the frustum in until it touches the scene. The camera stands where the tighter pair meets. */
shot shot_of_whole_scene(const staging *s, double aspect, rutile_projection projection) {
    vec2 turn = circle_point(s->desc->azimuth / 360), tilt = circle_point(s->desc->elevation / 360);
    dvec3 right = dvec3_unit((dvec3){turn.x, 0, -turn.y});
    dvec3 back = dvec3_unit((dvec3){turn.y * tilt.x, tilt.y, turn.x * tilt.x}), up = dvec3_cross(back, right);
    shot result = shot_of_framing(aspect, projection);
    if (s->desc->look.fov > 0) result.half_height = half_tangent(s->desc->look.fov);
    result.pose = (affine){right, up, back, {0, 0, 0}};
    if (s->layout.meshes.count == 0) return result;

    bool is_parallel = projection == RUTILE_PROJECTION_ORTHOGRAPHIC;
    double tall = is_parallel ? 0 : FRAMING_FILL * result.half_height, wide = tall * aspect;
    reaching sides = {.directions = {back * wide + right, back * wide - right, back * tall + up, back * tall - up}};
    for (int i = 0; i < FRUSTUM_SIDES; i++) sides.spokes[i] = dvec3_unit(level(sides.directions[i]));
    reach_scene(s, &sides);
    const double *reach = sides.reach;
    double half_height = 0.5 * MAX((reach[0] + reach[1]) / aspect, reach[2] + reach[3]);
    if (is_parallel) result.half_height = half_height / FRAMING_FILL;
    double distance = is_parallel ? 2 * dvec3_length(s->subject.high - s->subject.low) : half_height / tall;
    result.pose.origin = right * (0.5 * (reach[0] - reach[1])) + up * (0.5 * (reach[2] - reach[3])) + back * distance;
    if (!is_parallel) centre_by_shift(s, aspect, &result);
    return result;
}
