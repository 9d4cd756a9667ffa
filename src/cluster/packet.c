/* Packet serialization. Each layout is stated once, and serves for both reading and writing. */
#include "cluster/packet.h"

#include "base/c_locale.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAGIC = 0x5255544c /* RUTL */ };

typedef struct serializer {
    const uint8_t *from; /* when reading */
    uint8_t *to;         /* when writing */
    size_t at, size;
    bool has_failed;
} serializer;

static uint64_t serialize_number(serializer *s, uint64_t value, size_t bytes) {
    s->has_failed |= bytes > s->size - s->at;
    if (s->has_failed) return 0;
    uint64_t result = 0;
    for (; bytes-- > 0; s->at++) {
        if (s->to) s->to[s->at] = (uint8_t)(value >> 8 * bytes);
        result = result << 8 | (s->to ? s->to : s->from)[s->at];
    }
    return result;
}

#define SERIALIZE(s, field) ((field) = (__typeof__(field))serialize_number(s, field, sizeof(field)))

static void serialize_text(serializer *s, char *text, size_t room) {
    size_t length = serialize_number(s, strlen(text), 2);
    s->has_failed |= length >= room;
    if (s->has_failed) return;
    for (size_t i = 0; i < length; i++) text[i] = (char)serialize_number(s, (uint8_t)text[i], 1);
    text[length] = 0;
}

static void serialize_area(serializer *s, work_unit *area) {
    SERIALIZE(s, area->x), SERIALIZE(s, area->y), SERIALIZE(s, area->width), SERIALIZE(s, area->height);
}

/* The magic and the protocol version. They follow the original protocol's empty payload, so their absence means version
 * 0. */
static void serialize_protocol(serializer *s, uint32_t *protocol) {
    bool is_there = s->to ? *protocol != 0 : s->size >= 2 * sizeof *protocol;
    if (is_there && serialize_number(s, MAGIC, 4) == MAGIC) SERIALIZE(s, *protocol);
}

static void serialize_worker_info(serializer *s, worker_info *info) {
    serialize_protocol(s, &info->protocol);
    if (info->protocol != PROTOCOL) return;
    serialize_text(s, info->kernel_id, sizeof info->kernel_id);
    serialize_text(s, info->name, sizeof info->name);
    serialize_text(s, info->device, sizeof info->device);
    SERIALIZE(s, info->is_exact), SERIALIZE(s, info->min_paths), SERIALIZE(s, info->unit_microseconds);
}

static void serialize_sums(serializer *s, packet *p) {
    SERIALIZE(s, p->sums.count);
    s->has_failed |= p->sums.count == 0 || p->sums.count > MAX_HELD_UNITS;
    for (uint32_t i = 0; i < p->sums.count && !s->has_failed; i++) SERIALIZE(s, p->sums.leases[i]);
    serialize_area(s, &p->sums.area);
    SERIALIZE(s, p->sums.rays), SERIALIZE(s, p->sums.nonfinite);
}

static void serialize_fields(serializer *s, packet *p) {
    if (p->id >= PACKET_JOB && p->id <= PACKET_FILM && p->id != PACKET_GOODBYE) SERIALIZE(s, p->job);
    switch (p->id) {
    case PACKET_JOIN: serialize_worker_info(s, &p->join); break;
    case PACKET_WELCOME: serialize_protocol(s, &p->protocol); break;
    case PACKET_TILE_REQUEST:
    case PACKET_TILE:
        SERIALIZE(s, p->tile.id), SERIALIZE(s, p->tile.sample);
        SERIALIZE(s, p->tile.start_x), SERIALIZE(s, p->tile.start_y), SERIALIZE(s, p->tile.end_x),
            SERIALIZE(s, p->tile.end_y);
        break;
    case PACKET_SCENE:
        SERIALIZE(s, p->scene_size);
        s->has_failed |= s->from && p->scene_size > s->size - s->at;
        break;
    case PACKET_STATE: SERIALIZE(s, p->is_rendering); break;
    case PACKET_REFUSAL: serialize_text(s, p->reason, sizeof p->reason); break;
    case PACKET_JOB:
        serialize_area(s, &p->film.window);
        SERIALIZE(s, p->film.pipeline), SERIALIZE(s, p->film.submission_microseconds);
        break;
    case PACKET_FETCH_ARRAYS: SERIALIZE(s, p->arrays); break;
    case PACKET_PIECE: SERIALIZE(s, p->piece.array), SERIALIZE(s, p->piece.number); break;
    case PACKET_UNIT:
        SERIALIZE(s, p->unit.lease);
        serialize_area(s, &p->unit.area);
        SERIALIZE(s, p->unit.area.first_sample), SERIALIZE(s, p->unit.area.sample_count);
        break;
    case PACKET_TRACED: SERIALIZE(s, p->unit.lease), SERIALIZE(s, p->unit.microseconds); break;
    case PACKET_SUMS: serialize_sums(s, p); break;
    case PACKET_PROGRESS:
        SERIALIZE(s, p->progress.millionths), SERIALIZE(s, p->progress.milliseconds_left);
        SERIALIZE(s, p->progress.paths_a_second);
        break;
    default: break;
    }
}

static void serialize_header(serializer *s, frame_header *header) {
    SERIALIZE(s, header->id), SERIALIZE(s, header->size);
}

frame_header frame_header_read(const uint8_t bytes[FRAME_HEADER_SIZE]) {
    frame_header header = {0};
    serialize_header(&(serializer){.from = bytes, .size = FRAME_HEADER_SIZE}, &header);
    return header;
}

frame_start packet_encode(const packet *p) {
    frame_start start;
    packet copy = *p;
    serializer fields = {.to = start.bytes + FRAME_HEADER_SIZE, .size = MAX_FIELD_BYTES};
    serialize_fields(&fields, &copy);
    serialize_header(&(serializer){.to = start.bytes, .size = FRAME_HEADER_SIZE},
                     &(frame_header){p->id, (uint32_t)(fields.at + p->bulk_size)});
    start.size = FRAME_HEADER_SIZE + fields.at;
    return start;
}

bool packet_decode(frame_header header, const uint8_t *payload, packet *p) {
    memset(p, 0, sizeof *p);
    p->id = header.id;
    serializer fields = {.from = payload, .size = header.size};
    serialize_fields(&fields, p);
    p->bulk = payload + fields.at;
    p->bulk_size = header.size - fields.at;
    return !fields.has_failed;
}

packet packet_refusal(const char *format, ...) {
    packet refusal = {.id = PACKET_REFUSAL};
    va_list arguments;
    va_start(arguments, format);
    c_locale_vsnprintf(refusal.reason, sizeof refusal.reason, format, arguments);
    va_end(arguments);
    return refusal;
}
