/* Resolving, binding and formatting socket addresses. */
#include "cluster/address.h"

#include "base/error.h"
#include "base/host_port.h"
#include "base/numbers.h"

#include <errno.h>
#include <event2/util.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static rutile_status resolve(const char *text, bool is_to_listen, const char *default_host, struct addrinfo **found,
                             rutile_error *error) {
    char host[RUTILE_HOST_SIZE], port[8];
    uint16_t number;
    if (!host_port_parse(text, host, &number) || (!is_to_listen && (!*host || number == 0)))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "'%s': expected %s, as in studio:7000, 10.0.0.2:7000 or [::1]:7000",
                    text, is_to_listen ? "[HOST]:PORT" : "HOST:PORT");
    snprintf(port, sizeof port, "%u", number);
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV | AI_PASSIVE, .ai_socktype = SOCK_STREAM};
    int failure = getaddrinfo(*host ? host : default_host, port, &hints, found);
    return failure == 0 ? RUTILE_OK : FAIL(error, RUTILE_BAD_ARGUMENT, "%s: %s", text, gai_strerror(failure));
}

rutile_status address_resolve(const char *text, struct addrinfo **found, rutile_error *error) {
    return resolve(text, false, NULL, found, error);
}

static int listen_at(const struct addrinfo *endpoint) {
    int opened = socket(endpoint->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0) return -1;
    setsockopt(opened, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (endpoint->ai_family == AF_INET6) setsockopt(opened, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (bind(opened, endpoint->ai_addr, endpoint->ai_addrlen) == 0 && listen(opened, SOMAXCONN) == 0) return opened;
    evutil_closesocket(opened);
    return -1;
}

rutile_status address_listen(const char *text, const char *default_host, int *listening, rutile_error *error) {
    struct addrinfo *found;
    TRY(resolve(text, true, default_host, &found, error));
    *listening = -1;
    /* Without a host, IPv6 is tried first, since its wildcard address also accepts IPv4. */
    for (const struct addrinfo *endpoint = found; endpoint && text[0] == ':'; endpoint = endpoint->ai_next)
        if (endpoint->ai_family == AF_INET6 && *listening < 0) *listening = listen_at(endpoint);
    for (const struct addrinfo *endpoint = found; endpoint && *listening < 0; endpoint = endpoint->ai_next)
        *listening = listen_at(endpoint);
    if (*listening < 0) error_set(error, RUTILE_NETWORK_FAILED, "cannot listen on %s: %s", text, strerror(errno));
    freeaddrinfo(found);
    return *listening < 0 ? RUTILE_NETWORK_FAILED : RUTILE_OK;
}

uint16_t address_format(const struct sockaddr *endpoint, socklen_t size, char text[ADDRESS_SIZE]) {
    static const char mapped[] = "::ffff:";
    char host[ADDRESS_SIZE - 16] = "", port[8] = "";
    getnameinfo(endpoint, size, host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    const char *shown = strncmp(host, mapped, strlen(mapped)) == 0 && strchr(host, '.') ? host + strlen(mapped) : host;
    uint32_t number = 0;
    (void)parse_integer(port, &number);
    host_port_format(shown, (uint16_t)number, text, ADDRESS_SIZE);
    return (uint16_t)number;
}
