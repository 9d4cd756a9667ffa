/* The file and the options of the viewer's picture: those of the command line, with the page's changes. */
#ifndef VIEW_VIEW_OPTIONS_H
#define VIEW_VIEW_OPTIONS_H

#include "json.h"
#include "request.h"

enum { THE_PICTURE = -1 }; /* in place of a rutile_aov */

/* How much a change invalidates: only the finishing, also the tracing, or also the loaded scene. */
typedef enum invalidation { INVALIDATE_FINISH, INVALIDATE_TRACE, INVALIDATE_SCENE } invalidation;

typedef struct view_options {
    char *file;          /* NULL until there is one */
    char *upload_folder; /* the folder that holds `file`, if it was uploaded */
    char *sky_name;      /* the name to show, if `env` is an uploaded file */
    json_t *unused;      /* the page's options that had no effect on the latest picture, as keys; or NULL */
    json_t *pairs;       /* [name, value] pairs, in order; a value may be any bytes */
    char *aov;           /* or NULL */
    uint32_t width, height;
} view_options;

view_options view_options_from_command(const request *asked);
void view_options_free(view_options *c);

/* Applies a change from the page atomically: if any part is invalid, nothing changes. */
rutile_status view_options_change(view_options *c, json_t *change, invalidation *level, rutile_error *error);

/* Makes an uploaded file the scene, or the sky if it is an HDR or EXR image. */
void view_options_use_upload(view_options *c, const char *folder, const char *name);

/* Gets the option at `index`. Returns false past the last. */
bool view_options_at(const view_options *c, size_t index, const char **name, const char **text);
const char *view_options_get(const view_options *c, const char *wanted);

/* With `for_opening`, the options that the scene is loaded with. Otherwise the rest, which can change without a
 * reload. */
rutile_settings *view_options_to_settings(const view_options *c, bool for_opening);

/* For display: the options as a JSON object, and the file's name without the upload's folder. */
json_t *view_options_to_json(const view_options *c);
const char *view_options_file_name(const view_options *c);

/* The rutile_aov with that name, or THE_PICTURE for NULL. */
int view_options_aov_number(const char *name);

/* Fills in `unused`. `picture` must have been rendered with the current options. */
void view_options_find_unused(view_options *c, rutile_picture *picture, const rutile_scene *scene);

#endif
