/* The monotonic clock, and sleeping. */
#ifndef BASE_OS_CLOCK_H
#define BASE_OS_CLOCK_H

/* Seconds from an arbitrary start. It never goes back. A signal handler may call it. */
double seconds_now(void);

/* A signal may end the sleep early. */
void sleep_seconds(double seconds);

#endif
