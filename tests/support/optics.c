/* Closed-form optics, as references for tests. */
#include "support/optics.h"

double fresnel_reflectance(double incidence, double eta) {
    if (incidence == 0) return pow((eta - 1) / (eta + 1), 2);
    if (sin(incidence) >= eta) return 1;
    double refraction = asin(sin(incidence) / eta);
    return 0.5 * (pow(sin(incidence - refraction) / sin(incidence + refraction), 2) +
                  pow(tan(incidence - refraction) / tan(incidence + refraction), 2));
}

double quad_irradiance(affine pose, dvec3 point, dvec3 normal) {
    const dvec3 corners[] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}};
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        dvec3 from = dvec3_unit(affine_point(&pose, corners[i]) - point);
        dvec3 to = dvec3_unit(affine_point(&pose, corners[(i + 1) % 4]) - point);
        sum += acos(dvec3_dot(from, to)) * dvec3_dot(dvec3_unit(dvec3_cross(from, to)), normal);
    }
    return 0.5 * fabs(sum);
}

double srgb_decoded(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double lobe(double x, double peak, double below, double above) {
    return exp(-0.5 * pow((x - peak) / (x < peak ? below : above), 2));
}

dvec3 spectrum_color(double (*spectrum)(const void *context, double nanometres), const void *context) {
    dvec3 sum = 0, white = 0;
    for (int nm = 380; nm <= 780; nm++) {
        double x =
            1.056 * lobe(nm, 599.8, 37.9, 31) + 0.362 * lobe(nm, 442, 16, 26.7) - 0.065 * lobe(nm, 501.1, 20.4, 26.2);
        double y = 0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1);
        double z = 1.217 * lobe(nm, 437, 11.8, 36) + 0.681 * lobe(nm, 459, 26, 13.8);
        dvec3 color =
            x * xyz(3.2406, -0.9689, 0.0557) + y * xyz(-1.5372, 1.8758, -0.204) + z * xyz(-0.4986, 0.0415, 1.057);
        sum += color * spectrum(context, nm);
        white += color;
    }
    return sum / white;
}
