/* Parses a command line and runs its command from the table in commands.h. */
#ifndef APP_PROGRAM_H
#define APP_PROGRAM_H

#include "report.h"
#include "request.h"

/* Returns the exit status. */
int program_run(int argc, char **argv);

/* program_run_by is program_run with the caller's parser. `words` is argv after the program's name. */
typedef exit_status line_runner(char **words, request *asked);
exit_status program_run_by(line_runner *runner, int argc, char **argv);

#endif
