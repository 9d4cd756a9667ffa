#include "help.h"

#include "flags.h"

#include <stdio.h>

enum { HELP_COLUMN = 30 };

void help_print_row(const char *name, const char *value, const char *help) {
    int width = printf("  %s %s", name, value ? value : "");
    if (width >= HELP_COLUMN) putchar('\n');
    printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN, "", help);
}

static void print_flags(const char *title, unsigned wanted, unsigned unwanted) {
    printf("\nFlags of %s:\n", title);
    for (const flag *row = flags_table(); row->commands; row++)
        if ((row->commands & wanted) && !(row->commands & unwanted)) help_print_row(row->name, row->value, row->help);
}

static void print_overview(void) {
    fputs("Rutile, a path tracer for product, jewellery and gemstone pictures.\n\n"
          "Usage: rutile COMMAND [FLAGS]\n\nCommands:\n",
          stdout);
    for (const command *row = commands; row->name; row++) help_print_row(row->name, row->operand, row->help);
    for (const command *row = commands; row->name; row++) {
        if (row->bit == SERVE)
            print_flags("serve, beside those of render", SERVE, BARE | RENDER);
        else if (row->bit == VIEW)
            print_flags("view, beside those that shape a picture of render", VIEW, BARE | RENDER);
        else
            print_flags(row->name, row->bit, BARE);
    }
    print_flags("every command", BARE, 0);
}

static void print_command(const command *chosen) {
    printf("%s.\n\nUsage: rutile %s [FLAGS] %s\n", chosen->help, chosen->name, chosen->operand ? chosen->operand : "");
    print_flags(chosen->name, chosen->bit, 0);
}

void help_print(const command *chosen) {
    if (chosen->name)
        print_command(chosen);
    else
        print_overview();
    fputs("\nDefaults are in brackets. Exit status: 0 done; 1 the work failed or was interrupted;\n"
          "2 a bad command line, bad input or no such device; 3 an output could not be written.\n",
          stdout);
}

void help_print_version(void) { printf("rutile %s\n", rutile_version()); }
