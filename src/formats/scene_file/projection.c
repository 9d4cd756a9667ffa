#include "formats/scene_file/projection.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A projector is placed in its object's axes, but that object's own scale does not stretch it. */
typedef struct aiming {
    scene_reader *r;
    node_range object;
    dvec3 scale;
} aiming;

static dvec3 scale_of(const scene_node *node) {
    transform_parts parts = affine_to_parts(&node->to_parent);
    dvec3 scale = dvec3_of(parts.scale);
    for (int axis = 0; axis < 3; axis++)
        if (scale[axis] == 0) scale[axis] = 1;
    return scale;
}

static dvec3 middle_of(const dbox *box) { return dbox_is_empty(box) ? 0 : dbox_centre(box); }

/* Surveys the object in the axes of `turn`, along a line that is offset from the object's centre. */
static rutile_status survey_rotated(const aiming *a, const affine *turn, dvec3 shift, object_measure *measured) {
    affine view = {(dvec3){turn->x.x, turn->y.x, turn->z.x} * a->scale.x,
                   (dvec3){turn->x.y, turn->y.y, turn->z.y} * a->scale.y,
                   (dvec3){turn->x.z, turn->y.z, turn->z.z} * a->scale.z,
                   {0, 0, 0}};
    TRY(measure_object(a->r->scene, a->object, &view, 0, measured, a->r->error));
    return measure_object(a->r->scene, a->object, &view, middle_of(&measured->bounds) + shift, measured, a->r->error);
}

static bool is_hit(const object_measure *measured) { return measured->has_exact_shape || isfinite(measured->front); }

/* Finds the axis to wrap around: the one through a ring's hole, or Y for any other object. */
static rutile_status find_axis(const aiming *a, affine *turn) {
    static const dvec3 turns[] = {{0, 0, 0}, {-90, 0, 0}, {-90, 90, 0}};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        affine candidate = affine_from_degrees(turns[i]), down = {candidate.z, candidate.x, candidate.y, {0, 0, 0}};
        object_measure measured;
        TRY(survey_rotated(a, &down, 0, &measured));
        if (is_hit(&measured)) continue;
        *turn = candidate;
        break;
    }
    return RUTILE_OK;
}

/* A handle or a stone moves the bounding box's centre off the axis, so the origin is used if it is near. */
static dvec3 place_on_axis(const dbox *bounds) {
    dvec3 middle = middle_of(bounds), near = 0.25 * (bounds->high - bounds->low);
    return fabs(middle.x) <= near.x && fabs(middle.z) <= near.z ? (dvec3){0, middle.y, 0} : middle;
}

/* If no face is hit, the projection covers the whole front half of the object. */
static dvec3 place_on_face(const object_measure *measured, double *reach) {
    dvec3 place = middle_of(&measured->bounds);
    if (dbox_is_empty(&measured->bounds)) return place;
    bool is_found = isfinite(measured->front) && !measured->has_exact_shape;
    if (!is_found) *reach = MAX(*reach, measured->bounds.high.z - place.z);
    place.z = is_found ? measured->front : measured->bounds.high.z;
    return place;
}

static rutile_status aim(const aiming *a, const toml_value *entry, const file_projection *projection, affine *pose,
                         double *reach) {
    bool is_flat = projection->wrap == 0;
    *pose = affine_from_degrees(dvec3_of(projection->rotate));
    if (!is_flat && !toml_member(entry, "rotate")) TRY(find_axis(a, pose));
    pose->origin = dvec3_of(projection->at);
    if (toml_member(entry, "at")) return RUTILE_OK;
    object_measure measured;
    TRY(survey_rotated(a, pose, (dvec3){projection->shift[0], projection->shift[1], 0}, &measured));
    pose->origin = affine_vector(pose, is_flat ? place_on_face(&measured, reach) : place_on_axis(&measured.bounds));
    return RUTILE_OK;
}

/* What is laid on each part of an object. */
typedef struct projected_layer {
    rutile_content_desc content;
    const float *cutoff; /* or NULL */
    bool skips_gems;
    annulus reach; /* of a wrap, in the projector's axes; zero if it has no limit */
    rutile_id object;
    affine object_to_projector;
} projected_layer;

static bool is_out_of_reach(const rutile_scene *scene, const projected_layer *layer, rutile_id node,
                            const mesh_part *part) {
    if (layer->reach.outer_radius == 0) return false;
    affine pose = AFFINE_IDENTITY;
    for (; node != layer->object; node = scene->nodes.items[node].parent)
        pose = affine_compose(&scene->nodes.items[node].to_parent, &pose);
    pose = affine_compose(&layer->object_to_projector, &pose);
    return part_misses_annulus(part, &pose, layer->reach);
}

static bool has_only_gems(const rutile_scene *scene, node_range object) {
    for (rutile_id node = object.first; node < object.end; node++) {
        rutile_id mesh = scene->nodes.items[node].mesh;
        for (size_t i = 0; mesh != RUTILE_NONE && i < scene->meshes.items[mesh].parts.count; i++)
            if (scene_material(scene, scene->meshes.items[mesh].parts.items[i].material)->gem == RUTILE_NONE)
                return false;
    }
    return true;
}

/* `materials` has room for one for each part. */
static rutile_status project_on_mesh(scene_reader *r, projected_layer *layer, rutile_id node, rutile_id *materials,
                                     size_t parts) {
    rutile_id mesh = r->scene->nodes.items[node].mesh;
    for (size_t i = 0; i < parts; i++) {
        rutile_material_desc material;
        materials[i] = r->scene->meshes.items[mesh].parts.items[i].material;
        memcpy(&material, scene_material(r->scene, materials[i]), sizeof material);
        if (layer->skips_gems && material.gem != RUTILE_NONE) continue;
        if (is_out_of_reach(r->scene, layer, node, &r->scene->meshes.items[mesh].parts.items[i])) continue;
        if (layer->cutoff) {
            material.alpha_mode = RUTILE_ALPHA_MASK;
            material.alpha_cutoff = *layer->cutoff;
        }
        TRY(toml_stack_content(r, &layer->content, &material));
        TRY(toml_intern_material(r, &material, &materials[i]));
    }
    TRY(scene_add_mesh_alias(r->scene, mesh, materials, parts, &mesh, r->error));
    return scene_set_node_mesh(r->scene, node, mesh, r->error);
}

static rutile_status project_on_node(scene_reader *r, const toml_value *entry, projected_layer *layer, rutile_id node) {
    rutile_id mesh = r->scene->nodes.items[node].mesh;
    if (mesh == RUTILE_NONE) return RUTILE_OK;
    TRY(toml_count_entry(r, entry));
    size_t parts = r->scene->meshes.items[mesh].parts.count;
    rutile_id *materials = array_zeroed(parts, sizeof *materials);
    rutile_status status = materials ? project_on_mesh(r, layer, node, materials, parts) : FAIL_MEMORY(r->error);
    free(materials);
    return toml_error_at(r->error, entry->place, status);
}

static rutile_status check_wrap(scene_reader *r, const toml_value *entry, bool is_flat) {
    const toml_value *radius = toml_member(entry, "radius"), *reach = toml_member(entry, "reach");
    if (is_flat && radius)
        return FAIL_AT(r->error, radius->key_place, "radius is for a wrap that is outside or inside");
    if (!is_flat && reach && !radius)
        return FAIL_AT(r->error, reach->key_place, "reach is for a wrap that is flat, or has a radius");
    return RUTILE_OK;
}

rutile_status toml_project(scene_reader *r, const toml_value *entry, file_projection projection, double breadth,
                           rutile_content_desc content, node_range object) {
    TRY(check_wrap(r, entry, projection.wrap == 0));
    aiming a = {r, object, scale_of(&r->scene->nodes.items[object.first])};
    affine pose;
    double reach = 0.5 * breadth;
    TRY(aim(&a, entry, &projection, &pose, &reach));
    pose = (affine){pose.x / a.scale, pose.y / a.scale, pose.z / a.scale, pose.origin / a.scale};
    rutile_node_desc projector = default_node;
    projector.parent = object.first;
    affine_to_matrix(&pose, projector.matrix);
    TRY(toml_error_at(r->error, entry->place, scene_add_node(r->scene, &projector, &content.projector, r->error)));

    content.mapping = (rutile_mapping)(RUTILE_MAP_FLAT + projection.wrap);
    content.reach = toml_member(entry, "reach") ? projection.reach : (float)MIN(reach, MAX_LENGTH);
    content.radius = projection.radius;
    for (int axis = 0; axis < 2; axis++) content.offset[axis] -= projection.shift[axis] * content.scale[axis];
    /* Gems show no content. That is worth a warning only if the object has nothing else to show it. */
    projected_layer layer = {.cutoff = toml_member(entry, "alpha_cutoff") ? &projection.alpha_cutoff : NULL,
                             .skips_gems = !has_only_gems(r->scene, object),
                             .object = object.first,
                             .object_to_projector = affine_inverse(&pose)};
    if (projection.radius > 0 && projection.reach > 0)
        layer.reach = (annulus){projection.radius - projection.reach, projection.radius + projection.reach};
    memcpy(&layer.content, &content, sizeof content);
    for (rutile_id node = object.first; node < object.end; node++) TRY(project_on_node(r, entry, &layer, node));
    return RUTILE_OK;
}
