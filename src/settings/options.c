#include "settings/options.h"

#include "base/array.h"
#include "base/os/file_info.h"
#include "scene/color.h"
#include "settings/defaults.h"

#include <stdio.h>
#include <string.h>

#define MAX_STRENGTH 1e6f
#define MAX_FRAME 999999u
#define MAX_CLAMP 1e4f

static rutile_status keep_text(option_value value, const char **text) {
    *text = value.text;
    return RUTILE_OK;
}

/* For an enumeration whose members run from `first` in the order of the spelling's choices. */
#define CHOICE_READER(name, field, first)                                   \
    static rutile_status name(option_value value, setting_values *values) { \
        unsigned index;                                                     \
        TRY(value_choice(value, &index));                                   \
        values->field = (__typeof__(values->field))((first) + index);       \
        return RUTILE_OK;                                                   \
    }

CHOICE_READER(read_quality, render.quality, RUTILE_QUALITY_DRAFT)
CHOICE_READER(read_transmissive_shadows, render.transmissive_shadows, RUTILE_ON)
CHOICE_READER(read_catcher, render.catcher, RUTILE_ON)
CHOICE_READER(read_meter, render.meter, RUTILE_ON)
CHOICE_READER(read_denoise, render.denoise, RUTILE_ON)
CHOICE_READER(read_view, finish.view, RUTILE_VIEW_NEUTRAL)
CHOICE_READER(read_sampler, render.sampler, RUTILE_SAMPLER_SOBOL)
CHOICE_READER(read_pipeline, render.pipeline, RUTILE_PIPELINE_AUTO)
CHOICE_READER(read_spectral, render.spectral, 0)
CHOICE_READER(read_projection, render.projection, RUTILE_PROJECTION_PERSPECTIVE)
CHOICE_READER(read_lights, lights, RUTILE_ON)
CHOICE_READER(read_up, load.up, RUTILE_UP_Y)

static bool is_picture_size(uint32_t width, uint32_t height) {
    return width >= 1 && width <= RUTILE_MAX_SIDE && height >= 1 && height <= RUTILE_MAX_SIDE &&
           width * height <= RUTILE_MAX_PIXELS;
}

static rutile_status read_size(option_value value, setting_values *values) {
    uint32_t size[2];
    if (!scan_wholes(value.text, 'x', 2, size) || !is_picture_size(size[0], size[1]))
        return REFUSE(value, "WxH, with sides from 1 to %u and at most %u pixels", RUTILE_MAX_SIDE, RUTILE_MAX_PIXELS);
    values->render.width = size[0];
    values->render.height = size[1];
    return RUTILE_OK;
}

static rutile_status read_window(option_value value, setting_values *values) {
    uint32_t window[4];
    if (!scan_wholes(value.text, ',', 4, window) || !is_picture_size(window[2], window[3]))
        return REFUSE(value, "X,Y,W,H in whole pixels, with W and H from 1 to %u", RUTILE_MAX_SIDE);
    values->render.window = (rutile_window){window[0], window[1], window[2], window[3]};
    return RUTILE_OK;
}

static rutile_status read_samples(option_value value, setting_values *values) {
    return value_whole(value, 1, RUTILE_MAX_SAMPLES, &values->render.samples);
}

static rutile_status read_noise(option_value value, setting_values *values) {
    return value_real(value, 0, 1, &values->render.noise);
}

static rutile_status read_min_samples(option_value value, setting_values *values) {
    return value_whole(value, 2, RUTILE_MAX_SAMPLES, &values->render.min_samples);
}

static rutile_status read_time_limit(option_value value, setting_values *values) {
    return value_real(value, 0, MAX_SECONDS, &values->render.time_limit);
}

static rutile_status read_max_submission(option_value value, setting_values *values) {
    return value_real(value, 0.1f, MAX_SECONDS, &values->render.max_submission_ms);
}

static rutile_status read_seed(option_value value, setting_values *values) {
    return value_whole(value, 0, UINT32_MAX, &values->render.seed);
}

static rutile_status read_bounces(option_value value, setting_values *values) {
    uint32_t limits[4];
    size_t count = strchr(value.text, ',') ? 4 : 1;
    bool valid = scan_wholes(value.text, ',', count, limits);
    for (size_t i = 0; valid && i < 4; i++) {
        limits[i] = limits[i % count];
        valid = limits[i] <= RUTILE_MAX_BOUNCES;
    }
    if (!valid) return REFUSE(value, "N or T,D,G,R: whole numbers from 0 to %u", RUTILE_MAX_BOUNCES);
    values->render.bounces = (rutile_bounces){limits[0], limits[1], limits[2], limits[3]};
    values->render.inner_bounces = count == 1 ? limits[0] : default_render.inner_bounces;
    return RUTILE_OK;
}

static rutile_status read_clamp_indirect(option_value value, setting_values *values) {
    return value_real(value, 0, MAX_CLAMP, &values->render.clamp_indirect);
}

static rutile_status read_filter_glossy(option_value value, setting_values *values) {
    return value_real(value, 0, 1, &values->render.filter_glossy);
}

static rutile_status read_wavelength(option_value value, setting_values *values) {
    return value_real(value, RUTILE_SHORTEST_WAVELENGTH, RUTILE_LONGEST_WAVELENGTH, &values->render.wavelength);
}

static rutile_status read_env(option_value value, setting_values *values) {
    static const rutile_sky_kind kinds[] = {
        RUTILE_SKY_FILE,   RUTILE_SKY_STUDIO, RUTILE_SKY_JEWELLER, RUTILE_SKY_DAYLIGHT, RUTILE_SKY_ISO,
        RUTILE_SKY_COSINE, RUTILE_SKY_TENT,   RUTILE_SKY_SPOTS,    RUTILE_SKY_ASET,     RUTILE_SKY_NONE};
    unsigned index;
    values->env = scan_choice(value.text, value.spelling, &index) ? kinds[index] : RUTILE_SKY_FILE;
    return keep_text(value, &values->env_path);
}

static rutile_status read_env_strength(option_value value, setting_values *values) {
    return value_real(value, 0, MAX_STRENGTH, &values->env_strength);
}

static rutile_status read_env_rotate(option_value value, setting_values *values) {
    return value_real(value, -MAX_DEGREES, MAX_DEGREES, &values->env_rotation);
}

static rutile_status read_orbit(option_value value, setting_values *values) {
    float angles[2];
    if (!scan_reals(value.text, ',', 2, angles) || angles[1] < -90 || angles[1] > 90)
        return REFUSE(value, "AZ,EL in degrees, with EL from %d to %d", -90, 90);
    values->render.orbit = true;
    values->render.azimuth = angles[0];
    values->render.elevation = angles[1];
    return RUTILE_OK;
}

static rutile_status read_point(option_value value, double xyz[3], bool *is_given) {
    *is_given = true;
    return scan_point(value.text, xyz) ? RUTILE_OK : REFUSE(value, "%s in metres", value.spelling);
}

static rutile_status read_look_from(option_value value, setting_values *values) {
    return read_point(value, values->render.look.from, &values->render.look.has_from);
}

static rutile_status read_look_at(option_value value, setting_values *values) {
    return read_point(value, values->render.look.at, &values->render.look.has_at);
}

static rutile_status read_fov(option_value value, setting_values *values) {
    return value_real(value, LEAST_FOV, MOST_FOV, &values->render.look.fov);
}

static rutile_status read_focus(option_value value, setting_values *values) {
    return value_real(value, LEAST_FOCUS, MOST_FOCUS, &values->render.look.focus);
}

static rutile_status read_aperture(option_value value, setting_values *values) {
    values->render.look.has_aperture = true;
    return value_real(value, 0, MOST_FOCUS, &values->render.look.aperture);
}

static rutile_status read_exposure(option_value value, setting_values *values) {
    return value_real(value, -MAX_STOPS, MAX_STOPS, &values->finish.exposure);
}

static rutile_status read_white_balance(option_value value, setting_values *values) {
    float *kelvins = &values->finish.white_balance;
    if (scan_illuminant(value.text, kelvins) ||
        value_real(value, RUTILE_LEAST_KELVINS, RUTILE_MOST_KELVINS, kelvins) == RUTILE_OK)
        return RUTILE_OK;
    return REFUSE(value, "D65, A or kelvins from %g to %g", RUTILE_LEAST_KELVINS, RUTILE_MOST_KELVINS);
}

static rutile_status read_switch(option_value value, bool *is_on) {
    unsigned index;
    TRY(value_choice(value, &index));
    *is_on = index == 0;
    return RUTILE_OK;
}

static rutile_status read_dither(option_value value, setting_values *values) {
    return read_switch(value, &values->finish.dither);
}
static rutile_status read_outline(option_value value, setting_values *values) {
    return read_switch(value, &values->finish.outline.enabled);
}

static rutile_status read_bits(option_value value, setting_values *values) {
    unsigned index;
    TRY(value_choice(value, &index));
    values->finish.bits = 8u << index;
    return RUTILE_OK;
}

static rutile_status read_background(option_value value, setting_values *values) {
    float coded[3] = {0};
    bool is_color = scan_hex_color(value.text, 3, coded);
    unsigned index = 1;
    if (!is_color && !scan_choice(value.text, "env|transparent", &index)) return REFUSE(value, "%s", value.spelling);
    values->render.transparent = index == 0 ? RUTILE_OFF : RUTILE_ON;
    values->finish.has_background = is_color;
    for (int i = 0; i < 3; i++) values->finish.background[i] = linear_from_srgb(coded[i]);
    return RUTILE_OK;
}

static rutile_status read_threads(option_value value, setting_values *values) {
    TRY(value_whole(value, 1, RUTILE_MAX_THREADS, &values->render.threads));
    values->load.threads = values->render.threads;
    return RUTILE_OK;
}

static rutile_status read_crease(option_value value, setting_values *values) {
    values->load.smooth_gems = true;
    return value_real(value, 0, 180, &values->load.crease_angle);
}

static rutile_status read_gem(option_value value, setting_values *values) { return keep_text(value, &values->gem); }

static rutile_status read_width(option_value value, setting_values *values) {
    float *width = &values->gem_width;
    if (scan_length(value.text, width) && *width >= 0 && *width <= MAX_GEM_WIDTH) return RUTILE_OK;
    return REFUSE(value, "a number from 0 to %g, or millimetres as in 6.5mm", (double)MAX_GEM_WIDTH);
}

static rutile_status read_time(option_value value, setting_values *values) {
    values->is_posed = true;
    return value_real(value, -MAX_SECONDS, MAX_SECONDS, &values->time);
}

static rutile_status read_animation(option_value value, setting_values *values) {
    values->is_posed = true;
    return keep_text(value, &values->animation);
}

static rutile_status read_frames(option_value value, setting_values *values) {
    uint32_t ends[2];
    size_t count = strchr(value.text, '-') ? 2 : 1;
    if (!scan_wholes(value.text, '-', count, ends) || ends[0] > ends[count - 1] || ends[count - 1] > MAX_FRAME)
        return REFUSE(value, "A-B: whole numbers from 0 to %u, with A at most B", MAX_FRAME);
    values->sequence.is_animated = true;
    values->sequence.first = ends[0];
    values->sequence.last = ends[count - 1];
    return RUTILE_OK;
}

static rutile_status read_fps(option_value value, setting_values *values) {
    return value_real(value, 0.001f, 1e6f, &values->sequence.fps);
}

static rutile_status read_turntable(option_value value, setting_values *values) {
    return value_whole(value, 1, MAX_FRAME, &values->sequence.turntable);
}

static rutile_status read_variant(option_value value, setting_values *values) {
    return keep_text(value, &values->load.variant);
}
static rutile_status read_camera(option_value value, setting_values *values) {
    return keep_text(value, &values->render.camera);
}
static rutile_status read_device(option_value value, setting_values *values) {
    return keep_text(value, &values->render.device);
}

/* The reader of scene files takes it from here. */
static rutile_status read_set(option_value value, setting_values *values) {
    (void)values;
    const char *sign = strchr(value.text, '=');
    return sign && sign > value.text && sign[1] ? RUTILE_OK : REFUSE(value, "%s", value.spelling);
}

static rutile_status read_allow_path(option_value value, setting_values *values) {
    (void)values;
    return file_info_of(value.text).type == FILE_FOLDER ? RUTILE_OK : REFUSE(value, "%s", "a folder that exists");
}

#define OF_PICTURE .shapes_picture = true
#define OF_SCENE .shapes_picture = true, .changes_scene = true

const option_row option_table[] = {
    {{"size", "WxH", "In pixels (the camera's shape, 1024 on the longer side)", OF_PICTURE},
     .read = read_size,
     .separator = 'x'},
    {{"window", "X,Y,W,H", "Only these pixels of the frame, from its top left", OF_PICTURE}, .read = read_window},
    {{"quality", "draft|final|reference", "reference adds nothing that was not asked for (final)", OF_PICTURE},
     .read = read_quality},
    {{"samples", "N", "For each pixel; with --noise, at most (as the quality says)", OF_PICTURE}, .read = read_samples},
    {{"noise", "T", "A pixel stops when its error is below this; 0: never (as the quality says)", OF_PICTURE},
     .read = read_noise},
    {{"min-samples", "N", "Before a pixel may stop (as the quality says)", OF_PICTURE}, .read = read_min_samples},
    {{"time-limit", "SECONDS", "Then stop, as soon as the picture is even (none)", OF_PICTURE},
     .read = read_time_limit},
    {{"seed", "N", "Picks the random numbers (0)", OF_PICTURE}, .read = read_seed},
    {{"sampler", "sobol|pcg", "pcg is plain random numbers (sobol)", OF_PICTURE}, .read = read_sampler},
    {{"bounces", "N|T,D,G,R", "Of every kind; or total, diffuse, glossy, transmission (16,4,8,12)", OF_PICTURE},
     .read = read_bounces},
    {{"clamp-indirect", "X", "The most luminance that light brings after a bounce; 0: any (as the quality says)",
      OF_PICTURE},
     .read = read_clamp_indirect},
    {{"filter-glossy", "X", "The least roughness after a diffuse bounce (as the quality says)", OF_PICTURE},
     .read = read_filter_glossy},
    {{"transmissive-shadows", "on|off", "Glass tints a shadow and does not block it (on, but for reference)",
      OF_PICTURE},
     .read = read_transmissive_shadows},
    {{"spectral", "auto|on", "Trace spectra and polarisation (auto: with a gem or a polariser)", OF_PICTURE},
     .read = read_spectral},
    {{"wavelength", "NM", "Trace only this one, and show it as grey (all)", OF_PICTURE}, .read = read_wavelength},
    {{"env", "FILE|studio|jeweller|daylight|iso|cosine|tent|spots|aset|none",
      "The sky (a scene file's; else studio, unless there is a camera and a light)", OF_PICTURE},
     .read = read_env},
    {{"env-strength", "X", "Multiplies the sky (1)", OF_PICTURE}, .read = read_env_strength},
    {{"env-rotate", "DEG", "Turns the sky, right-handed about +Y (0)", OF_PICTURE}, .read = read_env_rotate},
    {{"camera", "NAME|INDEX", "One of the file's cameras (the first)", OF_PICTURE},
     .read = read_camera,
     .cancels = "orbit|look-from|look-at"},
    {{"orbit", "AZ,EL", "Frame the whole model; azimuth 0 looks from +Z, 90 from +X", OF_PICTURE},
     .read = read_orbit,
     .cancels = "look-from|look-at"},
    {{"look-from", "X,Y,Z", "Moves the camera there, with +Y up", OF_PICTURE}, .read = read_look_from},
    {{"look-at", "X,Y,Z", "Turns it towards this (with --look-from, the middle of the scene)", OF_PICTURE},
     .read = read_look_at},
    {{"fov", "DEG", "The vertical field of view (the camera's)", OF_PICTURE}, .read = read_fov},
    {{"focus", "METRES", "The depth that is sharp (the camera's, or that of --look-at)", OF_PICTURE},
     .read = read_focus},
    {{"aperture", "METRES", "The lens's diameter; 0: all is sharp (the camera's)", OF_PICTURE}, .read = read_aperture},
    {{"projection", "perspective|orthographic|equirect", "In place of the camera's own", OF_PICTURE},
     .read = read_projection},
    {{"background", "env|transparent|#rrggbb",
      "Behind the scene (transparent in the automatic studio or with a catcher)", OF_PICTURE},
     .read = read_background},
    {{"catcher", "on|off", "A floor that keeps only the shadow (on in the automatic studio)", OF_PICTURE},
     .read = read_catcher},
    {{"exposure", "STOPS", "Each stop doubles the brightness (0)", OF_PICTURE}, .read = read_exposure},
    {{"meter", "on|off", "The exposure follows the scene's light (on for a model that its own lamps light)",
      OF_PICTURE},
     .read = read_meter},
    {{"white-balance", "D65|A|KELVINS", "The light that is shown as white (D65)", OF_PICTURE},
     .read = read_white_balance},
    {{"view", "neutral|agx|standard", "The view transform (neutral)", OF_PICTURE}, .read = read_view},
    {{"bits", "8|16", "Of each channel of a PNG (8)", OF_PICTURE}, .read = read_bits},
    {{"dither", "on|off", "Hides the steps of 8 bits (on)", OF_PICTURE}, .read = read_dither},
    {{"outline", "on|off", "Lines at edges and creases (off)", OF_PICTURE}, .read = read_outline},
    {{"denoise", "on|off", "By Open Image Denoise (for a draft or a lone cut, if it is installed)", OF_PICTURE},
     .read = read_denoise},
    {{"time", "SECONDS", "Pose the scene at this time of its animation and its movers (at rest)", OF_SCENE},
     .read = read_time},
    {{"animation", "NAME|INDEX|all", "The one that --time poses (the first)", OF_SCENE}, .read = read_animation},
    {{"frames", "A-B", "These frames of the animation; #### in -o is their number", OF_PICTURE},
     .read = read_frames,
     .separator = '-'},
    {{"fps", "N", "Frames in a second (24)", OF_PICTURE}, .read = read_fps},
    {{"turntable", "N", "A whole turn in frames 0 to N-1", OF_PICTURE}, .read = read_turntable},
    {{"variant", "NAME", "One of a glTF file's material variants (its own materials)", OF_SCENE}, .read = read_variant},
    {{"gem", "MATERIAL", "The stone for a cut, transmissive parts and gems, or a bare mesh; A,B for several", OF_SCENE},
     .read = read_gem},
    {{"width", "METRES", "A cut is this wide; other stones absorb as if they were; 0: as it is (6.5mm for a model)",
      OF_SCENE},
     .read = read_width},
    {{"lights", "on|off", "Off leaves out the file's lamps, so that the studio alone lights a model (on)", OF_SCENE},
     .read = read_lights},
    {{"up", "y|z", "A model's axis that points up (z in STL, else y)", OF_SCENE}, .read = read_up},
    {{"crease", "DEG", "An OBJ, PLY or STL without normals is smooth below this bend (30)", OF_SCENE},
     .read = read_crease},
    {{"set", "KEY=VALUE", "Any key of a scene file, as in camera.fov=20; repeatable", .changes_scene = true},
     .read = read_set,
     .adds_up = true},
    {{"allow-path", "DIR", "Models may also read files beneath this folder; repeatable", .changes_scene = true},
     .read = read_allow_path,
     .adds_up = true},
    {{"device", "auto|cpu|cuda[:N]|vulkan[:N]", "Or several, with commas. Only auto falls back (auto)",
      .shapes_picture = false},
     .read = read_device},
    {{"threads", "N", "Does not change the picture (one for each processor)", .shapes_picture = false},
     .read = read_threads},
    {{"pipeline", "auto|megakernel|wavefront", "How a GPU schedules its work (auto)", .shapes_picture = false},
     .read = read_pipeline},
    {{"max-submission-ms", "N", "The longest that a GPU is kept busy at a time (12 if it drives a display)",
      .shapes_picture = false},
     .read = read_max_submission},
};

const size_t option_count = COUNT_OF(option_table);

const option_row *option_named(const char *name) {
    for (const option_row *option = option_table; option < option_table + option_count; option++)
        if (strcmp(option->about.name, name) == 0) return option;
    return NULL;
}

option_key option_key_of(const option_row *option) {
    option_key key;
    snprintf(key.text, sizeof key.text, "%s", option->about.name);
    for (char *dash = strchr(key.text, '-'); dash; dash = strchr(dash, '-')) *dash = '_';
    return key;
}

bool option_takes_as_path(const option_row *option, const char *text) {
    const char *spelling = option->about.value;
    if (strncmp(spelling, "FILE", 4) != 0) return false;
    return !scan_choice(text, spelling + 4, &(unsigned){0});
}
