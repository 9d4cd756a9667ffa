/* Each cluster of contours becomes a glyph, so that the kernel's grid can skip the others. The lines that stand for a
 * curve are replaced by quadratic Bézier curves, which are fewer, and give an engraving smooth walls. */
#include "formats/svg/outlines.h"

#include "base/disjoint_sets.h"
#include "scene/color.h"

#include <stdlib.h>

#define MIN_SMOOTH_COSINE 0.94 /* a sharper turn between two lines is a corner */
#define OUTLINE_ALPHA 1e-9f    /* for the outline of a gradient, since staging drops a glyph without alpha */
enum { MAX_LINES_A_CURVE = 256 };

typedef struct converter {
    svg_reader *r;
    point2 origin;
    scene_lettering lettering;
} converter;

/* ---- Fitting curves ---- */

/* The direction at `a` of the parabola through three points. */
static point2 tangent_at(point2 a, point2 b, point2 c) {
    double near = point_length(b - a), far = point_length(c - b);
    return (b - a) / near * (2 * near + far) - (c - b) / far * near;
}

static double distance_to_curve(point2 from, point2 control, point2 to, point2 p) {
    point2 start = 2 * (control - from), bend = from - 2 * control + to;
    double t = point_dot(p - from, to - from) / point_dot(to - from, to - from);
    for (int i = 0; i < 3; i++) {
        point2 tangent = start + 2 * t * bend;
        t += point_dot(p - from - (start + bend * t) * t, tangent) / point_dot(tangent, tangent);
    }
    return point_length(p - from - (start + bend * t) * t);
}

/* Finds one curve for `lines` lines from p[0], which must be at least 2. */
static bool fit_curve(const point2 *p, size_t lines, double tolerance, point2 *control) {
    point2 from = p[0], to = p[lines], chord = to - from;
    point2 out = tangent_at(from, p[1], p[2]), back = tangent_at(to, p[lines - 1], p[lines - 2]);
    *control = from + out * (point_cross(chord, back) / point_cross(out, back));
    double share = point_dot(*control - from, chord) / point_dot(chord, chord);
    if (!(share > 0.25 && share < 0.75)) return false;
    for (size_t i = 1; i <= lines; i++) {
        if (i < lines && point_dot(point_unit(p[i] - p[i - 1]), point_unit(p[i + 1] - p[i])) < MIN_SMOOTH_COSINE)
            return false;
        if (!(distance_to_curve(from, *control, to, p[i]) <= tolerance &&
              distance_to_curve(from, *control, to, 0.5 * (p[i - 1] + p[i])) <= 2 * tolerance))
            return false;
    }
    return true;
}

static void add_curve(converter *c, point2 from, point2 control, point2 to) {
    point2 p[] = {from, control, to};
    for (int i = 0; i < 3; i++) p[i] = (p[i] - c->origin) * ((point2){1, -1} / PAGE_SIDE);
    SVG_PUSH(
        c->r, c->lettering.curves,
        (glyph_curve){{(float)p[0].x, (float)p[0].y}, {(float)p[1].x, (float)p[1].y}, {(float)p[2].x, (float)p[2].y}});
}

/* Each curve takes more lines for as long as it fits them. */
static void add_contour(converter *c, const contour *outline, bool fits_curves) {
    double tolerance = page_tolerance(extent_longer_side(outline->bounds));
    point2 *p = array_zeroed(outline->count + 1, sizeof *p);
    if (svg_has_memory(c->r, p)) {
        memcpy(p, outline->points, outline->count * sizeof *p);
        p[outline->count] = p[0];
    }
    for (size_t first = 0, lines; p && first < outline->count; first += lines) {
        size_t most = fits_curves ? MIN(outline->count - first, MAX_LINES_A_CURVE) : 1;
        point2 control = 0.5 * (p[first] + p[first + 1]), fitted;
        for (lines = 1; lines < most;) {
            size_t more = MIN(lines + 1 + lines / 3, most);
            if (!fit_curve(p + first, more, tolerance, &fitted)) break;
            lines = more;
            control = fitted;
        }
        add_curve(c, p[first], control, p[first + lines]);
    }
    free(p);
}

/* ---- Glyphs ---- */

static void add_glyph(converter *c, region area, placed_glyph glyph, bool fits_curves) {
    scene_lettering *lettering = &c->lettering;
    size_t first = lettering->curves.count;
    for (size_t i = 0; i < area.count; i++) add_contour(c, &area.contours[i], fits_curves);
    glyph.outline = (uint32_t)lettering->outlines.count;
    if (area.count > 0 && SVG_PUSH(c->r, lettering->outlines,
                                   (glyph_outline){(uint32_t)first, (uint32_t)(lettering->curves.count - first)}))
        SVG_PUSH(c->r, lettering->glyphs, glyph);
}

static placed_glyph glyph_of(svg_color color) {
    placed_glyph glyph = {.size = 1, .clip = {-INFINITY, -INFINITY, INFINITY, INFINITY}};
    for (int i = 0; i < 3; i++) glyph.color[i] = linear_from_srgb((float)color[i]);
    glyph.color[3] = fmaxf((float)color.w, OUTLINE_ALPHA);
    return glyph;
}

static int compare_left_edges(const void *first, const void *second) {
    const extent *a = &((const contour *)first)->bounds, *b = &((const contour *)second)->bounds;
    return a->low.x != b->low.x ? (a->low.x > b->low.x) - (a->low.x < b->low.x)
                                : (a->low.y > b->low.y) - (a->low.y < b->low.y);
}

/* A cluster is a set of contours whose boxes touch. */
static void add_clusters(converter *c, region area, svg_color color) {
    svg_reader *r = c->r;
    uint32_t count = (uint32_t)area.count;
    if (count == 0) return;
    contour *contours = array_copy(area.contours, count, sizeof *contours);
    uint32_t *sets = sets_create(count), *next = array_zeroed(count, sizeof *next); /* of its cluster, or 0 */
    if (contours && sets && next)
        qsort(contours, count, sizeof *contours, compare_left_edges);
    else
        count = 0;
    svg_has_memory(r, count > 0);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = i + 1;
             j < count && contours[j].bounds.low.x <= contours[i].bounds.high.x && svg_count_steps(r, 1); j++)
            if (extents_touch(contours[i].bounds, contours[j].bounds)) sets_join(sets, i, j);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t root = sets_find(sets, i);
        if (root == i) continue;
        next[i] = next[root];
        next[root] = i;
    }
    contour_list cluster = {0};
    for (uint32_t root = 0; root < count && r->status == RUTILE_OK; root++) {
        if (sets[root] != root) continue;
        cluster.count = 0;
        SVG_PUSH(r, cluster, contours[root]);
        for (uint32_t i = next[root]; i != 0; i = next[i]) SVG_PUSH(r, cluster, contours[i]);
        add_glyph(c, (region){.contours = cluster.items, .count = cluster.count}, glyph_of(color), true);
    }
    free(cluster.items);
    free(contours);
    free(sets);
    free(next);
}

static bool is_alone_in_run(const layer *l, size_t i) {
    return (i == 0 || l->items[i - 1].run != l->items[i].run) &&
           (i + 1 == l->count || l->items[i + 1].run != l->items[i].run);
}

static bool have_one_opaque_color(const patch *a, const patch *b) {
    return a->color.w == 1 && b->color.w == 1 && have_same_rgb(a->color, b->color);
}

scene_lettering svg_lettering(svg_reader *r, const layer *l, point2 origin) {
    converter c = {.r = r, .origin = origin};
    uint32_t last_run = 0;
    for (size_t first = 0, end; first < l->count && r->status == RUTILE_OK; first = end) {
        const patch *p = &l->items[first];
        end = first + 1;
        if (!is_alone_in_run(l, first)) {
            /* These share edges, which must stay the same lines on both sides. */
            placed_glyph glyph = glyph_of(p->color);
            glyph.abuts_previous = p->run == last_run;
            add_glyph(&c, p->area, glyph, false);
            if (p->area.count > 0) last_run = p->run;
            continue;
        }
        while (end < l->count && is_alone_in_run(l, end) && have_one_opaque_color(p, &l->items[end])) end++;
        add_clusters(&c, layer_union(r, l, first, end), p->color); /* united, so that no edge is hidden */
    }
    return c.lettering;
}
