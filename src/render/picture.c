/* A picture's statistics, snapshots and destruction. */
#include "render/picture.h"

#include <stdlib.h>
#include <string.h>

static void describe_without_hash(rutile_picture *picture) {
    rutile_stats *stats = &picture->stats;
    stats->device = picture->device;
    stats->kernel_id = picture->header.kernel_id;
    stats->film_hash = picture->film_hash;
    stats->width = picture->film.pixels.window.width;
    stats->height = picture->film.pixels.window.height;
    stats->samples = picture->header.samples;
    uint64_t samples = 0;
    for (size_t i = 0; i < film_pixel_count(&picture->film); i++) samples += picture->film.counts[i];
    stats->mean_samples = (double)samples / (double)film_pixel_count(&picture->film);
    stats->spectral = picture->header.is_spectral;
    stats->metered_stops = metered_stops(picture->header.exposure, false);
    stats->triangles = picture->header.triangles;
    stats->warning_count = (uint32_t)picture->warnings.count;
    stats->warnings = (const char *const *)picture->warnings.items;
}

/* False when memory runs out. */
static bool add_layer(vec3 **layer, size_t count, bool is_needed) {
    return !is_needed || (*layer = array_zeroed(count, sizeof **layer));
}

bool denoised_layers_create(const film *f, denoised_layers *layers) {
    size_t count = film_pixel_count(f);
    *layers = (denoised_layers){.rgba = array_zeroed(count, sizeof(vec4))};
    return layers->rgba && add_layer(&layers->shadow, count, true) &&
           add_layer(&layers->glass, count, film_tints_page(f)) &&
           add_layer(&layers->reflection_color, count, film_has_reflection(f)) &&
           add_layer(&layers->reflection_glass, count, film_has_reflection(f) && film_tints_page(f));
}

void denoised_layers_free(denoised_layers *layers) {
    free(layers->rgba);
    free(layers->shadow);
    free(layers->glass);
    free(layers->reflection_color);
    free(layers->reflection_glass);
    *layers = (denoised_layers){0};
}

static pixel_reflection denoised_reflection(const denoised_layers *denoised, size_t index, pixel_reflection noisy,
                                            float scale) {
    if (noisy.coverage == 0) return noisy;
    float coverage = noisy.coverage * scale;
    return (pixel_reflection){denoised->reflection_color[index] * coverage,
                              largest(noisy.glass) > 0 ? denoised->reflection_glass[index] * coverage : splat3(0),
                              coverage};
}

pixel_parts picture_parts(const rutile_picture *picture, size_t index) {
    const denoised_layers *denoised = &picture->denoised;
    pixel_parts parts = film_parts(&picture->film, index);
    if (!denoised->rgba) return parts;
    vec4 objects = denoised->rgba[index];
    /* The sky and the catcher share what the objects leave of the pixel. */
    float rest = objects.w == parts.coverage ? 1 : (1 - objects.w) / (1 - parts.coverage);
    return (pixel_parts){.object = objects.xyz,
                         .backdrop = parts.backdrop * rest,
                         .coverage = objects.w,
                         .catching = parts.catching * rest,
                         .shadow = denoised->shadow[index],
                         .glass = denoised->glass ? denoised->glass[index] : splat3(0),
                         .reflection = denoised_reflection(denoised, index, parts.reflection, rest)};
}

pixel_layers picture_layers(const rutile_picture *picture, size_t index) {
    return film_composite(&picture->film, index, picture_parts(picture, index), picture->header.finish.shadow);
}

vec3 picture_aov(const rutile_picture *picture, size_t index, rutile_aov aov) {
    const film *f = &picture->film;
    if (aov == RUTILE_AOV_ALPHA) return film_merge_layers(f, picture_layers(picture, index)).w;
    if (aov == RUTILE_AOV_SHADOW)
        return film_shadow(f, index, picture_parts(picture, index), picture->header.finish.shadow);
    return film_aov(f, index, aov);
}

void picture_for_rows(const rutile_picture *picture, range_function *function, void *context) {
    enum { BAND_PIXELS = 1 << 14 };
    work_unit window = picture->film.pixels.window;
    parallel_ranges(picture->threads, window.height, BAND_PIXELS / window.width + 1, function, context);
}

void picture_describe(rutile_picture *picture) {
    film_hash(&picture->film, picture->threads, picture->film_hash);
    describe_without_hash(picture);
}

static bool copy_overlays(const raster_list *from, raster_list *to) {
    if (!ARRAY_RESERVE(*to, from->count)) return false;
    for (; to->count < from->count; to->count++) {
        raster *own = &to->items[to->count];
        *own = from->items[to->count];
        own->rgba = array_copy(own->rgba, (size_t)own->window.width * own->window.height, 4 * sizeof(float));
        if (!own->rgba) return false;
    }
    return true;
}

rutile_picture *picture_copy(const rutile_picture *picture) {
    rutile_picture *copy = malloc(sizeof *copy);
    if (!copy) return NULL;
    *copy = (rutile_picture){.film = picture->film,
                             .header = picture->header,
                             .threads = picture->threads,
                             .shot = picture->shot,
                             .camera = picture->camera,
                             .centre = picture->centre};
    memcpy(copy->device, picture->device, sizeof copy->device);
    film *f = &copy->film;
    f->pixels.sums = array_copy(f->pixels.sums, film_pixel_count(f), f->pixels.channels * sizeof *f->pixels.sums);
    f->counts = array_copy(f->counts, film_pixel_count(f), sizeof *f->counts);
    if (!f->pixels.sums || !f->counts || !copy_overlays(&picture->overlays, &copy->overlays) ||
        finish_files_copy(&picture->files, &copy->files, NULL) != RUTILE_OK) {
        picture_destroy(copy);
        return NULL;
    }
    film_crop(f, film_header_band(&copy->header));
    describe_without_hash(copy);
    return copy;
}

void picture_warn(rutile_picture *picture, const char *text) {
    warnings_add(&picture->warnings, "%s", text);
    picture->stats.warning_count = (uint32_t)picture->warnings.count;
    picture->stats.warnings = (const char *const *)picture->warnings.items;
}

void picture_destroy(rutile_picture *picture) {
    film_free(&picture->film);
    denoised_layers_free(&picture->denoised);
    free(picture->masks);
    for (int kind = 0; kind < MATTE_KINDS; kind++) id_matte_free(&picture->mattes[kind]);
    rasters_free(&picture->overlays);
    finish_files_free(&picture->files);
    warnings_free(&picture->warnings);
    workers_free(&picture->workers);
    free(picture);
}
