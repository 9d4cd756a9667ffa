/* The .film format: a checkpoint, a shard or a whole film. */
#ifndef RENDER_FILM_FILE_H
#define RENDER_FILM_FILE_H

#include "base/file_lock.h"
#include "render/film_header.h"
#include "render/scheduler.h"
#include "scene/raster.h"

#define FILM_ENDING ".film"
#define FILM_MAGIC "\x89RUTFILM"

typedef struct stored_film {
    film_header header;
    film film;            /* the label's band; in a checkpoint, with a margin */
    raster_list overlays; /* of the label's whole window */
    bool is_checkpoint;   /* so it has the next two */
    resume_state resume;
    adaptive_state adaptive; /* only `last_test_samples` and the arrays */
} stored_film;

/* Free it also after a failure. The memory that it takes is in proportion to the size of the file. */
rutile_status film_file_read(const char *path, stored_film *stored, rutile_error *error);
void stored_film_free(stored_film *stored);

typedef ARRAY(uint8_t) film_bytes;

/* Writing has two steps, since only the first needs the film to stand still. It replaces what `bytes` held. */
rutile_status film_file_encode(const stored_film *stored, film_bytes *bytes, rutile_error *error);
rutile_status film_file_save(film_bytes *bytes, const char *path, rutile_error *error);
rutile_status film_file_save_locked(film_bytes *bytes, const char *path, file_lock *lock, rutile_error *error);

#endif
