/* Polygon triangulation. The triangles cover a polygon exactly if none is flipped and their areas add up to its
 * area. */
#include "base/array.h"
#include "formats/mesh/polygon.h"
#include "support/check.h"
#include "support/poses.h"

#include <stdlib.h>

typedef ARRAY(dvec3) outline;

static void add(outline *points, double x, double y) { assert_true(ARRAY_PUSH(*points, xyz(x, y, 0))); }

/* Frees the outline, which is anticlockwise in the plane z = 0. */
static void check_cover(outline flat, affine pose) {
    uint32_t count = (uint32_t)flat.count, *corners = calloc(count, 3 * sizeof *corners);
    dvec3 *posed = calloc(count, sizeof *posed);
    double area = 0, covered = 0;
    for (uint32_t i = 0; i < count; i++) {
        posed[i] = affine_point(&pose, flat.items[i]);
        area += dvec3_cross(flat.items[i], flat.items[(i + 1) % count]).z;
    }
    assert_true(polygon_triangulate(posed, count, corners));
    for (const uint32_t *c = corners; c < corners + 3 * ((size_t)count - 2); c += 3)
        covered += fabs(dvec3_cross(flat.items[c[1]] - flat.items[c[0]], flat.items[c[2]] - flat.items[c[0]]).z);
    assert_near(covered, area, 1e-9 * area);
    free(corners);
    free(posed);
    free(flat.items);
}

static outline star(random_stream *random, int count) {
    outline points = {0};
    for (int i = 0; i < count; i++) {
        double radius = random_between(random, 0.2f, 1), angle = 2 * M_PI * i / count;
        add(&points, radius * cos(angle), radius * sin(angle));
    }
    return points;
}

TEST(random_stars_in_any_plane) {
    random_stream random = {1};
    for (int trial = 0; trial < 500; trial++) {
        dvec3 axis = xyz(random_between(&random, -1, 1), random_between(&random, -1, 1), 0.1);
        check_cover(star(&random, 4 + trial % 60), pose_turned(axis, random_between(&random, 0, 360)));
    }
    check_cover(star(&random, 20000), AFFINE_IDENTITY);
}

TEST(a_comb_whose_corners_line_up) {
    outline points = {0};
    for (int x = 0; x <= 40; x++) add(&points, x, 0);
    for (int x = 40; x > 0; x--) {
        add(&points, x, x % 2 ? 1 : 5);
        add(&points, x - 1, x % 2 ? 1 : 5);
    }
    check_cover(points, AFFINE_IDENTITY);
}

TEST(a_long_spiral) {
    outline points = {0};
    for (int i = 0; i < 10000; i++) {
        double angle = 0.01 * (i < 5000 ? i : 9999 - i), radius = angle + (i < 5000 ? 4 : 1);
        add(&points, radius * cos(angle), radius * sin(angle));
    }
    check_cover(points, pose_turned(xyz(1, 0, 0), 180));
}

TEST(a_frame_with_a_bridge_to_its_hole_and_a_repeated_corner) {
    static const double corners[][2] = {{0, 0}, {3, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0},
                                        {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    for (size_t start = 0; start < COUNT_OF(corners); start++) {
        outline points = {0};
        for (size_t i = start; i < start + COUNT_OF(corners); i++)
            add(&points, corners[i % COUNT_OF(corners)][0], corners[i % COUNT_OF(corners)][1]);
        check_cover(points, AFFINE_IDENTITY);
    }
}

TEST(a_self_intersecting_polygon_still_gives_all_its_triangles) {
    random_stream random = {2};
    dvec3 points[50];
    for (uint32_t count = 4; count <= COUNT_OF(points); count++) {
        uint32_t corners[3 * COUNT_OF(points)] = {0};
        for (uint32_t i = 0; i < count; i++) points[i] = xyz(random_bits(&random) % 4, random_bits(&random) % 4, i % 2);
        assert_true(polygon_triangulate(points, count, corners));
        for (uint32_t i = 0; i < 3 * (count - 2); i += 3)
            assert_true(corners[i] != corners[i + 1] && corners[i] < count);
    }
}
