/* Shared libraries that are loaded at run time. They stay loaded. */
#ifndef BASE_OS_SHARED_LIBRARY_H
#define BASE_OS_SHARED_LIBRARY_H

/* Both return NULL on failure. shared_library_error then gives the cause, once, on the same thread. */
void *shared_library_open(const char *name);
void *shared_library_symbol(void *library, const char *name);

const char *shared_library_error(void);

#endif
