/* Parses the lines of a PLY header. */
#include "formats/mesh/ply_header.h"

#include <stdlib.h>

static const struct {
    const char *name, *sized_name;
    ply_type type;
} types[] = {
    {"char", "int8", {1, PLY_SIGNED}},   {"uchar", "uint8", {1, PLY_UNSIGNED}},
    {"short", "int16", {2, PLY_SIGNED}}, {"ushort", "uint16", {2, PLY_UNSIGNED}},
    {"int", "int32", {4, PLY_SIGNED}},   {"uint", "uint32", {4, PLY_UNSIGNED}},
    {"long", "int64", {8, PLY_SIGNED}},  {"ulong", "uint64", {8, PLY_UNSIGNED}},
    {"float", "float32", {4, PLY_REAL}}, {"double", "float64", {8, PLY_REAL}},
};

static const char *const role_names[PLY_UNUSED][4] = {
    [PLY_X] = {"x"},
    [PLY_Y] = {"y"},
    [PLY_Z] = {"z"},
    [PLY_NX] = {"nx", "normal_x"},
    [PLY_NY] = {"ny", "normal_y"},
    [PLY_NZ] = {"nz", "normal_z"},
    [PLY_U] = {"u", "s", "texture_u", "texture_s"},
    [PLY_V] = {"v", "t", "texture_v", "texture_t"},
    [PLY_RED] = {"red", "r", "diffuse_red"},
    [PLY_GREEN] = {"green", "g", "diffuse_green"},
    [PLY_BLUE] = {"blue", "b", "diffuse_blue"},
    [PLY_TEXTURE] = {"texnumber"},
    [PLY_INDICES] = {"vertex_indices", "vertex_index"},
    [PLY_CORNER_UVS] = {"texcoord"},
};

static rutile_status read_type(const text_reader *text, text_word word, ply_type *type) {
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        *type = types[i].type;
        if (word_is(word, types[i].name) || word_is(word, types[i].sized_name)) return RUTILE_OK;
    }
    return TEXT_FAIL(text, "\"%.*s\" is not a type of PLY", WORD_PRINTF_ARGS(word));
}

static ply_role role_of(text_word name, bool is_list) {
    for (ply_role role = is_list ? PLY_INDICES : PLY_X; role < (is_list ? PLY_UNUSED : PLY_INDICES); role++)
        for (size_t i = 0; i < COUNT_OF(*role_names) && role_names[role][i]; i++)
            if (word_is(name, role_names[role][i])) return role;
    return PLY_UNUSED;
}

static rutile_status read_property(text_reader *text, ply_header *header) {
    if (header->elements.count == 0) return TEXT_FAIL(text, "a property stands before any element");
    ply_element *element = &header->elements.items[header->elements.count - 1];
    ply_property property = {0};
    text_word word = text_word_in_line(text);
    bool is_list = word_is(word, "list");
    if (is_list) {
        TRY(read_type(text, text_word_in_line(text), &property.count_type));
        word = text_word_in_line(text);
    }
    TRY(read_type(text, word, &property.type));
    property.role = role_of(text_word_in_line(text), is_list);
    element->types[property.role] = property.type;
    return ARRAY_PUSH(element->properties, property) ? RUTILE_OK : FAIL_MEMORY(text->error);
}

static rutile_status read_element(text_reader *text, ply_header *header) {
    text_word name = text_word_in_line(text), digits = text_word_in_line(text);
    int64_t count;
    if (!word_to_integer(digits, &count) || count < 0)
        return TEXT_FAIL(text, "\"%.*s\" is not a count", WORD_PRINTF_ARGS(digits));
    if (word_is(name, "face") && count > RUTILE_MAX_TRIANGLES)
        return TEXT_FAIL(text, "a scene stores at most %u triangles", RUTILE_MAX_TRIANGLES);
    return ARRAY_PUSH(header->elements, (ply_element){.name = name, .count = (size_t)count}) ? RUTILE_OK
                                                                                             : FAIL_MEMORY(text->error);
}

static rutile_status read_format(text_reader *text, ply_header *header) {
    static const char *const names[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    text_word word = text_word_in_line(text);
    for (header->encoding = PLY_ASCII; header->encoding <= PLY_BIG_ENDIAN; header->encoding++)
        if (word_is(word, names[header->encoding])) return RUTILE_OK;
    return TEXT_FAIL(text, "\"%.*s\" is not a format of PLY", WORD_PRINTF_ARGS(word));
}

rutile_status ply_header_read(text_reader *text, ply_header *header) {
    if (!word_is(text_next_word(text), "ply")) return TEXT_FAIL(text, "a PLY file starts with \"ply\"");
    bool has_cr = text->at < text->end && *text->at == '\r' && text->end - text->at > 1 && text->at[1] != '\n';
    while (text_next_line(text)) {
        text_word key = text_word_in_line(text);
        if (word_is(key, "format")) TRY(read_format(text, header));
        if (word_is(key, "element")) TRY(read_element(text, header));
        if (word_is(key, "property")) TRY(read_property(text, header));
        if (word_is(key, "comment") && word_is(text_word_in_line(text), "TextureFile") &&
            !ARRAY_PUSH(header->texture_files, text_name(text)))
            return FAIL_MEMORY(text->error);
        if (!word_is(key, "end_header")) continue;
        text_next_line(text);
        if (has_cr && text->at[-1] == '\n') text->at--; /* lines end in CR alone, so this LF is the data's first byte */
        return RUTILE_OK;
    }
    return TEXT_FAIL(text, "the file is cut short: \"end_header\" is missing");
}

void ply_header_free(ply_header *header) {
    for (size_t i = 0; i < header->elements.count; i++) free(header->elements.items[i].properties.items);
    free(header->elements.items);
    free(header->texture_files.items);
}
