/* Analyses the alpha of materials, textures and vertex colours. */
#include "scene/opacity.h"

#include <math.h>

#define MIN_BLENDED_ALPHA 0.005f /* just above one step of 255 */
#define MIN_THICKNESS 1e-6       /* minimum height over length; a thinner triangle is degenerate */
#define FLAT_COSINE 0.999

/* Thresholds for detecting a baked shadow, on alpha-weighted means. */
#define DARK 0.1
#define BLACK 0.01
#define TRANSLUCENT 0.95

enum { COARSE_TEXEL_STRIDE = 1021, SHADOW_SAMPLES_ACROSS = 16, MAX_SHADOW_TRIANGLES = 32768 };

static bool has_texel_with_alpha(const rutile_scene *scene, rutile_id id, float least, size_t stride) {
    const scene_image *image = &scene->images.items[id];
    const uint8_t *rgba = scene_image_rgba(scene, id);
    for (size_t i = 0; i < (size_t)image->width * image->height; i += stride)
        if ((float)rgba[4 * i + 3] >= 255 * least) return true;
    return false;
}

float material_least_vertex_alpha(const rutile_scene *scene, const rutile_material_desc *m) {
    if (m->catcher) return INFINITY;
    if (m->alpha_mode == RUTILE_ALPHA_OPAQUE || m->gem != RUTILE_NONE || m->fog > 0 || m->content != RUTILE_NONE)
        return 0;
    float cutoff = m->alpha_mode == RUTILE_ALPHA_MASK ? m->alpha_cutoff : MIN_BLENDED_ALPHA;
    if (cutoff <= 0) return 0;
    if (m->base_color[3] < cutoff) return INFINITY;
    float least = cutoff / m->base_color[3];
    rutile_id image = m->base_color_texture.image;
    bool shows = image == RUTILE_NONE || has_texel_with_alpha(scene, image, least, COARSE_TEXEL_STRIDE) ||
                 has_texel_with_alpha(scene, image, least, 1);
    return shows ? least : INFINITY;
}

static bool is_flat(const mesh_part *part) {
    dvec3 first = 0;
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i += 3) {
        dvec3 corner = part_corner(part, i);
        dvec3 normal = dvec3_unit(dvec3_cross(part_corner(part, i + 1) - corner, part_corner(part, i + 2) - corner));
        if (dvec3_length(first) == 0) first = normal;
        if (dvec3_length(normal) > 0 && fabs(dvec3_dot(normal, first)) < FLAT_COSINE) return false;
    }
    return part->triangle_count > 0;
}

typedef struct color_sums {
    double count, alpha;
    double weighted_alpha, weighted_brightness; /* each value times its alpha */
} color_sums;

static void add_color(color_sums *sums, dvec3 color, double alpha) {
    sums->count++;
    sums->alpha += alpha;
    sums->weighted_alpha += alpha * alpha;
    sums->weighted_brightness += alpha * MAX(MAX(color.x, color.y), color.z);
}

/* The region of its texture that a part shows, in x and y; all of it if the texture is repeated or transformed. */
static dbox texture_region(const mesh_part *part, const rutile_texture *texture) {
    const float *uvs = part->uvs[texture->uv_set];
    dbox whole = {0, 1}, region = DBOX_EMPTY;
    if (!uvs || texture->rotation != 0 || texture->offset[0] != 0 || texture->offset[1] != 0 ||
        texture->scale[0] != 1 || texture->scale[1] != 1)
        return whole;
    for (size_t i = 0; i < part->vertex_count; i++) dbox_grow(&region, (dvec3){uvs[2 * i], uvs[2 * i + 1], 0});
    return dbox_contains(&whole, &region) ? region : whole;
}

static color_sums texture_sums(const rutile_scene *scene, const mesh_part *part, const rutile_texture *texture) {
    if (texture->image == RUTILE_NONE) return (color_sums){1, 1, 1, 1};
    const scene_image *image = &scene->images.items[texture->image];
    dbox region = texture_region(part, texture);
    color_sums sums = {0};
    for (int row = 0; row < SHADOW_SAMPLES_ACROSS; row++) {
        for (int column = 0; column < SHADOW_SAMPLES_ACROSS; column++) {
            dvec3 uv =
                region.low + (region.high - region.low) * ((dvec3){column, row, 0} + 0.5) / SHADOW_SAMPLES_ACROSS;
            size_t x = MIN((size_t)(uv.x * image->width), image->width - 1);
            size_t y = MIN((size_t)(uv.y * image->height), image->height - 1);
            const uint8_t *texel = scene_image_rgba(scene, texture->image) + 4 * (y * image->width + x);
            dvec3 color = (dvec3){texel[0], texel[1], texel[2]} / 255;
            add_color(&sums, color * color, texel[3] / 255.0); /* the square is near enough to sRGB's curve */
        }
    }
    return sums;
}

/* Of the colours at the triangles' centres. */
static color_sums vertex_color_sums(const mesh_part *part) {
    if (!part->colors) return (color_sums){1, 1, 1, 1};
    color_sums sums = {0};
    for (const uint32_t *i = part->indices; i < part->indices + 3 * (size_t)part->triangle_count; i += 3) {
        const float *a = part->colors + 4 * (size_t)i[0], *b = part->colors + 4 * (size_t)i[1],
                    *c = part->colors + 4 * (size_t)i[2];
        add_color(&sums, (dvec3_from(a) + dvec3_from(b) + dvec3_from(c)) / 3, (a[3] + b[3] + c[3]) / 3);
    }
    return sums;
}

/* Detects a baked shadow plane. A rug cut out by alpha does not count: where it is visible, it is opaque and not quite
 * black. */
static bool looks_like_shadow(const rutile_scene *scene, const mesh_part *part) {
    const rutile_material_desc *m = scene_material(scene, part->material);
    if (m->alpha_mode != RUTILE_ALPHA_BLEND || m->content != RUTILE_NONE || m->gem != RUTILE_NONE ||
        part->triangle_count > MAX_SHADOW_TRIANGLES || !is_flat(part))
        return false;
    color_sums texels = texture_sums(scene, part, &m->base_color_texture), vertices = vertex_color_sums(part);
    double weight = texels.alpha * vertices.alpha;
    if (weight <= 0) return true;
    double brightness = MAX(MAX(m->base_color[0], m->base_color[1]), m->base_color[2]) * texels.weighted_brightness *
                        vertices.weighted_brightness / weight;
    if (m->base_color[3] * texels.weighted_alpha * vertices.weighted_alpha < TRANSLUCENT * weight)
        return m->unlit || brightness < DARK;
    return brightness < BLACK && weight < TRANSLUCENT * texels.count * vertices.count;
}

part_opacity part_opacity_from(const rutile_scene *scene, const mesh_part *part, float least_vertex_alpha) {
    if (isinf(least_vertex_alpha)) return (part_opacity){INFINITY, false};
    return (part_opacity){part->colors ? least_vertex_alpha : 0, looks_like_shadow(scene, part)};
}

bool triangle_is_visible(const mesh_part *part, part_opacity opacity, size_t triangle, const dvec3 corners[3]) {
    if (isinf(opacity.least_vertex_alpha)) return false;
    bool shows = opacity.least_vertex_alpha == 0;
    for (size_t i = 3 * triangle; i < 3 * triangle + 3 && !shows; i++)
        shows = part->colors[4 * (size_t)part->indices[i] + 3] >= opacity.least_vertex_alpha;
    dvec3 a = corners[1] - corners[0], b = corners[2] - corners[0], normal = dvec3_cross(a, b);
    double least = MIN_THICKNESS * MAX(dvec3_dot(a, a), dvec3_dot(b, b));
    return shows && dvec3_dot(normal, normal) > least * least;
}
