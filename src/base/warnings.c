#include "base/warnings.h"

#include "base/c_locale.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 1024, MAX_NAMED = 8 };

typedef struct warning_group {
    char *cause;
    size_t item, first_length; /* the index of the group's warning, and its length before subjects were appended */
    void *seen;                /* a search tree of whole texts, so that a repeat is not counted */
    name_list subjects;        /* of the first warning, and of those that are named after it */
    size_t unnamed;
} warning_group;

/* True if `text` was appended. */
static bool add_text(warning_list *warnings, const char *text) {
    if (warnings->count == MAX_WARNINGS) return false;
    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i], text) == 0) return false;
    bool has_room = warnings->count < MAX_WARNINGS - 1;
    char *copy = strdup(has_room ? text : "further warnings are left out");
    if (copy && ARRAY_PUSH(*warnings, copy)) return has_room;
    free(copy);
    return false;
}

void warnings_add(warning_list *warnings, const char *format, ...) {
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    c_locale_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add_text(warnings, text);
}

void warnings_add_all(warning_list *warnings, const warning_list *more) {
    for (size_t i = 0; i < more->count; i++) warnings_add(warnings, "%s", more->items[i]);
}

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

static bool is_new(warning_group *group, const char *text) {
    char *copy = tfind(text, &group->seen, by_text) ? NULL : strdup(text);
    if (copy && tsearch(copy, &group->seen, by_text)) return true;
    free(copy);
    return false;
}

static void start_group(warning_list *warnings, const char *cause, const char *subject, const char *text) {
    if (!add_text(warnings, text) || !ARRAY_RESERVE(warnings->groups, 1)) return;
    warning_group group = {.cause = strdup(cause), .item = warnings->count - 1, .first_length = strlen(text)};
    if (!group.cause) return;
    is_new(&group, text);
    names_add(&group.subjects, subject);
    warnings->groups.items[warnings->groups.count++] = group;
}

static void join_group(warning_group *group, const char *subject, char **item) {
    bool is_named = *subject && group->subjects.count <= MAX_NAMED;
    for (size_t i = 0; is_named && i < group->subjects.count; i++)
        is_named = strcmp(group->subjects.items[i], subject) != 0;
    if (!is_named || !names_add(&group->subjects, subject)) group->unnamed++;

    char text[TEXT_SIZE + MAX_NAMED * 256];
    char *end = stpcpy(mempcpy(text, *item, group->first_length), " (likewise ");
    for (size_t i = 1; i < group->subjects.count; i++)
        end += sprintf(end, "%s%.200s", i > 1 ? ", " : "", group->subjects.items[i]);
    if (group->unnamed > 0) end += sprintf(end, "%s%zu more", group->subjects.count > 1 ? " and " : "", group->unnamed);
    stpcpy(end, ")");
    char *copy = strdup(text);
    if (!copy) return;
    free(*item);
    *item = copy;
}

void warnings_add_alike(warning_list *warnings, const char *cause, const char *subject, const char *format, ...) {
    char text[TEXT_SIZE], words[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    c_locale_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t length = 0;
    for (; *cause && length < sizeof words - 1; cause++)
        if (!strchr("0123456789.+-", *cause)) words[length++] = *cause;
    words[length] = '\0';
    for (size_t i = 0; i < warnings->groups.count; i++) {
        warning_group *group = &warnings->groups.items[i];
        if (strcmp(group->cause, words) != 0) continue;
        if (is_new(group, text)) join_group(group, subject, &warnings->items[group->item]);
        return;
    }
    start_group(warnings, words, subject, text);
}

void warnings_add_failure(warning_list *warnings, const char *place, const char *message, const char *consequence) {
    const char *reason = message;
    for (const char *at = message; (at = strstr(at, ": ")); at += 2) reason = at;
    char cause[TEXT_SIZE], subject[TEXT_SIZE];
    snprintf(cause, sizeof cause, "%s; %s", reason, consequence);
    snprintf(subject, sizeof subject, "%.*s", (int)(reason - message), message);
    warnings_add_alike(warnings, cause, subject, "%s: %s; %s", place, message, consequence);
}

void warnings_free(warning_list *warnings) {
    for (size_t i = 0; i < warnings->count; i++) free(warnings->items[i]);
    for (size_t i = 0; i < warnings->groups.count; i++) {
        free(warnings->groups.items[i].cause);
        tdestroy(warnings->groups.items[i].seen, free);
        names_free(&warnings->groups.items[i].subjects);
    }
    free(warnings->items);
    free(warnings->groups.items);
    *warnings = (warning_list){0};
}
