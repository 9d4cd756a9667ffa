/* rutile verify */
#include "commands.h"
#include "text.h"
#include "verdict.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the number of failures. */
static uint64_t print_checks(const rutile_checks *checks) {
    uint64_t failures = 0;
    printf("%-18s %-28s %6s %9s %9s\n", "group", "check", "rows", "worst", "of limit");
    const rutile_check *check;
    for (uint32_t i = 0; (check = rutile_checks_get(checks, i)); i++) {
        char *name = text_printable(check->name);
        printf("%-18s %-28s %6" PRIu64 " %9.2e %9.3f", check->group, name, check->comparisons, check->worst,
               check->worst_share);
        if (check->failures > 0) printf("  %" PRIu64 " FAILED, worst at %s", check->failures, check->culprit);
        putchar('\n');
        failures += check->failures;
        free(name);
    }
    return failures;
}

static exit_status verify_optics(const char *folder) {
    rutile_checks *checks;
    rutile_error error;
    TRY(checked(rutile_verify_optics(folder, &checks, &error), &error));
    uint64_t failures = print_checks(checks);
    rutile_checks_destroy(checks);
    return failures == 0 ? EXIT_DONE : FAIL(EXIT_FAILED, "%" PRIu64 " comparisons failed", failures);
}

static exit_status verdict_status(const rutile_verdict *verdict) {
    if (verdict->problem) return FAIL(EXIT_FAILED, "%s", verdict->problem);
    return verdict->passed ? EXIT_DONE : FAIL(EXIT_FAILED, "%s failed", verdict->device);
}

/* `optics` is the result of the --optics checks, or EXIT_DONE if there were none. */
static exit_status verify_device(const request *asked, const char *device, exit_status optics) {
    rutile_render_desc options = rutile_render_defaults();
    rutile_settings_fill_render(asked->settings, &options);
    rutile_verify_desc desc = rutile_verify_defaults();
    desc.device = device;
    desc.only = asked->only;
    desc.seed = options.seed;
    desc.samples = options.samples;
    desc.threads = options.threads;
    const rutile_verdict *verdict;
    rutile_error error;
    TRY(checked(rutile_verify(&desc, &verdict, &error), &error));
    verdict_print(verdict);
    exit_status status = verdict_status(verdict);
    rutile_group_result rows = {"optics", optics == EXIT_DONE};
    if (asked->record)
        status = json_save(verdict_record(verdict, &desc, asked->date, asked->optics ? &rows : NULL), asked->record)
                     ?: status;
    rutile_verdict_destroy(verdict);
    return status ?: optics;
}

static bool is_real_gpu(const rutile_device_info *device) {
    return !device->problem && !device->is_software && strcmp(device->id, "cpu") != 0;
}

static exit_status verify_listed_gpus(const request *asked, const rutile_device_list *list, exit_status optics) {
    const rutile_device_info *device;
    uint32_t count = 0;
    for (uint32_t i = 0; (device = rutile_device_list_get(list, i)); i++) count += is_real_gpu(device);
    if (count == 0)
        return FAIL(EXIT_BAD_INPUT, "there is no GPU to check; see rutile devices, or name one with --device");
    if (count > 1 && asked->record)
        return FAIL(EXIT_BAD_INPUT, "a record is of one device, and there are %u; name one with --device", count);
    exit_status status = EXIT_DONE;
    for (uint32_t i = 0; status <= EXIT_FAILED && (device = rutile_device_list_get(list, i)); i++)
        if (is_real_gpu(device)) status = verify_device(asked, device->id, optics) ?: status;
    return status;
}

static exit_status verify_gpus(const request *asked, exit_status optics) {
    rutile_device_list *list;
    rutile_error error;
    TRY(checked(rutile_device_list_create(&list, &error), &error));
    exit_status status = verify_listed_gpus(asked, list, optics);
    rutile_device_list_destroy(list);
    return status;
}

exit_status run_verify(const request *asked) {
    if (!asked->record != !asked->date) return FAIL(EXIT_BAD_INPUT, "--json FILE and --date DATE go together");
    rutile_error error;
    if (asked->record) TRY(checked(rutile_record_check_path(asked->record, &error), &error));
    const char *device = rutile_settings_get(asked->settings, "device");
    exit_status optics = asked->optics ? verify_optics(asked->optics) : EXIT_DONE;
    if (optics > EXIT_FAILED || (asked->optics && !device && !asked->record && !asked->only)) return optics;
    if (!device) device = asked->optics ? "cpu" : "auto";
    return strcmp(device, "auto") == 0 ? verify_gpus(asked, optics) : verify_device(asked, device, optics);
}
