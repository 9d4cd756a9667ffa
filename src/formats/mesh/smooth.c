/* Normals for a mesh that has none. The triangles about a point fall into fans, which end at sharp edges. A fan's
 * normal weighs each by its angle and its area, so that a wide flat face stays flat beside a narrow fillet. */
#include "formats/mesh/soup.h"

#include "base/error.h"
#include "base/threads.h"
#include "kernel/math/elementary.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { POSITIONS_IN_A_PATCH = 4096, LOOKAHEAD = 16 };

/* A triangle, seen from one of its corners. */
typedef struct blade {
    uint32_t corner, group;
    uint32_t leading, trailing; /* the positions of its other corners */
    uint32_t fan;               /* an earlier blade of the same fan, or itself */
    uint32_t shared_normal;
    dvec3 normal, weighted;
} blade;

typedef struct smoothing {
    soup *soup;
    double least_cosine;
    uint32_t *ends, *corners; /* of each position: where its run ends in the second */
    pthread_mutex_t lock;     /* of the soup's normals, and of what follows */
    rutile_status status;
    rutile_error *error;
} smoothing;

typedef struct given_normal {
    uint32_t corner, normal;
} given_normal;

/* One thread's work on a run of positions. */
typedef struct patch {
    const soup *soup;
    double least_cosine;
    ARRAY(blade) blades; /* about the position in hand */
    ARRAY(dvec3) normals;
    ARRAY(given_normal) given;
} patch;

static size_t hash_of(const float *position) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) hash = (hash ^ hash >> 29 ^ float_bits(position[axis])) * 0x9e3779b97f4a7c15u;
    return hash >> 32;
}

/* Points every corner at the first of the positions that equal its own. */
static bool weld(soup *s) {
    size_t count = soup_count(s, SOUP_POSITION), slots = 2;
    while (slots < count + count / 2) slots *= 2;
    uint32_t *table = array_aligned(slots, sizeof *table), *firsts = array_zeroed(count, sizeof *firsts);
    bool has_room = table && firsts;
    if (has_room) {
        const float *positions = s->values[SOUP_POSITION].items;
        memset(table, 0xff, slots * sizeof *table);
        for (size_t i = 0; i < count; i++) {
            const float *own = positions + 3 * i;
            if (i + LOOKAHEAD < count) __builtin_prefetch(&table[hash_of(own + 3 * LOOKAHEAD) & (slots - 1)]);
            size_t slot = hash_of(own) & (slots - 1);
            for (; table[slot] != RUTILE_NONE; slot = (slot + 1) & (slots - 1)) {
                const float *other = positions + 3 * (size_t)table[slot];
                if (other[0] == own[0] && other[1] == own[1] && other[2] == own[2]) break;
            }
            if (table[slot] == RUTILE_NONE) table[slot] = (uint32_t)i;
            firsts[i] = table[slot];
        }
        sparse_list *corners = &s->corners[SOUP_POSITION];
        for (size_t i = 0; i < corners->count; i++) corners->items[i] = firsts[corners->items[i]];
    }
    free(table);
    free(firsts);
    return has_room;
}

static bool sort_corners_by_position(smoothing *m) {
    const sparse_list *positions = &m->soup->corners[SOUP_POSITION];
    size_t count = soup_count(m->soup, SOUP_POSITION);
    m->ends = array_zeroed(count + 1, sizeof *m->ends);
    m->corners = array_zeroed(positions->count, sizeof *m->corners);
    if (!m->ends || !m->corners) return false;
    for (size_t i = 0; i < positions->count; i++) m->ends[positions->items[i] + 1]++;
    for (size_t i = 0; i < count; i++) m->ends[i + 1] += m->ends[i];
    for (size_t i = 0; i < positions->count; i++) m->corners[m->ends[positions->items[i]]++] = (uint32_t)i;
    return true;
}

static bool add_blade(patch *p, uint32_t corner) {
    const soup *s = p->soup;
    const uint32_t *triangle = s->corners[SOUP_POSITION].items + (corner - corner % 3);
    blade b = {.corner = corner,
               .group = sparse_at(&s->groups, corner / 3),
               .leading = triangle[(corner + 1) % 3],
               .trailing = triangle[(corner + 2) % 3],
               .shared_normal = RUTILE_NONE};
    if (b.group == FLAT_GROUP || s->corners[SOUP_NORMAL].items[corner] != RUTILE_NONE) return true;
    dvec3 point = soup_position(s, triangle[corner % 3]);
    dvec3 first = soup_position(s, b.leading) - point, second = soup_position(s, b.trailing) - point;
    dvec3 across = dvec3_cross(first, second);
    double size = dvec3_length(across);
    if (size == 0) return true;
    b.normal = across / size;
    b.weighted = across * (double)atan2_turns(1, (float)MAX(MIN(dvec3_dot(first, second) / size, FAR), -FAR));
    return ARRAY_PUSH(p->blades, b);
}

static int compare_blades(const void *a, const void *b) {
    const blade *left = a, *right = b;
    if (left->leading != right->leading) return left->leading < right->leading ? -1 : 1;
    return left->corner < right->corner ? -1 : 1;
}

/* Most points have so few that qsort would take longer than all the rest. */
static void sort_blades(blade *blades, uint32_t count) {
    if (count > 16) qsort(blades, count, sizeof *blades, compare_blades);
    for (uint32_t i = 1; i < count; i++) {
        blade own = blades[i];
        uint32_t place = i;
        for (; place > 0 && compare_blades(&own, &blades[place - 1]) < 0; place--) blades[place] = blades[place - 1];
        blades[place] = own;
    }
}

/* The first blade whose leading edge goes to `position` or beyond. */
static uint32_t first_leading_to(const patch *p, uint32_t position) {
    uint32_t low = 0, high = (uint32_t)p->blades.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (p->blades.items[middle].leading < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t fan_of(blade *blades, uint32_t i) {
    while (blades[i].fan != i) i = blades[i].fan = blades[blades[i].fan].fan;
    return i;
}

/* Bounds the work at an edge that very many triangles share. */
enum { MOST_NEIGHBOURS = 8 };

static void join_fans(patch *p) {
    blade *blades = p->blades.items;
    uint32_t count = (uint32_t)p->blades.count;
    sort_blades(blades, count);
    for (uint32_t i = 0; i < count; i++) blades[i].fan = i;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = first_leading_to(p, blades[i].trailing), end = MIN(count, first + MOST_NEIGHBOURS);
        for (uint32_t j = first; j < end && blades[j].leading == blades[i].trailing; j++) {
            if (blades[i].group != blades[j].group || dvec3_dot(blades[i].normal, blades[j].normal) <= p->least_cosine)
                continue;
            uint32_t own = fan_of(blades, i), other = fan_of(blades, j);
            blades[MAX(own, other)].fan = MIN(own, other);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (fan_of(blades, i) != i) blades[fan_of(blades, i)].weighted += blades[i].weighted;
}

static bool give_normal(patch *p, uint32_t index) {
    blade *own = &p->blades.items[index], *fan = &p->blades.items[fan_of(p->blades.items, index)];
    dvec3 normal = dvec3_unit(fan->weighted);
    if (dvec3_dot(normal, own->normal) <= p->least_cosine) { /* the tip of a cone */
        normal = own->normal;
        fan = NULL;
    }
    uint32_t kept = fan ? fan->shared_normal : RUTILE_NONE;
    if (kept == RUTILE_NONE) {
        kept = (uint32_t)p->normals.count;
        if (!ARRAY_PUSH(p->normals, normal)) return false;
    }
    if (fan) fan->shared_normal = kept;
    return ARRAY_PUSH(p->given, (given_normal){own->corner, kept});
}

static bool smooth_position(const smoothing *m, size_t position, patch *p) {
    p->blades.count = 0;
    for (size_t i = position > 0 ? m->ends[position - 1] : 0; i < m->ends[position]; i++)
        if (!add_blade(p, m->corners[i])) return false;
    join_fans(p);
    for (uint32_t i = 0; i < p->blades.count; i++)
        if (!give_normal(p, i)) return false;
    return true;
}

static rutile_status keep_patch(soup *s, const patch *p, rutile_error *error) {
    uint32_t first = (uint32_t)soup_count(s, SOUP_NORMAL);
    for (size_t i = 0; i < p->normals.count; i++) {
        dvec3 normal = p->normals.items[i];
        TRY(soup_add_value(s, SOUP_NORMAL, (double[]){normal.x, normal.y, normal.z}, error));
    }
    for (size_t i = 0; i < p->given.count; i++)
        s->corners[SOUP_NORMAL].items[p->given.items[i].corner] = first + p->given.items[i].normal;
    return RUTILE_OK;
}

/* Patches number their normals in the order that they finish, which leaves no trace in the mesh. */
static void smooth_patch(void *context, size_t index) {
    smoothing *m = context;
    patch p = {.soup = m->soup, .least_cosine = m->least_cosine};
    size_t end = MIN((index + 1) * POSITIONS_IN_A_PATCH, soup_count(m->soup, SOUP_POSITION));
    bool has_room = true;
    for (size_t i = index * POSITIONS_IN_A_PATCH; has_room && i < end; i++) has_room = smooth_position(m, i, &p);
    pthread_mutex_lock(&m->lock);
    if (m->status == RUTILE_OK) m->status = has_room ? keep_patch(m->soup, &p, m->error) : FAIL_MEMORY(m->error);
    pthread_mutex_unlock(&m->lock);
    free(p.blades.items);
    free(p.normals.items);
    free(p.given.items);
}

static rutile_status smooth_every_position(smoothing *m, uint32_t threads) {
    sparse_list *normals = &m->soup->corners[SOUP_NORMAL];
    size_t lacking = 3 * soup_triangle_count(m->soup) - normals->count;
    if (!weld(m->soup) || !sort_corners_by_position(m) || !ARRAY_RESERVE(*normals, lacking))
        return FAIL_MEMORY(m->error);
    while (lacking-- > 0) normals->items[normals->count++] = RUTILE_NONE;
    parallel_for(threads, soup_count(m->soup, SOUP_POSITION) / POSITIONS_IN_A_PATCH + 1, smooth_patch, m);
    return m->status;
}

bool soup_lacks_a_normal(const soup *s) {
    for (size_t i = 0; i < 3 * soup_triangle_count(s); i++)
        if (sparse_at(&s->corners[SOUP_NORMAL], i) == RUTILE_NONE) return true;
    return false;
}

/* A twelve-sided prism bends by just 30 degrees, and rounding must not round some of its edges and not others. */
#define COSINE_SLACK 1e-4

rutile_status soup_smooth(soup *s, float crease_angle, uint32_t threads, rutile_error *error) {
    if (crease_angle == 0 || !soup_lacks_a_normal(s)) return RUTILE_OK;
    vec2 limit = circle_point(crease_angle / 360);
    smoothing m = {
        .soup = s, .least_cosine = limit.x + COSINE_SLACK * limit.y, .lock = PTHREAD_MUTEX_INITIALIZER, .error = error};
    rutile_status status = smooth_every_position(&m, thread_count(threads));
    free(m.ends);
    free(m.corners);
    return status;
}
