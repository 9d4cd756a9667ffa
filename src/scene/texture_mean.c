#include "scene/texture_mean.h"

#include "scene/color.h"
#include "scene/texture.h"

#include <math.h>
#include <string.h>

enum { TILES_IN_A_ROW = 10 }; /* of UDIM */

void srgb_table_fill(srgb_table *table) {
    for (int i = 0; i < 256; i++) table->linear[i] = linear_from_srgb((float)i / 255);
}

/* ---- The texels under a point, as the kernel finds them ---- */

typedef struct texel_tap {
    const uint8_t *rgba;
    double weight;
} texel_tap;

/* The two texels around a coordinate. Returns the weight of the second. */
static double texels_on_axis(double at, uint32_t size, rutile_wrap wrap, bool is_nearest, size_t texels[2]) {
    if (wrap == RUTILE_WRAP_REPEAT) at -= floor(at);
    if (wrap == RUTILE_WRAP_MIRROR) at = 1 - fabs(at - 2 * floor(at / 2) - 1);
    double position = fmin(fmax(at, 0), 1) * size + (is_nearest ? 0 : 0.5);
    size_t after = (size_t)position;
    bool repeats = wrap == RUTILE_WRAP_REPEAT && !is_nearest;
    texels[0] = after > 0 ? after - 1 : repeats ? size - 1 : 0;
    texels[1] = after < size ? after : repeats ? 0 : size - 1;
    return is_nearest ? 1 : position - (double)after;
}

/* Moves the coordinates into their UDIM tile. The first tile stands in for a missing one. */
static rutile_id find_tile(const rutile_scene *scene, rutile_id first, double *u, double *v) {
    double column = floor(*u), row = floor(1 - *v);
    *u -= column;
    *v += row;
    if (column < 0 || column >= TILES_IN_A_ROW) return first;
    for (rutile_id id = first; id != RUTILE_NONE; id = scene_next_tile(scene, id))
        if (scene->images.items[id].tile == row * TILES_IN_A_ROW + column) return id;
    return first;
}

static void find_taps(const rutile_scene *scene, const rutile_texture *texture, bool is_color, vec2 uv,
                      texel_tap taps[4]) {
    vec4 matrix = texture_matrix(texture);
    double u = (double)matrix.x * uv.x + (double)matrix.y * uv.y + texture->offset[0];
    double v = (double)matrix.z * uv.x + (double)matrix.w * uv.y + texture->offset[1];
    bool is_tiled = scene_next_tile(scene, texture->image) != RUTILE_NONE;
    rutile_id id = is_tiled ? find_tile(scene, texture->image, &u, &v) : texture->image;
    if (is_color) id = scene_srgb_image(scene, id);
    const scene_image *image = &scene->images.items[id];
    size_t x[2], y[2];
    double right = texels_on_axis(u, image->width, is_tiled ? RUTILE_WRAP_CLAMP : texture->wrap_u, texture->nearest, x);
    double down = texels_on_axis(v, image->height, is_tiled ? RUTILE_WRAP_CLAMP : texture->wrap_v, texture->nearest, y);
    for (size_t i = 0; i < 4; i++)
        taps[i] = (texel_tap){scene_image_rgba(scene, id) + 4 * (y[i / 2] * image->width + x[i % 2]),
                              (i % 2 ? right : 1 - right) * (i / 2 ? down : 1 - down)};
}

/* ---- Sums over points ---- */

typedef struct texel_sums {
    const part_surface *surface;
    const rutile_texture *texture;
    bool is_color;
    bool ignores_alpha;
    srgb_table srgb;
    double weight, channels[4], bins[LUMINANCE_BINS];
} texel_sums;

static double alpha_of(const texel_tap taps[4]) {
    double alpha = 0;
    for (size_t i = 0; i < 4; i++) alpha += taps[i].weight * taps[i].rgba[3] / 255;
    return alpha;
}

/* The share of the surface that is not cut away at a point. */
static double coverage_at(const part_surface *surface, const vec2 uvs[2]) {
    const rutile_material_desc *material = surface->material;
    const rutile_texture *texture = &material->base_color_texture;
    if (material->alpha_mode == RUTILE_ALPHA_OPAQUE || texture->image == RUTILE_NONE) return 1;
    texel_tap taps[4];
    find_taps(surface->scene, texture, false, uvs[texture->uv_set], taps);
    double alpha = alpha_of(taps);
    return material->alpha_mode == RUTILE_ALPHA_BLEND ? alpha
                                                      : alpha * material->base_color[3] >= material->alpha_cutoff;
}

static void add_point(texel_sums *sums, const vec2 uvs[2]) {
    double coverage = sums->ignores_alpha ? 1 : coverage_at(sums->surface, uvs);
    texel_tap taps[4];
    find_taps(sums->surface->scene, sums->texture, sums->is_color, uvs[sums->texture->uv_set], taps);
    /* The kernel filters a cut-out's colours by their alpha, so that clear texels leave no fringe. */
    const rutile_material_desc *material = sums->surface->material;
    bool is_cut_out = material->alpha_mode != RUTILE_ALPHA_OPAQUE && sums->texture == &material->base_color_texture;
    double alpha = is_cut_out ? alpha_of(taps) : 0;
    for (const texel_tap *tap = taps; tap < taps + 4; tap++) {
        vec4 texel = v4(tap->rgba[0], tap->rgba[1], tap->rgba[2], tap->rgba[3]) / 255;
        for (int i = 0; sums->is_color && i < 3; i++) texel[i] = sums->srgb.linear[tap->rgba[i]];
        double weight = coverage * tap->weight * (alpha > 0 ? texel.w / alpha : 1);
        sums->weight += weight;
        sums->bins[luminance_bin(texel.xyz)] += weight;
        for (int i = 0; i < 4; i++) sums->channels[i] += weight * texel[i];
    }
}

/* Roberts's R2 sequence, which fills the unit square evenly. */
static vec2 point_in_square(uint32_t index) {
    double x = 0.5 + index * 0.7548776662466927, y = 0.5 + index * 0.5698402909980532;
    return v2((float)(x - floor(x)), (float)(y - floor(y)));
}

static double triangle_area(const mesh_part *source, size_t triangle) {
    dvec3 corner = part_corner(source, 3 * triangle);
    return dvec3_length(
        dvec3_cross(part_corner(source, 3 * triangle + 1) - corner, part_corner(source, 3 * triangle + 2) - corner));
}

static void add_point_in_triangle(texel_sums *sums, const mesh_part *source, size_t triangle, vec2 at) {
    if (at.x + at.y > 1) at = 1 - at;
    const float weights[3] = {1 - at.x - at.y, at.x, at.y};
    vec2 uvs[2] = {0};
    for (size_t set = 0; set < 2; set++) {
        const float *values = source->uvs[set] ?: source->uvs[0];
        for (size_t i = 0; values && i < 3; i++) {
            const float *uv = values + 2 * (size_t)source->indices[3 * triangle + i];
            uvs[set] += v2(uv[0], uv[1]) * weights[i];
        }
    }
    add_point(sums, uvs);
}

static void add_part(texel_sums *sums) {
    const scene_part *part = sums->surface->part;
    const mesh_part *source = part_source(sums->surface->scene, part);
    uint32_t count = sums->surface->point_count, added = 0;
    double area = 0, passed = 0;
    for (size_t i = 0; i < part->triangle_count; i++) area += triangle_area(source, part->triangles[i]);
    for (size_t i = 0; i < part->triangle_count; i++) {
        passed += triangle_area(source, part->triangles[i]);
        for (; added < count && (added + 0.5) * area < passed * count; added++)
            add_point_in_triangle(sums, source, part->triangles[i], point_in_square(added));
    }
    /* An exact shape has no triangles, and shows the unit square. */
    for (; added < count; added++) add_point(sums, (vec2[]){point_in_square(added), point_in_square(added)});
}

void texture_measure(const part_surface *surface, const rutile_texture *texture, bool is_color,
                     texture_mean *measured) {
    memset(measured, 0, sizeof *measured);
    if (texture->image == RUTILE_NONE) {
        measured->mean = 1;
        measured->shares[LUMINANCE_BINS - 1] = 1;
        return;
    }
    texel_sums sums = {.surface = surface, .texture = texture, .is_color = is_color};
    srgb_table_fill(&sums.srgb);
    add_part(&sums);
    sums.ignores_alpha = sums.weight == 0; /* all of the part is cut away */
    if (sums.ignores_alpha) add_part(&sums);
    for (int i = 0; i < 4; i++) measured->mean[i] = saturate((float)(sums.channels[i] / sums.weight));
    for (size_t i = 0; i < LUMINANCE_BINS; i++) measured->shares[i] = (float)(sums.bins[i] / sums.weight);
}
