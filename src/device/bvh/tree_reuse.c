#include "device/bvh/tree_reuse.h"

#include "base/digest.h"
#include "base/parallel.h"
#include "device/bvh/leaf_triangle.h"
#include "device/bvh/span.h"

#include <stdlib.h>
#include <string.h>

/* ---- Listing ---- */

typedef struct hashing {
    const staged_scene *staged;
    uint64_t *hashes;
} hashing;

/* A tree knows a triangle only by its box. */
static void hash_slice(void *context, size_t slice) {
    const hashing *h = context;
    uint32_t count = (uint32_t)h->staged->rigid.triangles;
    for (uint32_t i = slice_start(count, slice), end = slice_start(count, slice + 1); i < end; i++) {
        leaf_triangle t = leaf_triangle_of(h->staged, i);
        vec3 low = min3(min3(t.a, t.b), t.c), high = max3(max3(t.a, t.b), t.c);
        h->hashes[i] = DIGEST_LIST(0, float, low.x, low.y, low.z, high.x, high.y, high.z);
    }
}

bool tree_contents_list(const staged_scene *staged, uint32_t threads, tree_contents *contents) {
    size_t meshes = staged->rigid.meshes;
    *contents = (tree_contents){{array_copy(staged->meshes.items, meshes, sizeof(triangle_range)), meshes, meshes},
                                array_aligned(staged->rigid.triangles, sizeof *contents->triangles)};
    if (!contents->meshes.items || !contents->triangles) return false;
    parallel_for(threads, slice_count((uint32_t)staged->rigid.triangles), hash_slice,
                 &(hashing){staged, contents->triangles});
    return true;
}

static uint32_t triangle_count(const tree_contents *contents) {
    triangle_range last = contents->meshes.items[contents->meshes.count - 1];
    return last.first + last.count;
}

bool tree_contents_are_equal(const tree_contents *a, const tree_contents *b) {
    return a->meshes.count == b->meshes.count && a->meshes.count > 0 &&
           memcmp(a->meshes.items, b->meshes.items, a->meshes.count * sizeof *a->meshes.items) == 0 &&
           memcmp(a->triangles, b->triangles, triangle_count(a) * sizeof *a->triangles) == 0;
}

void tree_contents_free(tree_contents *contents) {
    free(contents->meshes.items);
    free(contents->triangles);
    *contents = (tree_contents){0};
}

/* ---- Matching ---- */

typedef struct numbered_hash {
    uint64_t hash;
    uint32_t number;
} numbered_hash;

static int by_hash(const void *a, const void *b) {
    uint64_t first = ((const numbered_hash *)a)->hash, second = ((const numbered_hash *)b)->hash;
    return (first > second) - (first < second);
}

/* The order of the triangles does not count. */
static numbered_hash hash_of_mesh(const tree_contents *contents, uint32_t mesh) {
    triangle_range range = contents->meshes.items[mesh];
    uint64_t sum = 0;
    for (uint32_t i = 0; i < range.count; i++) sum += contents->triangles[range.first + i];
    return (numbered_hash){DIGEST_WORDS(0, sum, range.count), mesh};
}

/* Gives each wanted mesh the number of a held one with the same triangles. False if one has none. */
static bool match_meshes(const tree_contents *held, const tree_contents *wanted, uint32_t *sources) {
    numbered_hash *known = array_zeroed(held->meshes.count, sizeof *known);
    if (!known) return false;
    for (uint32_t i = 0; i < held->meshes.count; i++) known[i] = hash_of_mesh(held, i);
    qsort(known, held->meshes.count, sizeof *known, by_hash);
    const numbered_hash *found = known;
    for (uint32_t i = 0; found && i < wanted->meshes.count; i++) {
        numbered_hash own = hash_of_mesh(wanted, i);
        found = bsearch(&own, known, held->meshes.count, sizeof *known, by_hash);
        if (found) sources[i] = found->number;
    }
    free(known);
    return found;
}

/* Gives each of `count` old triangles the index of a new one with its hash, each only once. Those that have moved are
 * found in a hash table, whose lists are linked through `next` and count from 1. */
static bool match_triangles(const uint64_t *old, const uint64_t *new, uint32_t count, uint32_t *indices) {
    size_t moved = 0;
    for (uint32_t i = 0; i < count; i++) moved += old[i] != new[i];
    uint32_t *lists = array_zeroed(moved + 1, sizeof *lists), *next = array_zeroed(count, sizeof *next);
    bool is_matched = lists && next;
    for (uint32_t i = 0; is_matched && i < count; i++) {
        if (old[i] == new[i]) continue;
        next[i] = lists[new[i] % (moved + 1)];
        lists[new[i] % (moved + 1)] = i + 1;
    }
    for (uint32_t i = 0; is_matched && i < count; i++) {
        indices[i] = i;
        if (old[i] == new[i]) continue;
        uint32_t *link = &lists[old[i] % (moved + 1)];
        while (*link > 0 && new[*link - 1] != old[i]) link = &next[*link - 1];
        if ((is_matched = *link > 0)) *link = next[indices[i] = *link - 1];
    }
    free(lists);
    free(next);
    return is_matched;
}

/* ---- Copying ---- */

typedef struct tree_copy {
    const binary_forest *old;
    binary_forest *forest;
    uint32_t item_count;           /* so far */
    uint32_t old_first, new_first; /* of the mesh's triangles */
    uint32_t *indices;             /* from match_triangles */
} tree_copy;

static void copy_subtree(tree_copy *c, uint32_t from, uint32_t to) {
    binary_node source = c->old->nodes[from], *copy = &c->forest->nodes[to];
    *copy = source;
    copy->first = source.is_leaf ? c->item_count : c->forest->node_count;
    for (uint32_t i = 0; source.is_leaf && i < source.count; i++)
        c->forest->order[c->item_count++] = c->new_first + c->indices[c->old->order[source.first + i] - c->old_first];
    if (source.is_leaf) return;
    c->forest->node_count += 2;
    copy_subtree(c, source.first, copy->first);
    copy_subtree(c, source.first + 1, copy->first + 1);
}

static bool copy_trees(tree_copy *c, const tree_contents *held, const tree_contents *wanted, const uint32_t *sources) {
    for (uint32_t mesh = 0; mesh < wanted->meshes.count; mesh++) {
        c->old_first = held->meshes.items[sources[mesh]].first;
        c->new_first = wanted->meshes.items[mesh].first;
        if (!match_triangles(held->triangles + c->old_first, wanted->triangles + c->new_first,
                             wanted->meshes.items[mesh].count, c->indices))
            return false;
        copy_subtree(c, sources[mesh], mesh);
    }
    return true;
}

bool binary_forest_reuse(const binary_forest *old, const tree_contents *held, const tree_contents *wanted,
                         binary_forest *forest) {
    uint32_t roots = (uint32_t)wanted->meshes.count, *sources = array_zeroed(roots, sizeof *sources);
    size_t items = triangle_count(wanted);
    *forest = (binary_forest){array_aligned(2 * items + roots, sizeof *forest->nodes), roots, roots,
                              array_aligned(items, sizeof *forest->order), old->task_item_limit};
    tree_copy copy = {old, forest, .indices = array_aligned(items, sizeof *copy.indices)};
    bool is_done = sources && forest->nodes && forest->order && copy.indices && match_meshes(held, wanted, sources) &&
                   copy_trees(&copy, held, wanted, sources);
    free(sources);
    free(copy.indices);
    if (!is_done) binary_forest_free(forest);
    return is_done;
}
