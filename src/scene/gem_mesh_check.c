/* Checks gem meshes. A mesh is closed if every edge belongs to an even number of triangles. The hashes of its edges
 * then cancel under XOR, so the test needs no memory and no sorting. */
#include "scene/gem_mesh_check.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Vertices are welded on a grid with this spacing, relative to the stone's size. That also closes a seam where sin(2
 * pi) is not exactly 0. */
#define WELDING_STEP 0x1p-16

/* The finaliser of Steele, Lea and Flood's SplitMix64. */
static uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static uint64_t hash_of_corner(dvec3 corner, double step) {
    uint64_t hash = 1, bits;
    for (int axis = 0; axis < 3; axis++) {
        double cell = floor(corner[axis] / step + 1.0 / 3); /* the offset keeps round numbers off cell borders */
        memcpy(&bits, &cell, sizeof bits);
        hash = mix_bits(hash ^ bits);
    }
    return hash;
}

static uint64_t hash_of_edge(uint64_t from, uint64_t to) {
    return from == to ? 0 : mix_bits(mix_bits(MIN(from, to)) ^ MAX(from, to));
}

/* The number of triangle corners in a gem part; 0 for any other part. */
static size_t corner_count(const rutile_scene *scene, const mesh_part *part) {
    return scene_material(scene, part->material)->gem == RUTILE_NONE ? 0 : 3 * (size_t)part->triangle_count;
}

static bool is_closed(const rutile_scene *scene, const scene_mesh *mesh) {
    const mesh_part *end = mesh->parts.items + mesh->parts.count;
    uint64_t unpaired = 0;
    dbox bounds = DBOX_EMPTY;
    for (const mesh_part *part = mesh->parts.items; part < end; part++)
        for (size_t i = 0; i < corner_count(scene, part); i++) dbox_grow(&bounds, part_corner(part, i));
    double step = dbox_is_empty(&bounds) ? 0 : WELDING_STEP * dvec3_length(bounds.high - bounds.low);
    for (const mesh_part *part = mesh->parts.items; step > 0 && part < end; part++) {
        for (size_t first = 0; first < corner_count(scene, part); first += 3) {
            uint64_t hashes[3];
            for (size_t i = 0; i < 3; i++) hashes[i] = hash_of_corner(part_corner(part, first + i), step);
            for (size_t i = 0; i < 3; i++) unpaired ^= hash_of_edge(hashes[i], hashes[(i + 1) % 3]);
        }
    }
    return unpaired == 0;
}

static bool has_ignored_fields(const rutile_scene *scene, const scene_mesh *mesh) {
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const rutile_material_desc *material = scene_material(scene, mesh->parts.items[i].material);
        if (material->gem == RUTILE_NONE) continue;
        if (material->content != RUTILE_NONE || material->shadow != RUTILE_SHADOW_CAST || material->one_sided ||
            dvec3_length(dvec3_from(material->clip[0])) + dvec3_length(dvec3_from(material->clip[1])) > 0)
            return true;
    }
    return false;
}

/* The warning names the mesh, or else the nearest node that has a name. */
static void warn(rutile_scene *scene, const scene_node *node, const char *problem) {
    const char *file = scene_title(scene), *name = scene->meshes.items[node->mesh].name;
    for (const scene_node *above = node; above && !(name && *name);) {
        name = above->name;
        above = above->parent == RUTILE_NONE ? NULL : &scene->nodes.items[above->parent];
    }
    char mesh[256];
    if (name && *name)
        snprintf(mesh, sizeof mesh, "mesh \"%.200s\"", name);
    else
        snprintf(mesh, sizeof mesh, "mesh %u", node->mesh);
    warnings_add_alike(&scene->warnings, problem, mesh, "%s: %s is a gem, but %s", file, mesh, problem);
}

rutile_status scene_check_gem_meshes(rutile_scene *scene, rutile_error *error) {
    if (scene->gems.count == 0) return RUTILE_OK;
    bool *is_seen = array_zeroed(scene->meshes.count, sizeof *is_seen);
    if (!is_seen) return FAIL_MEMORY(error);
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const scene_node *node = &scene->nodes.items[i];
        if (node->mesh == RUTILE_NONE || is_seen[node->mesh]) continue;
        is_seen[node->mesh] = true;
        const scene_mesh *mesh = &scene->meshes.items[node->mesh];
        if (!is_closed(scene, mesh)) warn(scene, node, "is not closed, so light leaks in and out of it");
        if (has_ignored_fields(scene, mesh))
            warn(scene, node, "has content, clip, shadow or two_sided, which a gem ignores");
    }
    free(is_seen);
    return RUTILE_OK;
}
