/* Thread cooperation: atomics, warp votes, and sorting within a group. On a CPU, a warp and a group have one thread. */
#ifndef KERNEL_PIPELINE_THREADS_H
#define KERNEL_PIPELINE_THREADS_H

#include "kernel/pipeline/launch.h"

/* add_atomically returns the old value. Every thread of a warp must reach a vote. Vulkan does not guarantee that they
 * converge, so there a warp means the active threads. */
#ifdef KERNEL_GLSL
#define WARP_SIZE warp_count(true)
#define add_atomically(place, value) atomicAdd(place, value)
#define is_warp_leader() subgroupElect()
#define warp_count(condition) subgroupBallotBitCount(subgroupBallot(condition))
#elif defined(__NVPTX__)
#define WARP_SIZE 32u
#define add_atomically(place, value) ((uint)__nvvm_atom_add_gen_i((int *)&(place), (int)(value)))
#define is_warp_leader() (__nvvm_read_ptx_sreg_laneid() == 0)
#define warp_count(condition) count_bits(__nvvm_vote_ballot_sync(0xffffffffu, condition))
#else
#define WARP_SIZE 1u
#define add_atomically(place, value) __atomic_fetch_add(&(place), value, __ATOMIC_RELAXED)
#define is_warp_leader() true
#define warp_count(condition) to_uint(condition)
#endif

#define COUNTER(index) SCENE(counters)[index]

/* Adds 1 to a counter and returns the old value. CUDA uses one atomic for the whole warp. Vulkan does not guarantee
 * reconvergence after electing a thread, so there that is left to the driver. */
KERNEL uint atomic_increment(SCENE_PARAM uint counter) {
#ifdef __NVPTX__
    uint present, first = 0u;
    __asm__ volatile("activemask.b32 %0;" : "=r"(present));
    uint rank = count_bits(present & (uint)__nvvm_read_ptx_sreg_lanemask_gt());
    if (rank == 0u) first = add_atomically(COUNTER(counter), count_bits(present));
    return (uint)__nvvm_shfl_sync_idx_i32(present, (int)first, (int)highest_bit(present), 31) + rank;
#else
    return add_atomically(COUNTER(counter), 1u);
#endif
}

#ifdef KERNEL_GLSL
#define GROUP_SHARED shared
#define THREAD_IN_GROUP gl_LocalInvocationID.x
#define group_barrier barrier
#elif defined(__NVPTX__)
#define GROUP_SHARED static __attribute__((address_space(3)))
#define THREAD_IN_GROUP ((uint)__nvvm_read_ptx_sreg_tid_x())
#define group_barrier() __nvvm_bar_sync(0)
#endif

#ifdef GROUP_SHARED
GROUP_SHARED uint bin_sizes[3], sorted_values[SHADING_GROUP_THREADS];
#endif

/* Counting sort within a shading group: the threads exchange their values, in order of `bin` (0, 1 or 2). Every thread
 * must call this exactly once. */
KERNEL uint sort_in_group(uint value, uint bin) {
#ifdef GROUP_SHARED
    if (THREAD_IN_GROUP < 3u) bin_sizes[THREAD_IN_GROUP] = 0u;
    group_barrier();
    uint place = add_atomically(bin_sizes[bin], 1u);
    group_barrier();
    sorted_values[place + (bin > 0u ? bin_sizes[0] : 0u) + (bin > 1u ? bin_sizes[1] : 0u)] = value;
    group_barrier();
    return sorted_values[THREAD_IN_GROUP];
#else
    (void)bin;
    return value;
#endif
}

/* A 64-bit atomic add. GLSL does it in two halves: the thread whose add wraps the low half carries into the high
 * one. */
KERNEL void add_to_sum(SCENE_PARAM uint index, uvec2 word) {
#ifdef KERNEL_GLSL
    uint high = word.y + to_uint(word.x != 0u && atomicAdd(SCENE(sums)[index].x, word.x) > ~word.x);
    if (high != 0u) atomicAdd(SCENE(sums)[index].y, high);
#elif defined(__NVPTX__)
    __nvvm_atom_add_gen_ll((long long *)&SCENE(sums)[index], __builtin_bit_cast(long long, word));
#else
    __atomic_fetch_add((unsigned long long *)&SCENE(sums)[index], __builtin_bit_cast(unsigned long long, word),
                       __ATOMIC_RELAXED);
#endif
}

#endif
