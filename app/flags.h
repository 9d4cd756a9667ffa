/* The flags, from which both parsing and --help work: the command's own, and the library's options. */
#ifndef APP_FLAGS_H
#define APP_FLAGS_H

#include "report.h"
#include "request.h"

enum { MAX_FLAG_NAME = 48 };

typedef struct flag {
    unsigned commands;
    char name[MAX_FLAG_NAME];
    const char *value; /* as --help shows it; NULL for a flag that takes none */
    exit_status (*read)(const struct flag *self, const char *text, request *asked);
    const char *help;
} flag;

/* The table ends with a row that has no commands. A name may have several rows, for different commands. */
const flag *flags_table(void);

#endif
