/* The man page and the shells' completions, from the tables of commands and flags. */
#ifndef APP_GENERATE_H
#define APP_GENERATE_H

#include "report.h"

#define GENERATED_KINDS "man|bash|zsh"

exit_status generate_print(const char *kind);

#endif
