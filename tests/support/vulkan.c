/* Skips a test if there is no Vulkan adapter. */
#include "support/vulkan.h"

#include "device/vulkan/adapter.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

void need_vulkan(void) {
    vulkan_adapter adapter;
    if (adapter_examine(0, &adapter, &test_error) == RUTILE_OK) return;
    const char *required = getenv("RUTILE_REQUIRE_GPU");
    if (required && strcmp(required, "1") == 0) fail_msg("RUTILE_REQUIRE_GPU=1, but %s", test_error.message);
    print_message("skipped: %s\n", test_error.message);
    skip();
}
