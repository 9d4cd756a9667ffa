/* What follows from the light meter's passes: whether a scene needs the studio, its level of light, its exposure, and
 * why a picture is blank. */
#ifndef RENDER_EXPOSURE_H
#define RENDER_EXPOSURE_H

#include "render/film_header.h"
#include "render/meter.h"

/* Each `desc` has its preset applied. */

/* `reference` needs none, unless it is metered or has a threshold of noise. */
bool needs_reading(const rutile_render_desc *desc);

/* True if the scene is from a file, and only the glow of a model could take the studio's place. */
bool needs_emission_test(const rutile_scene *scene, const rutile_render_desc *desc);

/* Whether emissive surfaces light the scene, as its first camera sees it. The render's own view has no say. */
rutile_status measure_emission(light_meter *meter, const rutile_scene *scene, const rutile_render_desc *desc,
                               bool *lights_scene, rutile_error *error);

/* Fills in the reading's `white` and `calls_for_metering`. */
rutile_status measure_white(light_meter *meter, const rutile_scene *scene, staged_scene *staged,
                            rutile_meter_reading *reading, rutile_error *error);

film_exposure exposure_of(const rutile_scene *scene, const rutile_render_desc *desc);

/* Scales the job's own luminances. Without a reading they stay as they are. */
void apply_light_level(film_exposure exposure, bool scales_clamp, job_data *job);

/* If the finished film is all black or empty, adds a warning with the cause. Staging warns of a scene without light. */
void warn_if_blank(light_meter *meter, staged_scene *staged, const film *f);

#endif
