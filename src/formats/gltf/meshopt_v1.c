/* The meshopt version 1 attribute decoder and colour filter, from appendices A and B of KHR_meshopt_compression.
 * Elements come in blocks. A block holds one plane of deltas for each byte of the element, and a plane is packed in
 * groups of 16. */
#include "formats/gltf/meshopt_v1.h"

#include "base/array.h"

#include <math.h>
#include <string.h>

enum { GROUP = 16, MAX_BLOCK_ELEMENTS = 256, MAX_BLOCK_BYTES = 8192, MIN_TAIL_SIZE = 24 };
enum { PLANE_NARROW, PLANE_WIDE, PLANE_ZERO, PLANE_LITERAL };
enum { CHANNEL_BYTES, CHANNEL_SHORTS, CHANNEL_XOR };

static unsigned two_bits(const uint8_t *packed, size_t index) { return packed[index / 4] >> index % 4 * 2 & 3; }

/* Reads 16 deltas of `bits` bits each. Below 8 bits, a delta of all ones is a sentinel for a full byte that follows the
 * group. */
static bool read_group(byte_span *rest, unsigned bits, uint8_t deltas[GROUP]) {
    if (bits == 0) return true;
    const uint8_t *packed = span_take(rest, GROUP * bits / 8);
    if (!packed) return false;
    unsigned all_set = (1u << bits) - 1;
    for (unsigned i = 0; i < GROUP; i++) {
        unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        deltas[i] = packed[i * bits / 8] >> shift & all_set;
        if (bits == 8 || deltas[i] != all_set) continue;
        const uint8_t *whole = span_take(rest, 1);
        if (!whole) return false;
        deltas[i] = *whole;
    }
    return true;
}

/* `deltas` starts as zeros. */
static bool read_plane(byte_span *rest, unsigned kind, size_t count, uint8_t deltas[MAX_BLOCK_ELEMENTS]) {
    static const unsigned widths[2][4] = {[PLANE_NARROW] = {0, 1, 2, 4}, [PLANE_WIDE] = {1, 2, 4, 8}};
    if (kind == PLANE_ZERO) return true;
    size_t groups = (count + GROUP - 1) / GROUP;
    const uint8_t *start = span_take(rest, kind == PLANE_LITERAL ? count : (groups + 3) / 4);
    if (!start) return false;
    if (kind == PLANE_LITERAL) return memcpy(deltas, start, count);
    for (size_t i = 0; i < groups; i++)
        if (!read_group(rest, widths[kind][two_bits(start, i)], deltas + GROUP * i)) return false;
    return true;
}

static uint32_t apply_delta(uint32_t last, uint32_t delta, uint8_t mode) {
    if (mode % 16 == CHANNEL_XOR) return last ^ __builtin_rotateright32(delta, mode / 16);
    uint32_t bits = mode == CHANNEL_BYTES ? 8 : 16, mask = (1u << bits) - 1, next = 0;
    for (uint32_t shift = 0; shift < 32; shift += bits) {
        uint32_t zigzag = delta >> shift & mask;
        next |= ((last >> shift) + (zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1) & mask) << shift;
    }
    return next;
}

/* A channel is four bytes of every element. */
typedef struct channel {
    uint32_t last;
    uint8_t mode;
} channel;

static bool read_block(byte_span *rest, channel *channels, size_t count, size_t stride, uint8_t *elements) {
    const uint8_t *kinds = span_take(rest, stride / 4);
    if (!kinds) return false;
    for (size_t offset = 0; offset < stride; offset += 4) {
        uint8_t planes[4][MAX_BLOCK_ELEMENTS] = {0};
        for (size_t byte = 0; byte < 4; byte++)
            if (!read_plane(rest, two_bits(kinds, offset + byte), count, planes[byte])) return false;
        channel *c = &channels[offset / 4];
        for (size_t i = 0; i < count; i++) {
            uint32_t delta = planes[0][i] | planes[1][i] << 8 | planes[2][i] << 16 | (uint32_t)planes[3][i] << 24;
            c->last = apply_delta(c->last, delta, c->mode);
            memcpy(elements + i * stride + offset, &c->last, sizeof c->last);
        }
    }
    return true;
}

bool meshopt_v1_decode(byte_span data, size_t count, size_t stride, uint8_t *elements) {
    size_t tail_size = stride + stride / 4, padded_tail_size = MAX(tail_size, MIN_TAIL_SIZE);
    if (data.size < 1 + padded_tail_size) return false;
    const uint8_t *tail = data.bytes + data.size - tail_size;
    channel channels[MESHOPT_MAX_STRIDE / 4];
    for (size_t i = 0; i < stride / 4; i++) {
        memcpy(&channels[i].last, tail + 4 * i, sizeof channels[i].last);
        channels[i].mode = tail[stride + i];
        if (channels[i].mode > CHANNEL_SHORTS && channels[i].mode % 16 != CHANNEL_XOR) return false;
    }
    byte_span rest = {data.bytes + 1, data.size - 1 - padded_tail_size};
    size_t block = MIN(MAX_BLOCK_BYTES / stride / GROUP * GROUP, MAX_BLOCK_ELEMENTS);
    for (size_t first = 0; first < count; first += block)
        if (!read_block(&rest, channels, MIN(block, count - first), stride, elements + first * stride)) return false;
    return rest.size == 0;
}

/* Converts YCoCg to RGBA. The highest set bit of the stored alpha gives the colour's bit depth. */
static void to_rgba(int color[4], int greatest) {
    int y = color[0], co = color[1], cg = color[2], range = (int)(UINT32_MAX >> __builtin_clz((unsigned)color[3] | 1));
    int alpha = color[3] & range >> 1;
    const int rgba[4] = {y + co - cg, y + cg, y - co - cg, alpha << 1 | (alpha & 1)};
    for (int i = 0; i < 4; i++) color[i] = (int)lround((double)MIN(MAX(rgba[i], 0), range) * greatest / range);
}

void meshopt_v1_filter_colors(void *elements, size_t count, size_t stride) {
    uint8_t *bytes = elements;
    uint16_t *shorts = elements;
    for (size_t i = 0; i < 4 * count; i += 4) {
        if (stride == 4) {
            int color[4] = {bytes[i], (int8_t)bytes[i + 1], (int8_t)bytes[i + 2], bytes[i + 3]};
            to_rgba(color, UINT8_MAX);
            for (size_t c = 0; c < 4; c++) bytes[i + c] = (uint8_t)color[c];
        } else {
            int color[4] = {shorts[i], (int16_t)shorts[i + 1], (int16_t)shorts[i + 2], shorts[i + 3]};
            to_rgba(color, UINT16_MAX);
            for (size_t c = 0; c < 4; c++) shorts[i + c] = (uint16_t)color[c];
        }
    }
}
