#include "base/file.h"
#include "base/os/clock.h"
#include "base/os/file_info.h"
#include "base/os/folder.h"
#include "base/os/host.h"
#include "base/os/thread.h"
#include "support/scratch.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

TEST(a_paths_folder_is_its_dirname) {
    const char *paths[] = {"", "a", "a/", "/", "/a", "/a/", "a/b", "a//b//", "/a/b/c.glb", "../a", ".."};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char copy[PATH_MAX], folder[PATH_MAX];
        snprintf(copy, sizeof copy, "%s", paths[i]);
        assert_string_equal(path_folder(paths[i], folder), dirname(copy));
    }
}

TEST(file_info_tells_the_types_apart) {
    const char *path = scratch_write("typed", "12345", 5);
    char folder[PATH_MAX];
    assert_int_equal(file_info_of(path).type, FILE_REGULAR);
    assert_int_equal(file_info_of(path).size, 5);
    assert_int_equal(file_info_of(path_folder(path, folder)).type, FILE_FOLDER);
    assert_int_equal(file_info_of("/dev/null").type, FILE_SPECIAL);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(file_info_of(path).type, FILE_MISSING);
    assert_int_equal(errno, ENOENT);
}

TEST(the_ends_of_a_short_file_overlap) {
    const char *path = scratch_write("ends", "abcdef", 6);
    uint8_t buffer[16];
    byte_span head, tail;
    assert_true(file_read_ends(path, 4, buffer, &head, &tail));
    assert_memory_equal(head.bytes, "abcd", 4);
    assert_memory_equal(tail.bytes, "cdef", 4);
    assert_true(file_read_ends(path, 8, buffer, &head, &tail));
    assert_true(head.size == 6 && tail.size == 6);
}

TEST(removing_a_tree_does_not_follow_links) {
    const char *kept = scratch_write("kept", "x", 1);
    char folder[PATH_MAX], root[PATH_MAX], link[2 * PATH_MAX];
    snprintf(root, sizeof root, "%s/treeXXXXXX", path_folder(kept, folder));
    assert_int_equal(folder_make_unique(root), 0);
    snprintf(link, sizeof link, "%s/a/b/link", root);
    folder_make_parents(link, true);
    assert_int_equal(symlink(folder, link), 0);
    name_list names = {0};
    assert_true(folder_list(root, &names));
    assert_int_equal(names.count, 3); /* ".", ".." and "a" */
    names_free(&names);
    folder_remove_tree(root);
    assert_false(path_exists(root));
    assert_true(path_exists(kept));
}

TEST(a_timed_wait_lasts_its_time) {
    os_mutex mutex = MUTEX_INITIALIZER;
    os_condition never = CONDITION_INITIALIZER;
    int waits = 0;
    mutex_lock(&mutex);
    for (double end = seconds_now() + 0.02; seconds_now() < end; waits++) condition_wait_for(&never, &mutex, 0.02);
    condition_wait_for(&never, &mutex, -1);
    mutex_unlock(&mutex);
    assert_in_range(waits, 0, 3);
}

static void *note_blocked(void *is_blocked) {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    *(bool *)is_blocked = sigismember(&blocked, SIGPIPE);
    return NULL;
}

TEST(only_the_new_thread_blocks_signals) {
    bool before, in_thread, after;
    os_thread thread;
    note_blocked(&before);
    assert_int_equal(thread_start_without_signals(&thread, note_blocked, &in_thread), 0);
    thread_join(thread);
    note_blocked(&after);
    assert_true(in_thread && after == before);
}

TEST(a_host_name_is_cut_to_fit) {
    char whole[HOST_NAME_SIZE], cut[2];
    host_name(whole, sizeof whole);
    host_name(cut, sizeof cut);
    assert_true(cut[0] == whole[0] && cut[1] == '\0');
}
