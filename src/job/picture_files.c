#include "job/picture_files.h"

#include "base/error.h"
#include "formats/finish_files.h"

#include <string.h>

static bool is_same_name(const char *a, const char *b) { return a && b && strcmp(a, b) == 0; }

rutile_status picture_choose_files(const rutile_picture *picture, const rutile_finish_desc *finish,
                                   chosen_files *chosen, rutile_error *error) {
    *chosen = (chosen_files){0};
    const finish_files *own = &picture->files;
    bool has_backplate = is_same_name(finish->backplate, own->backplate_name);
    bool has_lut = is_same_name(finish->lut, own->lut_name);
    finish_files whole;
    rutile_status status =
        finish_files_read(has_backplate ? NULL : finish->backplate, has_lut ? NULL : finish->lut, &whole, error);
    if (status == RUTILE_OK)
        status = finish_files_fit(&whole, picture->film.frame_width, picture->film.frame_height, picture->header.window,
                                  picture->threads, &chosen->read, error);
    finish_files_free(&whole);
    const finish_files *of_backplate = has_backplate ? own : &chosen->read, *of_lut = has_lut ? own : &chosen->read;
    chosen->files =
        (finish_files){of_backplate->backplate_name, of_lut->lut_name, of_backplate->backplate, of_lut->lut};
    return status;
}
