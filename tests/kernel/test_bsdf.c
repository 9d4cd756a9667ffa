/* Whole BSDFs: their samples are compared with their pdf, and their values with the published formulas. */
#include "support/chi_square.h"
#include "support/materials.h"
#include "support/optics.h"
#include "support/shading.h"

#define UP xyz(0, 1, 0)

enum { DRAWS = 60000 };

static bool sample_scattered(const void *b, random_stream *random, vec3 *direction) {
    bsdf_sample sample = sample_bsdf(&every_feature, b, random_numbers(random));
    *direction = sample.direction;
    return sample.pdf > 0;
}

static double scattered_pdf(const void *b, vec3 direction) { return bsdf_evaluate(&every_feature, b, direction).pdf; }

static void check_samples_agree_with_evaluation(const bsdf *b) {
    random_stream random = {1};
    for (int i = 0; i < 500; i++) {
        bsdf_sample sample = sample_bsdf(&every_feature, b, random_numbers(&random));
        assert_true(smallest(sample.weight) >= 0 && largest(sample.weight) < 10);
        if (sample.pdf == 0) continue;
        bsdf_value evaluated = bsdf_evaluate(&every_feature, b, sample.direction);
        assert_near(sample.pdf / evaluated.pdf, 1, 1e-3);
        assert_color(to_dvec3(sample.weight * evaluated.pdf), to_dvec3(evaluated.value), 1e-3);
    }
}

/* The last view is from behind, and the one before has a shading normal that leans away from it. */
static void check_sampling(rutile_material_desc material) {
    const double views[][2] = {{0, 0}, {50, 0}, {85, 0}, {70, -25}, {140, 0}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        bsdf b = material_bsdf(material, leaning(views[i][0]), leaning(views[i][1]));
        assert_fits(chi_square_directions_score((direction_sampler){sample_scattered, scattered_pdf, &b}, DRAWS));
        check_samples_agree_with_evaluation(&b);
    }
}

static rutile_material_desc orange(rutile_material_desc material) { return tinted(material, 0.9f, 0.5f, 0.2f); }

TEST(lambert_is_sampled_by_its_pdf) { check_sampling(lambert(0.5f)); }

TEST(metal_is_sampled_by_its_pdf) {
    check_sampling(orange(metal(0.3f)));
    check_sampling(metal(1));
}

TEST(a_dielectric_is_sampled_by_its_pdf) {
    check_sampling(orange(plastic(0.35f)));
    check_sampling(plastic(0));
}

TEST(thin_glass_is_sampled_by_its_pdf) { check_sampling(orange(thin_glass(0.4f))); }

TEST(solid_glass_is_sampled_by_its_pdf) {
    check_sampling(orange(solid_glass(0.4f, 1.5f)));
    check_sampling(solid_glass(0.9f, 2.42f));
}

TEST(a_blend_of_all_lobes_is_sampled_by_its_pdf) {
    rutile_material_desc blend = orange(thin_glass(0.5f));
    blend.metallic = 0.3f;
    blend.transmission = 0.6f;
    blend.specular = 0.7f;
    blend.specular_color[1] = 0.4f;
    check_sampling(blend);
    blend.solid = true;
    check_sampling(blend);
}

TEST(a_coat_is_sampled_by_its_pdf) {
    check_sampling(coated(orange(plastic(0.8f)), 0.3f));
    check_sampling(coated(orange(metal(0.5f)), 0));
    check_sampling(coated(solid_glass(0, 1.5f), 0.4f));
}

TEST(sheen_is_sampled_by_its_pdf) { check_sampling(with_sheen(orange(plastic(0.6f)), 0.5f)); }
TEST(a_film_is_sampled_by_its_pdf) { check_sampling(with_thin_film(orange(solid_glass(0.4f, 1.5f)), 1.8f, 350)); }
TEST(a_translucent_wall_is_sampled_by_its_pdf) { check_sampling(translucent(orange(plastic(0.5f)), 0.6f)); }

TEST(a_brushed_surface_is_sampled_by_its_pdf) {
    check_sampling(brushed(orange(metal(0.3f)), 0.7f, 30));
    check_sampling(brushed(solid_glass(0.4f, 1.5f), 0.5f, 110));
}

TEST(all_layers_together_are_sampled_by_their_pdf) {
    rutile_material_desc blend = translucent(brushed(orange(thin_glass(0.4f)), 0.5f, 70), 0.4f);
    blend.transmission = 0.4f;
    blend.metallic = 0.2f;
    check_sampling(coated(with_sheen(with_thin_film(blend, 1.3f, 400), 0.4f), 0.3f));
}

static double ggx_lambda(double alpha, dvec3 w) { return (sqrt(1 + alpha * alpha * (1 / (w.y * w.y) - 1)) - 1) / 2; }

/* Walter's BRDF and BTDF with height-correlated masking, times the cosine. An `eta` of 0 reflects everything. */
static double single_scattering(double alpha, double eta, dvec3 wo, dvec3 wi) {
    dvec3 h = dvec3_unit(wi.y > 0 ? wo + wi : -wo - eta * wi);
    double out = dvec3_dot(wo, h), in = dvec3_dot(wi, h);
    if (h.y <= 0 || out <= 0 || in * wi.y <= 0) return 0;
    double distribution = alpha * alpha / (M_PI * pow(1 + h.y * h.y * (alpha * alpha - 1), 2));
    double seen = distribution / ((1 + ggx_lambda(alpha, wo) + ggx_lambda(alpha, wi)) * wo.y);
    double reflectance = eta > 0 ? fresnel_reflectance(acos(fmin(out, 1)), eta) : 1;
    return wi.y > 0 ? seen * reflectance / 4 : seen * (1 - reflectance) * out * -in * pow(eta / (out + eta * in), 2);
}

/* A Fibonacci spiral about Y. */
static dvec3 spiral_direction(int index, int count) {
    double y = 1 - (2 * index + 1.0) / count, angle = index * M_PI * (3 - sqrt(5));
    return xyz(sqrt(1 - y * y) * cos(angle), y, sqrt(1 - y * y) * sin(angle));
}

/* Multiple scattering compensation scales a white material's lobe, but keeps its shape. */
static void check_shape(rutile_material_desc material, double eta) {
    enum { POINTS = 100000 };
    double alpha = pow(material.roughness, 2);
    for (int degrees = 10; degrees < 90; degrees += 35) {
        dvec3 wo = leaning(degrees);
        double albedo = 0;
        for (int i = 0; i < POINTS; i++)
            albedo += single_scattering(alpha, eta, wo, spiral_direction(i, POINTS)) * 4 * M_PI / POINTS;
        bsdf b = material_bsdf(material, wo, UP);
        for (int i = 0; i < 500; i++) {
            dvec3 wi = spiral_direction(i, 500);
            double expected = single_scattering(alpha, eta, wo, wi) / albedo;
            assert_near(bsdf_evaluate(&every_feature, &b, to_vec3(wi)).value.x, expected, 0.01 * expected + 1e-6);
        }
    }
}

TEST(rough_metal_has_the_shape_of_ggx) {
    check_shape(metal(0.4f), 0);
    check_shape(metal(0.9f), 0);
}

TEST(rough_glass_has_the_shape_of_walters_model) {
    check_shape(solid_glass(0.5f, 1.5f), 1.5);
    check_shape(solid_glass(0.9f, 2), 2);
}

TEST(smooth_metal_mirrors_by_schlicks_curve) {
    dvec3 color = xyz(0.9, 0.5, 0.2);
    for (int degrees = 0; degrees < 90; degrees += 11) {
        bsdf b = material_bsdf(orange(metal(0)), leaning(degrees), UP);
        bsdf_sample sample = sample_bsdf(&every_feature, &b, splat4(0.3f));
        assert_near(dvec3_length(to_dvec3(sample.direction) - leaning(-degrees)), 0, 1e-6);
        assert_color(to_dvec3(sample.weight), color + (1 - color) * pow(1 - cos(radians(degrees)), 5), 1e-5);
        assert_true(sample.pdf == 0 && largest(bsdf_evaluate(&every_feature, &b, sample.direction).value) == 0);
    }
}

static double response(rutile_material_desc material, dvec3 wo, dvec3 wi) {
    bsdf b = material_bsdf(material, wo, UP);
    return bsdf_evaluate(&every_feature, &b, to_vec3(wi)).value.x / fabs(wi.y);
}

/* Multiple scattering compensation and layering depend on the view, and so are not reciprocal. These materials have
 * neither: a black metal's grazing reflection is not compensated. */
TEST(single_lobes_are_reciprocal) {
    const rutile_material_desc materials[] = {
        lambert(0.6f), translucent(lambert(0.6f), 0.3f), tinted(metal(0.5f), 0, 0, 0),
        brushed(tinted(metal(0.4f), 0, 0, 0), 0.8f, 25), with_sheen(lambert(0), 0.6f)};
    random_stream random = {3};
    for (size_t i = 0; i < 40 * COUNT_OF(materials); i++) {
        dvec3 first = random_direction(&random), second = random_direction(&random);
        if (fmin(fabs(first.y), fabs(second.y)) < 0.1) continue;
        double there = response(materials[i / 40], first, second);
        assert_near(response(materials[i / 40], second, first), there, 1e-3 * there + 1e-9);
    }
}

/* The quad's u runs along +X and its v along +Z, so a tangent turns anticlockwise towards -Z. */
TEST(anisotropy_widens_the_highlight_along_its_direction) {
    for (int degrees = 0; degrees < 180; degrees += 30) {
        rutile_material_desc material = brushed(metal(0.3f), 0.6f, (float)degrees);
        double wide = 0.09 + 0.91 * 0.36, slope = tan(radians(10));
        dvec3 along = xyz(cos(radians(degrees)), 0, -sin(radians(degrees))), across = dvec3_cross(along, UP);
        dvec3 tilted[] = {UP * cos(radians(20)) + along * sin(radians(20)),
                          UP * cos(radians(20)) + across * sin(radians(20))};
        double expected = pow((1 + pow(slope / 0.09, 2)) / (1 + pow(slope / wide, 2)), 2);
        assert_near(response(material, UP, tilted[0]) / response(material, UP, tilted[1]), expected, 0.01 * expected);
    }
}

TEST(the_ends_of_every_range_give_finite_samples) {
    const float roughnesses[] = {0, 0.0101f, 1}, iors[] = {0, 1, 1.002f, 1e4f};
    const double angles[] = {0, 89.99, 90.01, 180};
    random_stream random = {2};
    for (size_t i = 0; i < 2 * COUNT_OF(roughnesses) * COUNT_OF(iors) * COUNT_OF(angles); i++) {
        rutile_material_desc material = solid_glass(roughnesses[i / 32], iors[i / 8 % 4]);
        material.solid = i / 4 % 2;
        material.transmission = 0.7f;
        float end = random_bits(&random) % 2;
        if (i % 3 == 1) material = with_sheen(coated(brushed(material, 1, 0), end), end);
        if (i % 3 == 2) material = translucent(with_thin_film(material, 1 + 2 * end, 1200 * end), end);
        bsdf b = material_bsdf(material, leaning(angles[i % 4]), UP);
        for (int corner = 0; corner < 100; corner++) {
            vec4 u = random_numbers(&random);
            for (int lane = 0; lane < 4 && corner < 16; lane++) u[lane] = corner >> lane & 1 ? BELOW_ONE : 0;
            bsdf_sample sample = sample_bsdf(&every_feature, &b, u);
            assert_true(isfinite(average(sample.weight)) && smallest(sample.weight) >= 0);
            if (largest(sample.weight) > 0) assert_near(length3(sample.direction), 1, 1e-5);
        }
    }
}
