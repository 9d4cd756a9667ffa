/* This machine's name. */
#ifndef BASE_OS_HOST_H
#define BASE_OS_HOST_H

#include <stddef.h>

enum { HOST_NAME_SIZE = 256 };

/* Cut to fit `size` bytes, with the terminator. */
void host_name(char *name, size_t size);

#endif
