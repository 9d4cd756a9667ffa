/* For test_same_picture.py: render_by_api job|settings|defaults INPUT OUTPUT */
#include <rutile/rutile.h>
#include <stdio.h>
#include <string.h>

static rutile_error error;

static rutile_status by_job(const char *input, const char *output, const rutile_settings *settings) {
    rutile_job_desc job = rutile_job_defaults();
    job.inputs = &input;
    job.outputs = &(rutile_output){.path = output};
    job.input_count = job.output_count = 1;
    job.settings = settings;
    return rutile_job_run(&job, &error);
}

/* Without settings, it uses nothing but the default descriptions. */
static rutile_status step_by_step(const char *input, const char *output, const rutile_settings *settings) {
    rutile_scene *scene;
    rutile_picture *picture = NULL;
    rutile_render_desc render = rutile_render_defaults();
    rutile_finish_desc finish = rutile_finish_defaults();
    render.width = 16, render.height = 12, render.device = "cpu";
    rutile_status status =
        settings ? rutile_scene_open(input, settings, &scene, &error) : rutile_scene_load(input, NULL, &scene, &error);
    if (status == RUTILE_OK && settings) {
        rutile_settings_fill_render(rutile_scene_settings(scene), &render);
        rutile_settings_fill_finish(rutile_scene_settings(scene), &finish);
    }
    if (status == RUTILE_OK) status = rutile_render(scene, &render, &picture, &error);
    if (status == RUTILE_OK) status = rutile_picture_write(picture, output, &finish, &error);
    rutile_picture_destroy(picture);
    rutile_scene_destroy(scene);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    rutile_settings *settings = NULL;
    bool has_failed =
        rutile_settings_create(&settings, &error) || rutile_settings_set(settings, "size", "16x12", &error) ||
        rutile_settings_set(settings, "device", "cpu", &error) ||
        (strcmp(argv[1], "job") == 0 ? by_job : step_by_step)(argv[2], argv[3],
                                                              strcmp(argv[1], "defaults") == 0 ? NULL : settings);
    if (has_failed) fprintf(stderr, "%s\n", error.message);
    rutile_settings_destroy(settings);
    return has_failed;
}
