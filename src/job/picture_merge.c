/* The public functions that merge stored films into a picture. */
#include "base/parallel.h"
#include "base/processor.h"
#include "finish/oidn.h"
#include "job/denoising.h"
#include "job/picture_files.h"
#include "render/merge.h"
#include "scene/descs.h"
#include "settings/defaults.h"
#include "settings/settings.h"

#include <stdlib.h>

static rutile_status check_film_allows(const rutile_picture *picture, const setting_values *asked,
                                       rutile_error *error) {
    const film *f = &picture->film;
    if (asked->render.transparent != RUTILE_AUTO && (asked->render.transparent == RUTILE_ON) != f->is_transparent)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "was rendered with %s, and cannot take this background",
                    f->is_transparent ? "a transparent background" : "the sky behind it");
    if (asked->finish.outline.enabled && !film_holds(f, RUTILE_AOV_ID))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "cannot be outlined: it was rendered without an outline or the id AOV");
    if (picture->header.wants_denoising && !film_holds(f, RUTILE_AOV_ALBEDO))
        return FAIL(error, RUTILE_BAD_ARGUMENT,
                    "cannot be denoised: it was rendered without denoising or the albedo AOV");
    return RUTILE_OK;
}

static rutile_status meter_as_asked(rutile_picture *picture, rutile_switch meter, rutile_error *error) {
    film_exposure *exposure = &picture->header.exposure;
    if (meter == RUTILE_ON && !exposure->has_reading)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "cannot be metered: it was rendered without a reading of its light");
    if (meter != RUTILE_AUTO) exposure->outputs = meter == RUTILE_ON ? METERED_ALL : METERED_NONE;
    picture->stats.metered_stops = metered_stops(*exposure, false);
    return RUTILE_OK;
}

static rutile_status take_files(rutile_picture *picture, const rutile_finish_desc *finish, rutile_error *error) {
    chosen_files chosen;
    finish_files taken = {0};
    rutile_status status = picture_choose_files(picture, finish, &chosen, error);
    if (status == RUTILE_OK) status = finish_files_copy(&chosen.files, &taken, error);
    finish_files_free(&chosen.read);
    finish_files_free(&picture->files);
    picture->files = taken;
    return status;
}

static rutile_status finish_as_asked(rutile_picture *picture, const char *path, const rutile_settings *settings,
                                     rutile_error *error) {
    film_header *label = &picture->header;
    setting_values asked = {.render = default_render, .finish = default_finish};
    rutile_picture_fill_finish(picture, &asked.finish);
    if (settings) TRY(settings_apply(settings, &asked, error));
    if (asked.render.denoise != RUTILE_AUTO) label->wants_denoising = asked.render.denoise == RUTILE_ON;
    TRY(error_at(error, check_film_allows(picture, &asked, error), "%s", path));
    TRY(error_at(error, meter_as_asked(picture, asked.render.meter, error), "%s", path));
    label->finish = asked.finish;
    picture->threads = thread_count(asked.render.threads);
    TRY(take_files(picture, &asked.finish, error));
    if (asked.render.denoise == RUTILE_ON) TRY(oidn_check(error));
    if (!label->wants_denoising) return RUTILE_OK;
    if (oidn_check(NULL) == RUTILE_OK) return picture_denoise(picture, asked.render.threads, error);
    picture_warn_not_denoised(picture, "film");
    return RUTILE_OK;
}

static rutile_status merge_and_finish(merge_job job, rutile_picture **picture, rutile_error *error) {
    *picture = NULL;
    TRY(processor_check(error));
    rutile_picture *merged = calloc(1, sizeof *merged);
    if (!merged) return FAIL_MEMORY(error);
    const char *path = NULL;
    rutile_status status = merge_films(job, merged, &path, error);
    if (status == RUTILE_OK) status = finish_as_asked(merged, path, job.settings, error);
    if (status == RUTILE_OK)
        *picture = merged;
    else
        picture_destroy(merged);
    return status;
}

rutile_status rutile_picture_merge(const char *const *paths, uint32_t count, const rutile_settings *settings,
                                   rutile_picture **picture, rutile_error *error) {
    return merge_and_finish((merge_job){paths, count, settings, NULL}, picture, error);
}

rutile_status rutile_picture_merge_finished_as(const char *const *paths, uint32_t count, uint32_t shard,
                                               const rutile_settings *settings, rutile_picture **picture,
                                               rutile_error *error) {
    return merge_and_finish((merge_job){paths, count, settings, &shard}, picture, error);
}

void rutile_picture_fill_finish(const rutile_picture *picture, rutile_finish_desc *desc) {
    rutile_finish_desc finish = picture->header.finish;
    finish.backplate = picture->files.backplate_name;
    finish.lut = picture->files.lut_name;
    desc_copy_out(&finish, desc);
}
