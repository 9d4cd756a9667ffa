/* Checks that films are the shards of one render, with none missing or repeated, and joins their bands of rows. */
#include "render/merge.h"

#include "base/error.h"
#include "render/shard_finishing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct merge_state {
    const char *const *paths;
    stored_film *films;
    uint32_t count;
    const rutile_settings *settings;
    const uint32_t *finishing_shard;
    const char **path_of_shard;
    rutile_error *error;
} merge_state;

static uint32_t shard_count(const stored_film *stored) { return MAX(stored->header.shard.count, 1); }

static const char *mismatch(const stored_film *a, const stored_film *b) {
    const char *reason = film_header_mismatch(&a->header, &a->film, &b->header, &b->film);
    if (reason) return reason;
    if (a->header.samples != b->header.samples) return "another number of samples";
    return shard_count(a) != shard_count(b) ? "another number of shards" : NULL;
}

/* Boyer-Moore majority vote: a film of the render that most inputs belong to, so that errors name the odd one out. */
static uint32_t majority_film(const merge_state *m) {
    uint32_t candidate = 0;
    for (uint32_t i = 0, votes = 0; i < m->count; i++) {
        if (votes == 0) candidate = i;
        votes = mismatch(&m->films[candidate], &m->films[i]) ? votes - 1 : votes + 1;
    }
    return candidate;
}

static rutile_status check_same_render(const merge_state *m) {
    for (uint32_t i = 0; i < m->count && m->count > 1; i++)
        if (m->films[i].header.shard.count == 0)
            return FAIL(m->error, RUTILE_BAD_FILE, "%s: is a whole film, and cannot be merged with others",
                        m->paths[i]);
    uint32_t majority = majority_film(m);
    for (uint32_t i = 0; i < m->count; i++) {
        const char *reason = mismatch(&m->films[majority], &m->films[i]);
        if (reason)
            return FAIL(m->error, RUTILE_BAD_FILE, "%s: does not belong with %s: it is of %s", m->paths[i],
                        m->paths[majority], reason);
    }
    return RUTILE_OK;
}

/* The error lists the missing shards, as in "1, 4-7". */
static rutile_status check_none_missing(const merge_state *m, uint32_t shards) {
    enum { LONGEST_RUN = sizeof ", 32768-32768" };
    char list[600] = "";
    uint32_t missing = shards - m->count;
    for (uint32_t first = 0, length = 0; first < shards; first++) {
        if (m->path_of_shard[first]) continue;
        if (length + 2 * LONGEST_RUN > sizeof list) {
            snprintf(list + length, LONGEST_RUN, " and more");
            break;
        }
        uint32_t last = first;
        while (last + 1 < shards && !m->path_of_shard[last + 1]) last++;
        length += (uint32_t)snprintf(list + length, LONGEST_RUN, "%s%u", length > 0 ? ", " : "", first);
        if (last > first) length += (uint32_t)snprintf(list + length, LONGEST_RUN, "-%u", last);
        first = last;
    }
    if (missing == 0) return RUTILE_OK;
    return FAIL(m->error, RUTILE_BAD_FILE, "%s: of the %u shards of its render, %s %s %s missing", m->paths[0], shards,
                missing > 1 ? "shards" : "shard", list, missing > 1 ? "are" : "is");
}

static rutile_status check_full_set(merge_state *m) {
    uint32_t shards = shard_count(&m->films[0]);
    m->path_of_shard = array_zeroed(shards, sizeof *m->path_of_shard);
    if (!m->path_of_shard) return FAIL_MEMORY(m->error);
    for (uint32_t i = 0; i < m->count; i++) {
        const film_header *header = &m->films[i].header;
        const char **known = &m->path_of_shard[header->shard.index];
        if (*known)
            return FAIL(m->error, RUTILE_BAD_FILE, "%s: repeats shard %u/%u, which %s holds", m->paths[i],
                        header->shard.index, shards, *known);
        if (header->shard.count > 0 && !header->is_finished)
            return FAIL(m->error, RUTILE_BAD_FILE, "%s: shard %u/%u is unfinished", m->paths[i], header->shard.index,
                        shards);
        *known = m->paths[i];
    }
    return check_none_missing(m, shards);
}

/* The film whose finishing the picture takes. Of those that agree, it is one with a meter reading if any has one. */
static rutile_status choose_finishing(const merge_state *m, uint32_t *chosen) {
    if (m->finishing_shard) {
        for (*chosen = 0; *chosen < m->count; ++*chosen)
            if (m->films[*chosen].header.shard.index == *m->finishing_shard) return RUTILE_OK;
        return FAIL(m->error, RUTILE_BAD_ARGUMENT, "there is no shard %u to take the finishing from: the last is %u",
                    *m->finishing_shard, m->count - 1);
    }
    *chosen = 0;
    for (uint32_t i = 0; i < m->count && !m->films[*chosen].header.exposure.has_reading; i++) *chosen = i;
    char list[512];
    for (uint32_t i = 0; i < m->count; i++)
        if (i != *chosen &&
            list_finishing_differences(&m->films[*chosen], &m->films[i], m->settings, list, sizeof list))
            return FAIL(m->error, RUTILE_BAD_FILE, "%s: its finishing differs from that of %s, in %s", m->paths[i],
                        m->paths[*chosen], list);
    return RUTILE_OK;
}

static uint32_t with_fewest_channels(const merge_state *m) {
    uint32_t fewest = 0;
    for (uint32_t i = 1; i < m->count; i++)
        if (m->films[i].film.pixels.channels < m->films[fewest].film.pixels.channels) fewest = i;
    return fewest;
}

static bool all_have_mean_normals(const merge_state *m) {
    for (uint32_t i = 0; i < m->count; i++)
        if (!m->films[i].film.mean_normals) return false;
    return true;
}

/* Each shard is freed once it is copied. A film with fewer channels has a prefix of the basic channels of a film with
 * more, and the same channels after those. */
static rutile_status join_bands(const merge_state *m, rutile_window window, film *whole) {
    *whole = m->films[with_fewest_channels(m)].film;
    whole->pixels.window = area_of_window(window);
    size_t basic = film_basic_channels(whole), rest = whole->pixels.channels - basic;
    whole->pixels.sums = array_zeroed(film_pixel_count(whole), whole->pixels.channels * sizeof *whole->pixels.sums);
    whole->counts = array_zeroed(film_pixel_count(whole), sizeof *whole->counts);
    bool has_normals = all_have_mean_normals(m);
    whole->mean_normals = has_normals ? array_zeroed(film_pixel_count(whole), 3 * sizeof *whole->mean_normals) : NULL;
    if (!whole->pixels.sums || !whole->counts || (has_normals && !whole->mean_normals)) return FAIL_MEMORY(m->error);
    for (stored_film *shard = m->films; shard < m->films + m->count; shard++) {
        film *band = &shard->film;
        film_crop(band, film_header_band(&shard->header));
        size_t first = (size_t)(band->pixels.window.y - window.y) * window.width, count = film_pixel_count(band);
        for (size_t i = 0; i < count; i++) {
            uint64_t *to = whole->pixels.sums + (first + i) * whole->pixels.channels;
            const uint64_t *from = band->pixels.sums + i * band->pixels.channels;
            memcpy(to, from, basic * sizeof *to);
            memcpy(to + basic, from + band->pixels.channels - rest, rest * sizeof *to);
        }
        memcpy(whole->counts + first, band->counts, count * sizeof *whole->counts);
        if (has_normals)
            memcpy(whole->mean_normals + 3 * first, band->mean_normals, 3 * count * sizeof *whole->mean_normals);
        film_free(band);
    }
    return RUTILE_OK;
}

static rutile_status merge(merge_state *m, rutile_picture *picture, const char **limiting_path) {
    for (uint32_t i = 0; i < m->count; i++) TRY(film_file_read(m->paths[i], &m->films[i], m->error));
    TRY(check_same_render(m));
    TRY(check_full_set(m));
    uint32_t chosen;
    TRY(choose_finishing(m, &chosen));
    *limiting_path = m->paths[with_fewest_channels(m)];
    picture->header = m->films[chosen].header;
    picture->header.shard = (rutile_shard){0};
    picture->overlays = m->films[chosen].overlays;
    m->films[chosen].overlays = (raster_list){0};
    picture->files = m->films[chosen].files;
    m->films[chosen].files = (finish_files){0};
    TRY(join_bands(m, picture->header.window, &picture->film));
    if (!picture->header.is_finished) warnings_add(&picture->warnings, "%s: its render is unfinished", m->paths[0]);
    snprintf(picture->device, sizeof picture->device, "none");
    picture_describe(picture);
    return RUTILE_OK;
}

rutile_status merge_films(merge_job job, rutile_picture *picture, const char **limiting_path, rutile_error *error) {
    if (job.count == 0) return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no film to merge");
    merge_state m = {job.paths,           array_zeroed(job.count, sizeof *m.films),
                     job.count,           job.settings,
                     job.finishing_shard, .error = error};
    if (!m.films) return FAIL_MEMORY(error);
    rutile_status status = merge(&m, picture, limiting_path);
    for (uint32_t i = 0; i < m.count; i++) stored_film_free(&m.films[i]);
    free(m.films);
    free((void *)m.path_of_shard);
    return status;
}
