/* The studio skies, which light a model that has no lights. They are laid out for a camera at azimuth 30. */
#include "base/error.h"
#include "scene/sky/models.h"
#include "scene/sky/product_studios.h"

#include <stdlib.h>

#define SOFTBOX(azimuth, elevation, width, height, power) \
    { sizeof(rutile_room_light_desc), azimuth, elevation, power, {1, 1, 1}, width, height, .soft = 0.5f }
#define LAMP(azimuth, elevation) \
    { sizeof(rutile_room_light_desc), azimuth, elevation, 16, {1, 1, 1}, 5, 5, .soft = 0.4f }

/* A stone returns light from around the viewer, so the panels stand there. The dark gaps give the facets contrast, and
 * the small lamps give fire. The table reflects the sky high up at azimuth 210, which stays dark so that glare does not
 * hide the colour. */
static rutile_status paint_stone_studio(uint32_t threads, float_image *image, rutile_error *error) {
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

#define PANEL(azimuth, elevation, width, height, power, softness) \
    { sizeof(rutile_room_light_desc), azimuth, elevation, power, {1, 1, 1}, width, height, .soft = softness }

#define DARKEST_CARD 0.03f

/* A white tent, in which polished metal is bright. Black cards draw its form, and give the facets their contrast. The
 * camera is at azimuth 30 and about 35 degrees up, so an outline mirrors the surroundings of azimuth 210, elevation
 * -35. */
static rutile_status paint_lightbox(uint32_t threads, float_image *image, rutile_error *error) {
    static const rutile_room_light_desc lights[] = {
        PANEL(-20, 55, 60, 50, 1.5f, 0.9f), PANEL(92, 35, 44, 60, 1.1f, 0.9f), PANEL(30, -14, 90, 44, 0.7f, 1),
        PANEL(210, -35, 40, 40, 0.4f, 1),   PANEL(-110, 0, 50, 70, 0.7f, 1),   PANEL(165, 0, 50, 70, 0.6f, 1),
        PANEL(5, 52, 4, 4, 40, 0.4f),       PANEL(62, 58, 4, 4, 40, 0.4f),     PANEL(-60, 68, 4, 4, 40, 0.4f),
        PANEL(120, 62, 4, 4, 40, 0.4f),     PANEL(-30, 22, 4, 4, 40, 0.4f),    PANEL(85, 12, 4, 4, 40, 0.4f),
        PANEL(190, 68, 4, 4, 40, 0.4f),     PANEL(-130, 15, 4, 4, 40, 0.4f),   PANEL(50, -5, 4, 4, 40, 0.4f),
    };
    /* A card's power is the share of the light that it blocks. */
    static const rutile_room_light_desc cards[] = {
        PANEL(30, 34, 20, 38, 1.1f, 0.4f),     PANEL(-62, 34, 22, 96, 1.1f, 0.4f),  PANEL(124, 34, 22, 96, 1.1f, 0.4f),
        PANEL(210, 46, 50, 36, 0.75f, 0.6f),   PANEL(178, -28, 16, 70, 0.8f, 0.7f), PANEL(242, -28, 16, 70, 0.8f, 0.7f),
        PANEL(210, -76, 110, 18, 0.85f, 0.7f), PANEL(30, 74, 70, 14, 1.1f, 0.4f),   PANEL(30, -58, 130, 16, 0.8f, 0.9f),
        PANEL(-12, 10, 10, 40, 1, 0.5f),       PANEL(72, 10, 10, 40, 1, 0.5f),      PANEL(-130, 58, 16, 44, 1, 0.4f),
        PANEL(172, 56, 16, 44, 1, 0.4f),
    };
    static const rutile_room_desc tent = {
        .struct_size = sizeof tent,
        .width = 512,
        .floor = {1.05f, 1.05f, 1.05f},
        .wall = {0.75f, 0.75f, 0.75f},
        .ceiling = {1, 1, 1},
        .light_count = COUNT_OF(lights),
        .lights = lights,
    };
    static const float cool[] = {0.975f, 1, 1.03f}; /* it offsets the faint warmth of rhodium and platinum */
    rutile_room_desc cards_alone = {sizeof tent, tent.width, .light_count = COUNT_OF(cards), .lights = cards};
    float_image blocked;
    TRY(room_paint(&cards_alone, threads, &blocked, error));
    rutile_status status = room_paint(&tent, threads, image, error);
    for (size_t i = 0; status == RUTILE_OK && i < 3 * (size_t)image->width * image->height; i++)
        image->rgb[i] *= cool[i % 3] * k_max(1 - blocked.rgb[i], DARKEST_CARD);
    free(blocked.rgb);
    return status;
}

rutile_status studio_paint(rutile_sky_kind kind, uint32_t threads, float_image *image, rutile_error *error) {
    if (kind == RUTILE_SKY_LIGHTBOX) return paint_lightbox(threads, image, error);
    if (kind == RUTILE_SKY_JEWELLER) return paint_stone_studio(threads, image, error);
    return room_paint(&product_studio_of(kind)->room, threads, image, error);
}
