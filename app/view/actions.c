/* The handlers of the page's POST requests. */
#include "view/routes.h"

#include "view/refusal.h"

#include <string.h>

static rutile_status change(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    viewer *v = s->viewer;
    invalidation level;
    if (view_options_change(&v->view_options, asked, &level, error)) return error->status;
    viewer_invalidate(v, level);
    *reply = json_pack("{s:I}", "revision", (json_int_t)v->requested.finish);
    return RUTILE_OK;
}

static uint32_t pixel_at(double share, uint32_t count) {
    return share * count < count - 1 ? (uint32_t)(share * count) : count - 1;
}

static rutile_status pick(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    const viewer *v = s->viewer;
    double x, y;
    if (json_unpack(asked, "{s:F, s:F}", "x", &x, "y", &y) != 0 || x < 0 || x > 1 || y < 0 || y > 1)
        return REFUSE(error, "x and y must be from 0 to 1");
    if (!v->shared_picture) return RUTILE_OK;
    const rutile_stats *stats = rutile_picture_stats(v->shared_picture->picture);
    rutile_pick found = {.struct_size = sizeof found};
    if (rutile_picture_pick(v->shared_picture->picture, v->scene, pixel_at(x, stats->width), pixel_at(y, stats->height),
                            &found, error))
        return error->status;
    if (found.depth > 0)
        *reply = json_pack("{s:o, s:o, s:[fff], s:f}", "object", json_text(found.object_name), "material",
                           json_text(found.material_name), "point", found.point[0], found.point[1], found.point[2],
                           "depth", (double)found.depth);
    return RUTILE_OK;
}

static rutile_status begin_upload(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)asked, (void)reply;
    return uploads_begin(&s->uploads, &s->viewer->view_options, error);
}

static rutile_status open_upload(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    viewer *v = s->viewer;
    if (uploads_open(&s->uploads, json_string_value(json_object_get(asked, "name")), &v->view_options, error))
        return error->status;
    v->long_task = TASK_NONE;
    viewer_invalidate(v, INVALIDATE_SCENE);
    *reply = json_pack("{s:I}", "revision", (json_int_t)v->requested.finish);
    return RUTILE_OK;
}

static rutile_status start_long_task(viewer *v, task long_task, rutile_error *error) {
    if (v->long_task != TASK_NONE || v->current_task == long_task)
        return REFUSE(error, "the last render or plot is still under way");
    v->long_task = long_task;
    viewer_notify(v);
    return RUTILE_OK;
}

static rutile_status render(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)reply;
    static const char *const endings[] = {".png", ".jpg", ".webp", ".exr", NULL};
    const char *format = json_string_value(json_object_get(asked, "format")), *const *ending = endings;
    while (*ending && (!format || strcmp(format, *ending + 1) != 0)) ending++;
    if (!*ending) return REFUSE(error, "format must be png, jpg, webp or exr");
    if (start_long_task(s->viewer, TASK_RENDERING, error)) return error->status;
    s->viewer->result_extension = *ending;
    return RUTILE_OK;
}

static rutile_status tilt(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)asked, (void)reply;
    return start_long_task(s->viewer, TASK_GAUGING, error);
}

static rutile_status cancel(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)asked, (void)reply, (void)error;
    s->viewer->long_task = TASK_NONE;
    viewer_notify(s->viewer);
    return RUTILE_OK;
}

static rutile_status serve(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)reply;
    return cluster_role_serve(&s->cluster_role, asked, error);
}

static rutile_status join(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)reply;
    return cluster_role_join(&s->cluster_role, asked, error);
}

static rutile_status leave(http_server *s, json_t *asked, json_t **reply, rutile_error *error) {
    (void)asked, (void)reply, (void)error;
    cluster_role_leave(&s->cluster_role);
    return RUTILE_OK;
}

const action actions[] = {
    {"change", change, true},
    {"pick", pick, true},
    {"drop/begin", begin_upload, true},
    {"drop/open", open_upload, true},
    {"render", render, true},
    {"tilt", tilt, true},
    {"cancel", cancel, true},
    {"cluster/serve", serve, false},
    {"cluster/join", join, false},
    {"cluster/leave", leave, false},
    {0},
};
