/* Saying no to the page. */
#ifndef VIEW_REFUSAL_H
#define VIEW_REFUSAL_H

#include <rutile/rutile.h>
#include <stdio.h>

#define REFUSE(error, ...) \
    (snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), (error)->status = RUTILE_BAD_ARGUMENT)

#endif
