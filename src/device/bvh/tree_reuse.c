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

/* Gives each wanted mesh the number of a held one: WORLD for WORLD, and otherwise one with the same triangles. False if
 * there is none. */
static bool match_meshes(const tree_contents *held, const tree_contents *wanted, uint32_t *sources) {
    numbered_hash *known = array_zeroed(held->meshes.count, sizeof *known);
    if (!known) return false;
    size_t count = held->meshes.count - 1;
    for (uint32_t i = 0; i < count; i++) known[i] = hash_of_mesh(held, i + 1);
    qsort(known, count, sizeof *known, by_hash);
    const numbered_hash *found = known;
    sources[WORLD] = WORLD;
    for (uint32_t i = 1; found && i < wanted->meshes.count; i++) {
        numbered_hash own = hash_of_mesh(wanted, i);
        found = bsearch(&own, known, count, sizeof *known, by_hash);
        if (found) sources[i] = found->number;
    }
    free(known);
    return found;
}

/* Enough for the automatic floor, and few enough for any device's leaf. */
enum { MAX_ADDED = 2 };

typedef struct mesh_match {
    triangle_range from, to;
    uint32_t *numbers; /* for each old triangle of the mesh: its new number, or NONE if it is gone */
    uint32_t added[MAX_ADDED], added_count;
} mesh_match;

/* The old triangles that are not in the same place go into a hash table, whose lists are linked through `next` and
 * count from 1. False if too many triangles are new. */
static bool match_triangles(const tree_contents *held, const tree_contents *wanted, mesh_match *m) {
    const uint64_t *old = held->triangles + m->from.first, *new = wanted->triangles + m->to.first;
    size_t size = 1;
    for (uint32_t i = 0; i < m->from.count; i++) {
        m->numbers[i] = i < m->to.count && old[i] == new[i] ? m->to.first + i : NONE;
        size += m->numbers[i] == NONE;
    }
    uint32_t *lists = array_zeroed(size, sizeof *lists), *next = array_zeroed(m->from.count, sizeof *next);
    bool is_matched = lists && next;
    for (uint32_t i = 0; is_matched && i < m->from.count; i++) {
        if (m->numbers[i] != NONE) continue;
        next[i] = lists[old[i] % size];
        lists[old[i] % size] = i + 1;
    }
    for (uint32_t i = 0; is_matched && i < m->to.count; i++) {
        if (i < m->from.count && old[i] == new[i]) continue;
        uint32_t *link = &lists[new[i] % size];
        while (*link > 0 && old[*link - 1] != new[i]) link = &next[*link - 1];
        if (*link > 0) {
            m->numbers[*link - 1] = m->to.first + i;
            *link = next[*link - 1];
        } else if ((is_matched = m->added_count < MAX_ADDED)) {
            m->added[m->added_count++] = m->to.first + i;
        }
    }
    free(lists);
    free(next);
    return is_matched;
}

/* ---- Copying ---- */

typedef struct tree_copy {
    const staged_scene *staged;
    const binary_forest *old;
    binary_forest *forest;
    uint32_t item_count; /* so far */
    mesh_match match;
} tree_copy;

static binary_node with_box(binary_node node, box bounds) {
    for (int axis = 0; axis < 3; axis++) node.low[axis] = bounds.low[axis], node.high[axis] = bounds.high[axis];
    return node;
}

/* Stores both nodes, and returns their parent. If one is empty it returns the other. */
static binary_node join_nodes(binary_forest *forest, binary_node left, binary_node right) {
    if (left.count == 0 || right.count == 0) return left.count > 0 ? left : right;
    binary_node parent = {.first = forest->node_count, .count = left.count + right.count};
    forest->nodes[forest->node_count++] = left;
    forest->nodes[forest->node_count++] = right;
    return with_box(parent, box_union(node_box(&left), node_box(&right)));
}

static binary_node add_leaf(tree_copy *c, const uint32_t *triangles, uint32_t count) {
    binary_node leaf = {.first = c->item_count, .count = count, .is_leaf = true};
    box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        leaf_triangle t = leaf_triangle_of(c->staged, triangles[i]);
        bounds = box_union(bounds, triangle_box(&t));
        c->forest->order[c->item_count++] = triangles[i];
    }
    return with_box(leaf, bounds);
}

static binary_node copy_subtree(tree_copy *c, binary_node node) {
    if (!node.is_leaf) {
        binary_node left = copy_subtree(c, c->old->nodes[node.first]);
        return join_nodes(c->forest, left, copy_subtree(c, c->old->nodes[node.first + 1]));
    }
    uint32_t *kept = c->forest->order + c->item_count, count = 0;
    for (uint32_t i = 0; i < node.count; i++) {
        uint32_t number = c->match.numbers[c->old->order[node.first + i] - c->match.from.first];
        if (number != NONE) kept[count++] = number;
    }
    if (count < node.count) return add_leaf(c, kept, count);
    node.first = c->item_count;
    c->item_count += count;
    return node;
}

static bool copy_trees(tree_copy *c, const tree_contents *held, const tree_contents *wanted, const uint32_t *sources) {
    for (uint32_t mesh = 0; mesh < wanted->meshes.count; mesh++) {
        c->match =
            (mesh_match){held->meshes.items[sources[mesh]], wanted->meshes.items[mesh], .numbers = c->match.numbers};
        if (!match_triangles(held, wanted, &c->match)) return false;
        binary_node kept = copy_subtree(c, c->old->nodes[sources[mesh]]);
        c->forest->nodes[mesh] = join_nodes(c->forest, kept, add_leaf(c, c->match.added, c->match.added_count));
    }
    return true;
}

bool binary_forest_reuse(const binary_forest *old, const tree_contents *held, const staged_scene *staged,
                         const tree_contents *wanted, binary_forest *forest) {
    uint32_t roots = (uint32_t)wanted->meshes.count, *sources = array_zeroed(roots, sizeof *sources);
    size_t items = triangle_count(wanted);
    *forest = (binary_forest){array_aligned(2 * items + roots, sizeof *forest->nodes), roots, roots,
                              array_aligned(items, sizeof *forest->order), old->task_item_limit};
    tree_copy copy = {staged, old, forest, .match.numbers = array_aligned(triangle_count(held), sizeof(uint32_t))};
    bool is_done = sources && forest->nodes && forest->order && copy.match.numbers &&
                   match_meshes(held, wanted, sources) && copy_trees(&copy, held, wanted, sources);
    free(sources);
    free(copy.match.numbers);
    if (!is_done) binary_forest_free(forest);
    return is_done;
}
