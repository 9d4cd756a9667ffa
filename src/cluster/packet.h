/* The wire protocol between a server and its workers. A frame is a 16-bit id, a 32-bit length and that many bytes;
 * numbers are big-endian. The ids below 32, and their payloads, are those of the original protocol, which ignores
 * unknown ids and bytes after a payload; original.h has its session.
 *
 *     worker                              server
 *     JOIN          ──▶                                  who it is
 *                   ◀──  WELCOME or REFUSAL
 *                   ◀──  JOB, STATE                      with the manifest of the scene
 *     FETCH_ARRAYS  ──▶                                  those that it lacks
 *                   ◀──  PIECE                           of those, compressed
 *     READY         ──▶
 *                   ◀──  UNIT                            several at a time
 *     TRACED        ──▶                                  for each
 *     SUMS          ──▶                                  of all that it has traced since the last
 *                   ◀──  CANCEL                          it drops its units and sums, and says READY again
 *                   ◀──  STATE, and in the end GOODBYE
 *
 * A picture that one worker traces whole takes the place of a job:
 *
 *                   ◀──  PICTURE                         a picture_request
 *     FETCH_ARRAYS  ──▶
 *                   ◀──  PIECE
 *     PROGRESS      ──▶                                  several times a second, from PICTURE to FILM
 *     FILM          ──▶                                  the packed result; empty after a CANCEL */
#ifndef CLUSTER_PACKET_H
#define CLUSTER_PACKET_H

#include "device/device.h"

typedef enum packet_id {
    PACKET_JOIN = 0,
    PACKET_WELCOME = 1,
    PACKET_TILE_REQUEST = 2,
    PACKET_STATE = 3,
    PACKET_CANCEL = 4,
    PACKET_TILE = 5,
    PACKET_FETCH_SCENE = 8,
    PACKET_SCENE = 9,
    PACKET_REFUSAL = 32, /* ends the connection, from either side; the same in every version */
    PACKET_JOB = 33,
    PACKET_FETCH_ARRAYS = 34,
    PACKET_PIECE = 35,
    PACKET_READY = 36,
    PACKET_UNIT = 37,
    PACKET_TRACED = 38,
    PACKET_SUMS = 39,
    PACKET_GOODBYE = 40,
    PACKET_PICTURE = 41,
    PACKET_PROGRESS = 42,
    PACKET_FILM = 43,
} packet_id;

enum {
    PROTOCOL = 1, /* the original is 0 */
    FRAME_HEADER_SIZE = 6,
    MAX_FIELD_BYTES = 2048, /* the size limit of a packet's fields, before its bulk */
    MAX_HELD_UNITS = 64,    /* units leased to one worker, traced or not */
    NAME_SIZE = 72,
    REASON_SIZE = 1024,
};

typedef struct worker_info {
    uint32_t protocol; /* the other fields are valid only if this is PROTOCOL */
    char kernel_id[NAME_SIZE], name[NAME_SIZE], device[DEVICE_ID_SIZE];
    bool is_exact;
    uint32_t min_paths, unit_microseconds;
} worker_info;

typedef struct packet {
    uint16_t id;
    uint32_t job; /* the job's number, in PACKET_JOB to PACKET_SUMS and PACKET_PICTURE to PACKET_FILM */
    union {
        worker_info join;
        uint32_t protocol; /* of a welcome */
        struct {
            uint32_t id, sample, start_x, start_y, end_x, end_y;
        } tile;              /* a tile, whose bulk has its pixels, or a tile request */
        uint32_t scene_size; /* bytes of JSON at the start of the bulk */
        uint16_t is_rendering;
        char reason[REASON_SIZE];
        struct {
            work_unit window;
            uint32_t pipeline, submission_microseconds;
        } film;          /* of a job, whose bulk is the manifest */
        uint64_t arrays; /* the arrays to fetch, one bit each */
        struct {
            uint32_t array, number;
        } piece;
        struct {
            uint64_t lease;
            work_unit area;        /* of a unit, whose bulk has a bit for each pixel unless all of them run */
            uint64_t microseconds; /* the tracing time, in a TRACED */
        } unit;
        struct {
            uint32_t count;
            uint64_t leases[MAX_HELD_UNITS];
            work_unit area; /* the bounding rectangle of those units */
            uint64_t rays, nonfinite;
        } sums;
        struct {
            uint32_t millionths; /* of the picture that are traced */
            uint64_t milliseconds_left, paths_a_second;
        } progress;
    };
    const uint8_t *bulk; /* the bytes after the fields */
    size_t bulk_size;
} packet;

typedef struct frame_header {
    uint16_t id;
    uint32_t size;
} frame_header;

frame_header frame_header_read(const uint8_t bytes[FRAME_HEADER_SIZE]);

/* A frame's header and fields. The bulk is sent after it, and must be shorter than 2^31 bytes. */
typedef struct frame_start {
    uint8_t bytes[FRAME_HEADER_SIZE + MAX_FIELD_BYTES];
    size_t size;
} frame_start;

frame_start packet_encode(const packet *p);

/* Returns false if the payload is short or inconsistent. `bulk` points into the payload. With an unknown id, the whole
 * payload is bulk. */
bool packet_decode(frame_header header, const uint8_t *payload, packet *p);

__attribute__((format(printf, 1, 2))) packet packet_refusal(const char *format, ...);

/* Timeouts: for the handshake, and for the peer to read the last packet before the socket is closed. */
#define HANDSHAKE_SECONDS 10.0
#define LINGER_SECONDS 1.0

#endif
