/* The rutile command. It uses the library through its public header alone. */
#include "program.h"

int main(int argc, char **argv) { return program_run(argc, argv); }
