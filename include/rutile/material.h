/* Materials. */
#ifndef RUTILE_MATERIAL_H
#define RUTILE_MATERIAL_H

#include "noise.h"

RUTILE_BEGIN_C

typedef enum rutile_wrap { RUTILE_WRAP_REPEAT = 0, RUTILE_WRAP_CLAMP = 1, RUTILE_WRAP_MIRROR = 2 } rutile_wrap;

/* A texture: an image and how it is sampled. It is looked up at offset + rotation * (scale * uv), as in
 * KHR_texture_transform, but the rotation is in degrees. */
typedef struct rutile_texture {
    rutile_id image; /* RUTILE_NONE: no texture */
    uint32_t uv_set; /* 0 or 1 */
    rutile_wrap wrap_u, wrap_v;
    bool nearest; /* instead of bilinear */
    float offset[2], scale[2], rotation;
} rutile_texture;

typedef enum rutile_alpha_mode {
    RUTILE_ALPHA_OPAQUE = 0,
    RUTILE_ALPHA_MASK = 1,
    RUTILE_ALPHA_BLEND = 2,
} rutile_alpha_mode;

typedef enum rutile_shadow {
    RUTILE_SHADOW_CAST = 0,
    RUTILE_SHADOW_ONLY = 1, /* the surface is invisible, but casts a shadow */
    RUTILE_SHADOW_NONE = 2,
} rutile_shadow;

/* The metals whose complex refractive indices are built in. */
typedef enum rutile_conductor {
    RUTILE_CONDUCTOR_NONE = 0,
    RUTILE_CONDUCTOR_GOLD = 1,
    RUTILE_CONDUCTOR_SILVER = 2,
    RUTILE_CONDUCTOR_COPPER = 3,
    RUTILE_CONDUCTOR_PLATINUM = 4,
    RUTILE_CONDUCTOR_RHODIUM = 5,
    RUTILE_CONDUCTOR_PALLADIUM = 6,
    RUTILE_CONDUCTOR_STERLING_SILVER = 7,
    RUTILE_CONDUCTOR_YELLOW_GOLD_9K = 8,
    RUTILE_CONDUCTOR_YELLOW_GOLD_14K = 9,
    RUTILE_CONDUCTOR_YELLOW_GOLD_18K = 10,
    RUTILE_CONDUCTOR_YELLOW_GOLD_22K = 11,
    RUTILE_CONDUCTOR_ROSE_GOLD_14K = 12,
    RUTILE_CONDUCTOR_ROSE_GOLD_18K = 13,
} rutile_conductor;

/* The relief that finishing leaves on a surface, or the grain of its material. It needs no texture coordinates: its
 * size and direction follow the largest piece that has the material. */
typedef enum rutile_tool_marks {
    RUTILE_MARKS_NONE = 0,
    RUTILE_MARKS_BRUSHED = 1,
    RUTILE_MARKS_HAMMERED = 2,
    RUTILE_MARKS_SANDBLASTED = 3,
    RUTILE_MARKS_GRAINED = 4, /* a fine, even texture, as of paper */
    RUTILE_MARKS_FIBROUS = 5, /* matted fibres, as of felt */
    RUTILE_MARKS_WOVEN = 6,
    RUTILE_MARKS_PEBBLED = 7, /* as of leather */
    RUTILE_MARKS_WOOD = 8,
} rutile_tool_marks;

/* glTF's metallic-roughness material and its extensions. Each texture multiplies the factor declared before it, with
 * glTF's channel layout. The defaults are glTF's, except that they give a light grey, double-sided dielectric of
 * roughness 0.5. */
typedef struct rutile_material_desc {
    size_t struct_size;
    const char *name;
    float base_color[4];
    rutile_texture base_color_texture;
    float metallic, roughness;
    rutile_texture metallic_roughness_texture;
    float normal_scale;
    rutile_texture normal_texture;
    float emission[3]; /* radiance, from both sides */
    rutile_texture emission_texture;
    rutile_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided; /* if false, the camera culls back faces, except those of a solid */
    float ior;         /* 1 or more; 0 stands for infinity, as in glTF */
    float specular;    /* 0 makes a non-metal pure Lambert */
    rutile_texture specular_texture;
    float specular_color[3];
    rutile_texture specular_color_texture;
    float transmission;
    rutile_texture transmission_texture;
    bool solid; /* the mesh encloses a volume that refracts and absorbs; otherwise it is a thin wall */
    /* Beer's law: white light has that colour after that distance; 0: clear. */
    float attenuation_color[3], attenuation_distance;
    float dispersion; /* of a solid: 20 over its Abbe number */
    float clearcoat;
    rutile_texture clearcoat_texture;
    float clearcoat_roughness;
    rutile_texture clearcoat_roughness_texture;
    float clearcoat_normal_scale;
    rutile_texture clearcoat_normal_texture;
    float sheen_color[3];
    rutile_texture sheen_color_texture;
    float sheen_roughness;
    rutile_texture sheen_roughness_texture;
    float iridescence;
    rutile_texture iridescence_texture;
    float iridescence_ior;
    float iridescence_thickness[2]; /* in nanometres, where the texture is 0 and 1; without one, the second */
    rutile_texture iridescence_thickness_texture;
    float anisotropy, anisotropy_rotation; /* anticlockwise from the tangent */
    rutile_texture anisotropy_texture;
    float diffuse_transmission;
    rutile_texture diffuse_transmission_texture;
    float diffuse_transmission_color[3];
    rutile_texture diffuse_transmission_color_texture;
    rutile_texture glossiness_texture; /* its alpha multiplies 1 - roughness */
    bool unlit;                        /* shows its base colour whatever the lighting, and lights nothing */

    float subsurface;           /* the fraction of diffuse reflection that becomes subsurface scattering */
    float subsurface_color[3];  /* multiplies the base colour for subsurface scattering */
    float subsurface_radius[3]; /* the mean free path of red, green and blue; 0: a fiftieth of the part's size */
    rutile_id content;          /* or RUTILE_NONE */
    rutile_shadow shadow;
    bool one_sided;   /* back faces are invisible but cast shadows, even on a solid */
    float clip[2][4]; /* planes (a, b, c, d) in world space: the surface is removed where a x + b y + c z > d */
    rutile_noise_layer noise[RUTILE_MAX_NOISE_LAYERS]; /* applied in order, between textures and content */
    float fog;            /* if not 0, the mesh is an invisible boundary around fog with this extinction per metre */
    float fog_albedo[3];  /* the fog's single-scattering albedo */
    float fog_anisotropy; /* Henyey-Greenstein g: forward scattering if positive */
    bool catcher;         /* shadow catcher: the camera sees only the shadows on it; reflections show the surface */

    float temperature;          /* colour temperature of the emission, as in rutile_light_desc */
    rutile_conductor conductor; /* in spectral renders, this metal's reflectance replaces the base colour factor */
    float polariser[3];         /* if not 0, the surface is an ideal linear polariser with this transmission axis */

    /* With a gem id, the mesh is a polished stone, and all fields above except `name` are ignored. Directions, here and
     * in `polariser`, are in object space. */
    rutile_id gem;
    /* Crystal axes: gamma or the optic axis (default +Y), then alpha (default +X), which is made perpendicular to the
     * first. */
    float gem_axes[2][3];
    float saturation;           /* multiplies the gem's absorption; default 1 */
    float path_scale;           /* multiplies path lengths for absorption; default 1 */
    float gem_width;            /* if not 0, absorb as if the stone's width (its median extent) were this many metres */
    float inclusions;           /* the mean number of scattering events across the stone's width */
    float inclusion_anisotropy; /* Henyey-Greenstein g; default 0.3 */
    float frosted_girdle;       /* the roughness of the facets that lie within 5 degrees of parallel to Y */
    float edge_radius;

    /* The distance over which a thin-walled surface absorbs, by `attenuation_color`. It also applies to a solid whose
     * mesh is an open sheet. */
    float thickness;
    bool thickness_scales; /* `thickness` is in object space, as in glTF, and not in metres */

    rutile_tool_marks tool_marks; /* applied after `noise` */

    bool seated; /* a gem displaces the opaque solids that it overlaps, as if its seat had been cut and drilled */

    float fluorescence; /* from 0 to 1, in place of the gem's own strength. Default -1: the gem's own */
} rutile_material_desc;
RUTILE_DECLARE_DEFAULTS(material)

RUTILE_API rutile_status rutile_scene_add_material(rutile_scene *scene, const rutile_material_desc *desc, rutile_id *id,
                                                   rutile_error *error);

/* Copies a material into `desc`, which started from its defaults. The name is valid as long as the scene. */
RUTILE_API rutile_status rutile_scene_get_material(const rutile_scene *scene, rutile_id material,
                                                   rutile_material_desc *desc, rutile_error *error);

/* A metal, which the options "metal" and "part" and scene files take as `NAME` or `NAME:FINISH`. */
typedef struct rutile_metal {
    const char *name;     /* "rose_gold" */
    float color[3];       /* its reflectance at normal incidence */
    const char *alias_of; /* the metal that looks the same, so that a palette can leave this one out; or NULL */
} rutile_metal;

typedef struct rutile_metal_finish {
    const char *name; /* "satin" */
    float roughness;
    rutile_tool_marks tool_marks;
} rutile_metal_finish;

/* Each gives NULL past the last. The first finish is the default. */
RUTILE_API const rutile_metal *rutile_metal_get(uint32_t index);
RUTILE_API const rutile_metal_finish *rutile_metal_finish_get(uint32_t index);

/* A material that products are made of, which the option "part" and scene files take by name. */
typedef struct rutile_preset {
    const char *name;  /* "leather" */
    const char *color; /* as "#rrggbb", unless another is given */
    const char *description;
} rutile_preset;

/* NULL past the last preset. Other spellings of their names are not listed. */
RUTILE_API const rutile_preset *rutile_preset_get(uint32_t index);

/* As rutile_scene_add_material, for the preset `NAME` or `NAME:#rrggbb`. That text is the material's name. */
RUTILE_API rutile_status rutile_scene_add_preset(rutile_scene *scene, const char *preset, rutile_id *id,
                                                 rutile_error *error);

RUTILE_END_C

#endif
