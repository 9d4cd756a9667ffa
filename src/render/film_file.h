/* Reading and writing .film files, which hold a checkpoint, a shard or a whole film. */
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
    film film;            /* the header's band of rows; a checkpoint adds a margin */
    raster_list overlays; /* cover the header's whole window */
    finish_files files;   /* the backplate covers that window too */
    bool is_checkpoint;   /* only then are the next two fields set */
    resume_state resume;
    adaptive_state adaptive; /* only `last_test_samples` and the arrays */
} stored_film;

/* Free `stored` also after a failure. Memory use is proportional to the size of the file. */
rutile_status film_file_read(const char *path, stored_film *stored, rutile_error *error);
void stored_film_free(stored_film *stored);

typedef ARRAY(uint8_t) film_bytes;

/* Writing is split into encoding and saving, since only encoding needs the film to stay unchanged. Encoding replaces
 * the contents of `bytes`. */
rutile_status film_file_encode(const stored_film *stored, film_bytes *bytes, rutile_error *error);
rutile_status film_file_save(film_bytes *bytes, const char *path, rutile_error *error);
rutile_status film_file_save_locked(film_bytes *bytes, const char *path, file_lock *lock, rutile_error *error);

#endif
