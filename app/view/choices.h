/* The file and the options that make the picture: those of the command line, as the page has changed them. */
#ifndef VIEW_CHOICES_H
#define VIEW_CHOICES_H

#include "json.h"
#include "request.h"

/* What a change makes it necessary to do again. */
typedef enum upheaval { UPHEAVAL_FINISH, UPHEAVAL_TRACE, UPHEAVAL_SCENE } upheaval;

typedef struct choices {
    char *file;        /* NULL until there is one */
    char *drop_folder; /* that holds it, if it was dropped */
    char *sky_name;    /* if `env` is a dropped file */
    json_t *unused;    /* by their names, the page's options that had no effect on the latest picture; or NULL */
    json_t *options;   /* pairs of a name and its text, in order. The texts may be any bytes */
    char *aov;         /* or NULL */
    uint32_t width, height;
} choices;

choices choices_of_command(const request *asked);
void choices_free(choices *c);

/* Takes all of the page's change, or else none of it. */
rutile_status choices_change(choices *c, json_t *change, upheaval *how_much, rutile_error *error);

/* A file of a drop becomes the scene, or the sky if it is one. */
void choices_take_drop(choices *c, const char *folder, const char *name);

/* False past the last. */
bool choices_option(const choices *c, size_t index, const char **name, const char **text);
const char *choices_text(const choices *c, const char *wanted);

/* Either those that a scene is opened with, or the rest, which can change without that. */
rutile_settings *choices_settings(const choices *c, bool for_opening);

/* The options as an object, and the file as the user knows it. */
json_t *choices_shown(const choices *c);
const char *choices_file_name(const choices *c);

/* NULL: the picture itself. */
int choices_aov_number(const char *name);

/* `picture` shows the choices as they are now. */
void choices_find_unused(choices *c, rutile_picture *picture, const rutile_scene *scene);

#endif
