/* A layout is the flattened scene graph: the instances of meshes, lights and cameras, in world space. */
#ifndef SCENE_LAYOUT_H
#define SCENE_LAYOUT_H

#include "scene/deform.h"
#include "scene/opacity.h"

typedef struct placed_mesh {
    const scene_mesh *mesh;
    uint32_t mesh_index; /* shared by the placements of one mesh, and below the layout's mesh_count */
    affine to_world;
    dbox bounds;         /* in the world */
    bool moves, deforms; /* between poses; a mesh that deforms also counts as moving */
    rutile_id node;
    dbox visible_bounds;           /* without catchers, transparent and degenerate triangles; may be empty */
    const part_opacity *opacities; /* for each part */
    size_t uses;                   /* the number of instances of its mesh */
} placed_mesh;

typedef struct placed_light {
    const rutile_light_desc *light;
    affine to_world;
} placed_light;

typedef struct placed_camera {
    const rutile_camera_desc *camera;
    const char *node_name;
    affine to_world;
} placed_camera;

/* Points into its scene, and owns the deformed copies of meshes. */
typedef struct scene_layout {
    ARRAY(placed_mesh) meshes;    /* only those with a triangle or a shape */
    ARRAY(placed_light) lights;   /* the nodes', and then the sky's */
    ARRAY(placed_camera) cameras; /* in the order of the scene's cameras */
    affine *nodes;                /* the world transform of each node */
    ARRAY(deformed_mesh) deformed;
    ARRAY(part_opacity) opacities;
    size_t mesh_count; /* the scene's, and then the deformed */
    uint64_t triangles;
    dbox bounds;
    cache_client *cache; /* for what is computed from its meshes: the scene's, or NULL */
    uint64_t digest;     /* with a cache: of the meshes' triangles, places, opacities and uses */
} scene_layout;

rutile_status layout_create(const rutile_scene *scene, scene_layout *layout, rutile_error *error);
void layout_free(scene_layout *layout);

/* A layout of only the meshes that move. */
rutile_status layout_create_moving(const rutile_scene *scene, scene_layout *layout, rutile_error *error);

/* True if any node is a billboard. Only layout_create_facing turns billboards, to the axes of `view`. */
bool scene_faces_camera(const rutile_scene *scene);
rutile_status layout_create_facing(const rutile_scene *scene, const affine *view, scene_layout *layout,
                                   rutile_error *error);

/* Gives a triangle's corners, and their box. */
static inline dbox placed_triangle(const mesh_part *part, size_t triangle, const affine *transform, dvec3 corners[3]) {
    for (size_t i = 0; i < 3; i++) corners[i] = affine_point(transform, part_corner(part, 3 * triangle + i));
    dbox box = {corners[0], corners[0]};
    dbox_grow(&box, corners[1]);
    dbox_grow(&box, corners[2]);
    return box;
}

/* The camera's own name, else its node's, else "". */
const char *placed_camera_name(const placed_camera *camera);

#endif
