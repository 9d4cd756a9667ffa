#include "view/command.h"

#include "text.h"
#include "view/document/flags.h"

#include <stdlib.h>
#include <string.h>

#define SHELL_SAFE_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,-./:_@"

static void put_shell_word(const char *text, const uploads *u, FILE *out) {
    char *word = uploads_hide_folders(u, text);
    bool is_plain = *word && !word[strspn(word, SHELL_SAFE_CHARACTERS)];
    if (!is_plain) fputc('\'', out);
    for (const char *at = word; *at; at++) *at == '\'' ? fputs("'\\''", out) : fputc(*at, out);
    if (!is_plain) fputc('\'', out);
    free(word);
}

char *command_line(const char *input, const json_t *flags, const uploads *u) {
    text_stream command;
    FILE *out = text_stream_open(&command);
    fputs(*(uploads_name_of(u, input) ?: input) == '-' ? "rutile render ./" : "rutile render ", out);
    put_shell_word(input, u, out);
    const char *name, *text;
    for (size_t i = 0; flags_at(flags, i, &name, &text); i++) {
        fprintf(out, " --%s%c", name, strncmp(text, "--", 2) == 0 ? '=' : ' ');
        put_shell_word(text, u, out);
    }
    return text_stream_close(&command);
}
