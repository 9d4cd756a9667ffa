/* Converts linear RGB from other primaries to Rec. 709. */
#ifndef FORMATS_IMAGE_PRIMARIES_H
#define FORMATS_IMAGE_PRIMARIES_H

#include "formats/image/codecs.h"

/* Applies Bradford chromatic adaptation, except to CIE XYZ, whose values are absolute. Negative results are clipped to
 * 0. Does nothing if the chromaticities are degenerate, such as the zeros that some programs write. */
void convert_to_rec709(const float_image *image, const chromaticities *from);

#endif
