/* The legacy objects made of triangles: single triangles, inline meshes and OBJ files. */
#include "formats/legacy/reader.h"
#include "formats/mesh/readers.h"

#include <math.h>

static rutile_status to_index(legacy_reader *r, const json_t *value, const soup *s, uint32_t *index) {
    double number = json_number_value(value);
    size_t count = soup_count(s, SOUP_POSITION);
    if (!json_is_number(value) || number != floor(number)) return BAD(r, "an index must be a whole number");
    if (number < 0 || number >= (double)count)
        return BAD(r, "index %.0f is out of range: there are %zu vertices, counted from 0", number, count);
    *index = (uint32_t)number;
    return RUTILE_OK;
}

static rutile_status override_vertex(legacy_reader *r, const json_t *entry, soup *s) {
    uint32_t index;
    dvec3 position = 0;
    TRY(REQUIRE(r, entry, "index", "position"));
    TRY(to_index(r, legacy_member(entry, "index"), s, &index));
    TRY(legacy_vector(r, entry, "position", &position));
    float *xyz = s->values[SOUP_POSITION].items + 3 * (size_t)index;
    for (int axis = 0; axis < 3; axis++) xyz[axis] = (float)(position[axis] - s->origin[axis]);
    return RUTILE_OK;
}

rutile_status legacy_override_vertices(legacy_reader *r, const legacy_object *object, soup *s) {
    const json_t *list;
    TRY(legacy_list(r, object->keys, "vertex_overrides", &list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        rutile_status status = override_vertex(r, json_array_get(list, i), s);
        status = error_at(r->error, status, "vertex_overrides[%zu]", i);
        TRY(legacy_warn_and_continue(r, object->keys, status, "it moves nothing"));
    }
    return RUTILE_OK;
}

static rutile_status read_points(legacy_reader *r, const json_t *keys, const char *key, int attribute, soup *s) {
    const json_t *list;
    TRY(legacy_list(r, keys, key, &list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        dvec3 point;
        if (!legacy_to_vector(json_array_get(list, i), &point))
            return BAD(r, "%s[%zu] must be three numbers within %g", key, i, MAX_COORDINATE);
        TRY(legacy_add_point(r, s, attribute, point));
    }
    return RUTILE_OK;
}

static rutile_status read_face(legacy_reader *r, const json_t *face, soup *s) {
    uint32_t corners[3];
    if (json_array_size(face) != 3) return BAD(r, "a face must be a list of three indices");
    for (size_t i = 0; i < 3; i++) TRY(to_index(r, json_array_get(face, i), s, &corners[i]));
    return legacy_add_face(r, s, corners, 3);
}

static rutile_status read_inline(legacy_reader *r, const json_t *keys, soup *s) {
    const json_t *faces;
    if (!legacy_member(keys, "vertices")) return BAD(r, "a mesh needs a file, or vertices and faces");
    TRY(REQUIRE(r, keys, "faces"));
    TRY(read_points(r, keys, "vertices", SOUP_POSITION, s));
    TRY(read_points(r, keys, "normals", SOUP_NORMAL, s));
    size_t vertices = soup_count(s, SOUP_POSITION), normals = soup_count(s, SOUP_NORMAL);
    if (normals > 0 && normals != vertices) {
        TRY(legacy_warn_and_continue(r, keys, BAD(r, "there are %zu normals for %zu vertices", normals, vertices),
                                     "it is flat"));
        s->values[SOUP_NORMAL].count = 0;
    }
    TRY(legacy_list(r, keys, "faces", &faces));
    for (size_t i = 0; i < json_array_size(faces); i++)
        TRY(error_at(r->error, read_face(r, json_array_get(faces, i), s), "faces[%zu]", i));
    return RUTILE_OK;
}

static rutile_status read_obj_file(legacy_reader *r, const char *path, soup *s) {
    TRY(legacy_resolve_file(r, &path));
    mesh_file file = {.path = path, .threads = r->threads, .skips_materials = true, .scene = r->scene};
    TRY(file_read(path, &file.data, r->error));
    rutile_status status = obj_read(&file, r->error);
    file_free(&file.data);
    *s = file.soup;
    s->corners[SOUP_COLOR].count = 0;
    return status;
}

rutile_status legacy_mesh(legacy_reader *r, const legacy_object *object, soup *scratch) {
    const char *path = "";
    TRY(legacy_text(r, object->keys, "file", &path));
    TRY(*path ? read_obj_file(r, path, scratch) : read_inline(r, object->keys, scratch));
    dbox bounds = DBOX_EMPTY; /* measured before the overrides, so that they do not shift the centre */
    for (size_t i = 0; i < soup_count(scratch, SOUP_POSITION); i++) dbox_grow(&bounds, soup_position(scratch, i));
    TRY(legacy_override_vertices(r, object, scratch));
    const legacy_transform *world = &object->world;
    affine pose = legacy_pose(world->scale, affine_from_degrees(world->rotation), world->position);
    pose.origin = affine_point(&pose, -dbox_centre(&bounds));
    return legacy_place_soup(r, object, scratch, pose);
}

rutile_status legacy_obj(legacy_reader *r, const legacy_object *object, soup *scratch) {
    const char *path = "";
    double size = 1;
    TRY(REQUIRE(r, object->keys, "path"));
    TRY(legacy_text(r, object->keys, "path", &path));
    TRY(legacy_number(r, object->keys, "size", &size));
    TRY(read_obj_file(r, path, scratch));
    scratch->corners[SOUP_NORMAL].count = 0;
    affine turn = legacy_rotation_from_radians(object->world.rotation * (dvec3){1, -1, 1});
    affine pose = legacy_pose(size, turn, object->world.position);
    pose.origin = affine_point(&pose, scratch->origin);
    return legacy_place_soup(r, object, scratch, pose);
}

rutile_status legacy_triangle(legacy_reader *r, const legacy_object *object, soup *scratch) {
    static const char *const keys[] = {"vertex0", "vertex1", "vertex2", NULL};
    TRY(legacy_require(r, object->keys, keys));
    for (int i = 0; i < 3; i++) {
        dvec3 corner = 0;
        TRY(legacy_vector(r, object->keys, keys[i], &corner));
        TRY(legacy_add_point(r, scratch, SOUP_POSITION, corner));
        TRY(legacy_add_point(r, scratch, SOUP_UV, (dvec3){i == 1, i == 2, 0}));
    }
    TRY(legacy_add_face(r, scratch, (uint32_t[]){0, 1, 2}, 3));
    return legacy_place_soup(r, object, scratch, AFFINE_IDENTITY);
}
