/* A view that is given by two points: making one, and finding the two points of any other. */
#ifndef STAGE_LOOK_H
#define STAGE_LOOK_H

#include "stage/framing.h"

static inline bool look_aims(const rutile_look *look) { return look->has_from || look->has_at; }

/* Moves and turns a view as the render's look says. `slope` is half its height, at a depth of 1. */
rutile_status aim_shot(staging *s, double slope, shot *view);

void focus_shot(const staging *s, shot *view);
rutile_look look_of_shot(const staging *s, const shot *view, double slope, double aspect);

#endif
