/* Whether this processor can run the library. Only base/ and api/ are built to run where it cannot. */
#ifndef BASE_PROCESSOR_H
#define BASE_PROCESSOR_H

#include <rutile/rutile.h>

rutile_status processor_check(rutile_error *error);
bool processor_has_avx512(void);

/* The CPU's brand string. */
void processor_name(char *name, size_t size);

#endif
