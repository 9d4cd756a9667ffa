/* Verification: the optics against reference tables, and a device against the CPU. */
#ifndef RUTILE_VERIFY_H
#define RUTILE_VERIFY_H

#include "base.h"

RUTILE_BEGIN_C

typedef struct rutile_checks rutile_checks;

typedef struct rutile_check {
    const char *group, *name;
    uint64_t comparisons, failures;
    double worst;        /* the largest error */
    double worst_share;  /* the largest ratio of an error to its tolerance; above 1 is a failure */
    const char *culprit; /* where that ratio occurred, or "" */
} rutile_check;

/* Compares the kernel's polarised Fresnel code with the rows of isotropic_mueller.csv, air_to_crystal.csv and
 * crystal_to_air.csv in `folder`. Failed rows are counted in `checks`; the status is still RUTILE_OK. */
RUTILE_API rutile_status rutile_verify_optics(const char *folder, rutile_checks **checks, rutile_error *error);

/* NULL past the last. */
RUTILE_API const rutile_check *rutile_checks_get(const rutile_checks *checks, uint32_t index);
RUTILE_API void rutile_checks_destroy(rutile_checks *checks);

/* ---- A device against the CPU. docs/methods.md describes the checks ---- */

typedef struct rutile_verify_desc {
    size_t struct_size;
    const char *device; /* "cpu", or a GPU as in rutile_render_desc */
    const char *only;   /* comma-separated names of the groups to run; NULL: all */
    uint32_t seed;
    uint32_t samples; /* per pixel, for pictures that are compared statistically; 0: 1024 */
    uint32_t threads; /* 0: one for each processor */
} rutile_verify_desc;
RUTILE_DECLARE_DEFAULTS(verify)

typedef struct rutile_group_result {
    const char *name;
    bool passed;
} rutile_group_result;

/* The comparison of one kernel function on many inputs, in ULPs (units in the last place). */
typedef struct rutile_ulp_result {
    const char *group, *tier, *label;
    uint32_t cases, comparisons; /* inputs tried, and output values compared */
    uint32_t exempted;           /* comparisons that differ by no more than `floor` */
    uint32_t strays;             /* cases that took another branch, or went beyond the budget */
    uint32_t max_genuine_ulp;    /* the largest difference, without exempted comparisons and allowed strays */
    uint32_t max_raw_ulp;        /* the largest difference of all */
    uint32_t budget, allowed_strays;
    double floor;
    const char *culprit; /* of a failure: a field, or a case with both of its results; or "" */
    bool passed;
} rutile_ulp_result;

/* The comparison of two pictures. Each figure is that of the worst channel. */
typedef struct rutile_image_result {
    const char *group, *label;
    uint32_t width, height, samples;
    bool is_exact;       /* they must have equal hashes, and the figures below are 0 */
    uint64_t hashes[2];  /* of the picture under test, and of its reference */
    double bias, bias_z; /* difference of the means: relative, and in standard errors */
    double mean_z, max_z;
    uint32_t outliers, largest_cluster; /* pixels with |z| above 3 */
    double expected_outliers;
    bool passed;
} rutile_image_result;

typedef struct rutile_verdict {
    const char *device, *name; /* as in rutile_device_info */
    bool is_software;
    bool is_exact; /* it must match the CPU bit for bit */
    bool passed;
    const char *problem; /* why the device failed, or NULL */
    uint32_t group_count, ulp_count, image_count;
    const rutile_group_result *groups;
    const rutile_ulp_result *ulps;
    const rutile_image_result *images;
} rutile_verdict;

/* Compares a device's results with the CPU's. Failed checks, and a device that fails after it was opened, are reported
 * in the verdict; the status is still RUTILE_OK. */
RUTILE_API rutile_status rutile_verify(const rutile_verify_desc *desc, const rutile_verdict **verdict,
                                       rutile_error *error);
RUTILE_API void rutile_verdict_destroy(const rutile_verdict *verdict);

RUTILE_END_C

#endif
