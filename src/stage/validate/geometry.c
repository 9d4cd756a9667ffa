/* Validates meshes, shapes and instances. The parts' materials, media and optics are already validated. */
#include "kernel/geometry/carving.h"
#include "stage/validate/rules.h"

#include <stdlib.h>

/* Sphere tracing ends at a fixed tolerance, which floats can reach only near a shape's centre. */
#define MAX_SHAPE_EXTENT 1.01f

static triangle_range mesh_before(const staged_scene *s, size_t mesh) {
    return mesh > 0 ? s->meshes.items[mesh - 1] : (triangle_range){0};
}

static size_t triangles_before(const staged_scene *s, size_t mesh) {
    return (size_t)mesh_before(s, mesh).first + mesh_before(s, mesh).count;
}

static bool mesh_follows_on(const staged_scene *s, const triangle_range *mesh) {
    return mesh->first == triangles_before(s, (size_t)(mesh - s->meshes.items)) &&
           range_fits(mesh->first, mesh->count, s->triangles.count);
}

static bool rigid_counts_fit(const staged_scene *s) {
    return s->rigid.meshes >= 1 && s->rigid.meshes <= s->meshes.count && s->rigid.vertices <= s->vertices.count &&
           s->rigid.parts <= s->parts.count && s->rigid.triangles == triangles_before(s, s->rigid.meshes);
}

static bool vertex_is_valid(const staged_scene *s, const vertex_data *vertex) {
    (void)s;
    return is_within(vertex->position_u, MAX_STAGED_COORDINATE) && is_within(vertex->normal_v, MAX_STAGED_COORDINATE);
}

static bool part_is_valid(const staged_scene *s, const part_data *part) {
    (void)s;
    return (part->filters & TRIANGLE_NUMBER_BITS) == 0;
}

/* ---- Shapes ---- */

static bool tool_is_valid(const staged_scene *s, const tool_data *tool) {
    (void)s;
    return tool->kind <= TOOL_RING && is_within(tool->x, FAR) && is_within(tool->y, FAR) && is_within(tool->z, FAR);
}

static bool carving_fits(const staged_scene *s, const shape_data *shape) {
    return job_has(s, FEATURE_TOOLS) && shape->facet_count >= 1 && shape->facet_count <= FACE_NUMBER_BITS + 1 &&
           shape->tool_count <= MAX_TOOLS && range_fits(shape->first_tool, shape->tool_count, s->tools.count) &&
           range_fits(shape->first_facet, 2 * ((uint64_t)shape->facet_count + shape->tool_count), s->carvings.count);
}

static bool shape_is_valid(const staged_scene *s, const shape_data *shape) {
    const vec4 sizes[] = {shape->size,
                          shape->size.wwww,
                          shape->inverse_x,
                          shape->inverse_y,
                          shape->inverse_z,
                          shape->origin,
                          v4(shape->side.x, shape->side.y, shape->rounding, 0)};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (!is_within(sizes[i], MAX_STAGED_COORDINATE)) return false;
    if (!is_within(shape->half_size, MAX_SHAPE_EXTENT) || smallest(shape->half_size.xyz) < 0) return false;
    if (shape->kind == SHAPE_UNION) return range_fits((size_t)(shape - s->shapes.items), 3, s->shapes.count);
    return shape->kind < SHAPE_CARVED || (shape->kind == SHAPE_CARVED && carving_fits(s, shape));
}

/* ---- Triangles ---- */

static uint first_edge_of(const staged_scene *s, const part_data *part) {
    return part->optic == NONE ? NONE : s->optics.items[part->optic].first_edge;
}

static bool shape_entry_is_valid(const staged_scene *s, uvec4 entry, const part_data *part) {
    return entry.x == NONE && entry.y < s->shapes.count && (part->tangents & part->second_uvs & part->colors) == NONE &&
           (first_edge_of(s, part) == NONE || s->shapes.items[entry.y].kind == SHAPE_CARVED);
}

/* True if the per-item data of `item` is within `count`. Each item has `size` entries, and those of item `first` begin
 * at `start`. */
static bool offset_fits(uint start, uint item, uint first, uint size, size_t count) {
    return start == NONE || (item >= first && range_fits(start + (uint64_t)(item - first) * size, size, count));
}

static bool corner_is_valid(const staged_scene *s, uint vertex, const part_data *part) {
    return offset_fits(part->tangents, vertex, part->first_vertex, 1, s->attributes.count) &&
           offset_fits(part->second_uvs, vertex, part->first_vertex, 1, s->attributes.count) &&
           offset_fits(part->colors, vertex, part->first_vertex, 1, s->attributes.count);
}

/* A device reuses the rigid BVHs while the rigid vertices and parts are unchanged, so a rigid triangle may refer to no
 * others. */
static bool triangle_is_valid(const staged_scene *s, const uvec4 *triangle) {
    uint number = (uint)(triangle - s->triangles.items);
    bool is_rigid = number < s->rigid.triangles;
    if (triangle->w >= (is_rigid ? s->rigid.parts : s->parts.count)) return false;
    const part_data *part = &s->parts.items[triangle->w];
    if (number >= triangles_before(s, s->meshes.count)) return shape_entry_is_valid(s, *triangle, part);
    for (int corner = 0; corner < 3; corner++) {
        uint vertex = (*triangle)[corner];
        if (vertex >= (is_rigid ? s->rigid.vertices : s->vertices.count) || !corner_is_valid(s, vertex, part))
            return false;
    }
    return offset_fits(part->first_emitter, number, part->first_triangle, 1, s->emitters.count) &&
           offset_fits(first_edge_of(s, part), number, part->first_triangle, 3, s->attributes.count);
}

/* ---- Instances ---- */

static bool has_its_inverse(const instance_data *instance) {
    vec3 x = instance->inverse_x.xyz, y = instance->inverse_y.xyz, z = instance->inverse_z.xyz;
    const vec3 axes[] = {instance->x.xyz, instance->y.xyz, instance->z.xyz};
    for (int i = 0; i < 3; i++) {
        vec3 miss = combine(x, y, z, axes[i]), rounding = 1e-5f * combine(abs3(x), abs3(y), abs3(z), abs3(axes[i]));
        miss[i] -= 1;
        if (!is_within((miss / (rounding + 1e-3f)).xyzz, 1)) return false;
    }
    return true;
}

static bool instance_is_valid(const staged_scene *s, const instance_data *instance) {
    if (!is_within(instance->origin, MAX_STAGED_COORDINATE) || !is_within(instance->x, MAX_STAGED_COORDINATE) ||
        !is_within(instance->y, MAX_STAGED_COORDINATE) || !is_within(instance->z, MAX_STAGED_COORDINATE) ||
        !has_its_inverse(instance) || !is_none_or_below(instance->shape_emitter, s->emitters.count))
        return false;
    if (instance == s->instances.items) return instance->mesh == WORLD && instance->shape_triangle == NONE;
    if (instance->shape_triangle == NONE)
        return instance->mesh != WORLD && instance->mesh < s->meshes.count && s->meshes.items[instance->mesh].count > 0;
    uint number = instance->shape_triangle & TRIANGLE_NUMBER_BITS;
    return job_has(s, FEATURE_SHAPES) && instance->mesh == NONE && number < s->triangles.count &&
           s->triangles.items[number].x == NONE;
}

static float mesh_extent(const staged_scene *s, triangle_range mesh) {
    vec3 extent = 0;
    for (uint i = mesh.first; i < mesh.first + mesh.count; i++)
        for (int corner = 0; corner < 3; corner++)
            extent = max3(extent, abs3(s->vertices.items[s->triangles.items[i][corner]].position_u.xyz));
    return largest(extent);
}

static rutile_status check_placed_meshes(const staged_scene *s, rutile_error *error) {
    float *extents = array_zeroed(s->meshes.count, sizeof *extents), furthest = 0;
    if (!extents) return FAIL_MEMORY(error);
    for (size_t i = WORLD + 1; i < s->meshes.count; i++) extents[i] = mesh_extent(s, s->meshes.items[i]);
    for (const instance_data *at = s->instances.items; at < s->instances.items + s->instances.count; at++)
        if (at->mesh != NONE)
            furthest =
                k_max(furthest, extents[at->mesh] * largest(abs3(at->x.xyz) + abs3(at->y.xyz) + abs3(at->z.xyz)));
    free(extents);
    REQUIRE(furthest <= MAX_STAGED_COORDINATE, "sizes of instances");
    return RUTILE_OK;
}

rutile_status check_staged_geometry(const staged_scene *s, rutile_error *error) {
    REQUIRE(s->triangles.count <= RUTILE_MAX_TRIANGLES && s->instances.count >= 1 &&
                s->instances.count <= TRIANGLE_NUMBER_BITS,
            "numbers of triangles or instances");
    REQUIRE_EACH(meshes, mesh_follows_on);
    REQUIRE(rigid_counts_fit(s), "numbers of rigid things");
    REQUIRE_EACH(vertices, vertex_is_valid);
    REQUIRE_EACH(parts, part_is_valid);
    REQUIRE_EACH(tools, tool_is_valid);
    REQUIRE_EACH(shapes, shape_is_valid);
    REQUIRE_EACH(triangles, triangle_is_valid);
    REQUIRE_EACH(instances, instance_is_valid);
    return check_placed_meshes(s, error);
}
