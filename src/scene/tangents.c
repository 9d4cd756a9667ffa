/* The method is that of Morten Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008):
 *
 * 1. Vertices with the same position, normal and texture coordinates are welded.
 * 2. Around a welded vertex, triangles form a group if they share edges and have the same winding in the texture.
 * 3. A group's tangent is the mean of its triangles' tangents in the normal's plane, weighted by their angles there.
 */
#include "scene/tangents.h"

#include "base/disjoint_sets.h"
#include "base/error.h"
#include "kernel/math/elementary.h"
#include "kernel/math/vector.h"
#include "kernel/sample/hash.h"
#include "scene/texture.h"

#include <stdlib.h>
#include <string.h>

typedef struct corner {
    vec4 tangent;  /* its angle-weighted tangent, and in w the bitangent's sign: 0 if degenerate */
    uint32_t next; /* the next corner of the same welded vertex, or RUTILE_NONE */
} corner;

typedef struct welded_vertex {
    uint32_t first_corner; /* or RUTILE_NONE */
    uint32_t edge_from;    /* the latest corner whose edge ends here, or RUTILE_NONE */
} welded_vertex;

/* A vertex of the copy. */
typedef struct split_vertex {
    uint32_t source, group;
} split_vertex;

typedef struct tangent_job {
    const mesh_part *part;
    const float *uvs;
    vec4 matrix;      /* of the map, as in texture_data */
    uint32_t *welded; /* for each vertex, the first that equals it */
    welded_vertex *vertices;
    corner *corners;
    uint32_t *groups; /* disjoint sets of corners */
    ARRAY(split_vertex) split;
} tangent_job;

const rutile_texture *texture_needing_tangents(const mesh_part *part, const rutile_material_desc *material) {
    if (part->tangents || !part->normals || material->gem != RUTILE_NONE) return NULL;
    const rutile_texture *maps[] = {&material->normal_texture, &material->clearcoat_normal_texture,
                                    &material->anisotropy_texture};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        if (maps[i]->image != RUTILE_NONE) return part->uvs[maps[i]->uv_set] ? maps[i] : NULL;
    return NULL;
}

/* ---- Welding ---- */

typedef struct vertex_key {
    uint32_t bits[8];
} vertex_key;

static vertex_key key_of(const tangent_job *job, size_t vertex) {
    const float *p = job->part->positions + 3 * vertex, *n = job->part->normals + 3 * vertex;
    float values[8] = {p[0], p[1], p[2], n[0], n[1], n[2], job->uvs[2 * vertex], job->uvs[2 * vertex + 1]};
    for (int i = 0; i < 8; i++) values[i] += 0.0f; /* -0 becomes 0 */
    vertex_key key;
    memcpy(&key, values, sizeof key);
    return key;
}

static bool weld(const tangent_job *job) {
    size_t size = 1;
    while (size < 2 * (size_t)job->part->vertex_count) size *= 2;
    uint32_t *table = array_zeroed(size, sizeof *table); /* of vertices, counted from 1 */
    if (!table) return false;
    for (uint32_t vertex = 0; vertex < job->part->vertex_count; vertex++) {
        vertex_key key = key_of(job, vertex);
        uint32_t hash = 0;
        for (int i = 0; i < 8; i++) hash = hash_pair(hash, key.bits[i]);
        size_t slot = hash & (size - 1);
        while (table[slot] && memcmp(key_of(job, table[slot] - 1).bits, key.bits, sizeof key.bits) != 0)
            slot = (slot + 1) & (size - 1);
        if (!table[slot]) table[slot] = vertex + 1;
        job->welded[vertex] = table[slot] - 1;
        job->vertices[vertex] = (welded_vertex){RUTILE_NONE, RUTILE_NONE};
    }
    free(table);
    return true;
}

static uint32_t welded_at(const tangent_job *job, uint32_t at) { return job->welded[job->part->indices[at]]; }

/* The corner that lies `steps` further round the same triangle. */
static uint32_t corner_after(uint32_t at, uint32_t steps) { return at - at % 3 + (at + steps) % 3; }

/* ---- Per-triangle tangents ---- */

static vec3 direction_of(dvec3 a) { return __builtin_convertvector(dvec3_unit(a), vec3); }
static vec3 project_to_plane(vec3 a, vec3 normal) { return unit_or(a - normal * dot3(normal, a), splat3(0)); }

static vec2 uv_step(const tangent_job *job, uint32_t from, uint32_t to) {
    const float *a = job->uvs + 2 * (size_t)job->part->indices[from],
                *b = job->uvs + 2 * (size_t)job->part->indices[to];
    return job->matrix.xz * (b[0] - a[0]) + job->matrix.yw * (b[1] - a[1]);
}

static void add_triangle(const tangent_job *job, uint32_t first) {
    const mesh_part *part = job->part;
    dvec3 edges[3];
    for (uint32_t i = 0; i < 3; i++) edges[i] = part_corner(part, first + (i + 1) % 3) - part_corner(part, first + i);
    vec3 directions[3] = {direction_of(edges[0]), direction_of(edges[1]), direction_of(edges[2])};
    vec2 a = uv_step(job, first, first + 1), b = uv_step(job, first, first + 2);
    double area = (double)a.x * b.y - (double)a.y * b.x, winding = area > 0 ? 1 : -1;
    vec3 along_u = direction_of((edges[0] * (double)b.y + edges[2] * (double)a.y) * winding);
    bool has_area = area != 0 && dot3(along_u, along_u) > 0;
    for (int i = 0; i < 3; i++) has_area &= dot3(directions[i], directions[i]) > 0;

    for (uint32_t i = 0, at = first; i < 3; i++, at++) {
        welded_vertex *vertex = &job->vertices[welded_at(job, at)];
        job->corners[at] = (corner){.next = vertex->first_corner};
        vertex->first_corner = at;
        if (!has_area) continue;
        vec3 normal = direction_of(dvec3_from(part->normals + 3 * (size_t)part->indices[at]));
        vec3 ahead = project_to_plane(directions[i], normal), back = project_to_plane(-directions[(i + 2) % 3], normal);
        vec3 span = cross3(ahead, back);
        float angle = atan2_turns(k_sqrt(dot3(span, span)), dot3(ahead, back));
        job->corners[at].tangent =
            with_w(project_to_plane(along_u, normal) * angle, (float)-winding); /* v runs downwards */
    }
}

/* ---- Groups ---- */

/* Not sets_join: b's root must stay the root, as it holds the bitangent's sign, and a's may have none. */
static void join(const tangent_job *job, uint32_t a, uint32_t b) {
    a = sets_find(job->groups, a);
    b = sets_find(job->groups, b);
    if (a == b) return;
    job->corners[b].tangent.xyz += job->corners[a].tangent.xyz;
    job->groups[a] = b;
}

/* A triangle without area has no tangent of its own, and takes that of another at the vertex. */
static void group_corners_of(const tangent_job *job, uint32_t vertex) {
    corner *corners = job->corners;
    uint32_t first = job->vertices[vertex].first_corner, with_area = RUTILE_NONE;
    for (uint32_t at = first; at != RUTILE_NONE; at = corners[at].next)
        if (corners[at].tangent.w != 0) job->vertices[welded_at(job, corner_after(at, 1))].edge_from = with_area = at;
    for (uint32_t at = first; at != RUTILE_NONE; at = corners[at].next) {
        uint32_t neighbour = job->vertices[welded_at(job, corner_after(at, 2))].edge_from;
        if (corners[at].tangent.w == 0)
            join(job, at, with_area != RUTILE_NONE ? with_area : first);
        else if (neighbour != RUTILE_NONE && welded_at(job, neighbour) == vertex &&
                 corners[neighbour].tangent.w == corners[at].tangent.w)
            join(job, at, neighbour);
    }
}

/* ---- The output mesh ---- */

/* Each vertex keeps its number for the first group that it is in. In other groups, each corner gets a new vertex. */
static bool split_vertices(tangent_job *job, uint32_t *indices) {
    const mesh_part *part = job->part;
    if (!ARRAY_RESERVE(job->split, part->vertex_count)) return false;
    for (uint32_t i = 0; i < part->vertex_count; i++)
        job->split.items[job->split.count++] = (split_vertex){i, RUTILE_NONE};
    for (uint32_t at = 0; at < 3 * part->triangle_count; at++) {
        uint32_t vertex = indices[at] = part->indices[at], group = sets_find(job->groups, at);
        if (job->split.items[vertex].group == RUTILE_NONE) job->split.items[vertex].group = group;
        if (job->split.items[vertex].group == group) continue;
        indices[at] = (uint32_t)job->split.count;
        if (!ARRAY_PUSH(job->split, (split_vertex){vertex, group})) return false;
    }
    return true;
}

static bool copy_values(const tangent_job *job, const float *values, size_t width, float **copy) {
    if (!values) return true;
    *copy = array_zeroed(job->split.count, width * sizeof *values);
    for (size_t i = 0; *copy && i < job->split.count; i++)
        memcpy(*copy + width * i, values + width * job->split.items[i].source, width * sizeof *values);
    return *copy;
}

static bool fill_copy(tangent_job *job, mesh_part *copy) {
    const mesh_part *part = job->part;
    copy->indices = array_zeroed(part->triangle_count, 3 * sizeof *copy->indices);
    if (!copy->indices || !split_vertices(job, copy->indices)) return false;
    copy->vertex_count = (uint32_t)job->split.count;
    copy->tangents = array_zeroed(job->split.count, sizeof(vec4));
    for (size_t i = 0; copy->tangents && i < job->split.count; i++) {
        if (job->split.items[i].group == RUTILE_NONE) continue;
        vec4 tangent = job->corners[job->split.items[i].group].tangent;
        tangent.xyz = unit_or(tangent.xyz, splat3(0));
        memcpy(copy->tangents + 4 * i, &tangent, sizeof tangent);
    }
    return copy->tangents && copy_values(job, part->positions, 3, &copy->positions) &&
           copy_values(job, part->normals, 3, &copy->normals) && copy_values(job, part->uvs[0], 2, &copy->uvs[0]) &&
           copy_values(job, part->uvs[1], 2, &copy->uvs[1]) && copy_values(job, part->colors, 4, &copy->colors);
}

rutile_status copy_with_tangents(const mesh_part *part, const rutile_texture *map, mesh_part *copy,
                                 rutile_error *error) {
    *copy = (mesh_part){.triangle_count = part->triangle_count, .material = part->material};
    tangent_job job = {
        .part = part,
        .uvs = part->uvs[map->uv_set],
        .matrix = texture_matrix(map),
        .welded = array_zeroed(part->vertex_count, sizeof *job.welded),
        .vertices = array_zeroed(part->vertex_count, sizeof *job.vertices),
        .corners = array_aligned(3 * (size_t)part->triangle_count + 1, sizeof *job.corners),
        .groups = sets_create(3 * (size_t)part->triangle_count),
    };
    bool is_done = job.welded && job.vertices && job.corners && job.groups && weld(&job);
    if (is_done) {
        for (uint32_t i = 0; i < part->triangle_count; i++) add_triangle(&job, 3 * i);
        for (uint32_t i = 0; i < part->vertex_count; i++) group_corners_of(&job, i);
        is_done = fill_copy(&job, copy);
    }
    free(job.welded);
    free(job.vertices);
    free(job.corners);
    free(job.groups);
    free(job.split.items);
    return is_done ? RUTILE_OK : FAIL_MEMORY(error);
}
