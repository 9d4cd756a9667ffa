/* Each layout is stated once, and serves for reading and for writing. */
#include "cluster/packet.h"

#include "base/spelling.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAGIC = 0x5255544c /* RUTL */ };

typedef struct wire {
    const uint8_t *from; /* when reading */
    uint8_t *to;         /* when writing */
    size_t at, size;
    bool has_failed;
} wire;

static uint64_t carry_number(wire *w, uint64_t value, size_t bytes) {
    w->has_failed |= bytes > w->size - w->at;
    if (w->has_failed) return 0;
    uint64_t carried = 0;
    for (; bytes-- > 0; w->at++) {
        if (w->to) w->to[w->at] = (uint8_t)(value >> 8 * bytes);
        carried = carried << 8 | (w->to ? w->to : w->from)[w->at];
    }
    return carried;
}

#define CARRY(w, field) ((field) = (__typeof__(field))carry_number(w, field, sizeof(field)))

static void carry_text(wire *w, char *text, size_t room) {
    size_t length = carry_number(w, strlen(text), 2);
    w->has_failed |= length >= room;
    if (w->has_failed) return;
    for (size_t i = 0; i < length; i++) text[i] = (char)carry_number(w, (uint8_t)text[i], 1);
    text[length] = 0;
}

static void carry_area(wire *w, work_unit *area) {
    CARRY(w, area->x), CARRY(w, area->y), CARRY(w, area->width), CARRY(w, area->height);
}

/* It rides where the original has nothing. */
static void carry_protocol(wire *w, uint32_t *protocol) {
    bool is_there = w->to ? *protocol != 0 : w->size >= 2 * sizeof *protocol;
    if (is_there && carry_number(w, MAGIC, 4) == MAGIC) CARRY(w, *protocol);
}

static void carry_card(wire *w, worker_card *card) {
    carry_protocol(w, &card->protocol);
    if (card->protocol != PROTOCOL) return;
    carry_text(w, card->kernel_id, sizeof card->kernel_id);
    carry_text(w, card->name, sizeof card->name);
    carry_text(w, card->device, sizeof card->device);
    CARRY(w, card->is_exact), CARRY(w, card->fewest_paths), CARRY(w, card->unit_microseconds);
}

static void carry_sums(wire *w, packet *p) {
    CARRY(w, p->sums.count);
    w->has_failed |= p->sums.count == 0 || p->sums.count > MOST_HELD_UNITS;
    for (uint32_t i = 0; i < p->sums.count && !w->has_failed; i++) CARRY(w, p->sums.leases[i]);
    carry_area(w, &p->sums.area);
    CARRY(w, p->sums.rays), CARRY(w, p->sums.nonfinite);
}

static void carry_fields(wire *w, packet *p) {
    if (p->id >= PACKET_JOB && p->id <= PACKET_SUMS) CARRY(w, p->job);
    switch (p->id) {
    case PACKET_JOIN: carry_card(w, &p->join); break;
    case PACKET_WELCOME: carry_protocol(w, &p->protocol); break;
    case PACKET_TILE_REQUEST:
    case PACKET_TILE:
        CARRY(w, p->tile.id), CARRY(w, p->tile.sample);
        CARRY(w, p->tile.start_x), CARRY(w, p->tile.start_y), CARRY(w, p->tile.end_x), CARRY(w, p->tile.end_y);
        break;
    case PACKET_SCENE:
        CARRY(w, p->scene_size);
        w->has_failed |= w->from && p->scene_size > w->size - w->at;
        break;
    case PACKET_STATE: CARRY(w, p->is_rendering); break;
    case PACKET_REFUSAL: carry_text(w, p->reason, sizeof p->reason); break;
    case PACKET_JOB:
        carry_area(w, &p->film.window);
        CARRY(w, p->film.pipeline), CARRY(w, p->film.submission_microseconds);
        break;
    case PACKET_FETCH_ARRAYS: CARRY(w, p->arrays); break;
    case PACKET_PIECE: CARRY(w, p->piece.array), CARRY(w, p->piece.number); break;
    case PACKET_UNIT:
        CARRY(w, p->unit.lease);
        carry_area(w, &p->unit.area);
        CARRY(w, p->unit.area.first_sample), CARRY(w, p->unit.area.sample_count);
        break;
    case PACKET_TRACED: CARRY(w, p->unit.lease), CARRY(w, p->unit.microseconds); break;
    case PACKET_SUMS: carry_sums(w, p); break;
    default: break;
    }
}

static void carry_header(wire *w, frame_header *header) { CARRY(w, header->id), CARRY(w, header->size); }

frame_header frame_header_read(const uint8_t bytes[FRAME_HEADER_SIZE]) {
    frame_header header = {0};
    carry_header(&(wire){.from = bytes, .size = FRAME_HEADER_SIZE}, &header);
    return header;
}

frame_start packet_encode(const packet *p) {
    frame_start start;
    packet copy = *p;
    wire fields = {.to = start.bytes + FRAME_HEADER_SIZE, .size = MOST_FIELD_BYTES};
    carry_fields(&fields, &copy);
    carry_header(&(wire){.to = start.bytes, .size = FRAME_HEADER_SIZE},
                 &(frame_header){p->id, (uint32_t)(fields.at + p->bulk_size)});
    start.size = FRAME_HEADER_SIZE + fields.at;
    return start;
}

bool packet_decode(frame_header header, const uint8_t *payload, packet *p) {
    memset(p, 0, sizeof *p);
    p->id = header.id;
    wire fields = {.from = payload, .size = header.size};
    carry_fields(&fields, p);
    p->bulk = payload + fields.at;
    p->bulk_size = header.size - fields.at;
    return !fields.has_failed;
}

packet packet_refusal(const char *format, ...) {
    packet refusal = {.id = PACKET_REFUSAL};
    va_list arguments;
    va_start(arguments, format);
    spell_from(refusal.reason, sizeof refusal.reason, format, arguments);
    va_end(arguments);
    return refusal;
}
