/* Decides which parts are stones and which are metal. docs/jewellery.md gives the rules to users. */
#include "scene/material.h"
#include "scene/part_steps.h"

/* Centre stones are within CENTRE_SHARE of the largest one's size, and the others are below ACCENT_SHARE of theirs. */
#define CENTRE_SHARE 0.82
#define ACCENT_SHARE 0.87
enum { MAX_CENTRE_STONES = 3 };

/* What the whole model shows. */
typedef struct model_traits {
    bool has_metal;      /* a part that is not named as a stone is metallic, or named as metal */
    bool has_named_cuts; /* a part that is marked or named as a stone is cut */
    bool has_stones;
} model_traits;

/* What the shells of one whole show. */
typedef struct whole_traits {
    bool has_cuts;
    bool is_all_cabochons;
} whole_traits;

#define FOR_EACH_PART(part, parts) \
    for (scene_part *part = (parts)->all.items; part < (parts)->all.items + (parts)->all.count; part++)

bool part_is_declared_metal(const rutile_scene *scene, const scene_part *part) {
    const rutile_material_desc *material = scene_material(scene, part->material);
    if (material_is_clear(material) || part->meaning.kind > NAME_OF_METAL) return false;
    return part->meaning.kind == NAME_OF_METAL || material_is_polished_metal(material);
}

/* ---- Stones ---- */

/* A stone is modelled in metres or in millimetres. Furniture lies between those sizes, or above them. */
static bool has_size_of_stone(const scene_part *part) {
    double size = dbox_longest_side(&part->bounds);
    return size < 0.03 || (size > 2.5 && size < 30);
}

static whole_traits traits_of_whole(const scene_part *shells, size_t count) {
    whole_traits whole = {.is_all_cabochons = true};
    for (const scene_part *shell = shells; shell < shells + count; shell++) {
        whole.has_cuts |= shell->shape.is_cut;
        whole.is_all_cabochons &= shell->shape.is_convex && !shell->shape.is_faceted && has_size_of_stone(shell);
    }
    return whole;
}

/* A name is believed if the shape agrees. The vaguer the name, the more is asked of the shape. */
static bool is_named_stone(const rutile_scene *scene, const scene_part *part, model_traits model, whole_traits whole) {
    if (!may_name_stone(part->meaning) || material_has_color_texture(scene_material(scene, part->material)))
        return false;
    if (part->shape.is_cut) return true;
    if (whole.has_cuts && !part->is_named_by_material) return false; /* a prong in the node of its stones */
    if (part->meaning.kind == NAME_OF_STONE)
        return part->shape.is_convex || (model.has_metal && (model.has_named_cuts || has_size_of_stone(part)));
    /* A species is also a colour. */
    return part->meaning.kind == NAME_OF_SPECIES && part->shape.is_convex && model.has_metal &&
           (model.has_named_cuts || whole.is_all_cabochons);
}

static stone_evidence evidence_of(const rutile_scene *scene, const scene_part *part, model_traits model,
                                  whole_traits whole) {
    const rutile_material_desc *material = scene_material(scene, part->material);
    if (material->gem != RUTILE_NONE) return STONE_BY_MATERIAL;
    if (is_named_stone(scene, part, model, whole)) return STONE_BY_NAME;
    if (part->shape.is_cut && !part_is_declared_metal(scene, part)) return STONE_BY_SHAPE;
    return material->transmission > 0 && part->meaning.kind != NAME_OF_OTHER ? STONE_BY_TRANSMISSION : NOT_A_STONE;
}

static void find_stones(const rutile_scene *scene, part_list *parts, model_traits *model) {
    scene_part *all = parts->all.items;
    for (size_t start = 0, end; start < parts->all.count; start = end) {
        end = end_of_whole(parts, start);
        whole_traits whole = traits_of_whole(all + start, end - start);
        for (size_t i = start; i < end; i++) {
            size_t first = all[i].first_piece;
            all[i].evidence = first < i ? all[first].evidence : evidence_of(scene, &all[i], *model, whole);
            model->has_stones |= all[i].evidence != NOT_A_STONE;
        }
    }
    if (model->has_stones) return;
    /* The stones may have the metal's material, or lie in a node that is named "Ring". */
    FOR_EACH_PART(part, parts) {
        if (all[part->first_piece].shape.is_cut) part->evidence = STONE_BY_SHAPE;
        model->has_stones |= part->evidence != NOT_A_STONE;
    }
}

/* The root of the area does not depend on how a stone is turned. An analytic shape has only its bounds. */
static double size_of(const scene_part *part) {
    return part->triangle_count > 0 ? __builtin_sqrt(part->area / 2) : dbox_longest_side(&part->bounds);
}

/* The least size of a centre stone. It is infinite if no few stones are clearly the largest, as in an eternity ring. */
static double least_centre_size(const part_list *parts) {
    double largest = 0, least_centre = __builtin_inf(), largest_accent = 0;
    size_t centres = 0;
    FOR_EACH_PART(part, parts) largest = MAX(largest, part->evidence == NOT_A_STONE ? 0 : size_of(part));
    FOR_EACH_PART(part, parts) {
        if (part->evidence == NOT_A_STONE) continue;
        bool is_large = size_of(part) >= CENTRE_SHARE * largest;
        centres += is_large;
        if (is_large) least_centre = MIN(least_centre, size_of(part));
        if (!is_large) largest_accent = MAX(largest_accent, size_of(part));
    }
    bool is_clear = centres <= MAX_CENTRE_STONES && largest_accent < ACCENT_SHARE * least_centre;
    return is_clear ? least_centre : __builtin_inf();
}

/* ---- Metal ---- */

static bool is_metal(const rutile_scene *scene, const scene_part *part, model_traits model) {
    const rutile_material_desc *material = scene_material(scene, part->material);
    const scene_mesh *mesh = &scene->meshes.items[scene->nodes.items[part->node].mesh];
    if (part->meaning.kind == NAME_OF_OTHER || material->catcher) return false;
    if (material_is_metallic(material) || (part->meaning.kind == NAME_OF_METAL && part->is_named_by_material))
        return true;
    if (material_is_bare(scene, part->material)) return !mesh->shape;
    if (material_has_color_texture(material) || material_emits(scene, material)) return false;
    /* OBJ, PLY and STL seldom say what is metallic, and neither does a jewel that was only given colours. */
    return (mesh->is_soup || model.has_stones) && (part->meaning.kind == NAME_OF_METAL || !model.has_metal);
}

void parts_give_roles(const rutile_scene *scene, part_list *parts) {
    model_traits model = {0};
    FOR_EACH_PART(part, parts) {
        const rutile_material_desc *material = scene_material(scene, part->material);
        bool may_be_metal = !part->meaning.kind || (part->meaning.kind == NAME_HINTS_STONE && !part->shape.is_cut);
        model.has_metal |= part->meaning.kind == NAME_OF_METAL || (may_be_metal && material_is_metallic(material));
        model.has_named_cuts |= part->shape.is_cut && (may_name_stone(part->meaning) || material->gem != RUTILE_NONE);
    }
    find_stones(scene, parts, &model);
    double least_centre = least_centre_size(parts);
    FOR_EACH_PART(part, parts) {
        if (part->evidence == NOT_A_STONE)
            part->role = is_metal(scene, part, model) ? RUTILE_PART_METAL : RUTILE_PART_OTHER;
        else
            part->role =
                size_of(&parts->all.items[part->first_piece]) >= least_centre ? RUTILE_PART_CENTRE : RUTILE_PART_ACCENT;
    }
}
