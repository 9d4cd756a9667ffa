/* Linear colours from other primaries to those of Rec. 709. */
#ifndef FORMATS_IMAGE_PRIMARIES_H
#define FORMATS_IMAGE_PRIMARIES_H

#include "formats/image/codecs.h"

/* White stays white, by Bradford's adaptation, except in CIE XYZ, whose values are absolute. A colour beyond the gamut
 * is clipped. Does nothing if the chromaticities describe no colour space, such as the zeros that some programs write.
 */
void convert_to_rec709(const float_image *image, const chromaticities *from);

#endif
