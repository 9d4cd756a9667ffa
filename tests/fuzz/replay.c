/* Gives each file to the target that its ending names. The paths are absolute. */
#include "fuzz/targets.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    for (char **path = argv + 1; *path; path++) {
        const fuzz_target *target = fuzz_target_named(strrchr(*path, '.') + 1);
        byte_span input;
        fprintf(stderr, "%s\n", *path);
        if (file_read(*path, &input, NULL) != RUTILE_OK) return 1;
        target->run(target->name, input);
        file_free(&input);
    }
    return argc > 1 ? 0 : 1;
}
