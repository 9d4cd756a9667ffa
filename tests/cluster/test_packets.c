#include "cluster/bulk.h"
#include "cluster/packet.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static frame_start from_hex(const char *hex) {
    frame_start frame = {0};
    for (int used; sscanf(hex, " %2hhx%n", &frame.bytes[frame.size], &used) == 1; hex += used) frame.size++;
    return frame;
}

/* Decodes from a block of exactly the packet's size, so that a sanitiser sees any read past the end. */
static bool decode(const frame_start *frame, size_t payload_size, packet *p) {
    uint8_t *payload = array_copy(frame->bytes + FRAME_HEADER_SIZE, payload_size, 1);
    bool is_whole = packet_decode((frame_header){frame_header_read(frame->bytes).id, payload_size}, payload, p);
    free(payload);
    return is_whole;
}

static void assert_encodes_to(const packet *p, const char *hex) {
    frame_start expected = from_hex(hex), written = packet_encode(p);
    assert_int_equal(written.size, expected.size);
    assert_memory_equal(written.bytes, expected.bytes, expected.size);
    packet read;
    assert_true(decode(&expected, frame_header_read(expected.bytes).size, &read));
    written = packet_encode(&read);
    assert_memory_equal(written.bytes, expected.bytes, expected.size);
}

TEST(the_examples_of_the_original_protocol) {
    assert_encodes_to(&(packet){.id = PACKET_JOIN}, "0000 00000000");
    assert_encodes_to(&(packet){.id = PACKET_STATE, .is_rendering = 1}, "0003 00000002 0001");
    assert_encodes_to(&(packet){.id = PACKET_TILE_REQUEST, .tile = {1, 0, 32, 0, 64, 32}},
                      "0002 00000018 00000001 00000000 00000020 00000000 00000040 00000020");
}

TEST(what_every_release_must_spell_alike) {
    assert_encodes_to(&(packet){.id = PACKET_JOIN, .join.protocol = 0x77}, "0000 00000008 5255544c 00000077");
    assert_encodes_to(&(packet){.id = PACKET_WELCOME, .protocol = 1}, "0001 00000008 5255544c 00000001");
    assert_encodes_to(&(packet){.id = PACKET_REFUSAL, .reason = "no"}, "0020 00000004 0002 6e6f");
}

TEST(bytes_after_a_payload_are_ignored) {
    frame_start frame = from_hex("0003 00000004 0001 ffff");
    packet p;
    assert_true(decode(&frame, 4, &p));
    assert_int_equal(p.is_rendering, 1);
}

TEST(a_packet_that_is_cut_short_is_refused) {
    static const packet packets[] = {
        {.id = PACKET_JOIN, .join = {PROTOCOL, "kernel", "name", "cpu", true, 1, 2}},
        {.id = PACKET_JOB, .job = 1},
        {.id = PACKET_UNIT, .unit.lease = 1ull << 40},
        {.id = PACKET_SUMS, .sums = {.count = MAX_HELD_UNITS}},
    };
    for (size_t i = 0; i < COUNT_OF(packets); i++) {
        frame_start frame = packet_encode(&packets[i]);
        size_t whole = frame.size - FRAME_HEADER_SIZE;
        packet p;
        for (size_t size = 8; size <= whole; size++) assert_int_equal(decode(&frame, size, &p), size == whole);
    }
}

TEST(whatever_is_read_is_written_back_the_same) {
    random_stream stream = {1};
    uint32_t accepted = 0;
    for (int i = 0; i < 20000; i++) {
        frame_start frame = {.bytes = {0, PACKET_REFUSAL + random_bits(&stream) % 9}};
        size_t size = 1 + random_bits(&stream) % 120;
        for (size_t at = 0; at < size; at++)
            frame.bytes[FRAME_HEADER_SIZE + at] = random_bits(&stream) % 4 ? 0 : random_bits(&stream) % 80;
        packet p;
        if (!decode(&frame, size, &p) || p.id == PACKET_REFUSAL) continue;
        frame_start written = packet_encode(&p);
        assert_int_equal(frame_header_read(written.bytes).size, size);
        assert_memory_equal(written.bytes + FRAME_HEADER_SIZE, frame.bytes + FRAME_HEADER_SIZE, size - p.bulk_size);
        accepted++;
    }
    assert_in_range(accepted, 5000, 19000);
}

TEST(a_mask_gives_back_its_pixels) {
    random_stream stream = {2};
    bulk_bytes mask = {0};
    pixel_list read = {0};
    for (int i = 0; i < 200; i++) {
        work_unit area = {i, 3, 1 + i % 13, 1 + i % 5, 0, 1};
        uint32_t pixels[13 * 5], count = 0;
        for (uint32_t at = 0; at < area.width * area.height; at++)
            if (i % 4 == 0 || random_bits(&stream) % 3)
                pixels[count++] = (area.y + at / area.width) << 16 | (area.x + at % area.width);
        assert_true(mask_pack(area, (pixel_work){pixels, count, 0, 1}, &mask));
        assert_ok(mask_unpack(area, mask.items, mask.count, &read, &test_error));
        assert_int_equal(read.count, count);
        assert_memory_equal(read.items, pixels, count * sizeof *pixels);
    }
    assert_fails(mask_unpack((work_unit){0, 0, 9, 1}, mask.items, 1, &read, &test_error), RUTILE_BAD_FILE, "mask");
    free(mask.items);
    free(read.items);
}
