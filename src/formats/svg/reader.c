/* The SVG reader's messages, limits and memory. */
#include "formats/svg/reader.h"

#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_SIZE = 400 };

void svg_fail(svg_reader *r, const char *format, ...) {
    if (r->status != RUTILE_OK) return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    r->status = FAIL(r->error, RUTILE_BAD_FILE, "%s: line %u: %s", r->path, r->line, message);
}

void svg_warn(svg_reader *r, const char *format, ...) {
    if (r->status != RUTILE_OK) return;
    char message[MESSAGE_SIZE], place[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    snprintf(place, sizeof place, "%s: line %u", r->path, r->line);
    warnings_add_alike(r->warnings, format[0] == '%' ? message : format, place, "%s: %s", place, message);
}

void svg_leave_out(svg_reader *r, const char *message) {
    if (!r->left_out) r->left_out = message;
    svg_warn(r, "%s", message);
}

bool svg_has_memory(svg_reader *r, bool was_allocated) {
    if (!was_allocated && r->status == RUTILE_OK) r->status = FAIL_MEMORY(r->error);
    return was_allocated && r->status == RUTILE_OK;
}

bool svg_count_steps(svg_reader *r, size_t steps) {
    if ((r->steps += steps) > MAX_SVG_STEPS)
        svg_fail(r, "the drawing is too intricate: it takes more than %d steps to read; simplify it, or use a PNG",
                 MAX_SVG_STEPS);
    return r->status == RUTILE_OK;
}

bool svg_count_points(svg_reader *r, size_t points) {
    if ((r->points += points) > MAX_SVG_POINTS)
        svg_fail(r, "the drawing is too intricate: its outlines take more than %d points; simplify it, or use a PNG",
                 MAX_SVG_POINTS);
    return r->status == RUTILE_OK;
}

void *svg_allocate(svg_reader *r, size_t count, size_t item_size) {
    void *block = arena_allocate(&r->memory, count, item_size);
    return svg_has_memory(r, block) ? block : NULL;
}

char *svg_copy_text(svg_reader *r, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = svg_allocate(r, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}
