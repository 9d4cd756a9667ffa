/* A layer is a drawing as patches of flat colour, in painting order.
 *
 * SVG blends colours in sRGB's encoding, and the kernel in linear light. So a translucent patch is cut where it meets
 * earlier ones, and each piece gets the blended colour. A patch that is still translucent then has nothing beneath it.
 */
#ifndef FORMATS_SVG_LAYER_H
#define FORMATS_SVG_LAYER_H

#include "formats/svg/region.h"
#include "formats/svg/values.h"

/* A patch with an alpha of 0 is the outline of a gradient. It lies on the gradient's bands, so that an engraving has
 * walls only around the whole. */
typedef struct patch {
    region area;
    svg_color color;
    uint32_t run; /* consecutive patches of one run do not overlap */
} patch;

/* Free its items. */
typedef ARRAY(patch) layer;

/* ---- layer.c ---- */

/* Paints patches that do not overlap each other. */
void layer_paint(svg_reader *r, layer *onto, const patch *patches, size_t count);

void layer_paint_layer(svg_reader *r, layer *onto, const layer *from);
void layer_clip(svg_reader *r, layer *l, region clip);

/* Multiplies the alpha of the layer as a whole. */
void layer_fade(svg_reader *r, layer *l, double opacity);

/* Multiplies the layer's alpha by that of the mask, and by its luminance if asked. This changes the mask too. */
void layer_mask(svg_reader *r, layer *l, layer *mask, bool by_luminance);

/* The union of the patches from `first` to before `end`. */
region layer_union(svg_reader *r, const layer *l, size_t first, size_t end);

extent layer_extent(const layer *l);

/* Reduces the layer to the patches that are ink, all in one opaque colour. The others are paper, and cut ink away:
 * white that overlaps another colour, and a patch that lies within a much lighter or darker one of ink. */
void layer_make_stencil(svg_reader *r, layer *l);

/* ---- gradient.c ---- */

/* Where a paint is applied. */
typedef struct paint_target {
    region area;
    transform2 to_page; /* from the shape's user space */
    extent bounds;      /* of the shape, in that space */
    point2 viewport;
    double opacity;
} paint_target;

bool svg_is_gradient(const svg_element *element);
void layer_paint_gradient(svg_reader *r, layer *onto, const svg_element *element, const paint_target *target);

#endif
