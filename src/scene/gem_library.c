/* The gems that Rutile knows. Published formulas are from refractiveindex.info (CC0), recast without refitting. The
 * bands are Gaussians fitted to spectra from 380 to 780 nm. docs/gems.md says how far each can be trusted. */
#include "scene/gem_library.h"

#include "base/array.h"
#include "base/error.h"

#include <string.h>

enum { O, E };
enum { ALPHA, BETA, GAMMA };

#define GEM(its_name, its_density) .struct_size = sizeof(rutile_gem_desc), .name = (its_name), .density = (its_density)
#define INDICES(...) .index_count = COUNT_OF(((rutile_index_law[]){__VA_ARGS__})), .indices = {__VA_ARGS__}
#define BANDS(...) .band_count = COUNT_OF(((rutile_gem_band[]){__VA_ARGS__})), .bands = {__VA_ARGS__}

#define TRADE(tables) "one pole fitted to trade figures (" tables ")"
#define DUBINSKY "; colour fitted to Dubinsky, Stone-Sundberg and Emmett 2020"
#define CALTECH "; colour fitted to Caltech's Mineral Spectroscopy Server, sample "

/* The indices of minerals that several gems share. */
#define CORUNDUM                                                                                                    \
    INDICES({.constant = 1,                                                                                         \
             .terms = {{1.4313493, 0.00527992610161}, {0.65054713, 0.01423826470564}, {5.3414021, 325.017834119}}}, \
            {.constant = 1,                                                                                         \
             .terms = {{1.5039759, 0.00548026322944}, {0.55069141, 0.01479942807841}, {6.5927379, 402.8951397735}}})
#define QUARTZ                                                                                  \
    INDICES({.constant = 1.28604141, .terms = {{1.07044083, 0.0100585997}, {1.10202242, 100}}}, \
            {.constant = 1.28851804, .terms = {{1.09509924, 0.0102101864}, {1.15662475, 100}}})
#define TOURMALINE                                                 \
    INDICES({.constant = 1, .terms = {{1.63929115, 0.009685147}}}, \
            {.constant = 1, .terms = {{1.57155566, 0.009952595}}})

const rutile_gem_desc gem_library[] = {
    {GEM("alexandrite", 3.73f),
     .source = "Walling et al. 1980, fitted by Loiko and Major 2016" CALTECH "GRR 874, but alpha is a guess",
     INDICES({.constant = 1.7069, .terms = {{1.28477, 0.01169}}, .slope = -0.0176},
             {.constant = 1.78522, .terms = {{1.21202, 0.01262}}, .slope = -0.01681},
             {.constant = 1.58829, .terms = {{1.42711, 0.01113}}, .slope = -0.01696}),
     BANDS({BETA, 419.9f, 3340, 6.22f}, {BETA, 562.1f, 2380, 1.11f}, {GAMMA, 414.9f, 3680, 3.75f},
           {GAMMA, 591.3f, 2330, 5.61f}, {ALPHA, 565, 2800, 1.5f}, {ALPHA, 415, 3400, 2})},
    {GEM("almandine", 4.05f), .source = TRADE("indicatrix, cadby.co.uk"),
     INDICES({.constant = 1, .terms = {{2.13211548, 0.011341767}}})},
    {GEM("amethyst", 2.65f), .source = "Ghosh 1999" CALTECH "Anahi, of the ordinary ray only", QUARTZ,
     BANDS({O, 368.3f, 6310, 0.13f}, {O, 540.8f, 4700, 0.0834f}, {E, 368.3f, 6310, 0.13f}, {E, 540.8f, 4700, 0.0834f})},
    {GEM("andradite", 3.84f), .source = TRADE("indicatrix, cadby.co.uk"),
     INDICES({.constant = 1, .terms = {{2.39026858, 0.023122134}}})},
    {GEM("aquamarine", 2.7f), .source = TRADE("indicatrix, titangems.com"),
     INDICES({.constant = 1, .terms = {{1.44950691, 0.008739986}}},
             {.constant = 1, .terms = {{1.43077463, 0.008815598}}})},
    {GEM("bk7", 2.51f), .source = "SCHOTT catalogue 2017 (N-BK7)",
     INDICES({.constant = 1,
              .terms = {{1.03961212, 0.00600069867}, {0.231792344, 0.0200179144}, {1.01046945, 103.560653}}})},
    {GEM("blue_sapphire", 4), .source = "Malitson and Dodge 1972" DUBINSKY ", 15 ppma of Fe2+-Ti4+ pairs", CORUNDUM,
     BANDS({O, 472.2f, 13030, 0.0687f}, {O, 581.8f, 4670, 0.291f}, {O, 739.1f, 3270, 0.138f},
           {E, 538.6f, 14190, 0.106f}, {E, 717.2f, 4980, 0.139f})},
    {GEM("calcite", 2.71f), .source = "Ghosh 1999",
     INDICES({.constant = 1.73358749, .terms = {{0.96464345, 0.0194325203}, {1.82831454, 120}}},
             {.constant = 1.35859695, .terms = {{0.8242783, 0.0106689543}, {0.14429128, 120}}})},
    {GEM("corundum", 4), .source = "Malitson and Dodge 1972", CORUNDUM},
    {GEM("cubic_zirconia", 5.9f), .source = "Wood and Nassau 1982 (12 mol% yttria)",
     INDICES({.constant = 1,
              .terms = {{1.347091, 0.003911626849}, {2.117788, 0.027801894121}, {9.452943, 591.4901251249}}})},
    {GEM("dense_flint_sf11", 4.74f), .source = "SCHOTT catalogue 2017 (SF11), extrapolated below 390 nm",
     INDICES({.constant = 1,
              .terms = {{1.73848403, 0.0136068604}, {0.311168974, 0.0615960463}, {1.17490871, 121.922711}}})},
    {GEM("diamond", 3.52f), .source = "Peter 1923",
     INDICES({.constant = 1, .terms = {{0.3306, 0.030625}, {4.3356, 0.011236}}})},
    {GEM("emerald", 2.72f), .source = TRADE("indicatrix, titangems.com") CALTECH "GRR 3570",
     INDICES({.constant = 1, .terms = {{1.45576703, 0.008715105}}},
             {.constant = 1, .terms = {{1.4370107, 0.008790231}}}),
     BANDS({O, 396.3f, 6240, 0.452f}, {O, 437.5f, 3080, 1.18f}, {O, 605, 2580, 1.25f}, {E, 420.5f, 3320, 1.12f},
           {E, 580.5f, 1880, 0.609f}, {E, 642.6f, 1860, 1.69f})},
    {GEM("fluorite", 3.18f), .source = "Malitson 1963",
     INDICES({.constant = 1,
              .terms = {{0.5675888, 0.002526429987596}, {0.4710914, 0.01007833280281}, {3.8484723, 1200.555972922}}})},
    {GEM("fused_silica", 2.2f), .source = "Malitson 1965",
     INDICES({.constant = 1,
              .terms = {{0.6961663, 0.00467914825849}, {0.4079426, 0.01351206307396}, {0.8974794, 97.93400253792}}})},
    {GEM("ggg", 7.05f), .source = "Wood and Nassau 1990, at second hand",
     INDICES({.constant = 1, .terms = {{1.7727, 0.02455489}, {0.9767, 0.0001890625}, {4.9668, 515.971225}}})},
    {GEM("green_tourmaline", 3.06f),
     .source = TRADE("indicatrix, titangems.com") "; colour at second hand from indicatrix, with no measured spectrum",
     TOURMALINE, BANDS({O, 450, 4000, 0.3f}, {E, 450, 4000, 0.06f}, {O, 720, 3200, 3.5f}, {E, 720, 3200, 0.35f})},
    {GEM("grossular", 3.61f), .source = TRADE("indicatrix, cadby.co.uk"),
     INDICES({.constant = 1, .terms = {{1.92637227, 0.013910619}}})},
    {GEM("moissanite", 3.22f), .source = "Wang et al. 2013 (6H polytype), extrapolated below 436 nm",
     INDICES({.constant = 6.57232, .pole = {0.1401, 0.03178}, .slope = -0.02153},
             {.constant = 6.7452, .pole = {0.15352, 0.03597}, .slope = -0.02249})},
    {GEM("moissanite_4h", 3.22f), .source = "Wang et al. 2013 (4H polytype), extrapolated below 405 nm",
     INDICES({.constant = 1, .terms = {{0.20075, -12.07224}, {5.54861, 0.02641}, {35.65066, 1268.24708}}},
             {.constant = 6.79485, .pole = {0.15558, 0.03535}, .slope = -0.02296})},
    {GEM("peridot", 3.34f), .source = TRADE("aglthai.com, indicatrix") CALTECH "GRR 418",
     INDICES({.constant = 1, .terms = {{1.68024019, 0.011099358}}},
             {.constant = 1, .terms = {{1.72952823, 0.010897836}}},
             {.constant = 1, .terms = {{1.79928959, 0.010629172}}}),
     BANDS({ALPHA, 375.5f, 4360, 0.486f}, {ALPHA, 450.6f, 4780, 0.202f}, {ALPHA, 636.3f, 1820, 0.0925f},
           {ALPHA, 959.9f, 4100, 1.45f}, {BETA, 376.1f, 3870, 0.616f}, {BETA, 453.3f, 5050, 0.39f},
           {BETA, 646.1f, 3150, 0.197f}, {BETA, 876.5f, 3490, 0.752f}, {GAMMA, 380.7f, 1910, 0.384f},
           {GAMMA, 429, 6010, 0.264f}, {GAMMA, 640.8f, 2720, 0.0986f}, {GAMMA, 891.8f, 3450, 0.921f})},
    {GEM("potassium_niobate", 4.62f), .source = "Zysset, Biaggio and Guenter 1992, extrapolated below 400 nm",
     INDICES(
         {.constant = 1, .terms = {{1.048233, 0.06514117884729}, {2.371045, 0.01433148968164}}, .slope = -0.01943289},
         {.constant = 1, .terms = {{1.336582, 0.06664519154329}, {2.497064, 0.01666477028241}}, .slope = -0.02517432},
         {.constant = 1, .terms = {{1.441195, 0.07439016231936}, {2.543328, 0.01877006861521}}, .slope = -0.02845018})},
    {GEM("pyrope", 3.58f), .source = TRADE("indicatrix, cadby.co.uk"),
     INDICES({.constant = 1, .terms = {{1.87461567, 0.011322614}}})},
    {GEM("quartz", 2.65f), .source = "Ghosh 1999", QUARTZ},
    {GEM("ruby", 4), .source = "Malitson and Dodge 1972" DUBINSKY ", 1000 ppma of Cr3+", CORUNDUM,
     BANDS({O, 405.7f, 3260, 1.91f}, {O, 536.5f, 2300, 1.07f}, {O, 566.7f, 1530, 1.22f}, {E, 399.8f, 3200, 3.32f},
           {E, 515.5f, 2340, 0.206f}, {E, 549.5f, 1860, 0.54f})},
    {GEM("rutile", 4.25f), .source = "DeVore 1951, extrapolated below 430 nm",
     INDICES({.constant = 5.913, .pole = {0.2441, 0.0803}}, {.constant = 7.197, .pole = {0.3322, 0.0843}})},
    {GEM("spessartine", 4.15f), .source = TRADE("indicatrix, cadby.co.uk"),
     INDICES({.constant = 1, .terms = {{2.15901701, 0.012555056}}})},
    {GEM("spinel", 3.6f), .source = "Tropf and Thomas 1991",
     INDICES({.constant = 1, .terms = {{1.8938, 0.0098843364}, {3.0755, 250.462276}}})},
    {GEM("strontium_titanate", 5.13f), .source = "Bond 1965, fitted by Dodge 1986, extrapolated below 430 nm",
     INDICES({.constant = 1,
              .terms = {{3.042143, 0.02178286713604}, {1.170065, 0.08720716923396}, {30.83326, 1101.314578324}}})},
    {GEM("tanzanite", 3.35f), .source = TRADE("gemfame.com, titangems.com") CALTECH "GRR 1265, unheated",
     INDICES({.constant = 1, .terms = {{1.77947599, 0.015545165}}},
             {.constant = 1, .terms = {{1.7828045, 0.015527482}}},
             {.constant = 1, .terms = {{1.80616034, 0.015404961}}}),
     BANDS({GAMMA, 381.6f, 2690, 1.52f}, {GAMMA, 447, 2650, 0.219f}, {GAMMA, 530.1f, 3120, 0.0833f},
           {GAMMA, 611.1f, 2350, 0.127f}, {GAMMA, 742.9f, 2400, 0.0999f}, {ALPHA, 422.9f, 9030, 0.126f},
           {ALPHA, 546.6f, 3870, 0.161f}, {ALPHA, 599.3f, 1710, 0.065f}, {BETA, 356.3f, 9010, 0.312f},
           {BETA, 556.8f, 5410, 0.147f}, {BETA, 613.4f, 1740, 0.0718f}, {BETA, 766.7f, 2750, 0.169f})},
    {GEM("topaz", 3.53f), .source = TRADE("mineralogiaoptica.es, titangems.com"),
     INDICES({.constant = 1, .terms = {{1.54106341, 0.008394165}}},
             {.constant = 1, .terms = {{1.55063096, 0.008360137}}},
             {.constant = 1, .terms = {{1.57302539, 0.008281933}}})},
    {GEM("tourmaline", 3.06f), .source = TRADE("indicatrix, titangems.com"), TOURMALINE},
    {GEM("water", 0.998f), .source = "Daimon and Masumura 2007 (20 C)",
     INDICES({.constant = 1,
              .terms = {{0.5684027565, 0.005101829712},
                        {0.1726177391, 0.01821153936},
                        {0.02086189578, 0.02620722293},
                        {0.1130748688, 10.69792721}}})},
    {GEM("yag", 4.55f), .source = "Zelmon, Small and Page 1998, extrapolated below 400 nm",
     INDICES({.constant = 1, .terms = {{2.282, 0.01185}, {3.27644, 282.734}}})},
    {GEM("zircon", 4.69f), .source = TRADE("indicatrix, liquisearch.com"),
     INDICES({.constant = 1, .terms = {{2.58237814, 0.015819078}}},
             {.constant = 1, .terms = {{2.8087764, 0.015077164}}})},
};

const uint32_t gem_library_count = COUNT_OF(gem_library);

static int plain_letter(char c) { return c == '-' ? '_' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static bool is_spelling_of(const char *given, const char *name) {
    for (; *name; given++, name++)
        if (plain_letter(*given) != *name) return false;
    return !*given;
}

const rutile_gem_desc *gem_library_find(const char *name, nearest_name *nearest) {
    if (is_spelling_of(name, "sapphire")) name = "blue_sapphire";
    if (is_spelling_of(name, "cz")) name = "cubic_zirconia";
    for (const rutile_gem_desc *gem = gem_library; gem < gem_library + gem_library_count; gem++) {
        if (is_spelling_of(name, gem->name)) return gem;
        nearest_offer(nearest, gem->name);
    }
    nearest_offer(nearest, "sapphire");
    return NULL;
}

rutile_status gem_fail_unknown(const nearest_name *nearest, rutile_error *error) {
    if (strchr(nearest->wanted, '.') && !nearest->wanted[strspn(nearest->wanted, "0123456789.")])
        return FAIL(error, RUTILE_BAD_ARGUMENT,
                    "there is no gem \"%.40s\"; for an index, a material takes gem={index=%.40s}", nearest->wanted,
                    nearest->wanted);
    return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no gem \"%.200s\"; the nearest is \"%.200s\"", nearest->wanted,
                nearest->name);
}
