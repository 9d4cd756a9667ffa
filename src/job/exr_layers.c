#include "job/exr_layers.h"

#include "base/error.h"
#include "base/file.h"

/* Compositors know RGB as a colour, XYZ as a vector, Y alone as grey, and depth.Z as their depth. */
static const char *const aov_channels[][3] = {
    [RUTILE_AOV_ALPHA] = {"alpha.Y"},
    [RUTILE_AOV_SAMPLES] = {"samples.Y"},
    [RUTILE_AOV_ALBEDO] = {"albedo.R", "albedo.G", "albedo.B"},
    [RUTILE_AOV_NORMAL] = {"normal.X", "normal.Y", "normal.Z"},
    [RUTILE_AOV_DEPTH] = {"depth.Z"},
    [RUTILE_AOV_DISTANCE] = {"distance.Y"},
    [RUTILE_AOV_ID] = {"id.Y"},
    [RUTILE_AOV_SHADOW] = {"shadow.R", "shadow.G", "shadow.B"},
};

static const char *const matte_layers[MATTE_KINDS] = {
    [MATTE_OF_PARTS] = "CryptoObject", [MATTE_OF_MATERIALS] = "CryptoMaterial"};

rutile_status exr_layers_check_path(const char *path, rutile_error *error) {
    if (path_has_ending(path, ".exr")) return RUTILE_OK;
    return FAIL(error, RUTILE_BAD_ARGUMENT, "%s: only an .exr can hold all the AOVs as layers", path);
}

/* Gives the values in the order in which exr_layers_create lists the channels. */
static void read_pixel(const void *context, size_t index, float *values) {
    const exr_layers *layers = context;
    for (rutile_aov aov = 0; aov < COUNT_OF(aov_channels); aov++) {
        if (!film_holds(&layers->picture->film, aov)) continue;
        vec3 value = picture_aov(layers->picture, index, aov);
        for (int c = 0; c < 3 && aov_channels[aov][c]; c++) *values++ = value[c];
    }
    for (const cryptomatte *matte = layers->mattes; matte < layers->mattes + MATTE_KINDS && matte->matte; matte++) {
        cryptomatte_read_pixel(matte, index, values);
        values += matte->channel_count;
    }
}

rutile_status exr_layers_create(const rutile_picture *picture, exr_layers *layers, rutile_error *error) {
    *layers = (exr_layers){.picture = picture};
    output_layers *output = &layers->output;
    *output = (output_layers){0, 0, layers->channels, layers->attributes, read_pixel, layers};
    for (rutile_aov aov = 0; aov < COUNT_OF(aov_channels); aov++)
        for (int c = 0; c < 3 && aov_channels[aov][c] && film_holds(&picture->film, aov); c++)
            layers->channels[output->channel_count++] = aov_channels[aov][c];
    for (int kind = 0; kind < MATTE_KINDS && picture->mattes[kind].pixels; kind++) {
        cryptomatte *matte = &layers->mattes[kind];
        if (!cryptomatte_create(&picture->mattes[kind], matte_layers[kind], matte)) return FAIL_MEMORY(error);
        for (size_t i = 0; i < matte->channel_count; i++)
            layers->channels[output->channel_count++] = matte->channels[i];
        for (size_t i = 0; i < CRYPTOMATTE_ATTRIBUTES; i++)
            layers->attributes[output->attribute_count++] = matte->attributes[i];
    }
    return RUTILE_OK;
}

void exr_layers_free(exr_layers *layers) {
    for (int kind = 0; kind < MATTE_KINDS; kind++) cryptomatte_free(&layers->mattes[kind]);
}
