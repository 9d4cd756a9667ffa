/* Reading faceting designs (.asc, .gcs and .gem), from generated files with the quirks of real ones. */
#include "solids.h"
#include "support/scratch.h"

#include <stdio.h>
#include <string.h>

static rutile_cut *cut; /* the last that was opened */

__attribute__((destructor)) static void destroy_the_last_cut(void) { rutile_cut_destroy(cut); }

static rutile_status open_bytes(const char *name, const void *bytes, size_t size) {
    destroy_the_last_cut();
    remove(scratch_path(name));
    return rutile_cut_open(scratch_write(name, bytes, size), NULL, 0, &cut, &test_error);
}

static rutile_status open_asc(const char *text) { return open_bytes("a.ASC", text, strlen(text)); }
static rutile_status open_gcs(const char *text) { return open_bytes("a.gcs", text, strlen(text)); }

/* Every design here is this box. Each side is at a different distance, so a swapped axis shows. */
static void assert_box(rutile_status status) {
    assert_ok(status);
    assert_int_equal(cut->info.facet_count, 6);
    assert_near(dvec3_length(cut->bounds.low - (dvec3){-4, -3, -6}), 0, 1e-7);
    assert_near(dvec3_length(cut->bounds.high - (dvec3){2, 1, 5}), 0, 1e-7);
}

static void assert_names(const char *expected) {
    char names[200] = "";
    for (uint32_t i = 0; i < cut->info.facet_count; i++)
        sprintf(names + strlen(names), "%s,", cut->info.facets[i].name ? cut->info.facets[i].name : "");
    assert_string_equal(names, expected);
}

/* ---- .asc ---- */

#define HEAD "GemCad 5.0\ng 96 0.0\n"
#define SIDES(north, east, south, west) "a -90 1 " #north "\na 90 2 " #east "\na -90 3 " #south "\na -90 4 " #west "\n"
#define ENDS "a 0 5 96\na 0 -6 96\n"
#define BOX SIDES(96, 24, 48, 72) ENDS

TEST(gears_turn_either_way_from_any_offset) {
    assert_box(open_asc(HEAD BOX));
    assert_box(open_asc("GemCad 5.0\ng -96 48.0\n" SIDES(48, 24, -96, 72) ENDS));
    assert_box(open_asc("GemCad 4.51\ng 64 64.0\n" SIDES(0, 16, 32, 48) ENDS));
    assert_box(open_asc("GemCad 4.41\ng 120 7.5\n" SIDES(7.5, 37.5, 67.5, 97.5) ENDS));
    assert_box(open_asc("GemCad 5.0\n80 0.0\ny 1 n\n" SIDES(80, 20, 40, 60) ENDS));
}

TEST(tables_and_culets_are_written_in_many_ways) {
    assert_box(open_asc(HEAD SIDES(0, 24, 48, 72) "a 0.00 5 6\na -0.000000 6 -96\n"));
    assert_box(open_asc(HEAD SIDES(0, 24, 48, 72) "a 0 5 n T G 3\na -0 -6"));
    assert_names(",,,,T,,");
}

TEST(repeated_and_idle_planes_are_dropped) { assert_box(open_asc(HEAD BOX "a 90 1 0 96 -96\na 45 99 3 n far\n")); }

TEST(a_tier_is_a_stream_of_indices_and_names_up_to_a_note) {
    assert_ok(open_asc(HEAD "a 90 1 72 0 n G 24 n\n a\n 48 n 1 G 0.4 n x\n G 12\n"
                            "a 0 1 0\n n H\na 0 -1 0 n E G E\nF 36 n\n"));
    assert_names("G,G,a,1,H,E,");
    assert_near(cut->info.volume, 8, 1e-9);
}

TEST(the_title_is_the_first_heading_in_any_encoding) {
    assert_box(open_asc("GemCad 5.0\r\ng 96 0\r\nI 6.00\r\nH  \r\nH \x93"
                        "41\xba\x94 # 2 \x81\r\nH by me\r\n" BOX "\x1a"));
    assert_string_equal(cut->info.title, "“41º” # 2");
    assert_near(cut->info.index, 6, 0);
    assert_box(open_asc("\xef\xbb\xbf" HEAD "H “41º”\rI\r" BOX));
    assert_string_equal(cut->info.title, "“41º”");
    assert_near(cut->info.index, 0, 0);
    const uint16_t wide[] = u"\ufeff" HEAD "H “41º”\n" BOX;
    assert_box(open_bytes("wide.asc", wide, sizeof wide - sizeof *wide));
    assert_string_equal(cut->info.title, "“41º”");
}

TEST(decimals_may_follow_a_comma) {
    assert_box(open_asc("GemCad 5.0\ng 120 7,5\nI 1,544\n"
                        "a -90,0 1,000 7,5\na 90 2 37,5\na -90 3 67,5\na -90 4 97,5\n" ENDS));
    assert_near(cut->info.index, 1.544, 0);
    assert_box(open_asc(HEAD "I 1,54\n" BOX "a 90 9 3, 9, 96.5\na 0 9 120\n"));
    assert_near(cut->info.index, 1.54, 0);
}

TEST(no_break_spaces_are_spaces) { assert_box(open_asc(HEAD BOX "a\u00a090\u00a01\u00a00\n\u00a0G note\u00a0")); }

TEST(a_fault_in_text_has_its_line_and_cause) {
    const char *const faults[][2] = {
        {"", "a.ASC: line 1: a design starts with \"GemCad\""},
        {HEAD "H unfinished\n", "a.ASC: the design has no tiers"},
        {HEAD SIDES(0, 24, 48, 72), "a.ASC: the design encloses no solid"},
        {"GemCad 5.0\n" BOX, "line 2: a tier comes before the gear"},
        {"GemCad 5.0\ng 0 0\n" BOX, "line 2: the gear has no teeth"},
        {HEAD "a 41.5 1 3,9\n", "line 3: \"3,9\" may be one index or several"},
        {HEAD "a 41 1 120\n", "line 3: the index 120 is beyond the gear, which has 96 teeth"},
        {HEAD "I high\n", "line 3: \"high\" is not a number"},
        {HEAD "a 41 nan 0\n", "line 3: the distance is nan"},
        {HEAD "a 41 1 1e300\n", "line 3: an index is 1e300"},
        {HEAD "a 41 1 n x\n" BOX, "line 3: the tier has no index"},
        {HEAD BOX "a 41", "line 9: the file is cut short"},
        {HEAD "b 41 1 0\n", "line 3: no record of GemCad starts with \"b\""},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) assert_fails(open_asc(faults[i][0]), RUTILE_BAD_FILE, faults[i][1]);
}

TEST(a_design_has_a_limit_on_its_facets) {
    static char text[3 * RUTILE_MAX_FACETS];
    char *end = stpcpy(text, HEAD BOX "a 90 1");
    for (uint32_t i = 6; i < RUTILE_MAX_FACETS; i++) end = stpcpy(end, " 0");
    assert_box(open_asc(text));
    stpcpy(end, " 0");
    assert_fails(open_asc(text), RUTILE_BAD_FILE, "line 9: a design may list at most 10000 facets");
}

/* ---- .gcs ---- */

#define TIER(attributes, facet) "<tier " attributes "><facet " facet "/></tier>\n"
#define GCS(inside) "<GemCutStudio version=\"1000\">\n" inside "</GemCutStudio>"
#define GCS_SIDES                                                                   \
    TIER("depth='1' name='G&amp;1'", "nx='-0' ny='1' nz='7.0e-15' index_angle='0'") \
    TIER("depth='2' frosting='0.25' visible='false'", "nx='1' ny='0' nz='0'")       \
    TIER("depth='3' frosting='0.25'", "nx='0' ny='-1' nz='0' frosting='0.5'")       \
    TIER("depth='4'", "nx='-1' ny='0' "                                             \
                      "nz='0'")
#define GCS_ENDS TIER("angle='0' depth='5' guide='false'", "") TIER("angle='180' depth='6'", "")

static const char gcs_box[] = "<?xml version='1.0' encoding='windows-1252'?>\r\n<!-- <tier> -->" GCS(
    "<index gear='96' symmetry='0'/>" GCS_SIDES TIER("depth='0.1' guide='true'", "nx='1' ny='0' nz='0'") GCS_ENDS
    "<render refractive_index='1,76'><color r='1'/></render><info title='41\xb0 &#8364; &lt;'/>");

TEST(xml_gives_normals_at_their_tiers_depths) {
    assert_box(open_gcs(gcs_box));
    assert_names("G&1,,,,,,");
    assert_string_equal(cut->info.title, "41° € <");
    assert_near(cut->info.index, 1.76, 0);
    for (int i = 0; i < 4; i++) assert_near(cut->info.facets[i].frosting, i % 3 * 0.25, 0);
}

TEST(angles_and_vertices_stand_in_for_what_is_missing) {
    assert_box(open_gcs(GCS(
        TIER("angle='90' depth='1'", "index_angle='180'")
            TIER("angle='89.999999999999986' depth='2'", "index_angle='270'")
                TIER("angle='90' depth='3'",
                     "index_angle='0'") "<tier angle='90'><facet index_angle='90'><vertex x='-4.00003' y='1' z='5'/>"
                                        "<vertex x='-3.99997' y='0' z='0'/></facet></tier>" GCS_ENDS)));
    assert_ok(open_gcs(GCS(GCS_SIDES GCS_ENDS TIER("angle='45' depth='3'", "index_angle='90'"))));
    assert_near(dvec3_length(facet_normal(&cut->info.facets[6]) - (dvec3){M_SQRT1_2, 0, M_SQRT1_2}), 0, 1e-12);
}

TEST(a_fault_in_xml_has_its_line_and_cause) {
    const char *const faults[][2] = {
        {"", "a.gcs: line 1: the XML is damaged or cut short"},
        {"<svg/>", "line 1: the root is <svg>"},
        {GCS(""), "a.gcs: the design has no tiers"},
        {GCS(GCS_SIDES), "a.gcs: the design encloses no solid"},
        {GCS(TIER("depth='deep'", "")), "line 2: depth is \"deep\""},
        {GCS(TIER("depth='1' angle='40'", "nx='1'")), "line 2: a facet needs nx, ny and nz"},
        {GCS(TIER("angle='0'", "")), "line 2: a facet needs its tier's depth"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) assert_fails(open_gcs(faults[i][0]), RUTILE_BAD_FILE, faults[i][1]);
    char text[4000], *end = stpcpy(text, "<!DOCTYPE a [");
    for (int i = 0; i <= 100; i++) end += sprintf(end, "<!ENTITY e%d '&e%d;'>", i, i + 1);
    stpcpy(end, "]>" GCS(""));
    assert_fails(open_gcs(text), RUTILE_BAD_FILE, "at most 100 entities");
}

/* ---- .gem ---- */

#define PUT(at, type, ...) mempcpy(at, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static char *put_text(char *at, const char *text) { return stpcpy(PUT(at, uint8_t, (uint8_t)strlen(text)), text); }

static size_t write_gem_box(char *bytes) {
    const dvec3 poles[6] = {{0, 1, 0}, {0.5, 0, 0}, {0, -1.0 / 3, 0}, {-0.25, 0, 0}, {0, 0, 0.2}, {0, 0, -1.0 / 6}};
    const char *labels[6] = {"\t", "G\tLevel girdle", "", "\t", "T\xb0\t", "\tno name"};
    char *at = bytes;
    for (int i = 0; i < 6; i++) {
        at = put_text(PUT(PUT(at, double, poles[i].x, poles[i].y, poles[i].z), int32_t, MAX(i, 3)), labels[i]);
        at = PUT(PUT(PUT(at, int32_t, 1), double, 0, 0, 0), int32_t, 0);
    }
    at = PUT(PUT(PUT(at, double, -99999), int32_t, 1, 0, 96), double, 1.54);
    at = put_text(put_text(PUT(PUT(at, int32_t, 32767), double, 0), " "), "Box \xba");
    return (size_t)(at - bytes);
}

TEST(a_binary_file_gives_planes_names_and_a_title) {
    char bytes[1000];
    size_t size = write_gem_box(bytes);
    assert_box(open_bytes("a.gem", bytes, size));
    assert_names("G,G,G,G,T°,,");
    assert_string_equal(cut->info.title, "Box º");
    assert_near(cut->info.index, 1.54, 0);
    for (size_t kept = 0; kept < size - strlen("1 5Box o"); kept++)
        assert_fails(open_bytes("a.gem", bytes, kept), RUTILE_BAD_FILE, "the file is cut short");
    bytes[30] = 7;
    assert_fails(open_bytes("a.gem", bytes, size), RUTILE_BAD_FILE, "a.gem: byte 34: 7 stands where");
}

/* ---- Any ---- */

static void assert_damage_is_survived(const char *name, const char *whole, size_t size) {
    random_stream random = {size};
    char bytes[1000];
    for (int trial = 0; trial < 1500; trial++) {
        memcpy(bytes, whole, size);
        for (int i = 0; i <= trial % 3; i++)
            bytes[random_bits(&random) % size] =
                trial % 2 ? (char)random_bits(&random) : whole[random_bits(&random) % size];
        rutile_status status = open_bytes(name, bytes, trial % 5 ? size : random_bits(&random) % size);
        if (status == RUTILE_OK)
            assert_true(cut->info.volume > 0 && isfinite(cut->info.area + cut->info.centroid[0]));
        else
            assert_fails(status, RUTILE_BAD_FILE, name);
    }
}

TEST(a_damaged_file_is_a_solid_or_an_error_that_names_it) {
    char binary[1000];
    assert_damage_is_survived("a.gem", binary, write_gem_box(binary));
    assert_damage_is_survived("a.asc", HEAD BOX, strlen(HEAD BOX));
    assert_damage_is_survived("a.gcs", gcs_box, strlen(gcs_box));
}

TEST(what_is_no_design_is_refused) {
    rutile_cut *none;
    assert_fails(rutile_cut_open("a.stl", NULL, 0, &none, &test_error), RUTILE_BAD_FILE,
                 "must end in .asc, .gcs or .gem");
    assert_fails(rutile_cut_open("princes", NULL, 0, &none, &test_error), RUTILE_BAD_ARGUMENT,
                 "nearest is \"princess\"");
    assert_fails(rutile_cut_open("a.asc", &(rutile_proportion){"table", 0.5}, 1, &none, &test_error),
                 RUTILE_BAD_ARGUMENT, "only a built-in cut takes proportions");
}
