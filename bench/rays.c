/* Usage: rays SCENE SKY THREADS. Builds Rutile's BVH and Embree's over the same staged triangles, times both on the
 * same rays, and prints one line of JSON. */
#include "base/os/clock.h"
#include "device/cpu/batch.h"
#include "device/cpu/cpu.h"
#include "device/cpu/trace.h"
#include "settings/presets.h"

#include <embree3/rtcore.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, ROUNDS = 3, BOUNCES = 2 };

typedef struct benchmark {
    staged_scene staged;
    scene_view view;
    cpu_bvh bvh;
    simd_path simd;
    int32_t *stacks;
    RTCScene embree;
    ARRAY(ray_query) rays[2]; /* closest-hit rays, and any-hit rays */
    uint32_t *found[2];       /* by Rutile and by Embree: whether each ray hit */
} benchmark;

static void require(bool holds, const char *otherwise) {
    if (holds) return;
    fprintf(stderr, "rays: %s\n", otherwise);
    exit(1);
}

/* ---- Embree ---- */

static void attach(RTCScene scene, RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

static RTCScene embree_mesh(RTCDevice device, const staged_scene *staged, triangle_range mesh,
                            enum RTCBuildQuality quality) {
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, quality);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    RTCGeometry triangles = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, staged->vertices.items, 0,
                               sizeof(vertex_data), staged->vertices.count);
    rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, staged->triangles.items,
                               mesh.first * sizeof(uvec4), sizeof(uvec4), mesh.count);
    attach(scene, triangles);
    return scene;
}

static RTCScene embree_scene(RTCDevice device, const staged_scene *staged, enum RTCBuildQuality quality) {
    RTCScene *meshes = calloc(staged->meshes.count, sizeof(RTCScene));
    require(meshes, "out of memory");
    RTCScene world = embree_mesh(device, staged, staged->meshes.items[WORLD], quality);
    for (size_t i = 1; i < staged->meshes.count; i++)
        rtcCommitScene(meshes[i] = embree_mesh(device, staged, staged->meshes.items[i], quality));
    for (size_t i = 1; i < staged->instances.count; i++) {
        const instance_data *own = &staged->instances.items[i];
        require(own->mesh != NONE, "Embree has no exact shapes");
        vec4 columns[] = {with_w(own->x.xyz, 0), with_w(own->y.xyz, 0), with_w(own->z.xyz, 0),
                          with_w(own->origin.xyz, 1)};
        RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(instance, meshes[own->mesh]);
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, columns);
        attach(world, instance);
    }
    rtcCommitScene(world);
    for (size_t i = 1; i < staged->meshes.count; i++) rtcReleaseScene(meshes[i]);
    free(meshes);
    return world;
}

static void trace_by_embree(benchmark *c, bool any_hit) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t i = 0; i < c->rays[any_hit].count; i++) {
        const ray_query *r = &c->rays[any_hit].items[i];
        struct RTCRayHit query = {{r->origin.x, r->origin.y, r->origin.z, 0, r->direction.x, r->direction.y,
                                   r->direction.z, 0, r->t_max, .mask = NONE},
                                  .hit.geomID = RTC_INVALID_GEOMETRY_ID};
        if (any_hit)
            rtcOccluded1(c->embree, &context, &query.ray);
        else
            rtcIntersect1(c->embree, &context, &query);
        c->found[1][i] = query.ray.tfar < r->t_max;
    }
}

/* ---- Rutile ---- */

static void trace_some(benchmark *c, const ray_query *rays, uint32_t count, bool any_hit, path_batch *batch) {
    c->simd.trace(
        &(trace_batch){&c->view, &c->bvh, rays, batch->hits, batch->optical_depths, count, any_hit, c->stacks});
}

static void trace_by_rutile(benchmark *c, bool any_hit) {
    static path_batch batch;
    for (size_t first = 0; first < c->rays[any_hit].count; first += CPU_BATCH) {
        uint32_t count = (uint32_t)MIN(c->rays[any_hit].count - first, CPU_BATCH);
        trace_some(c, c->rays[any_hit].items + first, count, any_hit, &batch);
        for (uint32_t i = 0; i < count; i++) c->found[0][first + i] = batch.hits[i].triangle != NONE;
    }
}

/* Collects the secondary and shadow rays of real paths, from pixels in random order. */
static void gather_rays(benchmark *c) {
    static path_batch batch;
    for (uint32_t first = 0; first < WIDTH * HEIGHT; first += CPU_BATCH) {
        for (batch.count = 0; batch.count < CPU_BATCH; batch.count++) {
            uint32_t pixel = hash(first + batch.count) % (WIDTH * HEIGHT);
            batch.paths[batch.count] = path_start(&c->view, pixel / WIDTH << 16 | pixel % WIDTH, first);
        }
        for (int bounce = 0; bounce <= BOUNCES; bounce++) {
            for (uint32_t i = 0; i < batch.count; i++) batch.rays[i] = path_ray(&c->view, &batch.paths[i]);
            for (uint32_t i = 0; i < batch.count && bounce > 0; i++)
                require(ARRAY_PUSH(c->rays[0], batch.rays[i]), "out of memory");
            trace_some(c, batch.rays, batch.count, false, &batch);
            uint32_t alive = 0;
            for (uint32_t i = 0; i < batch.count; i++) {
                stages_for(c->view.job.features, 1)->shade(&c->view, &batch, &i, 1);
                if (batch.shadows[i].is_wanted) require(ARRAY_PUSH(c->rays[1], batch.shadows[i].ray), "out of memory");
                if (batch.paths[i].is_alive) batch.paths[alive++] = batch.paths[i];
            }
            batch.count = alive;
        }
    }
}

/* ---- The comparison ---- */

static void time_both(benchmark *c, bool any_hit, const char *name) {
    size_t count = c->rays[any_hit].count, differing = 0;
    double least[2] = {INFINITY, INFINITY};
    for (int side = 0; side < 2; side++)
        require((c->found[side] = calloc(count + 1, sizeof(uint32_t))), "out of memory");
    for (int round = 0; round < 2 * ROUNDS; round++) {
        double start = seconds_now();
        (round % 2 ? trace_by_embree : trace_by_rutile)(c, any_hit);
        least[round % 2] = fmin(least[round % 2], seconds_now() - start);
    }
    for (size_t i = 0; i < count; i++) differing += c->found[0][i] != c->found[1][i];
    printf("\"%s\": {\"rays\": %zu, \"differing\": %zu, \"seconds\": [%g, %g]}, ", name, count, differing, least[0],
           least[1]);
    for (int side = 0; side < 2; side++) free(c->found[side]);
}

static void build_both(benchmark *c, uint32_t threads) {
    char options[32];
    snprintf(options, sizeof options, "threads=%u", threads);
    RTCDevice device = rtcNewDevice(options);
    require(device, "Embree does not start");
    double least[2] = {INFINITY, INFINITY};
    rutile_error error;
    for (int round = 0; round < ROUNDS; round++) {
        cpu_bvh_free(&c->bvh);
        if (c->embree) rtcReleaseScene(c->embree);
        double start = seconds_now();
        require(cpu_bvh_build(&c->staged, threads, &(scene_trees){0}, &c->bvh, &error) == RUTILE_OK, error.message);
        double middle = seconds_now();
        c->embree = embree_scene(device, &c->staged, RTC_BUILD_QUALITY_HIGH);
        least[0] = fmin(least[0], middle - start);
        least[1] = fmin(least[1], seconds_now() - middle);
    }
    printf("\"build\": {\"seconds\": [%g, %g]}, ", least[0], least[1]);
}

int main(int argc, char **argv) {
    static benchmark c;
    require(argc == 4, "usage: rays SCENE SKY THREADS");
    rutile_error error;
    rutile_settings *settings;
    rutile_scene *scene;
    rutile_render_desc desc = rutile_render_defaults();
    desc.quality = RUTILE_QUALITY_REFERENCE;
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc = preset_applied(desc);
    require(!(rutile_settings_create(&settings, &error) || rutile_settings_set(settings, "env", argv[2], &error) ||
              rutile_scene_open(argv[1], settings, &scene, &error) || stage_create(scene, &desc, &c.staged, &error) ||
              simd_pick(getenv("RUTILE_SIMD"), &c.simd, &error)),
            error.message);
    c.view = stage_view(&c.staged);
    putchar('{');
    build_both(&c, (uint32_t)strtoul(argv[3], NULL, 10));
    require((c.stacks = calloc(trace_stack_words(&c.bvh), sizeof *c.stacks)), "out of memory");
    gather_rays(&c);
    time_both(&c, false, "nearest");
    time_both(&c, true, "shadow");
    printf("\"embree\": \"%s\"}\n", RTC_VERSION_STRING);
    return 0;
}
