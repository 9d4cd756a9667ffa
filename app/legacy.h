/* The command line of the original ray tracer, so that rutile can stand in for it. */
#ifndef APP_LEGACY_H
#define APP_LEGACY_H

#include <stdbool.h>

/* Whether the command line has one of the original's flags and starts with no Rutile command. `words` is argv after the
 * program's name. */
bool legacy_is_command_line(char **words);

/* Returns the exit status. */
int legacy_run(int argc, char **argv);

#endif
