/* What OBJ, PLY and STL have in common: loose polygons whose corners point into lists of values. */
#ifndef FORMATS_MESH_SOUP_H
#define FORMATS_MESH_SOUP_H

#include "scene/scene.h"

enum { SOUP_POSITION, SOUP_NORMAL, SOUP_UV, SOUP_COLOR, SOUP_ATTRIBUTES };

/* The floats in one value. */
static inline size_t soup_width(int attribute) { return attribute == SOUP_UV ? 2 : attribute == SOUP_COLOR ? 4 : 3; }

/* A channel this large shows that a file's colours run to 255, and not to 1. */
#define COLOR_255_THRESHOLD 2

/* RUTILE_NONE for a value that the corner lacks. */
typedef struct soup_corner {
    uint32_t of[SOUP_ATTRIBUTES];
} soup_corner;

/* Reads as RUTILE_NONE beyond its count, so what a file never mentions takes no memory. */
typedef ARRAY(uint32_t) sparse_list;

static inline uint32_t sparse_at(const sparse_list *list, size_t i) {
    return i < list->count ? list->items[i] : RUTILE_NONE;
}

/* Where an edge is sharp however little it bends: between two smoothing groups, and everywhere in this one. */
enum { FLAT_GROUP = 0 };

typedef struct soup {
    dvec3 origin; /* that positions count from */
    ARRAY(float) values[SOUP_ATTRIBUTES];
    sparse_list corners[SOUP_ATTRIBUTES]; /* three for each triangle */
    sparse_list materials, groups;        /* one for each triangle */
    ARRAY(soup_corner) polygon;           /* the one being read */
} soup;

static inline size_t soup_count(const soup *s, int attribute) {
    return s->values[attribute].count / soup_width(attribute);
}
static inline size_t soup_triangle_count(const soup *s) { return s->corners[SOUP_POSITION].count / 3; }
static inline dvec3 soup_position(const soup *s, size_t index) {
    return dvec3_from(s->values[SOUP_POSITION].items + 3 * index);
}

/* A reader puts its own place before the failures of these. */

/* Takes a value as files have it: a colour is sRGB from 0 to 1, without alpha, and v runs up the image. */
rutile_status soup_add_value(soup *s, int attribute, const double *value, rutile_error *error);

/* For a position of more precision than a float has. One far from zero, as in a survey, moves the origin there. */
rutile_status soup_add_precise_position(soup *s, const double xyz[3], rutile_error *error);

/* Gives the index of a face's colour, which is added unless it is the latest. */
rutile_status soup_add_face_color(soup *s, const double rgb[3], uint32_t *index, rutile_error *error);

/* Turns `polygon` into triangles, and empties it. */
rutile_status soup_close_polygon(soup *s, rutile_id material, uint32_t group, rutile_error *error);

bool soup_lacks_a_normal(const soup *s);

/* Gives normals to the corners that lack them: smooth across edges that bend less than `crease_angle`. */
rutile_status soup_smooth(soup *s, float crease_angle, uint32_t threads, rutile_error *error);

/* Adds one mesh with a part for each material. Normals from `first_generated_normal` on are guessed. `name` may be
 * NULL. */
rutile_status soup_into_mesh(const soup *s, size_t first_generated_normal, const char *name, rutile_scene *scene,
                             rutile_id *id, rutile_error *error);

/* The same, named after the scene's file, and a node that places it. */
rutile_status soup_into_scene(const soup *s, size_t first_generated_normal, rutile_scene *scene, rutile_error *error);

void soup_free(soup *s);

#endif
