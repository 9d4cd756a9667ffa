/* View transforms (tone mapping), from scene-linear to display-linear Rec. 709. */
#ifndef FINISH_VIEW_TRANSFORM_H
#define FINISH_VIEW_TRANSFORM_H

#include "stage/stage.h"

/* In place: from finite values that are not negative, to values from 0 to 1. */
void view_neutral(float rgb[3]);
void view_neutral_in_studio(float rgb[3], studio_calibration calibration);
void view_agx(float rgb[3]);

#endif
