/* Paints a linear or radial gradient as bands of flat colour. */
#include "formats/svg/layer.h"
#include "formats/svg/path.h"

#include <stdlib.h>

#define LEVELS_A_BAND 2.0 /* of 255 */
enum { MAX_BANDS = 128, MAX_STOPS = 1024, MAX_REPEATS = 32, MAX_TEMPLATES = 16, CIRCLE_SIDES = 96 };

/* A stop; or a band, which reaches from the band before to `offset`. */
typedef struct stop {
    double offset;
    svg_color color;
} stop;

typedef ARRAY(stop) stop_list;

/* In the gradient's own space, a linear one has the offset x. A radial one ends on the unit circle. */
typedef struct gradient {
    svg_reader *r;
    const svg_element *templates[MAX_TEMPLATES + 1]; /* itself, those that it inherits from, and NULL */
    bool is_radial;
    transform2 to_page;
    point2 focus;
    double focal_radius;
    extent bounds; /* of the painted area, in the gradient's space */
    stop_list stops, bands;
    layer patches;
} gradient;

bool svg_is_gradient(const svg_element *element) {
    return element && (svg_is(element->name, "linearGradient") || svg_is(element->name, "radialGradient"));
}

static const char *inherited(const gradient *g, const char *name) {
    const char *value = NULL;
    for (const svg_element *const *from = g->templates; *from && !value; from++) value = svg_attribute(*from, name);
    return value;
}

static void read_stops(gradient *g, double opacity) {
    svg_reader *r = g->r;
    for (const svg_element *const *from = g->templates; *from && g->stops.count == 0; from++) {
        svg_style outer = svg_style_in_place(r, *from);
        double offset = 0;
        for (const svg_element *e = (*from)->first_child; e && svg_count_steps(r, PROP_COUNT + e->bytes);
             e = e->next_sibling) {
            if (!svg_is(e->name, "stop")) continue;
            if (g->stops.count == MAX_STOPS) svg_fail(r, "a gradient has at most %d stops", MAX_STOPS);
            svg_style style = svg_style_within(&outer, e);
            svg_color color =
                svg_color_in_style(r, &style, style.values[PROP_STOP_COLOR], style.values[PROP_STOP_OPACITY]);
            color.w *= opacity;
            offset = fmin(fmax(svg_length(r, svg_attribute(e, "offset"), 1, 0), offset), 1);
            SVG_PUSH(r, g->stops, (stop){offset, color});
        }
    }
}

static double coordinate(const gradient *g, const char *name, double whole, double fallback) {
    return svg_length(g->r, inherited(g, name), whole, fallback);
}

/* Returns false for a gradient without length, which has the colour of its last stop. */
static bool read_geometry(gradient *g, const paint_target *target) {
    bool is_in_user_space = svg_is(inherited(g, "gradientUnits"), "userSpaceOnUse");
    point2 whole = is_in_user_space ? target->viewport : 1;
    transform2 own;
    if (g->is_radial) {
        point2 centre = {coordinate(g, "cx", whole.x, whole.x / 2), coordinate(g, "cy", whole.y, whole.y / 2)};
        double diagonal = svg_diagonal(whole), radius = coordinate(g, "r", diagonal, diagonal / 2);
        if (radius <= 0) return false;
        own = transform_scaled(radius, centre);
        g->focus = ((point2){coordinate(g, "fx", whole.x, centre.x), coordinate(g, "fy", whole.y, centre.y)} - centre) /
                   radius;
        g->focal_radius = fmin(fmax(coordinate(g, "fr", diagonal, 0) / radius, 0), 0.99);
        /* Each circle must hold the ones before it. */
        g->focus *= fmin(0.999 * (1 - g->focal_radius) / point_length(g->focus), 1);
    } else {
        point2 from = {coordinate(g, "x1", whole.x, 0), coordinate(g, "y1", whole.y, 0)};
        point2 along = (point2){coordinate(g, "x2", whole.x, whole.x), coordinate(g, "y2", whole.y, 0)} - from;
        own = (transform2){along, point_perpendicular(along), from};
    }
    own = transform_within(svg_transform(g->r, inherited(g, "gradientTransform")), own);
    if (!is_in_user_space) own = transform_within(transform_onto(target->bounds), own);
    g->to_page = transform_within(target->to_page, own);
    g->bounds = extent_transformed(target->area.bounds, transform_inverse(g->to_page));
    return transform_is_invertible(g->to_page);
}

/* ---- Bands ---- */

static double levels_between(svg_color a, svg_color b) {
    svg_color change = (b - a) * fmax(a.w, b.w);
    return 255 * fmax(fmax(fabs(change.x), fabs(change.y)), fmax(fabs(change.z), fabs(b.w - a.w)));
}

/* Adds the bands from offset `start` to `start` + 1. */
static void add_period(gradient *g, double start, bool is_reversed, double levels_a_band) {
    stop last = {start, g->stops.items[is_reversed ? g->stops.count - 1 : 0].color};
    for (size_t i = 0; i <= g->stops.count; i++) {
        stop next = {start + 1, last.color};
        if (i < g->stops.count) {
            next = g->stops.items[is_reversed ? g->stops.count - 1 - i : i];
            next.offset = start + (is_reversed ? 1 - next.offset : next.offset);
        }
        int bands = (int)fmax(ceil(levels_between(last.color, next.color) / levels_a_band), 1);
        for (int band = 1; band <= bands && next.offset > last.offset; band++)
            SVG_PUSH(g->r, g->bands,
                     (stop){last.offset + (next.offset - last.offset) * band / bands,
                            last.color + (next.color - last.color) * ((band - 0.5) / bands)});
        last = next;
    }
}

static void make_bands(gradient *g) {
    const char *spread = inherited(g, "spreadMethod");
    bool reflects = svg_is(spread, "reflect"), repeats = reflects || svg_is(spread, "repeat");
    double low = g->bounds.low.x, high = g->bounds.high.x, levels = 0;
    if (g->is_radial) {
        low = high = 0;
        for (int i = 0; i < 4; i++) high = fmax(high, point_length(extent_corner(g->bounds, i) - g->focus));
        high /= 1 - g->focal_radius - point_length(g->focus);
    }
    double first = repeats ? floor(low) : 0;
    int periods = repeats ? (int)fmax(fmin(ceil(high) - first, MAX_REPEATS), 1) : 1;
    for (size_t i = 1; i < g->stops.count; i++)
        if (g->stops.items[i].offset > g->stops.items[i - 1].offset)
            levels += levels_between(g->stops.items[i - 1].color, g->stops.items[i].color);
    SVG_PUSH(g->r, g->bands, (stop){first, g->stops.items[0].color});
    for (int i = 0; i < periods; i++)
        add_period(g, first + i, reflects && fmod(first + i, 2) != 0,
                   fmax(LEVELS_A_BAND, levels * sqrt(periods) / MAX_BANDS));
    SVG_PUSH(g->r, g->bands, (stop){INFINITY, g->stops.items[g->stops.count - 1].color});
}

/* The part of the page where the gradient's offset is below this one. */
static region region_before(const gradient *g, double offset) {
    if (!g->is_radial) {
        point2 margin = g->bounds.high - g->bounds.low;
        extent box = {g->bounds.low - margin, g->bounds.high + margin};
        box.high.x = fmin(fmax(offset, box.low.x), box.high.x);
        return region_of_box(g->r, box, g->to_page);
    }
    point2 points[CIRCLE_SIDES], centre = g->focus * (1 - offset);
    double radius = g->focal_radius + (1 - g->focal_radius) * offset;
    for (int i = 0; i < CIRCLE_SIDES; i++)
        points[i] =
            page_rounded(transform_point(g->to_page, centre + radius * point_at_angle(2 * M_PI * i / CIRCLE_SIDES)));
    contour circle = contour_of(points, CIRCLE_SIDES);
    return region_filled(g->r, &circle, 1, false);
}

/* Divides an area among the bands from `first` to before `end`, by halving. */
static void cut_into_bands(gradient *g, region area, size_t first, size_t end) {
    if (area.count == 0) return;
    if (end - first == 1) {
        if (g->bands.items[first].color.w > 0)
            SVG_PUSH(g->r, g->patches, (patch){area, g->bands.items[first].color, 0});
        return;
    }
    size_t middle = (first + end) / 2;
    region before = region_before(g, g->bands.items[middle - 1].offset);
    cut_into_bands(g, region_intersection(g->r, area, before), first, middle);
    cut_into_bands(g, region_difference(g->r, area, before), middle, end);
}

static svg_color mean_color(const stop_list *stops) {
    svg_color sum = 0;
    for (size_t i = 0; i < stops->count; i++) sum += stops->items[i].color;
    return sum / (double)stops->count;
}

void layer_paint_gradient(svg_reader *r, layer *onto, const svg_element *element, const paint_target *target) {
    gradient g = {.r = r, .is_radial = svg_is(element->name, "radialGradient")};
    for (size_t i = 0; i < MAX_TEMPLATES && svg_is_gradient(element) && svg_count_steps(r, element->bytes); i++) {
        g.templates[i] = element;
        const char *reference = svg_attribute(element, "href");
        element = reference ? svg_find(r, reference) : NULL;
    }
    read_stops(&g, target->opacity);
    patch whole = {.area = target->area};
    if (g.stops.count > 1 && !r->is_stencil && read_geometry(&g, target)) {
        make_bands(&g);
        if (r->status == RUTILE_OK) cut_into_bands(&g, target->area, 0, g.bands.count);
    } else if (g.stops.count > 0) {
        whole.color = r->is_stencil ? mean_color(&g.stops) : g.stops.items[g.stops.count - 1].color;
    }
    if (g.patches.count > 0) layer_paint(r, onto, g.patches.items, g.patches.count);
    if (g.patches.count > 1 || whole.color.w > 0) layer_paint(r, onto, &whole, 1);
    free(g.stops.items);
    free(g.bands.items);
    free(g.patches.items);
}
