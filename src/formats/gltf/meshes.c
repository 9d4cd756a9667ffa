/* Reads glTF meshes and their primitives. */
#include "formats/gltf/vertices.h"

#include <stdlib.h>
#include <string.h>

/* Sets the part's indices and its triangle count, which stays 0 after a failure. */
static void read_triangles(const gltf_primitive *opened, size_t triangles_left, mesh_part *part) {
    gltf_value primitive = opened->source;
    size_t vertex_count = opened->vertex_count, index_count = opened->is_indexed ? opened->indices.count : vertex_count;
    size_t triangle_count = gltf_triangle_count(opened->mode, index_count);
    if (triangle_count > triangles_left)
        gltf_fail(primitive, "a scene stores at most %u triangles", RUTILE_MAX_TRIANGLES);
    if (index_count > 3 * triangle_count) gltf_warn(primitive, "the last triangle lacks a corner, and is left out");

    part->indices = gltf_allocate(primitive.document, MAX(index_count, 3 * triangle_count), sizeof *part->indices);
    if (!part->indices) return;
    if (opened->is_indexed)
        gltf_read_indices(&opened->indices, part->indices);
    else
        for (size_t i = 0; i < index_count; i++) part->indices[i] = (uint32_t)i;
    for (size_t i = 0; i < index_count; i++) {
        if (part->indices[i] < vertex_count) continue;
        gltf_fail(gltf_member(primitive, "indices"), "index %u is out of range: there are %zu vertices",
                  part->indices[i], vertex_count);
        return;
    }
    gltf_to_triangle_list(opened->mode, part->indices, triangle_count);
    part->triangle_count = (uint32_t)triangle_count;
}

/* A skipped primitive gives a part without triangles. The caller frees the part, also after a failure. */
static mesh_part read_primitive(gltf_reader *reader, gltf_value primitive, size_t triangles_left) {
    mesh_part part = {0};
    gltf_value root = gltf_root(&reader->document), attributes = gltf_required(primitive, "attributes");
    gltf_value positions = gltf_member(attributes, "POSITION");
    size_t mode = gltf_unsigned(gltf_member(primitive, "mode"), GLTF_TRIANGLES, GLTF_TRIANGLE_FAN);
    if (mode < GLTF_TRIANGLES) {
        gltf_warn(root, "points and lines have no surface, and are left out");
        return part;
    }
    if (!positions.json) {
        gltf_warn(primitive, "has no POSITION, and is left out");
        return part;
    }

    gltf_primitive opened = gltf_open_primitive(reader, primitive, (gltf_mode)mode);
    read_triangles(&opened, triangles_left, &part);
    if (part.triangle_count > 0) {
        size_t corners = 3 * (size_t)part.triangle_count;
        gltf_selection used = gltf_select_used(&reader->document, part.indices, corners, opened.vertex_count);
        gltf_read_vertices(&opened, used, &part);
        free(used.elements);
        part.material = gltf_use_material(reader, gltf_material_of(reader, primitive));
        if (reader->scene->variants.count > 0 && !ARRAY_PUSH(reader->primitives, primitive))
            gltf_fail_memory(&reader->document);
    }
    gltf_close_primitive(&opened);
    return part;
}

static rutile_id read_mesh(gltf_reader *reader, gltf_value source) {
    gltf_value primitives = gltf_member(source, "primitives");
    const char *name = gltf_string(gltf_member(source, "name"), NULL);
    scene_mesh mesh = {.name = name ? strdup(name) : NULL};
    if (name && !mesh.name) gltf_fail_memory(&reader->document);
    mesh.parts.capacity = gltf_length(primitives);
    mesh.parts.items = gltf_allocate(&reader->document, mesh.parts.capacity, sizeof *mesh.parts.items);

    size_t triangles_left = RUTILE_MAX_TRIANGLES - reader->scene->stored_triangles;
    for (size_t i = 0; i < gltf_length(primitives); i++) {
        mesh_part part = read_primitive(reader, gltf_item(primitives, i), triangles_left);
        triangles_left -= part.triangle_count;
        if (part.triangle_count > 0)
            mesh.parts.items[mesh.parts.count++] = part;
        else
            mesh_part_free(&part);
    }

    rutile_id id = RUTILE_NONE;
    rutile_error cause;
    if (mesh.parts.count > 0 && !gltf_failed(&reader->document))
        gltf_check_status(source, scene_add_mesh(reader->scene, &mesh, &id, &cause), &cause);
    mesh_free(&mesh);
    return id;
}

rutile_id gltf_use_mesh(gltf_reader *reader, gltf_value reference) {
    return gltf_read_once(reader, gltf_follow(reference, "meshes"), reader->meshes, read_mesh);
}
