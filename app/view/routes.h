/* The first thread's side of the viewer: what answers the page's requests. */
#ifndef VIEW_ROUTES_H
#define VIEW_ROUTES_H

#include "view/auth.h"
#include "view/drops.h"
#include "view/roles.h"

enum { MOST_WAITERS = 64, IDLE_SECONDS = 60 };

/* A request for the next state. */
typedef struct waiter {
    struct evhttp_request *request;
    uint64_t state, picture; /* the serials that it has */
    double until;
} waiter;

typedef struct site {
    viewer *viewer;
    gate gate;
    drops drops;
    role role;
    waiter waiters[MOST_WAITERS];
    size_t waiter_count;
} site;

/* libevent's callback, with the site. */
void site_answer(struct evhttp_request *request, void *context);

/* Answers those who have news, or have waited long enough. */
void site_tell_waiters(site *s);

/* What a POST does. A reply that stays NULL is an empty object. The last has no route. */
typedef struct action {
    const char *route;
    rutile_status (*run)(site *s, json_t *asked, json_t **reply, rutile_error *error);
    bool needs_lock;
} action;
extern const action actions[];

/* The page's files, which the build embeds. The last has no name. */
typedef struct page_file {
    const char *name, *start, *end;
} page_file;
extern const page_file page_files[];

#endif
