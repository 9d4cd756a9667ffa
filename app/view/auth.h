/* Who may ask. The token keeps out other users and other sites; the check of Host keeps out a site whose name has been
 * pointed at this machine. */
#ifndef VIEW_AUTH_H
#define VIEW_AUTH_H

#include <event2/http.h>
#include <netdb.h>
#include <rutile/rutile.h>

typedef struct auth {
    char token[RUTILE_SECRET_SIZE];
    char host[NI_MAXHOST]; /* as it stands in the URL */
} auth;

/* The request's path after the token, or NULL if it gets nothing. */
const char *auth_check(const auth *a, struct evhttp_request *request);

#endif
