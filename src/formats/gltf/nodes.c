/* Reads the node hierarchy of the glTF scene. */
#include "formats/gltf/reader.h"

#include "scene/defaults.h"

#include <stdlib.h>

#define NO_NODE SIZE_MAX

/* A hidden node (KHR_node_visibility) keeps its camera, but has no mesh or light. A node outside the scene is read only
 * because it may be a joint. */
typedef enum node_presence { NODE_UNREAD, NODE_OUTSIDE, NODE_HIDDEN, NODE_VISIBLE } node_presence;

/* One for each of the file's nodes. */
typedef struct node_links {
    size_t parent;
    size_t visited_from; /* the first node whose walk up its ancestors reached this one */
    node_presence presence;
} node_links;

/* A depth-first traversal with an explicit stack, because a chain of nodes may be millions long. */
typedef struct tree_walk {
    gltf_reader *reader;
    gltf_value nodes;
    node_links *links;
    ARRAY(size_t) stack;
} tree_walk;

static void link_parents(gltf_value nodes, node_links *links) {
    for (size_t parent = 0; parent < gltf_length(nodes); parent++) {
        gltf_value children = gltf_member(gltf_item(nodes, parent), "children");
        for (size_t i = 0; i < gltf_length(children); i++) {
            gltf_value reference = gltf_item(children, i), child = gltf_follow_into(reference, nodes);
            if (!child.json) return;
            node_links *link = &links[gltf_index(child)];
            if (link->parent != NO_NODE)
                gltf_fail(reference, "nodes[%zu] is already a child of nodes[%zu]: a shared child, or a cycle",
                          gltf_index(child), link->parent);
            link->parent = parent;
        }
    }
}

/* Walks up from each node. A walk stops at a node that an earlier walk visited, so the total time is linear. */
static void check_for_cycles(gltf_value nodes, node_links *links) {
    for (size_t start = 0; start < gltf_length(nodes); start++) {
        size_t node = start;
        for (; node != NO_NODE && links[node].visited_from == NO_NODE; node = links[node].parent)
            links[node].visited_from = start;
        if (node != NO_NODE && links[node].visited_from == start)
            gltf_fail(gltf_item(nodes, node), "is its own ancestor: the nodes form a cycle");
    }
}

transform_parts gltf_transform_parts(gltf_value node) {
    transform_parts parts = PARTS_IDENTITY;
    gltf_numbers(gltf_member(node, "translation"), parts.translation, 3);
    gltf_numbers(gltf_member(node, "rotation"), parts.rotation, 4);
    gltf_numbers(gltf_member(node, "scale"), parts.scale, 3);
    return parts;
}

static void read_transform(gltf_value node, double matrix[16]) {
    gltf_value given = gltf_member(node, "matrix");
    if (given.json) {
        gltf_numbers(given, matrix, 16);
        return;
    }
    transform_parts parts = gltf_transform_parts(node);
    affine pose = affine_from_parts(&parts);
    affine_to_matrix(&pose, matrix);
}

static rutile_id read_node(gltf_reader *reader, gltf_value source, rutile_id parent, node_presence presence) {
    bool is_visible = presence == NODE_VISIBLE;
    rutile_node_desc node = default_node;
    node.name = gltf_string(gltf_member(source, "name"), NULL);
    node.parent = parent;
    read_transform(source, node.matrix);
    if (presence != NODE_OUTSIDE) node.camera = gltf_use_camera(reader, gltf_member(source, "camera"));
    if (is_visible)
        node.light = gltf_use_light(reader, gltf_member(gltf_extension(source, "KHR_lights_punctual"), "light"));
    rutile_id mesh = is_visible ? gltf_use_mesh(reader, gltf_member(source, "mesh")) : RUTILE_NONE;
    bool has_instances = mesh != RUTILE_NONE && gltf_instance_count(source) > 0;
    if (!has_instances) node.mesh = mesh;

    rutile_id id = RUTILE_NONE;
    rutile_error cause;
    gltf_check_status(source, scene_add_node(reader->scene, &node, &id, &cause), &cause);
    if (id != RUTILE_NONE && mesh != RUTILE_NONE) gltf_read_weights(reader, source, id, mesh);
    if (has_instances) gltf_read_instances(reader, source, id, mesh);
    return id;
}

static bool says_visible(gltf_value node) {
    return gltf_boolean(gltf_member(gltf_extension(node, "KHR_node_visibility"), "visible"), true);
}

static void push_node(tree_walk *walk, size_t node) {
    if (!ARRAY_PUSH(walk->stack, node)) gltf_fail_memory(&walk->reader->document);
}

static void read_tree(tree_walk *walk, size_t root, node_presence presence) {
    gltf_node *nodes = walk->reader->nodes;
    push_node(walk, root);
    while (walk->stack.count > 0 && !gltf_failed(&walk->reader->document)) {
        size_t index = walk->stack.items[--walk->stack.count];
        node_links *link = &walk->links[index];
        if (link->presence != NODE_UNREAD) continue;
        gltf_value node = gltf_item(walk->nodes, index), children = gltf_member(node, "children");
        link->presence = index == root ? presence : walk->links[link->parent].presence;
        if (link->presence == NODE_VISIBLE && !says_visible(node)) link->presence = NODE_HIDDEN;
        rutile_id parent = index == root ? RUTILE_NONE : nodes[link->parent].id;
        nodes[index].id = read_node(walk->reader, node, parent, link->presence);
        for (size_t i = gltf_length(children); i-- > 0;)
            push_node(walk, gltf_unsigned(gltf_item(children, i), 0, SIZE_MAX));
    }
}

static void read_listed_trees(tree_walk *walk, gltf_value roots) {
    for (size_t i = 0; i < gltf_length(roots); i++) {
        gltf_value reference = gltf_item(roots, i), root = gltf_follow_into(reference, walk->nodes);
        if (!root.json) return;
        size_t index = gltf_index(root);
        if (walk->links[index].parent != NO_NODE) continue;
        if (walk->links[index].presence != NODE_UNREAD) gltf_fail(reference, "nodes[%zu] is listed twice", index);
        read_tree(walk, index, NODE_VISIBLE);
    }
    /* UniGLTF lists, as a scene's nodes, the children of a node that is in no scene. Treat them as roots. */
    for (size_t i = 0; i < gltf_length(roots) && !gltf_failed(&walk->reader->document); i++) {
        size_t index = gltf_index(gltf_follow_into(gltf_item(roots, i), walk->nodes));
        if (walk->links[index].presence == NODE_UNREAD) read_tree(walk, index, NODE_VISIBLE);
    }
}

static void read_unread_trees(tree_walk *walk, node_presence presence) {
    for (size_t i = 0; i < gltf_length(walk->nodes); i++)
        if (walk->links[i].parent == NO_NODE && walk->links[i].presence == NODE_UNREAD) read_tree(walk, i, presence);
}

/* Returns the default scene, or else the first. Absent if the file has no scenes. */
static gltf_value chosen_scene(gltf_value root) {
    gltf_value scenes = gltf_member(root, "scenes"), choice = gltf_member(root, "scene");
    if (choice.json) return gltf_follow_into(choice, scenes);
    return gltf_length(scenes) > 0 ? gltf_item(scenes, 0) : choice;
}

void gltf_read_nodes(gltf_reader *reader) {
    gltf_value root = gltf_root(&reader->document), scene = chosen_scene(root);
    tree_walk walk = {.reader = reader, .nodes = gltf_member(root, "nodes")};
    size_t count = gltf_length(walk.nodes);
    walk.links = gltf_allocate(&reader->document, count, sizeof *walk.links);
    if (!walk.links) return;
    for (size_t i = 0; i < count; i++) {
        walk.links[i] = (node_links){.parent = NO_NODE, .visited_from = NO_NODE};
        reader->nodes[i] = (gltf_node){RUTILE_NONE, RUTILE_NONE};
    }
    link_parents(walk.nodes, walk.links);
    check_for_cycles(walk.nodes, walk.links);

    if (scene.json)
        read_listed_trees(&walk, gltf_member(scene, "nodes"));
    else
        read_unread_trees(&walk, NODE_VISIBLE);
    if (gltf_length(gltf_member(root, "skins")) > 0) read_unread_trees(&walk, NODE_OUTSIDE);
    free(walk.links);
    free(walk.stack.items);
}
