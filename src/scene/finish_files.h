/* The contents of the files that finishing needs: a backplate and a LUT. They are read with the scene, so that a bad
 * one fails before tracing. Each picture has a copy, which its film stores. */
#ifndef SCENE_FINISH_FILES_H
#define SCENE_FINISH_FILES_H

#include "scene/backplate.h"
#include "scene/color_lut.h"

/* A name is the value of the field of rutile_finish_desc that stands for these contents, or NULL if there are none. */
typedef struct finish_files {
    char *backplate_name, *lut_name;
    backplate backplate; /* a scene's is the whole photograph, and a picture's is fitted to its window */
    color_lut lut;
} finish_files;

/* Each makes `copy`, which must be freed also after a failure. The second fits the backplate as backplate_fit does. */
rutile_status finish_files_copy(const finish_files *files, finish_files *copy, rutile_error *error);
rutile_status finish_files_fit(const finish_files *files, uint32_t frame_width, uint32_t frame_height,
                               rutile_window window, uint32_t threads, finish_files *copy, rutile_error *error);

void finish_files_free(finish_files *files);

#endif
