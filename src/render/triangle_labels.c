#include "render/triangle_labels.h"

#include "base/error.h"

#include <stdlib.h>

/* The id is that of the id pass, which is 0 for a catcher and the original's for a thin wall. */
size_t duplicate_of_triangle(const mask_scene *masked, const staged_scene *staged, size_t triangle) {
    const part_data *part = &staged->parts.items[staged->triangles.items[triangle].w];
    return (size_t)staged->materials.items[part->material].id - 1 - masked->first_duplicate;
}

/* A staged triangle has the corners of its source, perhaps in another order. */
static bool is_source_of(const uint32_t source[3], uvec4 corners) {
    for (int i = 0; i < 3; i++)
        if (corners[i] != source[0] && corners[i] != source[1] && corners[i] != source[2]) return false;
    return true;
}

/* Staging keeps the order of a part's triangles, and leaves out those without area. So one pass pairs them with their
 * sources. */
static void label_triangles(const mask_scene *masked, const staged_scene *staged, mask_set *labels) {
    size_t source = 0;
    for (size_t i = 0; i < staged->triangles.count; i++) {
        uvec4 triangle = staged->triangles.items[i];
        const part_data *part = &staged->parts.items[triangle.w];
        size_t duplicate = duplicate_of_triangle(masked, staged, i);
        if (duplicate >= masked->duplicates.count) continue;
        const material_masks *own = &masked->duplicates.items[duplicate];
        labels[i] = own->of_all;
        if (!own->of_triangle) continue;
        source = i == part->first_triangle ? 0 : source + 1;
        while (source < own->part->triangle_count &&
               !is_source_of(own->part->indices + 3 * source, triangle - part->first_vertex))
            source++;
        if (source < own->part->triangle_count) labels[i] = own->of_triangle[source];
    }
}

rutile_status labelled_scene_create(const mask_scene *masked, const rutile_render_desc *desc, labelled_scene *created,
                                    rutile_error *error) {
    created->labels = NULL;
    TRY(stage_create(&masked->scene, desc, &created->staged, error));
    if (!(created->labels = array_zeroed(created->staged.triangles.count, sizeof *created->labels)))
        return FAIL_MEMORY(error);
    label_triangles(masked, &created->staged, created->labels);
    return RUTILE_OK;
}

void labelled_scene_free(labelled_scene *labelled) {
    free(labelled->labels);
    stage_free(&labelled->staged);
}
