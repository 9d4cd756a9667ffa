#include "render/id_mattes.h"

#include "base/error.h"
#include "render/part_labels.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct matte_counting {
    const rutile_scene *scene;
    part_labels labels;
    id_matte *mattes;
    uint32_t (*part_names)[MATTE_KINDS]; /* of each part. Its material's is NONE if the file gives that no name */
    uint32_t *duplicate_names;           /* of each material of `numbered`, for the parts that lack one */
    arena memory;
    atomic_bool lacks_memory;
} matte_counting;

/* ---- Names ---- */

/* Finds the name's index in a matte, and adds it if it is new. False when memory runs out. */
static bool index_of_name(matte_counting *c, int kind, const char *name, uint32_t *index) {
    name_list *names = &c->mattes[kind].names;
    uint32_t *known = arena_memo(&c->memory, kind, name, strlen(name) + 1, sizeof *known); /* the index plus 1 */
    if (!known || (*known == 0 && !names_add(names, name))) return false;
    if (*known == 0) *known = (uint32_t)names->count;
    *index = *known - 1;
    return true;
}

static const char *material_name(const rutile_scene *scene, rutile_id material) {
    const char *name = material == RUTILE_NONE ? NULL : scene_material(scene, material)->name;
    return name && *name ? name : NULL;
}

/* A material without a name is called by its number in the id AOV. */
static bool name_duplicates(matte_counting *c) {
    for (size_t i = 0; i < c->labels.numbered.duplicates.count; i++) {
        rutile_id original = c->labels.numbered.duplicates.items[i].original;
        char numbered[32] = "default";
        if (original != RUTILE_NONE) snprintf(numbered, sizeof numbered, "material_%u", original + 1);
        if (!index_of_name(c, MATTE_OF_MATERIALS, material_name(c->scene, original) ?: numbered,
                           &c->duplicate_names[i]))
            return false;
    }
    return true;
}

/* As for a mask, a part keeps the name of its file's material when it is given another. */
static bool find_names(matte_counting *c) {
    const scene_part *parts = c->labels.parts->all.items;
    c->part_names = arena_allocate(&c->memory, c->labels.parts->all.count + 1, sizeof *c->part_names);
    c->duplicate_names =
        arena_allocate(&c->memory, c->labels.numbered.duplicates.count + 1, sizeof *c->duplicate_names);
    if (!c->part_names || !c->duplicate_names) return false;
    bool lacks_material_name = false;
    for (size_t i = 0; i < c->labels.parts->all.count; i++) {
        const scene_part *whole = &parts[parts[i].first_piece];
        const char *material = material_name(c->scene, whole->material);
        lacks_material_name |= !material;
        c->part_names[i][MATTE_OF_MATERIALS] = NONE;
        if (!index_of_name(c, MATTE_OF_PARTS, whole->name, &c->part_names[i][MATTE_OF_PARTS]) ||
            (material && !index_of_name(c, MATTE_OF_MATERIALS, material, &c->part_names[i][MATTE_OF_MATERIALS])))
            return false;
    }
    return !lacks_material_name || name_duplicates(c);
}

/* NONE if the ray hit no part. */
static uint32_t name_of_hit(const matte_counting *c, int kind, const first_hit *hit) {
    const scene_part *part = part_of_hit(&c->labels, hit);
    if (!part) return NONE;
    const staged_scene *staged = &c->labels.labelled.staged;
    uint32_t name = c->part_names[part - c->labels.parts->all.items][kind];
    return name != NONE ? name : c->duplicate_names[duplicate_of_triangle(&c->labels.numbered, staged, hit->triangle)];
}

/* ---- Counting ---- */

static int compare_shares(const void *first, const void *second) {
    const matte_share *a = first, *b = second;
    if (a->coverage != b->coverage) return a->coverage > b->coverage ? -1 : 1;
    return a->name < b->name ? -1 : a->name > b->name;
}

/* Counts the hits of each name in `coverage`, with the most first. Returns the number of shares. */
static uint32_t rank_names(const matte_counting *c, int kind, const first_hit *hits, uint32_t count,
                           matte_share *shares) {
    uint32_t ranks = 0;
    for (const first_hit *hit = hits; hit < hits + count; hit++) {
        uint32_t name = name_of_hit(c, kind, hit), i = 0;
        if (name == NONE) continue;
        while (i < ranks && shares[i].name != name) i++;
        if (i == ranks) shares[ranks++] = (matte_share){name, 0};
        shares[i].coverage++;
    }
    qsort(shares, ranks, sizeof *shares, compare_shares);
    matte_share *last = &shares[MAX_MATTE_RANKS - 1];
    for (; ranks > MAX_MATTE_RANKS; ranks--) *last = (matte_share){NONE, last->coverage + shares[ranks - 1].coverage};
    return ranks;
}

static void count_pixel(void *context, size_t pixel, const first_hit *hits, uint32_t count) {
    matte_counting *c = context;
    for (int kind = 0; kind < MATTE_KINDS; kind++) {
        matte_share shares[MAX_RETRACED_SAMPLES];
        uint32_t ranks = rank_names(c, kind, hits, count, shares);
        matte_row *row = &c->mattes[kind].rows[pixel / c->mattes[kind].width];
        if (!ARRAY_RESERVE(*row, ranks)) {
            c->lacks_memory = true;
            return;
        }
        c->mattes[kind].pixels[pixel] = (matte_pixel){(uint32_t)row->count, ranks};
        for (uint32_t i = 0; i < ranks; i++)
            row->items[row->count++] = (matte_share){shares[i].name, shares[i].coverage / (float)count};
    }
}

static bool allocate_matte(const film *f, id_matte *matte) {
    matte->width = f->pixels.window.width;
    matte->height = f->pixels.window.height;
    matte->rows = array_zeroed(matte->height, sizeof *matte->rows);
    matte->pixels = array_zeroed(film_pixel_count(f), sizeof *matte->pixels);
    return matte->rows && matte->pixels;
}

static rutile_status count_all(matte_counting *c, retrace_job *job, rutile_error *error) {
    for (int kind = 0; kind < MATTE_KINDS; kind++)
        if (!allocate_matte(job->film, &c->mattes[kind])) return FAIL_MEMORY(error);
    TRY(part_labels_create(c->scene, job->desc, &c->labels, error));
    if (!find_names(c)) return FAIL_MEMORY(error);
    TRY(retrace(job, &(retrace_pass){&c->labels.labelled.staged, MAX_RETRACED_SAMPLES, false, count_pixel, c}, error));
    return c->lacks_memory ? FAIL_MEMORY(error) : RUTILE_OK;
}

rutile_status id_mattes_trace(retrace_job *job, const rutile_scene *scene, id_matte mattes[MATTE_KINDS],
                              rutile_error *error) {
    matte_counting c = {.scene = scene, .mattes = mattes};
    rutile_status status = count_all(&c, job, error);
    part_labels_free(&c.labels);
    arena_free(&c.memory);
    return status;
}

void id_matte_free(id_matte *matte) {
    for (uint32_t y = 0; matte->rows && y < matte->height; y++) free(matte->rows[y].items);
    free(matte->rows);
    free(matte->pixels);
    names_free(&matte->names);
    *matte = (id_matte){0};
}
