/* Transfers, and a device that is too small or is lost. The tests lower the real adapter's limits. */
#include "device/vulkan/buffers.h"
#include "device/vulkan/programs.h"
#include "device/vulkan/vulkan.h"
#include "support/check.h"
#include "support/vulkan.h"

#include <stdlib.h>
#include <string.h>

#define MIB ((size_t)1 << 20)

static vulkan_context context;
static vulkan_buffers buffers;

static void open_gpu(void) {
    need_vulkan();
    assert_ok(context_open(&context, 0, "vulkan:0", &test_error));
    assert_ok(buffers_open(&buffers, &context, &test_error));
}

static void close_gpu(void) {
    buffers_close(&buffers);
    assert_int_equal(buffers.count, 0);
    for (size_t heap = 0; heap < COUNT_OF(buffers.taken); heap++) assert_int_equal(buffers.taken[heap], 0);
    context_close(&context);
}

static gpu_buffer new_buffer(size_t size) {
    gpu_buffer buffer;
    assert_ok(buffer_allocate(&buffers, size, 0, &buffer, &test_error));
    return buffer;
}

#define assert_does_not_fit(size, words) \
    assert_fails(buffer_allocate(&buffers, size, 0, &(gpu_buffer){0}, &test_error), RUTILE_OUT_OF_MEMORY, words)

TEST(a_buffer_larger_than_the_staging_one_goes_there_and_back) {
    open_gpu();
    size_t size = 2 * STAGING_SIZE + 12, cleared = STAGING_SIZE + 4;
    uint32_t *sent = malloc(size), *received = malloc(size);
    random_stream random = {1};
    for (size_t i = 0; i < size / sizeof *sent; i++) sent[i] = random_bits(&random);
    gpu_buffer buffer = new_buffer(size);
    assert_ok(buffer_write(&buffers, buffer, sent, size, &test_error));
    assert_ok(buffer_read(&buffers, buffer, received, size, &test_error));
    assert_true(memcmp(sent, received, size) == 0);
    assert_ok(buffer_write(&buffers, buffer, NULL, cleared, &test_error));
    assert_ok(buffer_read(&buffers, buffer, received, size, &test_error));
    assert_true(memcmp(memset(sent, 0, cleared), received, size) == 0);
    free(sent), free(received);
    buffer_release(&buffers, buffer);
    close_gpu();
}

TEST(a_buffer_beyond_the_largest_is_refused) {
    open_gpu();
    assert_does_not_fit((size_t)1 << 50, "vulkan:0: the scene");
    context.adapter.largest_buffer = 2 * MIB;
    buffer_release(&buffers, new_buffer(2 * MIB));
    assert_does_not_fit(3 * MIB, "a buffer of 3.0 MiB, and the GPU's largest is 2.0 MiB");
    close_gpu();
}

TEST(a_full_heap_has_room_again_after_a_release) {
    open_gpu();
    for (size_t heap = 0; heap < VK_MAX_MEMORY_HEAPS; heap++)
        context.adapter.memory.memoryHeaps[heap].size = buffers.taken[heap] + 3 * MIB;
    gpu_buffer first = new_buffer(2 * MIB);
    assert_does_not_fit(2 * MIB, "need at least");
    buffer_release(&buffers, first);
    buffer_release(&buffers, new_buffer(2 * MIB));
    close_gpu();
}

TEST(one_buffer_too_many_is_refused) {
    open_gpu();
    context.adapter.properties.limits.maxMemoryAllocationCount = 2;
    gpu_buffer last = new_buffer(16);
    assert_does_not_fit(16, "more than the 2 buffers");
    buffer_release(&buffers, last);
    close_gpu();
}

TEST(a_launch_of_too_many_groups_is_refused) {
    open_gpu();
    context.adapter.properties.limits.maxComputeWorkGroupCount[0] = 2;
    gpu_launch launch = {PROGRAM_SELFTEST, {.thread_count = 3 * GROUP_THREADS}};
    assert_fails(programs_launch(&(vulkan_programs){.context = &context}, &launch, &test_error), RUTILE_OUT_OF_MEMORY,
                 "needs 3 groups");
    close_gpu();
}

static VkResult find_no_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                               const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory) {
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static VkResult lose_device(VkQueue queue, uint32_t count, const VkSubmitInfo *submissions, VkFence fence) {
    return VK_ERROR_DEVICE_LOST;
}

TEST(a_driver_s_failures_are_told_apart) {
    open_gpu();
    gpu_buffer buffer = new_buffer(16);
    vulkan_loader failing = *context.vk;
    failing.AllocateMemory = find_no_memory;
    failing.QueueSubmit = lose_device;
    context.vk = &failing;
    assert_does_not_fit(16, "the GPU is out of memory");
    assert_fails(buffer_write(&buffers, buffer, NULL, 16, &test_error), RUTILE_DEVICE_FAILED,
                 "vulkan:0: could not copy to the GPU: the device was lost");
    buffer_release(&buffers, buffer);
    close_gpu();
}

TEST(auto_never_takes_a_software_driver) {
    need_vulkan();
    device *chosen;
    assert_ok(device_open("auto", 1, &chosen, &test_error));
    if (strncmp(chosen->id, "vulkan:", 7) == 0)
        assert_true(vulkan_rank((int)strtol(chosen->id + 7, NULL, 10)) > VULKAN_SOFTWARE);
    chosen->kind->close(chosen);
    assert_fails(device_open("vulkan:99", 1, &chosen, &test_error), RUTILE_NO_DEVICE, "there is no vulkan:99");
}

TEST(ray_queries_can_be_turned_off) {
    need_vulkan();
    vulkan_adapter adapter;
    setenv("RUTILE_RAY_QUERY", "0", 1);
    assert_ok(adapter_examine(0, &adapter, &test_error));
    unsetenv("RUTILE_RAY_QUERY");
    assert_false(adapter.uses_ray_queries);
}
