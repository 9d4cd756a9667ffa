/* Builds a sign's rectangle and material. */
#include "scene/sign.h"

#include "base/error.h"
#include "scene/checks.h"
#include "scene/defaults.h"
#include "scene/scene.h"

#include <math.h>
#include <string.h>

static rutile_status add_paint(rutile_scene *scene, const rutile_sign_desc *desc, rutile_id *id, rutile_error *error) {
    rutile_content_desc content = default_content;
    content.lettering = desc->lettering;
    content.cutout = true;
    rutile_material_desc paint = default_material;
    paint.alpha_mode = RUTILE_ALPHA_BLEND;
    if (desc->alpha_cutoff >= 0) {
        paint.alpha_mode = RUTILE_ALPHA_MASK;
        paint.alpha_cutoff = (float)desc->alpha_cutoff;
        memset(paint.base_color, 0, 3 * sizeof *paint.base_color);
    }
    paint.one_sided = desc->face != RUTILE_FACE_BOTH;
    paint.double_sided = !paint.one_sided;
    paint.unlit = !desc->lit;
    paint.specular = 0;
    paint.shadow = desc->shadow;
    TRY(scene_add_content(scene, &content, &paint.content, error));
    return scene_add_material(scene, &paint, id, error);
}

static rutile_status add_rectangle(rutile_scene *scene, const rutile_sign_desc *desc, rutile_id *id,
                                   rutile_error *error) {
    box2 ink = lettering_bounds(&scene->letterings.items[desc->lettering]);
    float positions[4][3] = {0}, uvs[4][2];
    for (int corner = 0; corner < 4; corner++)
        for (int axis = 0; axis < 2; axis++)
            positions[corner][axis] = uvs[corner][axis] = (corner >> axis & 1 ? ink.high : ink.low)[axis];
    rutile_mesh_desc rectangle = default_mesh;
    rectangle.vertex_count = 4;
    rectangle.triangle_count = 2;
    rectangle.positions = positions[0];
    rectangle.uvs[0] = uvs[0];
    static const uint32_t facing_front[] = {0, 1, 3, 0, 3, 2}, facing_back[] = {0, 3, 1, 0, 2, 3};
    rectangle.indices = desc->face == RUTILE_FACE_BACK ? facing_back : facing_front;
    TRY(add_paint(scene, desc, &rectangle.material, error));
    return scene_add_triangles(scene, &rectangle, id, error);
}

rutile_status scene_add_sign(rutile_scene *scene, const rutile_sign_desc *desc, rutile_id *mesh, rutile_error *error) {
    TRY(check_needed_id("lettering", desc->lettering, scene->letterings.count, error));
    TRY(check_range("face", (float)desc->face, RUTILE_FACE_BOTH, RUTILE_FACE_BACK, error));
    TRY(check_range("alpha_cutoff", (float)desc->alpha_cutoff, -INFINITY, 1, error));
    size_t contents = scene->contents.count, materials = scene->materials.count;
    rutile_status status = add_rectangle(scene, desc, mesh, error);
    if (status == RUTILE_OK) return status;
    scene->contents.count = contents;
    scene->materials.count = materials;
    return status;
}
