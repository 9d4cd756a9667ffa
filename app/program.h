/* A command line from start to end, by the table in commands.h. */
#ifndef APP_PROGRAM_H
#define APP_PROGRAM_H

/* Gives the exit status. */
int program_run(int argc, char **argv);

#endif
