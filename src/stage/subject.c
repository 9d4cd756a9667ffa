/* Finds the subject: what the framing, the floor and the rig are sized for. */
#include "stage/steps.h"

rutile_status stage_subject(staging *s) {
    s->subject = s->scene->is_swept ? s->scene->swept : DBOX_EMPTY;
    for (size_t i = 0; i < s->layout.meshes.count; i++)
        if (!only_catches(s, s->layout.meshes.items[i].mesh)) dbox_join(&s->subject, &s->layout.meshes.items[i].bounds);
    if (dbox_is_empty(&s->subject)) s->subject = s->layout.bounds;
    return RUTILE_OK;
}
