/* A Lambert floor, which shows albedo * irradiance / pi. */
#ifndef TESTS_TRANSPORT_FLOOR_H
#define TESTS_TRANSPORT_FLOOR_H

#include "support/renders.h"
#include "support/scenes.h"

#define ALBEDO 0.5
#define UP xyz(0, 1, 0)

static inline rutile_scene *floor_scene(void) {
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), lambert(ALBEDO), pose_at(0, 5));
    return scene;
}

static inline dvec3 irradiance_under(rutile_render_desc desc, rutile_scene *scene, dvec3 spot) {
    return radiance_under(desc, scene, spot + xyz(0.03, 0.05, 0.02), spot) * (M_PI / ALBEDO);
}

static inline dvec3 irradiance_at(rutile_scene *scene, dvec3 spot, uint32_t paths) {
    return irradiance_under(plain_render(1, 1, paths), scene, spot);
}

/* The irradiance on the floor from a point light of one candela. */
static inline double lamp_irradiance(dvec3 lamp, dvec3 spot) {
    return (lamp - spot).y / pow(dvec3_length(lamp - spot), 3);
}

static inline rutile_render_desc direct_light(uint32_t paths) {
    rutile_render_desc desc = plain_render(1, 1, paths);
    desc.bounces = (rutile_bounces){0};
    desc.inner_bounces = 0;
    return desc;
}

#endif
