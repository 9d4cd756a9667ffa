/* Evaluates materials through staging and the kernel's own lookups, so that a new material parameter needs no code
 * here. */
#ifndef TESTS_SHADING_H
#define TESTS_SHADING_H

#include "kernel/material/layers.h"
#include "support/staged.h"

/* A minimal scene with all features on: enough to evaluate and sample a BSDF. */
extern const scene_view every_feature;

/* Returns the shading inputs at a ray's first hit. A solid is assumed to be in air. */
shading_inputs shading_along(const test_stage *stage, dvec3 from, dvec3 target);

/* Returns the BSDF on a plane that faces +Y, seen from `wo`. A `wo` below the plane is inside a solid. `normal` is the
 * shading normal. */
bsdf material_bsdf(rutile_material_desc material, dvec3 wo, dvec3 normal);

#endif
