/* Tells which part a ray has hit. The hit gives its node, and its triangle's label gives its part among those of that
 * node. */
#ifndef RENDER_PART_LABELS_H
#define RENDER_PART_LABELS_H

#include "device/cpu/cpu.h"
#include "render/triangle_labels.h"

/* A zeroed one is empty. It must not move in memory, or outlive its scene. */
typedef struct part_labels {
    const part_list *parts; /* as the file has them */
    part_list found;
    mask_scene numbered;
    labelled_scene labelled;
    size_t *first_parts; /* of each node */
} part_labels;

/* Free the result also after a failure. */
rutile_status part_labels_create(const rutile_scene *scene, const rutile_render_desc *desc, part_labels *labels,
                                 rutile_error *error);
void part_labels_free(part_labels *labels);

/* For a hit on the triangles of `labelled.staged`. NULL if it is on no part. */
static inline const scene_part *part_of_hit(const part_labels *labels, const first_hit *hit) {
    mask_set number = hit->triangle == NONE ? 0 : labels->labelled.labels[hit->triangle];
    if (number == 0) return NULL;
    rutile_id node = staged_node_of(&labels->labelled.staged, hit->instance, hit->triangle);
    return &labels->parts->all.items[labels->first_parts[node] + number - 1];
}

#endif
