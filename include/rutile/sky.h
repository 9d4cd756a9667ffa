/* Environment lighting (the sky), and the three-point light rig. docs/skies.md describes the models. A number at the
 * end of a field's comment is its default. */
#ifndef RUTILE_SKY_H
#define RUTILE_SKY_H

#include "light.h"

RUTILE_BEGIN_C

#define RUTILE_MAX_ROOM_WIDTH 8192u  /* texels around a room */
#define RUTILE_MAX_ROOM_LIGHTS 1024u /* in one room */
#define RUTILE_MAX_SKY_LAYERS 64u    /* in one sky, with those of mixes within its mix */

/* A clear sky and its sun, at a place and a time. */
typedef struct rutile_daylight_desc {
    size_t struct_size;
    float hour;     /* solar time, 0 to 24; 12 */
    float day;      /* of the year, 1 to 366; 172 */
    float latitude; /* north of the equator; 45 */
    float heading;  /* the compass bearing of +Z; 180 */
    /* The hour at which the sun's irradiance is 1, on the default day and latitude; 4.5 to 19.5; 12. */
    float reference_hour;
    float turbidity;     /* haze, 1 to 10; 3 */
    float ground_albedo; /* 0.2 */
    float ambient;       /* multiplies sky and ground; negative, the default: it follows the sun's height */
} rutile_daylight_desc;
RUTILE_DECLARE_DEFAULTS(daylight)

/* The sun alone, as a directional light and the matrix of its node. Below the horizon its intensity is 0. `desc` may
 * be NULL; `light` starts from its defaults. */
RUTILE_API rutile_status rutile_daylight_sun(const rutile_daylight_desc *desc, rutile_light_desc *light,
                                             double matrix[16], rutile_error *error);

/* A rectangular light on the wall of a room, which is a procedural sky. */
typedef struct rutile_room_light_desc {
    size_t struct_size;
    float azimuth, elevation; /* of its centre. Azimuth 0 is +Z, and 90 is +X */
    float power, color[3];    /* their product is its radiance */
    float width, height;      /* in degrees, 0.1 to 179; 45 */
    /* Edge softness: the fraction of the way from edge to centre over which it fades in; 0.1. */
    float soft;
    uint32_t slats; /* horizontal strips, as of a window blind, up to 256; 0: no blind */
    float open;     /* the fraction of each strip that is lit; 1 */
} rutile_room_light_desc;
RUTILE_DECLARE_DEFAULTS(room_light)

typedef struct rutile_room_desc {
    size_t struct_size;
    uint32_t width;                      /* of its image, which is half as high; 64 */
    float floor[3], wall[3], ceiling[3]; /* radiance straight down, at the horizon and straight up; 0.5 */
    uint32_t light_count;
    const rutile_room_light_desc *lights;
} rutile_room_desc;
RUTILE_DECLARE_DEFAULTS(room)

typedef enum rutile_sky_kind {
    /* The studio, unless the scene has both a camera and a light, or the quality is `reference`. A file's emissive
     * surfaces count as a light only if they really light the scene. A scene of only gems gets RUTILE_SKY_JEWELLER,
     * and one of gems and metal RUTILE_SKY_LIGHTBOX. */
    RUTILE_SKY_AUTO = 0,
    RUTILE_SKY_NONE = 1,
    RUTILE_SKY_STUDIO = 2,
    RUTILE_SKY_FILE = 3,     /* `path`: an equirectangular .hdr or .exr */
    RUTILE_SKY_IMAGE = 4,    /* `rgb`: the same from memory */
    RUTILE_SKY_UNIFORM = 5,  /* `color` */
    RUTILE_SKY_DAYLIGHT = 6, /* `daylight` and `sun` */
    RUTILE_SKY_ROOM = 7,     /* `room` */
    RUTILE_SKY_SOFTBOX = 8,  /* a dark room with four small lamps, of mean luminance 0.8 */
    RUTILE_SKY_MIX = 9,      /* the sum of `layers` */
    /* ISO to ASET are the lighting models for gems, which take `toward` and `head_shadow`. */
    RUTILE_SKY_ISO = 10,      /* a hemisphere of radiance 1 */
    RUTILE_SKY_COSINE = 11,   /* the same, times the cosine from its axis */
    RUTILE_SKY_TENT = 12,     /* white panels with black gaps, over a grey floor */
    RUTILE_SKY_SPOTS = 13,    /* small lights on black, which show fire */
    RUTILE_SKY_ASET = 14,     /* green from the horizon to 45 degrees, red to 75, and blue above */
    RUTILE_SKY_JEWELLER = 15, /* the studio for stones: bright panels, dark gaps and small lamps */
    RUTILE_SKY_LIGHTBOX = 16, /* the light tent for jewellery: white all around, with a few black cards */
    /* Other studios for products, which are used as RUTILE_SKY_STUDIO is. */
    RUTILE_SKY_SOFT = 17,      /* a light room with very large softboxes: faint shadows */
    RUTILE_SKY_CONTRASTY = 18, /* a dim room with small softboxes: crisp shadows and highlights */
    RUTILE_SKY_DARK = 19,      /* a black room with rim lights, for a dark page */
    RUTILE_SKY_WARM = 20,      /* a low, warm key light */
} rutile_sky_kind;

typedef enum rutile_sky_use {
    RUTILE_SKY_FOR_PICTURES = 0, /* a studio */
    RUTILE_SKY_FOR_ANALYSIS = 1, /* a lighting model for gems, or ultraviolet light */
    RUTILE_SKY_FOR_OUTDOORS = 2, /* daylight, which suits a scene that has a ground of its own */
} rutile_sky_use;

/* A sky that the option "env" takes by name. */
typedef struct rutile_named_sky {
    const char *name;
    rutile_sky_kind kind;
    rutile_sky_use use;
} rutile_named_sky;

/* NULL past the last. "none" is not listed. */
RUTILE_API const rutile_named_sky *rutile_named_sky_get(uint32_t index);

/* The centre of a sky's image lies along -Z, and a quarter to its right +X. */
typedef struct rutile_sky_desc {
    size_t struct_size;
    rutile_sky_kind kind;
    const char *path;
    uint32_t width, height;
    const float *rgb; /* top row first */
    float strength;
    float rotation; /* right-handed about +Y */
    float color[3];
    bool sun;                             /* daylight brings its sun, which turns and scales with the sky; true */
    const rutile_daylight_desc *daylight; /* NULL: the defaults */
    const rutile_room_desc *room;         /* likewise */
    const struct rutile_sky_desc *layers; /* of any kind but RUTILE_SKY_AUTO. A layer's strength is its weight */
    uint32_t layer_count;
    /* These process the image of any kind but RUTILE_SKY_AUTO, in this order and before `strength`. 0 skips a step. */
    float cap;         /* a texel of greater luminance is scaled down to this */
    float balance;     /* white balance: 1 makes the mean colour a grey of the same luminance; less, partly */
    float mean;        /* the image is scaled to this mean luminance */
    uint32_t threads;  /* for generating the image; 0: one for each processor */
    float temperature; /* colour temperature of the whole image, as for a light; must be 0 in a layer */
    float toward[3];   /* a lighting model's axis, before `rotation`; +Y */
    float head_shadow; /* a lighting model is black within this angle of its axis, up to 90 */
} rutile_sky_desc;
RUTILE_DECLARE_DEFAULTS(sky)

/* Replaces the sky, and any sun that came with it. */
RUTILE_API rutile_status rutile_scene_set_sky(rutile_scene *scene, const rutile_sky_desc *desc, rutile_error *error);

/* Multiplies the strength and adds to the rotation that the sky was set with, and keeps its image. A later call
 * replaces an earlier one, so 1 and 0 restore the sky. */
RUTILE_API rutile_status rutile_scene_adjust_sky(rutile_scene *scene, float strength, float rotation,
                                                 rutile_error *error);

/* Three-point lighting: key, fill and rim softboxes, scaled to the scene's subject. If the scene's sky is automatic or
 * the studio, RUTILE_SKY_SOFTBOX replaces it. */
typedef struct rutile_rig_desc {
    size_t struct_size;
    float key, fill, rim; /* each light's irradiance at the subject */
    float key_from[3];    /* the key's position in Blender's axes (Z up), for a model 2 units across */
    float key_color[3], rim_color[2][3];
    bool has_second_rim;
    float strength, turn; /* the strength of the softbox sky, and its rotation in degrees */
} rutile_rig_desc;
RUTILE_DECLARE_DEFAULTS(rig)

RUTILE_API rutile_status rutile_scene_set_rig(rutile_scene *scene, const rutile_rig_desc *desc, rutile_error *error);

RUTILE_END_C

#endif
