/* Pictures into files. */
#ifndef RUTILE_OUTPUT_H
#define RUTILE_OUTPUT_H

#include "render.h"

RUTILE_BEGIN_C

/* From light of any strength to what a display can show. */
typedef enum rutile_view {
    RUTILE_VIEW_NEUTRAL = 0,  /* Khronos PBR Neutral: base colours stay true */
    RUTILE_VIEW_AGX = 1,      /* Blender's: highlights roll off like film's */
    RUTILE_VIEW_STANDARD = 2, /* none: what is above 1 is clipped */
} rutile_view;

/* Lines between neighbouring pixels. The render must have asked for RUTILE_AOV_ID. */
typedef struct rutile_outline {
    bool enabled;
    float thickness; /* in pixels, of a frame 1,024 wide */
    float color[3], alpha;
    float crease_angle;    /* faces that meet at less than this make a crease */
    bool external_contour; /* between a thing and nothing */
    bool silhouette;       /* the same, and where one material hides another */
    bool contour;          /* where a material hides itself */
    bool border;           /* where two materials meet */
    bool crease;           /* the same, and creases */
} rutile_outline;

typedef struct rutile_finish_desc {
    size_t struct_size;
    float exposure; /* stops */
    rutile_view view;
    uint32_t bits; /* of each channel of a PNG: 8 or 16 */
    bool dither;   /* 8 bits, by up to half a step */
    bool has_background;
    float background[3]; /* laid under what is transparent, after the view transform */
    rutile_outline outline;
    float white_balance; /* light of this temperature is shown as white; 0: D65 */
} rutile_finish_desc;
RUTILE_DECLARE_DEFAULTS(finish)

/* Writes .png, .jpg or .webp (sRGB with straight alpha, through the view transform, with outlines and overlays; a JPEG
 * lies on white), or .exr, .pfm or .hdr (linear and premultiplied), by the path's ending. `desc` may be NULL.
 * A .film keeps the raw film with `desc` and the overlays, for rutile_picture_merge.
 * A file that is there already is replaced whole or not at all. */
RUTILE_API rutile_status rutile_picture_write(const rutile_picture *picture, const char *path,
                                              const rutile_finish_desc *desc, rutile_error *error);

/* A linear format gets the values themselves. For the others, a normal is mapped from -1..1, and a depth, a distance,
 * an id or a count is divided by its greatest value. */
RUTILE_API rutile_status rutile_picture_write_aov(const rutile_picture *picture, rutile_aov aov, const char *path,
                                                  rutile_error *error);

/* The same two into memory from malloc, which the caller frees. Only the name's ending counts, and it is no .film. */
RUTILE_API rutile_status rutile_picture_encode(const rutile_picture *picture, const char *name,
                                               const rutile_finish_desc *desc, void **bytes, size_t *size,
                                               rutile_error *error);
RUTILE_API rutile_status rutile_picture_encode_aov(const rutile_picture *picture, rutile_aov aov, const char *name,
                                                   void **bytes, size_t *size, rutile_error *error);

/* Finds out ahead of a render whether rutile_picture_write knows this format and may write there. */
RUTILE_API rutile_status rutile_picture_check_path(const char *path, rutile_error *error);

/* And whether the format holds a picture of this size. */
RUTILE_API rutile_status rutile_picture_check_size(const char *path, uint32_t width, uint32_t height,
                                                   rutile_error *error);

/* What a file is, for a caller that is about to replace it. */
typedef enum rutile_picture_origin {
    RUTILE_PICTURE_NOT_OF_FORMAT = 0, /* it cannot be read, or is not in the format that its ending names */
    RUTILE_PICTURE_FOREIGN = 1,       /* a picture without Rutile's mark in its metadata; a PFM never has one */
    RUTILE_PICTURE_OWN = 2,           /* a picture or film that Rutile wrote */
    RUTILE_PICTURE_CHECKPOINT = 3,    /* a film that a render can go on from */
} rutile_picture_origin;
RUTILE_API rutile_picture_origin rutile_picture_file_origin(const char *path);

/* The path's check and the same safe replacement for a caller's own outputs, such as statistics. */
RUTILE_API rutile_status rutile_file_check_path(const char *path, rutile_error *error);
RUTILE_API rutile_status rutile_file_write(const char *path, const void *bytes, size_t size, rutile_error *error);

/* For a signal handler that is about to end the process. Returns once no thread has a temporary file, and makes all
 * later writes fail. It is async-signal-safe. */
RUTILE_API void rutile_file_stop_writes(void);

RUTILE_END_C

#endif
