/* The Software tag that identifies a picture as Rutile's. Its bytes are the same in every run and every release. */
#ifndef FORMATS_IMAGE_SOFTWARE_TAG_H
#define FORMATS_IMAGE_SOFTWARE_TAG_H

#define SOFTWARE_NAME "Rutile"

/* Exif 2.3, little-endian. IFD0 holds Software and points to an Exif IFD with one entry, ColorSpace. This is all that
 * comes before that entry's value. */
#define EXIF_SOFTWARE_TAG                \
    "II*\0\x08\0\0\0"                    \
    "\x02\0"                             \
    "\x31\x01\x02\0\x07\0\0\0\x26\0\0\0" \
    "\x69\x87\x04\0\x01\0\0\0\x2e\0\0\0" \
    "\0\0\0\0" SOFTWARE_NAME "\0\0"      \
    "\x01\0\x01\xa0\x03\0\x01\0\0\0"

/* The whole Exif data of a picture. Its ColorSpace is sRGB, or for data "uncalibrated". */
#define EXIF_OF_SRGB EXIF_SOFTWARE_TAG "\x01\0\0\0\0\0\0\0"
#define EXIF_OF_DATA EXIF_SOFTWARE_TAG "\xff\xff\0\0\0\0\0\0"
enum { EXIF_SIZE = sizeof EXIF_OF_SRGB - 1 };

/* The tag's bytes as they appear in files of the other formats. */
#define PNG_SOFTWARE_TAG "\0\0\0\x0ftEXtSoftware\0" SOFTWARE_NAME
#define EXR_SOFTWARE_TAG "software\0string\0\x06\0\0\0" SOFTWARE_NAME
#define TIFF_SOFTWARE_TAG SOFTWARE_NAME " path tracer" /* stored apart from its key, so it must be distinctive */
#define HDR_SOFTWARE_TAG "\nSOFTWARE=" SOFTWARE_NAME "\n"

#endif
