#include "job/cryptomatte.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_RANKS = 6 }; /* the specification's default */

/* ---- Ids ---- */

static uint32_t rotated_left(uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

/* MurmurHash3_x86_32, with a seed of 0. */
static uint32_t murmur_hash(const char *text) {
    size_t length = strlen(text);
    uint32_t state = 0;
    for (size_t start = 0; start < length; start += 4) {
        uint32_t block = 0;
        for (size_t i = start; i < MIN(start + 4, length); i++) block |= (uint32_t)(uint8_t)text[i] << 8 * (i - start);
        state ^= rotated_left(block * 0xcc9e2d51u, 15) * 0x1b873593u;
        if (start + 4 <= length) state = rotated_left(state, 13) * 5 + 0xe6546b64u;
    }
    state ^= (uint32_t)length;
    state = (state ^ state >> 16) * 0x85ebca6bu;
    state = (state ^ state >> 13) * 0xc2b2ae35u;
    return state ^ state >> 16;
}

/* The bits of a name's id. The conversion "uint32_to_float32" changes an exponent that would make it subnormal,
 * infinite or NaN. */
static uint32_t id_bits(const char *name) {
    uint32_t bits = murmur_hash(name), exponent = bits >> 23 & 255;
    return exponent == 0 || exponent == 255 ? bits ^ 1u << 23 : bits;
}

/* ---- The header ---- */

static bool add_name(json_t *manifest, const char *name, float *id) {
    uint32_t bits = id_bits(name);
    memcpy(id, &bits, sizeof bits);
    return json_object_set_new(manifest, name, json_sprintf("%08x", bits)) == 0;
}

/* JSON holds only UTF-8. In any other name the stray bytes are written as \xNN, and the id is that text's. */
static bool add_any_name(json_t *manifest, const char *name, float *id) {
    if (add_name(manifest, name, id)) return true;
    char *printable = rutile_printable(name);
    bool is_added = printable && add_name(manifest, printable, id);
    free(printable);
    return is_added;
}

static bool create_ids_and_manifest(cryptomatte *layer) {
    const name_list *names = &layer->matte->names;
    json_t *manifest = json_object();
    bool has_memory = manifest && (layer->ids = array_zeroed(names->count, sizeof *layer->ids));
    for (size_t i = 0; has_memory && i < names->count; i++)
        has_memory = add_any_name(manifest, names->items[i], &layer->ids[i]);
    if (has_memory) layer->manifest = json_dumps(manifest, JSON_COMPACT | JSON_ENSURE_ASCII);
    json_decref(manifest);
    return layer->manifest;
}

/* The keys of a layer's attributes hold the first seven hexadecimal digits of its name's id. */
static void set_attributes(cryptomatte *layer, const char *name) {
    const text_attribute plain[CRYPTOMATTE_ATTRIBUTES] = {
        {"name", name}, {"hash", "MurmurHash3_32"}, {"conversion", "uint32_to_float32"}, {"manifest", layer->manifest}};
    for (size_t i = 0; i < CRYPTOMATTE_ATTRIBUTES; i++) {
        snprintf(layer->keys[i], MAX_EXR_NAME_SIZE, "cryptomatte/%07x/%s", id_bits(name) >> 4, plain[i].name);
        layer->attributes[i] = (text_attribute){layer->keys[i], plain[i].value};
    }
}

/* Each RGBA group of channels holds two ranks. There are as many as the pixel with the most names needs. */
static void set_channels(cryptomatte *layer, const char *name) {
    const id_matte *matte = layer->matte;
    size_t ranks = MIN_RANKS;
    for (size_t i = 0; i < (size_t)matte->width * matte->height; i++) ranks = MAX(ranks, matte->pixels[i].count);
    layer->channel_count = 2 * (ranks + ranks % 2);
    for (size_t i = 0; i < layer->channel_count; i++)
        snprintf(layer->channels[i], MAX_EXR_NAME_SIZE, "%s%02zu.%c", name, i / 4, "RGBA"[i % 4]);
}

bool cryptomatte_create(const id_matte *matte, const char *name, cryptomatte *layer) {
    *layer = (cryptomatte){.matte = matte};
    if (!create_ids_and_manifest(layer)) return false;
    set_attributes(layer, name);
    set_channels(layer, name);
    return true;
}

void cryptomatte_free(cryptomatte *layer) {
    free(layer->ids);
    free(layer->manifest);
}

void cryptomatte_read_pixel(const cryptomatte *layer, size_t index, float *values) {
    const id_matte *matte = layer->matte;
    matte_pixel pixel = matte->pixels[index];
    memset(values, 0, layer->channel_count * sizeof *values);
    for (size_t rank = 0; rank < pixel.count; rank++) {
        matte_share share = matte->rows[index / matte->width].items[pixel.first + rank];
        values[2 * rank] = share.name == NONE ? 0 : layer->ids[share.name];
        values[2 * rank + 1] = share.coverage;
    }
}
