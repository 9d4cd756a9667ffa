/* Writes the viewer's options with shell quoting and TOML quoting. */
#include "view/export.h"
#include "base/os/file_info.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHELL_SAFE_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,-./:_@"

static void put_shell_word(const char *word, FILE *out) {
    bool is_plain = *word && !word[strspn(word, SHELL_SAFE_CHARACTERS)];
    if (!is_plain) fputc('\'', out);
    for (; *word; word++) *word == '\'' ? fputs("'\\''", out) : fputc(*word, out);
    if (!is_plain) fputc('\'', out);
}

static bool is_uploaded_sky(const view_options *c, const char *option) {
    return c->sky_name && strcmp(option, "env") == 0;
}

static char *closed(FILE *out, char **text) {
    fclose(out);
    return allocated(*text);
}

char *export_command(const view_options *c) {
    char *command = NULL;
    size_t size;
    FILE *out = allocated(open_memstream(&command, &size));
    fputs(*view_options_file_name(c) == '-' ? "rutile render ./" : "rutile render ", out);
    put_shell_word(view_options_file_name(c), out);
    const char *name, *text;
    for (size_t i = 0; view_options_at(c, i, &name, &text); i++) {
        if (json_object_get(c->unused, name)) continue;
        if (is_uploaded_sky(c, name)) text = c->sky_name;
        fprintf(out, " --%s%c", name, strncmp(text, "--", 2) == 0 ? '=' : ' ');
        put_shell_word(text, out);
    }
    return closed(out, &command);
}

static void put_string(const char *text, FILE *out) {
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fprintf(out, *at < ' ' || *at == 0x7f ? "\\u%04x" : (*at == '"' || *at == '\\' ? "\\%c" : "%c"), *at);
    fputc('"', out);
}

/* Writes a path, made absolute. The name of a built-in cut or sky, or a colour, has no extension, and is left as it is.
 */
static void put_path(const char *path, bool was_uploaded, FILE *out) {
    char *whole = was_uploaded || !strchr(path, '.') ? NULL : path_resolve(path, NULL);
    put_string(whole ? whole : path, out);
    free(whole);
}

static bool shapes_picture(const char *name) {
    const rutile_option *option;
    for (uint32_t i = 0; (option = rutile_option_get(i)) && strcmp(option->name, name) != 0; i++) continue;
    return option && option->shapes_picture;
}

/* Writes a value of "texture", with its image's path made absolute. */
static void put_texture(const char *text, FILE *out) {
    const char *file = strchr(text, '=') + 1;
    char *whole = strcmp(file, "none") == 0 ? NULL : path_resolve(file, NULL), *value;
    if (asprintf(&value, "%.*s%s", (int)(file - text), text, whole ? whole : file) < 0) value = NULL;
    put_string(allocated(value), out);
    free(value);
    free(whole);
}

/* Writes all values of a repeatable option. */
static void put_list(const view_options *c, const char *option, FILE *out) {
    if (!view_options_get(c, option)) return;
    fprintf(out, "%s = [\n", option);
    const char *name, *text;
    for (size_t i = 0; view_options_at(c, i, &name, &text); i++) {
        if (strcmp(name, option) != 0) continue;
        fputs("    ", out);
        if (strcmp(name, "texture") == 0)
            put_texture(text, out);
        else
            put_string(text, out);
        fputs(",\n", out);
    }
    fputs("]\n", out);
}

char *export_scene_file(const view_options *c) {
    char *file = NULL;
    size_t size;
    FILE *out = allocated(open_memstream(&file, &size));
    fputs("format = 1\nbase = ", out);
    put_path(view_options_file_name(c), c->upload_folder, out);
    fputc('\n', out);
    put_list(c, "set", out);
    fputs("\n[render]\n", out);
    put_list(c, "part", out);
    put_list(c, "texture", out);
    const char *name, *text;
    for (size_t i = 0; view_options_at(c, i, &name, &text); i++) {
        if (!shapes_picture(name) || json_object_get(c->unused, name)) continue;
        if (strcmp(name, "part") == 0 || strcmp(name, "texture") == 0) continue;
        for (const char *letter = name; *letter; letter++) fputc(*letter == '-' ? '_' : *letter, out);
        fputs(" = ", out);
        if (strcmp(name, "env") == 0)
            put_path(c->sky_name ? c->sky_name : text, c->sky_name, out);
        else if (strcmp(name, "background") == 0 || strcmp(name, "lut") == 0)
            put_path(text, false, out);
        else
            put_string(text, out);
        fputc('\n', out);
    }
    return closed(out, &file);
}
