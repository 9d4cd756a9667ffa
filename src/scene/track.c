/* Step, linear and cubic Hermite interpolation of keyframes. */
#include "scene/track.h"

#include <math.h>
#include <stdlib.h>

/* After this many bisections, an arc and its chord are equal in double precision. */
enum { ARC_HALVINGS = 18 };

typedef double dvec4 __attribute__((ext_vector_type(4), aligned(16)));

/* A time, as a `fraction` of the way from `key` to the next key, `span` seconds later. The fraction is 0 if there is
 * nothing to interpolate. */
typedef struct key_interval {
    size_t key;
    double fraction, span;
} key_interval;

static key_interval find_interval(const track *keys, float seconds) {
    size_t key = 0, next = keys->key_count;
    while (next - key > 1) {
        size_t middle = key + (next - key) / 2;
        *(keys->times[middle] <= seconds ? &key : &next) = middle;
    }
    if (keys->interpolation == TRACK_STEP || next == keys->key_count || seconds <= keys->times[key])
        return (key_interval){.key = key};
    double start = keys->times[key], span = keys->times[next] - start;
    return (key_interval){key, (seconds - start) / span, span};
}

double track_evaluate(const track *keys, float seconds, size_t component) {
    key_interval interval = find_interval(keys, seconds);
    size_t width = keys->width;
    bool is_cubic = keys->interpolation == TRACK_CUBIC;
    const float *value = keys->values + (is_cubic ? 3 * interval.key + 1 : interval.key) * width + component;
    double t = interval.fraction, s = 1 - t;
    if (t == 0) return *value;
    if (!is_cubic) return s * value[0] + t * value[width];
    double out_tangent = value[width] * interval.span, in_tangent = value[2 * width] * interval.span;
    return s * s * ((1 + 2 * t) * value[0] + t * out_tangent) +
           t * t * ((1 + 2 * s) * value[3 * width] - s * in_tangent);
}

static double dot(dvec4 a, dvec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

static dvec4 unit(dvec4 a) {
    double length = sqrt(dot(a, a));
    return length > 0 ? a / length : (dvec4){0, 0, 0, 1};
}

/* Slerp by repeated bisection. It needs no sine, whose result differs between C libraries. */
static dvec4 slerp(dvec4 from, dvec4 to, double fraction) {
    if (dot(from, to) < 0) to = -to;
    for (int i = 0; i < ARC_HALVINGS; i++) {
        bool is_late = fraction >= 0.5;
        *(is_late ? &from : &to) = unit(from + to);
        fraction = 2 * fraction - is_late;
    }
    return from + (to - from) * fraction;
}

void track_evaluate_rotation(const track *keys, float seconds, double rotation[4]) {
    key_interval interval = find_interval(keys, seconds);
    if (keys->interpolation == TRACK_LINEAR && interval.fraction > 0) {
        const float *q = keys->values + 4 * interval.key;
        dvec4 turned =
            slerp(unit((dvec4){q[0], q[1], q[2], q[3]}), unit((dvec4){q[4], q[5], q[6], q[7]}), interval.fraction);
        for (int i = 0; i < 4; i++) rotation[i] = turned[i];
    } else {
        for (size_t i = 0; i < 4; i++) rotation[i] = track_evaluate(keys, seconds, i);
    }
}

void track_free(track *keys) {
    free(keys->times);
    free(keys->values);
    *keys = (track){0};
}
