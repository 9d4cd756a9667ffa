/* Parses a command line into a command and a request. */
#ifndef APP_ARGUMENTS_H
#define APP_ARGUMENTS_H

#include "commands.h"

/* `words` is argv after the program's name. A --flag=value is split in place. */
exit_status arguments_read(char **words, const command **chosen, request *asked);

#endif
