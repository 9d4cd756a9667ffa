/* Materials for test scenes. Except for `lambert`, they are white and so absorb no light. */
#ifndef TESTS_MATERIALS_H
#define TESTS_MATERIALS_H

#include <rutile/rutile.h>

rutile_material_desc lambert(float albedo);
rutile_material_desc metal(float roughness);
rutile_material_desc plastic(float roughness);
rutile_material_desc thin_glass(float roughness);
rutile_material_desc solid_glass(float roughness, float ior);

/* Each returns a modified copy of `material`. */
rutile_material_desc emissive(rutile_material_desc material, float radiance);
rutile_material_desc tinted(rutile_material_desc material, float red, float green, float blue);
rutile_material_desc with_alpha(rutile_material_desc material, rutile_alpha_mode mode, float alpha);
rutile_material_desc coated(rutile_material_desc material, float roughness);
rutile_material_desc with_sheen(rutile_material_desc material, float roughness);
rutile_material_desc with_thin_film(rutile_material_desc material, float ior, float nanometres);
rutile_material_desc brushed(rutile_material_desc material, float strength, float degrees);
rutile_material_desc translucent(rutile_material_desc material, float share);
rutile_material_desc with_shadow(rutile_material_desc material, rutile_shadow shadow);
rutile_material_desc with_subsurface(rutile_material_desc material, float radius);
rutile_material_desc dispersive(rutile_material_desc material, float abbe_number);

#endif
