/* Packs analytic shapes for the kernel. Each is normalised to a half extent of about 1, and its instances scale it
 * back. */
#include "kernel/math/vector.h"
#include "stage/carving.h"
#include "stage/optics.h"
#include "stage/parts.h"
#include "stage/structures.h"

#include <math.h>
#include <stdlib.h>

/* An instance whose normalised axes span less than this volume is too close to singular to invert. */
#define MIN_SQUARENESS 1e-4

static void fill_round_cone(double radius, double top_radius, double half_height, shape_data *data) {
    double lean = MAX(MIN((radius - top_radius) / (2 * half_height), 1), -1);
    data->kind = SHAPE_ROUND_CONE;
    data->size = v4((float)radius, (float)-half_height, (float)top_radius, (float)half_height);
    data->side = v2((float)sqrt(1 - lean * lean), (float)lean);
}

/* A rounded frustum is a smaller core, offset by the rounding radius. A narrow end of the core may shrink to a
 * point. */
static void fill_frustum(double radius, double top_radius, double half_height, double rounding, shape_data *data) {
    dvec3 side = dvec3_unit((dvec3){2 * half_height, radius - top_radius, 0});
    rounding = MIN(rounding, 0.999 * MIN(half_height, MAX(radius, top_radius) * side.x / (1 + fabs(side.y))));
    double middle = 0.5 * (radius + top_radius) - rounding / side.x, taper = side.y / side.x;
    for (int end = 0; end < 2; end++) {
        double height = (half_height - rounding) * (end == 0 ? -1 : 1);
        if (middle - taper * height < 0) height = middle / taper;
        data->size[2 * end] = (float)MAX(middle - taper * height, 0);
        data->size[2 * end + 1] = (float)height;
    }
    data->kind = SHAPE_FRUSTUM;
    data->side = v2((float)side.x, (float)side.y);
    data->rounding = (float)rounding;
}

static shape_data primitive_from(const rutile_shape_desc *shape, double shrink, const affine *pose) {
    shape_data data = {.inverse_x = to_vec4((dvec3){pose->x.x, pose->y.x, pose->z.x}),
                       .inverse_y = to_vec4((dvec3){pose->x.y, pose->y.y, pose->z.y}),
                       .inverse_z = to_vec4((dvec3){pose->x.z, pose->y.z, pose->z.z}),
                       .origin = to_vec4(pose->origin * shrink)};
    double radius = shape->radius * shrink, top_radius = shape->top_radius * shrink;
    double half_height = 0.5 * shape->height * shrink;
    vec3 half_size = to_vec4(dvec3_from(shape->size) * (0.5 * shrink)).xyz;
    switch (shape->kind) {
    case RUTILE_SHAPE_BOX:
        data.kind = SHAPE_BOX;
        data.rounding = k_min((float)(shape->rounding * shrink), smallest(half_size));
        data.size.xyz = half_size - data.rounding;
        break;
    case RUTILE_SHAPE_CAPSULE:
    case RUTILE_SHAPE_ROUND_CONE: fill_round_cone(radius, top_radius, half_height, &data); break;
    case RUTILE_SHAPE_CYLINDER:
    case RUTILE_SHAPE_CONE: fill_frustum(radius, top_radius, half_height, shape->rounding * shrink, &data); break;
    case RUTILE_SHAPE_TORUS:
        data.kind = SHAPE_TORUS;
        data.size.x = (float)radius;
        data.rounding = (float)(shape->tube_radius * shrink);
        break;
    case RUTILE_SHAPE_UNION:
        data.kind = SHAPE_UNION;
        data.rounding = (float)(shape->blend * shrink);
        break;
    case RUTILE_SHAPE_TANGLECUBE: data.kind = SHAPE_TANGLECUBE; break;
    case RUTILE_SHAPE_MANDELBULB: data.kind = SHAPE_MANDELBULB; break;
    default:
        data.kind = SHAPE_ELLIPSOID;
        data.size = to_vec4(shape->kind == RUTILE_SHAPE_SPHERE ? radius : dvec3_from(shape->radii) * shrink);
    }
    return data;
}

static dvec3 half_extent_of(const scene_shape *shape) {
    dbox bounds = shape_bounds(shape);
    return (dvec3){MAX(-bounds.low.x, bounds.high.x), MAX(-bounds.low.y, bounds.high.y),
                   MAX(-bounds.low.z, bounds.high.z)};
}

static bool is_ellipsoid(const scene_shape *shape) {
    return shape->whole.kind == RUTILE_SHAPE_SPHERE || shape->whole.kind == RUTILE_SHAPE_ELLIPSOID;
}

/* The scale, along each axis, from the normalised shape to its true size. */
static dvec3 unit_of(const scene_shape *shape) {
    dvec3 half_extent = half_extent_of(shape);
    return is_ellipsoid(shape) ? half_extent : MAX(MAX(half_extent.x, half_extent.y), half_extent.z);
}

/* The transform from the normalised shape to render space. */
static affine placement_of(const staging *s, const placed_mesh *placed) {
    affine m = recentred(s, placed);
    dvec3 unit = unit_of(placed->mesh->shape);
    return (affine){m.x * unit.x, m.y * unit.y, m.z * unit.z, m.origin};
}

/* Appends a shape, and the placeholder triangle that refers to it, whose index goes in `triangle`. */
static rutile_status add_shape(staging *s, const placed_mesh *placed, uint *triangle) {
    const scene_mesh *mesh = placed->mesh;
    staged_scene *staged = s->staged;
    const scene_shape *shape = mesh->shape;
    dvec3 unit = unit_of(shape);
    rutile_shape_desc desc = shape->whole;
    const rutile_material_desc *material = part_material(s, &mesh->parts.items[0]);
    if (is_gem(material)) desc.rounding = MAX(desc.rounding, material->edge_radius);
    shape_data whole = primitive_from(&desc, 1 / unit.x, &AFFINE_IDENTITY);
    if (shape->carving) TRY(stage_carving(s, shape->carving, shape->carving->width / unit.x, &whole));
    whole.half_size = to_vec4(half_extent_of(shape) / unit);
    if (is_ellipsoid(shape)) {
        whole.kind = SHAPE_SPHERE;
        whole.size = 1;
    }
    *triangle = (uint)staged->triangles.count;
    uvec4 entry = u4(NONE, (uint)staged->shapes.count, 0, (uint)staged->parts.count);
    if (!ARRAY_PUSH(staged->parts, part_from(s, mesh->parts.items[0].material)) ||
        !ARRAY_PUSH(staged->triangles, entry) || !ARRAY_PUSH(staged->shapes, whole))
        return FAIL_MEMORY(s->error);
    for (int i = 0; i < 2 && whole.kind == SHAPE_UNION; i++) {
        affine pose = union_member_pose(&shape->whole.members[i]);
        if (!ARRAY_PUSH(staged->shapes, primitive_from(&shape->members[i], 1 / unit.x, &pose)))
            return FAIL_MEMORY(s->error);
    }
    affine placement = placement_of(s, placed);
    TRY(stage_structures(s, &placement, placement.y));
    affine shrunk = {{1 / unit.x, 0, 0}, {0, 1 / unit.y, 0}, {0, 0, 1 / unit.z}, {0, 0, 0}};
    dbox bounds = shape_bounds(shape);
    return stage_optic(s, &shrunk, bounds.high - bounds.low, shape->carving);
}

/* The radius of a bounding sphere: by Gershgorin's bound on the largest singular value for an ellipsoid, and from the
 * box's corners for other shapes. */
static double bounding_radius(const affine *m, const shape_data *shape) {
    const dvec3 axes[3] = {m->x, m->y, m->z};
    double squared = 0;
    for (int i = 0; i < 3 && shape->kind == SHAPE_SPHERE; i++)
        squared = MAX(squared,
                      fabs(dvec3_dot(axes[i], m->x)) + fabs(dvec3_dot(axes[i], m->y)) + fabs(dvec3_dot(axes[i], m->z)));
    dbox box = {-to_dvec3(shape->half_size.xyz), to_dvec3(shape->half_size.xyz)};
    for (int i = 0; i < 8 && shape->kind != SHAPE_SPHERE; i++) {
        dvec3 corner = affine_vector(m, dbox_corner(&box, i));
        squared = MAX(squared, dvec3_dot(corner, corner));
    }
    return sqrt(squared) * (1 + 1e-5);
}

/* Adds an instance of a shape. Light sampling finds only a shape's first intersection, so an emitter with cutouts is
 * not sampled, and is found only by paths that hit it. */
static rutile_status place_shape(staging *s, const placed_mesh *placed, uint triangle) {
    staged_scene *staged = s->staged;
    affine m = placement_of(s, placed);
    double x = dvec3_length(m.x), y = dvec3_length(m.y), z = dvec3_length(m.z);
    if (MIN(MIN(x, y), z) < 1e-15 || fabs(affine_determinant(&m)) < MIN_SQUARENESS * x * y * z) {
        const char *name = placed->mesh->name ? placed->mesh->name : "";
        warnings_add_alike(&staged->warnings, "flat shape", name, "shape \"%s\" is squashed flat, and is left out",
                           name);
        return RUTILE_OK;
    }
    TRY(stage_instance(s, &m, NONE, placed->node));
    uint index = (uint)staged->instances.count - 1;
    instance_data *instance = &staged->instances.items[index];
    const part_data *part = &staged->parts.items[staged->triangles.items[triangle].w];
    instance->shape_triangle = triangle | part->filters;
    instance->origin.w = (float)bounding_radius(&m, staged_shape(staged, instance));
    staged->job.features |= FEATURE_SHAPES;
    if (!mesh_emits(s, placed->mesh) || placed->mesh->shape->carving ||
        (part->filters & (FILTER_ALPHA | FILTER_NULL_SURFACE)))
        return RUTILE_OK;
    instance->shape_emitter = (uint)staged->emitters.count;
    return ARRAY_PUSH(staged->emitters, (emitter_data){EMITTER_IS_SHAPE | index, NONE}) ? RUTILE_OK
                                                                                        : FAIL_MEMORY(s->error);
}

typedef struct shape_copy {
    const placed_mesh *first;
    uint triangle;
} shape_copy;

rutile_status stage_shapes(staging *s) {
    shape_copy *copies = array_zeroed(s->layout.mesh_count, sizeof *copies);
    rutile_status status = copies ? RUTILE_OK : FAIL_MEMORY(s->error);
    for (size_t i = 0; i < s->layout.meshes.count && status == RUTILE_OK; i++) {
        const placed_mesh *placed = &s->layout.meshes.items[i];
        if (!mesh_is_exact(placed->mesh)) continue;
        shape_copy *copy = &copies[placed->mesh_index];
        if (!can_reuse_staged_mesh(s, copy->first, placed)) {
            copy->first = placed;
            status = add_shape(s, placed, &copy->triangle);
        }
        if (status == RUTILE_OK) status = place_shape(s, placed, copy->triangle);
    }
    free(copies);
    return status;
}
