#include "patterns.h"

#include "outputs.h"
#include "paths.h"
#include "text.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool pattern_has_frame(const char *pattern) { return strchr(pattern, '#'); }

exit_status patterns_check_frame(const char *pattern, const char *role) {
    if (!pattern || pattern_has_frame(pattern)) return EXIT_DONE;
    return FAIL(EXIT_BAD_INPUT, "%s: in a sequence, %s needs #### in its name", pattern, role);
}

exit_status patterns_check_frames(const request *asked) {
    for (size_t i = 0; i < asked->output_count; i++) TRY(patterns_check_frame(asked->outputs[i].path, "an output"));
    return patterns_check_frame(asked->checkpoint, "a checkpoint");
}

static char *folder_of(const char *path) {
    char *copy = allocated(strdup(path)), *folder = realpath(dirname(copy), NULL);
    char *name = allocated(strdup(folder ? strrchr(folder, '/') + 1 : ""));
    free(folder);
    free(copy);
    return name;
}

/* What the field at the start of a text stands for, from malloc; or NULL if it is none. */
static char *field_value(const char *text, const request *asked) {
    const char *gem = asked->gem ? asked->gem : rutile_settings_get(asked->settings, "gem");
    switch (*text == '{' ? choice_among("{name|{ext|{folder|{gem", text, strcspn(text, "}")) : -1) {
    case 0: return path_stem(asked->input);
    case 1: return allocated(strdup(path_ending(asked->input)));
    case 2: return folder_of(asked->input);
    case 3: return gem ? allocated(strdup(gem)) : NULL;
    default: return NULL;
    }
}

/* Only the last run of # counts, so a folder may be called C#. */
char *pattern_filled(const char *pattern, const request *asked, uint32_t frame) {
    char *path;
    size_t size;
    FILE *out = allocated(open_memstream(&path, &size));
    for (const char *at = pattern; *at;) {
        size_t digits = strspn(at, "#");
        char *value = asked && strchr(at, '}') ? field_value(at, asked) : NULL;
        if (value) {
            fputs(value, out);
            at += strcspn(at, "}") + 1;
        } else if (digits > 0 && frame != NO_FRAME && !pattern_has_frame(at + digits)) {
            fprintf(out, "%0*u", (int)digits, frame);
            at += digits;
        } else {
            fputc(*at++, out);
        }
        free(value);
    }
    return allocated(fclose(out) == 0 ? path : NULL);
}

static char *default_output(const request *asked, uint32_t frame) {
    char pattern[64];
    const char *gem = asked->gem ? "-{gem}" : "", *number = frame == NO_FRAME ? "" : "_####";
    if (asked->shard.count > 0)
        snprintf(pattern, sizeof pattern, "{name}%s%s.%u.film", gem, number, asked->shard.index);
    else
        snprintf(pattern, sizeof pattern, "{name}%s%s.png", gem, number);
    return pattern_filled(pattern, asked, frame);
}

request patterns_fill_named(const request *asked, uint32_t frame) {
    request own = *asked;
    own.outputs = allocated(calloc(asked->output_count + 1, sizeof *own.outputs));
    for (size_t i = 0; i < asked->output_count; i++) {
        own.outputs[i] = asked->outputs[i];
        own.outputs[i].path = pattern_filled(asked->outputs[i].path, asked, frame);
    }
    if (asked->stats) own.stats = pattern_filled(asked->stats, asked, frame);
    if (asked->checkpoint) own.checkpoint = pattern_filled(asked->checkpoint, asked, frame);
    return own;
}

request patterns_fill(const request *asked, uint32_t frame) {
    request own = patterns_fill_named(asked, frame);
    if (!outputs_have_picture(asked))
        own.outputs[own.output_count++] = (output){default_output(asked, frame), THE_PICTURE, "-o"};
    return own;
}

void patterns_free(request *filled) {
    for (size_t i = 0; i < filled->output_count; i++) free((char *)filled->outputs[i].path);
    free(filled->outputs);
    free((char *)filled->stats);
    free((char *)filled->checkpoint);
}
