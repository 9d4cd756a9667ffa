/* Material descriptions for test scenes. */
#include "support/materials.h"

rutile_material_desc lambert(float albedo) {
    rutile_material_desc material = tinted(rutile_material_defaults(), albedo, albedo, albedo);
    material.specular = 0;
    return material;
}

rutile_material_desc plastic(float roughness) {
    rutile_material_desc material = tinted(rutile_material_defaults(), 1, 1, 1);
    material.roughness = roughness;
    return material;
}

rutile_material_desc metal(float roughness) {
    rutile_material_desc material = plastic(roughness);
    material.metallic = 1;
    return material;
}

rutile_material_desc thin_glass(float roughness) {
    rutile_material_desc material = plastic(roughness);
    material.transmission = 1;
    return material;
}

rutile_material_desc solid_glass(float roughness, float ior) {
    rutile_material_desc material = thin_glass(roughness);
    material.solid = true;
    material.ior = ior;
    return material;
}

rutile_material_desc emissive(rutile_material_desc material, float radiance) {
    for (int channel = 0; channel < 3; channel++) material.emission[channel] = radiance;
    return material;
}

rutile_material_desc tinted(rutile_material_desc material, float red, float green, float blue) {
    material.base_color[0] = red;
    material.base_color[1] = green;
    material.base_color[2] = blue;
    return material;
}

rutile_material_desc with_alpha(rutile_material_desc material, rutile_alpha_mode mode, float alpha) {
    material.alpha_mode = mode;
    material.base_color[3] = alpha;
    return material;
}

rutile_material_desc coated(rutile_material_desc material, float roughness) {
    material.clearcoat = 1;
    material.clearcoat_roughness = roughness;
    return material;
}

rutile_material_desc with_sheen(rutile_material_desc material, float roughness) {
    for (int channel = 0; channel < 3; channel++) material.sheen_color[channel] = 1;
    material.sheen_roughness = roughness;
    return material;
}

rutile_material_desc with_thin_film(rutile_material_desc material, float ior, float nanometres) {
    material.iridescence = 1;
    material.iridescence_ior = ior;
    material.iridescence_thickness[1] = nanometres;
    return material;
}

rutile_material_desc brushed(rutile_material_desc material, float strength, float degrees) {
    material.anisotropy = strength;
    material.anisotropy_rotation = degrees;
    return material;
}

rutile_material_desc translucent(rutile_material_desc material, float share) {
    material.diffuse_transmission = share;
    return material;
}

rutile_material_desc dispersive(rutile_material_desc material, float abbe_number) {
    material.dispersion = 20 / abbe_number;
    return material;
}

rutile_material_desc with_shadow(rutile_material_desc material, rutile_shadow shadow) {
    material.shadow = shadow;
    return material;
}

rutile_material_desc with_subsurface(rutile_material_desc material, float radius) {
    material.subsurface = 1;
    material.subsurface_radius[0] = material.subsurface_radius[1] = material.subsurface_radius[2] = radius;
    return material;
}
