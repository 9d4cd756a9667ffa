/* Constant propagation and reachability over SPIR-V. One pass is enough, since glslang puts each block after all its
 * predecessors, except for loops' back edges. */
#include "device/vulkan/prune.h"

#include "device/vulkan/spirv.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* What is known of an id: a constant's value or, for a block, that it is reachable. */
typedef struct fact {
    bool is_known;
    uint32_t value;
} fact;

typedef struct pruner {
    fact *facts;
    uint32_t features, void_type;
    bool is_reached; /* the current block is reachable */
    bool is_entry;   /* the next block is a function's first */
} pruner;

static const fact unknown = {false, 0};
static fact known(uint32_t value) { return (fact){true, value}; }
static bool is(fact boolean, bool value) { return boolean.is_known && boolean.value == value; }

static fact evaluate(const fact *facts, uint32_t operation, const uint32_t *operands) {
    switch (operation) {
    case OP_LOGICAL_NOT: return (fact){facts[operands[0]].is_known, !facts[operands[0]].value};
    case OP_LOGICAL_OR:
    case OP_LOGICAL_AND: {
        bool decider = operation == OP_LOGICAL_OR;
        if (is(facts[operands[0]], decider) || is(facts[operands[1]], decider)) return known(decider);
        return facts[operands[0]].is_known ? facts[operands[1]] : unknown;
    }
    case OP_NOT_EQUAL:
    case OP_BITWISE_AND: {
        fact a = facts[operands[0]], b = facts[operands[1]];
        return (fact){a.is_known && b.is_known, operation == OP_NOT_EQUAL ? a.value != b.value : a.value & b.value};
    }
    default: return unknown;
    }
}

/* glslang has a phi only for `a && b` and `a || b`: it is `a` from the first block, or `b` from the second. */
static fact evaluate_phi(const fact *facts, const uint32_t *pairs, uint32_t count) {
    if (count != 2) return unknown;
    fact a = facts[pairs[0]];
    if (!facts[pairs[3]].is_known) return a;
    return a.is_known ? facts[pairs[2]] : unknown;
}

static void reach(pruner *p, uint32_t block) { p->facts[block].is_known |= p->is_reached; }

static void learn(pruner *p, const uint32_t *words, uint32_t operation, uint32_t length) {
    fact *facts = p->facts;
    switch (operation) {
    case OP_TYPE_VOID: p->void_type = words[1]; break;
    case OP_CONSTANT: facts[words[2]] = known(words[3]); break;
    case OP_SPEC_CONSTANT: facts[words[2]] = known(p->features); break;
    case OP_SPEC_CONSTANT_OP: facts[words[2]] = evaluate(facts, words[3], &words[4]); break;
    case OP_LOGICAL_OR:
    case OP_LOGICAL_AND:
    case OP_LOGICAL_NOT: facts[words[2]] = evaluate(facts, operation, &words[3]); break;
    case OP_PHI: facts[words[2]] = evaluate_phi(facts, &words[3], (length - 3) / 2); break;
    case OP_FUNCTION: p->is_entry = true; break;
    case OP_LABEL:
        p->is_reached = facts[words[1]].is_known |= p->is_entry;
        p->is_entry = false;
        break;
    case OP_BRANCH: reach(p, words[1]); break;
    case OP_BRANCH_CONDITIONAL:
        if (!is(facts[words[1]], false)) reach(p, words[2]);
        if (!is(facts[words[1]], true)) reach(p, words[3]);
        break;
    case OP_SWITCH:
        for (uint32_t i = 2; i < length; i += 2) reach(p, words[i]);
        break;
    default: break;
    }
}

/* Copies an instruction, dropping a call in unreachable code. Returns the end of the output. */
static uint32_t *copy_instruction(const pruner *p, const uint32_t *words, uint32_t operation, uint32_t length,
                                  uint32_t *to) {
    if (operation != OP_FUNCTION_CALL || p->is_reached) return mempcpy(to, words, length * sizeof *words);
    const uint32_t undefined[] = {3 << 16 | OP_UNDEF, words[1], words[2]};
    return words[1] == p->void_type ? to : mempcpy(to, undefined, sizeof undefined);
}

uint32_t *spirv_prune(const uint32_t *words, size_t *size, uint32_t features) {
    pruner p = {.facts = calloc(words[ID_BOUND_WORD], sizeof(fact)), .features = features};
    uint32_t *pruned = p.facts ? malloc(*size) : NULL;
    if (pruned) {
        uint32_t *to = mempcpy(pruned, words, HEADER_WORDS * sizeof *words);
        for (const uint32_t *at = words + HEADER_WORDS; at < words + *size / sizeof *words; at += *at >> 16) {
            learn(&p, at, *at & 0xffff, *at >> 16);
            to = copy_instruction(&p, at, *at & 0xffff, *at >> 16, to);
        }
        *size = (size_t)(to - pruned) * sizeof *words;
    }
    free(p.facts);
    return pruned;
}
