/* Packs the content (decals) of materials for the kernel. */
#include "stage/contents.h"

#include "kernel/geometry/ray.h"
#include "scene/checks.h"

/* The maximum slope of an engraving's walls, which are bump-mapped and not displaced. */
#define STEEPEST_BEVEL 8

/* The width of the embossed edges of an image with curves, as a share of its longer side. */
#define EMBOSSED_SHARE 0.005f

static vec4 inverse_row(dvec3 row, double determinant, dvec3 origin) {
    row = determinant != 0 ? row / determinant : 0;
    return with_w(to_vec4(row).xyz, (float)-dvec3_dot(row, origin));
}

static rutile_status aim_projector(const staging *s, const rutile_content_desc *c, content_data *data) {
    TRY(check_id("a content's projector", c->projector, s->scene->nodes.count, s->error));
    affine m = c->projector == RUTILE_NONE ? AFFINE_IDENTITY : s->layout.nodes[c->projector];
    double determinant = affine_determinant(&m);
    data->x = inverse_row(dvec3_cross(m.y, m.z), determinant, m.origin - s->centre);
    data->y = inverse_row(dvec3_cross(m.z, m.x), determinant, m.origin - s->centre);
    data->z = inverse_row(dvec3_cross(m.x, m.y), determinant, m.origin - s->centre);
    data->mapping = c->mapping;
    data->reach = c->mapping == RUTILE_MAP_FLAT && c->reach > 0 ? c->reach : FAR;
    data->radius = c->radius;
    return RUTILE_OK;
}

static content_data source_of(const staging *s, const rutile_content_desc *c) {
    content_data data = s->letterings[c - s->scene->contents.items];
    if (c->lettering != RUTILE_NONE) {
        data.bevel = c->bevel;
        if (c->bevel > 0) data.emboss = k_clamp(-c->depth / c->bevel, -STEEPEST_BEVEL, STEEPEST_BEVEL);
        return data;
    }
    if (data.is_lettering) {
        data.emboss = c->emboss;
        return data;
    }
    const scene_image *image = &s->scene->images.items[content_image(s->scene, c)];
    return (content_data){.crop = v4(c->crop[0], c->crop[1], c->crop[2], c->crop[3]),
                          .first_texel = (uint)image->first_texel,
                          .width = image->width,
                          .height = image->height,
                          .emboss = c->emboss};
}

/* Maps an image's coordinates, which run from its top left, onto the page that its curves are on. */
static void map_onto_page(box2 page, content_data *data) {
    vec2 size = v2(page.high[0] - page.low[0], page.low[1] - page.high[1]);
    data->scale *= size;
    data->offset = data->offset * size + v2(page.low[0], page.high[1]);
    data->bevel = EMBOSSED_SHARE * k_max(size.x, -size.y);
}

static rutile_status content_from(const staging *s, const rutile_material_desc *m, const rutile_content_desc *c,
                                  content_data *data) {
    *data = source_of(s, c);
    data->scale = v2(c->scale[0], c->scale[1]);
    data->offset = v2(c->offset[0], c->offset[1]);
    if (data->is_lettering && c->image != RUTILE_NONE) map_onto_page(content_page(s->scene, c), data);
    data->sides = (c->face != RUTILE_FACE_BACK ? HIT_FRONT : 0) | (c->face != RUTILE_FACE_FRONT ? HIT_BACK : 0);
    data->blend = c->blend;
    data->cutout = !c->cutout ? ALPHA_OPAQUE : (m->alpha_mode == RUTILE_ALPHA_BLEND ? ALPHA_BLEND : ALPHA_MASK);
    data->strength = c->strength;
    data->ink_roughness = c->ink_roughness;
    return c->mapping == RUTILE_MAP_UV ? RUTILE_OK : aim_projector(s, c, data);
}

rutile_status add_contents(staging *s, const rutile_material_desc *m, material_data *data) {
    const rutile_content_desc *contents = s->scene->contents.items;
    for (rutile_id id = m->content; id != RUTILE_NONE; id = contents[id].under) data->content_count++;
    if (!ARRAY_RESERVE(s->staged->contents, data->content_count)) return FAIL_MEMORY(s->error);
    data->first_content = (uint)s->staged->contents.count;
    size_t place = s->staged->contents.count += data->content_count;
    for (rutile_id id = m->content; id != RUTILE_NONE; id = contents[id].under) {
        TRY(content_from(s, m, &contents[id], &s->staged->contents.items[--place]));
        if (s->letterings[id].is_lettering || contents[id].mapping != RUTILE_MAP_UV) data->features |= FEATURE_TEXT;
        if (contents[id].blend != RUTILE_BLEND_EMIT || contents[id].strength == 0) continue;
        data->emission.w = 1;
        s->brightest_light = MAX(s->brightest_light, contents[id].strength);
    }
    return RUTILE_OK;
}
