/* The library in a program that has threads, and a locale, of its own. */
#include "support/renders.h"
#include "support/scratch.h"

#include "base/parallel.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLE(name) SOURCE_FOLDER "/tests/fuzz/seeds/" name

static const char *const paths[] = {SAMPLE("things.toml"),  SAMPLE("stones.toml"),  SAMPLE("lettering.toml"),
                                    SAMPLE("based.toml"),   SAMPLE("ascii.ply"),    SAMPLE("everything.gltf"),
                                    SAMPLE("ascii.stl"),    SAMPLE("textured.obj"), SAMPLE("box.asc"),
                                    SAMPLE("objects.json"), SAMPLE("box.gcs"),      SAMPLE("objects.cfg")};

enum { FILES = COUNT_OF(paths) };

typedef struct result {
    char film_hash[32];
    rutile_error error;
} result;

/* cmocka's assertions are for one thread. */
static void render_file(void *results, size_t index) {
    static const char *const options[][2] = {{"size", "16x12"}, {"samples", "2"},   {"quality", "reference"},
                                             {"env", "cosine"}, {"device", "cpu"},  {"threads", "2"},
                                             {"time", "0.25"},  {"exposure", "0.5"}};
    result *own = (result *)results + index;
    rutile_settings *settings = NULL;
    rutile_scene *scene = NULL;
    rutile_picture *picture = NULL;
    rutile_status status = rutile_settings_create(&settings, &own->error);
    for (size_t i = 0; i < COUNT_OF(options) && !status; i++)
        status = rutile_settings_set(settings, options[i][0], options[i][1], &own->error);
    if (!status && !rutile_scene_open(paths[index % FILES], settings, &scene, &own->error)) {
        rutile_render_desc desc = rutile_render_defaults();
        rutile_settings_fill_render(rutile_scene_settings(scene), &desc);
        if (!rutile_render(scene, &desc, &picture, &own->error))
            snprintf(own->film_hash, sizeof own->film_hash, "%s", rutile_picture_stats(picture)->film_hash);
    }
    rutile_picture_destroy(picture);
    rutile_scene_destroy(scene);
    rutile_settings_destroy(settings);
}

static void check_films(uint32_t threads) {
    static result usual[FILES], results[2 * FILES];
    if (!*usual->film_hash) parallel_for(1, FILES, render_file, usual);
    size_t count = threads > 1 ? 2 * FILES : FILES;
    memset(results, 0, sizeof results);
    parallel_for(threads, count, render_file, results);
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(results[i].error.message, "");
        assert_string_equal(results[i].film_hash, usual[i % FILES].film_hash);
    }
}

TEST(files_load_and_render_at_once_as_they_do_in_turn) { check_films(4); }

static void take_german_locale(void) {
    char command[4200];
    snprintf(command, sizeof command, "localedef -i de_DE -f ISO-8859-1 '%s'", scratch_path("comma"));
    assert_int_equal(system(command), 0);
    setenv("LOCPATH", scratch_path("."), 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

TEST(a_decimal_comma_changes_no_film_no_file_and_no_message) {
    static const char wrong[] = "format = 1\n[render]\nexposure = 0.5\n[camera]\nfov = 200.5\n";
    const char *path = scratch_write("wrong.toml", wrong, sizeof wrong - 1);
    rutile_error usual;
    rutile_scene *scene;
    assert_int_equal(rutile_scene_open(path, NULL, &scene, &usual), RUTILE_BAD_FILE);
    check_films(1);
    take_german_locale();
    check_films(1);
    assert_fails(rutile_scene_open(path, NULL, &scene, &test_error), RUTILE_BAD_FILE, usual.message);
    const char *picture = scratch_path("a.pfm");
    assert_ok(write_pixels(picture, &(output_pixels){1, 1, .linear = (float[]){0, 0, 0, 1}}, &test_error));
    byte_span file;
    assert_ok(file_read(picture, &file, &test_error));
    assert_non_null(memmem(file.bytes, file.size, "-1.0", 4));
    file_free(&file);
    setlocale(LC_ALL, "C");
}
