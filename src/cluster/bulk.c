/* Packing and unpacking pixel masks and sums. */
#include "cluster/bulk.h"

#include "base/error.h"

#include <string.h>

bool mask_pack(work_unit area, pixel_work work, bulk_bytes *mask) {
    size_t all = (size_t)area.width * area.height, size = mask_size(area);
    mask->count = 0;
    if (work.pixel_count == all) return true;
    if (!ARRAY_RESERVE(*mask, size)) return false;
    memset(mask->items, 0, mask->count = size);
    for (const uint32_t *pixel = work.pixels; pixel < work.pixels + work.pixel_count; pixel++) {
        size_t index = (size_t)(pixel_y(*pixel) - area.y) * area.width + pixel_x(*pixel) - area.x;
        mask->items[index / 8] |= 1u << index % 8;
    }
    return true;
}

rutile_status mask_unpack(work_unit area, const uint8_t *mask, size_t size, pixel_list *pixels, rutile_error *error) {
    size_t all = (size_t)area.width * area.height, index = 0;
    if (size != 0 && size != mask_size(area))
        return FAIL(error, RUTILE_BAD_FILE, "a unit's mask does not fit its area");
    pixels->count = 0;
    if (!ARRAY_RESERVE(*pixels, all)) return FAIL_MEMORY(error);
    for (uint32_t y = area.y; y < area.y + area.height; y++)
        for (uint32_t x = area.x; x < area.x + area.width; x++, index++)
            if (size == 0 || mask[index / 8] >> index % 8 & 1) pixels->items[pixels->count++] = pixel_pack(x, y);
    return RUTILE_OK;
}

bool bulk_append_frame(ZSTD_CCtx *context, const void *bytes, size_t size, bulk_bytes *packed) {
    if (!ARRAY_RESERVE(*packed, ZSTD_compressBound(size))) return false;
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t written = ZSTD_compress2(context, packed->items + packed->count, ZSTD_compressBound(size), bytes, size);
    if (!ZSTD_isError(written)) packed->count += written;
    return !ZSTD_isError(written);
}

bool sums_pack(ZSTD_CCtx *context, const void *sums, size_t size, bulk_bytes *packed) {
    packed->count = 0;
    return bulk_append_frame(context, sums, size, packed);
}

bool sums_unpack(ZSTD_DCtx *context, const uint8_t *packed, size_t packed_size, void *sums, size_t size) {
    return ZSTD_decompressDCtx(context, sums, size, packed, packed_size) == size;
}
