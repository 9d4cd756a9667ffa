#include "model.h"

exit_status model_load(const request *asked, rutile_scene **scene) {
    rutile_error error;
    return checked(rutile_scene_open(asked->input, asked->settings, scene, &error), &error);
}

exit_status model_describe(rutile_scene *scene, const rutile_scene_info **info) {
    rutile_error error;
    TRY(checked(rutile_scene_describe(scene, info, &error), &error));
    report_warnings((*info)->warnings, (*info)->warning_count);
    return EXIT_DONE;
}
