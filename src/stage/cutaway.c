/* Cutaways let light through the faces that the camera sees through. The camera culls the backs of single-sided faces,
 * such as the near walls of a room or an inverted-hull outline, but those would still block light. A coarse grid of
 * camera rays finds the parts that are mostly seen through. Their faces that point away from the camera then stop no
 * ray. If such walls enclose the camera, no outside light reaches it. They are then cut away as for an eye behind and
 * above the camera, although the camera itself still sees them all. */
#include "kernel/camera/camera.h"
#include "kernel/geometry/triangle.h"
#include "stage/solid_angle.h"
#include "stage/steps.h"

#include <stdlib.h>

/* GRID is the number of rays along each side of the frame. Beyond either limit, the scene gets no cutaways. */
enum { GRID = 48, MAX_INSTANCED_TRIANGLES = 4000000, MAX_HITS = 1000000 };

/* A part is a cutaway if this fraction of the rays that reach it hit a back face first. In foliage, half do. */
#define SEEN_THROUGH_SHARE 0.7

/* A back face and a front face within this relative distance are two sides of one surface. */
#define MIN_GAP 1e-5f

/* The camera is enclosed if walls cover this fraction of the sphere around it. The limit is stricter outside the
 * automatic studio, where light may be meant to come through a window. A part is a wall from MIN_WALL_SHARE. */
#define ENCLOSED_IN_STUDIO 0.75
#define ENCLOSED 0.995
#define MIN_WALL_SHARE 0.005

typedef struct grid_hit {
    uint cell, part;
    float distance;
    bool is_back;
} grid_hit;

typedef struct part_visibility {
    uint reached, seen_through; /* numbers of rays */
    uint last_cell;             /* the last ray that counted this part, plus 1 */
    bool is_behind_last;        /* that ray hit a back face */
    bool is_hollow;             /* some ray hit a back face, and then a front face */
    /* The fraction of the sphere around the camera that front faces cover, minus back faces. */
    double wall_share;
    dbox bounds;
} part_visibility;

typedef struct cutaway_search {
    const staging *s;
    vec4 to_grid[3]; /* projects a point to its column and row, in homogeneous coordinates */
    sheared_ray rays[GRID * GRID];
    ARRAY(grid_hit) hits;
    part_visibility *parts;
    bool may_be_enclosed, is_enclosed; /* whether walls surround the camera */
    bool has_back_hit, lacks_memory;
} cutaway_search;

static vec4 row_about(vec3 origin, vec3 axis, float offset) { return with_w(axis, offset - dot3(axis, origin)); }

static void aim_grid(cutaway_search *search) {
    const staged_scene *staged = search->s->staged;
    const camera_data *camera = &staged->job.camera;
    scene_view view = stage_view(staged);
    vec2 cell = v2((float)staged->job.frame_width, (float)staged->frame_height) / GRID;
    for (uint row = 0; row < GRID; row++) {
        for (uint column = 0; column < GRID; column++) {
            camera_ray ray = camera_ray_at(&view, (v2((float)column, (float)row) + 0.5f) * cell, v2(0, 0));
            search->rays[row * GRID + column] = sheared_ray_from(ray.origin, ray.direction);
        }
    }
    bool is_parallel = camera->projection == ORTHOGRAPHIC;
    vec4 depth = is_parallel ? v4(0, 0, 0, 1) : row_about(camera->origin.xyz, camera->forward.xyz, 0);
    const vec3 steps[] = {camera->right.xyz * cell.x, camera->down.xyz * cell.y};
    for (int i = 0; i < 2; i++) {
        vec3 axis = unit(steps[i]) / length3(steps[i]);
        search->to_grid[i] = row_about(camera->origin.xyz, axis, 0) - depth * dot3(axis, camera->top_left.xyz);
    }
    search->to_grid[2] = depth;
}

static vec3 row_times(vec4 row, const vec3 corners[3]) {
    return v3(dot3(row.xyz, corners[0]), dot3(row.xyz, corners[1]), dot3(row.xyz, corners[2])) + row.w;
}

/* The range [x, y) of grid columns or rows whose rays may hit a triangle. */
static uvec2 cells_between(vec3 places, vec3 depths) {
    if (largest(places) < 0 || smallest(places - depths * GRID) > 0) return u2(0, 0);
    if (smallest(depths) <= 0) return u2(0, GRID);
    places /= depths;
    return u2((uint)k_clamp(smallest(places) + 0.5f, 0, GRID), (uint)k_clamp(largest(places) + 0.5f, 0, GRID));
}

static vec3 along_axis(const vec3 corners[3], uint axis) {
    return v3(corners[0][axis], corners[1][axis], corners[2][axis]);
}

static void add_hits(cutaway_search *search, const vec3 corners[3], uint part) {
    vec3 depths = row_times(search->to_grid[2], corners);
    uvec2 columns = cells_between(row_times(search->to_grid[0], corners), depths);
    if (columns.x == columns.y || largest(depths) <= 0) return;
    uvec2 rows = cells_between(row_times(search->to_grid[1], corners), depths);
    for (uint row = rows.x; row < rows.y && search->hits.count < MAX_HITS; row++) {
        for (uint cell = row * GRID + columns.x; cell < row * GRID + columns.y; cell++) {
            const sheared_ray *ray = &search->rays[cell];
            ray_hit hit;
            uint side = triangle_test(ray, along_axis(corners, ray->x_axis), along_axis(corners, ray->y_axis),
                                      along_axis(corners, ray->z_axis), &hit);
            if (side == HIT_NEITHER) continue;
            search->has_back_hit |= side == HIT_BACK;
            search->lacks_memory |= !ARRAY_PUSH(search->hits, (grid_hit){cell, part, hit.distance, side == HIT_BACK});
        }
    }
}

/* A part's FILTER_ bits from its material alone, without a cutaway's. */
static uint own_filters(const staging *s, uint part) { return filters_of(s, s->staged->parts.items[part].material); }

static bool is_single_sided(const staging *s, uint part) {
    return (own_filters(s, part) & (FILTER_BACK | FILTER_NULL_SURFACE)) == FILTER_BACK;
}

static void add_hits_of_instance(cutaway_search *search, const instance_data *instance, bool single_sided) {
    const staged_scene *staged = search->s->staged;
    triangle_range mesh = staged->meshes.items[instance->mesh];
    for (uint first = mesh.first, end; first < mesh.first + mesh.count; first = end) {
        uint part = staged->triangles.items[first].w;
        end = part + 1 < staged->parts.count ? staged->parts.items[part + 1].first_triangle : mesh.first + mesh.count;
        if (is_single_sided(search->s, part) != single_sided) continue;
        for (const uvec4 *triangle = staged->triangles.items + first; triangle < staged->triangles.items + end;
             triangle++) {
            vec3 corners[3];
            for (int i = 0; i < 3; i++) {
                corners[i] = staged->vertices.items[(*triangle)[instance->handedness < 0 ? 2 - i : i]].position_u.xyz;
                if (instance->mesh != WORLD) corners[i] = point_to_world(instance, corners[i]);
                if (staged->job.sky.width == 0) dbox_grow(&search->parts[part].bounds, to_dvec3(corners[i]));
            }
            add_hits(search, corners, part);
            vec3 eye = staged->job.camera.origin.xyz;
            if (single_sided && search->may_be_enclosed)
                search->parts[part].wall_share -= winding_of_triangle(
                    to_dvec3(corners[0] - eye), to_dvec3(corners[1] - eye), to_dvec3(corners[2] - eye));
        }
    }
}

static void add_hits_of_scene(cutaway_search *search, bool single_sided) {
    const staged_scene *staged = search->s->staged;
    for (size_t i = 0; i < staged->instances.count; i++)
        if (staged->instances.items[i].mesh != NONE)
            add_hits_of_instance(search, &staged->instances.items[i], single_sided);
}

static int by_cell_and_distance(const void *a, const void *b) {
    const grid_hit *first = a, *second = b;
    if (first->cell != second->cell) return first->cell < second->cell ? -1 : 1;
    if (first->distance != second->distance) return first->distance < second->distance ? -1 : 1;
    return first->part != second->part ? (first->part < second->part ? -1 : 1) : first->is_back - second->is_back;
}

static bool is_occluder(const staging *s, const grid_hit *hit) {
    const part_data *part = &s->staged->parts.items[hit->part];
    uint filters = own_filters(s, hit->part);
    return !(filters & (hit->is_back ? ~0u : ~FILTER_BACK)) && part->optic == NONE;
}

/* Updates the parts' counts from the hits of one ray, sorted by distance. */
static void count_ray(cutaway_search *search, const grid_hit *hits, const grid_hit *end) {
    const grid_hit *opaque = hits;
    while (opaque < end && !is_occluder(search->s, opaque)) opaque++;
    float occluder_distance = opaque < end ? opaque->distance : FAR;
    for (const grid_hit *hit = hits; hit < end; hit++) {
        part_visibility *visibility = &search->parts[hit->part];
        if (visibility->last_cell == hit->cell + 1) {
            visibility->is_hollow |= visibility->is_behind_last && !hit->is_back;
        } else if (hit->distance <= occluder_distance) {
            visibility->last_cell = hit->cell + 1;
            visibility->is_behind_last = hit->is_back && hit->distance < occluder_distance * (1 - MIN_GAP);
            visibility->reached++;
            visibility->seen_through += visibility->is_behind_last;
        }
    }
}

static bool contains_light(const staging *s, const dbox *bounds) {
    for (size_t i = 0; i < s->local_lights.count - s->staged->studio_lamps; i++) {
        const light_extent *light = &s->local_lights.items[i];
        if (smallest(light->high - to_vec4(bounds->low).xyz) >= 0 &&
            smallest(to_vec4(bounds->high).xyz - light->low) >= 0)
            return true;
    }
    return false;
}

/* Without a sky, a wall may be there to keep a room's light in. Then only a hollow part with no light inside is cut
 * away. */
static bool is_cutaway(const cutaway_search *search, uint part) {
    const staging *s = search->s;
    const part_visibility *visibility = &search->parts[part];
    if (!is_single_sided(s, part) || s->staged->materials.items[s->staged->parts.items[part].material].emission.w > 0)
        return false;
    if (search->is_enclosed && visibility->wall_share > MIN_WALL_SHARE) return true;
    if (!(visibility->seen_through > SEEN_THROUGH_SHARE * visibility->reached)) return false;
    return s->staged->job.sky.width > 0 || (visibility->is_hollow && !contains_light(s, &visibility->bounds));
}

static bool walls_enclose_camera(const cutaway_search *search) {
    double share = 0;
    for (size_t i = 0; i < search->s->staged->parts.count; i++) share += search->parts[i].wall_share;
    return share > (search->s->staged->is_studio ? ENCLOSED_IN_STUDIO : ENCLOSED);
}

static vec4 cutaway_eye(const cutaway_search *search) {
    const camera_data *camera = &search->s->staged->job.camera;
    if (search->is_enclosed) return with_w(v3(0, 1, 0) - camera->forward.xyz * v3(1, 0, 1), 0);
    return camera->projection == ORTHOGRAPHIC ? with_w(-camera->forward.xyz, 0) : with_w(camera->origin.xyz, 1);
}

static bool may_be_enclosed(const staging *s) {
    return s->staged->camera_is_inside && (s->staged->is_studio || s->local_lights.count == s->staged->studio_lamps);
}

static void count_parts(cutaway_search *search) {
    search->may_be_enclosed = may_be_enclosed(search->s);
    for (size_t i = 0; i < search->s->staged->parts.count; i++) search->parts[i].bounds = DBOX_EMPTY;
    aim_grid(search);
    add_hits_of_scene(search, true);
    search->is_enclosed = walls_enclose_camera(search);
    if (!search->has_back_hit) return;
    add_hits_of_scene(search, false);
    if (search->hits.count == 0 || search->hits.count >= MAX_HITS) return;
    const grid_hit *hits = search->hits.items, *end = hits + search->hits.count;
    qsort(search->hits.items, search->hits.count, sizeof *hits, by_cell_and_distance);
    for (const grid_hit *next = hits; hits < end; hits = next) {
        while (next < end && next->cell == hits->cell) next++;
        count_ray(search, hits, next);
    }
}

/* All that count_parts reads. */
static uint64_t key_of(const staging *s) {
    const staged_scene *staged = s->staged;
    uint64_t key =
        DIGEST_WORDS(surfaces_digest(s), DIGEST_ARRAY(staged->instances), staged->job.frame_width, staged->frame_height,
                     staged->job.sky.width == 0, staged->is_studio, may_be_enclosed(s));
    for (uint i = 0; i < staged->parts.count; i++)
        key = DIGEST_WORDS(key, own_filters(s, i), staged->parts.items[i].optic == NONE);
    return digest_bytes(key, &staged->job.camera, sizeof staged->job.camera);
}

static void count_or_recall_parts(cutaway_search *search) {
    cache_client *cache = search->s->scene->cache;
    uint64_t key = cache ? key_of(search->s) : 0;
    size_t size = search->s->staged->parts.count * sizeof *search->parts;
    if (cache_recall(cache, "cutaways", key, search->parts, size)) {
        search->is_enclosed = walls_enclose_camera(search);
        return;
    }
    count_parts(search);
    if (!search->lacks_memory) cache_remember(cache, "cutaways", key, search->parts, size);
}

/* A scene file with its own lighting gets no cutaways: its single-sided walls are meant to cast shadows. */
static bool may_have_cutaways(const staging *s) {
    return s->desc->quality != RUTILE_QUALITY_REFERENCE &&
           (sky_is_studio(s->studio) || scene_is_lit_as_model(s->scene)) &&
           s->staged->job.camera.projection != EQUIRECT &&
           s->staged->placed_triangles <= s->staged->triangles.count + MAX_INSTANCED_TRIANGLES;
}

static bool mark_cutaways(const cutaway_search *search) {
    staged_scene *staged = search->s->staged;
    bool has_changed = false;
    staged->job.features &= ~FEATURE_CUTAWAYS;
    staged->job.cutaway_eye = cutaway_eye(search);
    for (uint i = 0; i < staged->parts.count; i++) {
        part_data *part = &staged->parts.items[i];
        bool is_cut = is_cutaway(search, i);
        has_changed |= is_cut != (part->is_cutaway != 0);
        part->is_cutaway = is_cut;
        part->filters = own_filters(search->s, i) | (is_cut ? FILTER_ALPHA : 0);
        if (is_cut) staged->job.features |= FEATURE_CUTAWAYS;
    }
    return has_changed;
}

rutile_status stage_cutaways(staging *s, bool *has_changed) {
    cutaway_search *search = array_zeroed(1, sizeof *search);
    part_visibility *parts = array_zeroed(s->staged->parts.count, sizeof *parts);
    bool has_memory = search && parts;
    if (has_memory) {
        search->s = s;
        search->parts = parts;
        if (may_have_cutaways(s)) count_or_recall_parts(search);
        *has_changed = mark_cutaways(search);
        has_memory = !search->lacks_memory;
        free(search->hits.items);
    }
    free(search);
    free(parts);
    return has_memory ? RUTILE_OK : FAIL_MEMORY(s->error);
}
