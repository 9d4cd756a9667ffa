/* The viewer's listening socket. */
#ifndef VIEW_LISTENER_H
#define VIEW_LISTENER_H

#include "report.h"

#include <event2/http.h>
#include <event2/listener.h>
#include <netdb.h>

typedef struct listener {
    struct evconnlistener *handle; /* owned by the evhttp */
    uint16_t port;
} listener;

/* `address` has the form of --listen. `host` receives the name to put in the browser's URL. */
exit_status listener_open(listener *l, struct event_base *base, struct evhttp *http, const char *address,
                          char host[NI_MAXHOST]);

/* A listener that runs out of file descriptors stays paused until this is called. */
void listener_resume(listener *l);

#endif
