/* A cluster worker: it traces the units that a server sends, on one device. */
#ifndef CLUSTER_CLIENT_H
#define CLUSTER_CLIENT_H

#include "render/device_group.h"

rutile_status client_create(const rutile_client_desc *desc, device_opener *open, rutile_client **created,
                            rutile_error *error);
void client_destroy(rutile_client *c);

const rutile_client_status *client_watch(rutile_client *c, double seconds);

#endif
