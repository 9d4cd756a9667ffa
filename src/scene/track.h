/* A keyframe track: a glTF animation sampler. */
#ifndef SCENE_TRACK_H
#define SCENE_TRACK_H

#include <stdbool.h>
#include <stddef.h>

typedef enum track_interpolation { TRACK_LINEAR, TRACK_STEP, TRACK_CUBIC } track_interpolation;

typedef struct track {
    track_interpolation interpolation;
    size_t key_count, width; /* at least one key, of `width` numbers */
    float *times;            /* in seconds, non-decreasing */
    float *values;           /* a cubic key is its in-tangent, its value and its out-tangent */
} track;

/* One component of the track's value. Outside its keys, a track holds the first or the last value. */
double track_evaluate(const track *keys, float seconds, size_t component);

/* The track's value as a quaternion x, y, z, w, not normalised. Linear keys use slerp along the shorter arc. */
void track_evaluate_rotation(const track *keys, float seconds, double rotation[4]);

void track_free(track *keys);

#endif
