/* Checkpoints: a film and the scheduler's resume state in a locked .film file, from which an interrupted render
 * continues. */
#ifndef RENDER_CHECKPOINT_H
#define RENDER_CHECKPOINT_H

#include "render/film_file.h"

/* The caller fills in the first six fields. What they point at must outlive the checkpoint. */
typedef struct checkpoint {
    const char *path;
    const rutile_render_desc *desc;
    const film_header *header;
    const raster_list *overlays;
    const finish_files *files;
    warning_list *warnings;
    file_lock lock;
    stored_film found;                  /* read from the file; `is_checkpoint` is false for a fresh render */
    film_bytes copy;                    /* the encoded file, from checkpoint_copy */
    uint64_t copied_paths, saved_paths; /* `paths_accepted` at the last copy and the last save */
    bool is_saved;                      /* the file holds this render as it was at `saved_paths` */
    bool last_save_worked;              /* false before the first save */
    rutile_error failure;               /* the last failure reported; cleared by a successful save */
} checkpoint;

/* Call before any work. Locks the file, and fails if it cannot be written or another render is using it. */
rutile_status checkpoint_lock(checkpoint *c, rutile_error *error);

/* Reads the file if it exists, and fails if it belongs to another render. If the render can resume from it, the stored
 * film, which covers at least `needed`, replaces the empty film `f`. */
rutile_status checkpoint_open(checkpoint *c, rutile_window needed, film *f, rutile_error *error);

/* Call straight after scheduler_open. Restores the scheduler's state or, without a file, saves the empty film so that
 * there is a file to lock. */
rutile_status checkpoint_start(checkpoint *c, scheduler *s, rutile_error *error);

static inline bool checkpoint_is_stale(const checkpoint *c, const scheduler *s) {
    return !c->is_saved || c->saved_paths != s->paths_accepted;
}

/* Encodes the film and the scheduler's state in memory. The film must hold exactly the accepted units, and nobody may
 * write to it meanwhile. */
rutile_status checkpoint_copy(checkpoint *c, const scheduler *s, rutile_error *error);

/* Writes the last checkpoint_copy to the file. */
rutile_status checkpoint_save(checkpoint *c, rutile_error *error);

/* Reports the outcome of a save, if that differs from the last one's. A failure does not stop the render: the disk may
 * have room again later, and the picture may go to another disk. `warnings` must not be in use meanwhile. */
void checkpoint_report(checkpoint *c, rutile_status status, const rutile_error *error);

void checkpoint_close(checkpoint *c);

#endif
