/* The secret that a server shares with its workers. */
#ifndef SECRET_H
#define SECRET_H

#include "report.h"
#include "request.h"

enum { MAX_SECRET_BYTES = 4096 };

typedef struct secret {
    char text[MAX_SECRET_BYTES + 2]; /* "" if there is none */
} secret;

exit_status secret_find(const cluster_request *asked, secret *found);

#endif
