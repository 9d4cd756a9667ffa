/* Builds a scene in few words. After a failure nothing more is added, and the status says why. */
#ifndef VERIFY_SCENES_BUILDER_H
#define VERIFY_SCENES_BUILDER_H

#include "scene/defaults.h"
#include "scene/scene.h"

typedef struct builder {
    rutile_scene *scene;
    rutile_render_desc render;
    rutile_camera_desc camera; /* which is added last, and looks at the origin */
    dvec3 eye;
    bool is_gauged;
    rutile_status status;
    rutile_error *error;
} builder;

#define BUILD(b, function, ...) \
    ((b)->status = (b)->status == RUTILE_OK ? function((b)->scene, __VA_ARGS__, (b)->error) : (b)->status)

rutile_material_desc plastic_material(float red, float green, float blue, float roughness);
rutile_material_desc lambert_material(float albedo);
rutile_material_desc solid_glass_of(float roughness);

rutile_id build_material(builder *b, rutile_material_desc material);

/* Of random texels. */
rutile_id build_image(builder *b, uint8_t least, uint8_t most);

/* Both have a radius of 1. The square is level. */
rutile_id build_ball(builder *b, rutile_material_desc material);
rutile_id build_square(builder *b, rutile_material_desc material);

rutile_id build_shape(builder *b, rutile_shape_desc shape, rutile_material_desc material);
void build_node(builder *b, rutile_id mesh, dvec3 at, double scale);

/* The place of one of twelve things that stand on the floor, and their radius. */
dvec3 floor_place(int index);
#define OBJECT_RADIUS 0.28
void build_floor(builder *b, rutile_material_desc material);

/* Both face the origin. */
void build_light(builder *b, rutile_light_desc light, dvec3 at);
void build_camera(builder *b);

/* Gentle colours all around, and one patch that is so many times brighter. */
void build_sky(builder *b, float patch);
void build_uniform_sky(builder *b);

#endif
