/* The file and the options that make the picture: those of the command line, as the page has changed them. */
#ifndef VIEW_VIEW_OPTIONS_H
#define VIEW_VIEW_OPTIONS_H

#include "json.h"
#include "request.h"

/* What a change makes it necessary to do again. */
typedef enum invalidation { INVALIDATE_FINISH, INVALIDATE_TRACE, INVALIDATE_SCENE } invalidation;

typedef struct view_options {
    char *file;          /* NULL until there is one */
    char *upload_folder; /* that holds it, if it was dropped */
    char *sky_name;      /* if `env` is a dropped file */
    json_t *unused;      /* by their names, the page's options that had no effect on the latest picture; or NULL */
    json_t *pairs;       /* pairs of a name and its text, in order. The texts may be any bytes */
    char *aov;           /* or NULL */
    uint32_t width, height;
} view_options;

view_options view_options_from_command(const request *asked);
void view_options_free(view_options *c);

/* Takes all of the page's change, or else none of it. */
rutile_status view_options_change(view_options *c, json_t *change, invalidation *level, rutile_error *error);

/* A file of a drop becomes the scene, or the sky if it is one. */
void view_options_use_upload(view_options *c, const char *folder, const char *name);

/* False past the last. */
bool view_options_at(const view_options *c, size_t index, const char **name, const char **text);
const char *view_options_get(const view_options *c, const char *wanted);

/* Either those that a scene is opened with, or the rest, which can change without that. */
rutile_settings *view_options_to_settings(const view_options *c, bool for_opening);

/* The options as an object, and the file as the user knows it. */
json_t *view_options_to_json(const view_options *c);
const char *view_options_file_name(const view_options *c);

/* NULL: the picture itself. */
int view_options_aov_number(const char *name);

/* `picture` shows the choices as they are now. */
void view_options_find_unused(view_options *c, rutile_picture *picture, const rutile_scene *scene);

#endif
