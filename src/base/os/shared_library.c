#include "base/os/shared_library.h"

#include <dlfcn.h>

void *shared_library_open(const char *name) { return dlopen(name, RTLD_NOW | RTLD_LOCAL); }
void *shared_library_symbol(void *library, const char *name) { return dlsym(library, name); }
const char *shared_library_error(void) { return dlerror(); }
