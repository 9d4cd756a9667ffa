#include "base/file.h"
#include "base/file_changes.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

TEST(what_was_read_outlasts_a_truncation) {
    static char content[1 << 16];
    memset(content, 'x', sizeof content);
    const char *path = scratch_write("model", content, sizeof content);
    byte_span file;
    assert_ok(file_read(path, &file, &test_error));
    assert_int_equal(truncate(path, 0), 0);
    assert_memory_equal(file.bytes, content, sizeof content);
    file_free(&file);
}

TEST(holes_are_read_as_zeros) {
    enum { MIDDLE = 1 << 20 };
    const char *path = scratch_write("sparse", "head", 4);
    int descriptor = open(path, O_WRONLY);
    assert_int_equal(pwrite(descriptor, "middle", 6, MIDDLE), 6);
    assert_int_equal(ftruncate(descriptor, 2L * MIDDLE), 0);
    close(descriptor);
    byte_span file;
    assert_ok(file_read(path, &file, &test_error));
    assert_int_equal(file.size, 2L * MIDDLE);
    assert_memory_equal(file.bytes, "head\0", 5);
    assert_memory_equal(file.bytes + MIDDLE - 1, "\0middle\0", 8);
    assert_int_equal(file.bytes[file.size - 1], 0);
    file_free(&file);
}

static void begin_loading(file_changes *changes, const char *path) {
    byte_span file;
    file_changes_begin(changes);
    assert_ok(file_read(path, &file, &test_error));
    file_free(&file);
}

TEST(a_file_that_is_rewritten_during_a_load_fails_it) {
    file_changes changes;
    begin_loading(&changes, scratch_write("model", "half", 4));
    scratch_write("model", "half and half", 13);
    assert_fails(file_changes_end(&changes, RUTILE_OK, &test_error), RUTILE_BAD_FILE, "model: " FILE_CHANGED);
}

TEST(a_file_that_is_replaced_whole_does_not) {
    file_changes changes;
    begin_loading(&changes, scratch_write("model", "old", 3));
    assert_ok(file_replace(scratch_path("model"), "the new", 7, &test_error));
    assert_ok(file_changes_end(&changes, RUTILE_OK, &test_error));
}
