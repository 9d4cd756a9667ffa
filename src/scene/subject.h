/* The subject of a scene is what the automatic framing shows: the visible surface, without outliers, a baked shadow, a
 * huge ground or a backdrop. */
#ifndef SCENE_SUBJECT_H
#define SCENE_SUBJECT_H

#include "scene/patches.h"

typedef struct scene_subject {
    dbox bounds;         /* empty if nothing is visible */
    dbox ground;         /* empty if it stands on no ground of its own */
    double ground_level; /* what does not rise above this height is left out */
    double shadow_level; /* and so is a baked shadow that does not rise above this one */
} scene_subject;

/* In a scene that has been swept, what moves counts as the box of all its poses, so every pose has the same subject. */
rutile_status scene_find_subject(const rutile_scene *scene, const scene_layout *layout, scene_subject *subject,
                                 rutile_error *error);

/* The subject of the current pose alone. */
rutile_status scene_find_posed_subject(const rutile_scene *scene, const scene_layout *layout, scene_subject *subject,
                                       rutile_error *error);

bool subject_includes(const scene_subject *subject, const surface_patch *patch);

#endif
