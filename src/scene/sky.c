/* Builds a scene's environment map and suns from a sky description. */
#include "scene/sky.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/file_stamps.h"
#include "base/parallel.h"
#include "scene/checks.h"
#include "scene/defaults.h"
#include "scene/descs.h"
#include "scene/scene.h"
#include "scene/sky/models.h"

#include <math.h>
#include <stdlib.h>

typedef struct sky_builder {
    sky_file_reader *read_file;
    warning_list *warnings;
    cache_client *cache;
    uint32_t threads;
    uint32_t layers; /* so far */
    rutile_error *error;
} sky_builder;

static rutile_status make_sky(sky_builder *m, const rutile_sky_desc *given, scene_sky *sky);

static rutile_status check_adjustment(float strength, float rotation, rutile_error *error) {
    TRY(check_range("the sky's strength", strength, 0, MAX_BRIGHTNESS, error));
    return check_range("the sky's rotation", rotation, -MAX_DEGREES, MAX_DEGREES, error);
}

static rutile_status check_sky(const rutile_sky_desc *desc, rutile_error *error) {
    TRY(check_range("the sky's kind", (float)desc->kind, RUTILE_SKY_AUTO, RUTILE_SKY_WARM, error));
    const field_range fields[] = {
        FIELD(desc, color, 0, MAX_BRIGHTNESS),
        FIELD(desc, cap, 0, INFINITY),
        FIELD(desc, balance, 0, 1),
        FIELD(desc, mean, 0, MAX_BRIGHTNESS),
        FIELD(desc, toward, -FAR, FAR),
        FIELD(desc, head_shadow, 0, RUTILE_MAX_HEAD_SHADOW),
    };
    TRY(check_fields(fields, COUNT_OF(fields), error));
    TRY(check_temperature(desc->temperature, error));
    TRY(check_range("threads", (float)desc->threads, 0, RUTILE_MAX_THREADS, error));
    return check_adjustment(desc->strength, desc->rotation, error);
}

static void sanitize(const sky_builder *m, float_image image, const char *name) {
    size_t bad_texels = sky_image_sanitize(image);
    if (bad_texels > 0)
        warnings_add(m->warnings, "%s: %zu texels with NaN, infinite or negative values; those count as 0", name,
                     bad_texels);
}

static rutile_status read_image(const sky_builder *m, const char *path, float_image *image) {
    if (!path || !m->read_file) return FAIL(m->error, RUTILE_BAD_ARGUMENT, "a sky from a file needs a path");
    TRY(m->read_file(path, image, m->error));
    sanitize(m, *image, path);
    return RUTILE_OK;
}

static rutile_status copy_image(const sky_builder *m, uint32_t width, uint32_t height, const float *rgb,
                                float_image *image) {
    if (!rgb) return FAIL(m->error, RUTILE_BAD_ARGUMENT, "a sky from an image needs pixels");
    TRY(check_image_size(width, height, m->error));
    *image = (float_image){width, height, array_copy(rgb, (size_t)width * height, 3 * sizeof *rgb)};
    if (!image->rgb) return FAIL_MEMORY(m->error);
    sanitize(m, *image, "the sky");
    return RUTILE_OK;
}

static rutile_status make_daylight(const sky_builder *m, const rutile_sky_desc *desc, scene_sky *sky) {
    sky_sun sun;
    TRY(daylight_sun(desc->daylight, &sun, m->error));
    if (desc->sun && sun.irradiance > 0 && !ARRAY_PUSH(sky->suns, sun)) return FAIL_MEMORY(m->error);
    return daylight_paint(desc->daylight, m->threads, &sky->image, m->error);
}

/* Builds one layer of a mix, and adds the layer's suns to the mix. */
static rutile_status make_layer(sky_builder *m, const rutile_sky_desc *given, scene_sky *layer, scene_sky *mix) {
    TRY(make_sky(m, given, layer));
    if (layer->kind == RUTILE_SKY_AUTO) return FAIL(m->error, RUTILE_BAD_ARGUMENT, "a layer needs a kind");
    if (layer->temperature != 0) return FAIL(m->error, RUTILE_BAD_ARGUMENT, "a layer has no temperature of its own");
    for (const sky_sun *sun = layer->suns.items; sun && sun < layer->suns.items + layer->suns.count; sun++)
        if (!ARRAY_PUSH(mix->suns, (sky_sun){sun->light, sun->light.intensity, sky_sun_pose(sun, layer->rotation).z}))
            return FAIL_MEMORY(m->error);
    return RUTILE_OK;
}

static rutile_status make_mix(sky_builder *m, const rutile_sky_desc *desc, scene_sky *sky) {
    if (!desc->layers || desc->layer_count == 0) return FAIL(m->error, RUTILE_BAD_ARGUMENT, "a mix needs layers");
    if (desc->layer_count > RUTILE_MAX_SKY_LAYERS - m->layers)
        return FAIL(m->error, RUTILE_BAD_ARGUMENT, "a sky holds at most %u layers", RUTILE_MAX_SKY_LAYERS);
    m->layers += desc->layer_count;
    scene_sky *layers = array_zeroed(desc->layer_count, sizeof *layers);
    if (!layers) return FAIL_MEMORY(m->error);
    rutile_status status = RUTILE_OK;
    for (uint32_t i = 0; i < desc->layer_count && status == RUTILE_OK; i++)
        status = error_at(m->error, make_layer(m, desc_in_array(desc->layers, i), &layers[i], sky), "layers[%u]", i);
    if (status == RUTILE_OK) status = mix_paint(layers, desc->layer_count, m->threads, &sky->image, m->error);
    for (uint32_t i = 0; i < desc->layer_count; i++) sky_free(&layers[i]);
    free(layers);
    return status;
}

static rutile_status make_kind(sky_builder *m, const rutile_sky_desc *desc, scene_sky *sky) {
    if (sky_is_studio(desc->kind)) return studio_paint(desc->kind, m->threads, &sky->image, m->error);
    switch (desc->kind) {
    case RUTILE_SKY_FILE: return read_image(m, desc->path, &sky->image);
    case RUTILE_SKY_IMAGE: return copy_image(m, desc->width, desc->height, desc->rgb, &sky->image);
    case RUTILE_SKY_UNIFORM: return copy_image(m, 1, 1, desc->color, &sky->image);
    case RUTILE_SKY_DAYLIGHT: return make_daylight(m, desc, sky);
    case RUTILE_SKY_ROOM: return room_paint(desc->room, m->threads, &sky->image, m->error);
    case RUTILE_SKY_SOFTBOX: return softbox_paint(m->threads, &sky->image, m->error);
    case RUTILE_SKY_MIX: return make_mix(m, desc, sky);
    case RUTILE_SKY_ISO:
    case RUTILE_SKY_COSINE:
    case RUTILE_SKY_TENT:
    case RUTILE_SKY_SPOTS:
    case RUTILE_SKY_ASET: return lighting_paint(desc, m->threads, &sky->image, m->error);
    default: return RUTILE_OK;
    }
}

static rutile_status make_prepared(sky_builder *m, const rutile_sky_desc *desc, scene_sky *sky) {
    TRY(make_kind(m, desc, sky));
    if (sky->image.rgb) sky_image_prepare(sky->image, desc->cap, desc->balance, desc->mean);
    return RUTILE_OK;
}

/* ---- Through the scene cache ---- */

typedef struct cached_sky {
    scene_sky sky; /* only its image and its suns */
    uint64_t image_digest;
    warning_list warnings;
    file_stamps stamps;
} cached_sky;

static void destroy_cached(void *object) {
    cached_sky *cached = object;
    sky_free(&cached->sky);
    warnings_free(&cached->warnings);
    file_stamps_free(&cached->stamps);
    free(cached);
}

/* The other kinds hold lists, or are quick to make. A mix's layers are kept one by one. */
static bool is_worth_keeping(rutile_sky_kind kind) {
    return kind == RUTILE_SKY_FILE || kind == RUTILE_SKY_DAYLIGHT || sky_is_studio(kind) ||
           kind == RUTILE_SKY_SOFTBOX || (kind >= RUTILE_SKY_ISO && kind <= RUTILE_SKY_ASET);
}

static rutile_status key_of(const sky_builder *m, const rutile_sky_desc *desc, uint64_t *key) {
    rutile_daylight_desc daylight = default_daylight;
    if (desc->kind == RUTILE_SKY_DAYLIGHT && desc->daylight)
        TRY(desc_complete(desc->daylight, &daylight, sizeof daylight, m->error));
    *key = digest_text(digest_text(0, "sky"), desc->kind == RUTILE_SKY_FILE ? desc->path : NULL);
    *key =
        DIGEST_NUMBERS(digest_bytes(*key, &daylight, sizeof daylight), desc->kind, desc->sun, desc->cap, desc->balance,
                       desc->mean, desc->toward[0], desc->toward[1], desc->toward[2], desc->head_shadow);
    return RUTILE_OK;
}

static rutile_status add_cached(const sky_builder *m, const rutile_sky_desc *desc, uint64_t key,
                                const cached_sky **added) {
    cached_sky *cached = calloc(1, sizeof *cached);
    if (!cached) return FAIL_MEMORY(m->error);
    sky_builder own = *m;
    own.warnings = &cached->warnings;
    file_stamps_begin(&cached->stamps);
    rutile_status status = make_prepared(&own, desc, &cached->sky);
    file_stamps_end();
    if (status != RUTILE_OK) {
        destroy_cached(cached);
        return status;
    }
    float_image image = cached->sky.image;
    cached->image_digest = digest_bytes(0, image.rgb, 3 * sizeof(float) * image.width * image.height);
    *added = cached;
    return cache_add(m->cache, key, cached, destroy_cached) ? RUTILE_OK : FAIL_MEMORY(m->error);
}

static rutile_status borrow_cached(const sky_builder *m, const rutile_sky_desc *desc, scene_sky *sky) {
    uint64_t key;
    TRY(key_of(m, desc, &key));
    const cached_sky *cached = cache_find(m->cache, key);
    if (!cached || !file_stamps_are_current(&cached->stamps)) TRY(add_cached(m, desc, key, &cached));
    sky->image = cached->sky.image;
    sky->image_digest = cached->image_digest;
    warnings_add_all(m->warnings, &cached->warnings);
    return ARRAY_APPEND(sky->suns, cached->sky.suns) ? RUTILE_OK : FAIL_MEMORY(m->error);
}

/* ---- Any sky ---- */

/* The caller frees `sky`, also on failure. */
static rutile_status make_sky(sky_builder *m, const rutile_sky_desc *given, scene_sky *sky) {
    rutile_sky_desc desc = default_sky;
    TRY(desc_complete(given, &desc, sizeof desc, m->error));
    TRY(check_sky(&desc, m->error));
    if (m->threads == 0) m->threads = thread_count(desc.threads);
    *sky = (scene_sky){.kind = desc.kind,
                       .given_strength = desc.strength,
                       .given_rotation = desc.rotation,
                       .temperature = desc.temperature};
    TRY(m->cache && is_worth_keeping(desc.kind) ? borrow_cached(m, &desc, sky) : make_prepared(m, &desc, sky));
    return sky_adjust(sky, 1, 0, m->error);
}

rutile_status scene_set_sky(rutile_scene *scene, const rutile_sky_desc *desc, sky_file_reader *read_file,
                            rutile_error *error) {
    scene_sky sky = {0};
    sky_builder builder = {.read_file = read_file, .warnings = &scene->warnings, .cache = scene->cache, .error = error};
    rutile_status status = make_sky(&builder, desc, &sky);
    sky_free(status == RUTILE_OK ? &scene->sky : &sky);
    if (status == RUTILE_OK) scene->sky = sky;
    return status;
}

rutile_status sky_make_built_in(const rutile_scene *scene, rutile_sky_kind kind, uint32_t threads, scene_sky *sky,
                                rutile_error *error) {
    rutile_sky_desc desc = default_sky;
    desc.kind = kind;
    *sky = (scene_sky){0};
    return make_sky(&(sky_builder){.cache = scene->cache, .threads = threads, .error = error}, &desc, sky);
}

static float product(float a, float b) { return k_min(a * b, MAX_BRIGHTNESS); }

rutile_status sky_adjust(scene_sky *sky, float strength, float rotation, rutile_error *error) {
    TRY(check_adjustment(strength, rotation, error));
    sky->strength = product(sky->given_strength, strength);
    sky->rotation = sky->given_rotation + rotation;
    for (size_t i = 0; i < sky->suns.count; i++)
        sky->suns.items[i].light.intensity = product(sky->suns.items[i].irradiance, sky->strength);
    return RUTILE_OK;
}

void sky_free(scene_sky *sky) {
    if (sky->image_digest == 0) free(sky->image.rgb);
    free(sky->suns.items);
    *sky = (scene_sky){0};
}

static double turn_of(float degrees) { return degrees / 360.0 - floor(degrees / 360.0); }

double sky_turn(const scene_sky *sky) { return turn_of(sky->rotation); }

affine sky_sun_pose(const sky_sun *sun, float rotation) {
    vec2 turn = circle_point((float)turn_of(rotation));
    dvec3 was = sun->toward;
    dvec3 z = dvec3_unit((dvec3){turn.x * was.x + turn.y * was.z, was.y, turn.x * was.z - turn.y * was.x});
    dvec3 x = z.x == 0 && z.z == 0 ? (dvec3){1, 0, 0} : dvec3_unit((dvec3){z.z, 0, -z.x});
    return (affine){x, dvec3_cross(z, x), z, {0, 0, 0}};
}
