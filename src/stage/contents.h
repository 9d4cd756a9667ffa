/* A material's content. */
#ifndef STAGE_CONTENTS_H
#define STAGE_CONTENTS_H

#include "stage/steps.h"

/* Appends a material's content layers, and marks the material as emissive if one emits. Call it after
 * stage_letterings. */
rutile_status add_contents(staging *s, const rutile_material_desc *m, material_data *data);

#endif
