/* Test scenes of objects on a floor. */
#include "base/error.h"
#include "scene/sign.h"
#include "verify/scenes/scenes.h"

#include <math.h>
#include <string.h>

static rutile_material_desc metal_of(float roughness) {
    rutile_material_desc material = plastic_material(0.9f, 0.7f, 0.4f, roughness);
    material.metallic = 1;
    material.conductor = RUTILE_CONDUCTOR_GOLD;
    return material;
}

static void build_balls(builder *b, const rutile_material_desc *materials, int count) {
    for (int i = 0; i < count; i++) build_node(b, build_ball(b, materials[i]), floor_place(i), OBJECT_RADIUS);
}

/* Needs none of the kernel's optional features. */
void plain_scene(builder *b) {
    rutile_id balls[] = {build_ball(b, plastic_material(0.2f, 0.4f, 0.8f, 0.4f)), build_ball(b, metal_of(0.3f))};
    for (int i = 0; i < 12; i++) build_node(b, balls[i % 3 == 0], floor_place(i), OBJECT_RADIUS);
    build_floor(b, lambert_material(0.5f));
    build_sky(b, 1);
}

void pcg_scene(builder *b) {
    plain_scene(b);
    b->render.sampler = RUTILE_SAMPLER_PCG;
    b->camera.projection = RUTILE_PROJECTION_ORTHOGRAPHIC;
}

static rutile_material_desc textured(builder *b) {
    rutile_material_desc material = plastic_material(1, 1, 1, 0.8f);
    material.base_color_texture.image = material.metallic_roughness_texture.image = build_image(b, 90, 230);
    material.base_color_texture.wrap_u = RUTILE_WRAP_MIRROR;
    material.base_color_texture.rotation = 20;
    material.metallic_roughness_texture.wrap_v = RUTILE_WRAP_CLAMP;
    material.metallic_roughness_texture.nearest = true;
    material.normal_texture.image = build_image(b, 120, 200);
    material.normal_scale = 0.4f;
    return material;
}

/* Uses only features that a model file can need. */
void materials_scene(builder *b) {
    enum { COAT, SHEEN, FILM, BRUSHED, LEAF, LACE, AMBER, FROSTED, BUBBLE, MIRROR, EMISSIVE, UNLIT, COUNT };
    rutile_material_desc m[COUNT];
    for (int i = 0; i < COUNT; i++) m[i] = plastic_material(0.7f, 0.3f + 0.04f * (float)i, 0.4f, 0.5f);
    m[COAT].clearcoat = m[FILM].iridescence = 1;
    m[COAT].clearcoat_roughness = 0.25f;
    m[SHEEN].sheen_color[2] = m[SHEEN].sheen_roughness = m[LEAF].diffuse_transmission = 0.6f;
    m[BRUSHED] = metal_of(0.3f);
    m[BRUSHED].anisotropy = 0.7f;
    m[LACE].alpha_mode = RUTILE_ALPHA_BLEND;
    m[LACE].base_color_texture.image = build_image(b, 0, 255);
    m[AMBER] = solid_glass_of(0);
    m[AMBER].attenuation_color[2] = m[AMBER].attenuation_distance = m[AMBER].dispersion = 0.4f;
    m[FROSTED] = solid_glass_of(0.35f);
    m[BUBBLE].transmission = m[EMISSIVE].emission[0] = 1;
    m[MIRROR] = metal_of(0);
    m[UNLIT].unlit = true;
    build_balls(b, m, COUNT);
    build_floor(b, textured(b));
    build_sky(b, 1);
    b->render.transmissive_shadows = RUTILE_ON;
    b->camera.aperture = 0.1f;
    b->camera.focus = 3;
}

static void build_lamps(builder *b) {
    for (int kind = RUTILE_LIGHT_POINT; kind <= RUTILE_LIGHT_DISC; kind++) {
        rutile_light_desc light = default_light;
        light.kind = kind;
        light.intensity = kind == RUTILE_LIGHT_DIRECTIONAL ? 0.5f : 2;
        light.radius = kind == RUTILE_LIGHT_DIRECTIONAL ? 15 : (kind == RUTILE_LIGHT_SPOT ? 0 : 0.5f);
        light.temperature = 3000 + 1000 * (float)kind;
        build_light(b, light, (dvec3){1.2 * (kind - 2), 2.5, -1});
    }
}

void lamps_scene(builder *b) {
    plain_scene(b);
    build_lamps(b);
    b->render.clamp_indirect = 10;
    b->render.filter_glossy = 0.2f;
}

void hdr_scene(builder *b) {
    plain_scene(b);
    build_sky(b, 200);
}

void spectral_scene(builder *b) {
    materials_scene(b);
    build_lamps(b);
    rutile_material_desc sheet = default_material;
    sheet.polariser[0] = 1;
    build_node(b, build_square(b, sheet), (dvec3){0, 0.6, 0.4}, 0.5);
}

static rutile_material_desc with_noise(rutile_material_desc material, int kind) {
    material.noise[0] = (rutile_noise_layer){.kind = kind, .frequency = 5, .amplitude = 0.7f, .seed = (uint32_t)kind};
    return material;
}

/* Each kind of shape, and of noise. */
void shapes_scene(builder *b) {
    rutile_id last[2] = {0};
    for (int kind = RUTILE_SHAPE_PLANE; kind <= RUTILE_SHAPE_MANDELBULB; kind++) {
        rutile_shape_desc shape = default_shape;
        shape.kind = kind;
        shape.radii[1] = shape.top_radius = shape.blend = 0.3f;
        shape.rounding = 0.1f;
        shape.height = 0.6f;
        shape.members[0] = (rutile_union_member){last[0], {0, 0, 0}, {0, 20, 30}};
        shape.members[1] = (rutile_union_member){last[1], {0, 0.2f, 0}, {0, 0, 0}};
        rutile_material_desc material =
            with_noise(plastic_material(0.7f, 0.6f, 0.4f, 0.5f), kind % (RUTILE_NOISE_COAT_WOBBLE + 1));
        material.subsurface = kind == RUTILE_SHAPE_SPHERE;
        for (int i = 0; i < 3; i++) material.subsurface_radius[i] = 0.1f;
        last[kind % 2] = build_shape(b, shape, material);
        build_node(b, last[kind % 2], floor_place(kind), 1.6 * OBJECT_RADIUS);
    }
    build_floor(b, lambert_material(0.5f));
    build_sky(b, 1);
}

/* Adds three copies, in three colours, of a round glyph with a triangular hole. */
static rutile_status add_glyphs(rutile_scene *scene, rutile_id *id, rutile_error *error) {
    static const glyph_curve curves[] = {
        {{0.5f, 0}, {0.5f, 0.5f}, {0, 0.5f}},       {{0, 0.5f}, {-0.5f, 0.5f}, {-0.5f, 0}},
        {{-0.5f, 0}, {-0.5f, -0.5f}, {0, -0.5f}},   {{0, -0.5f}, {0.5f, -0.5f}, {0.5f, 0}},
        {{0, 0.3f}, {0.1f, 0.05f}, {0.2f, -0.2f}},  {{0.2f, -0.2f}, {0, -0.2f}, {-0.2f, -0.2f}},
        {{-0.2f, -0.2f}, {-0.1f, 0.05f}, {0, 0.3f}}};
    scene_lettering lettering = {0};
    bool fits = ARRAY_PUSH(lettering.outlines, (glyph_outline){0, COUNT_OF(curves)});
    for (size_t i = 0; i < COUNT_OF(curves); i++) fits = fits && ARRAY_PUSH(lettering.curves, curves[i]);
    for (int i = 0; i < 3; i++) {
        placed_glyph glyph = {0,
                              {0.6f * (float)(i - 1), 0},
                              0.8f,
                              25 * (float)i,
                              {0.1f, 0.1f, 0.1f, 0.9f},
                              {-INFINITY, -0.3f, INFINITY, INFINITY},
                              false};
        glyph.color[i] = 0.9f;
        fits = fits && ARRAY_PUSH(lettering.glyphs, glyph);
    }
    if (fits) return scene_add_lettering(scene, &lettering, id, error);
    lettering_free(&lettering);
    return FAIL_MEMORY(error);
}

/* Text engraved in a ball, and on a sign in front of it. */
void text_scene(builder *b) {
    rutile_content_desc content = default_content;
    BUILD(b, add_glyphs, &content.lettering);
    content.mapping = RUTILE_MAP_AROUND;
    content.offset[1] = -0.3f;
    content.depth = 0.03f;
    content.bevel = 0.08f;
    rutile_material_desc engraved = plastic_material(0.8f, 0.8f, 0.7f, 0.4f);
    BUILD(b, scene_add_content, &content, &engraved.content);
    build_node(b, build_ball(b, engraved), (dvec3){0, 0, -0.3}, 0.9);

    rutile_sign_desc sign = default_sign;
    rutile_id mesh = RUTILE_NONE;
    sign.lettering = content.lettering;
    sign.lit = true;
    BUILD(b, scene_add_sign, &sign, &mesh);
    build_node(b, mesh, (dvec3){0, -0.5, 0.8}, 0.8);
    build_sky(b, 1);
    b->eye = (dvec3){0.3, 0.6, 3};
}

static void build_plume(builder *b) {
    rutile_steam_desc steam = default_steam;
    steam.source[1] = -0.05;
    steam.density = 3;
    steam.albedo[2] = steam.anisotropy = 0.4f;
    steam.time = 1.5f;
    BUILD(b, scene_add_steam, &steam);
}

void steam_scene(builder *b) {
    rutile_material_desc fog = default_material;
    fog.fog = 30;
    build_node(b, build_ball(b, fog), (dvec3){0.05, -0.03, 0}, 0.03);
    build_plume(b);
    build_sky(b, 10);
    b->eye = (dvec3){0, 0.03, 0.22};
}

/* Writes to every channel of the film. */
void catcher_scene(builder *b) {
    rutile_material_desc catcher = default_material, objects[] = {plastic_material(0.8f, 0.3f, 0.2f, 0.4f),
                                                                  metal_of(0.1f), default_material, default_material};
    catcher.catcher = true;
    objects[2].shadow = RUTILE_SHADOW_ONLY;
    memcpy(objects[3].clip[0], (float[]){0, 1, 0, 0.1f}, sizeof objects[3].clip[0]);
    build_balls(b, objects, COUNT_OF(objects));
    build_node(b, build_ball(b, textured(b)), (dvec3){0, 0.3, 0.4}, 0.6);
    build_floor(b, catcher);
    build_sky(b, 10);
    b->render.aovs = 1u << RUTILE_AOV_ALBEDO | 1u << RUTILE_AOV_ID;
}

/* Glass and polished metal on a catcher, under a small sun, before a transparent background. */
void caustics_scene(builder *b) {
    rutile_material_desc catcher = default_material, objects[] = {solid_glass_of(0), solid_glass_of(0.1f), metal_of(0),
                                                                  plastic_material(0.8f, 0.3f, 0.2f, 0.4f)};
    catcher.catcher = true;
    objects[1].attenuation_color[2] = objects[1].attenuation_distance = 0.4f;
    build_balls(b, objects, COUNT_OF(objects));
    build_floor(b, catcher);
    build_sky(b, 1);
    rutile_light_desc sun = default_light;
    sun.kind = RUTILE_LIGHT_DIRECTIONAL;
    sun.intensity = 2;
    build_light(b, sun, (dvec3){1, 2, -1});
    b->render.caustics = b->render.glass_alpha = b->render.transparent = RUTILE_ON;
}

/* The same with a floor reflection, and its denoising features. */
void reflection_scene(builder *b) {
    caustics_scene(b);
    b->render.reflection = 0.8f;
    b->render.aovs = 1u << RUTILE_AOV_ALBEDO;
}

void all_features_scene(builder *b) {
    text_scene(b);
    uniaxial_scene(b);
    biaxial_scene(b);
    lamps_scene(b);
    materials_scene(b);
    build_plume(b);
    build_sky(b, 20);
    b->render.quality = RUTILE_QUALITY_FINAL; /* for its pixel filter */
    b->render.caustics = RUTILE_OFF;
}
