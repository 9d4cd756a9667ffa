/* Packs a material's procedural noise layers for the kernel, with each kind's defaults filled in. */
#include "kernel/math/vector.h"
#include "stage/steps.h"

#include <math.h>

static const struct layer_defaults {
    float frequency, stretch;
    float color, roughness, relief;
    float extent, line_width;
    vec3 tint;
} defaults_by_kind[] = {
    [RUTILE_NOISE_VALUE] = {20, 1, .color = 1},
    [RUTILE_NOISE_FBM] = {20, 1, .color = 1},
    [RUTILE_NOISE_FIBRE] = {1000, 24, .color = 1, .roughness = 1, .relief = 1},
    [RUTILE_NOISE_CRINKLE] = {40, 1, .relief = 1},
    [RUTILE_NOISE_PLANK_WOOD] = {8, 1, .color = 1, .roughness = 1, .relief = 1, .extent = 9, .line_width = 0.014f,
                                 .tint = {0.09f, 0.035f, 0.012f}},
    [RUTILE_NOISE_WALL_MOTTLE] = {6, 1, .color = 1, .roughness = 1, .relief = 1},
    [RUTILE_NOISE_GRIME] = {15, 1, .color = 1, .roughness = 1, .relief = 1, .extent = 0.4f,
                            .tint = {0.06f, 0.045f, 0.028f}},
    [RUTILE_NOISE_SCRATCH] = {25, 1, .color = 1, .roughness = 1, .relief = 1, .extent = 0.4f, .line_width = 0.014f,
                              .tint = {0.8f, 0.8f, 0.8f}},
    [RUTILE_NOISE_COAT_WOBBLE] = {250, 1, .relief = 1},
};

static float given_or(float given, float defaults) { return given == 0 ? defaults : k_max(given, 0); }

/* One row of the transform from render space to noise space. It adds the origin's offset back, modulo the noise's
 * period, so the pattern stays fixed in the world. */
static vec4 row_for(const staging *s, dvec3 direction, double frequency) {
    vec4 row = to_vec4(direction * frequency);
    double centre = dvec3_dot(to_dvec3(row.xyz), s->centre);
    row.w = (float)(centre - NOISE_PERIOD * floor(centre / NOISE_PERIOD + 0.5));
    return row;
}

static noise_layer_data layer_from(const staging *s, const rutile_noise_layer *layer) {
    const struct layer_defaults *defaults = &defaults_by_kind[layer->kind];
    const float *params = layer->params;
    float frequency = given_or(layer->frequency, defaults->frequency);
    dvec3 x = dvec3_unit(dvec3_from(params + RUTILE_NOISE_AXIS));
    if (dvec3_length(x) == 0) x.x = 1;
    dvec3 z = x.x == 0 && x.z == 0 ? (dvec3){0, 0, 1} : dvec3_unit((dvec3){-x.z, 0, x.x}); /* horizontal */
    vec3 tint = vec3_from(params + RUTILE_NOISE_TINT);
    return (noise_layer_data){
        .x = row_for(s, x, frequency / given_or(params[RUTILE_NOISE_STRETCH], defaults->stretch)),
        .y = row_for(s, dvec3_cross(z, x), frequency),
        .z = row_for(s, z, frequency),
        .tint = (largest(tint) > 0 ? tint : defaults->tint).xyzz,
        .color = layer->amplitude * given_or(params[RUTILE_NOISE_COLOR], defaults->color),
        .roughness = layer->amplitude * given_or(params[RUTILE_NOISE_ROUGHNESS], defaults->roughness),
        .relief = layer->amplitude * given_or(params[RUTILE_NOISE_RELIEF], defaults->relief),
        .extent = given_or(params[RUTILE_NOISE_EXTENT], defaults->extent),
        .line_width = given_or(params[RUTILE_NOISE_LINE_WIDTH], defaults->line_width),
        .cell_size = 1 / frequency,
        .kind = layer->kind,
        .seed = layer->seed,
    };
}

bool add_noise_layers(staging *s, const rutile_material_desc *m, material_data *data) {
    data->first_noise_layer = (uint)s->staged->noise_layers.count;
    for (const rutile_noise_layer *layer = m->noise; layer < m->noise + RUTILE_MAX_NOISE_LAYERS; layer++) {
        if (layer->kind == RUTILE_NOISE_NONE || layer->amplitude == 0) continue;
        if (!ARRAY_PUSH(s->staged->noise_layers, layer_from(s, layer))) return false;
        data->noise_layer_count++;
        data->features |= FEATURE_DECOR;
    }
    return true;
}
