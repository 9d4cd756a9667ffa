/* Scenes whose radiance is 1 everywhere. */
#include "verify/scenes/scenes.h"

static void bounce_freely(builder *b) { b->render.bounces = (rutile_bounces){200, 200, 200, 200}; }

/* Inside a closed shell, L = emission / (1 - albedo). */
void shell_furnace(builder *b) {
    rutile_material_desc wall = lambert_paint(0.5f);
    for (int i = 0; i < 3; i++) wall.emission[i] = 0.5f;
    rutile_shape_desc room = default_shape;
    room.kind = RUTILE_SHAPE_BOX;
    build_node(b, build_shape(b, room, wall), 0, 8);
    bounce_freely(b);
}

/* What absorbs nothing cannot be seen under an even sky. */
void lambert_furnace(builder *b) {
    build_floor(b, lambert_paint(1));
    build_node(b, build_shape(b, default_shape, lambert_paint(1)), (dvec3){0, 0.3, 0}, 1);
    build_even_sky(b);
    bounce_freely(b);
}

void glass_furnace(builder *b) {
    rutile_material_desc fog = default_material;
    fog.fog = 2;
    for (int i = 0; i < 3; i++) fog.fog_albedo[i] = 1;
    build_node(b, build_shape(b, default_shape, solid_glass_of(0)), (dvec3){-0.6, 0, 0}, 1.1);
    build_node(b, build_shape(b, default_shape, fog), (dvec3){0.6, 0, 0}, 1.1);
    build_even_sky(b);
    bounce_freely(b);
}
