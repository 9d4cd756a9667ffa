#include "serving.h"

#include "text.h"

#include <limits.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define JOIN "RUTILE_TOKEN=%s rutile work "

char *serving_join_command(const rutile_server_status *status, const char *secret) {
    const char *address = status->address;
    if (strstr(address, "[::]:") != address && strstr(address, "0.0.0.0:") != address)
        return text_format(*address == '[' ? JOIN "'%s'" : JOIN "%s", secret, address);
    char machine[HOST_NAME_MAX + 1] = "";
    gethostname(machine, sizeof machine - 1);
    return text_format(JOIN "%s:%u", secret, machine, status->port);
}

void serving_allow_many_files(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}
