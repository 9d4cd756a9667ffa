/* The options that the page may change, what a change invalidates, and the settings that a tree and the viewer's own
 * options give. */
#ifndef VIEW_VIEW_OPTIONS_H
#define VIEW_VIEW_OPTIONS_H

#include "view/document/document.h"

enum { THE_PICTURE = -1 }; /* in place of a rutile_aov */

/* How much a change invalidates: only the finishing, also the tracing, or also the loaded scene. */
typedef enum invalidation { INVALIDATE_FINISH, INVALIDATE_TRACE, INVALIDATE_SCENE } invalidation;

/* What the viewer is asked for that no scene file holds. */
typedef struct view_options {
    json_t *flags; /* those that do not shape the picture, but for "device" */
    char *device;  /* or NULL */
    char *aov;     /* or NULL */
    uint32_t width, height;
    bool wants_surfaces;
} view_options;

/* Puts each of the command line's options but "edit" in `*tree`, or else in the result. */
view_options view_options_from_command(const rutile_settings *settings, json_t **tree);
void view_options_free(view_options *c);

/* Applies a change from the page, or else nothing. `*level` leaves out what the change does to `*tree`. */
rutile_status view_options_change(view_options *c, const document *d, json_t *change, json_t **tree,
                                  invalidation *level, rutile_error *error);

/* Sets one option that the page may change, or removes it if `text` is NULL. */
rutile_status tree_change_option(json_t **tree, const char *name, const char *text, rutile_error *error);

/* Copies to `*tree` the options that were chosen for `from` and that suit any file. */
void tree_carry_options(json_t **tree, const document *from);

invalidation invalidation_between(const document *d, json_t *old, json_t *next);

/* The tree that the preview's scene is loaded with. It lacks the changes that need no loading. */
json_t *tree_for_loading(const document *d, json_t *tree);

/* The flags of the command for `tree`. */
json_t *view_flags(const view_options *c, const document *d, json_t *tree);

/* Settings with those flags, and with the changes that tree_for_loading leaves out. */
rutile_settings *view_settings(const view_options *c, const document *d, json_t *tree);
rutile_settings *view_live_settings(const view_options *c, const document *d);

/* The names, as an object's keys, of the page's options that had no effect on the picture of the present tree. */
json_t *view_unused_options(const view_options *c, const document *d, rutile_picture *picture,
                            const rutile_scene *scene);

/* The rutile_aov with that name, or THE_PICTURE for NULL. */
int view_options_aov_number(const char *name);

#endif
