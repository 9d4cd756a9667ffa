/* Carved stones, against a double-precision inside test that shares no code with the kernel. */
#include "kernel/geometry/surface.h"
#include "stones.h"
#include "support/staged.h"

#include <math.h>

enum { STONES = 250, RAYS_AT_EACH = 4000, TOOLS = 4, CLOSINGS = 20 };

#define ON_SURFACE 1e-5

typedef struct carved_stone {
    rutile_tool_desc tools[TOOLS];
    test_stage stage;
    const stone_carving *carving;
} carved_stone;

/* The next three are signed distance bounds: negative inside, and never above the distance to the surface. */
static double resting_gap(const rutile_tool_desc *tool, dvec3 p) {
    double y = dvec3_dot(p, dvec3_unit(dvec3_from(tool->axis))), out = sqrt(fmax(dvec3_dot(p, p) - y * y, 0));
    double half = 0.5 * tool->length, taper = (tool->top_radius - tool->radius) / tool->length,
           v = tool->angle * M_PI / 360;
    switch (tool->kind) {
    case RUTILE_TOOL_CYLINDER: return fmax(out - tool->radius, fabs(y) - half);
    case RUTILE_TOOL_CONE:
        return fmax((out - tool->radius - taper * (y + half)) / sqrt(1 + taper * taper), fabs(y) - half);
    case RUTILE_TOOL_RING: return hypot(fmax(out - tool->radius + half, 0), y) - half;
    case RUTILE_TOOL_DISC: return fmax((out - tool->radius) * sin(v) + fabs(y) * cos(v), fabs(y) - half);
    default: return dvec3_length(p) - tool->radius;
    }
}

static double swept_gap(const rutile_tool_desc *tool, dvec3 p) {
    dvec3 from = p - dvec3_from(tool->at), stroke = dvec3_from(tool->stroke);
    double low = 0, high = 1, gap = 0;
    for (int i = 0; i < 60; i++) {
        double middle = 0.5 * (low + high), doubt = dvec3_length(stroke) * 0.5 * (high - low);
        gap = resting_gap(tool, from - stroke * middle);
        if (doubt < 1e-8 || doubt < 1e-3 * fabs(gap) || gap - doubt > 0.01) break;
        *(resting_gap(tool, from - stroke * (middle + 1e-9)) < gap ? &low : &high) = middle;
    }
    return gap;
}

static double stone_gap(const carved_stone *stone, dvec3 p) {
    double gap = -INFINITY;
    for (size_t i = 0; i < stone->carving->facets.count; i++) {
        const rutile_facet *facet = &stone->carving->facets.items[i];
        gap = MAX(gap, facet->normal[0] * p.x + facet->normal[1] * p.y + facet->normal[2] * p.z - facet->distance);
    }
    for (int i = 0; i < TOOLS && gap < 0.01; i++) {
        gap = fmax(gap, -swept_gap(&stone->tools[i], p));
        if (stone->tools[i].repeat == 2) gap = fmax(gap, -swept_gap(&stone->tools[i], p * (dvec3){-1, 1, -1}));
        if (stone->tools[i].mirror) gap = fmax(gap, -swept_gap(&stone->tools[i], p * (dvec3){-1, 1, 1}));
    }
    return gap;
}

/* A tool with no stroke, or with one along its axis, across it or in any direction. */
static rutile_tool_desc random_tool(random_stream *random) {
    dvec3 axis = random_bits(random) % 4 == 0 ? (dvec3){0, 1, 0} : random_direction(random),
          way = random_direction(random);
    const dvec3 strokes[] = {0, axis, dvec3_cross(axis, way), way};
    rutile_tool_desc tool = tool_at(random_bits(random) % 5, random_point(random) * (dvec3){0.35, 0.2, 0.35}, axis,
                                    strokes[random_bits(random) % 4] * 0.4, random_between(random, 0.02f, 0.25f),
                                    random_between(random, 0.02f, 0.8f));
    if (tool.kind == RUTILE_TOOL_RING) tool.length = tool.radius * random_between(random, 0.1f, 2);
    tool.top_radius = fmaxf(random_between(random, -0.1f, 0.3f), 0);
    tool.angle = fminf(random_between(random, 20, 200), 180);
    tool.repeat = 1 + (random_bits(random) % 4 == 0);
    tool.mirror = tool.repeat == 1 && random_bits(random) % 4 == 0;
    return tool;
}

static carved_stone random_stone(random_stream *random) {
    carved_stone stone;
    for (int i = 0; i < TOOLS; i++) stone.tools[i] = random_tool(random);
    stone.stage = stage_for_test(
        scene_of_stone((test_stone){.gem = gem_of_index(1.5), .tools = stone.tools, .tool_count = TOOLS}),
        plain_render(1, 1, 1));
    stone.carving = stone.stage.scene->meshes.items[0].shape->carving;
    return stone;
}

static dvec3 true_point(const carved_stone *stone, vec3 own) {
    return to_dvec3(vector_to_world(&stone->stage.view.instances[1], own));
}

static void check_stretch(const carved_stone *stone, const shape_ray *ray, float from, float to, bool is_inside,
                          random_stream *random) {
    double gap = stone_gap(stone, true_point(stone, shape_ray_point(ray, random_between(random, from, to))));
    assert_true(is_inside ? gap < ON_SURFACE : gap > -ON_SURFACE);
}

/* Follows a ray through all its crossings, and gives the first one's face. */
static uint check_ray(const carved_stone *stone, dvec3 origin, dvec3 direction, random_stream *random) {
    const scene_view *scene = &stone->stage.view;
    shape_ray ray = shape_ray_from(scene, 1, 0, staged_point(&stone->stage, origin), to_vec3(direction));
    uint first = NONE;
    bool is_inside = false;
    float place = ray.t;
    while (cross_carving(scene, 0, &ray)) {
        assert_true(first == NONE || ray.is_inside != is_inside);
        assert_near(stone_gap(stone, true_point(stone, shape_ray_point(&ray, ray.t))), 0, ON_SURFACE);
        check_stretch(stone, &ray, place, ray.t, !ray.is_inside, random);
        if (first == NONE) first = ray.face;
        is_inside = ray.is_inside;
        place = ray.t;
    }
    assert_false(is_inside);
    if (place < ray.end) check_stretch(stone, &ray, place, ray.end, false, random);
    return first;
}

TEST(a_million_rays_agree_with_the_points_on_them_even_at_seams) {
    random_stream random = {1};
    size_t at_tools = 0;
    for (int i = 0; i < STONES; i++) {
        carved_stone stone = random_stone(&random);
        for (int rays = 0; rays < RAYS_AT_EACH; rays += 2 * CLOSINGS) {
            for (int j = 0; j < CLOSINGS - 1; j++)
                check_ray(&stone, random_point(&random) * 0.5, random_direction(&random), &random);
            /* These rays converge on an edge between two faces. */
            dvec3 origin = random_point(&random) * 0.5, near = random_point(&random) * 0.3,
                  far = random_point(&random) * 0.3;
            uint face = check_ray(&stone, origin, near - origin, &random);
            at_tools += face != NONE && (face & FACE_IS_TOOL);
            for (int j = 0; j < CLOSINGS; j++) {
                dvec3 middle = 0.5 * (near + far);
                *(check_ray(&stone, origin, middle - origin, &random) == face ? &near : &far) = middle;
            }
        }
        test_stage_free(&stone.stage);
    }
    assert_true(at_tools > STONES * RAYS_AT_EACH / (2 * CLOSINGS) / 5);
}

TEST(normals_point_out_of_the_stone) {
    random_stream random = {2};
    size_t hits = 0, askew = 0;
    for (int i = 0; i < 100; i++) {
        carved_stone stone = random_stone(&random);
        const scene_view *scene = &stone.stage.view;
        for (int j = 0; j < 300; j++) {
            shape_ray ray = shape_ray_from(scene, 1, 0, staged_point(&stone.stage, random_point(&random) * 0.3),
                                           to_vec3(random_direction(&random)));
            if (!cross_carving(scene, 0, &ray) || !(ray.face & FACE_IS_TOOL)) continue;
            vec3 own = shape_ray_point(&ray, ray.t);
            dvec3 p = true_point(&stone, own), slope = 0;
            for (int axis = 0; axis < 3; axis++) {
                dvec3 step = 0;
                step[axis] = 1e-5;
                slope[axis] = stone_gap(&stone, p + step) - stone_gap(&stone, p - step);
            }
            hits++;
            askew +=
                dvec3_length(dvec3_unit(slope) - dvec3_unit(to_dvec3(carved_normal(scene, 0, ray.face, own)))) > 0.01;
        }
        test_stage_free(&stone.stage);
    }
    assert_true(hits > 5000 && askew < hits / 500); /* differences straddle an edge now and then */
}

static test_picture picture_of(test_stone stone, rutile_sky_desc sky, uint32_t side, uint32_t samples, uint32_t seed) {
    rutile_scene *scene = scene_of_stone(stone);
    assert_ok(rutile_scene_set_sky(scene, &sky, &test_error));
    add_camera(scene, 20, pose_looking((dvec3){0.5, 3, 1.5}, 0));
    rutile_render_desc desc = plain_render(side, side, samples);
    desc.wavelength = 550;
    desc.seed = seed;
    test_picture picture = render_picture(scene, desc);
    rutile_scene_destroy(scene);
    return picture;
}

static rutile_sky_desc sky_of_kind(rutile_sky_kind kind) {
    rutile_sky_desc sky = rutile_sky_defaults();
    sky.kind = kind;
    return sky;
}

TEST(a_colourless_carved_stone_vanishes) {
    random_stream random = {3};
    const char *const gems[] = {"diamond", "calcite", "topaz"};
    for (int i = 0; i < 9; i++) {
        rutile_tool_desc tools[2];
        for (int j = 0; j < 2; j++) {
            tools[j] = tool_at((i + j) % 5, (dvec3){0.3, j ? 0.12 : -0.16, 0}, random_direction(&random),
                               random_point(&random) * 0.1, 0.03f, 0.05f);
            tools[j].repeat = 64;
        }
        tools[0].frosting = i % 2 ? 0.4f : 0;
        test_stone stone = {
            .gem = library_gem(gems[i % 3]), .tools = tools, .tool_count = 2, .edge_radius = i < 3 ? 0 : 0.02f};
        test_picture picture = picture_of(stone, sky_of_kind(RUTILE_SKY_UNIFORM), 16, 32, 0);
        assert_color(picture_mean(&picture), 1, 0.001);
        picture_free(&picture);
    }
}

/* The difference between two stones' pictures, relative to that between two seeds. */
static double difference_between(test_stone first, test_stone second) {
    rutile_sky_desc sky = sky_of_kind(RUTILE_SKY_STUDIO);
    test_picture pictures[] = {picture_of(first, sky, 24, 128, 0), picture_of(first, sky, 24, 128, 1),
                               picture_of(second, sky, 24, 128, 0)};
    double difference = picture_difference(&pictures[2], &pictures[0]) / picture_difference(&pictures[1], &pictures[0]);
    for (size_t i = 0; i < COUNT_OF(pictures); i++) picture_free(&pictures[i]);
    return difference;
}

TEST(planes_and_triangles_give_one_picture) {
    rutile_tool_desc aside = tool_at(RUTILE_TOOL_SPHERE, 5, (dvec3){0, 1, 0}, 0, 0.1f, 1);
    const test_stone stones[] = {
        {.gem = library_gem("ruby"), .gem_width = 0.005f},
        {.gem = library_gem("diamond"), .frosted = "bezel"},
    };
    for (size_t i = 0; i < COUNT_OF(stones); i++) {
        test_stone carved = stones[i];
        carved.tools = &aside;
        carved.tool_count = 1;
        assert_near(difference_between(stones[i], carved), 0, 0.5);
    }
    assert_true(difference_between(stones[1], (test_stone){.gem = library_gem("diamond")}) > 1.5);
}

TEST(bad_tools_are_refused_and_idle_ones_get_a_warning) {
    rutile_tool_desc tool = tool_at(RUTILE_TOOL_SPHERE, 5, (dvec3){0, 1, 0}, 0, 0.1f, 1);
    rutile_scene *scene = scene_of_stone((test_stone){.gem = gem_of_index(1.5), .tools = &tool, .tool_count = 1});
    assert_int_equal(scene->warnings.count, 1);
    rutile_cut *cut = brilliant_with(NULL, 0);
    rutile_stone_desc stone = rutile_stone_defaults();
    stone.cut = cut;
    stone.tools = (const rutile_tool_desc *[]){&tool, &tool};
    stone.tool_count = 2;
    tool.repeat = 257;
    assert_fails(rutile_scene_add_stone(scene, &stone, NULL, &test_error), RUTILE_BAD_ARGUMENT,
                 "tool 2: with their repeats");
    tool.axis[1] = 0;
    assert_fails(rutile_scene_add_stone(scene, &stone, NULL, &test_error), RUTILE_BAD_ARGUMENT, "tool 1: axis");
    assert_int_equal(scene->meshes.count, 1);
    rutile_cut_destroy(cut);
    rutile_scene_destroy(scene);
}
