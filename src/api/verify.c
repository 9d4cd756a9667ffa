/* The public functions that check the library. */
#include "api/descs.h"
#include "base/error.h"
#include "base/processor.h"
#include "verify/harness.h"
#include "verify/optics.h"

#include <stdlib.h>

rutile_status rutile_verify_optics(const char *folder, rutile_checks **checks, rutile_error *error) {
    *checks = NULL;
    TRY(processor_check(error));
    rutile_checks *made = calloc(1, sizeof *made);
    rutile_status status = made ? verify_optics(folder, made, error) : FAIL_MEMORY(error);
    if (status != RUTILE_OK) {
        rutile_checks_destroy(made);
        return status;
    }
    checks_finalize(made);
    *checks = made;
    return RUTILE_OK;
}

const rutile_check *rutile_checks_get(const rutile_checks *checks, uint32_t index) {
    return index < checks->entries.count ? &checks->entries.items[index].check : NULL;
}

void rutile_checks_destroy(rutile_checks *checks) {
    if (checks) free(checks->entries.items);
    free(checks);
}

rutile_status rutile_verify(const rutile_verify_desc *desc, const rutile_verdict **verdict, rutile_error *error) {
    *verdict = NULL;
    COMPLETE_DESC(verify, desc, verify);
    TRY(processor_check(error));
    verify_report *report = calloc(1, sizeof *report);
    if (!report) return FAIL_MEMORY(error);
    rutile_status status = verify_device(&verify, report, error);
    if (status == RUTILE_OK)
        *verdict = &report->verdict;
    else
        rutile_verdict_destroy(&report->verdict);
    return status;
}

void rutile_verdict_destroy(const rutile_verdict *verdict) {
    verify_report *report = (verify_report *)verdict;
    if (report) report_free(report);
    free(report);
}
