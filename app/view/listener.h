/* The socket at which the viewer listens. */
#ifndef VIEW_LISTENER_H
#define VIEW_LISTENER_H

#include "report.h"

#include <event2/http.h>
#include <event2/listener.h>
#include <netdb.h>

typedef struct listener {
    struct evconnlistener *handle; /* which `http` frees */
    uint16_t port;
} listener;

/* `address` is as --listen takes it. `host` gets the name by which a browser finds it. */
exit_status listener_open(listener *l, struct event_base *base, struct evhttp *http, const char *address,
                          char host[NI_MAXHOST]);

/* A door that runs out of descriptors rests until this. */
void listener_resume(listener *l);

#endif
