/* Validates a staged scene from an untrusted source, such as the network. It checks every index, count, kind and loop
 * bound that the kernel or a BVH builder follows, and every number that determines one. Colours and the like are not
 * checked: they can only spoil the picture. */
#ifndef STAGE_VALIDATE_VALIDATE_H
#define STAGE_VALIDATE_VALIDATE_H

#include "stage/stage.h"

/* A failure is RUTILE_BAD_FILE, and names the array and the item. */
rutile_status check_staged_scene(const staged_scene *s, rutile_error *error);

#endif
