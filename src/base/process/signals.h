/* Signals that end the process. SIGINT (Ctrl-C), SIGTERM and SIGHUP can first ask the work to stop. */
#ifndef BASE_PROCESS_SIGNALS_H
#define BASE_PROCESS_SIGNALS_H

#include <stdbool.h>

/* From now on, a signal that ends the process leaves no temporary file, and a limit on file size only fails a write. */
void signals_prepare(void);

/* From now on, the first of the three interrupts sets interrupt_came, and a second ends the process. */
void interrupt_catch(void);
bool interrupt_came(void);

/* From now on, the three interrupts have no effect. */
void interrupt_ignore(void);

/* From now on, a write to a closed pipe or socket only fails. */
void signals_ignore_broken_pipes(void);

#endif
