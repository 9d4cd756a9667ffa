/* Resamples an OpenEXR cube map into an equirectangular image. */
#include "formats/image/cube_map.h"

#include "base/error.h"
#include "scene/sky/image.h"

#include <math.h>
#include <stdlib.h>

enum { FACES = 6, MAX_HEIGHT = 8192, SAMPLES_PER_TEXEL = 4 };

/* The directions in which each face's columns and rows advance, from the diagram in ImfEnvmap.h. */
static const struct {
    dvec3 right, down;
} faces[FACES] = {
    {{0, 0, 1}, {0, -1, 0}}, {{0, 0, -1}, {0, -1, 0}}, {{1, 0, 0}, {0, 0, -1}},
    {{1, 0, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}}, {{1, 0, 0}, {0, -1, 0}},
};

/* A bilinear lookup. The centres of a face's outer texels lie on the cube's edges. */
static vec3 look_up(const float_image *cube, dvec3 direction) {
    int axis = fabs(direction.y) > fabs(direction.x);
    if (fabs(direction.z) > fabs(direction[axis])) axis = 2;
    uint32_t face = 2 * (uint32_t)axis + (direction[axis] < 0), last = cube->width - 1;
    dvec3 point = direction / fabs(direction[axis]);
    double x = (dvec3_dot(point, faces[face].right) + 1) / 2 * last;
    double y = (dvec3_dot(point, faces[face].down) + 1) / 2 * last;
    uint32_t left = (uint32_t)x, top = (uint32_t)y;
    vec3 sum = 0;
    for (uint32_t row = top; row <= MIN(top + 1, last); row++)
        for (uint32_t column = left; column <= MIN(left + 1, last); column++)
            sum += texel_get(cube, column, face * cube->width + row) *
                   (float)((1 - fabs(x - column)) * (1 - fabs(y - row)));
    return sum;
}

/* The centre of OpenEXR's latitude-longitude map is +Z, but the centre of Rutile's sky image is -Z. */
static void paint_row(const void *cube, const float_image *image, uint32_t y) {
    for (uint32_t x = 0; x < image->width; x++) {
        vec3 sum = 0;
        for (uint i = 0; i < SAMPLES_PER_TEXEL; i++) {
            vec3 direction = direction_in_texel(image, x, y, i, SAMPLES_PER_TEXEL);
            sum += look_up(cube, (dvec3){-direction.x, direction.y, -direction.z});
        }
        texel_set(image, x, y, sum / SAMPLES_PER_TEXEL);
    }
}

rutile_status cube_map_to_equirectangular(float_image *image, rutile_error *error) {
    float_image cube = *image;
    if (cube.height != FACES * cube.width)
        return FAIL(error, RUTILE_BAD_FILE, "a cube map must be six times as high as it is wide, but is %ux%u",
                    cube.width, cube.height);
    uint32_t height = MIN(2 * cube.width, MAX_HEIGHT);
    rutile_status status = sky_image_paint(2 * height, height, paint_row, &cube, 1, image, error);
    free(cube.rgb);
    return status;
}
