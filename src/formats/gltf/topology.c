/* Expands triangle strips and fans, and drops unused vertices. */
#include "formats/gltf/topology.h"

#include <stdlib.h>
#include <string.h>

size_t gltf_triangle_count(gltf_mode mode, size_t index_count) {
    if (index_count < 3) return 0;
    return mode == GLTF_TRIANGLES ? index_count / 3 : index_count - 2;
}

void gltf_to_triangle_list(gltf_mode mode, uint32_t *indices, size_t triangle_count) {
    if (mode == GLTF_TRIANGLES) return;
    /* Go backwards, so that no index is overwritten before its last use. */
    for (size_t i = triangle_count; i-- > 0;) {
        const uint32_t strip[3] = {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]};
        const uint32_t fan[3] = {indices[i + 1], indices[i + 2], indices[0]};
        memcpy(indices + 3 * i, mode == GLTF_TRIANGLE_STRIP ? strip : fan, sizeof strip);
    }
}

enum { BLOCK_VERTICES = 32 };

typedef struct vertex_block {
    uint32_t used;        /* a bit for each vertex */
    uint32_t used_before; /* the number of used vertices in all earlier blocks */
} vertex_block;

static uint32_t bit_of(uint32_t vertex) { return 1u << vertex % BLOCK_VERTICES; }

static uint32_t rank_among_used(const vertex_block *blocks, uint32_t vertex) {
    const vertex_block *block = &blocks[vertex / BLOCK_VERTICES];
    return block->used_before + (uint32_t)__builtin_popcount(block->used & (bit_of(vertex) - 1));
}

gltf_selection gltf_select_used(gltf_document *document, uint32_t *indices, size_t index_count, size_t vertex_count) {
    size_t block_count = vertex_count / BLOCK_VERTICES + 1;
    vertex_block *blocks = gltf_allocate(document, block_count, sizeof *blocks);
    if (!blocks) return (gltf_selection){0};
    for (size_t i = 0; i < index_count; i++) blocks[indices[i] / BLOCK_VERTICES].used |= bit_of(indices[i]);

    gltf_selection used = {0};
    for (size_t i = 0; i < block_count; i++) {
        blocks[i].used_before = (uint32_t)used.count;
        used.count += (size_t)__builtin_popcount(blocks[i].used);
    }
    if (used.count < vertex_count) used.elements = gltf_allocate(document, used.count, sizeof *used.elements);
    for (size_t i = 0; used.elements && i < index_count; i++) {
        uint32_t rank = rank_among_used(blocks, indices[i]);
        used.elements[rank] = indices[i];
        indices[i] = rank;
    }
    free(blocks);
    return used;
}
