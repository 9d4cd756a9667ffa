/* The command line of the original ray tracer, so that rutile can stand in for it. */
#ifndef APP_LEGACY_H
#define APP_LEGACY_H

#include <stdbool.h>

/* Whether a command line is of that kind: it has one of that program's flags, and starts with no command of ours.
 * `words` is argv after the program's name. */
bool legacy_takes(char **words);

/* Gives the exit status. */
int legacy_run(int argc, char **argv);

#endif
