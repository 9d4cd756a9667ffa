/* White furnace tests: scenes whose radiance is 1 everywhere. */
#include "verify/scenes/scenes.h"

static void raise_bounce_limits(builder *b) { b->render.bounces = (rutile_bounces){200, 200, 200, 200}; }

/* Inside a closed shell, L = emission / (1 - albedo). */
void shell_furnace(builder *b) {
    rutile_material_desc wall = lambert_material(0.5f);
    for (int i = 0; i < 3; i++) wall.emission[i] = 0.5f;
    rutile_shape_desc room = default_shape;
    room.kind = RUTILE_SHAPE_BOX;
    build_node(b, build_shape(b, room, wall), 0, 8);
    raise_bounce_limits(b);
}

/* An object that absorbs nothing is invisible under a uniform sky. */
void lambert_furnace(builder *b) {
    build_floor(b, lambert_material(1));
    build_node(b, build_shape(b, default_shape, lambert_material(1)), (dvec3){0, 0.3, 0}, 1);
    build_uniform_sky(b);
    raise_bounce_limits(b);
}

void glass_furnace(builder *b) {
    rutile_material_desc fog = default_material;
    fog.fog = 2;
    for (int i = 0; i < 3; i++) fog.fog_albedo[i] = 1;
    build_node(b, build_shape(b, default_shape, solid_glass_of(0)), (dvec3){-0.6, 0, 0}, 1.1);
    build_node(b, build_shape(b, default_shape, fog), (dvec3){0.6, 0, 0}, 1.1);
    build_uniform_sky(b);
    raise_bounce_limits(b);
}
