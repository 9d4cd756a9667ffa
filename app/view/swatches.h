/* Swatches: small rendered squares of the library's materials and studios. A thread of low priority makes them, the
 * last one asked for first, and they are kept in memory. */
#ifndef VIEW_SWATCHES_H
#define VIEW_SWATCHES_H

#include <rutile/rutile.h>

typedef enum swatch_kind { SWATCH_OF_MATERIAL, SWATCH_OF_STUDIO } swatch_kind;

typedef struct swatches swatches;

/* `on_made` is called on the swatches' thread, which holds no lock then. */
swatches *swatches_create(void on_made(void *user), void *user);
void swatches_destroy(swatches *s);

/* Copies out a swatch, which the caller frees. If it is not made yet, `*png` is NULL: ask again after `on_made`. A
 * material is named as for the option "part", and a studio as for "env", but neither can be a file. */
rutile_status swatches_get(swatches *s, swatch_kind kind, const char *name, void **png, size_t *size,
                           rutile_error *error);

#endif
