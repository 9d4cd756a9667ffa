/* The state that the steps of staging share, and the steps in the order in which they run. */
#ifndef STAGE_STEPS_H
#define STAGE_STEPS_H

#include "base/arena.h"
#include "base/digest.h"
#include "base/error.h"
#include "scene/color.h"
#include "scene/gem.h"
#include "scene/subject.h"
#include "stage/stage.h"

enum { RIG_LIGHTS = 4 };

typedef struct spectrum_key {
    uint kind, row;
    double value;
} spectrum_key;

typedef struct solid_part {
    uint part, end_triangle;
    dbox bounds; /* in object space */
    double size; /* the world-space diagonal of its largest instance; for a stone that is not clear, the width */
    bool has_camera, is_fog;
} solid_part;

typedef struct light_extent {
    vec3 low, high;
    float intensity;
} light_extent;

/* A placed part that may cast caustics. */
typedef struct caster_extent {
    uint part;
    dbox bounds;
    double area;
} caster_extent;

/* Of a staged part's triangles or shape, in their own space. Each is measured when it is first needed. */
typedef struct part_measure {
    dbox bounds;
    double area;
    bool has_bounds, has_area;
} part_measure;

/* A sum of infinite lights: their irradiances at normal incidence, and the same weighted by direction. */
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
    const gauge_setup *gauge; /* NULL for a picture */
    scene_layout layout;
    scene_layout repaired; /* the same with repaired meshes. What it does not share is in `repairs` */
    arena repairs;
    ARRAY(wall_material) walls;
    /* NULL, or the scene's materials with an ordinary one in place of each gem that is not clear. */
    rutile_material_desc *stand_ins;
    size_t own_lights;           /* the number of the layout's lights that precede the light rig's */
    dvec3 centre;                /* the origin of render space, in the scene's coordinates */
    dbox subject;                /* the bounds that the framing, the floor and the light rig fit */
    scene_subject found_subject; /* which surfaces belong to the subject, and its ground */
    uint32_t threads;
    bool has_seated_gem;    /* set by stage_materials */
    bool is_auto_framed;    /* the view is the automatic framing, not a scene camera */
    rutile_sky_kind studio; /* the studio that lights the scene, automatic or requested; or RUTILE_SKY_NONE */
    scene_mesh floor;       /* the automatic shadow catcher; it has no part if there is none */
    rutile_material_desc floor_material;
    rutile_light_desc rig_lights[RIG_LIGHTS];
    content_data *letterings; /* the glyph grid of each content that has curves */
    uint *first_tiles;        /* during stage_materials: where each image's UDIM tiles start in `textures`, or NONE */
    ARRAY(spectrum_key) spectra; /* the rows of the spectra table so far */
    bool has_ultraviolet;        /* as the illuminant of any light, sky or material */
    staged_scene *staged;
    geometry_arrays *earlier; /* NULL, or what the staged geometry is written over */
    size_t written_parts;     /* how many of its parts are now this scene's */
    part_measure *measures;   /* for each staged part */
    bool has_new_measures;
    rutile_error *error;
    double typical_light;                  /* the typical radiance without local lights */
    double brightest_light, brightest_sky; /* radiances; the first omits the sky */
    float azimuth, elevation;              /* of the automatic framing, in degrees */
    ARRAY(solid_part) solids;              /* in the order of their media */
    ARRAY(light_extent) local_lights;
    ARRAY(caster_extent) casters;
    infinite_light sky_peaks, sky_base, sky_sectors[SKY_SECTORS]; /* before the sky's rotation */
} staging;

rutile_status stage_subject(staging *s);
rutile_status stage_origin(staging *s);
rutile_status stage_camera(staging *s);
rutile_status stage_gauge_camera(staging *s);
rutile_status stage_auto_studio(staging *s);

/* True if the scene has a lamp or a sun that does more than add to the studio. */
bool has_independent_light(const staging *s);
rutile_status stage_floor(staging *s);
rutile_status stage_light_rig(staging *s);
rutile_status stage_repairs(staging *s);
rutile_status stage_bands(staging *s);
rutile_status stage_letterings(staging *s);
rutile_status stage_materials(staging *s);
rutile_status stage_geometry(staging *s);
rutile_status stage_shapes(staging *s);
rutile_status start_part_measures(staging *s);
rutile_status stage_media(staging *s);
rutile_status stage_steam(staging *s);
rutile_status stage_sky(staging *s);
rutile_status stage_sky_sampling(staging *s);
rutile_status stage_lights(staging *s);
rutile_status stage_casters(staging *s);
void remember_part_measures(const staging *s);
void stage_film_passes(staging *s);
void calibrate_for_subject(staging *s);

/* The view-dependent steps. They run last, and again after stage_camera when only the view has changed. */
void rotate_sky(staging *s);
void weigh_infinite_lights(staging *s);
void find_media_of_camera(staging *s);
rutile_status stage_cutaways(staging *s, bool *has_changed);
double typical_radiance(const staging *s);
void choose_casters(staging *s);
void calibrate_for_view(staging *s);

/* Each is for a staged part that has a triangle or a shape. */
dbox part_bounds(staging *s, uint32_t part);
double part_area(staging *s, uint32_t part);

/* Of the staged triangles and shapes. Only a scene with a cache has it. */
static inline uint64_t surfaces_digest(const staging *s) {
    const staged_digests *digests = &s->staged->digests;
    return DIGEST_WORDS(0, digests->vertices, digests->triangles, digests->shapes);
}

/* True if the light rig's softbox room replaces the scene's sky. */
bool uses_rig_sky(const rutile_scene *scene);

/* Where the camera is. From under the floor there is none, and from far under it the studio is upside down. */
typedef enum camera_level { CAMERA_ABOVE_FLOOR, CAMERA_UNDER_FLOOR, CAMERA_FAR_UNDER_FLOOR } camera_level;
camera_level camera_level_of(const staging *s);

/* A material's index in the staged array. The scene's materials come first, then the default material, the floor's, and
 * those of thin walls. */
static inline uint32_t staged_material(const staging *s, rutile_id material) {
    return material == RUTILE_NONE ? (uint32_t)s->scene->materials.count : material;
}

static inline uint32_t first_wall_material(const staging *s) {
    return (uint32_t)(s->scene->materials.count + 1 + s->floor.parts.count);
}

static inline const rutile_material_desc *authored_material(const staging *s, uint32_t staged) {
    if (staged >= first_wall_material(s)) return &s->walls.items[staged - first_wall_material(s)].desc;
    if (staged > s->scene->materials.count) return &s->floor_material;
    if (s->stand_ins && staged < s->scene->materials.count) return &s->stand_ins[staged];
    return scene_material(s->scene, staged < s->scene->materials.count ? staged : RUTILE_NONE);
}

/* The gem of a material that is a stone but not a clear one, or NULL. is_gem is false for such a material. */
static inline const rutile_gem_desc *structured_gem(const staging *s, uint32_t staged) {
    rutile_id gem = staged < s->scene->materials.count ? s->scene->materials.items[staged].gem : RUTILE_NONE;
    return gem == RUTILE_NONE || gem_is_clear(&s->scene->gems.items[gem]) ? NULL : &s->scene->gems.items[gem];
}

static inline const rutile_material_desc *part_material(const staging *s, const mesh_part *part) {
    return authored_material(s, staged_material(s, part->material));
}

/* On an auto-framed turntable the sky and the light rig rotate with the camera, so that the model seems to turn. In
 * degrees. */
static inline float environment_rotation(const staging *s) {
    return s->desc->turntable && s->is_auto_framed ? s->desc->turntable_angle : 0;
}

static inline affine rotated_about_y(const affine *pose, dvec3 pivot, float degrees) {
    affine turn = affine_from_degrees((dvec3){0, degrees, 0});
    turn.origin = pivot - affine_vector(&turn, pivot);
    return degrees == 0 ? *pose : affine_compose(&turn, pose);
}

/* The height above the floor at which the subject's reflection has faded out. */
static inline double reflection_height(const staging *s) {
    return 0.4 * dvec3_length(s->subject.high - s->subject.low);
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

/* True if the material of any placed part passes `test`. */
bool any_part(const staging *s, bool test(const rutile_material_desc *));

/* True if any part of the mesh emits. Call it after stage_materials. */
bool mesh_emits(const staging *s, const scene_mesh *mesh);

/* Which FILTER_ bits a material's triangles have. */
uint filters_of(const staging *s, uint32_t material_index);

static inline vec4 to_vec4(dvec3 a) { return v4((float)a.x, (float)a.y, (float)a.z, 0); }
static inline dvec3 to_dvec3(vec3 a) { return (dvec3){a.x, a.y, a.z}; }

/* Points a staged array at memory that it does not own. */
#define BORROW(array, pointer, length) ((array).items = (void *)(pointer), (array).count = (length))

#endif
