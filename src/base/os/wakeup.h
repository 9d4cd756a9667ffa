/* A descriptor that any thread can make readable, to wake an event loop that watches it. */
#ifndef BASE_OS_WAKEUP_H
#define BASE_OS_WAKEUP_H

/* Returns -1 and sets errno on failure. */
int wakeup_open(void);

/* Makes the descriptor readable until wakeup_clear is called. Neither blocks. */
void wakeup_send(int wakeup);
void wakeup_clear(int wakeup);

void wakeup_close(int wakeup);

#endif
