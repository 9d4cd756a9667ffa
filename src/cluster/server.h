/* The cluster server: it makes the workers that connect over TCP available to a render, as its remote executor. */
#ifndef CLUSTER_SERVER_H
#define CLUSTER_SERVER_H

#include "render/remote_executor.h"

rutile_status server_create(const rutile_server_desc *desc, rutile_server **created, rutile_error *error);
void server_destroy(rutile_server *s);

remote_executor *server_remote_executor(rutile_server *s);

/* A snapshot of the server and its workers, in one block from malloc. NULL if memory runs out. */
rutile_server_status *server_status(rutile_server *s);

#endif
