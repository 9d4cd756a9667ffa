#include "progress.h"

#include "base/array.h"
#include "base/process/process.h"
#include "report.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

#define CLEAR_TO_END "\033[K"
#define FULL_BAR "########################################"

enum { BAR_CELLS = sizeof FULL_BAR - 1, FIGURES_WIDTH = 28 };

/* Cluster events erase the bar from other threads. */
static atomic_bool is_drawn;

static void format_time_left(double seconds_left, char *text, size_t size) {
    long seconds = lround(ceil(seconds_left)), minutes = seconds / 60;
    if (seconds_left < 0)
        snprintf(text, size, "preparing");
    else if (minutes < 60)
        snprintf(text, size, "%ld:%02ld left", minutes, seconds % 60);
    else
        snprintf(text, size, "%ld:%02ld:%02ld left", minutes / 60, minutes % 60, seconds % 60);
}

void progress_draw(const rutile_progress *progress) {
    int columns = terminal_columns();
    if (columns == 0) return;
    int cells = MIN(MAX(columns - FIGURES_WIDTH, 0), BAR_CELLS);
    char time_left[64], line[160];
    format_time_left(progress->seconds_left, time_left, sizeof time_left);
    snprintf(line, sizeof line, "[%-*.*s] %3d%%  %s", cells, (int)(cells * progress->fraction), FULL_BAR,
             (int)(100 * progress->fraction), time_left);
    /* The line is cut to the terminal's width, since a carriage return only goes back one row. */
    fprintf(stderr, "\r%.*s" CLEAR_TO_END, columns - 1, line);
    is_drawn = true;
}

void progress_erase(void) {
    if (atomic_exchange(&is_drawn, false)) fputs("\r" CLEAR_TO_END, stderr);
}

void progress_report_event(const rutile_cluster_event *event, void *user) {
    (void)user;
    progress_erase();
    report("%s", event->message);
}
