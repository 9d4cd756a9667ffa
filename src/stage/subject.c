/* Finds the subject: what the framing, the floor and the rig are sized for. */
#include "stage/steps.h"

rutile_status stage_subject(staging *s) {
    TRY(scene_find_subject(s->scene, &s->layout, &s->found_subject, s->error));
    s->subject = dbox_is_empty(&s->found_subject.bounds) ? s->layout.bounds : s->found_subject.bounds;
    return RUTILE_OK;
}
