/* Scenes that are opened through a cache, and rendered in one session, as the viewer does after each edit. */
#include "base/os/file_info.h"
#include "render/render.h"
#include "scene/parts.h"
#include "support/fake_gpu.h"
#include "support/renders.h"
#include "support/scratch.h"
#include "support/shapes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXAMPLE(name) SOURCE_FOLDER "/examples/" name

typedef struct editor {
    const char *path;
    name_list options; /* each is NAME=VALUE */
    rutile_scene_cache *cache;
    rutile_session *session;
    rutile_scene *scene;
} editor;

/* A file that is as new as the clock's last tick is not kept. */
static void let_files_age(void) {
    for (file_time start = file_time_now(); file_time_now() == start;) usleep(500);
}

__attribute__((format(printf, 2, 3))) static void add_option(editor *e, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_true(names_add(&e->options, text));
}

static void drop_option(editor *e) { free(e->options.items[--e->options.count]); }

static editor editor_of(const char *path) {
    editor e = {path};
    let_files_age();
    assert_ok(rutile_scene_cache_create(&e.cache, &test_error));
    assert_ok(rutile_session_create(&e.session, &test_error));
    const char *options[] = {"size=24x16", "samples=2", "device=cpu", "denoise=off"};
    for (size_t i = 0; i < COUNT_OF(options); i++) add_option(&e, "%s", options[i]);
    return e;
}

/* The scene outlives its cache. */
static void editor_close(editor *e) {
    rutile_session_destroy(e->session);
    rutile_scene_cache_destroy(e->cache);
    rutile_scene_destroy(e->scene);
    names_free(&e->options);
}

static rutile_status open_scene(const editor *e, rutile_scene_cache *cache, rutile_scene **scene) {
    rutile_settings *settings;
    assert_ok(rutile_settings_create(&settings, &test_error));
    for (size_t i = 0; i < e->options.count; i++) {
        char name[32];
        assert_int_equal(sscanf(e->options.items[i], "%31[^=]", name), 1);
        assert_ok(rutile_settings_set(settings, name, e->options.items[i] + strlen(name) + 1, &test_error));
    }
    rutile_settings_use_cache(settings, cache);
    rutile_status status = rutile_scene_open(e->path, settings, scene, &test_error);
    rutile_settings_destroy(settings);
    return status;
}

static rutile_picture *render_in(rutile_session *session, const rutile_scene *scene) {
    rutile_render_desc desc = rutile_render_defaults();
    rutile_settings_fill_render(rutile_scene_settings(scene), &desc);
    rutile_picture *picture;
    assert_ok(session ? rutile_session_render(session, scene, &desc, &picture, &test_error)
                      : rutile_render(scene, &desc, &picture, &test_error));
    return picture;
}

static rutile_picture *show(editor *e) {
    rutile_scene *scene;
    assert_ok(open_scene(e, e->cache, &scene));
    rutile_session_hold(e->session, scene);
    rutile_scene_destroy(e->scene);
    return render_in(e->session, e->scene = scene);
}

/* Shows the scene, and checks it against one that is opened and rendered by itself. Returns the triangles for
 * which a BVH was built. */
static uint64_t check_edit(editor *e) {
    rutile_scene *fresh;
    assert_ok(open_scene(e, NULL, &fresh));
    rutile_picture *expected = render_in(NULL, fresh), *shown = show(e);
    const rutile_stats *stats = rutile_picture_stats(shown), *truth = rutile_picture_stats(expected);
    if (strcmp(stats->film_hash, truth->film_hash) != 0) {
        for (size_t i = 0; i < e->options.count; i++) print_message("--%s\n", e->options.items[i]);
        fail_msg("%s gives another film through the cache", e->path);
    }
    assert_int_equal(stats->warning_count, truth->warning_count);
    assert_int_equal(e->scene->warnings.count, fresh->warnings.count);
    /* A GPU uploads only the arrays whose digests have changed. */
    staged_scene staged = e->session->held.staged;
    stage_digest(&staged);
    assert_memory_equal(&staged.digests, &e->session->held.staged.digests, sizeof staged.digests);
    uint64_t bvh_triangles = stats->bvh_triangles;
    rutile_picture_destroy(shown);
    rutile_picture_destroy(expected);
    rutile_scene_destroy(fresh);
    return bvh_triangles;
}

/* ---- Models ---- */

static const char *write_text(const char *name, const char *text) { return scratch_write(name, text, strlen(text)); }

/* An ASCII STL. It takes a triangle from each shape in turn, so that no shell is one run of the file. */
static const char *write_stl(const char *name, test_shape *shapes, size_t count) {
    FILE *file = fopen(scratch_path(name), "w");
    fputs("solid\n", file);
    for (size_t first = 0; first < shapes[0].positions.count; first += 9) {
        for (size_t s = 0; s < count; s++) {
            if (first >= shapes[s].positions.count) continue;
            fputs("facet normal 0 0 0\nouter loop\n", file);
            for (const float *p = shapes[s].positions.items + first; p < shapes[s].positions.items + first + 9; p += 3)
                fprintf(file, "vertex %.9g %.9g %.9g\n", p[0], p[1], p[2]);
            fputs("endloop\nendfacet\n", file);
        }
    }
    fputs("endsolid\n", file);
    fclose(file);
    for (size_t s = 0; s < count; s++) shape_free(&shapes[s]);
    return scratch_path(name);
}

/* A ball, four beads, and a box with a decal on it. */
static const char *write_shells(void) {
    test_shape shapes[7] = {sphere_shape(5, false)};
    for (int i = 1; i <= 4; i++) shapes[i] = shape_baked(sphere_shape(2, false), pose_at(xyz(i - 2.5, 1.5, 0), 0.4));
    shapes[5] = shape_baked(box_shape(), pose_at(xyz(2, 0, 0), 0.7));
    shapes[6] = shape_baked(quad_shape(), pose_at(xyz(2, 0.7, 0), 0.4));
    return write_stl("shells.stl", shapes, COUNT_OF(shapes));
}

/* So many copies of a ball that they stay instances. */
static const char *write_instances(void) {
    write_stl("ball.stl", (test_shape[]){sphere_shape(8, false)}, 1);
    char text[8192] = "format = 1\n";
    for (int i = 0; i < 48; i++)
        sprintf(text + strlen(text), "[[object]]\nname = \"ball%d\"\nmesh = \"ball.stl\"\nat = [%d, %d, 0]\n", i,
                i % 8 * 2, i / 8 * 2);
    return write_text("balls.toml", text);
}

/* ---- Random edits ---- */

#define ANY(random, ...) \
    ((const char *[]){__VA_ARGS__})[random_bits(random) % COUNT_OF(((const char *[]){__VA_ARGS__}))]

static void dress_a_part(editor *e, const part_list *parts, random_stream *random) {
    const char *material = ANY(random, "rose_gold", "platinum:brushed", "#c04020", "leather", "glass", "sapphire",
                               "diamond", "opal", "own", "own", "hidden");
    size_t part = random_bits(random) % parts->all.count;
    add_option(e, "part=%s=%s", parts->all.items[part].name, part == 0 && *material == 'h' ? "own" : material);
}

static void edit_at_random(editor *e, const part_list *parts, random_stream *random) {
    switch (random_bits(random) % 10) {
    case 0: add_option(e, "env=%s", ANY(random, "studio", "lightbox", "dark", "daylight")); break;
    case 1: add_option(e, "env-rotate=%u", random_bits(random) % 360); break;
    case 2:
        add_option(e, "%s", ANY(random, "orbit=70,10", "orbit=0,-50", "size=16x24", "fill=0.5", "reflection=0.5"));
        break;
    case 3:
    case 4:
        add_option(e, "set=materials.own.%s",
                   ANY(random, "roughness=0.1", "transmission=1", "transmission=0", "alpha_mode=\"blend\"",
                       "emission=2", "double_sided=false", "subsurface=1", "thin=true", "thickness=0.1",
                       "absorption=1"));
        break;
    case 5: add_option(e, "set=light.0={kind=\"point\",position=[%u,9,4],radius=1}", random_bits(random) % 9); break;
    default: dress_a_part(e, parts, random);
    }
}

/* RUTILE_EDITS in the environment asks for more. */
static void check_random_edits(const char *path, const char *own_part, uint64_t seed) {
    editor e = editor_of(path);
    add_option(&e, "set=materials.own.roughness=0.5");
    add_option(&e, "part=%s=own", own_part);
    rutile_scene *first;
    part_list parts;
    assert_ok(open_scene(&e, NULL, &first));
    assert_ok(parts_find(first, &parts, &test_error));
    random_stream random = {seed};
    size_t fixed = e.options.count;
    for (long step = getenv("RUTILE_EDITS") ? strtol(getenv("RUTILE_EDITS"), NULL, 10) : 8; step > 0; step--) {
        check_edit(&e);
        while (e.options.count > fixed && random_bits(&random) % (e.options.count > fixed + 6 ? 2 : 5) == 0)
            drop_option(&e);
        edit_at_random(&e, &parts, &random);
    }
    parts_free(&parts);
    rutile_scene_destroy(first);
    editor_close(&e);
}

TEST(edits_of_shells_give_the_fresh_film) { check_random_edits(write_shells(), "shell.1", 1); }
TEST(edits_of_instances_give_the_fresh_film) { check_random_edits(write_instances(), "ball7*", 2); }
TEST(edits_of_a_ring_give_the_fresh_film) { check_random_edits(EXAMPLE("plain-ring.glb"), "node_4", 3); }
TEST(edits_of_glassware_give_the_fresh_film) { check_random_edits(EXAMPLE("glassware.glb"), "node_3", 4); }

#define SAMPLE(name) SOURCE_FOLDER "/tests/fuzz/seeds/" name

TEST(every_kind_of_file_gives_the_fresh_film_twice) {
    const char *const paths[] = {SAMPLE("everything.gltf"), SAMPLE("textured.obj"),   SAMPLE("box.asc"),
                                 SAMPLE("things.toml"),     SAMPLE("lettering.toml"), EXAMPLE("tin.toml")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        editor e = editor_of(paths[i]);
        check_edit(&e);
        add_option(&e, "time=0.4");
        check_edit(&e);
        editor_close(&e);
    }
}

/* ---- What is not made again ---- */

/* After the first picture, each option is added in turn. */
static void check_bvh_survives(editor *e, const char *const *options) {
    assert_true(check_edit(e) > 0);
    for (; *options; options++) {
        add_option(e, "%s", *options);
        if (check_edit(e) > 0) fail_msg("--%s rebuilds the BVH", *options);
    }
    editor_close(e);
}

TEST(the_bvh_survives_other_materials_for_shells) {
    editor e = editor_of(write_shells());
    add_option(&e, "part=shell.4=hidden");
    check_bvh_survives(&e, (const char *[]){"part=shell.2.2=gold", "part=shell.1=glass", "part=shell.3=opal",
                                            "part=shell.2.3=ruby", "env=lightbox", NULL});
}

static rutile_status open_fake_gpu(const char *name, uint32_t threads, device **opened, rutile_error *error) {
    static fake_gpu fake;
    (void)name, (void)threads, (void)error;
    *opened = fake_gpu_open(&fake);
    return RUTILE_OK;
}

TEST(the_bvh_survives_on_a_gpu) {
    editor e = editor_of(write_shells());
    e.session->open = open_fake_gpu;
    add_option(&e, "part=shell.4=hidden");
    check_bvh_survives(&e, (const char *[]){"part=shell.2.2=gold", "part=shell.1=glass", NULL});
}

TEST(the_bvh_survives_other_materials_for_instances) {
    editor e = editor_of(write_instances());
    check_bvh_survives(&e, (const char *[]){"part=ball9*=gold", "part=ball0*=glass", "part=ball*=#204060", NULL});
}

TEST(the_bvh_survives_other_stones_and_lights) {
    editor e = editor_of(EXAMPLE("plain-ring.glb"));
    check_bvh_survives(&e, (const char *[]){"part=stones.2.5=ruby", "part=node_5=rose_gold", "part=@centre=#ff0000",
                                            "env=daylight", "env=dark", "part=stones.2.1=hidden",
                                            "set=light.0={kind=\"point\",position=[0,1,1]}", NULL});
}

TEST(the_bvh_survives_the_test_of_whether_emission_lights_the_scene) {
    editor e =
        editor_of(write_text("lamp.toml", "format = 1\n[materials.lamp]\nemission = 3\n"
                                          "[[object]]\nshape = \"box\"\nmaterial = \"lamp\"\nat = [0, 2, 0]\n"
                                          "[[object]]\nshape = \"box\"\nname = \"box\"\n[render]\ncatcher = true\n"));
    check_bvh_survives(&e, (const char *[]){"part=box=gold", "set=materials.lamp.emission=5", NULL});
}

static size_t results_made(const editor *e) {
    cache_counts counts = cache_count(e->cache);
    return counts.added + counts.remembered;
}

TEST(another_metal_makes_nothing_again) {
    editor e = editor_of(EXAMPLE("plain-ring.glb"));
    add_option(&e, "part=@metal=gold");
    rutile_picture_destroy(show(&e));
    size_t made = results_made(&e);
    add_option(&e, "part=@metal=platinum:brushed");
    check_edit(&e);
    assert_int_equal(results_made(&e), made);
    editor_close(&e);
}

TEST(an_image_is_decoded_once) {
    editor e = editor_of(write_shells());
    add_option(&e, "env=none");
    add_option(&e, "set=light.0={kind=\"point\",position=[0,9,9]}");
    add_option(&e, "part=*=own");
    add_option(&e, "set=materials.own.roughness=0.5");
    rutile_picture_destroy(show(&e));
    size_t added = cache_count(e.cache).added;
    add_option(&e, "set=materials.own.base_color_texture=\"" EXAMPLE("parts/sprig.png") "\"");
    for (int i = 0; i < 3; i++) {
        add_option(&e, "set=materials.own.roughness=0.%d", i);
        check_edit(&e);
        assert_int_equal(cache_count(e.cache).added, added + 1);
    }
    editor_close(&e);
}

TEST(the_cache_forgets_what_recent_scenes_did_not_use) {
    editor e = editor_of(write_shells());
    add_option(&e, "env=none");
    add_option(&e, "part=shell.2.*=ruby");
    cache_counts settled;
    for (int i = 0; i < 24; i++) {
        add_option(&e, "rotate=0,%d,0", i + 1);
        rutile_picture_destroy(show(&e));
        if (i == 11) settled = cache_count(e.cache);
    }
    assert_int_equal(cache_count(e.cache).objects, settled.objects);
    assert_int_equal(cache_count(e.cache).copies, settled.copies);
    editor_close(&e);
}

/* ---- Files ---- */

static const char painted[] = "mtllib paint.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

TEST(a_file_that_changes_or_appears_is_read_again) {
    editor e = editor_of(write_text("painted.obj", painted));
    check_edit(&e);
    for (int i = 0; i < 4; i++) {
        write_text("paint.mtl", i % 2 ? "newmtl paint\nKd 1 0 0\n" : "newmtl paint\nKd 0 1 0\n");
        if (i < 2) let_files_age();
        check_edit(&e);
    }
    editor_close(&e);
}

TEST(a_sky_that_changes_is_read_again) {
    editor e = editor_of(write_text("painted.obj", painted));
    add_option(&e, "env=%s", scratch_path("sky.hdr"));
    for (int i = 0; i < 2; i++) {
        write_text("sky.hdr",
                   i ? "#?RADIANCE\n\n-Y 1 +X 2\naza\x80zaa\x80" : "#?RADIANCE\n\n-Y 1 +X 2\naaz\x80zaa\x80");
        let_files_age();
        check_edit(&e);
    }
    editor_close(&e);
}

TEST(a_kept_model_obeys_the_path_sandbox) {
    editor e = editor_of(write_shells());
    rutile_picture_destroy(show(&e));
    rutile_scene *scene;
    assert_fails(rutile_scene_open_within(EXAMPLE(""), e.path, rutile_scene_settings(e.scene), &scene, &test_error),
                 RUTILE_BAD_FILE, "is not among the files");
    editor_close(&e);
}

TEST(a_model_is_read_once) {
    editor e = editor_of(EXAMPLE("parts/chair.obj"));
    rutile_picture_destroy(show(&e));
    const float *positions = e.scene->meshes.items[0].parts.items[0].positions;
    add_option(&e, "part=*=gold");
    check_edit(&e);
    assert_ptr_equal(e.scene->meshes.items[0].parts.items[0].positions, positions);
    editor_close(&e);
}
