/* A sign is free-standing text: a rectangle that is cut out by a lettering's alpha. */
#ifndef SCENE_SIGN_H
#define SCENE_SIGN_H

#include <rutile/rutile.h>

rutile_status scene_add_sign(rutile_scene *scene, const rutile_sign_desc *desc, rutile_id *mesh, rutile_error *error);

#endif
