/* Writes Gem Cut Studio's XML format (.gcs). The planes keep their axes and their scale. */
#include "formats/cut/export.h"
#include "formats/cut/gcs.h"
#include "formats/plain_text.h"
#include "scene/cut/gear.h"
#include "scene/gem.h"

#include <math.h>

/* The Fraunhofer lines between which gemmologists measure dispersion, in nanometres. */
#define B_LINE 686.7
#define G_LINE 430.8

static void write_attribute(const char *name, const char *text, FILE *file) {
    fprintf(file, " %s=\"", name);
    plain_text_write_xml(text, file);
    fputc('"', file);
}

/* The program lists a facet's vertices clockwise, seen from outside. */
static void write_facet(const rutile_cut *cut, uint32_t number, float tier_frosting, FILE *file) {
    const rutile_facet *facet = &cut->info.facets[number];
    rutile_gear gear = gcs_gear(cut->info.gear.teeth);
    fprintf(file, "        <facet nx=\"%.17g\" ny=\"%.17g\" nz=\"%.17g\" index_angle=\"%.12g\"", facet->normal[0],
            facet->normal[1], facet->normal[2], fmod(gear_index(gear, facet), gear.teeth) * 360 / gear.teeth);
    if (facet->frosting != tier_frosting) fprintf(file, " frosting=\"%g\"", facet->frosting);
    fputs(">\r\n", file);
    const polyhedron_face *face = &cut->solid.faces.items[number];
    for (uint32_t corner = face->corner_count; corner > 0; corner--) {
        dvec3 point = polyhedron_corner(&cut->solid, face, corner);
        fprintf(file, "            <vertex x=\"%.15g\" y=\"%.15g\" z=\"%.15g\"/>\r\n", point.x, point.y, point.z);
    }
    fputs("        </facet>\r\n", file);
}

static void write_tier(const rutile_cut *cut, const rutile_tier *tier, FILE *file) {
    double from_table = tier->side == RUTILE_SIDE_CROWN || tier->angle > 0 ? tier->angle : 180 + tier->angle;
    float frosting = 1;
    for (uint32_t i = 0; i < tier->facet_count; i++)
        frosting = fminf(frosting, cut->info.facets[tier->facets[i]].frosting);
    fprintf(file, "    <tier angle=\"%.12g\" depth=\"%.17g\"", from_table, tier->distance);
    write_attribute("name", tier->name, file);
    write_attribute("instructions", tier->note, file);
    fputs(" visible=\"true\" guide=\"false\"", file);
    if (frosting > 0) fprintf(file, " frosting=\"%g\"", frosting);
    fputs(">\r\n", file);
    for (uint32_t i = 0; i < tier->facet_count; i++) write_facet(cut, tier->facets[i], frosting, file);
    fputs("    </tier>\r\n", file);
}

static void write_material(const cut_export *what, FILE *file) {
    const rutile_gem_desc *gem = what->gem;
    fputs("    <render", file);
    write_attribute("material", gem && gem->name ? gem->name : "(from file)", file);
    fprintf(
        file,
        " refractive_index=\"%.7g\" dispersion=\"%.3f\" clarity=\"100\" density=\"1\" lighting_model=\"Random\">\r\n"
        "        <color r=\"1\" g=\"1\" b=\"1\"/>\r\n"
        "    </render>\r\n",
        export_index(what), gem ? gem_index(gem, 0, G_LINE) - gem_index(gem, 0, B_LINE) : 0);
}

/* Lines beyond the attributes go in the last. */
static void write_lines(const char *const *names, size_t room, const char *const *lines, uint32_t count, FILE *file) {
    for (uint32_t i = 0; i < count; i++) {
        fputc(' ', file);
        if (i < room) fprintf(file, "%s=\"", names[i]);
        plain_text_write_xml(lines[i], file);
        if (i + 1 < room || i + 1 == count) fputc('"', file);
    }
}

rutile_status gcs_write(const cut_export *what, FILE *file, rutile_error *error) {
    (void)error;
    const rutile_cut_info *info = &what->cut->info;
    fprintf(file, "<GemCutStudio version=\"1000\">\r\n    <index gear=\"%.0f\" base=\"0\" symmetry=\"%u\" mirror=\"0\"",
            fabs(info->gear.teeth), info->folds);
    if (!info->gear.is_crown_reversed)
        fprintf(file, " " GCS_GEMCAD_TEETH "=\"%.10g\" " GCS_GEMCAD_OFFSET "=\"%.10g\"", info->gear.teeth,
                info->gear.offset);
    fputs("/>\r\n", file);
    for (uint32_t i = 0; i < info->tier_count; i++) write_tier(what->cut, &info->tiers[i], file);
    write_material(what, file);
    fputs("    <info", file);
    write_attribute("title", info->title, file);
    write_lines(gcs_headings, COUNT_OF(gcs_headings), info->headings, info->heading_count, file);
    write_lines(gcs_footnotes, COUNT_OF(gcs_footnotes), info->footnotes, info->footnote_count, file);
    fputs("/>\r\n</GemCutStudio>\r\n", file);
    return RUTILE_OK;
}
