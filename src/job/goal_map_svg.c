/* A cell for each pair of angles: the pavilion's across, and the crown's upwards. */
#include "job/goal_map_svg.h"

#include "base/error.h"
#include "job/chart_svg.h"
#include "job/curves.h"

#include <math.h>
#include <stdlib.h>

enum { LEFT = 72, TOP = 96, PLOT_WIDTH = 640, PLOT_HEIGHT = 460, WIDTH = LEFT + PLOT_WIDTH + 130 };
enum { HEIGHT = TOP + PLOT_HEIGHT + 64, LEVELS = 12, KEY_LEFT = PLOT_WIDTH + 28, KEY_WIDTH = 18 };

/* Five evenly spaced colours of van der Walt and Smith's viridis. */
enum { RAMP_COLORS = 5 };
static const double ramp[RAMP_COLORS][3] = {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}};

typedef struct goal_range {
    double low, high;
} goal_range;

static goal_range range_of(const goal_map *map) {
    goal_range range = {INFINITY, -INFINITY};
    for (uint32_t row = 0; row < map->counts[CUT_CROWN]; row++)
        for (uint32_t column = 0; column < map->counts[CUT_PAVILION]; column++)
            range = (goal_range){fmin(range.low, map->goals[row][column]), fmax(range.high, map->goals[row][column])};
    return range.low < range.high ? range : (goal_range){0, 1};
}

/* The levels narrow towards the top, where the choice is made. */
static double start_of_level(goal_range range, int level) {
    double below_top = 1 - (double)level / LEVELS;
    return range.high - (range.high - range.low) * below_top * below_top;
}

static int level_of(goal_range range, double goal) {
    int level = LEVELS - 1;
    while (level > 0 && goal < start_of_level(range, level)) level--;
    return level;
}

static void write_fill(int level, FILE *file) {
    double place = (double)level / (LEVELS - 1) * (RAMP_COLORS - 1);
    size_t below = MIN((size_t)place, RAMP_COLORS - 2);
    fputs(" fill='#", file);
    for (int i = 0; i < 3; i++)
        fprintf(file, "%02lx",
                lround(ramp[below][i] + (ramp[below + 1][i] - ramp[below][i]) * (place - (double)below)));
    fputs("'", file);
}

/* From 0 to 1 along the side's axis, which reaches half a cell past its first and last angles. */
static double share_of(const goal_map *map, cut_side side, double angle) {
    uint32_t count = map->counts[side];
    double first = map->angles[side][0], span = map->angles[side][count - 1] - first;
    return (0.5 + (count > 1 ? (angle - first) / span * (count - 1) : angle - first)) / count;
}

static double x_of(const goal_map *map, double pavilion) { return PLOT_WIDTH * share_of(map, CUT_PAVILION, pavilion); }
static double y_of(const goal_map *map, double crown) { return PLOT_HEIGHT * (1 - share_of(map, CUT_CROWN, crown)); }

static void write_cells(const goal_map *map, goal_range range, FILE *file) {
    double width = (double)PLOT_WIDTH / map->counts[CUT_PAVILION],
           height = (double)PLOT_HEIGHT / map->counts[CUT_CROWN];
    fprintf(file, "<g shape-rendering='crispEdges'><rect width='%d' height='%d' fill='" GRID "'/>\n", PLOT_WIDTH,
            PLOT_HEIGHT);
    for (uint32_t row = 0; row < map->counts[CUT_CROWN]; row++) {
        for (uint32_t column = 0; column < map->counts[CUT_PAVILION]; column++) {
            double goal = map->goals[row][column];
            if (isnan(goal)) continue;
            fprintf(file, "<rect x='%.2f' y='%.2f' width='%.2f' height='%.2f'", column * width,
                    PLOT_HEIGHT - (row + 1) * height, width + 0.02, height + 0.02);
            write_fill(level_of(range, goal), file);
            fprintf(file, "><title>crown %g, pavilion %g: %.3f</title></rect>\n", map->angles[CUT_CROWN][row],
                    map->angles[CUT_PAVILION][column], goal);
        }
    }
    fputs("</g>\n", file);
}

static void write_axis(const goal_map *map, cut_side side, FILE *file) {
    static const double steps[] = {0.1, 0.2, 0.5, 1, 2, 5, 10, 0};
    double low = map->angles[side][0], high = map->angles[side][map->counts[side] - 1];
    chart_axis axis = {low, high, low < high ? chart_step(high - low, steps, 14) : low};
    if (high == 0) return;
    for (long tick = chart_first_tick(axis); tick <= chart_last_tick(axis); tick++) {
        double angle = (double)tick * axis.step;
        if (side == CUT_CROWN)
            fprintf(file, "<text x='-8' y='%.1f' text-anchor='end'>%g</text>\n", y_of(map, angle) + 4, angle);
        else
            fprintf(file, "<text x='%.1f' y='%d' text-anchor='middle'>%g</text>\n", x_of(map, angle), PLOT_HEIGHT + 18,
                    angle);
    }
    if (side == CUT_CROWN)
        fprintf(file, "<text transform='rotate(-90)' x='%d' y='-40'", -PLOT_HEIGHT / 2);
    else
        fprintf(file, "<text x='%d' y='%d'", PLOT_WIDTH / 2, PLOT_HEIGHT + 42);
    fprintf(file, " text-anchor='middle'>%s angle, degrees</text>\n", side == CUT_CROWN ? "crown" : "pavilion");
}

static void write_key(goal_range range, FILE *file) {
    double height = (double)PLOT_HEIGHT / LEVELS;
    for (int level = 0; level <= LEVELS; level++) {
        double y = PLOT_HEIGHT - level * height;
        fprintf(file, "<text x='%d' y='%.1f'>%.3f</text>\n", KEY_LEFT + KEY_WIDTH + 6, y + 4,
                start_of_level(range, level));
        if (level == LEVELS) break;
        fprintf(file, "<rect x='%d' y='%.1f' width='%d' height='%.1f'", KEY_LEFT, y - height, KEY_WIDTH, height);
        write_fill(level, file);
        fputs("/>\n", file);
    }
}

/* A cut outside the map is marked at its edge. The label is drawn twice, first as a white outline. */
static void write_mark(const goal_map *map, const rutile_scored_cut *cut, const char *label, FILE *file) {
    double true_x = x_of(map, cut->pavilion_angle), x = fmin(fmax(true_x, 0), PLOT_WIDTH);
    double true_y = y_of(map, cut->crown_angle), y = fmin(fmax(true_y, 0), PLOT_HEIGHT);
    const char *anchor = x < 0.25 * PLOT_WIDTH ? "start" : x > 0.75 * PLOT_WIDTH ? "end" : "middle";
    fprintf(file, "<g transform='translate(%.1f %.1f)' stroke='#fff' fill='" INK "'><circle r='5' stroke-width='2'/>",
            x, y);
    for (int outline = 4; outline >= 0; outline -= 4)
        fprintf(file,
                "<text y='-11' text-anchor='%s' font-weight='bold' stroke-width='%d'>%s: %.1f&#176; and "
                "%.1f&#176;%s</text>",
                anchor, outline, label, cut->crown_angle, cut->pavilion_angle,
                x != true_x || y != true_y ? ", off the map" : "");
    fputs("</g>\n", file);
}

static void write_subtitle(const goal_chart *chart, FILE *file) {
    const char *sign = "";
    for (goal_term term = 0; term < TERM_COUNT; term++) {
        if (chart->wanted->weights[term] == 0) continue;
        fprintf(file, "%s%g &#215; %s", sign, chart->wanted->weights[term], goal_term_names[term]);
        sign = " + ";
    }
    if (*chart->gem) fputs(", in ", file);
    chart_write_text(chart->gem, file);
    fputs("</text>\n", file);
}

static void write_chart(const void *content, bool is_csv, FILE *file) {
    (void)is_csv;
    const goal_chart *chart = content;
    goal_range range = range_of(chart->map);
    chart_open(chart->design, WIDTH, HEIGHT, LEFT, file);
    write_subtitle(chart, file);
    fprintf(file, "<g transform='translate(%d %d)'>\n", LEFT, TOP);
    write_cells(chart->map, range, file);
    write_axis(chart->map, CUT_CROWN, file);
    write_axis(chart->map, CUT_PAVILION, file);
    write_key(range, file);
    write_mark(chart->map, chart->optimum->before, "before", file);
    write_mark(chart->map, chart->optimum->after, "after", file);
    fputs("</g>\n</svg>\n", file);
}

rutile_status goal_map_encode(const void *chart, const char *name, void **bytes, size_t *size, rutile_error *error) {
    goal_chart printable = *(const goal_chart *)chart;
    printable.design = rutile_printable(printable.design);
    printable.gem = rutile_printable(printable.gem);
    *bytes = printable.design && printable.gem ? curves_encode_text(write_chart, &printable, name, size) : NULL;
    free((char *)printable.design);
    free((char *)printable.gem);
    return *bytes ? RUTILE_OK : FAIL_MEMORY(error);
}
