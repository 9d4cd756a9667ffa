#include "base/os/wakeup.h"

#include <sys/eventfd.h>
#include <unistd.h>

int wakeup_open(void) { return eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC); }
void wakeup_send(int wakeup) { eventfd_write(wakeup, 1); }
void wakeup_clear(int wakeup) { eventfd_read(wakeup, &(eventfd_t){0}); }
void wakeup_close(int wakeup) { close(wakeup); }
