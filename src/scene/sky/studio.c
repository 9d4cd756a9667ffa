/* The studio skies, which light a model that has no lights. They are laid out for a camera at azimuth 30. */
#include "scene/sky/models.h"

#define SOFTBOX(azimuth, elevation, width, height, power) \
    { sizeof(rutile_room_light_desc), azimuth, elevation, power, {1, 1, 1}, width, height, .soft = 0.5f }
#define LAMP(azimuth, elevation) \
    { sizeof(rutile_room_light_desc), azimuth, elevation, 16, {1, 1, 1}, 5, 5, .soft = 0.4f }

/* A grey room with softboxes, for shape and a soft shadow. The darker walls between them outline metal and glass. An
 * upward-facing white surface has a radiance of about 1. */
rutile_status studio_paint(uint32_t threads, float_image *image, rutile_error *error) {
    static const rutile_room_light_desc softboxes[] = {
        SOFTBOX(-15, 55, 48, 42, 5.2f), /* key */
        SOFTBOX(90, 20, 30, 50, 2.2f),  /* fill */
        SOFTBOX(190, 48, 50, 20, 3),    /* rim */
        SOFTBOX(-60, 16, 14, 46, 4),    /* a strip on the left */
        SOFTBOX(25, 14, 50, 26, 0.9f),  /* around the camera */
    };
    static const rutile_room_desc studio = {
        .struct_size = sizeof studio,
        .width = 256,
        .floor = {0.4f, 0.4f, 0.4f},
        .wall = {0.2f, 0.2f, 0.2f},
        .ceiling = {0.36f, 0.36f, 0.36f},
        .light_count = COUNT_OF(softboxes),
        .lights = softboxes,
    };
    return room_paint(&studio, threads, image, error);
}

/* A stone returns light from around the viewer, so the panels stand there. The dark gaps give the facets contrast, and
 * the small lamps give fire. The table reflects the sky high up at azimuth 210, which stays dark so that glare does not
 * hide the colour. */
rutile_status jeweller_paint(uint32_t threads, float_image *image, rutile_error *error) {
    static const rutile_room_light_desc lights[] = {
        SOFTBOX(-32, 58, 32, 38, 4.2f),
        SOFTBOX(92, 55, 28, 38, 3.4f),
        SOFTBOX(30, 40, 38, 24, 3.4f),
        SOFTBOX(30, 86, 22, 10, 3),
        SOFTBOX(-80, 22, 28, 34, 1.6f),
        SOFTBOX(140, 22, 28, 34, 1.6f),
        SOFTBOX(210, 38, 56, 26, 1.8f),
        LAMP(0, 48),
        LAMP(60, 50),
        LAMP(-85, 62),
        LAMP(145, 60),
        LAMP(-120, 42),
        LAMP(170, 40),
    };
    static const rutile_room_desc tent = {
        .struct_size = sizeof tent,
        .width = 512,
        .floor = {0.9f, 0.9f, 0.9f},
        .wall = {0.35f, 0.35f, 0.35f},
        .ceiling = {0.18f, 0.18f, 0.18f},
        .light_count = COUNT_OF(lights),
        .lights = lights,
    };
    return room_paint(&tent, threads, image, error);
}
