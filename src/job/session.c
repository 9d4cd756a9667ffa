/* The public functions that render one picture, alone or in a session. */
#include "job/session.h"

#include "base/error.h"
#include "base/processor.h"
#include "finish/oidn.h"
#include "job/denoising.h"
#include "job/subject_defaults.h"
#include "scene/descs.h"
#include "scene/scene.h"
#include "settings/defaults.h"

#include <stdlib.h>

rutile_status rutile_session_create(rutile_session **session, rutile_error *error) {
    *session = NULL;
    TRY(processor_check(error));
    *session = calloc(1, sizeof **session);
    if (!*session) return FAIL_MEMORY(error);
    (*session)->is_persistent = true;
    return RUTILE_OK;
}

void rutile_session_destroy(rutile_session *session) {
    if (!session) return;
    session_close(session);
    free(session);
}

void rutile_session_hold(rutile_session *session, const rutile_scene *scene) {
    part_labels_free(&session->held_labels);
    stage_cache_hold(&session->held, scene);
    session->held_emission_lights_scene = RUTILE_AUTO;
}

rutile_status session_trace(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                            rutile_picture **picture, rutile_error *error) {
    *picture = NULL;
    COMPLETE_DESC(render, desc, render);
    bool lacks_denoiser;
    TRY(subject_defaults_apply(scene, &render, &lacks_denoiser, error));
    rutile_status status = render_scene(session ?: &(rutile_session){0}, scene, &render, picture, error);
    if (*picture && lacks_denoiser) picture_warn_not_denoised(*picture, "draft");
    return status;
}

rutile_status session_stage(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                            staged_render *staged, rutile_error *error) {
    *staged = (staged_render){0};
    rutile_render_desc render = *desc;
    bool lacks_denoiser;
    TRY(subject_defaults_apply(scene, &render, &lacks_denoiser, error));
    TRY(render_stage(session, scene, &render, staged, error));
    if (lacks_denoiser) picture_warn_not_denoised(staged->picture, "draft");
    return RUTILE_OK;
}

rutile_status rutile_session_render(rutile_session *session, const rutile_scene *scene, const rutile_render_desc *desc,
                                    rutile_picture **picture, rutile_error *error) {
    *picture = NULL;
    COMPLETE_DESC(render, desc, render);
    TRY(session_trace(session, scene, &render, picture, error));
    if (!*picture || render.preview) return RUTILE_OK;
    rutile_status status = rutile_picture_denoise(*picture, render.threads, error);
    if (status == RUTILE_OK) return status;
    picture_destroy(*picture);
    *picture = NULL;
    return status;
}

rutile_status rutile_session_map_surfaces(rutile_session *session, const rutile_render_desc *desc,
                                          rutile_surface_map **map, rutile_error *error) {
    *map = NULL;
    if (!session->held.scene) return FAIL(error, RUTILE_BAD_ARGUMENT, "to map surfaces, the session must hold a scene");
    COMPLETE_DESC(render, desc, render);
    TRY(subject_defaults_apply(session->held.scene, &render, &(bool){0}, error));
    rutile_status status = render_map_surfaces(session, &render, map, error);
    if (status == RUTILE_OK) return status;
    surface_map_destroy(*map);
    *map = NULL;
    return status;
}

rutile_status rutile_render(const rutile_scene *scene, const rutile_render_desc *desc, rutile_picture **picture,
                            rutile_error *error) {
    return rutile_session_render(NULL, scene, desc, picture, error);
}

rutile_status rutile_picture_denoise(rutile_picture *picture, uint32_t threads, rutile_error *error) {
    return rutile_picture_denoise_preview(picture, threads, false, NULL, NULL, error);
}

rutile_status rutile_picture_denoise_preview(rutile_picture *picture, uint32_t threads, bool is_quick,
                                             bool (*goes_on)(void *user), void *user, rutile_error *error) {
    bool is_left = picture->header.wants_denoising && picture->header.shard.count == 0 && !picture->denoised.rgba;
    if (!is_left || oidn_check(NULL) != RUTILE_OK) return RUTILE_OK;
    return picture_denoise_in_haste(picture, threads, (denoise_haste){is_quick, goes_on, user}, error);
}
