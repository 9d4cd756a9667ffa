/* Builds a scene of one stone from a faceting design. */
#include "formats/cut/design_model.h"

#include "base/error.h"
#include "formats/cut/cuts.h"
#include "scene/cut/stone.h"
#include "scene/defaults.h"
#include "scene/gem.h"
#include "scene/gem_library.h"

/* The range of refractive indices accepted for a gem: from below ice to above hematite. */
#define MIN_PLAUSIBLE_INDEX 1.3
#define MAX_PLAUSIBLE_INDEX 3.3

rutile_status design_add_material(const rutile_cut *cut, rutile_scene *scene, rutile_id *material,
                                  rutile_error *error) {
    double index = cut->info.index;
    rutile_gem_desc own = default_gem;
    own.index_count = 1;
    own.indices[0] = (rutile_index_law){.constant = index * index};
    bool is_plausible = index >= MIN_PLAUSIBLE_INDEX && index <= MAX_PLAUSIBLE_INDEX;
    rutile_material_desc stone = default_material;
    stone.name = "stone";
    TRY(scene_add_gem(scene, is_plausible ? &own : gem_library_find("diamond", &(nearest_name){.wanted = ""}),
                      &stone.gem, error));
    return scene_add_material(scene, &stone, material, error);
}

static rutile_status place_stone(const rutile_cut *cut, const char *name, float width, rutile_scene *scene,
                                 rutile_error *error) {
    rutile_stone_desc stone = default_stone;
    stone.cut = cut;
    if (width > 0) stone.width = width;
    TRY(design_add_material(cut, scene, &stone.material, error));
    return error_in_file(error, scene_place_stone(scene, name, &stone, error), "%s", scene->path);
}

rutile_status design_read_model(rutile_scene *scene, const char *node_name, float width, rutile_error *error) {
    rutile_cut *cut;
    TRY(formats_open_cut(scene->path, NULL, 0, &cut, error));
    rutile_status status = place_stone(cut, node_name, width, scene, error);
    cut_destroy(cut);
    return status;
}
