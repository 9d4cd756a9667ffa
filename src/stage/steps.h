/* The steps of staging, in the order in which they run. */
#ifndef STAGE_STEPS_H
#define STAGE_STEPS_H

#include "base/arena.h"
#include "base/error.h"
#include "scene/subject.h"
#include "stage/stage.h"

enum { RIG_LIGHTS = 4 };

typedef struct spectrum_key {
    uint kind, row;
    double value;
} spectrum_key;

typedef struct solid_part {
    uint part, end_triangle;
    dbox bounds; /* in its mesh */
    double size; /* in the world, at its largest */
    bool has_camera, is_fog;
} solid_part;

typedef struct light_extent {
    vec3 low, high;
    float intensity;
} light_extent;

/* Lights infinitely far, together: the irradiances that they give head-on, summed; and summed with their directions. */
typedef struct infinite_light {
    double power;
    dvec3 vector_irradiance;
} infinite_light;

/* The thin-walled form of one of the scene's materials, for a sheet that absorbs. */
typedef struct wall_material {
    rutile_material_desc desc;
    rutile_id original;
} wall_material;

typedef struct staging {
    const rutile_scene *scene;
    const rutile_render_desc *desc;
    const rutile_gauge_desc *gauge; /* NULL for a picture */
    scene_layout layout;
    scene_layout repaired; /* the same with repaired meshes. What it does not share is in `repairs` */
    arena repairs;
    ARRAY(wall_material) walls;
    size_t own_lights;           /* of the layout's, before those of the light rig */
    dvec3 centre;                /* the point of the scene that becomes the origin, where floats are finest */
    dbox subject;                /* what framing, the floor and the rig are sized for */
    scene_subject found_subject; /* which surfaces make that up, and the ground under them */
    uint32_t threads;
    bool is_auto_framed;     /* whole, and not seen by a camera of its own */
    bool is_studio;          /* the automatic one lights it */
    bool has_studio;         /* that one, or one that was asked for */
    bool is_jeweller_studio; /* that is the one for stones */
    scene_mesh floor;        /* the automatic catcher, if it has a part */
    rutile_material_desc floor_material;
    rutile_light_desc rig_lights[RIG_LIGHTS];
    content_data *letterings; /* the grid of each */
    uint *first_tiles;        /* during stage_materials: where each image's UDIM tiles start in `textures`, or NONE */
    ARRAY(spectrum_key) spectra; /* that have been staged */
    staged_scene *staged;
    rutile_error *error;
    double typical_light, brightest_light; /* radiances, gathered for the film's scale; the first of far lights */
    float azimuth;                         /* of the view, if it is framed */
    ARRAY(solid_part) solids;              /* by rank */
    ARRAY(light_extent) local_lights;
    infinite_light sky_peaks, even_sky; /* before the sky is turned */
} staging;

rutile_status stage_subject(staging *s);
rutile_status stage_origin(staging *s);
rutile_status stage_camera(staging *s);
rutile_status stage_gauge_camera(staging *s);
rutile_status stage_auto_studio(staging *s);
rutile_status stage_floor(staging *s);
void stage_film_passes(staging *s);
rutile_status stage_light_rig(staging *s);
rutile_status stage_repairs(staging *s);
rutile_status stage_bands(staging *s);
rutile_status stage_letterings(staging *s);
rutile_status stage_materials(staging *s);
rutile_status stage_geometry(staging *s);
rutile_status stage_shapes(staging *s);
rutile_status stage_media(staging *s);
rutile_status stage_steam(staging *s);
rutile_status stage_sky(staging *s);
rutile_status stage_sky_sampling(staging *s);
rutile_status stage_lights(staging *s);

/* What follows from the camera. These run last, and again after stage_camera when only the view has changed. */
void rotate_sky(staging *s);
void weigh_infinite_lights(staging *s);
void find_media_of_camera(staging *s);
rutile_status stage_cutaways(staging *s, bool *has_changed);
double typical_radiance(const staging *s);

/* The scene's materials keep their numbers. The default one follows them, then the floor's, and then those of walls. */
static inline uint32_t staged_material(const staging *s, rutile_id material) {
    return material == RUTILE_NONE ? (uint32_t)s->scene->materials.count : material;
}

static inline uint32_t first_wall_material(const staging *s) {
    return (uint32_t)(s->scene->materials.count + 1 + s->floor.parts.count);
}

static inline const rutile_material_desc *authored_material(const staging *s, uint32_t staged) {
    if (staged >= first_wall_material(s)) return &s->walls.items[staged - first_wall_material(s)].desc;
    if (staged > s->scene->materials.count) return &s->floor_material;
    return scene_material(s->scene, staged < s->scene->materials.count ? staged : RUTILE_NONE);
}

static inline const rutile_material_desc *part_material(const staging *s, const mesh_part *part) {
    return authored_material(s, staged_material(s, part->material));
}

/* The sky and the rig go round with a camera that frames the model, so that it is the model that seems to turn. */
static inline float environment_rotation(const staging *s) {
    return s->desc->turntable && s->is_auto_framed ? s->desc->turntable_angle : 0;
}

static inline affine rotated_about_y(const affine *pose, dvec3 pivot, float degrees) {
    affine turn = affine_from_degrees((dvec3){0, degrees, 0});
    turn.origin = pivot - affine_vector(&turn, pivot);
    return degrees == 0 ? *pose : affine_compose(&turn, pose);
}

static inline bool is_catcher_mesh(const staging *s, const scene_mesh *mesh) {
    return mesh->parts.count == 1 && part_material(s, &mesh->parts.items[0])->catcher;
}

static inline bool is_catcher(const rutile_material_desc *m) { return m->catcher; }
static inline bool is_gem(const rutile_material_desc *m) { return m->gem != RUTILE_NONE; }

static inline bool is_optic(const rutile_material_desc *m) {
    return is_gem(m) || m->polariser[0] != 0 || m->polariser[1] != 0 || m->polariser[2] != 0;
}

static inline bool is_solid(const rutile_material_desc *m) {
    if (is_optic(m)) return is_gem(m);
    return m->fog > 0 ||
           (!m->unlit && (m->subsurface > 0 || (m->solid && m->transmission + m->diffuse_transmission > 0)));
}

/* glTF's 0 stands for an infinite index, which makes a surface reflect everything. */
static inline float staged_ior(const rutile_material_desc *m) { return m->ior == 0 ? 1e6f : m->ior; }

/* False when memory runs out. */
bool add_noise_layers(staging *s, const rutile_material_desc *m, material_data *data);

/* Of those that are placed. */
bool any_part(const staging *s, bool test(const rutile_material_desc *));

/* After stage_materials. */
bool mesh_emits(const staging *s, const scene_mesh *mesh);

/* Which FILTER_ bits a material's triangles have. */
uint filters_of(const staging *s, uint32_t staged);

static inline vec4 to_vec4(dvec3 a) { return v4((float)a.x, (float)a.y, (float)a.z, 0); }
static inline vec3 vec3_from(const float xyz[3]) { return v3(xyz[0], xyz[1], xyz[2]); }
static inline dvec3 to_dvec3(vec3 a) { return (dvec3){a.x, a.y, a.z}; }

#define BORROW(array, pointer, length) ((array).items = (void *)(pointer), (array).count = (length))

#endif
