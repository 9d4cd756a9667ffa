#include "base/os/child_process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns 0 or an errno value. The calling thread may block signals, which the program must not inherit. */
static int start(const char *const *arguments, const temporary_file *files, int file_count, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    int cause = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    for (int i = 0; !cause && i < file_count; i++)
        cause = lseek(files[i].descriptor, 0, SEEK_SET) < 0
                    ? errno
                    : posix_spawn_file_actions_adddup2(&actions, files[i].descriptor, i);
    if (!cause) cause = posix_spawn_file_actions_addclosefrom_np(&actions, file_count);
    if (!cause) cause = posix_spawnp(child, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

child_exit child_process_run(const char *const *arguments, const temporary_file *files, int file_count) {
    pid_t child = 0;
    int cause = start(arguments, files, file_count, &child), status = 0;
    if (cause) return (child_exit){.start_error = cause};
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return WIFSIGNALED(status) ? (child_exit){.signal = WTERMSIG(status)} : (child_exit){.status = WEXITSTATUS(status)};
}
