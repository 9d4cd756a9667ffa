/* The viewer's HTTP server, which runs on the main thread and answers the page's requests. */
#ifndef VIEW_ROUTES_H
#define VIEW_ROUTES_H

#include "view/auth.h"
#include "view/cluster_role.h"
#include "view/swatches.h"

enum { MAX_LONG_POLLS = 64, IDLE_SECONDS = 60 };

/* A long poll: a request that is held until the state changes, or until it times out. */
typedef struct long_poll {
    struct evhttp_request *request;
    uint64_t state, picture; /* the serial numbers that the page already has */
    double until;
} long_poll;

typedef struct http_server {
    viewer *viewer;
    auth auth;
    swatches *swatches;
    cluster_role cluster_role;
    long_poll polls[MAX_LONG_POLLS];
    size_t poll_count;
} http_server;

/* libevent's request callback. `context` is the http_server. */
void http_server_handle(struct evhttp_request *request, void *context);

/* Answers the long polls whose state is out of date, or which have timed out. */
void http_server_answer_polls(http_server *s);

/* The handler of one POST route. A NULL reply is sent as an empty object. The table ends with a NULL route. */
typedef struct action {
    const char *route;
    rutile_status (*run)(http_server *s, json_t *asked, json_t **reply, rutile_error *error);
    bool needs_lock;
} action;
extern const action actions[];

/* NULL if the table has no such route. */
const action *action_for(const action *table, const char *route);

/* The page's files, embedded by the build. The table ends with a NULL name. */
typedef struct page_file {
    const char *name, *start, *end;
} page_file;
extern const page_file page_files[];

#endif
