/* A chart of orientations as a table, or as a picture: fans of swatches, and under them the named orientations. */
#include "base/array.h"
#include "base/error.h"
#include "formats/plain_text.h"
#include "gem/orientations.h"
#include "job/chart_svg.h"
#include "job/curves.h"
#include "job/quoting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_csv(const rutile_orientation_chart *chart, FILE *file) {
    fputs(CSV_FIRST_COLUMNS ",spin,color,red,green,blue,lightness,chroma,set\n", file);
    for (const rutile_orientation *one = chart->orientations; one < chart->orientations + chart->orientation_count;
         one++) {
        write_csv_text(chart->design, file);
        fputc(',', file);
        write_csv_text(chart->gem, file);
        fprintf(file, ",%g,%g,%g,%s,%.5f,%.5f,%.5f,%.1f,%.1f,", one->azimuth, one->tilt, one->spin, one->hex,
                one->color[0], one->color[1], one->color[2], one->lightness, one->chroma);
        write_csv_text(one->setting, file);
        fputc('\n', file);
    }
}

enum { RING = 62, RADIUS = ORIENTATION_RINGS * RING, SWATCH = 29, ROW = 40 };
enum { MARGIN = 40, FAN_LEFT = 110, FAN_ACROSS = RADIUS + 180, FAN_TOP = 166, FAN_BASE = FAN_TOP + RADIUS + SWATCH };
enum { WIDTH = 2 * FAN_ACROSS + MARGIN, LIST_TOP = FAN_BASE + 110 };

#define HEADING "font-size='14' font-weight='bold' fill='" INK "'"

typedef struct page_point {
    double x, y;
} page_point;

/* From the fan's corner. */
static page_point place_in_fan(double radius, double degrees) {
    return (page_point){radius * cos(degrees * M_PI / 180), -radius * sin(degrees * M_PI / 180)};
}

static void write_swatch(const rutile_orientation *one, page_point at, bool is_marked, FILE *file) {
    fprintf(file, "<g transform='translate(%.1f %.1f)'><title>--set '", at.x, at.y);
    plain_text_write_xml(one->setting, file);
    fprintf(file, "'</title><circle r='%d' fill='%s'/>", SWATCH, one->hex);
    if (is_marked) fprintf(file, "<circle r='%d' fill='none' stroke='#fff' stroke-width='2'/>", SWATCH - 3);
    fprintf(file, "<text y='3.5' font-size='10' text-anchor='middle' fill='%s'>%s</text></g>\n",
            one->lightness > 55 ? "#000" : "#fff", one->hex);
}

static void write_axes(const rutile_orientation_chart *chart, FILE *file) {
    bool is_biaxial = chart->is_biaxial;
    for (int ring = 0; ring <= ORIENTATION_RINGS; ring++)
        fprintf(file,
                "<path d='M%d 0A%d %d 0 0 0 0 %d' fill='none' stroke='" GRID
                "'/><text x='%d' y='%d' text-anchor='middle'>%d&#176;</text>\n",
                ring * RING, ring * RING, ring * RING, -ring * RING, ring * RING, SWATCH + 16,
                90 * ring / ORIENTATION_RINGS);
    for (int step = 1; step < ORIENTATION_RINGS; step++) {
        int degrees = 90 * step / ORIENTATION_RINGS;
        page_point at = place_in_fan(RADIUS + SWATCH + 18, degrees);
        fprintf(file, "<text x='%.1f' y='%.1f' text-anchor='middle'>%d&#176;</text>\n", at.x, at.y + 4, degrees);
    }
    fprintf(file, "<text x='%d' y='%d' text-anchor='middle'>tilt of %s from the table's normal</text>\n", RADIUS / 2,
            SWATCH + 36, is_biaxial ? "&#947;" : "the c axis");
    fprintf(file, "<g " HEADING "><text x='%d' y='5' text-anchor='end'>%s</text>", -SWATCH - 8,
            is_biaxial ? "&#947; (Z)" : "along c");
    fprintf(file, "<text x='%d' y='5'>%s</text>", RADIUS + SWATCH + 8, is_biaxial ? "&#945; (X)" : "c lengthwise");
    fprintf(file, "<text y='%d' text-anchor='middle'>%s</text></g>\n", -RADIUS - SWATCH - 10,
            is_biaxial ? "&#946; (Y)" : "c crosswise");
}

static void write_fan(const rutile_orientation_chart *chart, int fan, FILE *file) {
    fprintf(file, "<g transform='translate(%d %d)'>\n", FAN_LEFT + fan * FAN_ACROSS, FAN_BASE);
    if (chart->is_biaxial)
        fprintf(file, "<text x='%d' y='%d' text-anchor='middle' " HEADING ">with &#947; leaning %s</text>\n",
                RADIUS / 2, -RADIUS - SWATCH - 44, fan ? "crosswise" : "lengthwise");
    write_axes(chart, file);
    for (const rutile_orientation *one = chart->orientations; one < chart->orientations + chart->orientation_count;
         one++) {
        if (chart->is_biaxial && (one->azimuth > 45) != fan) continue;
        bool is_named = false;
        for (uint32_t i = 0; i < chart->named_count; i++) is_named |= chart->named[i].orientation == one;
        write_swatch(one, place_in_fan(RADIUS * one->tilt / 90, chart->is_biaxial ? one->spin : one->azimuth), is_named,
                     file);
    }
    fputs("</g>\n", file);
}

/* Beside a lone fan, and otherwise under the two. */
static void write_named(const rutile_orientation_chart *chart, FILE *file) {
    int left = chart->is_biaxial ? MARGIN : FAN_ACROSS + 2 * MARGIN, top = chart->is_biaxial ? LIST_TOP : FAN_TOP;
    for (uint32_t i = 0; i < chart->named_count; i++) {
        const rutile_orientation *one = chart->named[i].orientation;
        fprintf(file, "<g transform='translate(%d %d)'><rect width='64' height='%d' rx='4' fill='%s'/>", left,
                top + (int)i * (ROW + 8), ROW, one->hex);
        fputs("<text x='76' y='16' " HEADING ">", file);
        chart_write_text(chart->named[i].name, file);
        fprintf(file, "</text><text x='216' y='16'>%s, at tilt %g&#176;, azimuth %g&#176;", one->hex, one->tilt,
                one->azimuth);
        if (chart->is_biaxial) fprintf(file, ", spin %g&#176;", one->spin);
        fputs("</text><text x='76' y='34' font-family='monospace' font-size='11'>--set '", file);
        plain_text_write_xml(one->setting, file);
        fputs("'</text></g>\n", file);
    }
}

static void write_svg(const rutile_orientation_chart *chart, FILE *file) {
    int height = LIST_TOP + (chart->is_biaxial ? (int)chart->named_count * (ROW + 8) + 20 : -20);
    chart_open(chart->design, WIDTH, height, MARGIN, file);
    fprintf(file, "Face-up colour in daylight, %.4g mm wide%s", chart->width * 1e3, *chart->gem ? ", in " : "");
    chart_write_text(chart->gem, file);
    fprintf(file, ". %s</text>\n",
            chart->is_biaxial ? "A swatch's place is the direction in the crystal that the table faces."
                              : "Along an arc, the c axis turns from the stone's length to its width.");
    for (int fan = 0; fan <= chart->is_biaxial; fan++) write_fan(chart, fan, file);
    write_named(chart, file);
    fputs("</svg>\n", file);
}

static void write_chart(const void *chart, bool is_csv, FILE *file) { (is_csv ? write_csv : write_svg)(chart, file); }

rutile_status rutile_orientation_chart_encode(const rutile_orientation_chart *chart, const char *name, void **bytes,
                                              size_t *size, rutile_error *error) {
    *bytes = NULL;
    TRY(curves_check_name(name, error));
    if (chart->named_count > COUNT_OF(chart->named))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "a chart names at most %zu orientations", COUNT_OF(chart->named));
    rutile_orientation_chart printable = *chart;
    printable.design = rutile_printable(chart->design);
    printable.gem = rutile_printable(chart->gem);
    if (printable.design && printable.gem) *bytes = curves_encode_text(write_chart, &printable, name, size);
    free((char *)printable.design);
    free((char *)printable.gem);
    return *bytes ? RUTILE_OK : FAIL_MEMORY(error);
}
