#include "render/part_labels.h"

#include "base/error.h"
#include "scene/file_parts.h"

#include <stdlib.h>

rutile_status part_labels_create(const rutile_scene *scene, const rutile_render_desc *desc, part_labels *labels,
                                 rutile_error *error) {
    *labels = (part_labels){0};
    TRY(parts_as_in_file(scene, &labels->found, &labels->parts, error));
    if (!(labels->first_parts = array_zeroed(scene->nodes.count, sizeof *labels->first_parts)))
        return FAIL_MEMORY(error);
    for (size_t i = labels->parts->all.count; i-- > 0;) labels->first_parts[labels->parts->all.items[i].node] = i;
    TRY(mask_scene_create_numbered(scene, labels->parts, &labels->numbered, error));
    return labelled_scene_create(&labels->numbered, desc, &labels->labelled, error);
}

void part_labels_free(part_labels *labels) {
    labelled_scene_free(&labels->labelled);
    mask_scene_free(&labels->numbered);
    parts_free(&labels->found);
    free(labels->first_parts);
    *labels = (part_labels){0};
}
