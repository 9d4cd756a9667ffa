/* Binds the address of --listen, and warns if other machines can reach it. */
#include "view/listener.h"
#include "base/os/host.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_HOST "127.0.0.1"

/* Pauses until listener_resume. Out of file descriptors, libevent would otherwise retry in a busy loop. */
static void pause_listener(struct evconnlistener *handle, void *http) {
    (void)http;
    evconnlistener_disable(handle);
}

/* Returns the cause of a failure, or NULL. It calls getaddrinfo itself, since libevent's lookup skips an address family
 * that has only a loopback address. */
static const char *bind_listener(listener *l, struct event_base *base, struct evhttp *http, const char *host) {
    const unsigned options = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
    char port[NI_MAXSERV];
    snprintf(port, sizeof port, "%u", l->port);
    struct addrinfo *found;
    int failure = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure) return gai_strerror(failure);
    for (const struct addrinfo *at = found; at && !l->handle; at = at->ai_next)
        l->handle = evconnlistener_new_bind(base, NULL, NULL, options, -1, at->ai_addr, (int)at->ai_addrlen);
    failure = errno;
    freeaddrinfo(found);
    if (!l->handle) return strerror(failure);
    allocated(evhttp_bind_listener(http, l->handle));
    evconnlistener_set_error_cb(l->handle, pause_listener);
    return NULL;
}

exit_status listener_open(listener *l, struct event_base *base, struct evhttp *http, const char *address,
                          char host[NI_MAXHOST]) {
    char bare[NI_MAXHOST], port[NI_MAXSERV] = "0";
    if (!rutile_parse_address(address, bare, &l->port))
        return FAIL(EXIT_BAD_INPUT, "--listen '%s': expected [HOST]:PORT", address);
    if (!*bare) snprintf(bare, sizeof bare, DEFAULT_HOST);
    snprintf(host, NI_MAXHOST, *address == '[' ? "[%.*s]" : "%.*s", RUTILE_HOST_SIZE, bare);
    const char *cause = bind_listener(l, base, http, bare);
    if (cause) return FAIL(EXIT_FAILED, "cannot listen on %s: %s", address, cause);
    int socket = evconnlistener_get_fd(l->handle);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)); /* connections inherit it */
    struct sockaddr_storage place;
    socklen_t size = sizeof place;
    getsockname(socket, (struct sockaddr *)&place, &size);
    getnameinfo((struct sockaddr *)&place, size, bare, sizeof bare, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    l->port = (uint16_t)strtoul(port, NULL, 10);
    if (strcmp(bare, "0.0.0.0") == 0 || strcmp(bare, "::") == 0) host_name(host, NI_MAXHOST);
    if (strncmp(bare, "127.", 4) != 0 && strcmp(bare, "::1") != 0)
        report("warning: other machines can reach the viewer, and nothing is encrypted; an SSH tunnel is safer");
    return EXIT_DONE;
}

void listener_resume(listener *l) { evconnlistener_enable(l->handle); }
