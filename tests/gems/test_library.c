/* The library of gems against the tables that it was made from, and the checks of a caller's own gems. */
#include "scene/gem_fit.h"
#include "support/renders.h"
#include "support/scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const rutile_gem_desc *gem_named(const char *name) {
    const rutile_gem_desc *gem;
    assert_ok(rutile_gem_find(name, &gem, &test_error));
    return gem;
}

/* The cells that matter come before any that is quoted. */
enum { CELLS = 20 };
typedef struct csv_row {
    char text[512], *cells[CELLS];
} csv_row;

static bool read_row(FILE *file, csv_row *row) {
    char *rest = fgets(row->text, sizeof row->text, file);
    for (int i = 0; i < CELLS; i++) row->cells[i] = strsep(&rest, ",");
    return row->cells[0];
}

static FILE *open_table(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file) skip();
    assert_true(read_row(file, &(csv_row){0}));
    return file;
}

static uint32_t axis_named(const char *name) {
    return strcmp(name, "gamma") == 0 ? 2 : strcmp(name, "beta") == 0 || strcmp(name, "e") == 0;
}

static double spread(const rutile_gem_desc *gem, uint32_t axis, double blue, double red) {
    return rutile_gem_index(gem, axis, blue) - rutile_gem_index(gem, axis, red);
}

TEST(every_index_and_dispersion_is_the_tables) {
    FILE *file = open_table(SHARED_FOLDER "/optics/dispersion.csv");
    int rows = 0;
    for (csv_row row; read_row(file, &row); rows++) {
        const rutile_gem_desc *gem = gem_named(row.cells[0]);
        uint32_t axis = axis_named(row.cells[1]);
        assert_int_equal(gem->index_count, strcmp(row.cells[1], "iso") == 0 ? 1 : strlen(row.cells[1]) == 1 ? 2 : 3);
        assert_near(rutile_gem_index(gem, axis, 589.3), atof(row.cells[17]), 5.1e-7);
        assert_near(spread(gem, axis, 430.8, 686.7), atof(row.cells[18]), 5.1e-6);
        assert_near(spread(gem, axis, 486.1, 656.3), atof(row.cells[19]), 5.1e-6);
    }
    fclose(file);
    assert_int_equal(rows, 51);
}

static double tabled_absorption(FILE *file, const char *name, uint32_t axis, double nanometres) {
    double sum = 0;
    rewind(file);
    for (csv_row row; read_row(file, &row);) {
        if (strcmp(row.cells[0], name) != 0 || axis_named(row.cells[1]) != axis) continue;
        double widths = (1e7 / nanometres - 1e7 / atof(row.cells[2])) / atof(row.cells[3]);
        sum += atof(row.cells[4]) * exp(-4 * M_LN2 * widths * widths);
    }
    return sum;
}

TEST(sapphire_absorbs_by_the_tables_bands) {
    FILE *file = open_table(SHARED_FOLDER "/optics/absorption_bands.csv");
    const rutile_gem_desc *gem = gem_named("blue_sapphire");
    for (uint32_t axis = 0; axis < gem->index_count; axis++)
        for (int nanometres = 380; nanometres <= 780; nanometres += 20) {
            double expected = tabled_absorption(file, gem->name, axis, nanometres);
            assert_near(rutile_gem_absorption(gem, axis, nanometres), expected, 1e-5 * expected + 1e-9);
        }
    fclose(file);
}

TEST(every_coloured_crystal_is_pleochroic) {
    const rutile_gem_desc *gem;
    for (uint32_t i = 0; (gem = rutile_gem_get(i)); i++) {
        if (gem->band_count == 0 || gem->index_count == 1 || strcmp(gem->name, "onyx") == 0) continue;
        double most = 0;
        for (int nanometres = 420; nanometres <= 680; nanometres += 20) {
            double ratio = rutile_gem_absorption(gem, 1, nanometres) / rutile_gem_absorption(gem, 0, nanometres);
            double last = rutile_gem_absorption(gem, gem->index_count - 1, nanometres) /
                          rutile_gem_absorption(gem, 0, nanometres);
            most = fmax(most, fmax(fabs(log(ratio)), fabs(log(last))));
        }
        assert_true(most > 0.1);
    }
}

TEST(a_colour_has_the_indices_of_its_host) {
    const char *pairs[][2] = {
        {"ruby", "corundum"}, {"Sapphire", "corundum"}, {"amethyst", "quartz"}, {"green-tourmaline", "tourmaline"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const rutile_gem_desc *colour = gem_named(pairs[i][0]), *host = gem_named(pairs[i][1]);
        assert_memory_equal(colour->indices, host->indices, sizeof host->indices);
        assert_true(colour->band_count > 0 && host->band_count == 0 && colour->density == host->density);
    }
}

TEST(every_gem_is_valid_and_has_a_source_and_a_density) {
    rutile_scene *scene = new_scene();
    const rutile_gem_desc *gem;
    for (rutile_id i = 0, id; (gem = rutile_gem_get(i)); i++) {
        assert_ptr_equal(gem_named(gem->name), gem);
        assert_true(*gem->source && gem->density > 0.9f);
        assert_ok(rutile_scene_add_gem(scene, gem, &id, &test_error));
        assert_int_equal(id, i);
        assert_true(isnan(rutile_gem_index(gem, gem->index_count, 500)));
    }
    assert_fails(rutile_gem_find("dimond", &gem, &test_error), RUTILE_BAD_ARGUMENT, "the nearest is \"diamond\"");
    assert_fails(rutile_gem_find("rubys", &gem, &test_error), RUTILE_BAD_ARGUMENT, "the nearest is \"ruby\"");
    assert_fails(rutile_gem_find("1.76", &gem, &test_error), RUTILE_BAD_ARGUMENT, "gem={index=1.76}");
    assert_ptr_equal(gem_named("CZ"), gem_named("cubic_zirconia"));
    rutile_scene_destroy(scene);
}

TEST(a_fit_gives_its_figures_back) {
    random_stream stream = {7};
    rutile_gem_desc gem = rutile_gem_defaults();
    for (int i = 0; i < 200; i++) {
        double index = random_between(&stream, 1.3f, 3), dispersion = i ? random_between(&stream, 0, 0.2f) : 0;
        assert_true(gem_fit_index(&gem, 0, index, dispersion));
        assert_near(rutile_gem_index(&gem, 0, 589.3), index, 1e-12);
        assert_near(spread(&gem, 0, 430.8, 686.7), dispersion, 1e-12);
    }
    assert_false(gem_fit_index(&gem, 0, 1.01, 0.5));
}

#define assert_spoilt(kind, start, change, words)                                                           \
    do {                                                                                                    \
        rutile_##kind##_desc desc = start;                                                                  \
        desc.change;                                                                                        \
        assert_fails(rutile_scene_add_##kind(scene, &desc, NULL, &test_error), RUTILE_BAD_ARGUMENT, words); \
    } while (0)

TEST(a_bad_gem_is_refused) {
    rutile_scene *scene = new_scene();
    rutile_gem_desc good = *gem_named("peridot");
    assert_spoilt(gem, good, index_count = 0, "index_count");
    assert_spoilt(gem, good, index_count = 4, "index_count");
    assert_spoilt(gem, good, index_count = 2, "bands[12]: axis");
    assert_spoilt(gem, good, band_count = 33, "band_count");
    assert_spoilt(gem, good, indices[0].constant = NAN, "index at 380 nm");
    assert_spoilt(gem, good, indices[0].slope = -3, "must be from 1 to 5");
    assert_spoilt(gem, good, indices[2].constant = 25, "must be from 1 to 5");
    assert_spoilt(gem, good, indices[1].terms[0][1] = 0.25, "pole at 500 nm");
    assert_spoilt(gem, good, indices[1].pole[1] = INFINITY, "not finite");
    assert_spoilt(gem, good, indices[0].constant = 1.1, "must rise");
    assert_spoilt(gem, good, bands[1].centre = 0, "bands[1]: centre");
    assert_spoilt(gem, good, bands[1].width = 0, "bands[1]: width");
    assert_spoilt(gem, good, bands[1].peak = -1, "bands[1]: peak");
    assert_spoilt(gem, good, density = NAN, "density");
    rutile_scene_destroy(scene);
}

TEST(bad_optics_are_refused_wherever_they_stand) {
    rutile_scene *scene = new_scene();
    rutile_material_desc good = rutile_material_defaults();
    assert_spoilt(material, good, gem = 0, "gem 0 is out of range");
    assert_spoilt(material, good, temperature = 999, "temperature");
    assert_spoilt(material, good, conductor = 14, "conductor");
    assert_spoilt(material, good, tool_marks = RUTILE_MARKS_WOOD + 1, "tool_marks");
    assert_spoilt(material, good, polariser[2] = NAN, "polariser");
    assert_spoilt(material, good, gem_axes[0][1] = 0, "gem_axes[0]");
    assert_spoilt(material, good, gem_axes[1][2] = NAN, "gem_axes[1]");
    assert_spoilt(material, good, saturation = -1, "saturation");
    assert_spoilt(material, good, path_scale = INFINITY, "path_scale");
    assert_spoilt(material, good, gem_width = -1, "gem_width");
    assert_spoilt(material, good, inclusions = NAN, "inclusions");
    assert_spoilt(material, good, inclusion_anisotropy = 1, "inclusion_anisotropy");
    assert_spoilt(material, good, frosted_girdle = 2, "frosted_girdle");
    assert_spoilt(material, good, edge_radius = -1, "edge_radius");
    assert_spoilt(light, rutile_light_defaults(), temperature = 1e5f, "temperature");
    assert_spoilt(camera, rutile_camera_defaults(), polariser = NAN, "polariser");
    rutile_sky_desc sky = rutile_sky_defaults();
    sky.temperature = -1;
    assert_fails(rutile_scene_set_sky(scene, &sky, &test_error), RUTILE_BAD_ARGUMENT, "temperature");
    rutile_scene_destroy(scene);
}
