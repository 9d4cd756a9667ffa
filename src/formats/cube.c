/* A .cube file has lines of keywords, and then a row of three numbers for each entry. Resolve's may hold a 1D table
 * followed by a 3D one, and names a domain with LUT_1D_INPUT_RANGE or LUT_3D_INPUT_RANGE. */
#include "formats/cube.h"

#include "base/array.h"
#include "formats/text.h"

#include <math.h>
#include <string.h>

/* Black and white in video range, which are the codes 64 and 940 of 10 bits. */
#define VIDEO_BLACK (64.0f / 1023)
#define VIDEO_WHITE (940.0f / 1023)

typedef struct cube_reader {
    text_reader text;
    color_lut *lut;
    lut_table domain; /* from DOMAIN_MIN and DOMAIN_MAX */
    bool has_domain, takes_video_range, gives_video_range;
} cube_reader;

/* The next word of the line. A # starts a comment. */
static text_word word_in_line(text_reader *text) {
    text_word word = text_word_in_line(text);
    const char *comment = memchr(word.start, '#', word.length);
    if (!comment) return word;
    text_rest_of_line(text);
    return (text_word){word.start, (size_t)(comment - word.start)};
}

static rutile_status end_line(text_reader *text) {
    text_word word = word_in_line(text);
    if (word.length > 0) return TEXT_FAIL(text, "expected the end of the line, not \"%.*s\"", WORD_PRINTF_ARGS(word));
    text_next_line(text);
    return RUTILE_OK;
}

/* Skips blank lines and comments, and returns the next word without taking it. It is empty at the end of the file. */
static text_word peek_word(text_reader *text) {
    do {
        text_reader ahead = *text;
        text_word word = word_in_line(&ahead);
        if (word.length > 0) return word;
        *text = ahead;
    } while (text_next_line(text));
    return (text_word){0};
}

static rutile_status read_numbers(text_reader *text, size_t count, float *numbers) {
    for (size_t i = 0; i < count; i++) {
        text_word word = word_in_line(text);
        double number;
        TRY(text_real(text, word, &number));
        if (!(fabs(number) <= MAX_LUT_NUMBER))
            return TEXT_FAIL(text, "\"%.*s\" is not a number within %g of 0", WORD_PRINTF_ARGS(word), MAX_LUT_NUMBER);
        numbers[i] = (float)number;
    }
    return RUTILE_OK;
}

/* ---- Keywords ---- */

static rutile_status read_size(text_reader *text, text_word keyword, int most, lut_table *table) {
    if (table->size > 0) return TEXT_FAIL(text, "%.*s is given twice", WORD_PRINTF_ARGS(keyword));
    text_word word = word_in_line(text);
    double size;
    if (!word_to_real(word, &size) || size != floor(size) || size < MIN_LUT_SIZE || size > most)
        return TEXT_FAIL(text, "%.*s is \"%.*s\", but must be a whole number from %d to %d", WORD_PRINTF_ARGS(keyword),
                         WORD_PRINTF_ARGS(word), MIN_LUT_SIZE, most);
    table->size = (uint32_t)size;
    return RUTILE_OK;
}

static rutile_status read_input_range(text_reader *text, lut_table *table) {
    float range[2];
    TRY(read_numbers(text, 2, range));
    if (range[0] >= range[1]) return TEXT_FAIL(text, "the input range must end above its start");
    for (int c = 0; c < 3; c++) {
        table->least[c] = range[0];
        table->most[c] = range[1];
    }
    return RUTILE_OK;
}

static rutile_status read_domain(cube_reader *r, float bound[3]) {
    r->has_domain = true;
    return read_numbers(&r->text, 3, bound);
}

static rutile_status read_keyword(cube_reader *r) {
    text_reader *text = &r->text;
    text_word keyword = word_in_line(text);
    if (word_is(keyword, "LUT_1D_SIZE")) return read_size(text, keyword, MAX_LUT_1D_SIZE, &r->lut->curves);
    if (word_is(keyword, "LUT_3D_SIZE")) return read_size(text, keyword, MAX_LUT_3D_SIZE, &r->lut->cube);
    if (word_is(keyword, "LUT_1D_INPUT_RANGE")) return read_input_range(text, &r->lut->curves);
    if (word_is(keyword, "LUT_3D_INPUT_RANGE")) return read_input_range(text, &r->lut->cube);
    if (word_is(keyword, "DOMAIN_MIN")) return read_domain(r, r->domain.least);
    if (word_is(keyword, "DOMAIN_MAX")) return read_domain(r, r->domain.most);
    if (word_is(keyword, "LUT_IN_VIDEO_RANGE"))
        r->takes_video_range = true;
    else if (word_is(keyword, "LUT_OUT_VIDEO_RANGE"))
        r->gives_video_range = true;
    else if (word_is(keyword, "TITLE"))
        text_rest_of_line(text);
    else
        return TEXT_FAIL(text, "\"%.*s\" is not a keyword of a .cube file", WORD_PRINTF_ARGS(keyword));
    return RUTILE_OK;
}

static lut_table *first_table(color_lut *lut) { return lut->curves.size > 0 ? &lut->curves : &lut->cube; }

static rutile_status read_keywords(cube_reader *r) {
    text_reader *text = &r->text, at_domain = *text;
    for (text_word word; (word = peek_word(text)).length > 0 && !word_to_real(word, &(double){0});) {
        if (word_is(word, "DOMAIN_MIN") || word_is(word, "DOMAIN_MAX")) at_domain = *text;
        TRY(read_keyword(r));
        TRY(end_line(text));
    }
    if (!color_lut_exists(r->lut)) return TEXT_FAIL(text, "expected LUT_3D_SIZE or LUT_1D_SIZE before the table");
    if (!lut_has_valid_domain(&r->domain))
        return TEXT_FAIL(&at_domain, "DOMAIN_MAX must be above DOMAIN_MIN in each channel");
    if (!r->has_domain) return RUTILE_OK;
    memcpy(first_table(r->lut)->least, r->domain.least, sizeof r->domain.least);
    memcpy(first_table(r->lut)->most, r->domain.most, sizeof r->domain.most);
    return RUTILE_OK;
}

/* ---- Tables ---- */

/* The array grows with the rows, so a short file cannot ask for much memory. */
static rutile_status read_table(text_reader *text, bool is_3d, lut_table *table) {
    ARRAY(float) rgb = {0};
    for (size_t row = 0, count = lut_entry_count(table, is_3d); row < count; row++, rgb.count += 3) {
        if (peek_word(text).length == 0)
            return TEXT_FAIL(text, "the file ends after %zu of the %zu rows that LUT_%dD_SIZE %u asks for", row, count,
                             is_3d ? 3 : 1, table->size);
        if (!ARRAY_RESERVE(rgb, 3)) return FAIL_MEMORY(text->error);
        table->rgb = rgb.items;
        TRY(read_numbers(text, 3, rgb.items + rgb.count));
        TRY(end_line(text));
    }
    return RUTILE_OK;
}

static float full_from_video_range(float value) { return (value - VIDEO_BLACK) / (VIDEO_WHITE - VIDEO_BLACK); }

/* Makes the LUT take and give values from 0 to 1. */
static rutile_status convert_video_range(const cube_reader *r) {
    bool has_cube = r->lut->cube.size > 0;
    lut_table *first = first_table(r->lut), *last = has_cube ? &r->lut->cube : &r->lut->curves;
    for (int c = 0; c < 3 && r->takes_video_range; c++) {
        first->least[c] = full_from_video_range(first->least[c]);
        first->most[c] = full_from_video_range(first->most[c]);
    }
    for (size_t i = 0; r->gives_video_range && i < 3 * lut_entry_count(last, has_cube); i++)
        last->rgb[i] = k_clamp(full_from_video_range(last->rgb[i]), -MAX_LUT_NUMBER, MAX_LUT_NUMBER);
    if (lut_has_valid_domain(first)) return RUTILE_OK;
    return FAIL(r->text.error, RUTILE_BAD_FILE, "%s: its domain does not suit LUT_IN_VIDEO_RANGE", r->text.path);
}

static rutile_status read_lut(cube_reader *r) {
    text_reader *text = &r->text;
    TRY(text_check(text));
    TRY(read_keywords(r));
    TRY(read_table(text, false, &r->lut->curves));
    TRY(read_table(text, true, &r->lut->cube));
    text_word word = peek_word(text);
    if (word.length > 0)
        return TEXT_FAIL(text, "\"%.*s\" comes after the last row that the table's size asks for",
                         WORD_PRINTF_ARGS(word));
    return convert_video_range(r);
}

rutile_status cube_read_file(const char *path, color_lut *lut, rutile_error *error) {
    const lut_table empty = {.most = {1, 1, 1}};
    *lut = (color_lut){empty, empty};
    cube_reader r = {.lut = lut, .domain = empty};
    byte_span file;
    TRY(file_read(path, &file, error));
    arena memory = {0};
    rutile_status status = text_open(path, file, &memory, &r.text, error);
    if (status == RUTILE_OK) status = read_lut(&r);
    arena_free(&memory);
    file_free(&file);
    return status;
}
