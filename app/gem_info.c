/* rutile gem info */
#include "commands.h"
#include "json.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

#define CARATS_PER_GRAM 5
#define CENTIMETRES_PER_METRE 100

/* The weight of the cut in one gem material at one width. */
typedef struct weighing {
    const rutile_gem_desc *gem; /* may be NULL */
    double width;               /* metres */
    double carats;              /* 0 if unknown */
} weighing;

static exit_status weigh(const request *asked, const rutile_cut_info *info, weighing *stone) {
    const char *gem = rutile_settings_get(asked->settings, "gem"),
               *width = rutile_settings_get(asked->settings, "width");
    *stone = (weighing){0};
    if (width) (void)rutile_parse_length(width, &stone->width); /* the settings have checked it */
    if (stone->width == 0) stone->width = rutile_stone_defaults().width;
    if (!gem && width) report("warning: --width has no effect without --gem");
    if (!gem) return EXIT_DONE;
    rutile_error error;
    TRY(checked(rutile_gem_find(gem, &stone->gem, &error), &error));
    if (stone->gem->density == 0) report("warning: the density of %s is not known, so nor is the weight", gem);
    double scale = CENTIMETRES_PER_METRE * stone->width / info->width;
    stone->carats = info->volume * pow(scale, 3) * stone->gem->density * CARATS_PER_GRAM;
    return EXIT_DONE;
}

/* The distinct facet names, in the order of the facets. */
static json_t *facet_names_json(const rutile_cut_info *info) {
    json_t *names = json_array(), *seen = json_object();
    for (const rutile_facet *facet = info->facets; facet < info->facets + info->facet_count; facet++) {
        if (!facet->name || json_object_get(seen, facet->name)) continue;
        json_object_set_new_nocheck(seen, facet->name, json_true());
        json_array_append_new(names, json_text(facet->name));
    }
    json_decref(seen);
    return names;
}

static json_t *cut_json(const rutile_cut_info *info, const weighing *stone) {
    const double *size = info->size, *centroid = info->centroid;
    json_t *document = json_pack(
        "{s:o, s:i, s:o, s:[f, f, f], s:f, s:f, s:f, s:[f, f, f]}", "title", json_text(info->title), "facets",
        (int)info->facet_count, "facet_names", facet_names_json(info), "size", size[0], size[1], size[2], "width",
        info->width, "area", info->area, "volume", info->volume, "centroid", centroid[0], centroid[1], centroid[2]);
    if (info->index > 0) json_object_set_new(document, "index", json_real(info->index));
    if (stone->carats > 0) json_object_set_new(document, "carats", json_real(stone->carats));
    return document;
}

static void print_facet_names(const rutile_cut_info *info) {
    json_t *names = facet_names_json(info);
    for (size_t i = 0; i < json_array_size(names); i++) {
        fputs(i == 0 ? "names     " : ", ", stdout);
        text_print(json_string_value(json_array_get(names, i)));
    }
    if (json_array_size(names) > 0) putchar('\n');
    json_decref(names);
}

static void print_cut(const rutile_cut_info *info, const weighing *stone) {
    double centroid[3]; /* rounded, so that a symmetric cut shows 0 */
    for (int axis = 0; axis < 3; axis++)
        centroid[axis] = fabs(info->centroid[axis]) < 1e-7 * info->width ? 0 : info->centroid[axis];
    fputs("title     ", stdout);
    text_print(*info->title ? info->title : "(none)");
    printf("\nfacets    %u\n", info->facet_count);
    print_facet_names(info);
    printf("size      %g x %g x %g\n", info->size[0], info->size[1], info->size[2]);
    printf("width     %g\n", info->width);
    printf("area      %g\n", info->area);
    printf("volume    %g, or %.4f of the width cubed\n", info->volume, info->volume / pow(info->width, 3));
    printf("centroid  (%g, %g, %g)\n", centroid[0], centroid[1], centroid[2]);
    if (info->index > 0) printf("index     %g\n", info->index);
    if (stone->carats > 0)
        printf("carats    %.4g, in %s %g mm wide\n", stone->carats, stone->gem->name, 1e3 * stone->width);
}

static exit_status describe(const request *asked, const rutile_cut_info *info) {
    weighing stone;
    TRY(weigh(asked, info, &stone));
    if (asked->json)
        json_print(cut_json(info, &stone));
    else
        print_cut(info, &stone);
    return EXIT_DONE;
}

exit_status run_gem_info(const request *asked) {
    rutile_cut *cut;
    rutile_error error;
    TRY(checked(rutile_cut_open(asked->input, asked->proportions, asked->proportion_count, &cut, &error), &error));
    exit_status status = describe(asked, rutile_cut_describe(cut));
    rutile_cut_destroy(cut);
    return status;
}
