#include "flags.h"

#include "commands.h"
#include "generate.h"
#include "numbers.h"
#include "optimise_flags.h"
#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DASHES "--"

static exit_status read_option(const flag *self, const char *text, request *asked) {
    rutile_error error;
    if (rutile_settings_set(asked->settings, self->name + strlen(DASHES), text ?: "on", &error) == RUTILE_OK)
        return EXIT_DONE;
    return error.status == RUTILE_BAD_ARGUMENT ? FAIL(EXIT_BAD_INPUT, DASHES "%s", error.message)
                                               : checked(error.status, &error);
}

#define STORING_READER(name, field, value)                                        \
    static exit_status name(const flag *self, const char *text, request *asked) { \
        (void)self, (void)text;                                                   \
        asked->field = value;                                                     \
        return EXIT_DONE;                                                         \
    }

STORING_READER(read_output, outputs[asked->output_count++], ((rutile_output){.path = text}))
STORING_READER(read_stats, stats, text)
STORING_READER(read_report, report, text)
STORING_READER(read_skip_existing, skip_existing, true)
STORING_READER(read_strict, strict, true)
STORING_READER(read_checkpoint, checkpoint, text)
STORING_READER(read_finish_from, finish_from, text)
STORING_READER(read_optics, optics, text)
STORING_READER(read_only, only, text)
STORING_READER(read_record, record, text)
STORING_READER(read_date, date, text)
STORING_READER(read_crown, crown, text)
STORING_READER(read_pavilion, pavilion, text)
STORING_READER(read_tilts, tilts, text)
STORING_READER(read_azimuths, azimuths, text)
STORING_READER(read_head_shadow, head_shadow, text)
STORING_READER(read_error, error, text)
STORING_READER(read_search_time, optimise.time_limit, text)
STORING_READER(read_map, optimise.map, text)
STORING_READER(read_listen, cluster.listen, text)
STORING_READER(read_no_open, no_open, true)
STORING_READER(read_wait_for, cluster.wait_for, text)
STORING_READER(read_late_ms, cluster.late_ms, text)
STORING_READER(read_token_file, cluster.token_file, text)
STORING_READER(read_cache_mb, cluster.cache_mb, text)
STORING_READER(read_insecure, cluster.insecure, true)
STORING_READER(read_allow_inexact, cluster.allow_inexact, true)
STORING_READER(read_once, cluster.once, true)
STORING_READER(read_json, json, true)
STORING_READER(read_help, help, true)
STORING_READER(read_version, version, true)
STORING_READER(read_generate, generate, text)

#define AOV_CHOICES RUTILE_AOV_NAMES "|" RUTILE_ALL_AOVS_NAME

static exit_status read_aov(const flag *self, const char *text, request *asked) {
    size_t length = strcspn(text, "=");
    bool is_known = choice_among(AOV_CHOICES, text, length) >= 0 ||
                    strncmp(text, RUTILE_MASK_PREFIX, strlen(RUTILE_MASK_PREFIX)) == 0;
    if (!is_known || !text[length] || !text[length + 1])
        return FAIL(EXIT_BAD_INPUT,
                    "%s '%s': expected NAME=FILE, with a NAME of " AOV_CHOICES " or " RUTILE_MASK_PREFIX "PATTERN",
                    self->name, text);
    asked->outputs[asked->output_count++] =
        (rutile_output){.path = text + length + 1, .aov = allocated(strndup(text, length))};
    return EXIT_DONE;
}

static exit_status read_proportion(const flag *self, const char *text, request *asked) {
    size_t length = strcspn(text, "= ");
    const char *sign = text + length + strspn(text + length, " ");
    double value;
    if (length == 0 || *sign != '=' || !rutile_parse_numbers(sign + 1 + strspn(sign + 1, " "), 1, &value))
        return FAIL(EXIT_BAD_INPUT, "%s '%s': expected KEY=NUMBER, as in table=0.6", self->name, text);
    asked->proportions[asked->proportion_count++] = (rutile_proportion){allocated(strndup(text, length)), value};
    return EXIT_DONE;
}

static exit_status read_material_key_or_proportion(const flag *self, const char *text, request *asked) {
    return (strncmp(text, "materials.", strlen("materials.")) == 0 ? read_option : read_proportion)(self, text, asked);
}

static exit_status read_checkpoint_seconds(const flag *self, const char *text, request *asked) {
    return read_number(self->name, text, 1e-3, 1e6, &asked->checkpoint_seconds);
}

static exit_status read_shard(const flag *self, const char *text, request *asked) {
    uint32_t parts[2];
    if (rutile_parse_integers(text, '/', 2, parts) && parts[0] < parts[1] && parts[1] <= RUTILE_MAX_SIDE) {
        asked->shard = (rutile_shard){parts[0], parts[1]};
        return EXIT_DONE;
    }
    return FAIL(EXIT_BAD_INPUT, "%s '%s': expected I/N, with I from 0 to N-1 and N at most %u", self->name, text,
                RUTILE_MAX_SIDE);
}

static const flag first_flag = {
    RENDER, "-o", "FILE", read_output,
    "A .png, .jpg, .webp, .avif, .tif, .exr, .pfm, .hdr, .film, .mp4, .webm or .gif; repeatable; may hold "
    "{name}, {angle}, #### ({name}.png)"};

static const flag last_flags[] = {
    {MERGE, "-o", "FILE", read_output, "A picture in any format of render, or a whole .film; repeatable"},
    {MERGE, "--frames", "A-B", read_option, "A sequence: #### in each film and output is the frame's number"},
    {MERGE, "--fps", "N", read_option, "Of a video (24)"},
    {MERGE, "--background", "transparent|#rrggbb|FILE", read_option, "For a transparent film (as it was rendered)"},
    {MERGE, "--shadow", "X", read_option, "The strength of a catcher's shadow; 0: none (as it was rendered)"},
    {MERGE, "--exposure", "STOPS", read_option, "Each stop doubles the brightness (as it was rendered)"},
    {MERGE, "--meter", "on|off", read_option, "The exposure follows the film's light meter (as it was rendered)"},
    {MERGE, "--white-balance", "D65|A|KELVINS", read_option, "The light that is shown as white (as it was rendered)"},
    {MERGE, "--view", "neutral|agx|standard", read_option, "The view transform (as it was rendered)"},
    {MERGE, "--bloom", "X", read_option, "The strength of the halos around highlights (as it was rendered)"},
    {MERGE, "--glints", "X", read_option, "The strength of the stars on a stone's sparkles (as it was rendered)"},
    {MERGE, "--glint-points", "N", read_option, "Of each star (as it was rendered)"},
    {MERGE, "--glint-angle", "DEG", read_option, "Turns the stars clockwise (as it was rendered)"},
    {MERGE, "--contrast", "X", read_option, "Of the subject, about middle grey (as it was rendered)"},
    {MERGE, "--saturation", "X", read_option, "Of the subject; 0: grey (as it was rendered)"},
    {MERGE, "--lut", "FILE|none", read_option, "A .cube table that grades the subject (as it was rendered)"},
    {MERGE, "--bits", "8|16", read_option, "Of each channel of a PNG or a TIFF (as it was rendered)"},
    {MERGE, "--dither", "on|off", read_option, "Hides the steps of 8 bits (as it was rendered)"},
    {MERGE, "--compression", "N", read_option, "The quality of a lossy format, from 1 to 100 (as it was rendered)"},
    {MERGE, "--outline", "on|off", read_option, "For a film with outlines or the id AOV (as it was rendered)"},
    {MERGE, "--denoise", "on|off", read_option, "For a film with denoising or the albedo AOV (as it was rendered)"},
    {MERGE, "--finish-from", "I", read_finish_from, "Finish the picture as shard I says (all shards must agree)"},
    {MERGE, "--threads", "N", read_option, "Of the denoiser (one for each processor)"},
    {RENDER, "--aov", "NAME=FILE", read_aov, "Also write " AOV_CHOICES "|" RUTILE_MASK_PREFIX "PATTERN; repeatable"},
    {MERGE, "--aov", "NAME=FILE", read_aov, "Also write " AOV_CHOICES "; repeatable"},
    {RENDER, "--skip-existing", NULL, read_skip_existing, "Leaves finished outputs alone, so a batch goes on"},
    {RENDER, "--strict", NULL, read_strict, "A warning fails its input"},
    {RENDER, "--report", "FILE", read_report, "Lists each picture with its warnings, as .json, .csv or .html"},
    {RENDER, "--checkpoint", "FILE", read_checkpoint, "Keeps the film so far; the same command goes on from it"},
    {RENDER, "--checkpoint-every", "SECONDS", read_checkpoint_seconds,
     "Between two saves (3, or more for a large film)"},
    {RENDER, "--shard", "I/N", read_shard, "Only part I, from 0, of N, to a .film for merge"},
    {GEM_INFO, "--gem", "MATERIAL", read_option, "Also weigh it, and find the tiers that window; see gem list"},
    {GEM_INFO, "--width", "METRES", read_option, "The width at which it is weighed (0.0065)"},
    {GEM_EXPORT | GEM_RETARGET, "-o", "FILE", read_output,
     "An .asc, .gcs, .stl, .obj or .glb, or a sheet as .svg or .pdf; repeatable"},
    {GEM_EXPORT, "--gem", "MATERIAL", read_option, "What it is cut from; see gem list (the design's own index)"},
    {GEM_RETARGET, "--gem", "MATERIAL", read_option, "What it is to be cut from; see gem list"},
    {GEM_RETARGET, "--crown", "DEG", read_crown, "The new angle of the crown's main tier, from 1 to 85"},
    {GEM_RETARGET, "--pavilion", "DEG", read_pavilion, "That of the pavilion's (with neither, both suit --gem)"},
    {GEM_EXPORT | GEM_RETARGET, "--width", "METRES", read_option, "Of a model, and on a sheet (0.0065)"},
    {GEM_INFO | GEM_EXPORT | GEM_RETARGET, "--set", "KEY=VALUE", read_proportion,
     "A proportion, as in table=0.6, or a tier's angle, as in tiers.P1=41; repeatable"},
    {GEM_METRICS, "--tilt", "DEG", read_tilts, "One view, so far from above the table (a mean of those within 30)"},
    {GEM_METRICS, "--azimuth", "DEG", read_azimuths, "Which way it leans: 0 towards +Z, 90 towards +X (0)"},
    {GEM_TILT, "--tilts", "FROM,TO[,STEP]", read_tilts, "How far the eye leans from above the table (-90,90,1)"},
    {GEM_TILT, "--azimuths", "DEG,...", read_azimuths, "Which ways it leans: 0 towards +Z (0,45,90,135)"},
    {GEM_ORIENT, "--gem", "MATERIAL", read_option, "A pleochroic gem, such as tanzanite; see gem list"},
    {GEM_ORIENT, "--width", "METRES", read_option, "Of the stone, whose colour deepens with it (0.0065)"},
    {GEM_ORIENT, "-o", "FILE", read_output, "A .csv or .svg; repeatable"},
    {GEM_ORIENT, "--json", NULL, read_json, "Print JSON instead of words"},
    {GEM_OPTIMISE, "-o", "FILE", read_output, "The best cut, in any format of gem export; repeatable"},
    {GEM_OPTIMISE, "--gem", "MATERIAL", read_option, "What it is cut from; see gem list (the design's own index)"},
    {GEM_OPTIMISE, "--width", "METRES", read_option, "Of the stone, which decides how deep its colour is (0.0065)"},
    {GEM_OPTIMISE, "--set", "KEY=VALUE", read_material_key_or_proportion,
     "A proportion to start from, or a key of materials.stone; repeatable"},
    {GEM_OPTIMISE, "--goal", "NAME=WEIGHT,...", read_goal,
     "Of brilliance, fire, scintillation, tilt and yield (brilliance=1,fire=0.5)"},
    {GEM_OPTIMISE, "--keep", "KEY=LOW:HIGH", read_keep,
     "Limits an angle, a ratio, a proportion or a metric; repeatable"},
    {GEM_OPTIMISE, "--time-limit", "SECONDS", read_search_time, "Then take the best so far (none)"},
    {GEM_OPTIMISE, "--map", "FILE", read_map, "An .svg of the goal over the crown's and the pavilion's angle"},
    {GAUGING | GEM_OPTIMISE | GEM_ORIENT, "--head-shadow", "DEG", read_head_shadow,
     "The angular radius of the observer's head (10)"},
    {GAUGING | GEM_OPTIMISE, "--error", "X", read_error, "The greatest standard error (0.002; for gem tilt 0.005)"},
    {GAUGING | GEM_OPTIMISE, "--bounces", "N", read_option, "In the stone (256)"},
    {GEM_TILT, "-o", "FILE", read_output, "A .csv or .svg; repeatable (CSV on standard output)"},
    {RENDER | MERGE | GAUGING, "--stats", "FILE", read_stats, "Write counts, times and the film's hash as JSON"},
    {INFO | DEVICES | GEM_LIST | GEM_INFO | GEM_RETARGET | GEM_METRICS | GEM_OPTIMISE, "--json", NULL, read_json,
     "Print JSON instead of words"},
    {VERIFY, "--device", "NAME", read_option, "cpu, or a GPU as rutile devices lists it (each GPU)"},
    {VERIFY, "--only", "GROUP,...", read_only, "Run only these groups of checks"},
    {VERIFY, "--samples", "N", read_option, "For each pixel of a picture that is judged by statistics (1024)"},
    {VERIFY, "--seed", "N", read_option, "Of the inputs and the samples (0)"},
    {VERIFY, "--threads", "N", read_option, "Of the CPU (one for each processor)"},
    {VERIFY, "--json", "FILE", read_record, "Write a record of the run; it needs --date"},
    {VERIFY, "--date", "DATE", read_date, "What the record gives as its date"},
    {VERIFY, "--optics", "DIR", read_optics, "Run the facet code on the three files of test rows there"},
    {VIEW, "--listen", "[HOST]:PORT", read_listen, "Where the page is served (127.0.0.1, and a free port)"},
    {VIEW, "--no-open", NULL, read_no_open, "Only print its address"},
    {SERVE, "--listen", "[HOST]:PORT", read_listen,
     "Where workers connect (every interface, or 127.0.0.1 if --insecure; a free port)"},
    {SERVE, "--wait-for", "N", read_wait_for, "Start once so many workers have the scene (0)"},
    {SERVE, "--late-ms", "N", read_late_ms, "Give others the work of a worker that is silent for so long (5000)"},
    {SERVE, "--allow-inexact", NULL, read_allow_inexact, "Take workers on Vulkan, whose bytes differ"},
    {WORK, "--device", "NAME", read_option, "auto, cpu, cuda[:N] or vulkan[:N]; several with commas (auto)"},
    {WORK, "--threads", "N", read_option, "Of the CPU (one for each processor)"},
    {WORK, "--once", NULL, read_once, "Leave when the server has done its job"},
    {WORK, "--cache-mb", "N", read_cache_mb, "Memory for the arrays of earlier scenes (1024)"},
    {SERVE | WORK, "--token-file", "FILE", read_token_file,
     "It holds the shared secret, of 16 bytes or more (RUTILE_TOKEN does)"},
    {SERVE | WORK, "--insecure", NULL, read_insecure, "No secret: plain, and open to all who can connect"},
    {BARE, "--generate", GENERATED_KINDS, read_generate, "Print the man page, or a shell's completions"},
    {ANYWHERE, "--help", NULL, read_help, "Print this help"},
    {ANYWHERE, "--version", NULL, read_version, "Print the version"},
    {0},
};

static unsigned commands_taking(const rutile_option *option) {
    const char *name = option->name;
    if (choice_among("frames|fps|turntable|window|angles|same-scale", name, strlen(name)) >= 0) return RENDER;
    unsigned orient = choice_among("set|device|threads|seed", name, strlen(name)) >= 0 ? GEM_ORIENT : 0;
    if (option->changes_scene) return RENDER | VIEW | INFO | GAUGING | orient;
    unsigned optimise = choice_among("device|threads|seed", name, strlen(name)) >= 0 ? GEM_OPTIMISE : 0;
    return RENDER | VIEW | orient | optimise | (!option->shapes_picture || strcmp(name, "seed") == 0 ? GAUGING : 0);
}

const flag *flags_table(void) {
    static flag *table;
    if (table) return table;
    uint32_t count = 0;
    while (rutile_option_get(count)) count++;
    flag *row = table = allocated(malloc((1 + count) * sizeof *table + sizeof last_flags));
    *row++ = first_flag;
    for (uint32_t i = 0; i < count; i++, row++) {
        const rutile_option *option = rutile_option_get(i);
        *row =
            (flag){commands_taking(option), "", option->is_bare_flag ? NULL : option->value, read_option, option->help};
        snprintf(row->name, sizeof row->name, DASHES "%s", option->name);
    }
    memcpy(row, last_flags, sizeof last_flags);
    for (row = table; row->commands; row++)
        if (row->commands & RENDER) row->commands |= SERVE;
    return table;
}
