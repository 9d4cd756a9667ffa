#include "serving.h"

#include "base/os/host.h"
#include "text.h"

#include <limits.h>
#include <string.h>

#define JOIN "RUTILE_TOKEN=%s rutile work "

char *serving_join_command(const rutile_server_status *status, const char *secret) {
    const char *address = status->address;
    if (strstr(address, "[::]:") != address && strstr(address, "0.0.0.0:") != address)
        return text_format(*address == '[' ? JOIN "'%s'" : JOIN "%s", secret, address);
    char machine[HOST_NAME_SIZE];
    host_name(machine, sizeof machine);
    return text_format(JOIN "%s:%u", secret, machine, status->port);
}
