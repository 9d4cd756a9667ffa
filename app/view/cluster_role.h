/* The viewer's role in a cluster: none, server or worker. Only the HTTP thread calls these functions, without the
 * viewer's lock. */
#ifndef VIEW_CLUSTER_ROLE_H
#define VIEW_CLUSTER_ROLE_H

#include "view/viewer.h"

typedef struct cluster_role {
    viewer *viewer;
    rutile_server *server;
    rutile_client *client;
    char secret[RUTILE_SECRET_SIZE];
    json_t *state; /* the status at the last poll, for the page */
} cluster_role;

rutile_status cluster_role_serve(cluster_role *r, const json_t *asked, rutile_error *error);
rutile_status cluster_role_join(cluster_role *r, const json_t *asked, rutile_error *error);
void cluster_role_leave(cluster_role *r);

/* Refreshes `state`, and notifies the page if it has changed. */
void cluster_role_poll(cluster_role *r);

#endif
