/* [camera]. Set on a model, it changes the model's cameras, or frames a model that has none. */
#include "formats/scene_file/unused.h"
#include "kernel/math/elementary.h"
#include "scene/subject.h"
#include "settings/settings.h"

#include <math.h>

#define MILLIMETRE 1e-3f
#define USUAL_SENSOR 24.0f

typedef struct camera_entry {
    rutile_camera_desc camera;
    file_aim aim;
    float focal, sensor, fstop;
} camera_entry;

#define KEYS_INTO camera_entry
static const file_key keys[] = {
    {"name", TEXT(camera.name)},
    {"projection", CHOICE(camera.projection, "perspective|orthographic|equirect")},
    {"parent", .type = KEY_NAME},
    {"at", VECTOR(aim.at)},
    {"look_at", VECTOR(aim.look_at)},
    {"up", VECTOR(aim.up)},
    {"fov", FLOATS(camera.fov, MIN_FOV, MAX_FOV)},
    {"focal", FLOATS(focal, 0.1f, 1e6f), .alternatives = "fov"},
    {"sensor", FLOATS(sensor, 0.1f, 1e3f)},
    {"height", FLOATS(camera.height, MIN_LENGTH, MAX_LENGTH)},
    {"aspect", FLOATS(camera.aspect, 1.0f / RUTILE_MAX_SIDE, RUTILE_MAX_SIDE)},
    {"shift", FLOATS(camera.shift, -1e3f, 1e3f)},
    {"fstop", FLOATS(fstop, 0, INFINITY)},
    {"aperture", FLOATS(camera.aperture, 0, MAX_LENGTH), .alternatives = "fstop"},
    {"focus", FLOATS(camera.focus, MIN_LENGTH, MAX_LENGTH)},
    {"polariser", FLOATS(camera.polariser, -MAX_DEGREES, MAX_DEGREES)},
    {"near", FLOATS(camera.near, 0, MAX_LENGTH)},
    {"far", FLOATS(camera.far, 0, INFINITY)},
};
const key_table toml_camera_keys = KEY_TABLE_OF("[camera]", keys);

static void store(double xyz[3], dvec3 vector) {
    for (int axis = 0; axis < 3; axis++) xyz[axis] = vector[axis];
}

static rutile_status read_lens(scene_reader *r, toml_value *table, camera_entry *read) {
    rutile_camera_desc *camera = &read->camera;
    read->sensor = USUAL_SENSOR;
    TRY(toml_read_keys(r, table, &toml_camera_keys, read));
    if (toml_member(table, "polariser")) camera->has_polariser = true;
    if (read->focal > 0) camera->fov = MIN(720 * atan2_turns(0.5f * read->sensor, read->focal), MAX_FOV);
    vec2 half = circle_point(camera->fov / 720);
    float focal = read->focal > 0 ? read->focal : 0.5f * read->sensor * half.x / half.y;
    if (read->fstop > 0) camera->aperture = focal * MILLIMETRE / read->fstop;
    const toml_value *far = toml_member(table, "far");
    if (far && camera->far > 0 && camera->far <= camera->near)
        return FAIL_AT(r->error, far->place, "far must be beyond near");
    return RUTILE_OK;
}

/* No warning is given about a key that an option for the projection or the lens may make useful. */
static void warn_of_unused(scene_reader *r, const toml_value *table, const camera_entry *read) {
    const rutile_render_desc *render = &r->scene->settings->values.render;
    rutile_projection own = read->camera.projection;
    if (render->projection != RUTILE_PROJECTION_OF_CAMERA && render->projection != own) return;
    bool is_aimed = render->look.has_from || render->look.has_at, is_parallel = own == RUTILE_PROJECTION_ORTHOGRAPHIC;
    WARN_OF_UNUSED(
        r, table,
        {"fov|focal|sensor|shift", own == RUTILE_PROJECTION_EQUIRECT, .why = "an equirect view sees all around"},
        {"fov|focal|sensor", is_parallel && !is_aimed, .why = "an orthographic view has a height instead"},
        {"height", !is_parallel, .why = "it is for an orthographic view"},
        {"fstop|aperture|focus", own != RUTILE_PROJECTION_PERSPECTIVE,
         .why = "only a perspective view has depth of field"},
        {"focus", read->camera.aperture == 0 && !render->look.has_aperture,
         .why = "all is sharp without an fstop or an aperture"},
        {"sensor", read->focal == 0 && read->fstop == 0, .why = "it needs a focal or an fstop"});
}

static void focus_on_target(const toml_value *table, camera_entry *read) {
    double distance = dvec3_length(dvec3_of(read->aim.look_at) - dvec3_of(read->aim.at));
    if (!toml_member(table, "focus")) read->camera.focus = (float)MIN(MAX(distance, MIN_LENGTH), MAX_LENGTH);
}

static rutile_status add_node(scene_reader *r, const file_scope *scope, const toml_value *table, const file_aim *aim,
                              rutile_node_desc node) {
    TRY(toml_aim_matrix(r, table, aim, node.matrix));
    TRY(toml_find_parent(r, scope, table, &node.parent, NULL));
    return toml_error_at(r->error, table->place, scene_add_node(r->scene, &node, NULL, r->error));
}

/* Aims from the default orbit angles, so that the scene's bounding sphere just fits the view. */
static void frame(const scene_reader *r, const toml_value *table, const dbox *bounds, camera_entry *read) {
    const rutile_render_desc *render = &r->scene->settings->values.render;
    double aspect = render->width > 0 ? (double)render->width / render->height : read->camera.aspect;
    double radius = 0.5 * dvec3_length(bounds->high - bounds->low) / (aspect > 0 ? MIN(aspect, 1) : 1);
    vec2 turn = circle_point(render->azimuth / 360), tilt = circle_point(render->elevation / 360);
    dvec3 back = {turn.y * tilt.x, tilt.y, turn.x * tilt.x};
    if (!toml_member(table, "look_at")) store(read->aim.look_at, dbox_centre(bounds));
    if (!toml_member(table, "height")) read->camera.height = (float)MAX(2 * radius, MIN_LENGTH);
    if (!toml_member(table, "at"))
        store(read->aim.at, dvec3_of(read->aim.look_at) + back * (radius / circle_point(read->camera.fov / 720).y));
}

/* The camera frames `bounds`. That is NULL if the scene file places the camera itself. */
static rutile_status add_camera(scene_reader *r, const file_scope *scope, toml_value *table, const dbox *bounds) {
    camera_entry read = {.camera = default_camera, .aim = {.at = {0, 0, 5}, .up = {0, 1, 0}}};
    rutile_node_desc node = default_node;
    TRY(read_lens(r, table, &read));
    warn_of_unused(r, table, &read);
    if (bounds && !dbox_is_empty(bounds)) frame(r, table, bounds, &read);
    focus_on_target(table, &read);
    TRY(toml_error_at(r->error, table->place, scene_add_camera(r->scene, &read.camera, &node.camera, r->error)));
    return add_node(r, scope, table, &read.aim, node);
}

static bool has_keys_of_node(const toml_value *table) {
    for (size_t i = 0; i < table->count; i++)
        if (parse_choice(table->items[i]->key, "name|parent|at|look_at|up", &(unsigned){0})) return true;
    return false;
}

/* Changes a model's camera. Its default target is straight ahead, at the depth of the scene's centre. The camera keeps
 * its node unless a key moves it. */
static rutile_status amend_camera(scene_reader *r, const file_scope *scope, toml_value *table,
                                  const placed_camera *placed, const dbox *bounds) {
    rutile_node_desc node = default_node;
    node.camera = (rutile_id)(placed->camera - r->scene->cameras.items);
    node.name = placed->node_name;
    camera_entry read = {.camera = *placed->camera};
    dvec3 at = placed->to_world.origin, ahead = -dvec3_unit(placed->to_world.z);
    double depth = dbox_is_empty(bounds) ? 0 : dvec3_dot(ahead, dbox_centre(bounds) - at);
    store(read.aim.at, at);
    store(read.aim.look_at, at + ahead * (depth > 0 ? depth : 1));
    read.aim.up[1] = 1;
    if (toml_member(table, "at") && r->scene->clips_only_in_place) read.camera.near = read.camera.far = 0;
    if (toml_member(table, "near") && toml_member(table, "near")->number >= read.camera.far) read.camera.far = 0;
    TRY(read_lens(r, table, &read));
    if (r->scene->cameras.count == 1) warn_of_unused(r, table, &read);
    focus_on_target(table, &read);
    if (toml_member(table, "name")) node.name = read.camera.name;
    read.camera.name = placed->camera->name;
    TRY(toml_error_at(r->error, table->place, check_camera(&read.camera, r->error)));
    r->scene->cameras.items[node.camera] = read.camera;
    if (!has_keys_of_node(table)) return RUTILE_OK;
    for (size_t i = 0; i < r->scene->nodes.count; i++)
        if (r->scene->nodes.items[i].camera == node.camera) r->scene->nodes.items[i].camera = RUTILE_NONE;
    return add_node(r, scope, table, &read.aim, node);
}

rutile_status toml_place_camera(scene_reader *r, const file_scope *scope) {
    toml_value *table = toml_member(scope->root, "camera");
    if (!table) return RUTILE_OK;
    if (!table->is_override && r->scene->cameras.count == 0) return add_camera(r, scope, table, NULL);
    scene_layout layout;
    TRY(layout_create(r->scene, &layout, r->error));
    scene_subject subject;
    rutile_status status = scene_find_subject(r->scene, &layout, &subject, r->error);
    if (status == RUTILE_OK && layout.cameras.count == 0) status = add_camera(r, scope, table, &subject.bounds);
    for (size_t i = 0; i < layout.cameras.count && status == RUTILE_OK; i++)
        status = amend_camera(r, scope, table, &layout.cameras.items[i], &subject.bounds);
    if (toml_member(table, "near") || toml_member(table, "far")) r->scene->clips_only_in_place = false;
    layout_free(&layout);
    return status;
}
