/* Where a model that is opened through the library may read. */
#include "support/scratch.h"

#include <rutile/rutile.h>

#include <string.h>
#include <sys/stat.h>

static const char *write_model(void) {
    static const char model[] = "mtllib ../other/a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    assert_int_equal(mkdir(scratch_path("own"), 0700), 0);
    assert_int_equal(mkdir(scratch_path("other"), 0700), 0);
    scratch_write("other/a.mtl", "newmtl a\n", 9);
    return scratch_write("own/model.obj", model, strlen(model));
}

/* Destroys the scene. */
static bool was_refused(rutile_scene *scene) {
    const rutile_scene_info *info;
    assert_ok(rutile_scene_describe(scene, &info, &test_error));
    bool is_refused = info->warning_count > 0;
    if (is_refused) assert_non_null(strstr(info->warnings[0], "--allow-path"));
    rutile_scene_destroy(scene);
    return is_refused;
}

TEST(the_option_opens_a_folder) {
    const char *path = write_model();
    rutile_settings *settings;
    rutile_scene *scene;
    assert_ok(rutile_settings_create(&settings, &test_error));
    assert_ok(rutile_scene_open(path, settings, &scene, &test_error));
    assert_true(was_refused(scene));
    assert_ok(rutile_settings_set(settings, "allow-path", scratch_path("other"), &test_error));
    assert_ok(rutile_scene_open(path, settings, &scene, &test_error));
    assert_false(was_refused(scene));
    assert_ok(rutile_scene_open_within(scratch_path("own"), path, settings, &scene, &test_error));
    assert_false(was_refused(scene));
    rutile_settings_destroy(settings);
}

TEST(so_does_the_description_of_a_load) {
    const char *path = write_model(), *allowed[] = {scratch_path("other"), NULL};
    for (int is_allowed = 0; is_allowed < 2; is_allowed++) {
        rutile_load_desc load = {.struct_size = sizeof load, .allowed_paths = is_allowed ? allowed : NULL};
        rutile_scene *scene;
        assert_ok(rutile_scene_load(path, &load, &scene, &test_error));
        assert_int_equal(was_refused(scene), !is_allowed);
        assert_ok(rutile_scene_create(&scene, &test_error));
        assert_ok(rutile_scene_add_model(scene, path, &load, &(rutile_id){0}, &test_error));
        assert_int_equal(was_refused(scene), !is_allowed);
    }
}
