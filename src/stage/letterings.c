/* Packs letterings for the kernel: each outline as horizontal bands of monotonic curves, and a uniform grid over the
 * glyphs. */
#include "kernel/math/elementary.h"
#include "kernel/texture/lettering.h"
#include "stage/steps.h"

#include <math.h>
#include <stdlib.h>

/* A grid has about this many cells for each glyph, and fewer if its glyphs would be listed too often. */
enum { CELLS_PER_GLYPH = 8, MAX_CELLS = 1 << 20, MAX_REFERENCES_PER_GLYPH = 64 };

typedef struct staged_outline {
    box2 bounds;
    uint first_band;
} staged_outline;

typedef ARRAY(curve_data) curve_list;

static vec2 vec2_from(const float xy[2]) { return v2(xy[0], xy[1]); }
static float band_height(const staged_outline *outline) {
    return k_max(outline->bounds.high[1] - outline->bounds.low[1], 1e-6f) / GLYPH_BANDS;
}

/* Splits a curve at its extrema along `axis` and the later axes, so that each piece is monotonic. */
static bool add_pieces(curve_list *pieces, vec2 from, vec2 control, vec2 to, int axis) {
    if (axis == 2) {
        for (int i = 0; i < 2; i++) control[i] = k_clamp(control[i], k_min(from[i], to[i]), k_max(from[i], to[i]));
        bool rises = from.y <= to.y;
        return ARRAY_PUSH(*pieces, (curve_data){rises ? v4(from.x, from.y, to.x, to.y) : v4(to.x, to.y, from.x, from.y),
                                                control, rises ? 1 : -1});
    }
    float out = control[axis] - from[axis], back = control[axis] - to[axis];
    if (!(out * back > 0)) return add_pieces(pieces, from, control, to, axis + 1);
    float t = out / (out + back);
    vec2 before = lerp2(from, control, t), after = lerp2(control, to, t), turning = lerp2(before, after, t);
    return add_pieces(pieces, from, before, turning, axis + 1) && add_pieces(pieces, turning, after, to, axis + 1);
}

static bool add_bands(staged_scene *staged, const curve_list *pieces) {
    for (uint band = 0; band <= GLYPH_BANDS; band++) {
        if (!ARRAY_PUSH(staged->text_runs, (uint)staged->curves.count)) return false;
        for (size_t i = 0; i < pieces->count; i++) {
            vec4 ends = pieces->items[i].ends;
            bool is_in_band = clamped_cell(ends.y, GLYPH_BANDS) <= band && band <= clamped_cell(ends.w, GLYPH_BANDS);
            if (is_in_band && !ARRAY_PUSH(staged->curves, pieces->items[i])) return false;
        }
    }
    return staged->curves.count < NONE && staged->text_runs.count < NONE;
}

static bool add_outline(staged_scene *staged, const scene_lettering *lettering, uint32_t index,
                        staged_outline *outline) {
    *outline = (staged_outline){outline_bounds(lettering, index), (uint)staged->text_runs.count};
    vec2 low = vec2_from(outline->bounds.low);
    float scale = 1 / band_height(outline);
    glyph_outline own = lettering->outlines.items[index];
    curve_list pieces = {0};
    bool is_done = true;
    for (uint32_t i = own.first_curve; is_done && i < own.first_curve + own.curve_count; i++) {
        const glyph_curve *c = &lettering->curves.items[i];
        is_done = add_pieces(&pieces, (vec2_from(c->from) - low) * scale, (vec2_from(c->control) - low) * scale,
                             (vec2_from(c->to) - low) * scale, 0);
    }
    is_done = is_done && add_bands(staged, &pieces);
    free(pieces.items);
    return is_done;
}

static bool add_glyph(staged_scene *staged, const placed_glyph *glyph, const staged_outline *outline) {
    box2 box = glyph_bounds(glyph, outline->bounds);
    if (box.low[0] > box.high[0] || glyph->color[3] == 0) return true;
    vec2 turn = circle_point(glyph->turn / 360), low = vec2_from(outline->bounds.low) * glyph->size;
    float band_size = band_height(outline) * glyph->size;
    return ARRAY_PUSH(staged->glyphs,
                      (glyph_data){
                          .box = v4(box.low[0], box.low[1], box.high[0], box.high[1]),
                          .matrix = v4(turn.x, turn.y, -turn.y, turn.x) / band_size,
                          .color = with_w(vec3_from(glyph->color), 1) * glyph->color[3],
                          .origin = vec2_from(glyph->position) + turn * low.x + v2(-turn.y, turn.x) * low.y,
                          .first_band = outline->first_band,
                          .band_size = band_size,
                      });
}

/* The first (xy) and last (zw) cell that a glyph overlaps. */
static uvec4 cells_of(const content_data *grid, const glyph_data *glyph) {
    uvec2 first = text_grid_cell(grid->crop, grid->width, grid->height, glyph->box.xy);
    uvec2 last = text_grid_cell(grid->crop, grid->width, grid->height, glyph->box.zw);
    return u4(first.x, first.y, last.x, last.y);
}

/* Chooses the grid's bounds and resolution. Returns the total number of glyph references in its cells. */
static size_t size_grid(const glyph_data *glyphs, size_t count, content_data *grid) {
    grid->crop = v4(FAR, FAR, -FAR, -FAR);
    for (size_t i = 0; i < count; i++) {
        grid->crop.xy = min4(grid->crop, glyphs[i].box).xy;
        grid->crop.zw = max4(grid->crop, glyphs[i].box).zw;
    }
    double aspect = count > 0 ? ((double)grid->crop.z - grid->crop.x) / ((double)grid->crop.w - grid->crop.y) : 1;
    for (size_t cells = MIN(MAX(CELLS_PER_GLYPH * count, 1), MAX_CELLS);; cells = MAX(cells / 4, 1)) {
        grid->width = (uint)MIN(MAX(sqrt((double)cells * aspect), 1), (double)cells);
        grid->height = (uint)(cells / grid->width);
        size_t references = 0;
        for (size_t i = 0; i < count; i++) {
            uvec4 span = cells_of(grid, &glyphs[i]);
            references += (size_t)(span.z - span.x + 1) * (span.w - span.y + 1);
        }
        if (references <= MAX_REFERENCES_PER_GLYPH * count) return references;
    }
}

/* A counting sort: the first pass finds where each cell's run ends, and the second fills the runs backwards. */
static bool add_grid(staged_scene *staged, size_t first_glyph, content_data *grid) {
    size_t count = staged->glyphs.count - first_glyph;
    size_t references = size_grid(count > 0 ? staged->glyphs.items + first_glyph : NULL, count, grid);
    size_t cells = (size_t)grid->width * grid->height;
    if (staged->text_runs.count + cells + references >= NONE ||
        !ARRAY_RESERVE(staged->text_runs, cells + 1 + references))
        return false;
    grid->first_texel = (uint)staged->text_runs.count;
    staged->text_runs.count += cells + 1 + references;
    uint *runs = staged->text_runs.items + grid->first_texel;
    for (size_t cell = 0; cell <= cells; cell++) runs[cell] = cell == 0 ? grid->first_texel + (uint)cells + 1 : 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t glyph = staged->glyphs.count; glyph-- > first_glyph;) {
            uvec4 span = cells_of(grid, &staged->glyphs.items[glyph]);
            for (uint y = span.y; y <= span.w; y++)
                for (uint cell = y * grid->width + span.x; cell <= y * grid->width + span.z; cell++)
                    if (pass == 0)
                        runs[cell]++;
                    else
                        staged->text_runs.items[--runs[cell]] = (uint)glyph;
        }
        for (size_t cell = 0; pass == 0 && cell < cells; cell++) runs[cell + 1] += runs[cell];
    }
    return true;
}

static bool add_lettering(staged_scene *staged, const scene_lettering *lettering, const float clip[4],
                          content_data *grid) {
    size_t first_glyph = staged->glyphs.count;
    staged_outline *outlines = array_zeroed(lettering->outlines.count, sizeof *outlines);
    bool is_done = outlines;
    for (uint32_t i = 0; is_done && i < lettering->outlines.count; i++)
        is_done = add_outline(staged, lettering, i, &outlines[i]);
    for (size_t i = 0; is_done && i < lettering->glyphs.count; i++) {
        placed_glyph glyph = lettering->glyphs.items[i];
        for (int side = 0; side < 4; side++)
            glyph.clip[side] = (side < 2 ? fmaxf : fminf)(glyph.clip[side], clip[side]);
        is_done = add_glyph(staged, &glyph, &outlines[glyph.outline]);
    }
    free(outlines);
    grid->is_lettering = true;
    return is_done && add_grid(staged, first_glyph, grid);
}

/* A lettering, and the rectangle of it that shows. */
typedef struct clipped_lettering {
    rutile_id id;
    float clip[4];
} clipped_lettering;

/* An image's `crop` becomes a clip on its glyphs, since the grid takes the place of that in the kernel. */
static clipped_lettering lettering_of(const rutile_scene *scene, const rutile_content_desc *content) {
    if (content->image == RUTILE_NONE || !scene->images.items[content->image].has_curves)
        return (clipped_lettering){content->lettering, {-INFINITY, -INFINITY, INFINITY, INFINITY}};
    box2 page = content_page(scene, content);
    return (clipped_lettering){scene->images.items[content->image].lettering,
                               {lerp(page.low[0], page.high[0], saturate(content->crop[0])),
                                lerp(page.high[1], page.low[1], saturate(content->crop[3])),
                                lerp(page.low[0], page.high[0], saturate(content->crop[2])),
                                lerp(page.high[1], page.low[1], saturate(content->crop[1]))}};
}

/* Stages only the letterings that content uses. Overlay text belongs to finishing, and must not change the staged
 * scene's hash. */
rutile_status stage_letterings(staging *s) {
    s->letterings = array_zeroed(s->scene->contents.count, sizeof *s->letterings);
    bool is_done = s->letterings;
    arena grids = {0};
    for (size_t i = 0; is_done && i < s->scene->contents.count; i++) {
        clipped_lettering shown = lettering_of(s->scene, &s->scene->contents.items[i]);
        if (shown.id == RUTILE_NONE) continue;
        const content_data **known = arena_memo(&grids, 0, &shown, sizeof shown, sizeof(content_data *));
        if (known && *known) {
            s->letterings[i] = **known;
            continue;
        }
        is_done =
            known && add_lettering(s->staged, &s->scene->letterings.items[shown.id], shown.clip, &s->letterings[i]);
        if (is_done) *known = &s->letterings[i];
    }
    arena_free(&grids);
    return is_done ? RUTILE_OK : FAIL_MEMORY(s->error);
}
