#include "verdict.h"

#include "text.h"

#include <inttypes.h>
#include <string.h>

enum { RECORD_SCHEMA = 1 };

/* ---- Text ---- */

static void print_ulps(const rutile_ulp_result *r) {
    printf("%-16s %-25s %7u %10u %6u %10u %7.0e %6u %7u  %s%s%s\n", r->group, r->label, r->comparisons,
           r->max_genuine_ulp, r->budget, r->max_raw_ulp, r->floor, r->strays, r->allowed_strays,
           r->passed ? "ok" : "FAILED", *r->culprit ? ": " : "", r->culprit);
}

static void print_image(const rutile_image_result *r) {
    printf("%-16s %-50s ", r->group, r->label);
    if (r->is_exact)
        printf("%016" PRIx64 " %016" PRIx64 "%9s", r->hashes[0], r->hashes[1], "");
    else
        printf("%+8.3f%% %+6.1f %7.1f %9u %7u", 100 * r->bias, r->bias_z, r->max_z, r->outliers, r->largest_cluster);
    puts(r->passed ? "  ok" : "  FAILED");
}

void verdict_print(const rutile_verdict *verdict) {
    printf("kernel %s on %s, ", rutile_kernel_id(), verdict->device);
    text_print(verdict->name);
    if (verdict->ulp_count > 0)
        printf("\n\n%-16s %-25s %7s %10s %6s %10s %7s %6s %7s\n", "group", "function", "numbers", "ULP", "budget",
               "raw ULP", "floor", "strays", "allowed");
    for (uint32_t i = 0; i < verdict->ulp_count; i++) print_ulps(&verdict->ulps[i]);
    if (verdict->ulp_count == 0) putchar('\n');
    if (verdict->image_count > 0)
        printf("\n%-16s %-50s %s\n", "group", "picture", "hashes, or: bias, its z, max |z|, outliers, cluster");
    for (uint32_t i = 0; i < verdict->image_count; i++) print_image(&verdict->images[i]);
    uint32_t passed = 0;
    for (uint32_t i = 0; i < verdict->group_count; i++) passed += verdict->groups[i].passed;
    printf("\n%s passed %u of %u groups\n", verdict->device, passed, verdict->group_count);
    fflush(stdout);
}

/* ---- The record ---- */

static json_t *groups_json(const rutile_verdict *verdict, const rutile_group_result *extra) {
    json_t *groups = json_array();
    for (uint32_t i = 0; i < verdict->group_count + (extra != NULL); i++) {
        const rutile_group_result *group = i < verdict->group_count ? &verdict->groups[i] : extra;
        json_array_append_new(groups, json_pack("{s:s, s:b}", "name", group->name, "passed", group->passed));
    }
    return groups;
}

static json_t *tier_json(const rutile_verdict *verdict, const char *tier) {
    json_int_t checks = 0, genuine = 0, raw = 0;
    bool passed = true;
    for (uint32_t i = 0; i < verdict->ulp_count; i++) {
        const rutile_ulp_result *r = &verdict->ulps[i];
        if (strcmp(r->tier, tier) != 0) continue;
        checks++;
        if (r->max_genuine_ulp > genuine) genuine = r->max_genuine_ulp;
        if (r->max_raw_ulp > raw) raw = r->max_raw_ulp;
        passed &= r->passed;
    }
    return json_pack("{s:I, s:I, s:I, s:b}", "checks", checks, "max_genuine_ulp", genuine, "max_raw_ulp", raw,
                     "within_budget", passed);
}

static json_t *ulps_json(const rutile_ulp_result *r) {
    return json_pack("{s:s, s:s, s:s, s:i, s:i, s:I, s:I, s:i, s:f, s:i, s:i, s:i, s:b}", "tier", r->tier, "group",
                     r->group, "label", r->label, "cases", r->cases, "comparisons", r->comparisons, "max_genuine_ulp",
                     (json_int_t)r->max_genuine_ulp, "max_raw_ulp", (json_int_t)r->max_raw_ulp, "exempted", r->exempted,
                     "floor", r->floor, "budget", r->budget, "strays", r->strays, "allowed_strays", r->allowed_strays,
                     "passed", r->passed);
}

static json_t *image_json(const rutile_image_result *r) {
    json_t *image = json_pack("{s:s, s:s, s:[i, i], s:i}", "group", r->group, "label", r->label, "size", r->width,
                              r->height, "samples_per_side", r->samples);
    if (r->is_exact)
        json_object_set_new(
            image, "hashes",
            json_pack("[o, o]", json_sprintf("%016" PRIx64, r->hashes[0]), json_sprintf("%016" PRIx64, r->hashes[1])));
    json_object_update_new(image, json_pack("{s:f, s:f, s:f, s:i, s:f, s:f, s:i, s:b}", "bias", r->bias, "bias_z",
                                            r->bias_z, "mean_z", r->mean_z, "over_3_sigma", r->outliers,
                                            "expected_over_3_sigma", r->expected_outliers, "max_abs_z", r->max_z,
                                            "largest_cluster", r->largest_cluster, "passed", r->passed));
    return image;
}

static json_t *adapter_json(const rutile_verdict *verdict) {
    const char *type = strcmp(verdict->device, "cpu") == 0 ? "cpu" : (verdict->is_software ? "software" : "gpu");
    return json_pack("{s:s, s:o, s:s, s:s%, s:b}", "id", verdict->device, "name", json_text(verdict->name),
                     "device_type", type, "backend", verdict->device, strcspn(verdict->device, ":"), "exact",
                     verdict->is_exact);
}

json_t *verdict_record(const rutile_verdict *verdict, const rutile_verify_desc *desc, const char *date,
                       const rutile_group_result *extra) {
    json_t *tiers = json_object(), *ulps = json_array(), *images = json_array();
    for (uint32_t i = 0; i < verdict->ulp_count; i++) {
        json_object_set_new(tiers, verdict->ulps[i].tier, tier_json(verdict, verdict->ulps[i].tier));
        json_array_append_new(ulps, ulps_json(&verdict->ulps[i]));
    }
    for (uint32_t i = 0; i < verdict->image_count; i++) json_array_append_new(images, image_json(&verdict->images[i]));
    return json_pack("{s:i, s:o, s:s, s:o, s:I, s:b, s:o*, s:o, s:o, s:o, s:o}", "schema", RECORD_SCHEMA, "date",
                     json_text(date), "kernel_id", rutile_kernel_id(), "adapter", adapter_json(verdict), "seed",
                     (json_int_t)desc->seed, "passed", verdict->passed && (!extra || extra->passed), "problem",
                     verdict->problem ? json_text(verdict->problem) : NULL, "groups", groups_json(verdict, extra),
                     "tiers", tiers, "ulp_checks", ulps, "image_comparisons", images);
}
