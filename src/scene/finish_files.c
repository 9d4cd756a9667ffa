#include "scene/finish_files.h"

#include "base/array.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static bool copy_name(const char *name, char **copy) { return !name || (*copy = strdup(name)); }

static rutile_status copy_names_and_lut(const finish_files *files, finish_files *copy, rutile_error *error) {
    *copy = (finish_files){0};
    bool has_memory = copy_name(files->backplate_name, &copy->backplate_name) &&
                      copy_name(files->lut_name, &copy->lut_name) && color_lut_copy(&files->lut, &copy->lut);
    return has_memory ? RUTILE_OK : FAIL_MEMORY(error);
}

rutile_status finish_files_copy(const finish_files *files, finish_files *copy, rutile_error *error) {
    TRY(copy_names_and_lut(files, copy, error));
    copy->backplate = files->backplate;
    copy->backplate.rgb = array_copy(files->backplate.rgb, backplate_bytes(&files->backplate), 1);
    return copy->backplate.rgb || !files->backplate.rgb ? RUTILE_OK : FAIL_MEMORY(error);
}

rutile_status finish_files_fit(const finish_files *files, uint32_t frame_width, uint32_t frame_height,
                               rutile_window window, uint32_t threads, finish_files *copy, rutile_error *error) {
    TRY(copy_names_and_lut(files, copy, error));
    if (!files->backplate.rgb) return RUTILE_OK;
    return backplate_fit(&files->backplate, frame_width, frame_height, window, threads, &copy->backplate, error);
}

void finish_files_free(finish_files *files) {
    free(files->backplate_name);
    free(files->lut_name);
    free(files->backplate.rgb);
    color_lut_free(&files->lut);
    *files = (finish_files){0};
}
