/* `rutile verify --optics`: compares the kernel's facet optics with reference CSV files. */
#include "verify/optics.h"

#include "kernel/optics/facet.h"
#include "verify/csv.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define POWER_LIMIT 1e-5
#define DIRECTION_LIMIT 2e-6
#define GRAZING_DIRECTION_LIMIT 1e-4
#define SENSITIVITIES 8 /* how many times a row's sensitivity is added to its limit */
#define ROUNDING 0x1p-24

#define S_AXIS v3(0, 1, 0)

/* The largest errors in one row, and their limits. */
typedef struct row_errors {
    double power, direction, power_limit, direction_limit;
} row_errors;

static row_errors limits_from(double amplitude_sensitivity, double direction_sensitivity) {
    return (row_errors){.power_limit = POWER_LIMIT + SENSITIVITIES * amplitude_sensitivity,
                        .direction_limit = DIRECTION_LIMIT + SENSITIVITIES * direction_sensitivity};
}

static void track_max_error(double *worst, double error) {
    *worst = fabs(error) <= *worst || isnan(*worst) ? *worst : fabs(error);
}

static vec3 vector_in(csv_reader *csv, const char *prefix, const char *name) {
    vec3 vector;
    for (int axis = 0; axis < 3; axis++) {
        char column[32];
        snprintf(column, sizeof column, "%s_%c", name, "xyz"[axis]);
        vector[axis] = (float)csv_real(csv, prefix, column);
    }
    return vector;
}

static double angle_in(csv_reader *csv) { return csv_real(csv, "", "theta_deg") * (M_PI / 180); }

static vec3 incidence_in(csv_reader *csv) {
    double angle = angle_in(csv);
    return v3((float)sin(angle), 0, (float)cos(angle));
}

static bool is_of_kind(csv_reader *csv, const char *kind) { return word_is(csv_cell(csv, "", "kind"), kind); }

/* Returns an entry of the Mueller matrix in the CSV files' Stokes order, where intensity is first. In the kernel it is
 * last. */
static float mueller_entry(vec4 mueller, int row, int column) {
    vec4 stokes = 0;
    stokes[(column + 3) % 4] = 1;
    return mueller_apply(mueller, stokes)[(row + 3) % 4];
}

typedef struct fresnel_terms {
    double complex s, p, refracted_cosine;
} fresnel_terms;

static fresnel_terms fresnel_terms_of(double angle, double eta) {
    double cosine = cos(angle);
    double complex beyond = csqrt((eta - sin(angle)) * (eta + sin(angle)));
    return (fresnel_terms){(cosine - beyond) / (cosine + beyond),
                           (eta * eta * cosine - beyond) / (eta * eta * cosine + beyond), beyond / eta};
}

/* The isotropic rows have no sensitivity columns. Compute them here in double precision, so that the kernel's own error
 * cannot widen its limit. */
static row_errors isotropic_limits(double angle, double eta) {
    fresnel_terms exact = fresnel_terms_of(angle, eta);
    double amplitude = 0, direction = 0;
    for (int side = -1; side <= 1; side += 2) { /* perturb the angle and both indices by one rounding */
        fresnel_terms moved = fresnel_terms_of(angle + side * ROUNDING, eta * (1 - 2 * side * ROUNDING));
        track_max_error(&amplitude, cabs(moved.s - exact.s));
        track_max_error(&amplitude, cabs(moved.p - exact.p));
        track_max_error(&direction, creal(moved.refracted_cosine - exact.refracted_cosine));
    }
    return limits_from(amplitude, direction);
}

static row_errors compare_isotropic(csv_reader *csv) {
    double near = csv_real(csv, "", "n1"), far = csv_real(csv, "", "n2");
    row_errors errors = isotropic_limits(angle_in(csv), far / near);
    facet_incidence meeting = {.gem.indices = splat3((float)far),
                               .outside = (float)near,
                               .normal = {0, 0, -1},
                               .direction = incidence_in(csv),
                               .light.across = S_AXIS};
    vec4 reflection = mueller_of_reflection(meeting.direction.z, real_number((float)far / (float)near));
    for (int i = 0; i < 16; i++) {
        const char place[] = {(char)('0' + i / 4), (char)('0' + i % 4), 0};
        track_max_error(&errors.power, mueller_entry(reflection, i / 4, i % 4) - csv_real(csv, "r", place));
        track_max_error(&errors.power,
                        mueller_entry(mueller_of_refraction(reflection), i / 4, i % 4) - csv_real(csv, "t", place));
    }
    facet_result drawn = facet_sample(&meeting, v2(0, BELOW_ONE));
    track_max_error(&errors.direction, (drawn.crosses ? drawn.direction.z : 0) - csv_real(csv, "", "cos_t"));
    return errors;
}

static facet_incidence meeting_in(csv_reader *csv) {
    facet_incidence meeting = {
        .gem.axes = {vector_in(csv, "", "axis1"), vector_in(csv, "", "axis2"), vector_in(csv, "", "axis3")},
        .outside = (float)csv_real(csv, "", "n_outside"),
        .normal = {0, 0, -1},
    };
    for (int i = 0; i < 3; i++) meeting.gem.indices[i] = (float)csv_real(csv, "n", (const char[]){(char)('1' + i), 0});
    return meeting;
}

static row_errors limits_in(csv_reader *csv) {
    row_errors errors = limits_from(csv_real(csv, "", "sens_amplitude"), csv_real(csv, "", "sens_direction"));
    if (is_of_kind(csv, "grazing") || is_of_kind(csv, "normal_leaving"))
        errors.direction_limit = GRAZING_DIRECTION_LIMIT;
    return errors;
}

/* Compares the two waves in the crystal, matching them to the row's waves by their electric fields. `light` is the
 * prefix of the power columns' names. */
static void compare_inner_waves(csv_reader *csv, const facet_waves *solved, const char *light, char letter,
                                row_errors *errors) {
    const crystal_wave *waves[2] = {&solved->waves.first, &solved->waves.second};
    const char names[2][4] = {{letter, '1', '_'}, {letter, '2', '_'}};
    vec3 powers = solved->waves.powers / (3 * average(solved->waves.powers));
    float fits[2] = {0};
    for (int i = 0; i < 4; i++) {
        vec3 field = waves[i / 2]->flux > 0 ? unit(out_of_frame(solved->axes, waves[i / 2]->field)) : 0;
        fits[i / 2 != i % 2] += k_abs(dot3(field, vector_in(csv, names[i % 2], "e")));
    }
    double together = powers.x + powers.y;
    for (int i = 0; i < 2; i++) {
        char column[16];
        snprintf(column, sizeof column, "%spower", names[i]);
        int own = i ^ (fits[1] > fits[0]);
        together -= csv_real(csv, light, column);
        if (!is_of_kind(csv, "on_axis")) track_max_error(&errors->power, powers[own] - csv_real(csv, light, column));
        if (word_is(csv_cell(csv, names[i], "sheet"), "evanescent")) continue;
        track_max_error(&errors->direction,
                        length3(unit(out_of_frame(solved->axes, waves[own]->ray)) - vector_in(csv, names[i], "ray")));
    }
    track_max_error(&errors->power, together);
}

/* Compares the wave in the isotropic medium: its s and p powers, and their coherence. */
static void compare_outer_wave(csv_reader *csv, const facet_waves *solved, const char *s, const char *p,
                               row_errors *errors) {
    vec4 stokes = stokes_of_jones(solved->waves.jones);
    polarisation light = polarisation_from(solved->axes.y, stokes.xyz / k_max(stokes.w, 1e-37f));
    float power = solved->waves.powers.z / (3 * average(solved->waves.powers));
    vec3 own = stokes_across(light, out_of_frame(solved->axes, solved->waves.outward), S_AXIS) * power;
    vec4 expected = stokes_of_jones(v4((float)csv_real(csv, s, "re"), (float)csv_real(csv, s, "im"),
                                       (float)csv_real(csv, p, "re"), (float)csv_real(csv, p, "im")));
    track_max_error(&errors->power, 0.5 * (power + own.x) - csv_real(csv, s, "power"));
    track_max_error(&errors->power, 0.5 * (power - own.x) - csv_real(csv, p, "power"));
    for (int i = 1; i < 3; i++) track_max_error(&errors->power, 0.5 * (own[i] - expected[i]));
}

static row_errors compare_entry(csv_reader *csv) {
    row_errors errors = limits_in(csv);
    facet_incidence meeting = meeting_in(csv);
    meeting.direction = incidence_in(csv);
    for (int is_p = 0; is_p < 2; is_p++) {
        meeting.light = polarisation_from(S_AXIS, v3(is_p ? -1 : 1, 0, 0));
        facet_waves solved = crystal_facet_waves(&meeting, 0.5f);
        compare_inner_waves(csv, &solved, is_p ? "p_" : "s_", 't', &errors);
        compare_outer_wave(csv, &solved, is_p ? "p_rs_" : "s_rs_", is_p ? "p_rp_" : "s_rp_", &errors);
    }
    return errors;
}

static row_errors compare_exit(csv_reader *csv) {
    row_errors errors = limits_in(csv);
    facet_incidence meeting = meeting_in(csv);
    meeting.is_inside = true;
    meeting.direction = vector_in(csv, "in_", "ray");
    meeting.light = polarised_along(vector_in(csv, "in_", "e"));
    facet_waves solved = crystal_facet_waves(&meeting, 0.5f);
    compare_inner_waves(csv, &solved, "", 'r', &errors);
    compare_outer_wave(csv, &solved, "ts_", "tp_", &errors);
    if (csv_real(csv, "", "total_reflection") == 0)
        track_max_error(&errors.direction,
                        length3(out_of_frame(solved.axes, solved.waves.outward) - vector_in(csv, "t_", "k")));
    return errors;
}

static bool record(rutile_checks *checks, const char *group, csv_reader *csv, const char *what, double error,
                   double limit) {
    char name[96], place[32];
    snprintf(name, sizeof name, "%.*s: %s", WORD_PRINTF_ARGS(csv_cell(csv, "", "kind")), what);
    snprintf(place, sizeof place, "line %zu", csv->text.line);
    check_entry *entry = checks_find(checks, group, name);
    if (entry) check_compare(entry, error, limit, place);
    return entry;
}

typedef struct optics_file {
    const char *name;
    row_errors (*compare)(csv_reader *csv);
} optics_file;

static rutile_status compare_rows(const optics_file *kind, const char *path, byte_span file, arena *memory,
                                  rutile_checks *checks, rutile_error *error) {
    csv_reader csv;
    size_t count = 0;
    for (csv_open(&csv, path, file, memory, error); csv_next_row(&csv); count++) {
        row_errors errors = kind->compare(&csv);
        if (!record(checks, kind->name, &csv, "power", errors.power, errors.power_limit) ||
            !record(checks, kind->name, &csv, "direction", errors.direction, errors.direction_limit))
            return FAIL_MEMORY(error);
    }
    return csv.status != RUTILE_OK || count > 0 ? csv.status : FAIL(error, RUTILE_BAD_FILE, "%s: it has no rows", path);
}

rutile_status verify_optics(const char *folder, rutile_checks *checks, rutile_error *error) {
    static const optics_file files[] = {
        {"isotropic_mueller", compare_isotropic}, {"air_to_crystal", compare_entry}, {"crystal_to_air", compare_exit}};
    rutile_status status = RUTILE_OK;
    for (size_t i = 0; status == RUTILE_OK && i < COUNT_OF(files); i++) {
        char *path;
        byte_span file;
        if (asprintf(&path, "%s/%s.csv", folder, files[i].name) < 0) return FAIL_MEMORY(error);
        status = file_read(path, &file, error);
        if (status == RUTILE_OK) {
            arena memory = {0};
            status = compare_rows(&files[i], path, file, &memory, checks, error);
            arena_free(&memory);
            file_free(&file);
        }
        free(path);
    }
    return status;
}
