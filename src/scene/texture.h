/* The UV transform of a texture (KHR_texture_transform). */
#ifndef SCENE_TEXTURE_H
#define SCENE_TEXTURE_H

#include "kernel/math/elementary.h"

#include <rutile/rutile.h>

/* Its scale and rotation: u' = dot(xy, uv), v' = dot(zw, uv). */
static inline vec4 texture_matrix(const rutile_texture *texture) {
    vec2 turn = circle_point(texture->rotation / 360), scale = v2(texture->scale[0], texture->scale[1]);
    return v4(turn.x, turn.y, -turn.y, turn.x) * scale.xyxy;
}

#endif
