#include "formats/svg/draw.h"

#include "formats/svg/path.h"

#include <stdlib.h>

#define UNSTATED_PAGE_PIXELS 1024.0

/* What an element is drawn within. */
typedef struct context {
    svg_reader *r;
    svg_style style;
    transform2 to_page;
    point2 viewport; /* the size to which percentages refer */
    double pixel;
    unsigned depth;
    bool is_clip; /* within a <clipPath>, where only the shapes count */
} context;

static void draw_element(const context *outer, svg_element *element, const svg_element *use, layer *onto);

static bool is_set(const char *value) { return value && !svg_is(value, "none"); }

static double length_of(const context *c, const svg_element *element, const char *name, double whole, double fallback) {
    return svg_length(c->r, svg_attribute(element, name), whole, fallback);
}

static point2 position_of(const context *c, const svg_element *element) {
    return (point2){length_of(c, element, "x", c->viewport.x, 0), length_of(c, element, "y", c->viewport.y, 0)};
}

static point2 size_of(const context *c, const svg_element *element, point2 fallback) {
    return (point2){length_of(c, element, "width", c->viewport.x, fallback.x),
                    length_of(c, element, "height", c->viewport.y, fallback.y)};
}

/* ---- Shapes ---- */

static void paint(const context *c, const char *value, const char *opacity, paint_target target, layer *onto) {
    svg_reader *r = c->r;
    if (target.area.count == 0) return;
    if (value && strncmp(value, "url(", 4) == 0) {
        const svg_element *server = svg_find(r, value);
        target.opacity = svg_opacity(r, opacity);
        if (svg_is_gradient(server)) return layer_paint_gradient(r, onto, server, &target);
        const char *end = strchr(value, ')');
        value = svg_after_spaces(end ? end + 1 : ""); /* the fallback colour */
        if (server)
            svg_leave_out(r, "a pattern, mesh or image as a fill is left out; expand it into shapes");
        else if (!*value)
            svg_leave_out(r, "a fill or a stroke that is not in this file is left out");
        if (!*value || svg_is(value, "none")) return;
    }
    patch flat = {.area = target.area, .color = svg_color_in_style(r, &c->style, value, opacity)};
    if (flat.color.w > 0) layer_paint(r, onto, &flat, 1);
}

static double page_scale_of(transform2 t) { return fmax(point_length(t.x), point_length(t.y)); }

static region stroke_area(const context *c, const svg_element *shape, flat_path *path) {
    transform2 to_page = c->to_page;
    if (svg_is(c->style.values[PROP_VECTOR_EFFECT], "non-scaling-stroke")) {
        for (size_t i = 0; i < path->count; i++)
            path->items[i].at = transform_point(to_page, path->items[i].at) / c->pixel;
        to_page = transform_scaled(c->pixel, 0);
    }
    flat_path outline = path_stroked(c->r, path, &c->style, c->viewport, page_scale_of(to_page),
                                     length_of(c, shape, "pathLength", 0, 0));
    region area = path_filled(c->r, &outline, to_page, false);
    free(outline.items);
    return area;
}

static bool strokes_first(const char *order) {
    const char *stroke = order ? strstr(order, "stroke") : NULL, *fill = order ? strstr(order, "fill") : NULL;
    return stroke && (!fill || stroke < fill);
}

static void draw_shape(const context *c, const svg_element *shape, layer *onto) {
    svg_reader *r = c->r;
    const char *const *values = c->style.values;
    if (svg_is(values[PROP_VISIBILITY], "hidden") || svg_is(values[PROP_VISIBILITY], "collapse")) return;
    flat_path path = svg_flatten(r, shape, c->viewport, page_scale_of(c->to_page));
    paint_target fill = {.to_page = c->to_page, .bounds = path_extent(&path), .viewport = c->viewport}, stroke = fill;
    if (c->is_clip || !svg_is(values[PROP_FILL], "none"))
        fill.area =
            path_filled(r, &path, c->to_page, svg_is(values[c->is_clip ? PROP_CLIP_RULE : PROP_FILL_RULE], "evenodd"));
    if (!c->is_clip && is_set(values[PROP_STROKE])) stroke.area = stroke_area(c, shape, &path);
    free(path.items);
    if (c->is_clip) return paint(c, NULL, NULL, fill, onto);
    for (svg_property marker = PROP_MARKER; marker <= PROP_MARKER_START; marker++)
        if (is_set(values[marker]))
            svg_leave_out(r, "markers, such as arrowheads, are left out; convert the stroke to a path");
    bool is_stroke_first = strokes_first(values[PROP_PAINT_ORDER]);
    if (is_stroke_first) paint(c, values[PROP_STROKE], values[PROP_STROKE_OPACITY], stroke, onto);
    paint(c, values[PROP_FILL], values[PROP_FILL_OPACITY], fill, onto);
    if (!is_stroke_first) paint(c, values[PROP_STROKE], values[PROP_STROKE_OPACITY], stroke, onto);
}

/* ---- Containers ---- */

static void draw_children(const context *c, const svg_element *parent, layer *onto) {
    for (svg_element *child = parent->first_child; child && c->r->status == RUTILE_OK; child = child->next_sibling)
        draw_element(c, child, NULL, onto);
}

static bool read_view_box(svg_reader *r, const svg_element *element, point2 *corner, point2 *size) {
    const char *text = svg_attribute(element, "viewBox"), *rest = text;
    double v[4];
    int count = 0;
    while (rest && count < 4 && svg_take_number(&rest, &v[count])) count++;
    if (count < 4 || v[2] <= 0 || v[3] <= 0) {
        if (text) svg_warn(r, "\"%.80s\" is not a viewBox, and is ignored", text);
        return false;
    }
    *corner = (point2){v[0], v[1]};
    *size = (point2){v[2], v[3]};
    return true;
}

/* The context within an <svg> or a <symbol> of this place and size. */
static context within_viewport(context c, const svg_element *element, point2 position, point2 size) {
    point2 corner = 0, scale = 1, alignment = 0.5;
    c.viewport = size;
    if (read_view_box(c.r, element, &corner, &c.viewport)) scale = size / c.viewport;
    const char *fit = svg_attribute(element, "preserveAspectRatio") ?: "";
    if (!strstr(fit, "none")) scale = strstr(fit, "slice") ? fmax(scale.x, scale.y) : fmin(scale.x, scale.y);
    if (strstr(fit, "xMin") || strstr(fit, "xMax")) alignment.x = strstr(fit, "xMax") ? 1 : 0;
    if (strstr(fit, "YMin") || strstr(fit, "YMax")) alignment.y = strstr(fit, "YMax") ? 1 : 0;
    position += (size - c.viewport * scale) * alignment - corner * scale;
    c.to_page = transform_within(c.to_page, transform_scaled(scale, position));
    return c;
}

/* `use` refers to the element, or is NULL. */
static void draw_viewport(const context *c, const svg_element *element, const svg_element *use, layer *onto) {
    point2 position = position_of(c, element), size = size_of(c, element, c->viewport);
    if (use) size = size_of(c, use, size);
    if (size.x <= 0 || size.y <= 0) return;
    context inner = within_viewport(*c, element, position, size);
    const char *overflow = c->style.values[PROP_OVERFLOW];
    if (svg_is(overflow, "visible") || svg_is(overflow, "auto")) return draw_children(&inner, element, onto);
    layer own = {0};
    draw_children(&inner, element, &own);
    layer_clip(c->r, &own, region_of_box(c->r, (extent){position, position + size}, c->to_page));
    layer_paint_layer(c->r, onto, &own);
    free(own.items);
}

/* Illustrator puts its private data first, as a branch that needs an extension. */
static void draw_switch(const context *c, const svg_element *element, layer *onto) {
    for (svg_element *child = element->first_child; child && svg_count_steps(c->r, 1 + child->bytes);
         child = child->next_sibling) {
        const char *language = svg_attribute(child, "systemLanguage");
        bool is_note = svg_is(child->name, "title") || svg_is(child->name, "desc") || svg_is(child->name, "metadata");
        if (!is_note && !svg_attribute(child, "requiredExtensions") && (!language || strstr(language, "en")))
            return draw_element(c, child, NULL, onto);
    }
}

static void draw_use(const context *c, const svg_element *use, layer *onto) {
    svg_element *used = svg_find(c->r, svg_attribute(use, "href") ?: "");
    if (used)
        draw_element(c, used, use, onto);
    else
        svg_leave_out(c->r, "a <use> of something that is not in this file is left out; embed what it refers to");
}

static bool is_text(const svg_element *e) { return svg_is(e->name, "text") || svg_is(e->name, "flowRoot"); }
static bool is_embedded(const svg_element *e) { return svg_is(e->name, "image") || svg_is(e->name, "foreignObject"); }

static bool is_drawn(const svg_element *e, const svg_element *use) {
    return svg_is_shape(e) || is_text(e) || is_embedded(e) || svg_is(e->name, "g") || svg_is(e->name, "a") ||
           svg_is(e->name, "use") || svg_is(e->name, "switch") || svg_is(e->name, "svg") ||
           (use && svg_is(e->name, "symbol"));
}

static void draw_content(const context *c, const svg_element *element, const svg_element *use, layer *onto) {
    if (svg_is_shape(element))
        draw_shape(c, element, onto);
    else if (is_text(element))
        svg_leave_out(c->r, "text is left out; convert it to outlines (Illustrator: Create Outlines; Inkscape: Object "
                            "to Path; Figma: Outline text)");
    else if (is_embedded(element))
        svg_leave_out(c->r, "an embedded image or page is left out; trace it into paths, or export the whole as a PNG");
    else if (svg_is(element->name, "use"))
        draw_use(c, element, onto);
    else if (svg_is(element->name, "switch"))
        draw_switch(c, element, onto);
    else if (element->parent && (svg_is(element->name, "svg") || svg_is(element->name, "symbol")))
        draw_viewport(c, element, use, onto);
    else
        draw_children(c, element, onto);
}

/* ---- Clips and masks ---- */

/* Call leave_element afterwards if this returns true. */
static bool enter_element(context *c, svg_element *element) {
    svg_reader *r = c->r;
    if (element->is_being_drawn) svg_fail(r, "<%.40s id=\"%.80s\"> refers to itself", element->name, element->id ?: "");
    if (++c->depth > MAX_SVG_DEPTH)
        svg_fail(r, "an SVG's elements nest at most %d deep, with those that they refer to", MAX_SVG_DEPTH);
    if (++r->drawn_elements > MAX_SVG_ELEMENTS)
        svg_fail(r, "an SVG draws at most %d elements, with each <use> expanded", MAX_SVG_ELEMENTS);
    if (!svg_count_steps(r, element->bytes)) return false;
    r->line = element->line;
    return element->is_being_drawn = true;
}

static void leave_element(svg_element *element) { element->is_being_drawn = false; }

/* Clips or masks a layer by the <clipPath> or <mask> that a property of `user` names. */
static void apply_cut(const context *user, const char *reference, const char *kind, layer *l) {
    svg_reader *r = user->r;
    if (!is_set(reference) || l->count == 0) return;
    svg_element *element = svg_find(r, reference);
    if (!element || !svg_is(element->name, kind))
        return svg_warn(r, "\"%.80s\" names no <%s> in this file, and is ignored", reference, kind);
    context c = *user;
    if (!enter_element(&c, element)) return;
    c.is_clip = svg_is(kind, "clipPath");
    c.style = svg_style_in_place(r, element);
    if (c.is_clip) c.to_page = transform_within(c.to_page, svg_transform(r, c.style.values[PROP_TRANSFORM]));
    if (svg_is(svg_attribute(element, c.is_clip ? "clipPathUnits" : "maskContentUnits"), "objectBoundingBox")) {
        extent bounds = extent_transformed(layer_extent(l), transform_inverse(user->to_page));
        c.to_page = transform_within(c.to_page, transform_onto(bounds));
        c.viewport = 1;
    }
    layer cut = {0};
    draw_children(&c, element, &cut);
    if (c.is_clip) {
        layer_clip(r, l, layer_union(r, &cut, 0, cut.count));
        apply_cut(user, c.style.values[PROP_CLIP_PATH], kind, l);
    } else {
        if (svg_is(svg_attribute(element, "maskUnits"), "userSpaceOnUse")) {
            point2 corner = {length_of(user, element, "x", user->viewport.x, -0.1 * user->viewport.x),
                             length_of(user, element, "y", user->viewport.y, -0.1 * user->viewport.y)};
            extent box = {corner, corner + size_of(user, element, 1.2 * user->viewport)};
            layer_clip(r, &cut, region_of_box(r, box, user->to_page));
        }
        layer_mask(r, l, &cut, !svg_is(c.style.values[PROP_MASK_TYPE], "alpha"));
    }
    free(cut.items);
    leave_element(element);
}

/* ---- Elements ---- */

/* Keywords, lengths and percentages of the viewport. */
static point2 transform_origin(const context *c) {
    static const char *const words[] = {"left", "center", "right", "top", "center", "bottom"};
    const char *text = c->style.values[PROP_TRANSFORM_ORIGIN];
    if (!text) return 0;
    point2 origin = c->viewport / 2;
    for (int axis = 0; axis < 2; axis++) {
        double length;
        if (svg_take_length(&text, c->viewport[axis], &length)) {
            origin[axis] = length;
            continue;
        }
        for (int i = 0; i < 6; i++) {
            if (strncmp(text, words[i], strlen(words[i])) != 0) continue;
            if (i % 3 != 1) origin[i / 3] = i % 3 == 0 ? 0 : c->viewport[i / 3];
            text = svg_after_spaces(text + strlen(words[i]));
            break;
        }
    }
    return origin;
}

static transform2 own_transform(const context *c, const svg_element *element) {
    const char *const *values = c->style.values;
    transform2 own = svg_transform(c->r, values[PROP_TRANSFORM]);
    if (is_set(values[PROP_TRANSFORM])) {
        if (values[PROP_TRANSFORM_BOX] && !svg_is(values[PROP_TRANSFORM_BOX], "view-box"))
            svg_warn(c->r, "transform-box is ignored; save the file with its transforms applied");
        point2 origin = transform_origin(c);
        own.origin += origin - transform_vector(own, origin);
    }
    return svg_is(element->name, "use") ? transform_within(own, transform_scaled(1, position_of(c, element))) : own;
}

static void draw_with_effects(const context *c, const svg_element *element, const svg_element *use, layer *onto) {
    svg_reader *r = c->r;
    const char *const *values = c->style.values, *mask = c->is_clip ? NULL : values[PROP_MASK];
    double opacity = c->is_clip ? 1 : svg_opacity(r, values[PROP_OPACITY]);
    if (opacity == 0) return;
    if (is_set(values[PROP_FILTER]))
        svg_warn(r, "filters, such as shadows and blurs, are ignored; remove them, or export a PNG to keep them");
    if (values[PROP_MIX_BLEND_MODE] && !svg_is(values[PROP_MIX_BLEND_MODE], "normal"))
        svg_warn(r, "blend modes are drawn as normal; flatten the transparency, or export a PNG to keep them");
    if (opacity == 1 && !is_set(values[PROP_CLIP_PATH]) && !is_set(mask)) return draw_content(c, element, use, onto);
    layer own = {0};
    draw_content(c, element, use, &own);
    r->line = element->line;
    apply_cut(c, values[PROP_CLIP_PATH], "clipPath", &own);
    apply_cut(c, mask, "mask", &own);
    layer_fade(r, &own, opacity);
    layer_paint_layer(r, onto, &own);
    free(own.items);
}

static void draw_element(const context *outer, svg_element *element, const svg_element *use, layer *onto) {
    context c = *outer;
    if (!svg_count_steps(c.r, PROP_COUNT) || !is_drawn(element, use) || !enter_element(&c, element)) return;
    c.style = svg_style_within(&outer->style, element);
    if (element->parent) c.to_page = transform_within(c.to_page, own_transform(&c, element));
    bool is_displayed = !svg_is(c.style.values[PROP_DISPLAY], "none") || svg_is(element->name, "symbol");
    if (is_displayed && transform_is_invertible(c.to_page)) draw_with_effects(&c, element, use, onto);
    leave_element(element);
}

/* In CSS pixels. A side that is missing or a percentage follows from the viewBox; without one, the size is 0. */
static point2 page_size(svg_reader *r, const svg_element *root) {
    point2 size = {svg_length(r, svg_attribute(root, "width"), 0, 0),
                   svg_length(r, svg_attribute(root, "height"), 0, 0)};
    point2 corner, box;
    if (size.x > 0 && size.y > 0) return size;
    if (!read_view_box(r, root, &corner, &box)) return 0;
    return box * (size.x > 0 ? size.x / box.x : (size.y > 0 ? size.y / box.y : 1));
}

svg_drawing svg_draw(svg_reader *r) {
    if (r->status != RUTILE_OK) return (svg_drawing){0};
    svg_element *root = r->elements.items[0];
    r->line = root->line;
    point2 size = page_size(r, root);
    bool has_page = size.x > 0;
    if (!has_page) size = UNSTATED_PAGE_PIXELS;
    svg_drawing drawing = {.pixel = PAGE_SIDE / fmax(size.x, size.y)};
    context c = {.r = r, .style = root->declared, .viewport = size, .pixel = drawing.pixel};
    /* The root's own transform acts outside its viewBox, and about its centre unless it says otherwise. */
    if (!c.style.values[PROP_TRANSFORM_ORIGIN]) c.style.values[PROP_TRANSFORM_ORIGIN] = "center";
    c.to_page = transform_within(transform_scaled(drawing.pixel, 0), own_transform(&c, root));
    c.style = (svg_style){0};
    c = within_viewport(c, root, 0, size);
    draw_element(&c, root, NULL, &drawing.patches);
    r->line = root->line;
    drawing.page = has_page ? (extent){0, size * drawing.pixel} : layer_extent(&drawing.patches);
    if (has_page) layer_clip(r, &drawing.patches, region_of_box(r, drawing.page, transform_scaled(1, 0)));
    return drawing;
}
