/* The CSS cascade: presentation attributes, then the rules of <style> by specificity, then the `style` attribute. */
#include "formats/svg/values.h"

#include <stdlib.h>
#include <strings.h>

enum { MAX_VALUE_LENGTH = 1024, MAX_SELECTOR_PARTS = 64, STEPS_PER_MATCH = 2 };
enum { TYPE_SPECIFICITY = 1, CLASS_SPECIFICITY = 1 << 8, ID_SPECIFICITY = 1 << 16 };

static const char *const property_names[PROP_COUNT] = {"clip-rule",
                                                       "color",
                                                       "fill",
                                                       "fill-opacity",
                                                       "fill-rule",
                                                       "marker",
                                                       "marker-end",
                                                       "marker-mid",
                                                       "marker-start",
                                                       "paint-order",
                                                       "stroke",
                                                       "stroke-dasharray",
                                                       "stroke-dashoffset",
                                                       "stroke-linecap",
                                                       "stroke-linejoin",
                                                       "stroke-miterlimit",
                                                       "stroke-opacity",
                                                       "stroke-width",
                                                       "visibility",
                                                       "clip-path",
                                                       "display",
                                                       "filter",
                                                       "mask",
                                                       "mask-type",
                                                       "mix-blend-mode",
                                                       "opacity",
                                                       "overflow",
                                                       "stop-color",
                                                       "stop-opacity",
                                                       "transform",
                                                       "transform-box",
                                                       "transform-origin",
                                                       "vector-effect"};

/* The values that one block of declarations gives. */
typedef struct declarations {
    svg_style normal, important;
} declarations;

/* A simple selector. `kind` is '#', '.', ':' for :root, '*' or 0 for an element's name. `combinator` joins it to the
 * part before: ' ', '>', or 0 if both test one element. */
typedef struct selector_part {
    char kind, combinator;
    const char *name;
    size_t length;
} selector_part;

typedef struct style_rule {
    const selector_part *parts;
    size_t part_count, order;
    unsigned specificity;
    const declarations *block;
} style_rule;

typedef ARRAY(style_rule) rule_list;

/* ---- Declarations ---- */

static char *trimmed(char *text) {
    text += strspn(text, SVG_SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SVG_SPACES, text[length - 1])) text[--length] = '\0';
    return text;
}

static void blank_comments(char *text) {
    while ((text = strstr(text, "/*"))) {
        const char *end = strstr(text + 2, "*/");
        size_t length = end ? (size_t)(end - text) + 2 : strlen(text);
        text = (char *)memset(text, ' ', length) + length;
    }
}

/* Like strsep, but passes over strings and brackets. `found` receives the separator, or 0 at the end of the text. */
static char *split_off(char **text, const char *separators, char *found) {
    char *start = *text, *at = start, quote = 0;
    for (size_t depth = 0; *at && (quote || depth > 0 || !strchr(separators, *at)); at++) {
        if (quote ? *at == quote : *at == '"' || *at == '\'') quote = quote ? (char)0 : *at;
        if (!quote && strchr("([{", *at)) depth++;
        if (!quote && strchr(")]}", *at) && depth > 0) depth--;
    }
    if (found) *found = *at;
    *text = *at ? at + 1 : at;
    *at = '\0';
    return trimmed(start);
}

static bool is_valid(svg_property property, const char *value) {
    bool is_paint = property == PROP_FILL || property == PROP_STROKE;
    if (!is_paint && property != PROP_COLOR && property != PROP_STOP_COLOR) return true;
    if (is_paint && (svg_is(value, "none") || strncmp(value, "url(", 4) == 0)) return true;
    return svg_is(value, "inherit") || strcasecmp(value, "currentColor") == 0 ||
           svg_parse_color(value, &(svg_color){0});
}

static svg_property property_named(const char *name) {
    svg_property property = 0;
    while (property < PROP_COUNT && strcasecmp(name, property_names[property]) != 0) property++;
    return property;
}

/* An invalid value leaves the earlier one, which Figma relies on when it writes a colour in sRGB and in Display P3. */
static void declare(svg_reader *r, svg_style *style, svg_property property, char *value) {
    value = trimmed(value);
    size_t length = strlen(value);
    if (strncmp(value, "var(", 4) == 0 && strchr(value, ',') && value[length - 1] == ')') {
        value[length - 1] = '\0';
        value = trimmed(strchr(value, ',') + 1);
    }
    if (strcasecmp(value, "none") == 0) memcpy(value, "none", sizeof "none");
    if (!*value || (property == PROP_COLOR && strcasecmp(value, "currentColor") == 0)) return;
    if (length <= MAX_VALUE_LENGTH && is_valid(property, value))
        style->values[property] = value;
    else if (!style->values[property])
        svg_warn(r, "\"%.80s\" is not understood as a %s, and is ignored", value, property_names[property]);
}

static declarations read_declarations(svg_reader *r, char *text) {
    declarations block = {0};
    while (*text && svg_count_steps(r, PROP_COUNT)) {
        char *value = split_off(&text, ";", NULL), *name = split_off(&value, ":", NULL),
             *priority = strrchr(value, '!');
        bool is_important = priority && strcasecmp(trimmed(priority + 1), "important") == 0;
        if (is_important) *priority = '\0';
        if (strncmp(name, "--", 2) == 0) svg_warn(r, "CSS variables are ignored; write their values in their place");
        svg_property property = property_named(name);
        if (property < PROP_COUNT) declare(r, is_important ? &block.important : &block.normal, property, value);
    }
    return block;
}

/* ---- Selectors ---- */

/* Returns the number of parts, or 0 for a selector that is not supported. */
static size_t read_selector(const char *text, selector_part parts[MAX_SELECTOR_PARTS], unsigned *specificity) {
    size_t count = 0;
    for (; *text; count++) {
        if (count == MAX_SELECTOR_PARTS) return 0;
        selector_part part = {.combinator = strchr(SVG_SPACES, *text) ? ' ' : 0};
        text = svg_after_spaces(text);
        if (*text == '>') {
            part.combinator = '>';
            text = svg_after_spaces(text + 1);
        }
        if (*text && strchr("#.:*", *text)) part.kind = *text++;
        part.name = text;
        text += part.length = strcspn(text, "#.:*>+~[(\\" SVG_SPACES);
        bool is_root = part.length == 4 && strncmp(part.name, "root", 4) == 0;
        if ((part.length == 0) != (part.kind == '*') || (part.kind == ':' && !is_root)) return 0;
        if (part.kind != '*')
            *specificity += part.kind == '#' ? ID_SPECIFICITY : (part.kind ? CLASS_SPECIFICITY : TYPE_SPECIFICITY);
        parts[count] = part;
    }
    return count;
}

static bool is_name(const selector_part *part, const char *text, size_t length) {
    return length == part->length && memcmp(text, part->name, length) == 0;
}

static bool part_matches(svg_reader *r, const selector_part *part, const svg_element *element) {
    if (part->kind == '*' || part->kind == ':') return part->kind == '*' || !element->parent;
    const char *words = part->kind == '#' ? element->id : (part->kind == '.' ? element->classes : element->name);
    for (size_t length; words && *(words = svg_after_spaces(words)); words += length) {
        length = strcspn(words, SVG_SPACES);
        r->steps += STEPS_PER_MATCH + length / 8;
        if (is_name(part, words, length)) return true;
    }
    return false;
}

/* Tests the first `count` parts, from the last to the first. */
static bool matches(svg_reader *r, const selector_part *parts, size_t count, const svg_element *element) {
    if (!element || !svg_count_steps(r, STEPS_PER_MATCH) || !part_matches(r, &parts[--count], element)) return false;
    if (count == 0) return true;
    if (parts[count].combinator != ' ')
        return matches(r, parts, count, parts[count].combinator ? element->parent : element);
    do element = element->parent;
    while (element && !matches(r, parts, count, element));
    return element;
}

static void add_rule(svg_reader *r, const char *selector, const declarations *block, rule_list *rules) {
    selector_part parts[MAX_SELECTOR_PARTS];
    style_rule rule = {.order = rules->count, .block = block};
    rule.part_count = read_selector(selector, parts, &rule.specificity);
    if (rule.part_count == 0) {
        svg_warn(r, "the selector \"%.80s\" is ignored; use a class, an id or an element's name", selector);
        return;
    }
    if (rules->count == MAX_SVG_ELEMENTS) svg_fail(r, "an SVG has at most %d style rules", MAX_SVG_ELEMENTS);
    selector_part *kept = svg_allocate(r, rule.part_count, sizeof *kept);
    if (!kept) return;
    rule.parts = memcpy(kept, parts, rule.part_count * sizeof *kept);
    SVG_PUSH(r, *rules, rule);
}

/* At-rules are skipped: fonts, animations, and media such as a dark theme. */
static void read_style_sheet(svg_reader *r, char *text, rule_list *rules) {
    blank_comments(text);
    while (*text && r->status == RUTILE_OK) {
        char end, *selectors = split_off(&text, "{;", &end);
        if (strncmp(selectors, "@import", 7) == 0) svg_warn(r, "@import is ignored, since an SVG reads no other file");
        char *body = end == '{' ? split_off(&text, "}", NULL) : NULL;
        if (!body || !*selectors || *selectors == '@') continue;
        declarations read = read_declarations(r, body);
        if (memcmp(&read, &(declarations){0}, sizeof read) == 0) continue;
        declarations *block = svg_allocate(r, 1, sizeof *block);
        if (!block) return;
        *block = read;
        while (*selectors && r->status == RUTILE_OK) add_rule(r, split_off(&selectors, ",", NULL), block, rules);
    }
}

/* ---- The cascade ---- */

static int compare_rules(const void *first, const void *second) {
    const style_rule *a = first, *b = second;
    if (a->specificity != b->specificity) return a->specificity < b->specificity ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void override(svg_style *style, const svg_style *by) {
    for (int i = 0; i < PROP_COUNT; i++)
        if (by->values[i]) style->values[i] = by->values[i];
}

static void apply_block(svg_reader *r, declarations *so_far, const declarations *block) {
    svg_count_steps(r, PROP_COUNT);
    override(&so_far->normal, &block->normal);
    override(&so_far->important, &block->important);
}

static void cascade_element(svg_reader *r, svg_element *element, const rule_list *rules) {
    declarations all = {0};
    for (const char **pair = element->attributes; *pair && svg_count_steps(r, PROP_COUNT); pair += 2) {
        svg_property property = property_named(pair[0]);
        char *value = property < PROP_COUNT ? svg_copy_text(r, pair[1]) : NULL;
        if (value) declare(r, &all.normal, property, value);
    }
    for (size_t i = 0; i < rules->count; i++)
        if (matches(r, rules->items[i].parts, rules->items[i].part_count, element))
            apply_block(r, &all, rules->items[i].block);
    const char *own = svg_attribute(element, "style");
    char *text = own ? svg_copy_text(r, own) : NULL;
    if (text) {
        blank_comments(text);
        declarations block = read_declarations(r, text);
        apply_block(r, &all, &block);
    }
    override(&all.normal, &all.important);
    element->declared = all.normal;
}

void svg_cascade(svg_reader *r) {
    rule_list rules = {0};
    for (size_t i = 0; i < r->elements.count && r->status == RUTILE_OK; i++) {
        r->line = r->elements.items[i]->line;
        if (r->elements.items[i]->text) read_style_sheet(r, r->elements.items[i]->text, &rules);
    }
    if (rules.count > 0) qsort(rules.items, rules.count, sizeof *rules.items, compare_rules);
    for (size_t i = 0; i < r->elements.count && r->status == RUTILE_OK; i++) {
        r->line = r->elements.items[i]->line;
        cascade_element(r, r->elements.items[i], &rules);
    }
    free(rules.items);
}

svg_style svg_style_within(const svg_style *parent, const svg_element *element) {
    svg_style style = element->declared;
    for (int i = 0; i < PROP_COUNT; i++)
        if (style.values[i] ? svg_is(style.values[i], "inherit") : i < FIRST_UNINHERITED)
            style.values[i] = parent->values[i];
    return style;
}

svg_style svg_style_in_place(svg_reader *r, const svg_element *element) {
    svg_count_steps(r, PROP_COUNT);
    svg_style parent = element->parent ? svg_style_in_place(r, element->parent) : (svg_style){0};
    return svg_style_within(&parent, element);
}
