/* The traversal in plain vector C, for any processor. */
#include "device/cpu/trace.h"

KERNEL uint32_t movemask(int8 mask) {
    uint32_t bits = 0;
    for (int lane = 0; lane < 8; lane++) bits |= (uint32_t)(mask[lane] != 0) << lane;
    return bits;
}

KERNEL uint32_t compress_store(int8 order, int8 distances, int8 limits, int8 links, int32_t *to_distances,
                               int32_t *to_links) {
    uint32_t count = 0, within = movemask(distances <= limits);
    for (int place = 0; place < 8; place++) {
        int lane = order[place] & 7;
        to_distances[count] = distances[lane];
        to_links[count] = links[lane];
        count += within >> lane & 1;
    }
    return count;
}

#include "device/cpu/traversal.h"

void trace_portable(const trace_batch *batch) { traverse(batch); }
