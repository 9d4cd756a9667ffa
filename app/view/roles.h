/* The viewer's part in a cluster: none, its server, or a worker. Only the first thread calls these, without the lock.
 */
#ifndef VIEW_ROLES_H
#define VIEW_ROLES_H

#include "view/viewer.h"

typedef struct role {
    viewer *viewer;
    rutile_server *server;
    rutile_client *client;
    char secret[RUTILE_SECRET_SIZE];
    json_t *state; /* as last seen */
} role;

rutile_status role_serve(role *r, const json_t *asked, rutile_error *error);
rutile_status role_join(role *r, const json_t *asked, rutile_error *error);
void role_leave(role *r);

/* Renews `state`, and tells the page if it has changed. */
void role_look(role *r);

#endif
