/* Finds the subject, which the framing, the floor and the light rig are fitted to. */
#include "stage/steps.h"

rutile_status stage_subject(staging *s) {
    TRY(scene_find_subject(s->scene, &s->layout, &s->found_subject, s->error));
    s->subject = dbox_is_empty(&s->found_subject.bounds) ? s->layout.bounds : s->found_subject.bounds;
    return RUTILE_OK;
}
