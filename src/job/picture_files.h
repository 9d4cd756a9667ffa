/* Finds the backplate and the LUT with which a picture is to be finished. */
#ifndef JOB_PICTURE_FILES_H
#define JOB_PICTURE_FILES_H

#include "render/picture.h"

typedef struct chosen_files {
    finish_files files; /* borrowed from the picture, or from `read` */
    finish_files read;
} chosen_files;

/* Gives the files that `finish` names. The picture's own copy serves for a name that it has, and any other file is
 * read. Free `chosen->read` also after a failure. */
rutile_status picture_choose_files(const rutile_picture *picture, const rutile_finish_desc *finish,
                                   chosen_files *chosen, rutile_error *error);

#endif
