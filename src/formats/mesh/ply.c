/* Reads a PLY file's vertices and faces. */
#include "formats/mesh/images.h"
#include "formats/mesh/ply_header.h"
#include "formats/mesh/readers.h"
#include "scene/defaults.h"

#include <stdlib.h>
#include <string.h>

/* In ASCII PLY each row should be one line, but some files break lines anywhere. The layout is detected at the first
 * line that has more or fewer values than its row. */
typedef enum ply_layout { LAYOUT_UNKNOWN, LAYOUT_LINES, LAYOUT_STREAM } ply_layout;

typedef struct ply_reader {
    text_reader text;  /* also the cursor in binary data */
    text_reader start; /* the position just after the header */
    ply_layout layout;
    bool is_in_row;                    /* a value of the current row has been read */
    double real_white, brightest_real; /* for float colours: the value of white, and the largest seen */
    ply_header header;
    soup *soup;
    const ply_element *vertices;
    double values[PLY_ROLES]; /* of the current row */
    ARRAY(double) indices, corner_uvs;
} ply_reader;

typedef rutile_status row_handler(ply_reader *reader, const ply_element *element);

static double decode(const char *bytes, ply_type type, bool is_big_endian) {
    uint64_t bits = 0;
    for (int i = 0; i < type.size; i++) bits = bits << 8 | (uint8_t)bytes[is_big_endian ? i : type.size - 1 - i];
    if (type.kind == PLY_REAL)
        return type.size == 4 ? __builtin_bit_cast(float, (uint32_t)bits) : __builtin_bit_cast(double, bits);
    int spare = 64 - 8 * MAX(type.size, 1);
    return type.kind == PLY_SIGNED ? (double)((int64_t)(bits << spare) >> spare) : (double)bits;
}

static ply_layout detect_layout(ply_reader *reader, bool has_surplus) {
    if (reader->layout != LAYOUT_UNKNOWN) return reader->layout;
    double lines = 0, rows = 0;
    for (text_reader text = reader->start; text_next_word(&text).length > 0; text_next_line(&text)) lines++;
    for (size_t i = 0; i < reader->header.elements.count; i++)
        if (reader->header.elements.items[i].properties.count > 0)
            rows += (double)reader->header.elements.items[i].count;
    return reader->layout = lines == rows || (lines > rows && has_surplus) ? LAYOUT_LINES : LAYOUT_STREAM;
}

/* Unused values may be missing from the end of a line. */
static rutile_status read_text_value(ply_reader *reader, ply_type type, bool is_used, double *value) {
    text_reader *text = &reader->text;
    text_word word = text_word_in_line(text);
    if (word.length == 0 && reader->is_in_row && text->at < text->end && detect_layout(reader, false) == LAYOUT_LINES) {
        *value = 0;
        return is_used ? FAIL(text->error, RUTILE_BAD_FILE, "the line has fewer values than the header declares")
                       : RUTILE_OK;
    }
    if (word.length == 0) word = text_next_word(text);
    if (word.length == 0) return FAIL(text->error, RUTILE_BAD_FILE, "the file is cut short");
    reader->is_in_row = true;
    TRY(text_coordinate(text, word, value));
    if (type.kind == PLY_REAL && type.size == 4) *value = (float)*value;
    return RUTILE_OK;
}

static void end_text_row(ply_reader *reader) {
    text_reader ahead = reader->text;
    if (text_word_in_line(&ahead).length > 0 && detect_layout(reader, true) == LAYOUT_LINES)
        text_rest_of_line(&reader->text);
    reader->is_in_row = false;
}

static rutile_status read_binary_value(ply_reader *reader, ply_type type, double *value) {
    text_reader *text = &reader->text;
    if (text->end - text->at < type.size) return FAIL(text->error, RUTILE_BAD_FILE, "the file is cut short");
    *value = decode(text->at, type, reader->header.encoding == PLY_BIG_ENDIAN);
    text->at += type.size;
    return RUTILE_OK;
}

static rutile_status read_value(ply_reader *reader, ply_type type, bool is_used, double *value) {
    return reader->header.encoding == PLY_ASCII ? read_text_value(reader, type, is_used, value)
                                                : read_binary_value(reader, type, value);
}

static rutile_status read_list(ply_reader *reader, const ply_property *property) {
    rutile_error *error = reader->text.error;
    double count, value;
    TRY(read_value(reader, property->count_type, property->role != PLY_UNUSED, &count));
    if (!(count >= 0 && count <= UINT32_MAX)) return FAIL(error, RUTILE_BAD_FILE, "a list has a length of %g", count);
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        TRY(read_value(reader, property->type, true, &value));
        if (property->role == PLY_INDICES && !ARRAY_PUSH(reader->indices, value)) return FAIL_MEMORY(error);
        if (property->role == PLY_CORNER_UVS && !ARRAY_PUSH(reader->corner_uvs, value)) return FAIL_MEMORY(error);
    }
    return RUTILE_OK;
}

static rutile_status read_row(ply_reader *reader, const ply_element *element, row_handler *handle) {
    reader->indices.count = reader->corner_uvs.count = 0;
    for (size_t i = 0; i < element->properties.count; i++) {
        const ply_property *property = &element->properties.items[i];
        TRY(property->count_type.size > 0
                ? read_list(reader, property)
                : read_value(reader, property->type, property->role != PLY_UNUSED, &reader->values[property->role]));
    }
    if (reader->header.encoding == PLY_ASCII) end_text_row(reader);
    return handle ? handle(reader, element) : RUTILE_OK;
}

static rutile_status read_rows(ply_reader *reader, const ply_element *element, row_handler *handle) {
    memset(reader->values, 0, sizeof reader->values);
    for (size_t row = 0; row < element->count && element->properties.count > 0; row++) {
        rutile_status status = read_row(reader, element, handle);
        if (status == RUTILE_OK) continue;
        const text_reader *text = &reader->text;
        status = error_in_file(text->error, status, "%.*s %zu", WORD_PRINTF_ARGS(element->name), row);
        return reader->header.encoding == PLY_ASCII ? text_locate_error(text, status)
                                                    : error_in_file(text->error, status, "%s", text->path);
    }
    return RUTILE_OK;
}

static bool has(const ply_element *element, ply_role first, ply_role last) {
    for (ply_role role = first; role <= last; role++)
        if (element->types[role].size == 0) return false;
    return true;
}

static const double *row_color(ply_reader *reader, const ply_element *element) {
    ply_type type = element->types[PLY_RED];
    double white = type.kind == PLY_REAL ? reader->real_white : type.size == 2 ? 65535 : 255;
    double *rgb = &reader->values[PLY_RED];
    for (int i = 0; i < 3; i++) {
        if (type.kind == PLY_REAL) reader->brightest_real = MAX(reader->brightest_real, rgb[i]);
        rgb[i] /= white;
    }
    return rgb;
}

static rutile_status handle_vertex(ply_reader *reader, const ply_element *element) {
    soup *s = reader->soup;
    rutile_error *error = reader->text.error;
    if (has(element, PLY_NX, PLY_NZ)) TRY(soup_add_value(s, SOUP_NORMAL, &reader->values[PLY_NX], error));
    if (has(element, PLY_U, PLY_V)) TRY(soup_add_value(s, SOUP_UV, &reader->values[PLY_U], error));
    if (has(element, PLY_RED, PLY_BLUE)) TRY(soup_add_value(s, SOUP_COLOR, row_color(reader, element), error));
    return element->types[PLY_X].size == 8 ? soup_add_precise_position(s, &reader->values[PLY_X], error)
                                           : soup_add_value(s, SOUP_POSITION, &reader->values[PLY_X], error);
}

static rutile_status add_corner(ply_reader *reader, size_t place, uint32_t face_color) {
    soup *s = reader->soup;
    rutile_error *error = reader->text.error;
    double written = reader->indices.items[place];
    if (!(written >= 0 && written < (double)reader->vertices->count))
        return FAIL(error, RUTILE_BAD_FILE, "index %.0f is out of range: there are %zu vertices", written,
                    reader->vertices->count);
    uint32_t index = (uint32_t)written;
    soup_corner corner = {{index, has(reader->vertices, PLY_NX, PLY_NZ) ? index : RUTILE_NONE,
                           has(reader->vertices, PLY_U, PLY_V) ? index : RUTILE_NONE,
                           has(reader->vertices, PLY_RED, PLY_BLUE) ? index : face_color}};
    if (2 * place + 2 <= reader->corner_uvs.count) {
        corner.of[SOUP_UV] = (uint32_t)soup_count(s, SOUP_UV);
        TRY(soup_add_value(s, SOUP_UV, &reader->corner_uvs.items[2 * place], error));
    }
    return ARRAY_PUSH(s->polygon, corner) ? RUTILE_OK : FAIL_MEMORY(error);
}

/* A face's texnumber is its material id, since the scene has one material for each TextureFile, in order. */
static rutile_status close_polygon(ply_reader *reader) {
    double texture = reader->values[PLY_TEXTURE];
    bool is_textured = texture >= 0 && texture < (double)reader->header.texture_files.count;
    return soup_close_polygon(reader->soup, is_textured ? (rutile_id)texture : RUTILE_NONE, RUTILE_NONE,
                              reader->text.error);
}

static rutile_status handle_face(ply_reader *reader, const ply_element *element) {
    uint32_t color = RUTILE_NONE;
    if (has(element, PLY_RED, PLY_BLUE) && !has(reader->vertices, PLY_RED, PLY_BLUE))
        TRY(soup_add_face_color(reader->soup, row_color(reader, element), &color, reader->text.error));
    for (size_t i = 0; i < reader->indices.count; i++) TRY(add_corner(reader, i, color));
    return close_polygon(reader);
}

/* A row is a list of triangle strips, with -1 between them. */
static rutile_status handle_strips(ply_reader *reader, __attribute__((unused)) const ply_element *element) {
    for (size_t i = 0, run = 0; i < reader->indices.count; i++) {
        run = reader->indices.items[i] == -1 ? 0 : run + 1;
        if (run < 3) continue;
        TRY(add_corner(reader, run % 2 ? i - 2 : i - 1, RUTILE_NONE));
        TRY(add_corner(reader, run % 2 ? i - 1 : i - 2, RUTILE_NONE));
        TRY(add_corner(reader, i, RUTILE_NONE));
        TRY(close_polygon(reader));
    }
    return RUTILE_OK;
}

static row_handler *face_handler(const ply_element *element) {
    if (!has(element, PLY_INDICES, PLY_INDICES) || element->count == 0) return NULL;
    return word_is(element->name, "face") ? handle_face : word_is(element->name, "tristrips") ? handle_strips : NULL;
}

/* Faces need their vertices, so any that come before them are read in a second pass. */
static rutile_status read_elements(ply_reader *reader) {
    const ply_element *first = reader->header.elements.items;
    size_t count = reader->header.elements.count, vertices = 0, faces = 0;
    while (vertices < count && !(word_is(first[vertices].name, "vertex") && has(&first[vertices], PLY_X, PLY_Z)))
        vertices++;
    while (faces < count && !face_handler(&first[faces])) faces++;
    if (vertices == count || faces == count)
        return FAIL(reader->text.error, RUTILE_BAD_FILE, "%s: the scene is empty: %s", reader->text.path,
                    vertices == count ? "it holds no vertices with x, y and z" : "it holds points, but no faces");

    reader->vertices = &first[vertices];
    reader->text = reader->start;
    for (size_t i = 0; i < count; i++)
        TRY(read_rows(reader, &first[i],
                      i < vertices    ? NULL
                      : i == vertices ? handle_vertex
                                      : face_handler(&first[i])));
    if (reader->layout == LAYOUT_STREAM && text_next_word(&reader->text).length > 0)
        return TEXT_FAIL(&reader->text, "neither the lines nor the values are as many as the header declares");
    reader->text = reader->start;
    for (size_t i = 0; faces < vertices && i < vertices; i++)
        TRY(read_rows(reader, &first[i], face_handler(&first[i])));
    return RUTILE_OK;
}

/* Float colours are assumed to range from 0 to 1. If they turn out to reach 255, the data is read again. */
static rutile_status read_data(ply_reader *reader) {
    reader->start = reader->text;
    reader->real_white = 1;
    TRY(read_elements(reader));
    if (reader->brightest_real < COLOR_255_THRESHOLD) return RUTILE_OK;
    soup_free(reader->soup);
    reader->real_white = 255;
    return read_elements(reader);
}

static rutile_status add_materials(const ply_reader *reader, mesh_file *file, named_images *images) {
    for (size_t i = 0; i < reader->header.texture_files.count; i++) {
        rutile_material_desc material = default_material;
        TRY(images_find(images, &reader->text, reader->header.texture_files.items[i],
                        &material.base_color_texture.image));
        if (material.base_color_texture.image != RUTILE_NONE)
            material.base_color[0] = material.base_color[1] = material.base_color[2] = 1;
        TRY(scene_add_material(file->scene, &material, NULL, reader->text.error));
    }
    return images_decode(images, file->threads, reader->text.error);
}

rutile_status ply_read(mesh_file *file, rutile_error *error) {
    ply_reader reader = {.soup = &file->soup};
    arena memory = {0};
    named_images images = {.scene = file->scene};
    rutile_status status = text_open(file->path, file->data, &memory, &reader.text, error);
    if (status == RUTILE_OK) status = ply_header_read(&reader.text, &reader.header);
    if (status == RUTILE_OK) status = add_materials(&reader, file, &images);
    if (status == RUTILE_OK) status = read_data(&reader);
    images_free(&images);
    arena_free(&memory);
    ply_header_free(&reader.header);
    free(reader.indices.items);
    free(reader.corner_uvs.items);
    return status;
}
