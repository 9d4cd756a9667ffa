/* The first thread's side of the viewer: what answers the page's requests. */
#ifndef VIEW_ROUTES_H
#define VIEW_ROUTES_H

#include "view/auth.h"
#include "view/cluster_role.h"
#include "view/uploads.h"

enum { MAX_LONG_POLLS = 64, IDLE_SECONDS = 60 };

/* A request for the next state. */
typedef struct long_poll {
    struct evhttp_request *request;
    uint64_t state, picture; /* the serials that it has */
    double until;
} long_poll;

typedef struct http_server {
    viewer *viewer;
    auth auth;
    uploads uploads;
    cluster_role cluster_role;
    long_poll polls[MAX_LONG_POLLS];
    size_t poll_count;
} http_server;

/* libevent's callback, with the site. */
void http_server_handle(struct evhttp_request *request, void *context);

/* Answers those who have news, or have waited long enough. */
void http_server_answer_polls(http_server *s);

/* What a POST does. A reply that stays NULL is an empty object. The last has no route. */
typedef struct action {
    const char *route;
    rutile_status (*run)(http_server *s, json_t *asked, json_t **reply, rutile_error *error);
    bool needs_lock;
} action;
extern const action actions[];

/* The page's files, which the build embeds. The last has no name. */
typedef struct page_file {
    const char *name, *start, *end;
} page_file;
extern const page_file page_files[];

#endif
