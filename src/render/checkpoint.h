/* A render's film, kept in a file from which the same render can go on. */
#ifndef RENDER_CHECKPOINT_H
#define RENDER_CHECKPOINT_H

#include "render/film_file.h"

/* The caller fills the first five fields, which must outlast it. */
typedef struct checkpoint {
    const char *path;
    const rutile_render_desc *desc;
    const film_header *header;
    const raster_list *overlays;
    warning_list *warnings;
    file_lock lock;
    stored_film found; /* without `is_checkpoint` if the render starts from nothing */
    film_bytes copy;
    uint64_t copied_paths, saved_paths; /* the scheduler's count of them */
    bool is_saved;                      /* the file holds this render as it was at `saved_paths` */
    bool last_save_worked;              /* false before the first */
    rutile_error failure;               /* that was last reported, until a save works */
} checkpoint;

/* Before any work: refuses a file that cannot be written, or that another render is using. */
rutile_status checkpoint_lock(checkpoint *c, rutile_error *error);

/* Reads the file, if there is one, and refuses one of another render. If the render can go on from it, `f`, which is
 * empty, becomes the stored film. That covers at least `needed`. */
rutile_status checkpoint_open(checkpoint *c, rutile_window needed, film *f, rutile_error *error);

/* Straight after scheduler_open. If there is no file it saves the empty film, so that there is a file to lock. */
rutile_status checkpoint_start(checkpoint *c, scheduler *s, rutile_error *error);

static inline bool checkpoint_is_stale(const checkpoint *c, const scheduler *s) {
    return !c->is_saved || c->saved_paths != s->paths_accepted;
}

/* While the sums are those of the accepted units, and stand still. */
rutile_status checkpoint_copy(checkpoint *c, const scheduler *s, rutile_error *error);

/* Writes the last copy. */
rutile_status checkpoint_save(checkpoint *c, rutile_error *error);

/* Reports the outcome of a save, if that differs from the last one's. A failure does not stop the render: the disk may
 * have room again later, and the picture may go to another. `warnings` must not be in use meanwhile. */
void checkpoint_report(checkpoint *c, rutile_status status, const rutile_error *error);

void checkpoint_close(checkpoint *c);

#endif
