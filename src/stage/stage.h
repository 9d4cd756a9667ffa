/* A scene and a shot of it, as the flat arrays that the kernel reads. Staging calls nothing from libm that could round
 * differently on another machine. */
#ifndef STAGE_STAGE_H
#define STAGE_STAGE_H

#include "kernel/view.h"
#include "scene/scene.h"

typedef struct triangle_range {
    uint32_t first, count;
} triangle_range;

/* Hashes that tell a device what it still has from its last scene. 0 matches nothing. */
typedef struct staged_digests {
#define DECLARE_DIGEST(type, name) uint64_t name;
    SCENE_ARRAYS(DECLARE_DIGEST)
#undef DECLARE_DIGEST
    uint64_t rigid, geometry; /* of the meshes that do not bend; of all that a BVH depends on */
} staged_digests;

static inline bool digests_match(uint64_t a, uint64_t b) { return a == b && a != 0; }

/* An array with a capacity of 0 is borrowed, from the scene or the library. */
typedef struct staged_scene {
    job_data job;
#define DECLARE_ARRAY(type, name) ARRAY(type) name;
    SCENE_ARRAYS(DECLARE_ARRAY)
#undef DECLARE_ARRAY
    ARRAY(triangle_range) meshes; /* in order; the first is WORLD's and may be empty. Shapes come after them */
    struct {
        size_t meshes, vertices, triangles, parts;
    } rigid; /* how many of each come before those that bend */
    staged_digests digests;
    uint32_t frame_height;
    bool fades_shadow;         /* towards the frame's edges */
    uint64_t placed_triangles; /* instances counted */
    dvec3 centre;              /* the point of the scene that is the origin here */
    double typical_radiance;   /* of white, estimated from the lights without regard to shadows */
    uint32_t own_suns;         /* the first of `suns`; the others are the sky's */
    bool has_light, is_studio; /* of any kind; the automatic studio is the sky */
    bool camera_is_inside;     /* the scene's bounds */
    bool uses_fov;             /* a look's field of view would change the picture */
    rutile_shot shot;
    warning_list warnings;
} staged_scene;

/* NULL unless the instance is one. */
static inline const shape_data *staged_shape(const staged_scene *staged, const instance_data *instance) {
    if (instance->shape_triangle == NONE) return NULL;
    return &staged->shapes.items[staged->triangles.items[instance->shape_triangle & TRIANGLE_NUMBER_BITS].y];
}

/* `desc` has been checked. `staged` must not outlive the scene; after a failure it is empty. */
rutile_status stage_create(const rutile_scene *scene, const rutile_render_desc *desc, staged_scene *staged,
                           rutile_error *error);

/* The same, for a film with a row for each of the gauge's views. */
rutile_status stage_create_gauge(const rutile_scene *scene, const rutile_render_desc *desc,
                                 const rutile_gauge_desc *gauge, staged_scene *staged, rutile_error *error);
void stage_free(staged_scene *staged);

/* A staged scene, with what it takes to see it from elsewhere. A zeroed one is empty. It must not move. */
typedef struct stage_cache {
    const rutile_scene *scene;
    staged_scene staged; /* with its digests */
    struct staging *work;
    rutile_render_desc desc; /* that it was staged for. Its strings are gone */
} stage_cache;

/* Gives what stage_create would. If only the view differs from last time, nothing else is staged again. */
rutile_status stage_update(stage_cache *held, const rutile_render_desc *desc, rutile_error *error);

/* It keeps only `scene`. */
void stage_cache_clear(stage_cache *held);

/* Fills the digests, which are otherwise 0. */
void stage_digest(staged_scene *staged);

/* The arrays as they stand now, for kernel code on the CPU. */
scene_view stage_view(const staged_scene *staged);

#endif
