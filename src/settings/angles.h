/* The sides from which a subject can be shown: the items of the option "angles". */
#ifndef SETTINGS_ANGLES_H
#define SETTINGS_ANGLES_H

#include <stdbool.h>
#include <stddef.h>

#define HERO_ANGLE "hero"
#define NAMED_ANGLES HERO_ANGLE "|front|back|left|right|top|bottom"
#define MAX_ELEVATION 90

/* A zeroed one is the hero angle, which is the view that the scene has anyway. */
typedef struct view_angle {
    bool is_fixed;
    float azimuth, elevation;
} view_angle;

bool is_orbit(double azimuth, double elevation);

/* Reads one of NAMED_ANGLES, or AZ:EL in degrees, from the first `length` bytes of `text`. */
bool parse_angle(const char *text, size_t length, view_angle *angle);

#endif
