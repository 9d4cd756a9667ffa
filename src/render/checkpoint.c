/* Opening, validating and saving a checkpoint file. */
#include "render/checkpoint.h"

#include "base/error.h"
#include "base/file.h"
#include "base/os/file_info.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WARNING_SIZE = 1024 };

static void call_on_warning(const checkpoint *c, const char *message) {
    if (c->desc->on_warning) c->desc->on_warning(message, c->desc->user);
}

static void warn(const checkpoint *c, const char *subject, const char *what, const char *why) {
    char message[WARNING_SIZE];
    snprintf(message, sizeof message, "%s: %s%s", subject, what, why);
    warnings_add(c->warnings, "%s", message);
    call_on_warning(c, message);
}

static rutile_status check_same_render(const checkpoint *c, const film *f, rutile_error *error) {
    const film_header *own = c->header, *found = &c->found.header;
    if (!c->found.is_checkpoint) return FAIL(error, RUTILE_BAD_FILE, "is a film, but no checkpoint");
    if (strcmp(found->kernel_id, own->kernel_id) != 0)
        return FAIL(error, RUTILE_BAD_FILE, "is a checkpoint of the kernel %s, and this is %s; it can still be merged",
                    found->kernel_id, own->kernel_id);
    if (found->noise != own->noise)
        return FAIL(error, RUTILE_BAD_FILE, "is a checkpoint of other settings: its noise is %g, and not %g",
                    found->noise, own->noise);
    const char *mismatch = film_header_mismatch(own, f, found, &c->found.film);
    if (!mismatch && f->pixels.channels != c->found.film.pixels.channels)
        mismatch = "another outline, denoising or set of AOVs";
    if (mismatch) return FAIL(error, RUTILE_BAD_FILE, "is a checkpoint of %s", mismatch);
    if (found->shard.index != own->shard.index || MAX(found->shard.count, 1) != MAX(own->shard.count, 1))
        return FAIL(error, RUTILE_BAD_FILE, "is a checkpoint of another shard: %u/%u", found->shard.index,
                    MAX(found->shard.count, 1));
    if (c->found.resume.pass_end > own->samples)
        return FAIL(error, RUTILE_BAD_FILE, "has reached %u samples, which is more than %u", c->found.resume.pass_end,
                    own->samples);
    return RUTILE_OK;
}

/* Why a matching checkpoint cannot be resumed, or NULL. This only happens when more samples are asked for than
 * before. */
static const char *reason_to_start_again(const stored_film *found, const rutile_render_desc *desc,
                                         rutile_window needed) {
    if (adaptive_margin(desc) > 0 && !found->adaptive.running) return "it had too few samples to judge their noise";
    return window_holds(film_window(&found->film), needed) ? NULL : "its margin is too narrow for so many samples";
}

rutile_status checkpoint_lock(checkpoint *c, rutile_error *error) {
    TRY(file_check_writable(c->path, error));
    return file_lock_take(&c->lock, c->path, error);
}

rutile_status checkpoint_open(checkpoint *c, rutile_window needed, film *f, rutile_error *error) {
    TRY(file_lock_take(&c->lock, c->path, error)); /* the file may have appeared since checkpoint_lock */
    file_info info = file_info_of(c->path);
    if (info.type == FILE_MISSING || (info.type == FILE_REGULAR && info.size == 0)) return RUTILE_OK;
    TRY(film_file_read(c->path, &c->found, error));
    if (c->found.is_checkpoint && c->found.resume.pass_end == 0) { /* it has no samples to lose */
        stored_film_free(&c->found);
        return RUTILE_OK;
    }
    TRY(error_at(error, check_same_render(c, f, error), "%s", c->path));
    const char *reason = reason_to_start_again(&c->found, c->desc, needed);
    if (reason) {
        warn(c, c->path, "the render started again, since ", reason);
        stored_film_free(&c->found);
        return RUTILE_OK;
    }
    c->found.film.light_level = f->light_level;
    film_free(f);
    *f = c->found.film;
    c->found.film = (film){0};
    return RUTILE_OK;
}

static rutile_status resume_scheduler(checkpoint *c, scheduler *s, rutile_error *error) {
    const adaptive_state *stored = &c->found.adaptive;
    if (s->adaptive.running) {
        size_t pixels = film_pixel_count(s->job.film);
        s->adaptive.last_test_samples = stored->last_test_samples;
        memcpy(s->adaptive.means, stored->means, pixels * sizeof *stored->means);
        memcpy(s->adaptive.noisy, stored->noisy, pixels);
        memcpy(s->adaptive.running, stored->running, pixels);
    }
    TRY(error_in_file(error, scheduler_resume(s, &c->found.resume, error), "%s", c->path));
    c->is_saved = c->found.header.samples == c->header->samples && c->found.header.is_finished == s->is_done;
    stored_film_free(&c->found);
    return RUTILE_OK;
}

static rutile_status save_first(checkpoint *c, const scheduler *s, rutile_error *error) {
    rutile_error own;
    TRY(checkpoint_copy(c, s, error));
    rutile_status status = checkpoint_save(c, &own);
    if (status == RUTILE_BAD_FILE) return FAIL(error, status, "%s", own.message); /* another render came first */
    checkpoint_report(c, status, &own);
    return RUTILE_OK;
}

rutile_status checkpoint_start(checkpoint *c, scheduler *s, rutile_error *error) {
    if (c->found.is_checkpoint)
        TRY(resume_scheduler(c, s, error));
    else if (!c->lock.is_open)
        TRY(save_first(c, s, error));
    if (c->lock.failure)
        warn(c, c->path,
             "nothing keeps another render from using it, since it cannot be locked: ", strerror(c->lock.failure));
    return RUTILE_OK;
}

rutile_status checkpoint_copy(checkpoint *c, const scheduler *s, rutile_error *error) {
    stored_film now = {*c->header, *s->job.film,          *c->overlays,
                       *c->files,  .is_checkpoint = true, .adaptive = s->adaptive};
    now.header.is_finished = s->is_done;
    c->copied_paths = s->paths_accepted;
    rutile_status status = scheduler_resume_state(s, &now.resume, error);
    if (status == RUTILE_OK) status = film_file_encode(&now, &c->copy, error);
    free(now.resume.missing.items);
    return status;
}

rutile_status checkpoint_save(checkpoint *c, rutile_error *error) {
    TRY(film_file_save_locked(&c->copy, c->path, &c->lock, error));
    c->saved_paths = c->copied_paths;
    c->is_saved = true;
    return RUTILE_OK;
}

void checkpoint_report(checkpoint *c, rutile_status status, const rutile_error *error) {
    c->last_save_worked = status == RUTILE_OK;
    if (status != RUTILE_OK && strcmp(error->message, c->failure.message) != 0) {
        warn(c, "a checkpoint was missed", error->message, "; the render goes on, and tries again");
        c->failure = *error;
    } else if (status == RUTILE_OK && *c->failure.message) {
        char message[WARNING_SIZE];
        snprintf(message, sizeof message, "%s: the checkpoint is being saved again", c->path);
        call_on_warning(c, message);
        c->failure = (rutile_error){0};
    }
}

void checkpoint_close(checkpoint *c) {
    file_lock_release(&c->lock);
    stored_film_free(&c->found);
    free(c->copy.items);
}
