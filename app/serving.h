/* What `serve` and the viewer's server share. */
#ifndef APP_SERVING_H
#define APP_SERVING_H

#include <rutile/rutile.h>

/* The command line with which a worker joins this server. The caller frees it. */
char *serving_join_command(const rutile_server_status *status, const char *secret);

#endif
