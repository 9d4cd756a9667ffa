/* Parses SVG's numbers, lengths and transforms. */
#include "formats/svg/values.h"

#include "base/numbers.h"

#include <strings.h>

#define DIGITS "0123456789"
#define MAX_NUMBER 1e30
#define FONT_PIXELS 16.0 /* the initial font size of browsers */

typedef struct unit {
    const char *name;
    double size;
} unit;

const char *svg_after_separator(const char *text) {
    text = svg_after_spaces(text);
    return *text == ',' ? svg_after_spaces(text + 1) : text;
}

static bool take_with_unit(const char **text, const unit *units, size_t unit_count, double *value) {
    const char *start = svg_after_spaces(*text), *digits = start + (*start == '+' || *start == '-');
    bool is_hexadecimal = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    if (is_hexadecimal || strspn(digits + (*digits == '.'), DIGITS) == 0) return false;
    char *end;
    double number = strtod_c_locale(start, &end);
    if (!(fabs(number) <= MAX_NUMBER)) return false;
    for (size_t i = 0; i < unit_count; i++) {
        if (strncasecmp(end, units[i].name, strlen(units[i].name)) != 0) continue;
        end += strlen(units[i].name);
        number *= units[i].size;
        break;
    }
    *text = svg_after_separator(end);
    *value = number;
    return true;
}

bool svg_take_number(const char **text, double *number) { return take_with_unit(text, NULL, 0, number); }

bool svg_take_length(const char **text, double whole, double *length) {
    const unit units[] = {{"px", 1},
                          {"%", whole / 100},
                          {"mm", 96 / 25.4},
                          {"cm", 96 / 2.54},
                          {"in", 96},
                          {"pt", 96 / 72.0},
                          {"pc", 16},
                          {"q", 96 / 101.6},
                          {"em", FONT_PIXELS},
                          {"rem", FONT_PIXELS},
                          {"ex", FONT_PIXELS / 2}};
    return take_with_unit(text, units, COUNT_OF(units), length);
}

bool svg_take_degrees(const char **text, double *degrees) {
    static const unit units[] = {{"deg", 1}, {"rad", 180 / M_PI}, {"grad", 0.9}, {"turn", 360}};
    return take_with_unit(text, units, COUNT_OF(units), degrees);
}

double svg_length(svg_reader *r, const char *text, double whole, double fallback) {
    if (!text || !*svg_after_spaces(text) || svg_is(text, "auto") || svg_is(text, "none")) return fallback;
    const char *rest = text;
    double length;
    if (svg_take_length(&rest, whole, &length) && !*rest) return length;
    svg_warn(r, "\"%.80s\" is not a number or a length, and is ignored", text);
    return fallback;
}

double svg_opacity(svg_reader *r, const char *text) { return fmin(fmax(svg_length(r, text, 1, 1), 0), 1); }

static bool take_transform(const char **text, transform2 *t) {
    char name[16] = "";
    size_t length = strcspn(*text, "(" SVG_SPACES), count = 0;
    const char *at = svg_after_spaces(*text + length);
    if (length >= sizeof name || *at != '(') return false;
    at++;
    memcpy(name, *text, length);
    bool has_angle = svg_is(name, "rotate") || svg_is(name, "skewX") || svg_is(name, "skewY");
    double v[6] = {0};
    while (count < 6 && (has_angle && count == 0 ? svg_take_degrees(&at, v) : svg_take_length(&at, NAN, &v[count])))
        count++;
    if (*at != ')' || count == 0 || isnan(v[0] + v[1])) return false;
    *text = svg_after_separator(at + 1);
    double radians = v[0] * (M_PI / 180);
    *t = transform_scaled(1, 0);
    if (svg_is(name, "matrix") && count == 6) {
        *t = (transform2){{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
    } else if (svg_is(name, "rotate") && (count == 1 || count == 3)) {
        point2 pivot = {v[1], v[2]};
        *t = (transform2){point_at_angle(radians), point_perpendicular(point_at_angle(radians)), 0};
        t->origin = pivot - transform_vector(*t, pivot);
    } else if ((svg_is(name, "translate") && count <= 2) || (svg_is(name, "translateX") && count == 1)) {
        t->origin = (point2){v[0], v[1]};
    } else if (svg_is(name, "translateY") && count == 1) {
        t->origin.y = v[0];
    } else if (svg_is(name, "scale") && count <= 2) {
        *t = transform_scaled((point2){v[0], v[count - 1]}, 0);
    } else if (svg_is(name, "skewX") && count == 1) {
        t->y.x = tan(radians);
    } else if (svg_is(name, "skewY") && count == 1) {
        t->x.y = tan(radians);
    } else {
        return false;
    }
    return true;
}

transform2 svg_transform(svg_reader *r, const char *text) {
    transform2 whole = transform_scaled(1, 0), next;
    if (!text || svg_is(text, "none")) return whole;
    const char *rest = svg_after_spaces(text);
    while (take_transform(&rest, &next)) whole = transform_within(whole, next);
    if (!*rest) return whole;
    svg_warn(r, "\"%.80s\" is not a transform, and is ignored", text);
    return transform_scaled(1, 0);
}
