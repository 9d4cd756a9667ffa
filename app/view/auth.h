/* Access control for the viewer's HTTP server. A secret token in the URL keeps out other users and other sites. The
 * Host header is checked against DNS rebinding, and the Origin header against cross-site requests. */
#ifndef VIEW_AUTH_H
#define VIEW_AUTH_H

#include <event2/http.h>
#include <netdb.h>
#include <rutile/rutile.h>

typedef struct auth {
    char token[RUTILE_SECRET_SIZE];
    char host[NI_MAXHOST]; /* the host as written in the URL */
} auth;

/* Returns the request's path after the token, or NULL if the request is forbidden. */
const char *auth_check(const auth *a, struct evhttp_request *request);

#endif
