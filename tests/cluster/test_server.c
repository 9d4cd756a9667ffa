/* A server and its workers in one process, through the API. */
#include "cluster/client.h"
#include "support/assorted.h"
#include "support/fake_gpu.h"

#include <string.h>

typedef struct cluster {
    rutile_server *server;
    rutile_session *session;
    rutile_client *client;
    _Atomic uint32_t events; /* a bit for each kind of event that the server reported */
} cluster;

static void note_event(const rutile_cluster_event *event, void *user) {
    ((cluster *)user)->events |= 1u << event->kind;
}

static const rutile_server_status *status_of(const cluster *c) {
    const rutile_server_status *status;
    assert_ok(rutile_server_status_create(c->server, &status, &test_error));
    return status;
}

static void cluster_open(cluster *c, device_opener *open, bool allow_inexact) {
    rutile_server_desc server = rutile_server_defaults();
    server.listen = "127.0.0.1:0";
    server.secret = "open sesame, and quickly";
    server.wait_for = 1;
    server.allow_inexact = allow_inexact;
    server.on_event = note_event;
    server.user = c;
    *c = (cluster){0};
    assert_ok(rutile_server_create(&server, &c->server, &test_error));
    assert_ok(rutile_session_create(&c->session, &test_error));
    rutile_session_set_server(c->session, c->server);

    const rutile_server_status *status = status_of(c);
    rutile_client_desc client = rutile_client_defaults();
    client.server = status->address;
    client.secret = server.secret;
    client.device = "cpu";
    client.threads = 1;
    client.once = true;
    assert_ok(client_create(&client, open, &c->client, &test_error));
    rutile_server_status_destroy(status);
}

static void cluster_close(cluster *c) {
    rutile_session_destroy(c->session);
    rutile_server_destroy(c->server);
    assert_int_equal(rutile_client_watch(c->client, 60)->activity, RUTILE_ACTIVITY_GONE);
    rutile_client_destroy(c->client);
}

static rutile_render_desc small_render(void) {
    rutile_render_desc desc = rutile_render_defaults();
    desc.width = 40;
    desc.height = 30;
    desc.samples = 12;
    desc.device = "none";
    return desc;
}

/* Returns the number of paths traced. */
static uint64_t assert_matches_local_render(cluster *c, const rutile_scene *scene, rutile_render_desc desc) {
    rutile_picture *shared, *alone;
    assert_ok(rutile_session_render(c->session, scene, &desc, &shared, &test_error));
    desc.device = "cpu";
    assert_ok(rutile_render(scene, &desc, &alone, &test_error));
    const rutile_stats *stats = rutile_picture_stats(shared), *expected = rutile_picture_stats(alone);
    assert_string_equal(stats->film_hash, expected->film_hash);
    assert_int_equal(stats->rays, expected->rays);
    assert_int_equal(stats->worker_count, 1);
    uint64_t paths = stats->workers[0].paths;
    assert_int_equal(paths, expected->paths);
    rutile_picture_destroy(shared);
    rutile_picture_destroy(alone);
    return paths;
}

TEST(both_sides_say_how_things_stand) {
    cluster c;
    cluster_open(&c, device_open, false);
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    uint64_t paths = assert_matches_local_render(&c, scene, small_render());

    const rutile_server_status *status = status_of(&c);
    assert_true(status->port > 0 && !status->is_rendering);
    assert_int_equal(status->sample, 12);
    assert_int_equal(status->worker_count, 1);
    const rutile_server_worker *worker = status->workers[0];
    assert_non_null(strstr(worker->address, "127.0.0.1:"));
    assert_string_equal(worker->device, "cpu");
    assert_true(worker->activity == RUTILE_ACTIVITY_IDLE && worker->paths_a_second > 0 && worker->paths == paths);
    const rutile_client_status *own = rutile_client_watch(c.client, 0);
    assert_string_equal(own->server, status->address);
    assert_true(own->paths == paths && own->units == worker->units && own->triangles > 0);
    assert_true(c.events & 1u << RUTILE_CLUSTER_JOINED);
    rutile_server_status_destroy(status);
    rutile_scene_destroy(scene);
    cluster_close(&c);
}

static bool stop_once_begun(const rutile_progress *progress, void *user) {
    (void)user;
    return progress->fraction == 0;
}

static fake_gpu fake;

static rutile_status open_fake_gpu(const char *name, uint32_t threads, device **opened, rutile_error *error) {
    fake = (fake_gpu){0};
    *opened = fake_gpu_open(&fake);
    (*opened)->min_paths = 256;
    return RUTILE_OK;
}

TEST(nothing_of_a_cancelled_render_enters_the_next) {
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        cluster c;
        cluster_open(&c, on_gpu ? open_fake_gpu : device_open, false);
        rutile_render_desc desc = small_render();
        desc.samples = RUTILE_MAX_SAMPLES;
        desc.progress = stop_once_begun;
        rutile_picture *picture;
        assert_fails(rutile_session_render(c.session, scene, &desc, &picture, &test_error), RUTILE_CANCELLED, "stop");
        rutile_picture_destroy(picture);

        desc = small_render();
        desc.window = (rutile_window){7, 5, 30, 20};
        desc.noise = 0.1f;
        desc.min_samples = 4;
        desc.aovs = 1u << RUTILE_AOV_ID | 1u << RUTILE_AOV_ALBEDO;
        assert_matches_local_render(&c, scene, desc);
        cluster_close(&c);
    }
    rutile_scene_destroy(scene);
}

static rutile_status open_inexact(const char *name, uint32_t threads, device **opened, rutile_error *error) {
    rutile_status status = device_open(name, threads, opened, error);
    (*opened)->is_exact = false;
    return status;
}

TEST(a_device_whose_bytes_differ_needs_leave) {
    cluster c;
    cluster_open(&c, open_inexact, false);
    test_error = rutile_client_watch(c.client, 60)->outcome;
    assert_fails(test_error.status, RUTILE_NETWORK_FAILED, "--allow-inexact");
    assert_int_equal(c.events, 1u << RUTILE_CLUSTER_REFUSED);
    cluster_close(&c);

    cluster_open(&c, open_inexact, true);
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    assert_matches_local_render(&c, scene, small_render());
    rutile_scene_destroy(scene);
    cluster_close(&c);
}

TEST(a_server_without_a_secret_listens_on_loopback) {
    rutile_server_desc desc = rutile_server_defaults();
    desc.insecure = true;
    cluster c = {0};
    assert_ok(rutile_server_create(&desc, &c.server, &test_error));
    const rutile_server_status *status = status_of(&c);
    assert_memory_equal(status->address, "127.0.0.1:", sizeof "127.0.0.1:" - 1);
    rutile_server_status_destroy(status);
    rutile_server_destroy(c.server);
}

TEST(a_short_secret_is_refused_by_both_sides) {
    rutile_server_desc server = rutile_server_defaults();
    rutile_client_desc client = rutile_client_defaults();
    server.secret = client.secret = "fifteen letters";
    server.listen = "127.0.0.1:0";
    client.server = "127.0.0.1:1";
    client.device = "cpu";
    cluster c = {0};
    assert_fails(rutile_server_create(&server, &c.server, &test_error), RUTILE_BAD_ARGUMENT, "at least 16 bytes");
    assert_fails(rutile_client_create(&client, &c.client, &test_error), RUTILE_BAD_ARGUMENT, "at least 16 bytes");
}
