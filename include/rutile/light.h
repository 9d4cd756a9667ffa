/* Lights. */
#ifndef RUTILE_LIGHT_H
#define RUTILE_LIGHT_H

#include "base.h"

RUTILE_BEGIN_C

/* Colour temperatures, in kelvins: that of CIE illuminant A, and the allowed range. */
#define RUTILE_ILLUMINANT_A 2855.5f
#define RUTILE_LEAST_KELVINS 1000.0f
#define RUTILE_MOST_KELVINS 40000.0f

/* In place of a temperature: long-wave ultraviolet light of 365 nm, which shows only as the fluorescence of gems. It
 * has ten times the power that white light of the same strength has from 380 to 780 nm. */
#define RUTILE_ILLUMINANT_UV (-365.0f)

typedef enum rutile_light_kind {
    RUTILE_LIGHT_POINT = 0,
    RUTILE_LIGHT_SPOT = 1,
    RUTILE_LIGHT_DIRECTIONAL = 2,
    RUTILE_LIGHT_RECT = 3,
    RUTILE_LIGHT_DISC = 4,
} rutile_light_kind;

/* A light sits at its node's origin and shines along its -Z; the node's scale is ignored. A light casts no shadow
 * itself. An area light shows in reflections and through glass. The radiance of a rect or a disc is its intensity
 * divided by its area. */
typedef struct rutile_light_desc {
    size_t struct_size;
    const char *name;
    rutile_light_kind kind;
    float color[3];
    /* Candela, or lux if directional; a white diffuse surface has radiance lux * cosine / pi. */
    float intensity;
    float range;                  /* the light fades out towards this distance; 0: no limit */
    float inner_cone, outer_cone; /* a spot's half angles, in degrees */
    float radius;                 /* of a point, a spot or a disc, in metres; of a directional light, in degrees */
    float size[2];                /* of a rect, along X and Y */
    /* The fraction of a directional light's radiance that is lost at the rim of its disc. */
    float limb_darkening;
    bool two_sided; /* a rect or a disc also shines along +Z */
    bool visible;   /* the camera sees a rect, a disc or a directional light with a radius */
    bool shadow;
    bool soft_range;   /* square glTF's falloff towards `range` */
    float temperature; /* black-body temperature in kelvins, at luminance 1, which `color` tints; 0: white (D65) */
    /* The lamp only adds its light: the automatic studio, its floor and the exposure are as they would be without it.
     * It is ignored for a directional light. */
    bool with_studio;
} rutile_light_desc;
RUTILE_DECLARE_DEFAULTS(light)

RUTILE_API rutile_status rutile_scene_add_light(rutile_scene *scene, const rutile_light_desc *desc, rutile_id *id,
                                                rutile_error *error);

RUTILE_END_C

#endif
