/* A staged triangle's vertices and bounds, as the BVH builders need them. */
#ifndef DEVICE_BVH_LEAF_TRIANGLE_H
#define DEVICE_BVH_LEAF_TRIANGLE_H

#include "device/bvh/box.h"
#include "stage/stage.h"

/* The vertices, and the triangle's index with its FILTER_ bits. */
typedef struct leaf_triangle {
    vec3 a, b, c;
    uint32_t number;
} leaf_triangle;

static inline leaf_triangle leaf_triangle_of(const staged_scene *staged, uint32_t number) {
    uvec4 triangle = staged->triangles.items[number];
    const vertex_data *vertices = staged->vertices.items;
    return (leaf_triangle){vertices[triangle.x].position_u.xyz, vertices[triangle.y].position_u.xyz,
                           vertices[triangle.z].position_u.xyz, number | staged->parts.items[triangle.w].filters};
}

static inline float triangle_extent(const leaf_triangle *t) {
    return largest(max3(max3(abs3(t->a), abs3(t->b)), abs3(t->c)));
}

static inline box triangle_box(const leaf_triangle *t) {
    return padded_box(min3(min3(t->a, t->b), t->c), max3(max3(t->a, t->b), t->c), triangle_extent(t));
}

#endif
