/* Tracing a picture, for a caller that will denoise it later. */
#ifndef JOB_SESSION_H
#define JOB_SESSION_H

#include "render/render.h"

/* rutile_session_render, but it leaves the denoising to rutile_picture_denoise. `session` may be NULL. */
rutile_status session_trace(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                            rutile_picture **picture, rutile_error *error);

/* Its first step: render_stage with the subject's defaults. */
rutile_status session_stage(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                            staged_render *staged, rutile_error *error);

#endif
