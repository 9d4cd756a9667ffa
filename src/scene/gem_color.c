/* Fits absorption bands to a face-up colour, by a pattern search on an empirical model of the default picture. */
#include "scene/gem_color.h"

#include "base/array.h"
#include "scene/color.h"
#include "scene/gem.h"

#include <string.h>

#define FITTED_SOURCE "bands fitted to a face-up colour"

enum { SAMPLES = 40, ZONES = 5, FIT_BANDS = 8, SWEEPS = 160 };

static const rutile_gem_band fit_bands[FIT_BANDS] = {
    {.centre = 405, .width = 3200}, {.centre = 450, .width = 2200}, {.centre = 490, .width = 1800},
    {.centre = 525, .width = 1500}, {.centre = 560, .width = 1300}, {.centre = 595, .width = 1200},
    {.centre = 635, .width = 1400}, {.centre = 700, .width = 2200},
};

/* ---- The picture of a stone ---- */

/* The stone shows zones of equal area. Each has its own brightness, path in millimetres, and lustre, which is the light
 * that its surface reflects. `toe` is the most white that the view transform subtracts. */
typedef struct face_up_model {
    float index, brightness[ZONES], path[ZONES], lustre[ZONES], toe;
} face_up_model;

/* Each is a least-squares fit to the default pictures of 100 stones of one index and random colours. */
static const face_up_model models[] = {
    {1.45f,
     {0.0341f, 0.7136f, 0.9742f, 1.2576f, 1.3196f},
     {7.0228f, 10.6991f, 3.8657f, 1.9465f, 7.2412f},
     {0.0003f, 0.0001f, 0.0048f, 0.0464f, 0.0853f},
     0.1270f},
    {1.54f,
     {0.0303f, 0.5289f, 0.8697f, 1.3008f, 1.0864f},
     {7.6144f, 11.6575f, 6.1454f, 2.6693f, 7.1414f},
     {0.0019f, 0.0003f, 0.0109f, 0.0498f, 0.1003f},
     0.1269f},
    {1.62f,
     {0.0520f, 0.9285f, 1.0417f, 0.3810f, 1.6187f},
     {10.8265f, 12.7605f, 5.9154f, 2.0250f, 6.3091f},
     {0.0026f, 0.0001f, 0.0208f, 0.0581f, 0.1359f},
     0.1355f},
    {1.7f,
     {0.0972f, 0.9086f, 1.0418f, 0.2269f, 1.6092f},
     {15.1810f, 11.9656f, 5.9509f, 2.4950f, 6.2880f},
     {0.0038f, 0.0001f, 0.0237f, 0.0794f, 0.1439f},
     0.1373f},
    {1.78f,
     {0.1655f, 0.8638f, 1.0111f, 0.0949f, 1.5646f},
     {17.5542f, 11.9910f, 6.1253f, 4.3058f, 6.3975f},
     {0.0060f, 0.0002f, 0.0269f, 0.0687f, 0.1641f},
     0.1357f},
    {1.92f,
     {0.0733f, 0.9701f, 0.9914f, 0.1945f, 1.6405f},
     {14.8489f, 15.2029f, 6.4030f, 4.7955f, 6.9203f},
     {0.0044f, 0.0039f, 0.0276f, 0.1042f, 0.1720f},
     0.1420f},
    {2.16f,
     {0.0588f, 0.9883f, 0.7470f, 0.4003f, 1.6838f},
     {16.8313f, 15.1216f, 7.3891f, 4.2906f, 6.9275f},
     {0.0024f, 0.0150f, 0.0574f, 0.1679f, 0.1592f},
     0.1600f},
    {2.42f,
     {0.0225f, 0.6570f, 1.1128f, 0.5995f, 0.8989f},
     {9.9699f, 15.2229f, 7.7827f, 4.3494f, 6.6979f},
     {0.0031f, 0.0132f, 0.0846f, 0.2781f, 0.1175f},
     0.1494f},
};

/* The highest mean sRGB value that a lightly coloured stone reaches. */
#define LIGHTEST 0.74f

typedef struct color_fit {
    const face_up_model *model;
    float weights[3][SAMPLES];        /* of each wavelength in red, green and blue; each row sums to 1 */
    float shapes[FIT_BANDS][SAMPLES]; /* each band's absorption at a peak of 1 */
    float wanted[3];                  /* sRGB */
} color_fit;

static float wavelength_of(int sample) {
    return RUTILE_SHORTEST_WAVELENGTH +
           (RUTILE_LONGEST_WAVELENGTH - RUTILE_SHORTEST_WAVELENGTH) * ((float)sample + 0.5f) / SAMPLES;
}

static float lobe(float wavelength, float centre, float below, float above) {
    return k_exp(-0.5f * square((wavelength - centre) / (wavelength < centre ? below : above)));
}

/* The observer is the fit of Wyman, Sloan and Shirley (2013) to the CIE's of 1931. */
static void tabulate_weights(float weights[3][SAMPLES]) {
    static const float from_xyz[3][3] = {
        {3.2406f, -1.5372f, -0.4986f}, {-0.9689f, 1.8758f, 0.0415f}, {0.0557f, -0.204f, 1.057f}};
    for (int c = 0; c < 3; c++) {
        float sum = 0;
        for (int i = 0; i < SAMPLES; i++) {
            float w = wavelength_of(i);
            float x = 1.056f * lobe(w, 599.8f, 37.9f, 31) + 0.362f * lobe(w, 442, 16, 26.7f) -
                      0.065f * lobe(w, 501.1f, 20.4f, 26.2f);
            float y = 0.821f * lobe(w, 568.8f, 46.9f, 40.5f) + 0.286f * lobe(w, 530.9f, 16.3f, 31.1f);
            float z = 1.217f * lobe(w, 437, 11.8f, 36) + 0.681f * lobe(w, 459, 26, 13.8f);
            weights[c][i] = from_xyz[c][0] * x + from_xyz[c][1] * y + from_xyz[c][2] * z;
            sum += weights[c][i];
        }
        for (int i = 0; i < SAMPLES; i++) weights[c][i] /= sum;
    }
}

/* Adds one zone's share to the mean sRGB colour. */
static void add_zone(const color_fit *fit, int zone, const float absorption[SAMPLES], float mean[3]) {
    const face_up_model *model = fit->model;
    float rgb[3] = {model->lustre[zone], model->lustre[zone], model->lustre[zone]};
    for (int i = 0; i < SAMPLES; i++) {
        float light = model->brightness[zone] * k_exp(-MIN(absorption[i] * model->path[zone], 40.0f));
        for (int c = 0; c < 3; c++) rgb[c] += light * fit->weights[c][i];
    }
    float white = MAX(MIN(rgb[0], MIN(rgb[1], rgb[2])), 0.0f);
    for (int c = 0; c < 3; c++) mean[c] += srgb_from_linear(rgb[c] - model->toe * white / (white + model->toe)) / ZONES;
}

/* ---- The search ---- */

/* An error in hue or saturation counts for more than one in lightness. Of equal colours, the smoother spectrum wins. */
static float misfit(const color_fit *fit, const float peaks[FIT_BANDS]) {
    float absorption[SAMPLES] = {0}, seen[3] = {0}, product = 0, norm = 1e-6f, sum = 0;
    for (int band = 0; band < FIT_BANDS; band++) {
        for (int i = 0; i < SAMPLES; i++) absorption[i] += peaks[band] * fit->shapes[band][i];
        if (band > 0) sum += 3e-3f * square((peaks[band] - peaks[band - 1]) / (peaks[band] + peaks[band - 1] + 0.1f));
    }
    for (int zone = 0; zone < ZONES; zone++) add_zone(fit, zone, absorption, seen);
    for (int c = 0; c < 3; c++) {
        product += seen[c] * fit->wanted[c];
        norm += square(fit->wanted[c]);
    }
    for (int c = 0; c < 3; c++) {
        float scaled = fit->wanted[c] * product / norm;
        sum += 8 * square(seen[c] - scaled) + square(scaled - fit->wanted[c]);
    }
    return sum;
}

/* Each peak has its own step, which grows after a success, and shrinks and turns round after a failure. */
static void search_peaks(const color_fit *fit, float peaks[FIT_BANDS]) {
    const float highest_peak = 20;
    float steps[FIT_BANDS], least = misfit(fit, peaks);
    for (int band = 0; band < FIT_BANDS; band++) steps[band] = 0.01f;
    for (int trial = 0; trial < SWEEPS * FIT_BANDS; trial++) {
        int band = trial % FIT_BANDS;
        float before = peaks[band];
        peaks[band] = MIN(MAX(before + steps[band], 0.0f), highest_peak);
        float now = misfit(fit, peaks);
        if (now < least) {
            least = now;
            steps[band] *= 1.6f;
        } else {
            peaks[band] = before;
            steps[band] *= k_abs(steps[band]) > 1e-3f ? -0.7f : -1.0f;
        }
    }
}

static const face_up_model *model_nearest(float index) {
    const face_up_model *nearest = models;
    for (size_t i = 1; i < COUNT_OF(models); i++)
        if (k_abs(models[i].index - index) < k_abs(nearest->index - index)) nearest = &models[i];
    return nearest;
}

void gem_fit_color(rutile_gem_desc *gem, const float color[3]) {
    gem->source = FITTED_SOURCE;
    if (!gem_is_clear(gem)) {
        memcpy(gem->body_color, color, sizeof gem->body_color);
        return;
    }
    color_fit fit = {.model = model_nearest((float)gem_index(gem, 0, D_LINE))};
    tabulate_weights(fit.weights);
    for (int band = 0; band < FIT_BANDS; band++) {
        rutile_gem_desc alone = {.band_count = 1, .bands = {fit_bands[band]}};
        alone.bands[0].peak = 1;
        for (int i = 0; i < SAMPLES; i++) fit.shapes[band][i] = (float)gem_absorption(&alone, 0, wavelength_of(i));
    }
    float value = srgb_from_linear(MAX(color[0], MAX(color[1], color[2])));
    for (int c = 0; c < 3; c++) fit.wanted[c] = srgb_from_linear(color[c]) * LIGHTEST / MAX(value, LIGHTEST);

    float peaks[FIT_BANDS] = {0};
    search_peaks(&fit, peaks);
    gem->band_count = 0;
    gem->fluorescence.strength = 0; /* the bands that excited it are gone */
    for (uint32_t axis = 0; axis < gem->index_count; axis++)
        for (int band = 0; band < FIT_BANDS; band++)
            if (peaks[band] > 0)
                gem->bands[gem->band_count++] =
                    (rutile_gem_band){axis, fit_bands[band].centre, fit_bands[band].width, peaks[band]};
}

void gem_face_up_color(const rutile_gem_desc *gem, float saturation, float color[3]) {
    memcpy(color, gem->body_color, sizeof gem->body_color);
    if (!gem_is_clear(gem)) return;
    color_fit fit = {.model = model_nearest((float)gem_index(gem, 0, D_LINE))};
    tabulate_weights(fit.weights);
    float absorption[SAMPLES], seen[3] = {0};
    for (int i = 0; i < SAMPLES; i++) absorption[i] = saturation * (float)gem_absorption(gem, 0, wavelength_of(i));
    for (int zone = 0; zone < ZONES; zone++) add_zone(&fit, zone, absorption, seen);
    for (int c = 0; c < 3; c++) color[c] = linear_from_srgb(seen[c]);
}

bool gem_has_fitted_color(const rutile_gem_desc *gem) { return gem->source && strcmp(gem->source, FITTED_SOURCE) == 0; }
