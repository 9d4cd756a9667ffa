/* Presents a glTF primitive's indices and attributes as accessors, whether or not they are Draco-compressed. */
#ifndef FORMATS_GLTF_PRIMITIVE_H
#define FORMATS_GLTF_PRIMITIVE_H

#include "formats/gltf/draco.h"
#include "formats/gltf/topology.h"

typedef struct gltf_primitive {
    gltf_reader *reader;
    gltf_value source;
    gltf_mode mode;
    size_t vertex_count;
    bool is_indexed;
    gltf_accessor indices;
    draco_mesh *compressed;
    ARRAY(void *) decoded; /* the buffers behind the accessors of Draco data */
} gltf_primitive;

/* The caller closes the primitive, also after a failure. */
gltf_primitive gltf_open_primitive(gltf_reader *reader, gltf_value source, gltf_mode mode);
void gltf_close_primitive(gltf_primitive *primitive);

/* These return an accessor with one element per vertex. Its count is 0 if the attribute is absent, and after a
 * failure. */
gltf_accessor gltf_open_attribute(gltf_primitive *primitive, const char *name, size_t min_width, size_t max_width);
gltf_accessor gltf_open_per_vertex(gltf_primitive *primitive, gltf_value reference, size_t min_width, size_t max_width);

#endif
