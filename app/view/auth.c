/* Checks a request's token, Host and Origin. */
#include "view/auth.h"

#include <event2/bufferevent.h>
#include <stdio.h>
#include <string.h>

/* The comparison takes constant time, so that timing reveals nothing of the token. */
static bool starts_with_token(const char *path, const char *token) {
    size_t length = strlen(token);
    if (strlen(path) < length + 2 || path[0] != '/' || path[length + 1] != '/') return false;
    volatile unsigned difference = 0;
    for (size_t i = 0; i < length; i++) difference |= (unsigned char)(path[i + 1] ^ token[i]);
    return difference == 0;
}

/* Writes the connection's local address, as it would appear in a URL. */
static void format_local_address(struct evhttp_request *request, char text[NI_MAXHOST]) {
    int socket = bufferevent_getfd(evhttp_connection_get_bufferevent(evhttp_request_get_connection(request)));
    struct sockaddr_storage place = {0};
    socklen_t size = sizeof place;
    char number[INET6_ADDRSTRLEN] = "127.0.0.1";
    if (getsockname(socket, (struct sockaddr *)&place, &size) == 0)
        getnameinfo((struct sockaddr *)&place, size, number, sizeof number, NULL, 0, NI_NUMERICHOST);
    bool is_mapped = strchr(number, ':') && strchr(number, '.'); /* an IPv4-mapped IPv6 address */
    const char *shown = is_mapped ? strrchr(number, ':') + 1 : number;
    snprintf(text, NI_MAXHOST, strchr(shown, ':') ? "[%s]" : "%s", shown);
}

/* Any port is accepted, since an SSH tunnel may use a different one. */
static bool is_own_host(const auth *a, struct evhttp_request *request, const char *host) {
    char address[NI_MAXHOST];
    format_local_address(request, address);
    const char *names[] = {"localhost", "127.0.0.1", "[::1]", a->host, address};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strncasecmp(host, names[i], strlen(names[i])) != 0) continue;
        const char *port = host + strlen(names[i]);
        if (!*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")])) return true;
    }
    return false;
}

const char *auth_check(const auth *a, struct evhttp_request *request) {
    static const char scheme[] = "http://";
    struct evkeyvalq *headers = evhttp_request_get_input_headers(request);
    const char *host = evhttp_find_header(headers, "Host"), *origin = evhttp_find_header(headers, "Origin");
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    if (!host || !is_own_host(a, request, host) || !path || !starts_with_token(path, a->token)) return NULL;
    if (origin && (strncmp(origin, scheme, strlen(scheme)) != 0 || strcasecmp(origin + strlen(scheme), host) != 0))
        return NULL;
    return path + strlen(a->token) + 2;
}
