/* Images, and the content that is laid over a material: labels, prints and screens. */
#ifndef RUTILE_CONTENT_H
#define RUTILE_CONTENT_H

#include "base.h"

RUTILE_BEGIN_C

typedef struct rutile_image_desc {
    size_t struct_size;
    uint32_t width, height;
    const uint8_t *rgba; /* top row first; straight alpha; sRGB where it is used as a colour */
} rutile_image_desc;
RUTILE_DECLARE_DEFAULTS(image)

RUTILE_API rutile_status rutile_scene_add_image(rutile_scene *scene, const rutile_image_desc *desc, rutile_id *id,
                                                rutile_error *error);

/* From a PNG, JPEG, WebP, TIFF, BMP or TGA file. It is turned as its tags say, and converted to sRGB where it is used
 * as a colour. A name with <UDIM> or <UVTILE> stands for all the tiles of a material's texture. */
RUTILE_API rutile_status rutile_scene_add_image_file(rutile_scene *scene, const char *path, rutile_id *id,
                                                     rutile_error *error);

typedef enum rutile_blend {
    RUTILE_BLEND_OVER = 0,     /* ink: covers the surface */
    RUTILE_BLEND_MULTIPLY = 1, /* a print: tints it */
    RUTILE_BLEND_EMIT = 2,     /* a screen: adds to its emission */
} rutile_blend;

typedef enum rutile_face { RUTILE_FACE_BOTH = 0, RUTILE_FACE_FRONT = 1, RUTILE_FACE_BACK = 2 } rutile_face;

/* Where a point of a surface lies in the content. A projector is a node, so it serves any mesh whatever its UVs. */
typedef enum rutile_mapping {
    RUTILE_MAP_UV = 0,
    RUTILE_MAP_FLAT = 1,   /* the projector's x and y, on what faces its +Z */
    RUTILE_MAP_AROUND = 2, /* the arc around its Y from +Z towards +X, and its y, on what faces away from that axis */
    RUTILE_MAP_WITHIN = 3, /* the arc from -Z towards +X, on what faces the axis: the inside of a ring */
} rutile_mapping;

/* An image or a lettering is looked up at the mapped point * scale + offset. An image shows within `crop`. */
typedef struct rutile_content_desc {
    size_t struct_size;
    rutile_id image;
    float offset[2], scale[2];
    float crop[4]; /* least u and v, then greatest */
    rutile_face face;
    bool cutout; /* the surface is there only where the content's alpha reaches the material's alpha_cutoff; if the
                    material's alpha blends, as far as the content's does */
    rutile_blend blend;
    float strength;      /* of the multiply and emit blends */
    float ink_roughness; /* of what the over and multiply blends cover; negative: the material's own */
    float emboss;        /* the slope of an image's edges: raised if positive */
    rutile_id under;     /* earlier content that shows beneath this, or RUTILE_NONE */
    rutile_id lettering; /* instead of an image */
    float depth, bevel;  /* it is cut in this deep, or raised if negative, over this width of its edges */
    rutile_mapping mapping;
    rutile_id projector; /* a node, which may be added later; RUTILE_NONE: the world's axes */
    float reach;         /* flat: how far before and behind the projector it shows; 0: no limit */
    float radius;        /* at which an arc is measured; 0: the surface's own */
} rutile_content_desc;
RUTILE_DECLARE_DEFAULTS(content)

RUTILE_API rutile_status rutile_scene_add_content(rutile_scene *scene, const rutile_content_desc *desc, rutile_id *id,
                                                  rutile_error *error);

RUTILE_END_C

#endif
