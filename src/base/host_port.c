#include "base/host_port.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

bool host_port_parse(const char *text, char host[RUTILE_HOST_SIZE], uint16_t *port) {
    const char *colon = strrchr(text, ':');
    uint32_t number;
    if (!colon || !parse_integer(colon + 1, &number) || number > UINT16_MAX) return false;
    size_t length = (size_t)(colon - text);
    if (length > 2 && text[0] == '[' && colon[-1] == ']') {
        text++;
        length -= 2;
    } else if (strcspn(text, ":[]") < length) {
        return false;
    }
    if (length >= RUTILE_HOST_SIZE) return false;
    snprintf(host, RUTILE_HOST_SIZE, "%.*s", (int)length, text);
    *port = (uint16_t)number;
    return true;
}

void host_port_format(const char *host, uint16_t port, char *text, size_t size) {
    snprintf(text, size, strchr(host, ':') && *host != '[' ? "[%.*s]:%u" : "%.*s:%u", RUTILE_HOST_SIZE - 1, host, port);
}
