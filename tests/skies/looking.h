/* Sets skies and looks at them through renders. */
#ifndef TESTS_SKIES_LOOKING_H
#define TESTS_SKIES_LOOKING_H

#include "support/renders.h"
#include "support/scenes.h"

static inline rutile_sky_desc sky_of(rutile_sky_kind kind) {
    rutile_sky_desc sky = rutile_sky_defaults();
    sky.kind = kind;
    sky.threads = 2;
    return sky;
}

static inline rutile_scene *scene_under(rutile_sky_desc sky) {
    rutile_scene *scene = new_scene();
    assert_ok(rutile_scene_set_sky(scene, &sky, &test_error));
    return scene;
}

static inline dvec3 heading_for(double azimuth, double elevation) {
    double turn = radians(azimuth), tilt = radians(elevation);
    return xyz(sin(turn) * cos(tilt), sin(tilt), cos(turn) * cos(tilt));
}

static inline dvec3 seen_at(rutile_scene *scene, double azimuth, double elevation) {
    return radiance_along(scene, 0, heading_for(azimuth, elevation), 1);
}

/* The sky's irradiance on a surface with this normal. */
static inline dvec3 irradiance_under(rutile_sky_desc sky, dvec3 normal) {
    rutile_scene *scene = scene_under(sky);
    affine facing = pose_looking(0, -normal);
    add_shape(scene, quad_shape(), lambert(1), (affine){facing.x, facing.z, -facing.y, 0});
    dvec3 radiance = radiance_along(scene, normal, 0, 16384);
    rutile_scene_destroy(scene);
    return M_PI * radiance;
}

static inline double luminance_of(dvec3 color) { return dvec3_dot(color, xyz(0.2126, 0.7152, 0.0722)); }

#endif
