/* The text of --help, from the tables of commands and flags. */
#ifndef APP_HELP_H
#define APP_HELP_H

#include "commands.h"

void help_print(const command *chosen);
void help_print_version(void);

/* One line of a table of flags. `value` may be NULL. */
void help_print_row(const char *name, const char *value, const char *help);

#endif
