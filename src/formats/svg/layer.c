/* Compositing of patches: opacity, clips and masks. */
#include "formats/svg/layer.h"

#include <stdlib.h>

/* Translucent patches are stacked uncut beyond this many overlaps in one run, or this many patches in the layer. */
enum { MAX_BLENDED_OVERLAPS = 20000, MAX_BLENDED_PATCHES = 6000 };

#define NEARLY_ONE 0.998 /* rounds to 255 in 8 bits */
#define WHITE_LEVEL 0.9
#define MIN_CONTRAST 0.35 /* in luma, for a shape to stand out in a stencil */

static bool is_visible(const patch *p) { return p->color.w > 0 && p->area.count > 0; }

static void add_patch(svg_reader *r, layer *l, region area, svg_color color, uint32_t run) {
    if (color.w >= NEARLY_ONE) color.w = 1;
    if (area.count > 0 && svg_count_points(r, 4)) SVG_PUSH(r, *l, (patch){area, color, run});
}

static svg_color over(svg_color top, svg_color bottom) {
    double alpha = top.w + bottom.w * (1 - top.w);
    svg_color blended = bottom + (top - bottom) * (top.w / alpha);
    blended.w = alpha;
    return blended;
}

/* Exact blending may take a quarter of the reader's limits, so that it never makes a file fail. */
static bool can_afford_blending(const svg_reader *r) {
    return r->steps < MAX_SVG_STEPS / 4 && r->points < MAX_SVG_POINTS / 4;
}

static void warn_of_stacking(svg_reader *r) {
    svg_warn(r, "so many translucent colours overlap here that they blend otherwise than in a browser; use a PNG if "
                "that shows");
}

static bool is_worth_blending(svg_reader *r, const layer *onto, const patch *patches, size_t count) {
    if (r->is_stencil) return false;
    bool has_room = onto->count < MAX_BLENDED_PATCHES && can_afford_blending(r);
    size_t overlaps = 0, most = has_room ? MAX_BLENDED_OVERLAPS : 0;
    for (const patch *p = patches; p < patches + count; p++) {
        if (p->color.w >= NEARLY_ONE || !is_visible(p)) continue;
        for (size_t i = onto->count; i-- > 0 && overlaps <= most && svg_count_steps(r, 1);)
            overlaps += extents_touch(p->area.bounds, onto->items[i].area.bounds);
    }
    if (overlaps > most) warn_of_stacking(r);
    return overlaps <= most;
}

void layer_paint(svg_reader *r, layer *onto, const patch *patches, size_t count) {
    bool blends = is_worth_blending(r, onto, patches, count);
    uint32_t run = ++r->last_run;
    size_t earlier = onto->count;
    for (const patch *p = patches; p < patches + count; p++) {
        region rest = p->area;
        for (size_t i = earlier; blends && is_visible(p) && p->color.w < NEARLY_ONE && rest.count > 0 && i-- > 0;) {
            patch beneath = onto->items[i];
            region shared = is_visible(&beneath) ? region_intersection(r, rest, beneath.area) : (region){0};
            if (shared.count == 0) continue;
            if (beneath.color.w < 1) onto->items[i].area = region_difference(r, beneath.area, rest);
            if (beneath.color.w < 1 || !have_same_rgb(p->color, beneath.color))
                add_patch(r, onto, shared, over(p->color, beneath.color), run);
            rest = region_difference(r, rest, beneath.area);
        }
        add_patch(r, onto, rest, p->color, run);
    }
}

void layer_paint_layer(svg_reader *r, layer *onto, const layer *from) {
    for (size_t first = 0, end; first < from->count; first = end) {
        for (end = first + 1; end < from->count && from->items[end].run == from->items[first].run;) end++;
        layer_paint(r, onto, from->items + first, end - first);
    }
}

void layer_clip(svg_reader *r, layer *l, region clip) {
    size_t kept = 0;
    for (size_t i = 0; i < l->count; i++) {
        l->items[i].area = region_intersection(r, l->items[i].area, clip);
        if (l->items[i].area.count > 0) l->items[kept++] = l->items[i];
    }
    l->count = kept;
}

/* Cuts away what opaque patches hide. */
static void remove_hidden_parts(svg_reader *r, layer *l) {
    for (size_t i = 0; i < l->count && svg_count_steps(r, l->count - i); i++) {
        if (!can_afford_blending(r)) return warn_of_stacking(r);
        patch *p = &l->items[i];
        for (const patch *later = p + 1; later < l->items + l->count; later++)
            if (later->color.w == 1 && later->run != p->run) p->area = region_difference(r, p->area, later->area);
    }
}

void layer_fade(svg_reader *r, layer *l, double opacity) {
    if (opacity >= NEARLY_ONE) return;
    if (!r->is_stencil) remove_hidden_parts(r, l);
    bool is_one_run = !r->is_stencil;
    for (size_t i = 0; i < l->count; i++) is_one_run &= l->items[i].color.w == 1;
    for (size_t i = 0; i < l->count; i++) {
        l->items[i].color.w *= opacity;
        if (is_one_run) l->items[i].run = l->items[0].run;
    }
}

static double luma(svg_color color) { return 0.2125 * color.x + 0.7154 * color.y + 0.0721 * color.z; }

static double mask_value(const patch *p, bool by_luminance) { return p->color.w * (by_luminance ? luma(p->color) : 1); }

void layer_mask(svg_reader *r, layer *l, layer *mask, bool by_luminance) {
    layer clear = {0}, masked = {0};
    bool is_cut = false;
    remove_hidden_parts(r, mask);
    for (size_t m = 0; m < mask->count; m++) {
        double value = mask_value(&mask->items[m], by_luminance);
        if (value >= NEARLY_ONE) SVG_PUSH(r, clear, mask->items[m]);
        if (value >= NEARLY_ONE || value <= 1 - NEARLY_ONE) continue;
        if (!is_cut) remove_hidden_parts(r, l);
        is_cut = true;
    }
    region open = layer_union(r, &clear, 0, clear.count);
    for (size_t i = 0; i < l->count && svg_count_steps(r, mask->count); i++) {
        const patch *p = &l->items[i];
        add_patch(r, &masked, region_intersection(r, p->area, open), p->color, p->run);
        for (size_t m = 0; m < mask->count && is_visible(p); m++) {
            svg_color color = p->color;
            double value = mask_value(&mask->items[m], by_luminance);
            color.w *= value;
            if (value < NEARLY_ONE && value > 1 - NEARLY_ONE)
                add_patch(r, &masked, region_intersection(r, p->area, mask->items[m].area), color, p->run);
        }
    }
    free(clear.items);
    free(l->items);
    *l = masked;
}

/* Halving keeps each operation small, however many patches overlap. */
region layer_union(svg_reader *r, const layer *l, size_t first, size_t end) {
    if (end - first <= 1) return end > first ? l->items[first].area : (region){0};
    region before = layer_union(r, l, first, (first + end) / 2);
    return region_union(r, before, layer_union(r, l, (first + end) / 2, end));
}

extent layer_extent(const layer *l) {
    extent bounds = NO_EXTENT;
    for (size_t i = 0; i < l->count; i++)
        if (is_visible(&l->items[i])) bounds = extents_joined(bounds, l->items[i].area.bounds);
    return bounds;
}

/* ---- Stencils ---- */

static bool is_white(const patch *p) { return fmin(fmin(p->color.x, p->color.y), p->color.z) >= WHITE_LEVEL; }

static bool overlaps_color(svg_reader *r, const layer *l, const patch *p) {
    for (size_t i = 0; i < l->count && svg_count_steps(r, 1); i++)
        if (!is_white(&l->items[i]) && region_intersection(r, p->area, l->items[i].area).count > 0) return true;
    return false;
}

/* `paper` holds the results for the earlier patches. */
static bool is_paper(svg_reader *r, const layer *l, size_t index, const bool *paper) {
    const patch *p = &l->items[index];
    if (is_white(p)) return overlaps_color(r, l, p);
    for (size_t i = index; i-- > 0 && can_afford_blending(r) && svg_count_steps(r, 1);) {
        const patch *beneath = &l->items[i];
        if (!extent_holds(beneath->area.bounds, p->area.bounds) ||
            region_difference(r, p->area, beneath->area).count > 0)
            continue;
        bool contrasts = fabs(luma(p->color) - luma(beneath->color)) > MIN_CONTRAST;
        return !is_white(beneath) && contrasts != paper[i];
    }
    return false;
}

void layer_make_stencil(svg_reader *r, layer *l) {
    double strongest = 0;
    size_t kept = 0;
    for (size_t i = 0; i < l->count; i++) strongest = fmax(strongest, l->items[i].color.w);
    for (size_t i = 0; i < l->count; i++)
        if (is_visible(&l->items[i]) && l->items[i].color.w >= strongest / 2) l->items[kept++] = l->items[i];
    l->count = kept;
    layer ink = {0};
    bool *paper = svg_allocate(r, l->count + 1, sizeof *paper);
    for (size_t i = 0; paper && i < l->count; i++) {
        paper[i] = is_paper(r, l, i, paper);
        if (!paper[i])
            add_patch(r, &ink, l->items[i].area, 1, ++r->last_run);
        else
            for (size_t j = 0; j < ink.count && svg_count_steps(r, 1); j++)
                ink.items[j].area = region_difference(r, ink.items[j].area, l->items[i].area);
    }
    free(l->items);
    *l = ink;
}
