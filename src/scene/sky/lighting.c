/* The standard lighting models for judging a cut (ISO, cosine, ASET and others). Each is a function of direction, with
 * its axis as +Y. */
#include "base/error.h"
#include "scene/sky/models.h"

#define WIDTH 1024
#define SAMPLES_IN_TEXEL 8

#define SINE_OF_45 0.70710678f
#define SINE_OF_75 0.96592583f

#define TENT_PANELS 6
#define TENT_GAP 0.25f /* the fraction of the circumference that is gaps */
#define TENT_FLOOR 0.25f

#define SPOT_RADIUS 2.0f
enum { SPOT_RINGS = 3, SPOTS_IN_RING = 8 };

typedef struct lighting {
    rutile_sky_kind kind;
    vec3 right, front, axis;
    float lit_up_to; /* the cosine of the head shadow's angle */
    vec3 spots[SPOT_RINGS][SPOTS_IN_RING];
    float spot_chord, spot_radiance;
    vec2 turns[WIDTH][SAMPLES_IN_TEXEL];
} lighting;

/* Places the spots. Together they give the same irradiance, on a surface facing the axis, as a hemisphere of radiance
 * 1. */
static void place_spots(lighting *l) {
    static const float elevations[SPOT_RINGS] = {30, 50, 70};
    float heights = 0, sine = circle_point(SPOT_RADIUS / 360).y;
    for (int ring = 0; ring < SPOT_RINGS; ring++) {
        for (int i = 0; i < SPOTS_IN_RING; i++) {
            float turn = ((float)i + (float)ring / SPOT_RINGS) / SPOTS_IN_RING;
            l->spots[ring][i] = direction_at(turn, elevations[ring] / 360);
            heights += l->spots[ring][i].y;
        }
    }
    l->spot_chord = 2 * circle_point(SPOT_RADIUS / 720).y;
    l->spot_radiance = 1 / (sine * sine * heights);
}

static float spots_along(const lighting *l, vec3 direction) {
    for (int ring = 0; ring < SPOT_RINGS; ring++) {
        if (k_abs(direction.y - l->spots[ring][0].y) > l->spot_chord) continue;
        for (int i = 0; i < SPOTS_IN_RING; i++) {
            vec3 aside = direction - l->spots[ring][i];
            if (dot3(aside, aside) < l->spot_chord * l->spot_chord) return l->spot_radiance;
        }
    }
    return 0;
}

static bool is_in_gap(vec3 direction) {
    float panels = TENT_PANELS * atan2_turns(direction.x, direction.z);
    return direction.y < SINE_OF_75 && 2 * k_abs(panels - k_floor(panels) - 0.5f) < TENT_GAP;
}

static vec3 aset_color(float height) {
    if (height < SINE_OF_45) return v3(0, 1, 0);
    return height < SINE_OF_75 ? v3(1, 0, 0) : v3(0, 0, 1);
}

static vec3 radiance_along(const lighting *l, vec3 world) {
    vec3 direction = v3(dot3(world, l->right), dot3(world, l->axis), dot3(world, l->front));
    if (direction.y > l->lit_up_to) return splat3(0);
    if (direction.y <= 0) return splat3(l->kind == RUTILE_SKY_TENT ? TENT_FLOOR : 0);
    switch (l->kind) {
    case RUTILE_SKY_COSINE: return splat3(direction.y);
    case RUTILE_SKY_TENT: return splat3(is_in_gap(direction) ? 0 : 1);
    case RUTILE_SKY_SPOTS: return splat3(spots_along(l, direction));
    case RUTILE_SKY_ASET: return aset_color(direction.y);
    default: return splat3(1);
    }
}

static void paint_row(const void *subject, const float_image *image, uint32_t y) {
    const lighting *l = subject;
    vec2 tilts[SAMPLES_IN_TEXEL];
    for (uint i = 0; i < SAMPLES_IN_TEXEL; i++) tilts[i] = tilt_in_texel(image, y, i, SAMPLES_IN_TEXEL);
    for (uint32_t x = 0; x < WIDTH; x++) {
        vec3 sum = 0;
        for (uint i = 0; i < SAMPLES_IN_TEXEL; i++) sum += radiance_along(l, direction_of(l->turns[x][i], tilts[i]));
        texel_set(image, x, y, sum / SAMPLES_IN_TEXEL);
    }
}

static vec3 to_vec3(dvec3 a) { return v3((float)a.x, (float)a.y, (float)a.z); }

rutile_status lighting_paint(const rutile_sky_desc *desc, uint32_t threads, float_image *image, rutile_error *error) {
    dvec3 axis = dvec3_unit(dvec3_from(desc->toward));
    if (dvec3_length(axis) == 0) return FAIL(error, RUTILE_BAD_ARGUMENT, "toward has no length");
    /* The image of +X under the shortest rotation from +Y to the axis. */
    double level = axis.x * axis.x + axis.z * axis.z, lean = level > 0 ? axis.x * (1 - axis.y) / level : 0;
    dvec3 right = {1 - lean * axis.x, -axis.x, -lean * axis.z};
    lighting l = {
        .kind = desc->kind,
        .right = to_vec3(right),
        .front = to_vec3(dvec3_cross(right, axis)),
        .axis = to_vec3(axis),
        .lit_up_to = desc->head_shadow > 0 ? circle_point(desc->head_shadow / 360).x : FAR,
    };
    place_spots(&l);
    for (uint32_t x = 0; x < WIDTH; x++)
        for (uint i = 0; i < SAMPLES_IN_TEXEL; i++)
            l.turns[x][i] = turn_in_texel(&(float_image){.width = WIDTH}, x, i, SAMPLES_IN_TEXEL);
    return sky_image_paint(WIDTH, WIDTH / 2, paint_row, &l, threads, image, error);
}
