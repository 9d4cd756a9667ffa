/* Reads paths and basic shapes as cubic Bézier curves, and flattens those into lines. */
#include "formats/svg/path.h"

#include <stdlib.h>

enum { ARC_PIECES_A_TURN = 16, MAX_LINES_A_CURVE = 1024 };

/* A line or a move has its controls at its ends. */
typedef struct segment {
    point2 controls[2];
    path_point end;
} segment;

typedef struct path_builder {
    svg_reader *r;
    ARRAY(segment) segments;
    point2 start, current;
    bool is_closed; /* so a segment that follows starts a new subpath */
} path_builder;

static void add_segment(path_builder *b, point2 first, point2 second, path_point end) {
    if (b->is_closed && !end.starts_subpath)
        SVG_PUSH(b->r, b->segments, (segment){.end = {b->current, .starts_subpath = true}});
    if (svg_count_points(b->r, 4)) SVG_PUSH(b->r, b->segments, (segment){{first, second}, end});
    b->current = end.at;
    b->is_closed = end.closes_subpath;
}

static void move_to(path_builder *b, point2 to) {
    add_segment(b, to, to, (path_point){b->start = to, .starts_subpath = true});
}
static void line_to(path_builder *b, point2 to) { add_segment(b, b->current, to, (path_point){.at = to}); }
static void close_path(path_builder *b) {
    add_segment(b, b->current, b->start, (path_point){b->start, .closes_subpath = true});
}

/* An arc of the ellipse onto which `ellipse` maps the unit circle. */
static void add_arc(path_builder *b, transform2 ellipse, double from, double sweep, point2 end) {
    int pieces = (int)fmin(fmax(ceil(fabs(sweep) * ARC_PIECES_A_TURN / (2 * M_PI)), 1), ARC_PIECES_A_TURN);
    double handle = 4.0 / 3 * tan(sweep / pieces / 4);
    for (int i = 1; i <= pieces; i++) {
        point2 p = point_at_angle(from + sweep * (i - 1) / pieces), q = point_at_angle(from + sweep * i / pieces);
        add_segment(b, transform_point(ellipse, p + handle * point_perpendicular(p)),
                    transform_point(ellipse, q - handle * point_perpendicular(q)),
                    (path_point){i == pieces ? end : transform_point(ellipse, q), .is_smooth = i < pieces});
    }
}

/* Finds the centre where the ellipse is a unit circle. Radii that cannot span the chord grow until they do. */
static void arc_to(path_builder *b, point2 radii, double degrees, bool is_large, bool is_positive, point2 to) {
    if (points_equal(b->current, to)) return;
    point2 axis = point_at_angle(degrees * (M_PI / 180));
    transform2 ellipse = {axis * fabs(radii.x), point_perpendicular(axis) * fabs(radii.y), 0};
    point2 half = transform_vector(transform_inverse(ellipse), 0.5 * (to - b->current));
    double length = point_length(half);
    if (!isnormal(length)) return line_to(b, to);
    if (length > 1) {
        ellipse = transform_within(ellipse, transform_scaled(length, 0));
        half /= length;
        length = 1;
    }
    point2 centre =
        point_perpendicular(half) * (sqrt(1 - length * length) / length * (is_large != is_positive ? 1 : -1));
    ellipse.origin = 0.5 * (b->current + to) + transform_vector(ellipse, centre);
    double sweep = is_large ? 2 * (M_PI - asin(length)) : 2 * asin(length);
    add_arc(b, ellipse, atan2(-half.y - centre.y, -half.x - centre.x), is_positive ? sweep : -sweep, to);
}

/* ---- Path data ---- */

/* An arc's two flags are single digits, which need no separator. */
static bool take_arguments(const char **text, char command, double v[7]) {
    static const char commands[] = "ZHVMLTQSCA", counts[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    const char *known = command ? strchr(commands, command) : NULL;
    for (int i = 0; known && i < counts[known - commands]; i++) {
        if (command == 'A' && (i == 3 || i == 4)) {
            if (**text != '0' && **text != '1') return false;
            v[i] = **text == '1';
            *text = svg_after_separator(*text + 1);
        } else if (!svg_take_number(text, &v[i])) {
            return false;
        }
    }
    return known;
}

/* `control` is the last control point of the command before, which S and T reflect. */
static void run_command(path_builder *b, char command, char before, point2 base, const double v[7], point2 *control) {
    point2 from = b->current,
           p[] = {base + (point2){v[0], v[1]}, base + (point2){v[2], v[3]}, base + (point2){v[4], v[5]}};
    bool continues = command == 'S' ? before == 'C' || before == 'S' : before == 'Q' || before == 'T';
    point2 reflected = continues ? 2 * from - *control : from, end;
    switch (command) {
    case 'Z': return close_path(b);
    case 'M': return move_to(b, p[0]);
    case 'L': return line_to(b, p[0]);
    case 'H': return line_to(b, (point2){p[0].x, from.y});
    case 'V': return line_to(b, (point2){from.x, base.y + v[0]});
    case 'C': return add_segment(b, p[0], *control = p[1], (path_point){.at = p[2]});
    case 'S': return add_segment(b, reflected, *control = p[0], (path_point){.at = p[1]});
    case 'A': return arc_to(b, (point2){v[0], v[1]}, v[2], v[3] != 0, v[4] != 0, base + (point2){v[5], v[6]});
    default:
        *control = command == 'Q' ? p[0] : reflected;
        end = command == 'Q' ? p[1] : p[0];
        add_segment(b, (from + 2 * *control) / 3, (end + 2 * *control) / 3, (path_point){.at = end});
    }
}

/* As the specification asks, data is drawn up to its first fault. `letter` is the command that it starts with, or 0. */
static void read_path_data(path_builder *b, const char *text, char letter) {
    point2 control = 0;
    text = svg_after_spaces(text ? text : "");
    for (char before = 0; *text && b->r->status == RUTILE_OK;) {
        const char *start = text;
        if (!strchr("+-.0123456789", *text)) {
            letter = *text;
            text = svg_after_separator(text + 1);
        }
        bool is_relative = letter >= 'a' && letter <= 'z';
        char command = (char)(is_relative ? letter - 'a' + 'A' : letter);
        double v[7] = {0};
        if ((!before && command != 'M') || !take_arguments(&text, command, v))
            return svg_warn(b->r, "a shape's data is damaged at \"%.24s\", so it is drawn only up to there", start);
        run_command(b, command, before, is_relative ? b->current : 0, v, &control);
        before = command;
        if (command == 'M') letter = is_relative ? 'l' : 'L';
        if (command == 'Z') letter = 0;
    }
}

/* ---- Basic shapes ---- */

static point2 read_pair(path_builder *b, const svg_element *shape, const char *x, const char *y, point2 viewport,
                        double fallback) {
    return (point2){svg_length(b->r, svg_attribute(shape, x), viewport.x, fallback),
                    svg_length(b->r, svg_attribute(shape, y), viewport.y, fallback)};
}

/* One radius stands for both. */
static point2 read_radii(path_builder *b, const svg_element *shape, point2 viewport) {
    point2 radii = read_pair(b, shape, "rx", "ry", viewport, -1);
    return (point2){fmax(radii.x < 0 ? radii.y : radii.x, 0), fmax(radii.y < 0 ? radii.x : radii.y, 0)};
}

static void add_ellipse(path_builder *b, point2 centre, point2 radii) {
    if (radii.x <= 0 || radii.y <= 0) return;
    move_to(b, centre + (point2){radii.x, 0});
    add_arc(b, transform_scaled(radii, centre), 0, 2 * M_PI, b->start);
    close_path(b);
}

static void add_rectangle(path_builder *b, point2 low, point2 size, point2 radii) {
    static const point2 sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (size.x <= 0 || size.y <= 0) return;
    radii = radii.x > 0 && radii.y > 0 ? (point2){fmin(radii.x, size.x / 2), fmin(radii.y, size.y / 2)} : 0;
    extent centres = {low + radii, low + size - radii};
    move_to(b, centres.low + sides[0] * radii);
    for (int i = 0; i < 4; i++) {
        point2 centre = extent_corner(centres, (i + 1) % 4);
        line_to(b, centre + sides[i] * radii);
        if (radii.x > 0)
            add_arc(b, transform_scaled(radii, centre), (i - 1) * M_PI_2, M_PI_2, centre + sides[i + 1] * radii);
    }
    close_path(b);
}

bool svg_is_shape(const svg_element *element) {
    static const char *const names[] = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (svg_is(element->name, names[i])) return true;
    return false;
}

static void read_shape(path_builder *b, const svg_element *shape, point2 viewport) {
    if (svg_is(shape->name, "path")) {
        if (!svg_is(svg_attribute(shape, "d"), "none")) read_path_data(b, svg_attribute(shape, "d"), 0);
    } else if (svg_is(shape->name, "rect")) {
        add_rectangle(b, read_pair(b, shape, "x", "y", viewport, 0),
                      read_pair(b, shape, "width", "height", viewport, 0), read_radii(b, shape, viewport));
    } else if (svg_is(shape->name, "circle")) {
        add_ellipse(b, read_pair(b, shape, "cx", "cy", viewport, 0),
                    svg_length(b->r, svg_attribute(shape, "r"), svg_diagonal(viewport), 0));
    } else if (svg_is(shape->name, "ellipse")) {
        add_ellipse(b, read_pair(b, shape, "cx", "cy", viewport, 0), read_radii(b, shape, viewport));
    } else if (svg_is(shape->name, "line")) {
        move_to(b, read_pair(b, shape, "x1", "y1", viewport, 0));
        line_to(b, read_pair(b, shape, "x2", "y2", viewport, 0));
    } else {
        read_path_data(b, svg_attribute(shape, "points"), 'M');
        if (svg_is(shape->name, "polygon") && b->segments.count > 0) close_path(b);
    }
}

/* ---- Flattening ---- */

/* A line over a step h of the parameter strays from the curve by at most h^2 / 8 times its second derivative. */
static void flatten_segment(svg_reader *r, point2 from, const segment *s, double tolerance, flat_path *path) {
    point2 b = s->controls[0], c = s->controls[1], to = s->end.at;
    bool is_straight = s->end.starts_subpath || (points_equal(b, from) && points_equal(c, to));
    double bend = 6 * fmax(point_length(from - 2 * b + c), point_length(b - 2 * c + to));
    int lines = is_straight ? 1 : (int)fmin(fmax(ceil(sqrt(bend / (8 * tolerance))), 1), MAX_LINES_A_CURVE);
    if (!svg_count_points(r, (size_t)lines)) return;
    for (int i = 1; i < lines; i++) {
        double t = (double)i / lines, u = 1 - t;
        SVG_PUSH(r, *path,
                 (path_point){u * u * (u * from + 3 * t * b) + t * t * (3 * u * c + t * to), .is_smooth = true});
    }
    SVG_PUSH(r, *path, s->end);
}

flat_path svg_flatten(svg_reader *r, const svg_element *shape, point2 viewport, double page_scale) {
    path_builder b = {.r = r};
    read_shape(&b, shape, viewport);
    flat_path path = {0};
    double tolerance = 0;
    for (size_t i = 0; i < b.segments.count; i++) {
        const segment *s = &b.segments.items[i];
        if (s->end.starts_subpath) {
            extent bounds = {s->end.at, s->end.at};
            for (const segment *next = s + 1; next < b.segments.items + b.segments.count && !next->end.starts_subpath;
                 next++)
                bounds = extent_with(extent_with(bounds, next->end.at), next->controls[0]);
            tolerance = page_tolerance(extent_longer_side(bounds) * page_scale) / page_scale;
        }
        flatten_segment(r, i > 0 ? s[-1].end.at : 0, s, tolerance, &path);
    }
    free(b.segments.items);
    return path;
}

extent path_extent(const flat_path *path) {
    extent bounds = NO_EXTENT;
    for (size_t i = 0; i < path->count; i++) bounds = extent_with(bounds, path->items[i].at);
    return bounds;
}

region path_filled(svg_reader *r, const flat_path *path, transform2 to_page, bool is_even_odd) {
    point2 *points = array_zeroed(path->count, sizeof *points);
    contour_list contours = {0};
    for (size_t i = 0, first = 0; i < path->count && svg_has_memory(r, points); i++) {
        points[i] = page_rounded(transform_point(to_page, path->items[i].at));
        if (i + 1 < path->count && !path->items[i + 1].starts_subpath) continue;
        SVG_PUSH(r, contours, contour_of(points + first, i + 1 - first));
        first = i + 1;
    }
    region filled = region_filled(r, contours.items, contours.count, is_even_odd);
    free(contours.items);
    free(points);
    return filled;
}
