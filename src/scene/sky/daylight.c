/* A clear sky and its sun. The luminance is distributed as in Preetham, Shirley and Smits, "A Practical Analytic Model
 * for Daylight" (1999). The level and the colours are chosen by eye, beside a sun of irradiance 1. */
#include "base/error.h"
#include "scene/checks.h"
#include "scene/descs.h"
#include "scene/sky/models.h"

/* The sky is smooth except at the horizon, so the image has more rows than columns. */
enum { WIDTH = 512, HEIGHT = 2048 };

#define AXIAL_TILT 23.44f
#define SUN_RADIUS (0.004675f * 180 / PI)
#define SUN_LIMB_DARKENING 0.6f

static rutile_status complete_daylight(const rutile_daylight_desc *given, rutile_daylight_desc *desc,
                                       rutile_error *error) {
    *desc = default_daylight;
    TRY(desc_complete(given, desc, sizeof *desc, error));
    const field_range fields[] = {
        FIELD(desc, hour, 0, 24),
        FIELD(desc, day, 1, 366),
        FIELD(desc, latitude, -90, 90),
        FIELD(desc, heading, -MAX_DEGREES, MAX_DEGREES),
        FIELD(desc, reference_hour, 4.5f, 19.5f), /* while the sun is up */
        FIELD(desc, turbidity, 1, 10),
        FIELD(desc, ground_albedo, 0, 1),
    };
    TRY(check_fields(fields, COUNT_OF(fields), error));
    return desc->ambient < 0 ? RUTILE_OK : check_range("ambient", desc->ambient, 0, MAX_BRIGHTNESS, error);
}

static vec3 toward_sun(const rutile_daylight_desc *desc) {
    vec2 declination = circle_point(AXIAL_TILT / 360 * circle_point((284 + desc->day) / 365).y);
    vec2 hour = circle_point((desc->hour - 12) / 24), latitude = circle_point(desc->latitude / 360);
    vec2 heading = circle_point(desc->heading / 360);
    float east = -declination.x * hour.y;
    float north = latitude.x * declination.y - latitude.y * declination.x * hour.x;
    float up = latitude.y * declination.y + latitude.x * declination.x * hour.x;
    return v3(north * heading.y - east * heading.x, up, north * heading.x + east * heading.y);
}

static vec3 toward_reference_sun(const rutile_daylight_desc *desc) {
    rutile_daylight_desc reference = default_daylight;
    reference.hour = desc->reference_hour;
    return toward_sun(&reference);
}

static float degrees_up(vec3 direction) {
    return 360 * atan2_turns(direction.y, k_sqrt(square(direction.x) + square(direction.z)));
}

/* A fit to the colour of a black body, from 2,000 K on the horizon to 5,600 K. */
static vec3 sun_color(float elevation) {
    float hectokelvin = 20 + 36 * k_pow(smooth_step(0, 40, elevation), 0.7f);
    float green = 99.4708f * LN_2 * k_log2(hectokelvin) - 161.11957f;
    float blue = 138.51773f * LN_2 * k_log2(hectokelvin - 10) - 305.0448f;
    return v3(1, saturate(green / 255), saturate(blue / 255));
}

rutile_status daylight_sun(const rutile_daylight_desc *desc, sky_sun *sun, rutile_error *error) {
    rutile_daylight_desc daylight;
    TRY(complete_daylight(desc, &daylight, error));
    vec3 toward = toward_sun(&daylight), color = sun_color(degrees_up(toward));
    *sun = (sky_sun){.light = default_light, .toward = {toward.x, toward.y, toward.z}};
    sun->irradiance = k_pow(toward.y / toward_reference_sun(&daylight).y, 0.6f) * smooth_step(0, 3, degrees_up(toward));
    sun->light.kind = RUTILE_LIGHT_DIRECTIONAL;
    sun->light.intensity = sun->irradiance;
    sun->light.radius = SUN_RADIUS;
    sun->light.limb_darkening = SUN_LIMB_DARKENING;
    for (int channel = 0; channel < 3; channel++) sun->light.color[channel] = color[channel];
    return RUTILE_OK;
}

typedef struct clear_sky {
    vec3 toward_sun;
    float a, b, c, d, e; /* Perez's coefficients */
    vec3 color, warmth, ground;
    float around_x[WIDTH], around_z[WIDTH]; /* each column's direction on the horizon */
} clear_sky;

static float gradation(const clear_sky *sky, float height) {
    return 1 + sky->a * k_exp(sky->b / k_max(height, 0.001f));
}

KERNEL float indicatrix(const clear_sky *sky, float angle, float cosine) {
    return 1 + sky->c * k_exp(sky->d * angle) + sky->e * cosine * cosine;
}

/* In radians. */
KERNEL float angle_of(float cosine) { return 2 * PI * atan2_turns(safe_sqrt(1 - cosine * cosine), cosine); }

static float twilight_and_day(vec3 sun) {
    return 0.06f + 0.19f * smooth_step(-12, 0, degrees_up(sun)) + 0.75f * smooth_step(0, 20, degrees_up(sun));
}

static clear_sky clear_sky_of(const rutile_daylight_desc *desc) {
    float t = desc->turbidity;
    vec3 sun = toward_sun(desc);
    clear_sky sky = {
        .toward_sun = sun,
        .a = 0.1787f * t - 1.4630f,
        .b = -0.3554f * t + 0.4275f,
        .c = -0.0227f * t + 5.3251f,
        .d = 0.1206f * t - 2.5771f,
        .e = -0.0670f * t + 0.3703f,
    };
    float height = k_max(sun.y, 0);
    float ambient =
        desc->ambient >= 0 ? desc->ambient : twilight_and_day(sun) / twilight_and_day(toward_reference_sun(desc));
    float level = 0.215f * k_pow(height, 2.5f) + 0.05f * (1 - smooth_step(0.2f, 0.6f, height));
    float zenith = k_max(gradation(&sky, 1) * indicatrix(&sky, angle_of(sun.y), sun.y), 0.01f);
    sky.color = (v3(0.34f, 0.50f, 1.05f) + v3(0.24f, 0.18f, -0.30f) * ((t - 1) / 9)) * (ambient * level / zenith);
    sky.warmth = v3(0.75f, 0.15f, -0.45f) * square(1 - height);
    sky.ground = splat3(0.12f * ambient * desc->ground_albedo);
    for (int x = 0; x < WIDTH; x++) {
        vec3 level_direction = direction_at(-((float)x + 0.5f) / WIDTH, 0);
        sky.around_x[x] = level_direction.x, sky.around_z[x] = level_direction.z;
    }
    return sky;
}

static void paint_row(const void *subject, const float_image *image, uint32_t y) {
    const clear_sky *sky = subject;
    vec2 tilt = circle_point(elevation_at(image, (float)y + 0.5f));
    if (tilt.y < 0) {
        for (uint32_t x = 0; x < WIDTH; x++) texel_set(image, x, y, sky->ground);
        return;
    }
    /* A loop over scalars alone, which the compiler turns into SIMD. */
    float scattered[WIDTH], circumsolar[WIDTH];
    vec3 sun = sky->toward_sun * tilt.xyx;
    for (uint32_t x = 0; x < WIDTH; x++) {
        float cosine = sun.x * sky->around_x[x] + sun.z * sky->around_z[x] + sun.y, angle = angle_of(cosine);
        scattered[x] = indicatrix(sky, angle, cosine);
        circumsolar[x] = k_exp(-2 * angle);
    }
    vec3 color = sky->color * k_max(gradation(sky, tilt.y), 0);
    for (uint32_t x = 0; x < WIDTH; x++)
        texel_set(image, x, y, color * scattered[x] * (1 + sky->warmth * circumsolar[x]));
}

rutile_status daylight_paint(const rutile_daylight_desc *desc, uint32_t threads, float_image *image,
                             rutile_error *error) {
    rutile_daylight_desc daylight;
    TRY(complete_daylight(desc, &daylight, error));
    clear_sky sky = clear_sky_of(&daylight);
    return sky_image_paint(WIDTH, HEIGHT, paint_row, &sky, threads, image, error);
}
