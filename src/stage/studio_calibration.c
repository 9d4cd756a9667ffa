/* Calibrates the neutral view transform for a product studio, so that a face towards the camera shows its base colour.
 */
#include "kernel/math/vector.h"
#include "scene/patches.h"
#include "scene/sky/product_studios.h"
#include "stage/steps.h"

/* The index whose reflection the studios' tables hold reflects this much at normal incidence. */
#define TABLE_F0 0.04f

/* Textures are not read. One for roughness is taken to have this value. */
#define TYPICAL_ROUGHNESS_TEXEL 0.7f

/* A higher specular level is part of a material's look, and stays. */
#define MAX_SPECULAR 0.04f

/* Between these sines of the camera's elevation, the face towards it changes from the product's front to its top. */
#define FRONT_VIEW_SINE 0.707f
#define TOP_VIEW_SINE 0.94f

enum { SAMPLED_TRIANGLES = 4096 };

static float specular_at(const product_studio *studio, float roughness) {
    float position = saturate(roughness) * (STUDIO_ROUGHNESS_STEPS - 1);
    int step = MIN((int)position, STUDIO_ROUGHNESS_STEPS - 2);
    return lerp(studio->specular[step], studio->specular[step + 1], position - (float)step);
}

static bool has_roughness_texture(const rutile_material_desc *m) {
    return m->metallic_roughness_texture.image != RUTILE_NONE;
}

/* The white light that a material reflects towards the camera on top of its colour. */
static float specular_of(const product_studio *studio, const rutile_material_desc *m) {
    if (m->unlit) return 0;
    float ior = staged_ior(m), f0 = square((ior - 1) / (ior + 1)) * smallest(vec3_from(m->specular_color));
    float roughness = m->roughness * (has_roughness_texture(m) ? TYPICAL_ROUGHNESS_TEXEL : 1);
    return k_min(m->specular * f0 / TABLE_F0 * specular_at(studio, roughness) +
                     m->clearcoat * specular_at(studio, m->clearcoat_roughness),
                 MAX_SPECULAR);
}

/* The share of a material that has a diffuse colour. A metallic texture may hold any value. */
static float diffuse_share(const rutile_material_desc *m) {
    if (is_optic(m) || m->catcher || m->fog > 0) return 0;
    return (1 - m->metallic * (has_roughness_texture(m) ? 0.5f : 1)) * (1 - m->transmission);
}

/* The area of a part that belongs to the subject, estimated from one in every `stride` of its triangles. */
static double area_in_subject(const staging *s, const placed_mesh *placed, size_t part, size_t stride) {
    if (dbox_is_empty(&placed->visible_bounds)) return 0;
    if (mesh_is_exact(placed->mesh)) {
        surface_patch whole = patch_of_mesh(placed);
        return subject_includes(&s->found_subject, &whole) ? whole.area : 0;
    }
    size_t count = placed->mesh->parts.items[part].triangle_count, sampled = 0;
    double area = 0;
    for (size_t i = 0; i < count; i += stride, sampled++) {
        surface_patch patch;
        if (patch_of_triangle(placed, part, i, &patch) && subject_includes(&s->found_subject, &patch))
            area += patch.area;
    }
    return area * (double)count / (double)MAX(sampled, 1);
}

/* The mean over the subject's diffuse surfaces, by area. */
static float mean_specular(const staging *s, const product_studio *studio) {
    size_t stride = s->layout.triangles / SAMPLED_TRIANGLES + 1;
    double sum = 0, total_weight = 0;
    for (size_t i = 0; i < s->layout.meshes.count; i++) {
        const placed_mesh *placed = &s->layout.meshes.items[i];
        for (size_t part = 0; part < placed->mesh->parts.count; part++) {
            const rutile_material_desc *m = part_material(s, &placed->mesh->parts.items[part]);
            double weight = diffuse_share(m) > 0 ? diffuse_share(m) * area_in_subject(s, placed, part, stride) : 0;
            sum += weight * specular_of(studio, m);
            total_weight += weight;
        }
    }
    return total_weight > 0 ? (float)(sum / total_weight) : specular_at(studio, 0.5f);
}

void calibrate_for_subject(staging *s) {
    const product_studio *studio = product_studio_of(s->studio);
    if (studio && !uses_rig_sky(s->scene))
        s->staged->calibration = (studio_calibration){.is_set = true, .specular = mean_specular(s, studio)};
}

void calibrate_for_view(staging *s) {
    if (!s->staged->calibration.is_set) return;
    float sine = k_abs(s->staged->job.camera.forward.y);
    float top_share = smooth_step(FRONT_VIEW_SINE, TOP_VIEW_SINE, sine);
    s->staged->calibration.gain = 1 / lerp(1, product_studio_of(s->studio)->top_light, top_share);
}
