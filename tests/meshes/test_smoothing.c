/* Generating smooth normals for meshes that have none. */
#include "meshes/loading.h"

/* About the z axis, from radius 1 at z = 0 to `top` at z = 1, with a flat base. No two faces share a vertex. */
static void load_frustum(int sides, double top, float crease_angle, const char *group) {
    file_bytes file = {0};
    put_text(&file, "%s\n", group);
    for (int i = 0; i < sides; i++) {
        dvec3 a = xyz(cos(2 * M_PI * i / sides), sin(2 * M_PI * i / sides), 0);
        dvec3 b = xyz(cos(2 * M_PI * ((i + 1) % sides) / sides), sin(2 * M_PI * ((i + 1) % sides) / sides), 0);
        put_text(&file, "v %f %f 0\nv %f %f 0\nv %f %f 1\nv %f %f 1\nf -4 -3 -2 -1\n", a.x, a.y, b.x, b.y, b.x * top,
                 b.y * top, a.x * top, a.y * top);
        put_text(&file, "v 0 0 0\nv %f %f 0\nv %f %f 0\nf -3 -2 -1\n", b.x, b.y, a.x, a.y);
    }
    rutile_load_desc desc = rutile_load_defaults();
    desc.crease_angle = crease_angle;
    assert_ok(load_as(scratch_write("a.obj", file.items, file.count), desc));
    free(file.items);
}

static dvec3 plane_normal(const mesh_part *part, size_t corner) {
    dvec3 a = at_corner(part, part->positions, 3, corner / 3 * 3);
    return dvec3_unit(dvec3_cross(at_corner(part, part->positions, 3, corner / 3 * 3 + 1) - a,
                                  at_corner(part, part->positions, 3, corner / 3 * 3 + 2) - a));
}

static bool is_faceted(void) {
    const mesh_part *part = part_at(0);
    for (size_t i = 0; part->normals && i < 3 * (size_t)part->triangle_count; i++) {
        dvec3 normal = at_corner(part, part->normals, 3, i);
        if (dvec3_length(normal) > 0 && dvec3_length(normal - plane_normal(part, i)) > 1e-4) return false;
    }
    return true;
}

TEST(a_cylinder_is_round_and_its_base_flat) {
    load_frustum(16, 1, 30, "");
    const mesh_part *part = part_at(0);
    assert_int_equal(part->vertex_count, 3 * 16 + 1);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        dvec3 expected = i / 3 % 3 == 2 ? xyz(0, 0, -1) : at_corner(part, part->positions, 3, i) * xyz(1, 1, 0);
        assert_vector(at_corner(part, part->normals, 3, i) - expected, 0, 0, 0);
    }
}

TEST(the_crease_angle_decides) {
    load_frustum(16, 1, 22, "");
    assert_true(is_faceted());
    load_frustum(16, 1, 23, "s 1");
    assert_false(is_faceted());
    load_frustum(12, 1, 30, "");
    assert_true(is_faceted());
    load_frustum(500, 1, 0, "");
    assert_true(is_faceted());
    load_frustum(16, 1, 180, "s off");
    assert_true(is_faceted());
}

TEST(the_tip_of_a_cone_does_not_point_along_its_axis) {
    load_frustum(64, 0, 30, "");
    const mesh_part *part = part_at(0);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++)
        if (plane_normal(part, i).z > 0) assert_near(at_corner(part, part->normals, 3, i).z, M_SQRT1_2, 0.002);
}

TEST(a_wide_face_stays_flat_beside_a_narrow_one) {
    assert_ok(
        load("a.obj", "v -10 0 0\nv 0 0 0\nv 0 1 0\nv -10 1 0\nv .01 0 .003\nv .01 1 .003\nf 1 2 3 4\nf 2 5 6 3\n"));
    assert_near(at_corner(part_at(0), part_at(0)->normals, 3, 1).x, 0, 0.001);
    assert_int_equal(part_at(0)->vertex_count, 6);
}

TEST(smoothing_groups_part_faces_that_hardly_bend) {
    assert_ok(load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 .1\ns 1\nf 1 2 3\ns 2\nf 2 4 3\n"));
    assert_true(is_faceted());
}

TEST(a_cylinder_that_several_threads_share_is_round) {
    load_frustum(3000, 1, 30, "");
    const mesh_part *part = part_at(0);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++) {
        dvec3 outward =
            plane_normal(part, i).z < -0.5 ? xyz(0, 0, -1) : at_corner(part, part->positions, 3, i) * xyz(1, 1, 0);
        assert_near(dvec3_length(at_corner(part, part->normals, 3, i) - outward), 0, 0.001);
    }
}
