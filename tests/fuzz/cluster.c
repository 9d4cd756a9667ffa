/* Fuzz targets for what a cluster's peers send each other: packets, and staged arrays. */
#include "fuzz/targets.h"

#include "cluster/bulk.h"
#include "cluster/packet.h"
#include "cluster/scene_transfer.h"
#include "settings/presets.h"
#include "stage/validate/validate.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 4, HEIGHT = 3, PIXELS = WIDTH * HEIGHT, MAX_CHANNELS = 15 };
static const work_unit frame_area = {0, 0, WIDTH, HEIGHT};

/* ---- Packets ---- */

static void check_round_trip(const packet *p) {
    frame_start first = packet_encode(p);
    packet again;
    uint32_t size = (uint32_t)(first.size - FRAME_HEADER_SIZE);
    if (p->id == PACKET_SCENE) return; /* whose fields count its bulk */
    if (!packet_decode((frame_header){p->id, size}, first.bytes + FRAME_HEADER_SIZE, &again) || again.job != p->job)
        abort();
}

static void take_bulk(const packet *p, array_cache *cache) {
    manifest m;
    pixel_list pixels = {0};
    uint64_t sums[PIXELS * MAX_CHANNELS];
    if (p->id == PACKET_JOB && manifest_read(p->bulk, p->bulk_size, &m, NULL) == RUTILE_OK)
        array_cache_expect(cache, &m, NULL);
    if (p->id == PACKET_PIECE)
        array_cache_add_piece(cache, p->piece.array, p->piece.number, p->bulk, p->bulk_size, NULL);
    if (p->id == PACKET_UNIT && area_holds(frame_area, p->unit.area))
        mask_unpack(p->unit.area, p->bulk, p->bulk_size, &pixels, NULL);
    if (p->id == PACKET_SUMS && area_holds(frame_area, p->sums.area)) {
        ZSTD_DCtx *context = ZSTD_createDCtx();
        sums_unpack(context, p->bulk, p->bulk_size, sums, sums_size(p->sums.area, MAX_CHANNELS));
        ZSTD_freeDCtx(context);
    }
    free(pixels.items);
}

/* The input is a stream of frames. */
void fuzz_packets(const char *name, byte_span input) {
    array_cache cache = {.limit = 1 << 24};
    while (input.size >= FRAME_HEADER_SIZE) {
        frame_header header = frame_header_read(input.bytes);
        header.size = (uint32_t)MIN(header.size, input.size - FRAME_HEADER_SIZE);
        uint8_t *payload = array_copy(input.bytes + FRAME_HEADER_SIZE, header.size, 1);
        packet p;
        if (packet_decode(header, payload, &p)) {
            check_round_trip(&p);
            take_bulk(&p, &cache);
        }
        free(payload);
        input.bytes += FRAME_HEADER_SIZE + header.size;
        input.size -= FRAME_HEADER_SIZE + header.size;
    }
    staged_scene staged;
    if (scene_transfer_assemble(&cache, &staged, NULL) == RUTILE_OK) stage_free(&staged);
    array_cache_free(&cache);
}

/* ---- Staged arrays ---- */

static const char *const sample_paths[] = {"things.toml", "stones.toml", "lettering.toml"};

static rutile_scene *scenes[COUNT_OF(sample_paths)];

/* fontconfig links its data by offsets, so LeakSanitizer would report what a live scene holds of it as leaked. */
static void destroy_scenes(void) {
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        rutile_scene_destroy(scenes[i]);
        scenes[i] = NULL;
    }
}

static const staged_scene *sample(size_t index) {
    static staged_scene staged[COUNT_OF(sample_paths)];
    if (scenes[index]) return &staged[index];
    fuzz_folder();
    atexit(destroy_scenes);
    rutile_settings *settings = fuzz_settings();
    if (rutile_scene_open(sample_paths[index], settings, &scenes[index], NULL) != RUTILE_OK) abort();
    rutile_settings_destroy(settings);
    rutile_render_desc desc = fuzz_render_desc(scenes[index]);
    desc.transmissive_shadows = RUTILE_ON;
    desc.aovs = 1u << RUTILE_AOV_ID;
    desc = preset_applied(desc);
    if (stage_create(scenes[index], &desc, &staged[index], NULL) != RUTILE_OK) abort();
    return &staged[index];
}

typedef struct __attribute__((packed)) damage {
    uint8_t array;     /* past the last array, it means the job */
    uint8_t operation; /* the value replaces a word, is added to it, or is taken off the array's count */
    uint16_t word;
    uint32_t value;
} damage;

typedef struct word_run {
    uint32_t *words;
    size_t *count, item_words;
} word_run;

static void corrupt(word_run run, damage d) {
    if (*run.count == 0) return;
    uint32_t *word = &run.words[d.word % (*run.count * run.item_words)];
    if (d.operation % 3 == 2) *run.count -= MIN(d.value, *run.count);
    if (d.operation % 3 < 2) *word = d.operation % 3 == 0 ? d.value : *word + d.value;
}

static void trace(const staged_scene *staged) {
    uint64_t sums[PIXELS * MAX_CHANNELS] = {0};
    uint32_t pixels[PIXELS];
    for (uint32_t i = 0; i < PIXELS; i++) pixels[i] = i / WIDTH << 16 | i % WIDTH;
    device *cpu;
    if (device_open("cpu", 1, &cpu, NULL) != RUTILE_OK) abort();
    if (cpu->kind->load(cpu, &(device_job){staged, {frame_area, staged->job.film_channels, sums}}, NULL) == RUTILE_OK)
        cpu->kind->trace(cpu, (pixel_work){pixels, PIXELS, 0, 4}, &(trace_stats){0}, NULL);
    cpu->kind->close(cpu);
}

/* The first byte picks a scene, and the rest says how to corrupt it. Whatever passes validation must be safe to
 * trace. */
void fuzz_arrays(const char *name, byte_span input) {
    if (input.size == 0) return;
    staged_scene s = *sample(input.bytes[0] % COUNT_OF(sample_paths));
    s.warnings = (warning_list){0};
    s.instance_nodes.items = s.world_part_nodes.items = NULL; /* the sample owns them, and a worker has none */
#define OWN_COPY(type, name)                                                                   \
    s.name.items = s.name.count ? array_copy(s.name.items, s.name.count, sizeof(type)) : NULL; \
    s.name.capacity = s.name.count;
    TRANSFERRED_ARRAYS(OWN_COPY)
#define WORDS_OF(type, name) {(uint32_t *)s.name.items, &s.name.count, sizeof(type) / 4},
    const word_run runs[] = {TRANSFERRED_ARRAYS(WORDS_OF){(uint32_t *)&s.job, &(size_t){1}, sizeof s.job / 4},
                             {(uint32_t *)&s.rigid, &(size_t){1}, sizeof s.rigid / 4}};
    for (size_t at = 1; at + sizeof(damage) <= input.size; at += sizeof(damage)) {
        damage d;
        memcpy(&d, input.bytes + at, sizeof d);
        corrupt(runs[d.array % COUNT_OF(runs)], d);
    }
#define CUT_TO_COUNT(type, name) \
    if (s.name.count < s.name.capacity) s.name.items = reallocarray(s.name.items, MAX(s.name.count, 1), sizeof(type));
    TRANSFERRED_ARRAYS(CUT_TO_COUNT)
    if (check_staged_scene(&s, NULL) == RUTILE_OK) trace(&s);
    stage_free(&s);
}
