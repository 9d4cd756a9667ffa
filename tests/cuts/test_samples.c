/* Other people's designs, against figures that were worked out independently. */
#include "solids.h"

#include <stdio.h>
#include <string.h>

static rutile_cut *open_sample(const char *name) {
    char path[1000];
    rutile_cut *cut;
    snprintf(path, sizeof path, SHARED_FOLDER "/cuts/%s", name);
    assert_ok(rutile_cut_open(path, NULL, 0, &cut, &test_error));
    return cut;
}

static FILE *expected_or_skip(void) {
    FILE *table = fopen(SHARED_FOLDER "/cuts/expected.csv", "r");
    if (!table) skip();
    return table;
}

TEST(each_design_has_its_measures) {
    FILE *table = expected_or_skip();
    char line[400];
    int rows = 0;
    assert_non_null(fgets(line, sizeof line, table));
    for (char *rest; (rest = fgets(line, sizeof line, table)); rows++) {
        enum { PLANES, FACETS, SIZE, AREA = SIZE + 3, VOLUME, FULLNESS, CENTROID, COLUMNS = CENTROID + 3 };
        rutile_cut *cut = open_sample(strsep(&rest, ","));
        const rutile_cut_info *info = rutile_cut_describe(cut);
        double row[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) row[i] = strtod(strsep(&rest, ","), NULL);
        assert_int_equal(info->facet_count, row[FACETS]);
        assert_near(info->area, row[AREA], 1e-5);
        assert_near(info->volume, row[VOLUME], 1e-5);
        assert_near(info->volume / pow(info->width, 3), row[FULLNESS], 1e-5);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(info->size[axis], row[SIZE + axis], 1e-5);
            assert_near(info->centroid[axis], row[CENTROID + axis], 1e-5);
        }
        assert_closed(cut);
        rutile_cut_destroy(cut);
    }
    assert_true(rows >= 11);
    fclose(table);
}

TEST(a_binary_file_is_the_same_design_as_its_text) {
    fclose(expected_or_skip());
    rutile_cut *text = open_sample("Turkey.asc"), *binary = open_sample("Turkey.gem");
    assert_string_equal(binary->info.title, "44.067 Turkey");
    assert_string_equal(text->info.title, binary->info.title);
    assert_near(text->info.index, binary->info.index, 0);
    for (uint32_t i = 0; i < text->info.facet_count; i++) {
        const rutile_facet *a = &text->info.facets[i], *b = &binary->info.facets[i];
        assert_string_equal(a->name, b->name);
        assert_near(dvec3_length(facet_normal(a) - facet_normal(b)) + fabs(a->distance - b->distance), 0, 1e-7);
    }
    rutile_cut_destroy(text);
    rutile_cut_destroy(binary);
}
