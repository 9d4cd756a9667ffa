/* As much of SPIR-V as is needed to edit glslang's output. The numbers are those of the specification's section 3. */
#ifndef DEVICE_VULKAN_SPIRV_H
#define DEVICE_VULKAN_SPIRV_H

enum { ID_BOUND_WORD = 3, HEADER_WORDS = 5 };

/* Opcodes. An instruction's first word has its length in the high 16 bits, and the opcode in the low 16. */
enum {
    OP_UNDEF = 1,
    OP_TYPE_VOID = 19,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_STRUCT = 30,
    OP_TYPE_POINTER = 32,
    OP_CONSTANT = 43,
    OP_SPEC_CONSTANT = 50,
    OP_SPEC_CONSTANT_OP = 52,
    OP_FUNCTION = 54,
    OP_FUNCTION_CALL = 57,
    OP_LOAD = 61,
    OP_ACCESS_CHAIN = 65,
    OP_LOGICAL_OR = 166,
    OP_LOGICAL_AND = 167,
    OP_LOGICAL_NOT = 168,
    OP_NOT_EQUAL = 171,
    OP_BITWISE_AND = 199,
    OP_PHI = 245,
    OP_LABEL = 248,
    OP_BRANCH = 249,
    OP_BRANCH_CONDITIONAL = 250,
    OP_SWITCH = 251,
};

enum { ACCESS_VOLATILE = 1 };

#endif
