/* Turns a material's tool marks into noise layers that fit the largest piece with that material. */
#ifndef STAGE_TOOL_MARKS_H
#define STAGE_TOOL_MARKS_H

#include "stage/steps.h"

/* Call it after add_noise_layers, for the material that is staged next. False when memory runs out. */
bool add_tool_marks(staging *s, const rutile_material_desc *m, material_data *data);

#endif
