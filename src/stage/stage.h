/* Staging compiles a scene and a render's settings into the flat arrays that the kernel reads, as scene synchronisation
 * does in Cycles. It calls nothing from libm that could round differently on another machine. */
#ifndef STAGE_STAGE_H
#define STAGE_STAGE_H

#include "kernel/channels.h"
#include "kernel/view.h"
#include "scene/scene.h"

typedef struct triangle_range {
    uint32_t first, count;
} triangle_range;

/* A hash of each array, by which a device reuses data from its last scene. 0 matches nothing. */
typedef struct staged_digests {
#define DECLARE_DIGEST(type, name) uint64_t name;
    SCENE_ARRAYS(DECLARE_DIGEST)
#undef DECLARE_DIGEST
    uint64_t rigid, geometry; /* of the meshes that do not deform; of all that a BVH depends on */
} staged_digests;

static inline uint reflection_channels_of(const job_data *job) {
    return job->features & FEATURE_REFLECTION ? REFLECTION_CHANNELS : 0;
}

static inline uint basic_channels_of(const job_data *job) {
    if (job->features & FEATURE_TINTED_PAGE) return job->first_tint_channel;
    return job->film_channels - reflection_channels_of(job);
}

static inline bool digests_match(uint64_t a, uint64_t b) { return a == b && a != 0; }

/* What the neutral view transform needs to show true colours in a product studio. Not set under any other light. */
typedef struct studio_calibration {
    bool is_set;
    float gain;     /* brings a white face that looks at the camera to a radiance of 1 */
    float specular; /* the white light that such a face of the subject reflects on top of its colour, after the gain */
} studio_calibration;

/* An array with a capacity of 0 is borrowed, from the scene or the library. */
typedef struct staged_scene {
    job_data job;
#define DECLARE_ARRAY(type, name) ARRAY(type) name;
    SCENE_ARRAYS(DECLARE_ARRAY)
#undef DECLARE_ARRAY
    ARRAY(triangle_range) meshes; /* in order; the first is WORLD's and may be empty. Shapes come after them */
    struct {
        size_t meshes, vertices, triangles, parts;
    } rigid; /* the counts of rigid items, which precede the deforming ones */
    ARRAY(rutile_id) instance_nodes,
        world_part_nodes; /* the scene's node of each instance, and of each part of WORLD */
    staged_digests digests;
    uint32_t frame_height;
    bool has_catcher;
    bool fades_shadow;         /* the catcher's shadow fades towards the frame's edges */
    uint64_t placed_triangles; /* instances counted */
    dvec3 centre;              /* the origin of render space, in the scene's coordinates */
    double typical_radiance;   /* of a white diffuse surface, estimated without shadows */
    uint32_t own_suns;         /* how many of `suns` come from nodes; the rest come from the sky */
    uint32_t studio_lamps;     /* how many lamps only add to the studio. They are the last lamps and emitters */
    bool has_light, is_studio; /* there is any light; the sky is the automatic studio */
    bool camera_is_inside;     /* the camera is within the scene's bounds */
    bool is_edited;            /* the next scene will be this one with other materials, so its BVH should suit any */
    bool uses_fov;             /* a look's field of view would change the picture */
    studio_calibration calibration;
    rutile_shot shot;
    warning_list warnings;
} staged_scene;

/* The instance's analytic shape, or NULL if it is a mesh. */
static inline const shape_data *staged_shape(const staged_scene *staged, const instance_data *instance) {
    if (instance->shape_triangle == NONE) return NULL;
    return &staged->shapes.items[staged->triangles.items[instance->shape_triangle & TRIANGLE_NUMBER_BITS].y];
}

/* The scene's node that a ray has hit. */
static inline rutile_id staged_node_of(const staged_scene *staged, uint32_t instance, uint32_t triangle) {
    return staged->instances.items[instance].mesh == WORLD
               ? staged->world_part_nodes.items[staged->triangles.items[triangle].w]
               : staged->instance_nodes.items[instance];
}

typedef struct part_range {
    uint32_t first, end;
} part_range;

part_range staged_parts_of(const staged_scene *staged, const instance_data *instance);
triangle_range staged_triangles_of(const staged_scene *staged, uint32_t part);

/* Of some triangles or of one shape, in their own space. There is at least one. */
dbox staged_bounds_of(const staged_scene *staged, triangle_range triangles);

/* Likewise. A shape has the area of its bounds. */
double staged_area_of(const staged_scene *staged, triangle_range triangles);

/* The mean of its three scales. */
float staged_scale_of(const instance_data *instance);

/* `desc` has been checked. `staged` must not outlive the scene; after a failure it is empty. */
rutile_status stage_create(const rutile_scene *scene, const rutile_render_desc *desc, staged_scene *staged,
                           rutile_error *error);

/* The cells along a stone's longest side. On a one-carat stone a cell is 0.3 mm wide, about what the eye resolves at
 * reading distance. */
#define GAUGE_CELLS_ON_STONE 20

/* Stones in one gauge must be this many times the width of a view apart. */
#define GAUGE_STONE_SPACING 4

/* What the views of one stone are centred on, and the width of their cells. */
typedef struct gauge_aim {
    dvec3 middle;
    double cell;
} gauge_aim;

typedef struct gauge_setup {
    const rutile_gauge_desc *desc;
    const gauge_aim *stones; /* NULL: the whole scene is one stone, and the rest is ignored */
    uint32_t stone_count;
    uint32_t cells; /* along one side of a view */
} gauge_setup;

/* As stage_create, for a gauge: the film has one row for each view of each stone. */
rutile_status stage_create_gauge(const rutile_scene *scene, const rutile_render_desc *desc, const gauge_setup *gauge,
                                 staged_scene *staged, rutile_error *error);
void stage_free(staged_scene *staged);

/* The `span` at which the subject just fits the render's frame; 0 if there is no subject. */
rutile_status stage_measure_span(const rutile_scene *scene, const rutile_render_desc *desc, double *span,
                                 rutile_error *error);

/* What staging wrote for one mesh_part. */
typedef struct written_part {
    uint64_t key;                           /* of its source and of where it starts; 0 matches nothing */
    size_t vertices, attributes, triangles; /* the counts after it */
    uint tangents, second_uvs, colors;      /* as in its part_data */
} written_part;

/* The arrays of the last scene's geometry. The next scene is staged over them, and skips the parts that are in place.
 */
typedef struct geometry_arrays {
    __typeof__((staged_scene){0}.vertices) vertices;
    __typeof__((staged_scene){0}.attributes) attributes;
    __typeof__((staged_scene){0}.triangles) triangles;
    ARRAY(written_part) parts;
} geometry_arrays;

/* A staged scene, and the working state needed to restage it for another view. A zeroed one is empty. It must not move
 * in memory. */
typedef struct stage_cache {
    const rutile_scene *scene;
    staged_scene staged; /* with its digests */
    struct staging *work;
    rutile_render_desc desc; /* what it was staged for; the strings in it are no longer valid */
    geometry_arrays earlier; /* only for scenes with a scene cache. While one is staged, `staged` has the arrays */
} stage_cache;

/* Gives the same result as stage_create. If only the view has changed, only the view-dependent steps run. */
rutile_status stage_update(stage_cache *held, const rutile_render_desc *desc, rutile_error *error);

/* Holds another scene, which may be NULL. */
void stage_cache_hold(stage_cache *held, const rutile_scene *scene);

/* Replaces the borrowed arrays by copies, so that `staged` may outlive its scene. */
rutile_status stage_copy_borrowed(staged_scene *staged, rutile_error *error);

/* Computes all of the digests. Without it `geometry` is 0, and so are most others. */
void stage_digest(staged_scene *staged);

/* The same, but it keeps each array's digest that is not 0. */
void stage_complete_digests(staged_scene *staged);

/* A view of the current arrays, for calling kernel code on the CPU. */
scene_view stage_view(const staged_scene *staged);

#endif
