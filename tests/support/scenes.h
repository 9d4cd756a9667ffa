/* Builds test scenes through the public API. Any failure fails the test. */
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "support/materials.h"
#include "support/shapes.h"

/* Returns an empty scene without a sky. */
rutile_scene *new_scene(void);

rutile_id add_image(rutile_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba);
rutile_id add_material(rutile_scene *scene, rutile_material_desc material);

/* Both free `shape`. add_shape also places the mesh. */
rutile_id add_mesh(rutile_scene *scene, test_shape shape, rutile_material_desc material);
rutile_id add_shape(rutile_scene *scene, test_shape shape, rutile_material_desc material, affine pose);

void place_mesh(rutile_scene *scene, rutile_id mesh, affine pose);

enum { SHAPE_KINDS = RUTILE_SHAPE_MANDELBULB + 1 };

/* Returns an example of this kind of shape, within the unit sphere and with every parameter in use. A union's members
 * are added to the scene. */
rutile_shape_desc sample_shape(rutile_scene *scene, rutile_shape_kind kind);
rutile_shape_desc ball_shape(float radius);
rutile_id add_exact_shape(rutile_scene *scene, rutile_shape_desc shape, rutile_material_desc material, affine pose);

rutile_id add_content(rutile_scene *scene, rutile_content_desc content);

rutile_light_desc white_light(rutile_light_kind kind, float intensity);
void add_light(rutile_scene *scene, rutile_light_desc light, affine pose);
rutile_id add_camera_as(rutile_scene *scene, rutile_camera_desc camera, affine pose);
rutile_id add_camera(rutile_scene *scene, float fov, affine pose);

void set_sky_image(rutile_scene *scene, uint32_t width, uint32_t height, const float *rgb, float rotation);
void set_uniform_sky(rutile_scene *scene, float radiance);

#endif
