/* For tests that need a Vulkan adapter. */
#ifndef TESTS_VULKAN_H
#define TESTS_VULKAN_H

/* Without a usable vulkan:0 this skips the test and says why; or, under RUTILE_REQUIRE_GPU=1, fails it. */
void need_vulkan(void);

#endif
