/* Transforms and packs vertices, triangles and instances for the kernel. */
#include "stage/parts.h"

#include "kernel/math/vector.h"
#include "scene/digests.h"
#include "scene/tangents.h"
#include "stage/optics.h"
#include "stage/structures.h"

static vec4 with_last(dvec3 a, float last) { return v4((float)a.x, (float)a.y, (float)a.z, last); }

static void add_vertices(staged_scene *staged, const mesh_part *part, const affine *transform, bool is_flat) {
    affine for_normals = affine_for_normals(transform);
    /* All normals get the same scale factor, and are not normalised, so that they interpolate as an instance's do. */
    double stretch = MAX(MAX(dvec3_length(for_normals.x), dvec3_length(for_normals.y)), dvec3_length(for_normals.z));
    for (size_t i = 0; i < part->vertex_count; i++) {
        dvec3 normal = !is_flat && stretch > 0 ? dvec3_unit(dvec3_from(part->normals + 3 * i)) / stretch : 0;
        normal = affine_vector(&for_normals, normal);
        const float *uv = part->uvs[0] ? part->uvs[0] + 2 * i : (const float[]){0, 0};
        staged->vertices.items[staged->vertices.count++] = (vertex_data){
            with_last(affine_point(transform, dvec3_from(part->positions + 3 * i)), uv[0]),
            with_last(normal, uv[1]),
        };
    }
}

/* Appends to `attributes`, which has room, and returns the first index; NONE if `values` is NULL. */
static uint add_attribute(staged_scene *staged, const float *values, size_t count, size_t width) {
    if (!values) return NONE;
    uint start = (uint)staged->attributes.count;
    for (const float *v = values; v < values + count * width; v += width)
        staged->attributes.items[staged->attributes.count++] =
            width == 2 ? v4(v[0], v[1], 0, 0) : v4(v[0], v[1], v[2], v[3]);
    return start;
}

static void transform_tangents(vec4 *tangents, size_t count, const affine *transform) {
    float handedness = affine_determinant(transform) < 0 ? -1 : 1;
    /* One factor for all, as for normals. */
    double stretch = MAX(MAX(dvec3_length(transform->x), dvec3_length(transform->y)), dvec3_length(transform->z));
    for (vec4 *tangent = tangents; stretch > 0 && tangent < tangents + count; tangent++)
        *tangent = with_last(affine_vector(transform, to_dvec3(tangent->xyz)) / stretch, tangent->w * handedness);
}

/* A reflection reverses a triangle's winding, so two of its corners are swapped to keep the front face. */
static void add_triangles(staged_scene *staged, const mesh_part *part, uint first_vertex, bool is_mirrored) {
    const vertex_data *vertices = staged->vertices.items;
    for (const uint32_t *i = part->indices; i < part->indices + 3 * (size_t)part->triangle_count; i += 3) {
        uvec4 triangle = u4(i[0], i[is_mirrored ? 2 : 1], i[is_mirrored ? 1 : 2], 0) + first_vertex;
        triangle.w = (uint)staged->parts.count;
        vec3 a = vertices[triangle.x].position_u.xyz;
        vec3 span = exact_cross(vertices[triangle.y].position_u.xyz - a, vertices[triangle.z].position_u.xyz - a);
        if (largest(abs3(span)) > 1e-36f) staged->triangles.items[staged->triangles.count++] = triangle;
    }
}

static bool add_emitters(staged_scene *staged, part_data *part) {
    part->first_emitter = (uint)staged->emitters.count;
    for (uint triangle = part->first_triangle; triangle < staged->triangles.count; triangle++)
        if (!ARRAY_PUSH(staged->emitters, (emitter_data){triangle, NONE})) return false;
    return true;
}

part_data part_from(const staging *s, rutile_id material) {
    return (part_data){
        .material = staged_material(s, material),
        .first_vertex = (uint)s->staged->vertices.count,
        .first_triangle = (uint)s->staged->triangles.count,
        .first_emitter = NONE,
        .tangents = NONE,
        .second_uvs = NONE,
        .colors = NONE,
        .medium = NONE,
        .optic = NONE,
        .structure = NONE,
        .filters = filters_of(s, staged_material(s, material)),
    };
}

static dvec3 extents_of(const mesh_part *part) {
    dbox bounds = DBOX_EMPTY;
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) dbox_grow(&bounds, part_corner(part, i));
    return bounds.high - bounds.low;
}

/* Appends the part's vertices, attributes and triangles. */
static rutile_status write_arrays(staging *s, const mesh_part *part, const affine *transform, bool is_flat,
                                  written_part *written) {
    staged_scene *staged = s->staged;
    size_t vertices = part->vertex_count;
    size_t attributes = vertices * (size_t)(!!part->tangents + !!part->uvs[1] + !!part->colors);
    if (staged->triangles.count + part->triangle_count > RUTILE_MAX_TRIANGLES ||
        MAX(staged->vertices.count + vertices, staged->attributes.count + attributes) >= NONE)
        return FAIL(s->error, RUTILE_BAD_ARGUMENT,
                    "%s: with the copies that cannot be instanced, it is beyond the limit of %u triangles",
                    scene_title(s->scene), RUTILE_MAX_TRIANGLES);
    if (!ARRAY_RESERVE(staged->vertices, vertices) || !ARRAY_RESERVE(staged->attributes, attributes) ||
        !ARRAY_RESERVE(staged->triangles, part->triangle_count))
        return FAIL_MEMORY(s->error);

    uint first_vertex = (uint)staged->vertices.count;
    written->tangents = add_attribute(staged, part->tangents, vertices, 4);
    written->second_uvs = add_attribute(staged, part->uvs[1], vertices, 2);
    written->colors = add_attribute(staged, part->colors, vertices, 4);
    if (part->tangents && vertices > 0)
        transform_tangents(staged->attributes.items + written->tangents, vertices, transform);
    add_vertices(staged, part, transform, is_flat);
    add_triangles(staged, part, first_vertex, affine_determinant(transform) < 0);
    written->vertices = staged->vertices.count;
    written->attributes = staged->attributes.count;
    written->triangles = staged->triangles.count;
    return RUTILE_OK;
}

/* `map` is the texture for which tangents are made, or NULL. */
static rutile_status write_part(staging *s, const mesh_part *part, const rutile_texture *map, const affine *transform,
                                bool is_flat, written_part *written) {
    if (!map) return write_arrays(s, part, transform, is_flat, written);
    mesh_part copy;
    rutile_status status = copy_with_tangents(part, map, &copy, s->error);
    if (status == RUTILE_OK) status = write_arrays(s, &copy, transform, is_flat, written);
    mesh_part_free(&copy);
    return status;
}

/* All that write_part reads. 0 if stage_structures will reorder the triangles. */
static uint64_t key_of(const staging *s, const mesh_part *part, const rutile_texture *map, const affine *transform,
                       bool is_flat) {
    const staged_scene *staged = s->staged;
    if (structured_gem(s, staged_material(s, part->material))) return 0;
    uint64_t key = DIGEST_WORDS(digest_affine(digest_mesh_part(0, part), transform), is_flat, staged->parts.count,
                                staged->vertices.count, staged->attributes.count, staged->triangles.count);
    return map ? DIGEST_NUMBERS(key, map->uv_set, map->rotation, map->scale[0], map->scale[1]) : key;
}

/* Nothing is written beyond the arrays' counts. So a part that starts where it did in the earlier scene is still there,
 * whatever has changed before it. */
static rutile_status write_or_skip_part(staging *s, const mesh_part *part, const affine *transform,
                                        written_part *written) {
    const rutile_material_desc *material = part_material(s, part);
    const rutile_texture *map = texture_needing_tangents(part, material);
    bool is_flat = !part->normals || (part->normals_are_guessed && is_gem(material));
    if (!s->earlier) return write_part(s, part, map, transform, is_flat, written);
    __auto_type parts = &s->earlier->parts;
    if (s->written_parts == parts->count && !ARRAY_PUSH(*parts, (written_part){0})) return FAIL_MEMORY(s->error);
    written_part *earlier = &parts->items[s->written_parts];
    written->key = key_of(s, part, map, transform, is_flat);
    if (!digests_match(written->key, earlier->key)) {
        TRY(write_part(s, part, map, transform, is_flat, written));
        *earlier = *written;
    }
    *written = *earlier;
    s->written_parts++;
    s->staged->vertices.count = written->vertices;
    s->staged->attributes.count = written->attributes;
    s->staged->triangles.count = written->triangles;
    return RUTILE_OK;
}

static rutile_status add_part(staging *s, const mesh_part *part, const affine *transform, bool in_world) {
    staged_scene *staged = s->staged;
    part_data data = part_from(s, part->material);
    written_part written = {0};
    TRY(write_or_skip_part(s, part, transform, &written));
    data.tangents = written.tangents;
    data.second_uvs = written.second_uvs;
    data.colors = written.colors;
    if (in_world && staged->materials.items[data.material].emission.w > 0 && !add_emitters(staged, &data))
        return FAIL_MEMORY(s->error);
    if (!ARRAY_PUSH(staged->parts, data)) return FAIL_MEMORY(s->error);
    if (!is_optic(part_material(s, part))) return RUTILE_OK;
    if (!part_is_mended_stone(part)) return stage_optic(s, transform, extents_of(part), part->uvs_hold_frosting);
    affine axes = mended_stone_axes(&part->stone), own_space = affine_compose(transform, &axes);
    return stage_optic(s, &own_space, dvec3_from(part->stone.extents), false);
}

rutile_status stage_mesh_parts(staging *s, const scene_mesh *mesh, const affine *placement, bool in_world) {
    for (size_t i = 0; i < mesh->parts.count; i++) {
        TRY(add_part(s, &mesh->parts.items[i], in_world ? placement : &AFFINE_IDENTITY, in_world));
        TRY(stage_structures(s, in_world ? &AFFINE_IDENTITY : placement, placement->y));
    }
    return RUTILE_OK;
}

/* A fog volume is enlarged slightly, so that a floor or a wall that is coplanar with its boundary is always hit inside
 * the fog. */
#define FOG_GROWTH 1.0002

affine recentred(const staging *s, const placed_mesh *placed) {
    affine m = placed->to_world;
    if (part_material(s, &placed->mesh->parts.items[0])->fog > 0) {
        dvec3 middle = dbox_centre(&placed->bounds);
        m = (affine){m.x * FOG_GROWTH, m.y * FOG_GROWTH, m.z * FOG_GROWTH, middle + (m.origin - middle) * FOG_GROWTH};
    }
    m.origin -= s->centre;
    return m;
}

static instance_data instance_from(const affine *m, uint32_t mesh) {
    double determinant = affine_determinant(m);
    dvec3 first = dvec3_cross(m->y, m->z) / determinant, second = dvec3_cross(m->z, m->x) / determinant,
          third = dvec3_cross(m->x, m->y) / determinant;
    return (instance_data){
        .inverse_x = to_vec4((dvec3){first.x, second.x, third.x}),
        .inverse_y = to_vec4((dvec3){first.y, second.y, third.y}),
        .inverse_z = to_vec4((dvec3){first.z, second.z, third.z}),
        .origin = to_vec4(m->origin),
        .x = to_vec4(m->x),
        .y = to_vec4(m->y),
        .z = to_vec4(m->z),
        .handedness = determinant < 0 ? -1 : 1,
        .mesh = mesh,
        .shape_triangle = NONE,
        .shape_emitter = NONE,
    };
}

rutile_status stage_instance(staging *s, const affine *m, uint32_t mesh, rutile_id node) {
    return ARRAY_PUSH(s->staged->instances, instance_from(m, mesh)) && ARRAY_PUSH(s->staged->instance_nodes, node)
               ? RUTILE_OK
               : FAIL_MEMORY(s->error);
}
