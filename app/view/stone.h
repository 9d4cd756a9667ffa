/* The Stone tab: the tiers of a stone that is made from a cut, its metrics, and the search for a better cut.
 *
 * The stone thread works on copies of the stone, so the preview goes on meanwhile. Metrics are kept by the stone's
 * digest. The page asks for them again whenever the state says that more have been measured. All functions need the
 * viewer's lock. */
#ifndef VIEW_STONE_H
#define VIEW_STONE_H

#include "json.h"

typedef struct viewer viewer;

enum { MAX_MEASUREMENTS = 64 };

typedef struct measurement {
    uint64_t digest;
    json_t *figures; /* as `gem metrics` gives them, or {"error": ...} */
} measurement;

typedef struct stone_search {
    rutile_scene *start; /* NULL unless a search is wanted or under way */
    rutile_id object;
    json_t *asked;
    bool is_cancelled;
    double fraction, seconds_left;
} stone_search;

/* The last search that changed a built-in cut's proportions. Its start still counts as the original. */
typedef struct optimised_cut {
    rutile_scene *start, *result;
    json_t *start_keys; /* the proportions that it changed, as they were */
} optimised_cut;

typedef struct stone_tab {
    rutile_id object;         /* of the stone that was last described */
    rutile_scene *waiting[2]; /* to be measured: the stone, and its original. Either may be NULL */
    uint64_t wanted[2];       /* their digests, also while they are measured */
    double measure_at;        /* when the edits count as having paused */
    measurement measurements[MAX_MEASUREMENTS];
    uint64_t measured_count;
    stone_search search;
    optimised_cut optimised;
} stone_tab;

/* A stone of the viewer's scene. */
typedef struct found_stone {
    uint32_t index;
    rutile_stone_info info;
    json_t *entry; /* its place in the document's objects, borrowed; JSON's null if it comes from an included file */
} found_stone;

/* ---- stone.c ---- */

/* False while the scene is out of date. */
bool stone_scene_is_current(const viewer *v);

/* Finds the stone that is this object of the survey. RUTILE_NONE finds the first. */
rutile_status stone_find(const viewer *v, rutile_id object, found_stone *found, rutile_error *error);

/* The cut that the metrics are compared with. */
const rutile_cut *stone_original(const stone_tab *tab, const rutile_stone_info *stone);

/* These answer the page, whose request names the stone by its `object`. While the scene is out of date they do nothing,
 * and the reply is {"is_pending": true}. */
typedef rutile_status stone_action(viewer *v, const found_stone *stone, json_t *asked, json_t **reply,
                                   rutile_error *error);
rutile_status stone_act(viewer *v, stone_action *act, json_t *asked, json_t **reply, rutile_error *error);

/* Describes the stone, or else the first one, and has it measured. The reply is empty if the scene has none. */
rutile_status stone_describe(viewer *v, json_t *asked, json_t **reply, rutile_error *error);

/* A scene of the stone that was last described, or else of the first; NULL if there is none. */
rutile_scene *stone_copy_shown(const viewer *v);

/* Encodes the stone in the format of `ending`. The caller frees the file's name and its bytes. */
rutile_status stone_encode(const viewer *v, rutile_id object, const char *ending, char **name, void **bytes,
                           size_t *size, rutile_error *error);

json_t *stone_state(const stone_tab *tab);
void stone_tab_free(stone_tab *tab);

/* ---- stone_edits.c ---- */

stone_action stone_set_angle, stone_reset;

/* Gives the stone the cut that a search found, as one undo step. */
rutile_status stone_apply_optimum(viewer *v, const found_stone *stone, const rutile_optimum *optimum,
                                  rutile_error *error);
void optimised_cut_free(optimised_cut *optimised);

/* ---- stone_thread.c ---- */

/* The figures of a stone, borrowed; or NULL. */
json_t *stone_figures(const stone_tab *tab, uint64_t digest);

/* Takes over both copies, and measures them in place of those that were wanted. */
void stone_want_measured(viewer *v, rutile_scene *stone, rutile_scene *original);

stone_action stone_start_search;
void stone_cancel_search(viewer *v);

/* It takes a viewer, and its lock. */
void *stone_thread_run(void *context);

#endif
