/* Turns a stroke into polygons: along one side of each subpath or dash, round its cap, and back along the other. */
#include "formats/svg/path.h"

#include <stdlib.h>

enum { MAX_DASHES = 512, MAX_LINES_AN_ARC = 1024 };

typedef struct stroker {
    svg_reader *r;
    double radius, miter_limit; /* half of the stroke's width */
    double tolerance;
    const char *cap, *join;
    double dashes[2 * MAX_DASHES], dash_offset, dash_period;
    size_t dash_count;
    flat_path line; /* the subpath or dash at hand, without repeated points */
    flat_path outline;
    bool starts_polygon;
} stroker;

static void add_point(stroker *s, point2 at) {
    if (svg_count_points(s->r, 1)) SVG_PUSH(s->r, s->outline, (path_point){at, .starts_subpath = s->starts_polygon});
    s->starts_polygon = false;
}

/* The outline runs on this side of a direction. It goes round an outer corner by a positive angle. */
static point2 side_of(const stroker *s, point2 direction) { return -s->radius * point_perpendicular(direction); }

/* The points of an arc between its ends. */
static void add_round(stroker *s, point2 centre, point2 from, double angle) {
    int lines = (int)fmin(ceil(angle * sqrt(s->radius / (8 * s->tolerance))), MAX_LINES_AN_ARC);
    for (int i = 1; i < lines; i++) {
        point2 turn = point_at_angle(angle * i / lines);
        add_point(s, centre + from * turn.x + point_perpendicular(from) * turn.y);
    }
}

static void add_cap(stroker *s, point2 end, point2 direction) {
    point2 side = side_of(s, direction), beyond = svg_is(s->cap, "square") ? direction * s->radius : 0;
    add_point(s, end + side + beyond);
    if (svg_is(s->cap, "round")) add_round(s, end, side, M_PI);
    add_point(s, end - side + beyond);
}

static void add_join(stroker *s, point2 before, const path_point *corner, point2 after) {
    point2 at = corner->at, in = point_unit(at - before), out = point_unit(after - at);
    double cosine = point_dot(in, out), sine = point_cross(in, out);
    double miter_ratio = sqrt(2 / fmax(1 + cosine, 0)), setback = s->radius * fabs(sine) / (1 + cosine);
    bool is_inner = sine < 0, is_round = corner->is_smooth || svg_is(s->join, "round");
    bool is_slight = s->radius * (miter_ratio - 1) <= s->tolerance;
    bool sides_meet = is_inner ? cosine > 0 && 2 * setback <= fmin(point_length(at - before), point_length(after - at))
                               : is_slight || (!is_round && !svg_is(s->join, "bevel") && miter_ratio <= s->miter_limit);
    if (sides_meet) return add_point(s, at + side_of(s, in + out) / (1 + cosine));
    add_point(s, at + side_of(s, in));
    if (is_inner)
        add_point(s, at); /* so that neither line loses any of its width */
    else if (is_round)
        add_round(s, at, side_of(s, in), atan2(fabs(sine), cosine));
    add_point(s, at + side_of(s, out));
}

/* Outlines `line`, and empties it. A single point is a dot that is turned along `direction`. */
static void outline_line(stroker *s, bool is_closed, point2 direction) {
    const path_point *p = s->line.items;
    size_t n = s->line.count;
    s->line.count = 0;
    if (n == 0) return;
    s->starts_polygon = true;
    if (is_closed && n > 2) {
        n--;
        for (size_t i = 0; i < n; i++) add_join(s, p[(i + n - 1) % n].at, &p[i], p[(i + 1) % n].at);
        s->starts_polygon = true;
        for (size_t i = n; i-- > 0;) add_join(s, p[(i + 1) % n].at, &p[i], p[(i + n - 1) % n].at);
        return;
    }
    for (size_t i = 1; i + 1 < n; i++) add_join(s, p[i - 1].at, &p[i], p[i + 1].at);
    add_cap(s, p[n - 1].at, n > 1 ? point_unit(p[n - 1].at - p[n - 2].at) : direction);
    for (size_t i = n - 1; i-- > 1;) add_join(s, p[i + 1].at, &p[i], p[i - 1].at);
    add_cap(s, p[0].at, n > 1 ? point_unit(p[0].at - p[1].at) : -direction);
}

static void extend_line(stroker *s, path_point point) {
    size_t count = s->line.count;
    if (count > 0 && point_length(point.at - s->line.items[count - 1].at) <= 1e-3 * s->tolerance)
        s->line.items[count - 1].is_smooth &= point.is_smooth;
    else
        SVG_PUSH(s->r, s->line, point);
}

static void outline_dashes(stroker *s, const path_point *p, size_t count) {
    size_t dash = 0;
    double left = s->dashes[0] - fmod(fmod(s->dash_offset, s->dash_period) + s->dash_period, s->dash_period);
    while (left < 0 || (left == 0 && s->dashes[dash] > 0)) left += s->dashes[dash = (dash + 1) % s->dash_count];
    bool starts_in_dash = dash % 2 == 0, is_whole = true;
    flat_path first_dash = {0}; /* of a closed subpath, which its last dash may run into */
    point2 direction = {1, 0};
    for (size_t i = 0; i < count; i++) {
        point2 from = p[i > 0 ? i - 1 : 0].at;
        double length = point_length(p[i].at - from), done = 0;
        if (length > 0) direction = (p[i].at - from) / length;
        while (length - done > left && svg_count_points(s->r, 4)) {
            done += left;
            extend_line(s, (path_point){.at = from + direction * done});
            if (is_whole && starts_in_dash && p[count - 1].closes_subpath && s->line.count > 1) {
                first_dash = s->line;
                s->line = (flat_path){0};
            }
            if (dash % 2 == 0) outline_line(s, false, direction);
            left = s->dashes[dash = (dash + 1) % s->dash_count];
            is_whole = false;
        }
        left -= length - done;
        if (dash % 2 == 0) extend_line(s, p[i]);
    }
    for (size_t i = 0; i < first_dash.count; i++) extend_line(s, first_dash.items[i]);
    outline_line(s, is_whole && p[count - 1].closes_subpath, direction);
    free(first_dash.items);
}

/* An odd number of lengths is repeated. A negative one makes the stroke solid. */
static void read_dashes(stroker *s, const svg_style *style, double whole, double scale) {
    const char *text = style->values[PROP_STROKE_DASHARRAY];
    double length;
    while (text && s->dash_count < MAX_DASHES && svg_take_length(&text, whole, &length)) {
        s->dash_period += s->dashes[s->dash_count++] = length * scale;
        if (length < 0) s->dash_period = NAN;
    }
    if (s->dash_count % 2 == 1) {
        memcpy(s->dashes + s->dash_count, s->dashes, s->dash_count * sizeof *s->dashes);
        s->dash_count *= 2;
        s->dash_period *= 2;
    }
    s->dash_offset = scale * svg_length(s->r, style->values[PROP_STROKE_DASHOFFSET], whole, 0);
    if (!isnormal(s->dash_period) || !isfinite(s->dash_offset)) s->dash_count = 0;
}

static double length_of(const flat_path *path) {
    double length = 0;
    for (size_t i = 1; i < path->count; i++)
        if (!path->items[i].starts_subpath) length += point_length(path->items[i].at - path->items[i - 1].at);
    return length;
}

flat_path path_stroked(svg_reader *r, const flat_path *path, const svg_style *style, point2 viewport, double page_scale,
                       double stated_length) {
    stroker s = {.r = r,
                 .radius = 0.5 * svg_length(r, style->values[PROP_STROKE_WIDTH], svg_diagonal(viewport), 1),
                 .miter_limit = svg_length(r, style->values[PROP_STROKE_MITERLIMIT], 1, 4),
                 .cap = style->values[PROP_STROKE_LINECAP],
                 .join = style->values[PROP_STROKE_LINEJOIN]};
    if (s.radius <= 0) return s.outline;
    s.tolerance = page_tolerance(2 * s.radius * page_scale) / page_scale;
    read_dashes(&s, style, svg_diagonal(viewport), stated_length > 0 ? length_of(path) / stated_length : 1);
    for (size_t first = 0, end; first < path->count && svg_count_steps(r, s.dash_count); first = end) {
        for (end = first + 1; end < path->count && !path->items[end].starts_subpath;) end++;
        if (end == first + 1) continue;
        if (s.dash_count > 0) {
            outline_dashes(&s, path->items + first, end - first);
            continue;
        }
        for (size_t i = first; i < end; i++) extend_line(&s, path->items[i]);
        outline_line(&s, path->items[end - 1].closes_subpath, (point2){1, 0});
    }
    free(s.line.items);
    return s.outline;
}
