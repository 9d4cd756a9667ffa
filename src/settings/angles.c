#include "settings/angles.h"

#include "base/numbers.h"
#include "scene/limits.h"
#include "settings/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool is_orbit(double azimuth, double elevation) {
    return fabs(azimuth) <= MAX_DEGREES && fabs(elevation) <= MAX_ELEVATION;
}

bool parse_angle(const char *text, size_t length, view_angle *angle) {
    static const view_angle named[] = {{0},           {true, 0, 0},  {true, 180, 0}, {true, -90, 0},
                                       {true, 90, 0}, {true, 0, 90}, {true, 0, -90}};
    char item[64];
    if (length >= sizeof item) return false;
    snprintf(item, sizeof item, "%.*s", (int)length, text);
    unsigned index;
    if (parse_choice(item, NAMED_ANGLES, &index)) {
        *angle = named[index];
        return true;
    }
    char *colon = strchr(item, ':');
    if (!colon) return false;
    *colon = ',';
    double degrees[2];
    if (parse_numbers(item, 2, degrees) != 2 || !is_orbit(degrees[0], degrees[1])) return false;
    *angle = (view_angle){true, (float)degrees[0], (float)degrees[1]};
    return true;
}
