/* What the page can have done. */
#include "view/routes.h"

#include "view/refusal.h"

#include <string.h>

static rutile_status change(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    viewer *v = s->viewer;
    upheaval how_much;
    if (choices_change(&v->choices, asked, &how_much, error)) return error->status;
    viewer_wish(v, how_much);
    *reply = json_pack("{s:I}", "revision", (json_int_t)v->wished.finish);
    return RUTILE_OK;
}

static uint32_t pixel_at(double share, uint32_t count) {
    return share * count < count - 1 ? (uint32_t)(share * count) : count - 1;
}

static rutile_status pick(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    const viewer *v = s->viewer;
    double x, y;
    if (json_unpack(asked, "{s:F, s:F}", "x", &x, "y", &y) != 0 || x < 0 || x > 1 || y < 0 || y > 1)
        return REFUSE(error, "x and y must be from 0 to 1");
    if (!v->plate) return RUTILE_OK;
    const rutile_stats *stats = rutile_picture_stats(v->plate->picture);
    rutile_pick found = {.struct_size = sizeof found};
    if (rutile_picture_pick(v->plate->picture, v->scene, pixel_at(x, stats->width), pixel_at(y, stats->height), &found,
                            error))
        return error->status;
    if (found.depth > 0)
        *reply = json_pack("{s:o, s:o, s:[fff], s:f}", "object", json_text(found.object_name), "material",
                           json_text(found.material_name), "point", found.point[0], found.point[1], found.point[2],
                           "depth", (double)found.depth);
    return RUTILE_OK;
}

static rutile_status begin_drop(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)asked, (void)reply;
    return drops_begin(&s->drops, &s->viewer->choices, error);
}

static rutile_status open_drop(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    viewer *v = s->viewer;
    if (drops_open(&s->drops, json_string_value(json_object_get(asked, "name")), &v->choices, error))
        return error->status;
    v->job = TASK_NONE;
    viewer_wish(v, UPHEAVAL_SCENE);
    *reply = json_pack("{s:I}", "revision", (json_int_t)v->wished.finish);
    return RUTILE_OK;
}

static rutile_status start_job(viewer *v, task job, rutile_error *error) {
    if (v->job != TASK_NONE || v->doing == job) return REFUSE(error, "the last render or plot is still under way");
    v->job = job;
    viewer_announce(v);
    return RUTILE_OK;
}

static rutile_status render(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)reply;
    static const char *const endings[] = {".png", ".jpg", ".webp", ".exr", NULL};
    const char *format = json_string_value(json_object_get(asked, "format")), *const *ending = endings;
    while (*ending && (!format || strcmp(format, *ending + 1) != 0)) ending++;
    if (!*ending) return REFUSE(error, "format must be png, jpg, webp or exr");
    if (start_job(s->viewer, TASK_RENDERING, error)) return error->status;
    s->viewer->job_ending = *ending;
    return RUTILE_OK;
}

static rutile_status tilt(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)asked, (void)reply;
    return start_job(s->viewer, TASK_GAUGING, error);
}

static rutile_status cancel(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)asked, (void)reply, (void)error;
    s->viewer->job = TASK_NONE;
    viewer_announce(s->viewer);
    return RUTILE_OK;
}

static rutile_status serve(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)reply;
    return role_serve(&s->role, asked, error);
}

static rutile_status join(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)reply;
    return role_join(&s->role, asked, error);
}

static rutile_status leave(site *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)asked, (void)reply, (void)error;
    role_leave(&s->role);
    return RUTILE_OK;
}

const action actions[] = {
    {"change", change, true},
    {"pick", pick, true},
    {"drop/begin", begin_drop, true},
    {"drop/open", open_drop, true},
    {"render", render, true},
    {"tilt", tilt, true},
    {"cancel", cancel, true},
    {"cluster/serve", serve, false},
    {"cluster/join", join, false},
    {"cluster/leave", leave, false},
    {0},
};
