#include "job/chart_svg.h"

#include "formats/plain_text.h"

#include <math.h>

enum { MAX_CHARACTERS = 72, MAX_UTF8_BYTES = 4 };

/* Keeps a tick at the axis's end that rounding would put just outside. */
#define TICK_TOLERANCE 1e-3

void chart_write_text(const char *text, FILE *file) {
    const char *end = text;
    for (int i = 0; i < MAX_CHARACTERS; i++) plain_text_next(&end);
    char start[MAX_CHARACTERS * MAX_UTF8_BYTES + 1];
    snprintf(start, sizeof start, "%.*s", (int)(end - text), text);
    plain_text_write_xml(start, file);
    if (*end) fputs("&#8230;", file);
}

void chart_open(const char *title, int width, int height, int left, FILE *file) {
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' " SVG_FONT
            " fill='" FAINT_INK "'>\n<title>",
            width, height, width, height);
    chart_write_text(title, file);
    fputs("</title>\n<rect width='100%' height='100%' fill='#fff'/>\n", file);
    fprintf(file, "<text x='%d' y='42' font-size='22' font-weight='bold' fill='" INK "'>", left);
    chart_write_text(title, file);
    fprintf(file, "</text>\n<text x='%d' y='66' font-size='14'>", left);
}

double chart_step(double span, const double *steps, int most) {
    while (steps[1] > 0 && span > *steps * most) steps++;
    return *steps;
}

long chart_first_tick(chart_axis axis) { return lround(ceil(axis.low / axis.step - TICK_TOLERANCE)); }
long chart_last_tick(chart_axis axis) { return lround(floor(axis.high / axis.step + TICK_TOLERANCE)); }
