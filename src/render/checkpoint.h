/* A render's film, kept in a file from which the same render can go on. */
#ifndef RENDER_CHECKPOINT_H
#define RENDER_CHECKPOINT_H

#include "render/film_file.h"

/* The caller fills the first four fields, which must outlast it. */
typedef struct checkpoint {
    const char *path;
    const film_label *label;
    const raster_list *overlays;
    warning_list *warnings;
    stored_film found; /* without `is_checkpoint` if the render starts from nothing */
    film_bytes copy;
    uint64_t copied_paths, saved_paths; /* the ledger's count of them */
    bool is_saved;                      /* the file holds this render as it was at `saved_paths` */
} checkpoint;

/* Reads the file, if there is one, and refuses one of another render. If the render can go on from it, `f`, which is
 * empty, becomes the stored film. That covers at least `needed`. */
rutile_status checkpoint_open(checkpoint *c, const rutile_render_desc *desc, rutile_window needed, film *f,
                              rutile_error *error);

/* Straight after ledger_open. */
rutile_status checkpoint_resume(checkpoint *c, ledger *l, rutile_error *error);

static inline bool checkpoint_is_behind(const checkpoint *c, const ledger *l) {
    return !c->is_saved || c->saved_paths != l->paths_accepted;
}

/* While the sums are those of the accepted units, and stand still. */
rutile_status checkpoint_copy(checkpoint *c, const ledger *l, rutile_error *error);

/* Writes the last copy. */
rutile_status checkpoint_save(checkpoint *c, rutile_error *error);

void checkpoint_close(checkpoint *c);

#endif
