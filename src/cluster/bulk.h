/* The variable-length payloads of packets: a unit's bit mask of running pixels, and its compressed sums. */
#ifndef CLUSTER_BULK_H
#define CLUSTER_BULK_H

#include "render/scheduler.h"

#include <zstd.h>

typedef ARRAY(uint8_t) bulk_bytes;

static inline size_t sums_size(work_unit area, uint32_t channels) {
    return (size_t)area.width * area.height * channels * sizeof(uint64_t);
}

static inline size_t mask_size(work_unit area) { return ((size_t)area.width * area.height + 7) / 8; }

/* Packs one bit per pixel of the area, row by row, least significant bit first. The mask is empty if all pixels run.
 * Returns false if memory runs out. */
bool mask_pack(work_unit area, pixel_work work, bulk_bytes *mask);
rutile_status mask_unpack(work_unit area, const uint8_t *mask, size_t size, pixel_list *pixels, rutile_error *error);

/* Appends the bytes as one Zstandard frame with a checksum. Returns false if memory runs out. */
bool bulk_append_frame(ZSTD_CCtx *context, const void *bytes, size_t size, bulk_bytes *packed);

/* Replaces the packed bytes by one such frame, of little-endian words. */
bool sums_pack(ZSTD_CCtx *context, const void *sums, size_t size, bulk_bytes *packed);

/* Returns false unless the frame decompresses to exactly `size` bytes. */
bool sums_unpack(ZSTD_DCtx *context, const uint8_t *packed, size_t packed_size, void *sums, size_t size);

#endif
