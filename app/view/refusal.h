/* REFUSE: fails a request from the page with a formatted message, which is sent with HTTP status 400. */
#ifndef VIEW_REFUSAL_H
#define VIEW_REFUSAL_H

#include <rutile/rutile.h>
#include <stdio.h>

#define REFUSE(error, ...) \
    (snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), (error)->status = RUTILE_BAD_ARGUMENT)

/* Returns from the calling function if `call` fails. */
#define REQUIRE(call)                               \
    do {                                            \
        rutile_status required = (call);            \
        if (required != RUTILE_OK) return required; \
    } while (0)

#endif
