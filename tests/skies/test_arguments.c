/* A bad sky is refused in words that name the field, and the sky before it stays. */
#include "looking.h"

#include <string.h>

/* Sets one field of `part` (the sky, or a struct that it points to) to a bad value, expects a refusal, and restores
 * it. */
#define assert_refused(sky, part, field, value, words)                                            \
    do {                                                                                          \
        __typeof__(part) good = part;                                                             \
        part.field = value;                                                                       \
        assert_fails(rutile_scene_set_sky(scene, &sky, &test_error), RUTILE_BAD_ARGUMENT, words); \
        assert_int_equal(rutile_scene_set_sky(scene, &sky, NULL), RUTILE_BAD_ARGUMENT);           \
        part = good;                                                                              \
    } while (0)

static void check_still_white(rutile_scene *scene) {
    assert_color(seen_at(scene, 0, 0), 1, 1e-6);
    rutile_scene_destroy(scene);
}

TEST(bad_daylight) {
    rutile_scene *scene = scene_under(sky_of(RUTILE_SKY_UNIFORM));
    rutile_daylight_desc daylight = rutile_daylight_defaults();
    rutile_sky_desc sky = sky_of(RUTILE_SKY_DAYLIGHT);
    sky.daylight = &daylight;
    assert_refused(sky, daylight, struct_size, 0, "struct_size");
    assert_refused(sky, daylight, hour, 25, "hour is 25");
    assert_refused(sky, daylight, day, 0, "day is 0");
    assert_refused(sky, daylight, latitude, 91, "latitude");
    assert_refused(sky, daylight, heading, INFINITY, "heading");
    assert_refused(sky, daylight, reference_hour, 2, "reference_hour");
    assert_refused(sky, daylight, turbidity, 0.5f, "turbidity");
    assert_refused(sky, daylight, ground_albedo, 2, "ground_albedo");
    assert_refused(sky, daylight, ambient, NAN, "ambient");
    check_still_white(scene);

    rutile_light_desc light = {0};
    double matrix[16];
    assert_fails(rutile_daylight_sun(NULL, &light, matrix, &test_error), RUTILE_BAD_ARGUMENT, "struct_size");
}

TEST(bad_rooms) {
    rutile_scene *scene = scene_under(sky_of(RUTILE_SKY_UNIFORM));
    rutile_room_light_desc lights[] = {rutile_room_light_defaults(), rutile_room_light_defaults()};
    rutile_room_desc room = rutile_room_defaults();
    room.lights = lights;
    room.light_count = COUNT_OF(lights);
    rutile_sky_desc sky = sky_of(RUTILE_SKY_ROOM);
    sky.room = &room;
    assert_refused(sky, room, width, 0, "width");
    assert_refused(sky, room, width, RUTILE_MAX_ROOM_WIDTH + 1, "width");
    assert_refused(sky, room, floor[1], -1, "floor");
    assert_refused(sky, room, wall[2], NAN, "wall");
    assert_refused(sky, room, ceiling[0], INFINITY, "ceiling");
    assert_refused(sky, room, lights, NULL, "lights");
    assert_refused(sky, room, light_count, RUTILE_MAX_ROOM_LIGHTS + 1, "light_count");
    assert_refused(sky, lights[0], struct_size, 3, "lights[0]: a description's struct_size");
    assert_refused(sky, lights[1], azimuth, NAN, "lights[1]: azimuth");
    assert_refused(sky, lights[1], elevation, 100, "elevation");
    assert_refused(sky, lights[1], power, -1, "power");
    assert_refused(sky, lights[1], color[0], -1, "color");
    assert_refused(sky, lights[1], width, 180, "width");
    assert_refused(sky, lights[1], height, 0, "height");
    assert_refused(sky, lights[1], soft, 2, "soft");
    assert_refused(sky, lights[1], slats, 1000, "slats");
    assert_refused(sky, lights[1], open, -1, "open");
    check_still_white(scene);
}

TEST(bad_mixes) {
    rutile_scene *scene = scene_under(sky_of(RUTILE_SKY_UNIFORM));
    rutile_sky_desc layers[] = {sky_of(RUTILE_SKY_STUDIO), sky_of(RUTILE_SKY_UNIFORM)}, sky = sky_of(RUTILE_SKY_MIX);
    sky.layers = layers;
    sky.layer_count = COUNT_OF(layers);
    assert_refused(sky, sky, cap, -1, "cap");
    assert_refused(sky, sky, balance, 2, "balance");
    assert_refused(sky, sky, mean, NAN, "mean");
    assert_refused(sky, sky, threads, RUTILE_MAX_THREADS + 1, "threads");
    assert_refused(sky, sky, layers, NULL, "needs layers");
    assert_refused(sky, sky, layer_count, 0, "needs layers");
    assert_refused(sky, sky, layer_count, RUTILE_MAX_SKY_LAYERS + 1, "at most 64 layers");
    assert_refused(sky, layers[1], color[1], -1, "layers[1]: color");
    assert_refused(sky, layers[1], strength, -1, "layers[1]: the sky's strength");
    assert_refused(sky, layers[1], kind, RUTILE_SKY_AUTO, "layers[1]: a layer needs a kind");
    layers[1].kind = RUTILE_SKY_FILE;
    layers[1].path = "no such sky.hdr";
    assert_fails(rutile_scene_set_sky(scene, &sky, &test_error), RUTILE_BAD_FILE, "no such sky.hdr");
    layers[1] = sky; /* a mix within itself */
    assert_fails(rutile_scene_set_sky(scene, &sky, &test_error), RUTILE_BAD_ARGUMENT, "at most 64 layers");
    check_still_white(scene);
}

TEST(an_array_of_older_descriptions_is_read_at_their_size) {
    enum { OLDER_SIZE = offsetof(rutile_sky_desc, color) };
    rutile_sky_desc packed[2], layer = sky_of(RUTILE_SKY_UNIFORM), sky = sky_of(RUTILE_SKY_MIX);
    layer.struct_size = OLDER_SIZE;
    for (size_t i = 0; i < 2; i++) {
        layer.strength = i == 0 ? 0.25f : 0.75f;
        memcpy((char *)packed + i * OLDER_SIZE, &layer, OLDER_SIZE);
    }
    sky.layers = packed;
    sky.layer_count = 2;
    check_still_white(scene_under(sky));
}

TEST(the_ends_of_every_range_give_a_finite_picture) {
    for (int corner = 0; corner < 8; corner++) {
        rutile_daylight_desc daylight = rutile_daylight_defaults();
        daylight.turbidity = corner & 1 ? 1 : 10;
        daylight.reference_hour = corner & 2 ? 4.5f : 19.5f;
        daylight.latitude = corner & 2 ? 90 : 23.44f;
        daylight.ambient = corner & 4 ? 1e20f : -1;
        rutile_sky_desc sky = sky_of(RUTILE_SKY_DAYLIGHT);
        sky.daylight = &daylight;
        double irradiance = irradiance_under(sky, xyz(1, 0, 0)).x;
        assert_true(irradiance > 0 && isfinite(irradiance));
    }
}
