/* The model of a command line: loaded and posed. */
#ifndef APP_MODEL_H
#define APP_MODEL_H

#include "report.h"
#include "request.h"

/* The caller destroys the scene, also after a failure. */
exit_status model_load(const request *asked, rutile_scene **scene);

/* Also reports the scene's warnings. */
exit_status model_describe(rutile_scene *scene, const rutile_scene_info **info);

#endif
