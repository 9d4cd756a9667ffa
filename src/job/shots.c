#include "job/shots.h"

#include "formats/formats.h"
#include "scene/file_parts.h"
#include "scene/scene.h"
#include "scene/variants.h"
#include "settings/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHOTS = 1000000 };

rutile_status shots_add(job_state *job, const job_input *input, shot_list *shots) {
    size_t count = 1;
    for (int list = 0; list < LIST_COUNT; list++) count *= MAX(input->lists[list].items.count, 1);
    if (count > MAX_SHOTS - shots->count)
        return JOB_FAIL(job, RUTILE_BAD_ARGUMENT, "%s: the inputs and lists multiply to more than %u shots",
                        input->path, MAX_SHOTS);
    for (size_t i = 0; i < count; i++) {
        job_shot shot = {.input = input};
        for (size_t list = LIST_COUNT, rest = i; list-- > 0;) {
            const name_list *items = &input->lists[list].items;
            if (!input->lists[list].is_several) continue;
            shot.choices[list] = items->items[rest % items->count];
            rest /= items->count;
        }
        if (!ARRAY_PUSH(*shots, shot)) return JOB_FAIL_MEMORY(job);
    }
    return RUTILE_OK;
}

const char *shot_value(const job_shot *shot, list_kind list) {
    const name_list *items = &shot->input->lists[list].items;
    return shot->choices[list] ?: (items->count > 0 ? items->items[0] : NULL);
}

shot_title shot_title_of(const job_shot *shot) {
    shot_title title;
    size_t length = (size_t)snprintf(title.text, sizeof title.text, "%s", shot->input->path);
    const char *joint = "in";
    for (int list = 0; list < LIST_COUNT && length < sizeof title.text; list++) {
        if (!shot->choices[list]) continue;
        length += (size_t)snprintf(title.text + length, sizeof title.text - length, " %s %s",
                                   list == LIST_ANGLE ? "from" : joint, shot->choices[list]);
        joint = "and";
    }
    return title;
}

rutile_status shot_open_quietly(const job_state *job, const job_shot *shot, rutile_scene **scene, rutile_error *error) {
    job_shot opened = *shot;
    if (shot->input->lacks_variants) opened.choices[LIST_VARIANT] = DEFAULT_VARIANT;
    return input_open(shot->input, job->desc.settings, opened.choices, scene, error);
}

rutile_status shot_open(job_state *job, const job_shot *shot, rutile_scene **scene) {
    return job_check(job, shot_open_quietly(job, shot, scene, &job->cause));
}

/* A pattern that no input has matched so far. */
typedef struct open_pattern {
    const char *flag, *text; /* the text of a --part has its material too */
    bool is_mask;
    const option_row *option; /* NULL for a mask */
} open_pattern;

typedef ARRAY(open_pattern) pattern_list;

static bool list_patterns(const job_state *job, pattern_list *patterns) {
    const rutile_settings *settings = job->desc.settings;
    for (const setting *given = settings->given.items; given < settings->given.items + settings->given.count; given++)
        if (option_has_pattern(given->option) &&
            !ARRAY_PUSH(*patterns, (open_pattern){given->option == option_named("part") ? "--part" : "--texture",
                                                  given->text, false, given->option}))
            return false;
    for (const char *const *mask = job->masks; *mask; mask++)
        if (!ARRAY_PUSH(*patterns, (open_pattern){"--aov mask", *mask, true, NULL})) return false;
    return true;
}

static bool part_option_matched(const rutile_scene *scene, const char *text) {
    const rutile_settings *settings = scene->settings;
    for (const setting *given = settings->given.items; given < settings->given.items + settings->given.count; given++)
        if (given->is_matched && strcmp(text, given->text) == 0) return true;
    return false;
}

static rutile_status drop_matched(const rutile_scene *scene, const part_list *parts, pattern_list *patterns,
                                  rutile_error *error) {
    bool *matches = array_zeroed(parts->all.count, sizeof *matches);
    rutile_status status = matches ? RUTILE_OK : FAIL_MEMORY(error);
    size_t kept = 0;
    for (const open_pattern *pattern = patterns->items; pattern < patterns->items + patterns->count; pattern++) {
        if (status == RUTILE_OK && pattern->is_mask)
            status = parts_match_mask(scene, parts, pattern->text, matches, error);
        if (status != RUTILE_OK) break;
        if (pattern->is_mask ? !memchr(matches, true, parts->all.count) : !part_option_matched(scene, pattern->text))
            patterns->items[kept++] = *pattern;
    }
    patterns->count = kept;
    free(matches);
    return status;
}

/* Puts in `why` the error for a pattern that does not match in this scene. */
static void explain_unmatched(const rutile_scene *scene, const part_list *parts, open_pattern unmatched,
                              rutile_error *why) {
    const char *text = unmatched.text;
    char *pattern = unmatched.is_mask ? strdup(text) : option_pattern(unmatched.option, text);
    why->status = pattern ? parts_fail_unmatched(scene, parts, pattern, why) : FAIL_MEMORY(why);
    free(pattern);
}

/* An input that cannot be opened is passed over: its render reports why. */
static rutile_status match_in_inputs(job_state *job, const shot_list *shots, pattern_list *patterns) {
    rutile_error why = {0};
    for (size_t i = 0; patterns->count > 0 && i < shots->count; i++) {
        const job_shot *shot = &shots->items[i];
        if (i > 0 && shot->input == shot[-1].input && shot->choices[LIST_VARIANT] == shot[-1].choices[LIST_VARIANT])
            continue;
        rutile_scene *scene;
        if (shot_open_quietly(job, shot, &scene, &job->cause) != RUTILE_OK) continue;
        part_list found;
        const part_list *parts;
        rutile_status status = parts_as_in_file(scene, &found, &parts, &job->cause);
        if (status == RUTILE_OK) status = drop_matched(scene, parts, patterns, &job->cause);
        if (status == RUTILE_OK && patterns->count > 0) explain_unmatched(scene, parts, patterns->items[0], &why);
        parts_free(&found);
        rutile_scene_destroy(scene);
        TRY(job_check(job, status));
    }
    if (patterns->count == 0 || why.status == RUTILE_OK) return RUTILE_OK;
    return JOB_FAIL(job, why.status, "%s matches nothing in any input; %s", patterns->items[0].flag, why.message);
}

rutile_status shots_check_patterns(job_state *job, const shot_list *shots) {
    if (shots->count == 0 || !input_allows_unmatched(shots->items[0].input)) return RUTILE_OK;
    pattern_list patterns = {0};
    rutile_status status =
        list_patterns(job, &patterns) ? match_in_inputs(job, shots, &patterns) : JOB_FAIL_MEMORY(job);
    free(patterns.items);
    return status;
}
