#include "base/process/process.h"

#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LARGE_BLOCK_BYTES = 128 << 10, DEFAULT_COLUMNS = 80 };

void process_raise_file_limit(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

void process_release_large_blocks(void) { mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES); }

int terminal_columns(void) {
    if (!isatty(STDERR_FILENO)) return 0;
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return size.ws_col > 0 ? size.ws_col : DEFAULT_COLUMNS;
}

static bool start_quietly(const char *program, char *const *arguments, short flags) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_addclosefrom_np(&quiet, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, flags);
    signal(SIGCHLD, SIG_IGN); /* the child then leaves no zombie */
    int cause = posix_spawnp(&(pid_t){0}, program, &quiet, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&quiet);
    return cause == 0;
}

bool browser_open(const char *url) { return start_quietly("xdg-open", (char *[]){"xdg-open", (char *)url, NULL}, 0); }

bool process_start_self(char *const *arguments) {
    return start_quietly("/proc/self/exe", arguments, POSIX_SPAWN_SETSID);
}
