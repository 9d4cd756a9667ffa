/* The rutile command. It uses the library through its public header alone. */
#include "legacy.h"
#include "program.h"

int main(int argc, char **argv) { return legacy_takes(argv + 1) ? legacy_run(argc, argv) : program_run(argc, argv); }
