/* ID mattes: for each pixel, the parts that the camera sees in it and the share of each, and the same for materials.
 * They are what Cryptomatte stores. */
#ifndef RENDER_ID_MATTES_H
#define RENDER_ID_MATTES_H

#include "base/names.h"
#include "render/retrace.h"

enum { MATTE_OF_PARTS, MATTE_OF_MATERIALS, MATTE_KINDS };

/* A pixel keeps at most this many shares. If it shows more names, the last share has no name and covers the rest. */
enum { MAX_MATTE_RANKS = 32 };

typedef struct matte_share {
    uint32_t name; /* an index into the matte's names, or NONE */
    float coverage;
} matte_share;

/* The shares of a row's pixels, one pixel after another. */
typedef ARRAY(matte_share) matte_row;

typedef struct matte_pixel {
    uint32_t first, count; /* its shares in its row, with the largest first */
} matte_pixel;

/* A zeroed one is empty. */
typedef struct id_matte {
    name_list names; /* all different */
    uint32_t width, height;
    matte_row *rows;
    matte_pixel *pixels;
} id_matte;

/* Free the mattes also after a failure. */
rutile_status id_mattes_trace(retrace_job *job, const rutile_scene *scene, id_matte mattes[MATTE_KINDS],
                              rutile_error *error);
void id_matte_free(id_matte *matte);

#endif
