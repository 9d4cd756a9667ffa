/* Values that change with time, given by keys as in glTF. */
#ifndef SCENE_TRACK_H
#define SCENE_TRACK_H

#include <stdbool.h>
#include <stddef.h>

typedef enum track_interpolation { TRACK_LINEAR, TRACK_STEP, TRACK_CUBIC } track_interpolation;

typedef struct track {
    track_interpolation interpolation;
    size_t key_count, width; /* at least one key, of `width` numbers */
    float *times;            /* never falling */
    float *values;           /* a cubic key is its tangent in, its value and its tangent out */
} track;

/* Before its first key and after its last a track stands still. */
double track_evaluate(const track *keys, float seconds, size_t component);

/* A quaternion x, y, z, w, of any length. Linear keys turn the short way, at a steady rate. */
void track_evaluate_rotation(const track *keys, float seconds, double rotation[4]);

void track_free(track *keys);

#endif
