/* The entry point of the rutile command. */
#include "legacy.h"
#include "program.h"

int main(int argc, char **argv) {
    return legacy_is_command_line(argv + 1) ? legacy_run(argc, argv) : program_run(argc, argv);
}
