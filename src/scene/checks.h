/* Validation of the values that enter a scene. Each failure is RUTILE_BAD_ARGUMENT and names the value. */
#ifndef SCENE_CHECKS_H
#define SCENE_CHECKS_H

#include "scene/affine.h"

#include <rutile/rutile.h>

rutile_status check_range(const char *what, float value, float least, float most, rutile_error *error);

/* The allowed range of a float field, or of each element of an array field. */
typedef struct field_range {
    const char *name;
    const float *values;
    size_t count;
    float least, most;
} field_range;

#define FIELD(desc, field, least, most) \
    { #field, (const float *)&(desc)->field, sizeof((desc)->field) / sizeof(float), least, most }

rutile_status check_fields(const field_range *fields, size_t count, rutile_error *error);

/* Checks that `id` is below `count`, or is RUTILE_NONE. */
rutile_status check_id(const char *what, rutile_id id, size_t count, rutile_error *error);

/* These two refuse RUTILE_NONE. */
rutile_status check_needed_id(const char *what, rutile_id id, size_t count, rutile_error *error);
rutile_status check_node_id(const rutile_scene *scene, rutile_id node, rutile_error *error);

rutile_status check_matrix(const double matrix[16], rutile_error *error);

/* For a picture, a texture or a sky. File readers call it before they allocate. */
rutile_status check_image_size(uint64_t width, uint64_t height, rutile_error *error);

rutile_status check_temperature(float kelvins, rutile_error *error);
rutile_status check_gem(const rutile_gem_desc *gem, rutile_error *error);
rutile_status check_noise_layer(const rutile_noise_layer *layer, rutile_error *error);
rutile_status check_material(const rutile_scene *scene, const rutile_material_desc *material, rutile_error *error);
rutile_status check_content(const rutile_scene *scene, const rutile_content_desc *content, rutile_error *error);
rutile_status check_shape(const rutile_scene *scene, const rutile_shape_desc *shape, rutile_error *error);
rutile_status check_light_rig(const rutile_rig_desc *rig, rutile_error *error);
rutile_status check_steam(const rutile_scene *scene, const rutile_steam_desc *steam, rutile_error *error);
rutile_status check_light(const rutile_light_desc *light, rutile_error *error);
rutile_status check_camera(const rutile_camera_desc *camera, rutile_error *error);
rutile_status check_node(const rutile_scene *scene, const rutile_node_desc *node, rutile_error *error);

#endif
