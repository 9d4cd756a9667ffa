/* The wavefront pipeline: one launch shades every slot and queues its rays, and the next traces the queues. Each needs
 * fewer registers than the megakernel, and a thread that finishes a ray takes another without waiting. */
#ifndef KERNEL_PIPELINE_WAVEFRONT_H
#define KERNEL_PIPELINE_WAVEFRONT_H

#include "kernel/integrator/shade.h"
#include "kernel/pipeline/slot.h"
#include "kernel/trace/compressed_bvh.h"

#define QUEUE_LENGTH(queue) COUNTER(COUNT_QUEUED + (queue))

KERNEL void enqueue(SCENE_PARAM launch_data launch, uint slot, uint queue) {
    SCENE(queues)[queue * launch.slot_count + atomic_increment(SCENE_ARG COUNT_QUEUED + queue)] = slot;
}

KERNEL ray_hit load_hit(SCENE_PARAM launch_data launch, uint slot) {
    uvec4 found = SLOT_WORD(WORD_RAY + 2u);
    vec3 place = vector_in(SLOT_WORD(WORD_RAY + 3u));
    ray_hit hit = no_hit(place.x);
    hit.u = place.y;
    hit.v = place.z;
    hit.triangle = found.z;
    hit.instance = found.w;
    return hit;
}

/* Slots are sorted by the shading that they need, to reduce divergence within a warp. */
#define SORT_SURFACE 0u
#define SORT_OPTIC 1u
#define SORT_NEW_PATH 2u

KERNEL uint sort_key_of(SCENE_PARAM launch_data launch, uint slot) {
    uint flags = SLOT_WORD(WORD_STATUS).x, triangle = SLOT_WORD(WORD_RAY + 2u).z;
    if ((flags & SLOT_IS_ALIVE) == 0u || triangle == NONE) return SORT_NEW_PATH;
    return HAS(FEATURE_SPECTRAL) && SCENE(parts)[SCENE(triangles)[triangle].w].optic != NONE ? SORT_OPTIC
                                                                                             : SORT_SURFACE;
}

/* Shades one slot, or starts a new path in it. A path that ends with a shadow ray pending keeps its slot one more
 * turn. */
KERNEL void run_shading(SCENE_PARAM launch_data launch, uint thread) {
    uint slot = thread < launch.thread_count ? launch.first_slot + thread : NONE;
    slot = sort_in_group(slot, slot == NONE ? SORT_NEW_PATH : sort_key_of(SCENE_ARG launch, slot));
    if (slot == NONE) return;
    uvec4 status = SLOT_WORD(WORD_STATUS);
    bool is_taken = status.x != 0u;
    path_state path;
    path.is_alive = false;
    shadow_query shadow;
    shadow.is_wanted = false;
    shadow.optical_depth = NO_OPTICAL_DEPTH;
    if (is_taken) {
        path = load_path(SCENE_ARG launch, slot, status);
        if ((status.x & SLOT_HAS_SHADOW_RAY) != 0u && SLOT_WORD(WORD_SHADOW_RAY + 2u).z == NONE)
            path_add_shadow_ray(SCENE_ARG REF(path), bits_float4(SLOT_WORD(WORD_CONTRIBUTION)),
                                HAS(FEATURE_TRANSPARENT_SHADOWS) ? SLOT_WORD(WORD_SHADOW_RAY + 3u) : NO_OPTICAL_DEPTH);
        if (path.is_alive) path_shade(SCENE_ARG REF(path), load_hit(SCENE_ARG launch, slot), REF(shadow));
    }
    bool is_new = !path.is_alive && !shadow.is_wanted;
    if (is_new && is_taken) record_path(SCENE_ARG launch, REF(path));
    if (is_new && !start_next_path(SCENE_ARG launch, REF(path))) {
        if (is_taken) SLOT_WORD(WORD_STATUS) = u4(0u, 0u, 0u, 0u);
        return;
    }

    if (shadow.is_wanted) {
        store_ray(SCENE_ARG launch, slot, WORD_SHADOW_RAY, REF(shadow.ray));
        if (HAS(FEATURE_TRANSPARENT_SHADOWS)) SLOT_WORD(WORD_SHADOW_RAY + 3u) = shadow.optical_depth;
        SLOT_WORD(WORD_CONTRIBUTION) = float_bits4(shadow.contribution);
        enqueue(SCENE_ARG launch, slot, QUEUE_SHADOW);
    }
    ray_query ray = path_ray(SCENE_ARG REF(path));
    store_ray(SCENE_ARG launch, slot, WORD_RAY, REF(ray));
    store_path(SCENE_ARG launch, slot, REF(path), false, shadow.is_wanted);
    if (is_new) enqueue(SCENE_ARG launch, slot, QUEUE_CAMERA);
    if (!is_new && path.is_alive) enqueue(SCENE_ARG launch, slot, QUEUE_BOUNCE);
}

/* A queued ray: its slot, and where its words start. */
STRUCT(queued_ray) { uint slot, word; };

/* Ray `number` of the three queues joined end to end. `ends` holds their running totals, from 0. */
KERNEL queued_ray queued_ray_at(SCENE_PARAM launch_data launch, uvec4 ends, uint number) {
    uint queue = to_uint(number >= ends.y) + to_uint(number >= ends.z);
    queued_ray queued;
    queued.slot = SCENE(queues)[queue * launch.slot_count + number - LANE(ends, queue)];
    queued.word = queue == QUEUE_SHADOW ? WORD_SHADOW_RAY : WORD_RAY;
    return queued;
}

#define QUEUE_ENDS                                                                                       \
    (u4(0u, 1u, 1u, 1u) * QUEUE_LENGTH(QUEUE_CAMERA) + u4(0u, 0u, 1u, 1u) * QUEUE_LENGTH(QUEUE_BOUNCE) + \
     u4(0u, 0u, 0u, QUEUE_LENGTH(QUEUE_SHADOW)))

KERNEL void store_hit(SCENE_PARAM launch_data launch, queued_ray queued, ray_hit hit, uvec4 optical_depth) {
    uint slot = queued.slot;
    if (hit.triangle != NONE) SLOT_WORD(queued.word + 2u) = u4(0u, 0u, hit.triangle, hit.instance);
    if (queued.word == WORD_RAY)
        SLOT_WORD(WORD_RAY + 3u) = word_of(v3(hit.distance, hit.u, hit.v), 0u);
    else if (HAS(FEATURE_TRANSPARENT_SHADOWS) &&
             (optical_depth.x | optical_depth.y | optical_depth.z | optical_depth.w) != 0u)
        SLOT_WORD(WORD_SHADOW_RAY + 3u) += optical_depth;
}

/* Idle threads fetch new rays together, once they are 1 / IDLE_DIVISOR of their warp. If the launch has a thread for
 * each ray, none fetches twice. */
#define IDLE_DIVISOR 6u

/* Traces the queued rays with persistent threads (Aila and Laine, "Understanding the Efficiency of Ray Traversal on
 * GPUs", 2009). */
KERNEL void run_tracing(SCENE_PARAM launch_data launch) {
    DECLARE_TRAVERSAL_STACK;
    uvec4 ends = QUEUE_ENDS, optical_depth = NO_OPTICAL_DEPTH;
    bvh_traversal traversal;
    queued_ray queued;
    queued.slot = NONE;
    bool is_traversing = false, has_more = true;
    while (true) {
        if (has_more ? warp_count(!is_traversing) * IDLE_DIVISOR >= WARP_SIZE : warp_count(is_traversing) == 0u) {
            if (!is_traversing && queued.slot != NONE)
                store_hit(SCENE_ARG launch, queued, traversal.best, optical_depth);
            if (!has_more) break;
            if (!is_traversing) {
                uint number = atomic_increment(SCENE_ARG COUNT_TAKEN);
                is_traversing = number < ends.w;
                queued.slot = NONE;
                if (is_traversing) {
                    queued = queued_ray_at(SCENE_ARG launch, ends, number);
                    traversal =
                        traversal_start(SCENE_ARG STACK_ARG load_ray(SCENE_ARG launch, queued.slot, queued.word));
                    optical_depth = NO_OPTICAL_DEPTH;
                }
            }
            has_more = warp_count(!is_traversing) == 0u && launch.thread_count < ends.w;
        }
        if (is_traversing)
            is_traversing =
                traversal_step(SCENE_ARG STACK_ARG REF(traversal), queued.word != WORD_RAY, REF(optical_depth));
    }
}

#endif
