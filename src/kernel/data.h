/* The staged scene: flat arrays that the kernel reaches by index. Their structs are laid out alike in C and in GLSL's
 * std430, so they hold no vec3 and no bool. */
#ifndef KERNEL_DATA_H
#define KERNEL_DATA_H

#include "kernel/dialect.h"

/* ---- Geometry ---- */

STRUCT(vertex_data) {
    vec4 position_u;
    vec4 normal_v; /* the normal is zero where shading is flat */
};

/* A run of triangles with one material. An attribute's field says where its values start in `attributes`, or NONE. */
STRUCT(part_data) {
    uint material;
    uint first_vertex, first_triangle;
    uint first_emitter; /* NONE: lights are not sampled here */
    uint tangents, second_uvs, colors;
    uint medium; /* that it encloses, or NONE */
    uint filters;
    uint optic;      /* or NONE */
    uint is_cutaway; /* its faces that point away from `cutaway_eye` stop only the camera's rays */
};

/* Why a ray might pass through a triangle. A BVH keeps these bits above the triangle's number. */
#define FILTER_ALPHA 0x80000000u        /* alpha, a cutout, a clip plane or a cutaway */
#define FILTER_BACK 0x40000000u         /* the camera sees through its back */
#define FILTER_NULL_SURFACE 0x20000000u /* a path that hits it may go on as if it had not */
#define FILTER_TRANSPARENT 0x10000000u  /* it dims a shadow ray at most */
#define TRIANGLE_NUMBER_BITS 0x0fffffffu

/* Instance 0 is the identity. Its mesh holds every triangle that was staged in world space. */
#define WORLD 0u

/* The matrices are given by their columns. An object's point is inverse * (world point - origin). */
STRUCT(instance_data) {
    vec4 inverse_x, inverse_y, inverse_z;
    vec4 origin; /* and the radius that a shape lies within */
    vec4 x, y, z;
    float handedness;    /* -1 if mirrored */
    uint mesh;           /* NONE for a shape */
    uint shape_triangle; /* with its FILTER_ bits; NONE unless the instance is a shape */
    uint shape_emitter;  /* or NONE */
};

/* A shape has one entry in `triangles`: NONE, its index in `shapes`, 0 and its part. */
#define SHAPE_SPHERE 0u
#define SHAPE_BOX 1u
#define SHAPE_ROUND_CONE 2u
#define SHAPE_FRUSTUM 3u /* the last convex one that stands alone */
#define SHAPE_ELLIPSOID 4u
#define SHAPE_TORUS 5u
#define SHAPE_UNION 6u /* of the next two */
#define SHAPE_TANGLECUBE 7u
#define SHAPE_MANDELBULB 8u
#define SHAPE_CARVED 9u /* a cut, less its tools */

/* No crossing is looked for further than this beyond a shape's reach. */
#define SHAPE_MARGIN 1e-3f

/* In a space where it reaches about 1 from the origin. */
STRUCT(shape_data) {
    vec4 size;      /* half extents; or the radius and height of the lower end, and of the upper */
    vec4 half_size; /* of its box */
    vec4 inverse_x, inverse_y, inverse_z, origin; /* of a union's member */
    vec2 side;                                    /* the normal of a cone's side: outwards and up */
    float rounding;                               /* a union's blend; a torus's tube; how far a carving's tools reach */
    uint kind;
    uint first_facet, facet_count, first_tool, tool_count;
};

#define MAX_TOOLS 512u

/* In `carvings`, a carved shape has the plane of each facet; then for each tool a ball and a half-space that both hold
 * what it takes from the stone; and then each facet's frosting. */
#define TOOL_CONE 0u
#define TOOL_DISC 1u /* a cone above y = 0, and its mirror image */
#define TOOL_SPHERE 2u
#define TOOL_RING 3u

/* A tool is round about its own y, and is stroked from its origin within its own plane z = 0. */
STRUCT(tool_data) {
    vec4 x, y, z; /* the rows of the transform into its space */
    vec2 stroke;
    float radius, slope; /* at y = 0, and how that grows with y */
    float half_height, frosting;
    uint kind;
};

/* Eight children with 8-bit boxes: see trace/compressed_bvh.h. */
STRUCT(compressed_node) {
    uvec4 frame;   /* the grid's origin as three floats; a byte for each exponent, and one to mark the inner children */
    uvec4 links;   /* the first inner child, the first item, and a byte for each child */
    uvec4 x, y, z; /* eight low planes, then eight high ones */
};

    /* ---- Materials ---- */

#define WRAP_REPEAT 0u
#define WRAP_CLAMP 1u
#define WRAP_MIRROR 2u

/* What a texture multiplies, where the material does not name it in a field of its own. */
#define ROLE_METALLIC_ROUGHNESS 0u
#define ROLE_GLOSSINESS 1u
#define ROLE_SPECULAR 2u
#define ROLE_TRANSMISSION 3u
#define ROLE_COAT 4u
#define ROLE_COAT_ROUGHNESS 5u
#define ROLE_SHEEN_ROUGHNESS 6u
#define ROLE_THIN_FILM 7u
#define ROLE_THIN_FILM_THICKNESS 8u
#define ROLE_TRANSLUCENCY 9u
#define ROLE_BASE_COLOR 10u /* this and the rest are colours */
#define ROLE_SPECULAR_COLOR 11u
#define ROLE_SHEEN_COLOR 12u
#define ROLE_TRANSLUCENT_COLOR 13u

#define TILES_IN_A_ROW 10u

STRUCT(texture_data) {
    vec4 matrix; /* u' = dot(xy, uv), v' = dot(zw, uv) */
    vec2 offset;
    uint first_texel, width, height;
    uint wrap_u, wrap_v, nearest, uv_set;
    uint role;
    uint alpha_is_coverage; /* so its colour is weighted by alpha when it is filtered */
    uint tile_count; /* 0 for one image. With UDIM tiles, `first_texel` is the index of tile 1001 in `textures` */
};

#define BLEND_OVER 0u
#define BLEND_MULTIPLY 1u
#define BLEND_EMIT 2u

#define MAP_UV 0u
#define MAP_FLAT 1u
#define MAP_AROUND 2u
#define MAP_WITHIN 3u

/* A label, a print or a screen. A lettering has the cells of a grid over `crop` where an image has texels. */
STRUCT(content_data) {
    vec4 crop;
    vec4 x, y, z; /* the rows of the transform into its projector's space */
    vec2 scale, offset;
    uint first_texel, width, height;
    uint is_lettering, mapping;
    uint sides; /* HIT_FRONT, HIT_BACK or both */
    uint blend;
    uint cutout; /* an alpha mode */
    float strength, ink_roughness;
    float emboss, bevel; /* the slope of its edges, and for a lettering their width */
    float reach, radius;
};

/* In its own space a glyph is a stack of bands, each of height 1, from y = 0. */
#define GLYPH_BANDS 32u
STRUCT(glyph_data) {
    vec4 box;    /* in the lettering, within its clip */
    vec4 matrix; /* as a texture's, applied after `origin` is taken off */
    vec4 color;
    vec2 origin;
    uint first_band; /* in `text_runs` */
    float band_size; /* in the lettering's units */
};

/* A quadratic Bezier curve that runs upwards and never turns back in x. */
STRUCT(curve_data) {
    vec4 ends;
    vec2 control;
    float winding; /* 1 if its contour runs upwards too, else -1 */
};

#define ALPHA_OPAQUE 0u
#define ALPHA_MASK 1u
#define ALPHA_BLEND 2u

/* A texture is an index into `textures`, or NONE. glTF calls the film iridescence, and translucency diffuse
 * transmission. */
STRUCT(material_data) {
    vec4 base_color;
    vec4 emission; /* and 1 if it or its content emits */
    vec4 specular; /* the colour, and the factor */
    float metallic, roughness, transmission, ior;
    float normal_scale, alpha_cutoff;
    uint alpha_mode, features;
    uint first_texture, texture_count; /* those with a role */
    uint base_color_texture, normal_texture, emission_texture;

    uint coat_texture, coat_normal_texture, anisotropy_texture;
    vec4 sheen;              /* the colour, and the roughness */
    vec4 translucency;       /* the colour, and the factor; over a subsurface, one over the base colour */
    vec4 wall_transmittance; /* of a thin wall that absorbs over its thickness */
    vec2 anisotropy_direction;
    float anisotropy;
    float coat, coat_roughness, coat_normal_scale;
    float thin_film, thin_film_ior, thin_film_min_thickness, thin_film_max_thickness;
    uint is_unlit, is_catcher;
    uint id; /* that the probe reports; 0 for a catcher */

    uint first_noise_layer, noise_layer_count;
    uint first_content, content_count; /* from the bottom up */
    uint null_surface_sides;           /* that only shadow rays know of */
    vec4 clips[2];
    vec4 shadow_tau; /* at each crossing of a shadow ray */
    uint shadow_mode;
    uint illuminant, conductor; /* rows of `spectra`, or 0 */
};

/* What a surface with FILTER_TRANSPARENT is to a shadow ray. */
#define SHADOW_CONSTANT_TINT 0u
#define SHADOW_TEXTURED_TINT 1u
#define SHADOW_NO_TINT 2u
#define SHADOW_FOG_BOUNDARY 3u /* no surface at all, to paths as well */

#define NOISE_VALUE 1u
#define NOISE_FBM 2u
#define NOISE_FIBRE 3u
#define NOISE_CRINKLE 4u
#define NOISE_PLANK_WOOD 5u
#define NOISE_WALL_MOTTLE 6u
#define NOISE_GRIME 7u
#define NOISE_SCRATCH 8u
#define NOISE_COAT_WOBBLE 9u

#define NOISE_PERIOD 16384.0f /* in cells */

STRUCT(noise_layer_data) {
    vec4 x, y, z; /* the rows of the transform into cells */
    vec4 tint;
    float color, roughness, relief; /* weights, with the amplitude in them */
    float extent, line_width, cell_size;
    uint kind, seed;
};

/* What fills a solid. Media are in order of size, the smallest first. */
STRUCT(medium_data) {
    vec4 extinction; /* halvings in a unit of length */
    vec4 albedo;     /* the share of that which is scattered, and 1 if there is any */
    float ior;
    float spread; /* between the indices at Fraunhofer's F and C lines */
    float anisotropy;
    uint is_fog; /* so light can reach into it */
    uint optic;  /* of a gem, or NONE */
};

/* A gem or a polarising sheet. Its directions are in the space of its triangles. */
STRUCT(optic_data) {
    vec4 axis; /* gamma's or the optic one; or along which a sheet passes the field */
    vec4 alpha_axis, up;
    vec4 extents;  /* along its own axes */
    uint spectrum; /* the row of its indices, which that of its absorptions follows; 0 for a sheet */
    float absorption_scale, width;
    float frost, edge_radius;
    uint first_edge; /* in `attributes`, or NONE: the normal beyond the edge opposite each corner, and 1 if it is
                        rounded. For a carved shape, 0 if its edges are */
    uint has_frosted_facets; /* each has its roughness for a texture's u */
};

/* `spectra` holds rows of values by wavelength. Its bands are equally likely, and a path takes three that lie a third
 * of them apart. Two more follow them. */
#define BAND_STRIDE 256u
#define BANDS (3u * BAND_STRIDE)
#define ONLY_BAND BANDS          /* of a job that has one wavelength */
#define MIDDLE_BAND (BANDS + 1u) /* 555 nm. For an illuminant, one over its colour */
#define SPECTRUM_SIZE (BANDS + 2u)
#define BASIS_ROW 0u /* the spectra that stand for red, green and blue, and the wavelength */
#define COLOR_ROW 1u /* the band's colour under D65, whose mean is white, and D65's power */
#define SPECTRUM(row, band) SCENE(spectra)[(row)*SPECTRUM_SIZE + (band)]

/* A plume. Its space has the source at the origin. */
#define STEAM_CELLS 16u
STRUCT(steam_data) {
    vec4 source, low, cell; /* its box is STEAM_CELLS cells along each axis */
    vec4 albedo;            /* and its anisotropy */
    vec4 drift;             /* in x and z: the factors of the height's square, and of the height */
    vec4 sway_angle;        /* likewise, in turns: the factor of the height, and the phase */
    vec4 sway_size;         /* likewise: the factor of the height, and the base */
    vec4 fade;              /* three heights */
    vec4 grain;             /* for each axis */
    vec4 flow;              /* in cells: the lift, the churn, and the warp's shift and size */
    vec2 width, threshold;
    float extinction, ambient;
    uint first_majorant; /* in `steam_majorants`: of its extinction, in each cell */
};

    /* ---- Lights ---- */

#define LAMP_POINT 0u
#define LAMP_SPHERE 1u
#define LAMP_RECT 2u
#define LAMP_DISC 3u

#define LIGHT_TWO_SIDED 1u
#define LIGHT_VISIBLE 2u
#define LIGHT_SHADOWLESS 4u
#define LIGHT_SOFT_RANGE 8u

/* A spot's cone fades as (cosine * cone_scale + cone_offset)^2. */
STRUCT(lamp_data) {
    vec4 position, direction, intensity;
    vec4 across, up;    /* the half edges of a flat lamp */
    float radius, area; /* as seen from the front */
    float cone_scale, cone_offset, inverse_range;
    uint kind, flags, illuminant;
};

STRUCT(sun_data) {
    vec4 toward, irradiance;
    float pmf;                /* among the suns */
    float cone_one_minus_cos; /* one minus the cosine of its radius */
    float limb_darkening;
    uint flags, illuminant;
};

/* A triangle, a lamp or a shape's instance, and its place in the light tree: node * 4 + lane, or NONE. */
#define EMITTER_IS_LAMP 0x80000000u
#define EMITTER_IS_SHAPE 0x40000000u
#define EMITTER_INDEX_BITS 0x3fffffffu
STRUCT(emitter_data) { uint source, slot; };

/* Four children, one in each lane. */
#define CHILD_IS_EMITTER 0x80000000u
STRUCT(light_node) {
    vec4 centre_x, centre_y, centre_z, half_size_x, half_size_y, half_size_z, radius;
    vec4 axis_x, axis_y, axis_z, spread; /* every normal, or its opposite, is within this chord of the axis */
    vec4 back;      /* -1; or 1 for a lamp that shines one way, whose axis and spread are scaled to its cone */
    vec4 intensity; /* a share of the whole tree's; 0 in an unused lane */
    uvec4 children;
    uint slot;             /* in the parent; NONE at the root */
    uint area_light_lanes; /* a bit for each child that holds a lamp with a size */
};

/* One entry of a distribution. Of n entries, entry i's guide is the one that holds the value i / n. */
STRUCT(cdf_entry) {
    float end;
    uint guide;
};

    /* ---- The job ---- */

#define PERSPECTIVE 0u
#define ORTHOGRAPHIC 1u
#define EQUIRECT 2u

STRUCT(camera_data) {
    vec4 origin, forward;
    vec4 top_left, right, down; /* from the origin to the frame's corner, and a pixel's step */
    vec4 right_axis, up_axis;
    vec4 polariser;  /* the field that it passes, and 1 if there is one */
    uvec4 media;     /* that the origin is in */
    vec2 pixel_size; /* as a share of the frame */
    float lens_radius, focus;
    float filter_radius; /* in pixels; 0 for a box */
    float near, depth;   /* where rays start, and how much further they reach */
    uint projection;
};

STRUCT(sky_data) {
    uint width, height; /* 0: no sky */
    uint columns, rows; /* of the cells that its peaks are sampled by */
    float top, span;    /* of those cells, as shares of its height */
    float strength, turn;
    float level; /* the radiance at which its even part ends and its peaks begin */
    uint is_sampled_whole;
    uint illuminant;
};

/* The kinds of light, one in each lane. A far one's irradiance is about strength * (max(dot(xyz, normal), 0) + spread).
 */
#define LIGHTS_IN_TREE 0u
#define LIGHTS_SUNS 1u
#define LIGHTS_SKY_PEAKS 2u
#define LIGHTS_SKY_BASE 3u
STRUCT(light_kinds) {
    vec4 x, y, z, spread;
    vec4 strength; /* the tree's is the intensity of all its emitters */
    vec4 present;  /* 1 or 0 */
};

/* Code that only some scenes need. PCG, SPECTRAL, GAUGE and METER change the job, and CLEAR_SHADOWS its noise. No other
 * changes the film of a scene that does not need it. */
#define FEATURE_COAT 1u
#define FEATURE_FINISHES 2u /* sheen, film, anisotropy, translucency, dispersion, absorbing walls and unlit */
#define FEATURE_SHAPES 4u
#define FEATURE_DECOR 8u                /* content and noise */
#define FEATURE_NULL_SURFACES 16u       /* surfaces that are clipped, cut out, one-sided or only cast shadows */
#define FEATURE_TRANSPARENT_SHADOWS 32u /* surfaces that shadow rays pass */
#define FEATURE_AREA_LIGHTS 64u         /* lamps and suns that have a size, or cast no shadow */
#define FEATURE_SCATTERING 128u         /* in media */
#define FEATURE_PCG 256u
#define FEATURE_TEXT 512u /* letterings and projectors */
#define FEATURE_STEAM 1024u
#define FEATURE_MATTE 2048u     /* a transparent background, and shadow catchers */
#define FEATURE_DENOISING 4096u /* albedo and normal for a denoiser, and the probe */
#define FEATURE_SPECTRAL 8192u  /* wavelengths, polarisation and gems */
#define FEATURE_TOOLS 16384u
#define FEATURE_GAUGE 32768u /* the film measures a stone: see integrator/gauge.h */
#define FEATURE_CUTAWAYS 65536u
#define FEATURE_METER 131072u /* the camera sees each surface as white Lambert, and so the light that falls on it */
#define ALL_FEATURES 262143u
#define RGB_FEATURES (ALL_FEATURES & ~(FEATURE_SPECTRAL | FEATURE_GAUGE | FEATURE_METER))

/* All that a model file can need. */
#define COMMON_FEATURES                                                                                    \
    (FEATURE_COAT | FEATURE_FINISHES | FEATURE_TRANSPARENT_SHADOWS | FEATURE_AREA_LIGHTS | FEATURE_MATTE | \
     FEATURE_DENOISING | FEATURE_CUTAWAYS)

STRUCT(job_data) {
    camera_data camera;
    vec4 cutaway_eye; /* what a cutaway's faces must point at: a point and 1, or a direction and 0 */
    light_kinds lights;
    uvec4 bounce_limits; /* total, diffuse, glossy, transmission */
    uint inner_limit;    /* of the events that those do not count */
    uint reflections_in_solids_are_inner;
    float indirect_limit;  /* of the luminance that light brings after a bounce; 0: none */
    float light_level;     /* the radiance of white in this scene, as a power of two */
    float unlit_radiance;  /* of a white unlit surface */
    float least_roughness; /* after a diffuse bounce */
    uint frame_width, seed;
    uint film_channels;  /* so many of those in film.h */
    uint is_transparent; /* the camera does not see the sky */
    float film_scale;    /* the film's units in a radiance of 1 */
    uint sun_count, steam_count;
    uint world_root, instances_root; /* in `compressed_nodes`, or NONE */
    uint features;
    uint has_one_wavelength, has_sheets;
    uint gauge_cells;  /* along a side */
    float head_cosine; /* of the radius of the gauge's head shadow */
    sky_data sky;
};

/* The sample that is the probe: one ray through the middle of a pixel and of the lens. */
#define PROBE_SAMPLE 0xffffffffu

/* A rectangle of the full frame and a range of samples. */
STRUCT(work_unit) {
    uint x, y, width, height;
    uint first_sample, sample_count;
};

#define SCENE_ARRAYS(X)                                                                                    \
    X(vertex_data, vertices)                                                                               \
    X(vec4, attributes)                                                                                    \
    X(uvec4, triangles) /* three vertices and a part */                                                    \
    X(part_data, parts)                                                                                    \
    X(instance_data, instances)                                                                            \
    X(shape_data, shapes)                                                                                  \
    X(vec4, carvings)                                                                                      \
    X(tool_data, tools)                                                                                    \
    X(vec4, gauge_views) /* for each row: a corner, a step right, a step up, and the way in */             \
    X(content_data, contents)                                                                              \
    X(glyph_data, glyphs)                                                                                  \
    X(curve_data, curves)                                                                                  \
    X(uint, text_runs) /* where each cell's glyphs start in it, or each band's curves; and those glyphs */ \
    X(steam_data, steams)                                                                                  \
    X(float, steam_majorants)                                                                              \
    X(material_data, materials)                                                                            \
    X(noise_layer_data, noise_layers)                                                                      \
    X(medium_data, media)                                                                                  \
    X(optic_data, optics)                                                                                  \
    X(vec4, spectra)                                                                                       \
    X(texture_data, textures)                                                                              \
    X(uint, texels)                                                                                        \
    X(lamp_data, lamps)                                                                                    \
    X(sun_data, suns)                                                                                      \
    X(emitter_data, emitters)                                                                              \
    X(light_node, light_nodes)                                                                             \
    X(float, sky_texels)                                                                                   \
    X(cdf_entry, sky_cdf) /* the rows', then the columns' in each row */                                   \
    X(float, sky_heights) /* y at the top of each row, and at the bottom of the last */                    \
    X(float, tables)      /* see tables.h */                                                               \
    X(uvec4, sobol)                                                                                        \
    X(compressed_node, compressed_nodes) /* this and the next two are filled by the GPU devices */         \
    X(vec4, compressed_triangles)        /* the corners' x, y and z; w is the triangle's number */         \
    X(uvec2, compressed_instances)       /* an instance and its root, or NONE */

/* What a GPU's pipelines write: see pipeline/launch.h. */
#define WORK_ARRAYS(X) X(uvec4, slots) X(uint, queues) X(uint, pixels) X(uint, counters) X(uvec2, sums)

#endif
