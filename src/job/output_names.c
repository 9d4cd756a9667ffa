#include "job/output_names.h"

#include "base/file.h"
#include "base/os/file_info.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

int aov_named(const char *name) {
    if (name && starts_with(name, RUTILE_MASK_PREFIX)) return MASK_AOV;
    if (name && strcmp(name, RUTILE_ALL_AOVS_NAME) == 0) return RUTILE_AOV_ALL;
    int aov = 0;
    for (const char *next = RUTILE_AOV_NAMES; name && *next; next += *next == '|', aov++) {
        size_t length = strcspn(next, "|");
        if (strlen(name) == length && strncmp(next, name, length) == 0) return aov;
        next += length;
    }
    return NO_AOV;
}

bool has_picture_output(const rutile_job_desc *desc) {
    for (uint32_t i = 0; i < desc->output_count; i++)
        if (!desc->outputs[i].aov) return true;
    return false;
}

rutile_status pattern_check_numbered(job_state *job, const char *pattern, const char *role) {
    if (!pattern || strchr(pattern, '#')) return RUTILE_OK;
    return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "%s: in a sequence, %s needs #### in its name", pattern, role);
}

rutile_status patterns_check_numbered(job_state *job) {
    for (uint32_t i = 0; i < job->desc.output_count; i++)
        TRY(pattern_check_numbered(job, job->desc.outputs[i].path, "an output"));
    return pattern_check_numbered(job, job->desc.checkpoint, "a checkpoint");
}

/* As write_placeholder, for those of the lists. Some file systems allow no colon in a name, so it becomes a hyphen. */
static bool write_choice(const job_state *job, const char *text, const job_shot *shot, FILE *out) {
    for (int list = 0; list < LIST_COUNT; list++) {
        const char *value = shot_value(job, shot, (list_kind)list);
        if (!value || !starts_with(text, list_options[list].placeholder)) continue;
        for (; *value; value++) fputc(*value == ':' ? '-' : *value, out);
        return true;
    }
    return false;
}

/* Writes the value of the placeholder that `text` starts with. Returns false if it starts with none. */
static bool write_placeholder(const job_state *job, const char *text, const job_shot *shot, FILE *out) {
    char folder[PATH_MAX], real[PATH_MAX];
    if (starts_with(text, "{name}"))
        fwrite(basename(shot->input), 1, path_stem_length(shot->input), out);
    else if (starts_with(text, "{ext}"))
        fputs(path_extension(shot->input), out);
    else if (starts_with(text, "{folder}"))
        fputs(path_resolve(path_folder(shot->input, folder), real) ? basename(real) : "", out);
    else
        return write_choice(job, text, shot, out);
    return true;
}

/* Only the last run of # is the frame's number, so a folder may be called C#. */
char *pattern_fill(const job_state *job, const char *pattern, const job_shot *shot, uint32_t frame) {
    char *path = NULL;
    size_t size;
    FILE *out = open_memstream(&path, &size);
    if (!out) return NULL;
    for (const char *at = pattern; *at;) {
        size_t digits = strspn(at, "#");
        if (shot && *at == '{' && write_placeholder(job, at, shot, out)) {
            at += strcspn(at, "}") + 1;
        } else if (digits > 0 && frame != NO_FRAME && !strchr(at + digits, '#')) {
            fprintf(out, "%0*u", (int)digits, frame);
            at += digits;
        } else {
            fputc(*at++, out);
        }
    }
    bool has_failed = ferror(out);
    if (fclose(out) == 0 && !has_failed) return path;
    free(path);
    return NULL;
}

static bool add_file(const job_state *job, const job_shot *shot, uint32_t frame, const char *pattern, planned_file file,
                     file_plan *plan) {
    if (!pattern) return true;
    if (!ARRAY_RESERVE(*plan, 1) || !(file.path = pattern_fill(job, pattern, shot, frame))) return false;
    /* All shots share the curves, and the frames of a sequence may share their statistics. */
    file.shot = file.kind == KIND_CURVES ? NULL : shot;
    file.frame = file.kind == KIND_STATS ? 0 : frame;
    file.index = (uint32_t)plan->count;
    plan->items[plan->count++] = file;
    return true;
}

static bool add_default_output(const job_state *job, const job_shot *shot, uint32_t frame, file_plan *plan) {
    char pattern[128] = "{name}";
    size_t length = strlen(pattern);
    for (int list = 0; list < LIST_COUNT; list++)
        if (shot->choices[list])
            length +=
                (size_t)snprintf(pattern + length, sizeof pattern - length, "-%s", list_options[list].placeholder);
    const char *number = frame == NO_FRAME ? "" : "_####";
    if (job->desc.shard.count > 0)
        snprintf(pattern + length, sizeof pattern - length, "%s.%u.film", number, job->desc.shard.index);
    else
        snprintf(pattern + length, sizeof pattern - length, "%s.png", number);
    return add_file(job, shot, frame, pattern, (planned_file){.kind = KIND_PICTURE, .aov = NO_AOV, .naming_flag = "-o"},
                    plan);
}

static bool add_files(const job_state *job, const job_shot *shot, uint32_t frame, file_plan *plan) {
    const rutile_job_desc *desc = &job->desc;
    if (!add_file(job, shot, frame, desc->checkpoint, (planned_file){.kind = KIND_CHECKPOINT}, plan)) return false;
    for (uint32_t i = 0, masks = 0; i < desc->output_count; i++) {
        planned_file file = {.kind = desc->kind == RUTILE_JOB_GAUGE ? KIND_CURVES : KIND_PICTURE,
                             .aov = aov_named(desc->outputs[i].aov),
                             .naming_flag = desc->outputs[i].naming_flag};
        if (file.aov == MASK_AOV) file.mask = masks++;
        if (!add_file(job, shot, frame, desc->outputs[i].path, file, plan)) return false;
    }
    if (desc->kind == RUTILE_JOB_RENDER && !has_picture_output(desc) && !add_default_output(job, shot, frame, plan))
        return false;
    return add_file(job, shot, frame, desc->stats, (planned_file){.kind = KIND_STATS}, plan);
}

rutile_status file_plan_create(job_state *job, const job_shot *shot, uint32_t frame, file_plan *plan) {
    *plan = (file_plan){0};
    if (add_files(job, shot, frame, plan)) return RUTILE_OK;
    file_plan_free(plan);
    return JOB_FAIL_MEMORY(job);
}

void file_plan_free(file_plan *plan) {
    for (size_t i = 0; i < plan->count; i++) free((char *)plan->items[i].path);
    free(plan->items);
    *plan = (file_plan){0};
}

const char *file_plan_find(const file_plan *plan, output_kind kind) {
    for (size_t i = 0; i < plan->count; i++)
        if (plan->items[i].kind == kind) return plan->items[i].path;
    return NULL;
}
