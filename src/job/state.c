#include "job/state.h"

#include "base/c_locale.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_SIZE = 3 * PATH_MAX + 1024 }; /* a message names at most three files */

static int severity(rutile_status status) {
    switch (status) {
    case RUTILE_OK: return 0;
    case RUTILE_BAD_ARGUMENT:
    case RUTILE_BAD_FILE:
    case RUTILE_NO_DEVICE: return 2;
    case RUTILE_WRITE_FAILED: return 3;
    default: return 1;
    }
}

void job_record_failure(job_state *job, rutile_status status, const char *message) {
    if (severity(status) > severity(job->outcome.status)) error_set(&job->outcome, status, "%s", message);
}

/* If there is no memory to hold a message, it is sent early. */
static void send_message(job_state *job, rutile_message_kind kind, const char *text) {
    if (!job->desc.on_message) return;
    message_list *list = job->defers_messages ? &job->deferred : &job->held;
    char *copy = job->holds_messages || job->defers_messages ? strdup(text) : NULL;
    if (copy && ARRAY_PUSH(*list, (held_message){kind, copy})) return;
    free(copy);
    job->desc.on_message(kind, text, job->desc.user);
}

void job_send_messages(job_state *job, message_list *messages) {
    message_list taken = *messages;
    *messages = (message_list){0};
    for (size_t i = 0; i < taken.count; i++) {
        send_message(job, taken.items[i].kind, taken.items[i].text);
        free(taken.items[i].text);
    }
    free(taken.items);
}

void job_report_failure(job_state *job, rutile_status status, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    c_locale_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    job_record_failure(job, status, text);
    /* A fault of an input fails each of its shots in turn, and is told once. */
    if (strcmp(text, job->last_failure.message) != 0) send_message(job, RUTILE_MESSAGE_ERROR, text);
    error_set(&job->last_failure, status, "%s", text);
}

void job_report(job_state *job, rutile_message_kind kind, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    c_locale_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    send_message(job, kind, text);
}

void job_report_warnings(job_state *job, const char *const *warnings, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) send_message(job, RUTILE_MESSAGE_WARNING, warnings[i]);
}

bool job_report_progress(job_state *job, rutile_progress progress) {
    job->progress = progress;
    if (job->desc.progress && !job->desc.progress(&progress, job->desc.user)) job->is_stopped = true;
    return !job->is_stopped;
}
