/* Outlines, from the film's id, depth and normal passes. */
#ifndef FINISH_OUTLINE_H
#define FINISH_OUTLINE_H

#include "render/film.h"

/* Draws outlines over `rgba`, which has the film's size. The film must have those passes. */
rutile_status finish_outline(float *rgba, const film *f, const rutile_outline *outline, rutile_error *error);

#endif
