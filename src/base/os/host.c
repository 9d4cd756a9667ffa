#include "base/os/host.h"

#include <stdio.h>
#include <unistd.h>

void host_name(char *name, size_t size) {
    char whole[HOST_NAME_SIZE] = "";
    gethostname(whole, sizeof whole - 1);
    snprintf(name, size, "%s", whole);
}
