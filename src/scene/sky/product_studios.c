/* The studios are laid out for a camera at azimuth 30. In all but the dark one, the key and the fill give a white matt
 * face a radiance of 1, both if it faces the camera and if it is turned 30 degrees to the left, as a product's front is
 * in the default view. The top and the right side get less, which shows the form. No lamp stands behind the camera or
 * overhead, where a glossy face would mirror it. */
#include "scene/sky/product_studios.h"

#include "base/array.h"

#define TINTED_SOFTBOX(azimuth, elevation, width, height, power, ...) \
    { sizeof(rutile_room_light_desc), azimuth, elevation, power, {__VA_ARGS__}, width, height, .soft = 0.5f }
#define SOFTBOX(...) TINTED_SOFTBOX(__VA_ARGS__, 1, 1, 1)
#define GREY(radiance) \
    { radiance, radiance, radiance }
#define ROOM(softboxes, ...) \
    { sizeof(rutile_room_desc), .width = 256, __VA_ARGS__, .light_count = COUNT_OF(softboxes), .lights = softboxes }

/* A grey room. The darker walls between its softboxes outline metal and glass. */
static const rutile_room_light_desc standard_lights[] = {
    SOFTBOX(-14, 31, 50, 46, 4.8f), /* key */
    SOFTBOX(78, 15, 30, 50, 4.9f),  /* fill */
    SOFTBOX(190, 48, 50, 20, 2.5f), /* rim */
    SOFTBOX(-60, 16, 14, 46, 2.5f), /* a strip on the left */
    SOFTBOX(30, 50, 50, 26, 0.9f),  /* above the camera */
};
static const product_studio standard = {
    ROOM(standard_lights, .floor = GREY(0.52f), .wall = GREY(0.22f), .ceiling = GREY(0.3f)),
    .floor_albedo = 0.6f,
    .top_light = 0.86f,
    .specular = {0.016f, 0.017f, 0.0226f, 0.028f, 0.0223f, 0.0143f},
};

/* A light room with two very large softboxes. */
static const rutile_room_light_desc soft_lights[] = {
    SOFTBOX(-25, 28, 90, 80, 1.45f), /* key */
    SOFTBOX(80, 20, 70, 70, 1.68f),  /* fill */
};
static const product_studio soft = {
    ROOM(soft_lights, .floor = GREY(0.5f), .wall = GREY(0.5f), .ceiling = GREY(0.5f)),
    .floor_albedo = 0.6f,
    .top_light = 0.89f,
    .specular = {0.021f, 0.022f, 0.028f, 0.0295f, 0.0226f, 0.0146f},
};

/* A dim room with small softboxes. */
static const rutile_room_light_desc contrasty_lights[] = {
    SOFTBOX(-5, 36, 28, 28, 21.9f), /* key */
    SOFTBOX(66, 15, 14, 36, 10.5f), /* fill */
    SOFTBOX(200, 40, 40, 12, 6),    /* rim */
    SOFTBOX(-70, 16, 8, 46, 1.5f),  /* a strip on the left */
};
static const product_studio contrasty = {
    ROOM(contrasty_lights, .floor = GREY(0.3f), .wall = GREY(0.04f), .ceiling = GREY(0.07f)),
    .floor_albedo = 0.35f,
    .top_light = 0.79f,
    .specular = {0.008f, 0.009f, 0.016f, 0.024f, 0.0215f, 0.014f},
};

/* A black room. Strips behind the subject draw its outline against a dark page. */
static const rutile_room_light_desc dark_lights[] = {
    SOFTBOX(-10, 42, 34, 30, 10),  /* key */
    SOFTBOX(78, 15, 10, 40, 3),    /* fill */
    SOFTBOX(-105, 18, 14, 60, 13), /* left rim */
    SOFTBOX(165, 18, 14, 60, 13),  /* right rim */
    SOFTBOX(210, 58, 50, 12, 5),   /* top rim */
};
static const product_studio dark = {
    ROOM(dark_lights, .floor = GREY(0.06f), .wall = GREY(0.012f), .ceiling = GREY(0.02f)),
    .floor_albedo = 0.08f,
    .top_light = 1,
    .specular = {0.001f, 0.002f, 0.004f, 0.007f, 0.008f, 0.006f},
};

/* The standard layout, with a lower, orange key and a nearly white fill. */
static const rutile_room_light_desc warm_lights[] = {
    TINTED_SOFTBOX(-18, 27, 42, 38, 6.6f, 1.1f, 0.96f, 0.76f), /* key */
    TINTED_SOFTBOX(78, 15, 36, 50, 3.4f, 1.02f, 1, 0.94f),     /* fill */
    TINTED_SOFTBOX(180, 36, 50, 20, 4.5f, 1.3f, 0.94f, 0.52f), /* rim */
    TINTED_SOFTBOX(-60, 16, 14, 46, 2, 1.1f, 0.96f, 0.76f),    /* a strip on the left */
};
static const product_studio warm = {
    ROOM(warm_lights, .floor = {0.54f, 0.49f, 0.42f}, .wall = {0.26f, 0.23f, 0.19f}, .ceiling = {0.4f, 0.37f, 0.32f}),
    .floor_albedo = 0.6f,
    .top_light = 0.86f,
    .specular = {0.012f, 0.012f, 0.016f, 0.019f, 0.017f, 0.011f},
};

const product_studio *product_studio_of(rutile_sky_kind kind) {
    switch (kind) {
    case RUTILE_SKY_STUDIO: return &standard;
    case RUTILE_SKY_SOFT: return &soft;
    case RUTILE_SKY_CONTRASTY: return &contrasty;
    case RUTILE_SKY_DARK: return &dark;
    case RUTILE_SKY_WARM: return &warm;
    default: return NULL;
    }
}
