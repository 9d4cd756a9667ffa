/* ICC, EXIF and alpha handling that the image decoders share. */
#include "formats/image/decoding.h"

#include "base/error.h"

#include <libexif/exif-data.h>
#include <stdlib.h>

rutile_status tags_set_icc_profile(image_tags *tags, byte_span profile, rutile_error *error) {
    if (profile.size == 0) return RUTILE_OK;
    tags->profile = (byte_array){.items = array_copy(profile.bytes, profile.size, 1), .count = profile.size};
    return tags->profile.items ? RUTILE_OK : FAIL_MEMORY(error);
}

rutile_status tags_parse_exif(image_tags *tags, byte_span exif, rutile_error *error) {
    static const char prefix[] = "Exif\0"; /* libexif needs this prefix, and only JPEG always has it */
    if (span_starts_with(exif, prefix)) span_take(&exif, sizeof prefix);
    if (exif.size == 0) return RUTILE_OK;
    size_t size = MIN(exif.size, UINT16_MAX);
    uint8_t *whole = malloc(sizeof prefix + size);
    if (!whole) return FAIL_MEMORY(error);
    memcpy(mempcpy(whole, prefix, sizeof prefix), exif.bytes, size);
    ExifData *data = exif_data_new_from_data(whole, (unsigned)(sizeof prefix + size));
    free(whole);
    if (!data) return FAIL_MEMORY(error);
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        tags->orientation = exif_get_short(entry->data, exif_data_get_byte_order(data));
    exif_data_unref(data);
    return RUTILE_OK;
}

static uint32_t sample_at(const texture_pixels *pixels, size_t index) {
    return pixels->is_16_bit ? ((const uint16_t *)pixels->rgba)[index] : pixels->rgba[index];
}

static void set_sample(const texture_pixels *pixels, size_t index, uint32_t value) {
    if (pixels->is_16_bit)
        ((uint16_t *)pixels->rgba)[index] = (uint16_t)value;
    else
        pixels->rgba[index] = (uint8_t)value;
}

void fill_unused_alpha(const texture_pixels *pixels) {
    size_t samples = 4 * (size_t)pixels->width * pixels->height;
    for (size_t i = 3; i < samples; i += 4)
        if (sample_at(pixels, i) > 0) return;
    for (size_t i = 3; i < samples; i += 4) set_sample(pixels, i, UINT16_MAX);
}

void unpremultiply_alpha(const texture_pixels *pixels) {
    uint32_t full = pixels->is_16_bit ? UINT16_MAX : UINT8_MAX;
    for (size_t i = 0; i < 4 * (size_t)pixels->width * pixels->height; i += 4) {
        uint32_t alpha = sample_at(pixels, i + 3);
        for (size_t c = i; alpha > 0 && alpha < full && c < i + 3; c++)
            set_sample(pixels, c, (MIN(sample_at(pixels, c), alpha) * full + alpha / 2) / alpha);
    }
}
