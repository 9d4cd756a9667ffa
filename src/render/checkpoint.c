#include "render/checkpoint.h"

#include "base/error.h"
#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static rutile_status check_is_own(const checkpoint *c, const film *f, rutile_error *error) {
    const film_label *own = c->label, *found = &c->found.label;
    if (!c->found.is_checkpoint) return FAIL(error, RUTILE_BAD_FILE, "is a film, but no checkpoint");
    if (strcmp(found->kernel_id, own->kernel_id) != 0)
        return FAIL(error, RUTILE_BAD_FILE, "is a checkpoint of the kernel %s, and this is %s; it can still be merged",
                    found->kernel_id, own->kernel_id);
    if (found->noise != own->noise)
        return FAIL(error, RUTILE_BAD_FILE, "is a checkpoint of other settings: its noise is %g, and not %g",
                    found->noise, own->noise);
    const char *mismatch = label_mismatch(own, f, found, &c->found.film);
    if (!mismatch && f->pixels.channels != c->found.film.pixels.channels)
        mismatch = "another outline, denoising or set of AOVs";
    if (mismatch) return FAIL(error, RUTILE_BAD_FILE, "is a checkpoint of %s", mismatch);
    if (found->shard.index != own->shard.index || MAX(found->shard.count, 1) != MAX(own->shard.count, 1))
        return FAIL(error, RUTILE_BAD_FILE, "is a checkpoint of another shard: %u/%u", found->shard.index,
                    MAX(found->shard.count, 1));
    if (c->found.mark.pass_end > own->samples)
        return FAIL(error, RUTILE_BAD_FILE, "has reached %u samples, which is more than %u", c->found.mark.pass_end,
                    own->samples);
    return RUTILE_OK;
}

/* Only a render to more samples than before can have one. */
static const char *reason_to_start_again(const stored_film *found, const rutile_render_desc *desc,
                                         rutile_window needed) {
    if (adaptive_margin(desc) > 0 && !found->adaptive.running) return "it had too few samples to judge their noise";
    return window_holds(film_window(&found->film), needed) ? NULL : "its margin is too narrow for so many samples";
}

rutile_status checkpoint_open(checkpoint *c, const rutile_render_desc *desc, rutile_window needed, film *f,
                              rutile_error *error) {
    TRY(file_check_writable(c->path, error));
    struct stat facts;
    if (stat(c->path, &facts) != 0 || (S_ISREG(facts.st_mode) && facts.st_size == 0)) return RUTILE_OK;
    TRY(film_file_read(c->path, &c->found, error));
    TRY(error_at(error, check_is_own(c, f, error), "%s", c->path));
    const char *reason = reason_to_start_again(&c->found, desc, needed);
    if (reason) {
        warnings_add(c->warnings, "%s: the render started again, since %s", c->path, reason);
        stored_film_free(&c->found);
        return RUTILE_OK;
    }
    c->found.film.light_level = f->light_level;
    film_free(f);
    *f = c->found.film;
    c->found.film = (film){0};
    return RUTILE_OK;
}

rutile_status checkpoint_resume(checkpoint *c, ledger *l, rutile_error *error) {
    if (!c->found.is_checkpoint) return RUTILE_OK;
    const adaptive_state *stored = &c->found.adaptive;
    if (l->adaptive.running) {
        size_t pixels = film_pixel_count(l->job.film);
        l->adaptive.judged_at = stored->judged_at;
        memcpy(l->adaptive.means, stored->means, pixels * sizeof *stored->means);
        memcpy(l->adaptive.noisy, stored->noisy, pixels);
        memcpy(l->adaptive.running, stored->running, pixels);
    }
    TRY(error_in_file(error, ledger_resume(l, &c->found.mark, error), "%s", c->path));
    c->is_saved = c->found.label.samples == c->label->samples && c->found.label.is_finished == l->is_done;
    stored_film_free(&c->found);
    return RUTILE_OK;
}

rutile_status checkpoint_copy(checkpoint *c, const ledger *l, rutile_error *error) {
    stored_film now = {*c->label, *l->job.film, *c->overlays, .is_checkpoint = true, .adaptive = l->adaptive};
    now.label.is_finished = l->is_done;
    c->copied_paths = l->paths_accepted;
    rutile_status status = ledger_bookmark(l, &now.mark, error);
    if (status == RUTILE_OK) status = film_file_encode(&now, &c->copy, error);
    free(now.mark.owed.items);
    return status;
}

rutile_status checkpoint_save(checkpoint *c, rutile_error *error) {
    TRY(film_file_save(&c->copy, c->path, error));
    c->saved_paths = c->copied_paths;
    c->is_saved = true;
    return RUTILE_OK;
}

void checkpoint_close(checkpoint *c) {
    stored_film_free(&c->found);
    free(c->copy.items);
}
