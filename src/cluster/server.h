/* The workers that connect over TCP, as a render's remote executor. */
#ifndef CLUSTER_SERVER_H
#define CLUSTER_SERVER_H

#include "render/remote_executor.h"

rutile_status server_create(const rutile_server_desc *desc, rutile_server **created, rutile_error *error);
void server_destroy(rutile_server *s);

remote_executor *server_remote_executor(rutile_server *s);

/* One block, from malloc. NULL without memory. */
rutile_server_status *server_status(rutile_server *s);

#endif
