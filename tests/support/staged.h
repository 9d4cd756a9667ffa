/* A test scene as the kernel sees it, and random inputs for kernel functions. */
#ifndef TESTS_STAGED_H
#define TESTS_STAGED_H

#include "stage/stage.h"
#include "support/renders.h"

/* Staging moves the origin: `centre` is the scene's point that becomes the origin. */
typedef struct test_stage {
    rutile_scene *scene;
    staged_scene staged;
    scene_view view;
    dvec3 centre;
} test_stage;

/* Takes over the scene, and adds the compressed BVH, so that compressed_bvh_trace finds hits. */
test_stage stage_for_test(rutile_scene *scene, rutile_render_desc desc);
void test_stage_free(test_stage *stage);

static inline vec3 to_vec3(dvec3 a) { return __builtin_convertvector(a, vec3); }
static inline dvec3 to_dvec3(vec3 a) { return __builtin_convertvector(a, dvec3); }
static inline vec3 staged_point(const test_stage *stage, dvec3 point) { return to_vec3(point - stage->centre); }

/* Uniform samples: in [0, 1), in the cube from -1 to 1, and on the unit sphere. */
vec4 random_numbers(random_stream *stream);
dvec3 random_point(random_stream *stream);
dvec3 random_direction(random_stream *stream);

/* A random rotation, a non-uniform scale of about `size` (mirrored half of the time), and a translation of up to
 * `spread`. */
affine random_pose(random_stream *stream, double spread, double size);

#endif
