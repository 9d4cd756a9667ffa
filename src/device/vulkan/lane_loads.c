/* Finds the loads of vector components in SPIR-V. */
#include "device/vulkan/lane_loads.h"

#include "device/vulkan/spirv.h"

#include <stdlib.h>

typedef const uint32_t *instruction;

static uint32_t operation_of(instruction words) { return words ? *words & 0xffff : 0; }

/* Whether an access chain into a buffer ends at a vector's component. `defining` maps each id to its instruction. Such
 * a chain starts with the load of the buffer's address. */
static bool ends_in_a_lane(const instruction *defining, instruction chain) {
    if (operation_of(chain) != OP_ACCESS_CHAIN || operation_of(defining[chain[3]]) != OP_LOAD) return false;
    instruction address = defining[chain[3]], pointer = defining[address[1]], type = defining[pointer[3]];
    for (uint32_t i = 4; i + 1 < *chain >> 16; i++)
        type = defining[type[operation_of(type) == OP_TYPE_STRUCT ? 2 + defining[chain[i]][3] : 2]];
    return operation_of(type) == OP_TYPE_VECTOR;
}

bool spirv_guard_lane_loads(uint32_t *words, size_t size) {
    instruction *defining = calloc(words[ID_BOUND_WORD], sizeof *defining);
    if (!defining) return false;
    for (uint32_t *at = words + HEADER_WORDS; at < words + size / sizeof *words; at += *at >> 16) {
        uint32_t operation = operation_of(at);
        if (operation >= OP_TYPE_VOID && operation <= OP_TYPE_POINTER) defining[at[1]] = at;
        if (operation == OP_CONSTANT || operation == OP_LOAD || operation == OP_ACCESS_CHAIN) defining[at[2]] = at;
        if (operation == OP_LOAD && *at >> 16 > 4 && ends_in_a_lane(defining, defining[at[3]]))
            at[4] |= ACCESS_VOLATILE;
    }
    free(defining);
    return true;
}
