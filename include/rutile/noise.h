/* Procedural textures, evaluated in world space. docs/noise.md describes them. */
#ifndef RUTILE_NOISE_H
#define RUTILE_NOISE_H

#include "base.h"

#define RUTILE_MAX_NOISE_LAYERS 4u /* on one material */

typedef enum rutile_noise_kind {
    RUTILE_NOISE_NONE = 0,
    RUTILE_NOISE_VALUE = 1,
    RUTILE_NOISE_FBM = 2,
    RUTILE_NOISE_FIBRE = 3,
    RUTILE_NOISE_CRINKLE = 4,
    RUTILE_NOISE_PLANK_WOOD = 5,
    RUTILE_NOISE_WALL_MOTTLE = 6,
    RUTILE_NOISE_GRIME = 7,
    RUTILE_NOISE_SCRATCH = 8,
    RUTILE_NOISE_COAT_WOBBLE = 9,
} rutile_noise_kind;

/* Indices into a layer's `params`. A value of 0 selects the default of the layer's kind. */
typedef enum rutile_noise_param {
    RUTILE_NOISE_AXIS = 0,    /* x, y, z: the direction of fibres and boards; default +X */
    RUTILE_NOISE_STRETCH = 3, /* lengthens the pattern along the axis */
    RUTILE_NOISE_COLOR = 4,   /* the strengths of the effect on colour, roughness and bump; negative: none */
    RUTILE_NOISE_ROUGHNESS = 5,
    RUTILE_NOISE_RELIEF = 6,
    RUTILE_NOISE_TINT = 7,        /* r, g, b of dirt, scratches or late wood */
    RUTILE_NOISE_EXTENT = 10,     /* how much grime or how many scratches, up to 1; a board's length in widths */
    RUTILE_NOISE_LINE_WIDTH = 11, /* of a scratch or a joint, in cells; negative: none */
    RUTILE_NOISE_PARAM_COUNT = 12,
} rutile_noise_param;

typedef struct rutile_noise_layer {
    rutile_noise_kind kind;
    float frequency; /* noise cells per metre; 0: the kind's default */
    float amplitude; /* 0 changes nothing, and 1 is the full effect */
    uint32_t seed;
    float params[RUTILE_NOISE_PARAM_COUNT];
} rutile_noise_layer;

#endif
