/* Signals that end the process. Ctrl-C, SIGTERM and SIGHUP may first ask the work to stop. */
#ifndef APP_INTERRUPT_H
#define APP_INTERRUPT_H

#include <stdbool.h>

/* From now on, a signal that ends the process leaves no temporary file. */
void interrupt_prepare(void);

/* From now on, the first of those three asks the work to stop, and a second ends the process. */
void interrupt_catch(void);
bool interrupt_came(void);

#endif
