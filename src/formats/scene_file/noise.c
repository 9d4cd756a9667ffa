/* A material's layers of noise. */
#include "formats/scene_file/unused.h"

#include <string.h>

#define SCRATCH_LENGTH 50 /* in widths of a scratch */

#define KEYS_INTO rutile_noise_layer
#define PARAM(place, how_many, low, high)                                                                     \
    KEY_FIELD(KEY_FLOATS, params[RUTILE_NOISE_##place]), .count = (how_many), .least = (low), .most = (high), \
                                                         .alternatives = "params"

/* The last three kinds are recognised, but are not rendered. */
#define NOISE_KINDS "none|value|fbm|fibre|crinkle|plank_wood|wall_mottle|grime|scratch|coat_wobble|leaf|bark|flow"

static rutile_status read_params(scene_reader *r, toml_value *value, void *params) {
    if (value->type != IS_LIST || value->count > RUTILE_NOISE_PARAM_COUNT)
        return toml_fail_type(r, value, "params", "a list of up to 12 numbers");
    const file_key number = {.type = KEY_FLOATS, .count = 1, .least = -MAX_NOISE_PARAM, .most = MAX_NOISE_PARAM};
    for (size_t i = 0; i < value->count; i++)
        TRY(toml_read_value(r, value->items[i], "params", &number, (float *)params + i));
    return RUTILE_OK;
}

static const file_key keys[] = {
    {"kind", CHOICE(kind, NOISE_KINDS), .is_required = true},
    {"frequency", FLOATS(frequency, 0, MAX_LENGTH)},
    {"amplitude", FLOATS(amplitude, 0, MAX_NOISE_AMPLITUDE)},
    {"seed", INTEGER(seed, 0, (float)UINT32_MAX)},
    {"params", CUSTOM(params, read_params)},
    {"params_order", .type = KEY_NAME},
    {"axis", PARAM(AXIS, 3, -MAX_NOISE_PARAM, MAX_NOISE_PARAM)},
    {"stretch", PARAM(STRETCH, 1, 1e-3f, MAX_NOISE_PARAM)},
    {"color", PARAM(COLOR, 1, -1, MAX_NOISE_PARAM)},
    {"roughness", PARAM(ROUGHNESS, 1, -1, MAX_NOISE_PARAM)},
    {"relief", PARAM(RELIEF, 1, -1, MAX_NOISE_PARAM)},
    {"tint", COLOR(params[RUTILE_NOISE_TINT], 1), .alternatives = "params"},
    {"extent", PARAM(EXTENT, 1, 1e-3f, MAX_NOISE_PARAM)},
    {"line_width", PARAM(LINE_WIDTH, 1, -1, MAX_NOISE_PARAM)},
};
const key_table toml_noise_keys = KEY_TABLE_OF("[[materials.NAME.layers]]", keys);

/* In `params`, 0 means the default. Under a parameter's own key, 0 turns it off. */
static void turn_zeros_off(const toml_value *entry, rutile_noise_layer *layer) {
    static const char *const names[RUTILE_NOISE_PARAM_COUNT] = {[RUTILE_NOISE_COLOR] = "color",
                                                                [RUTILE_NOISE_ROUGHNESS] = "roughness",
                                                                [RUTILE_NOISE_RELIEF] = "relief",
                                                                [RUTILE_NOISE_LINE_WIDTH] = "line_width"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && toml_member(entry, names[i]) && layer->params[i] == 0) layer->params[i] = -1;
    if (toml_member(entry, "tint")) layer->params[RUTILE_NOISE_TINT] = MAX(layer->params[RUTILE_NOISE_TINT], 1e-9f);
}

/* In the order "kind", each kind has its own list, which starts with the scale of its pattern. */
static rutile_status read_order_of_params(scene_reader *r, const toml_value *entry, rutile_noise_layer *layer) {
    toml_value *order = toml_member(entry, "params_order");
    unsigned is_by_kind = false;
    if (order)
        TRY(toml_read_value(r, order, order->key, &(file_key){.type = KEY_CHOICE, .choices = "common|kind"},
                            &is_by_kind));
    WARN_OF_UNUSED(r, entry, {"params_order", !toml_member(entry, "params"), .why = "it needs params"});
    if (!is_by_kind || !toml_member(entry, "params")) return RUTILE_OK;
    float first = layer->params[0], second = layer->params[1];
    memset(layer->params, 0, sizeof layer->params);
    if (first <= 0 || layer->kind == RUTILE_NOISE_VALUE || layer->kind == RUTILE_NOISE_FBM) return RUTILE_OK;
    layer->frequency = first;
    if (layer->kind == RUTILE_NOISE_PLANK_WOOD) layer->frequency = 1 / first;
    if (layer->kind == RUTILE_NOISE_SCRATCH) layer->frequency = first / SCRATCH_LENGTH;
    if (layer->kind != RUTILE_NOISE_FIBRE) return RUTILE_OK;
    layer->params[RUTILE_NOISE_AXIS + 1] = 1;
    if (second > 0) layer->params[RUTILE_NOISE_STRETCH] = MIN(MAX(first / second, 1e-3f), MAX_NOISE_PARAM);
    return RUTILE_OK;
}

rutile_status toml_read_noise_layers(scene_reader *r, toml_value *value, void *field) {
    rutile_noise_layer *layers = field;
    TRY(toml_read_value(r, value, value->key, &(file_key){.type = KEY_ENTRIES}, NULL));
    if (value->count > RUTILE_MAX_NOISE_LAYERS)
        return FAIL_AT(r->error, value->items[RUTILE_MAX_NOISE_LAYERS]->place, "a material has at most %u layers",
                       RUTILE_MAX_NOISE_LAYERS);
    for (size_t i = 0; i < value->count; i++) {
        toml_value *entry = value->items[i];
        layers[i] = (rutile_noise_layer){.amplitude = 1};
        TRY(toml_read_keys(r, entry, &toml_noise_keys, &layers[i]));
        turn_zeros_off(entry, &layers[i]);
        TRY(read_order_of_params(r, entry, &layers[i]));
        rutile_noise_kind kind = layers[i].kind;
        bool has_lines = kind == RUTILE_NOISE_PLANK_WOOD || kind == RUTILE_NOISE_SCRATCH;
        WARN_OF_UNUSED(
            r, entry,
            {"tint|extent", !has_lines && kind != RUTILE_NOISE_GRIME, .why = "it is for grime, scratch and plank_wood"},
            {"line_width", !has_lines, .why = "it is for scratch and plank_wood"});
        if (layers[i].kind > RUTILE_NOISE_COAT_WOBBLE) {
            toml_warn_of_no_effect(r, toml_member(entry, "kind"), "leaf, bark and flow are not drawn");
            layers[i].kind = RUTILE_NOISE_NONE;
        }
        TRY(toml_error_at(r->error, entry->place, check_noise_layer(&layers[i], r->error)));
    }
    return RUTILE_OK;
}
