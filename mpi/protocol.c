/* The collective calls of protocol.h, and waiting for MPI without spinning. */
#include "mpi/protocol.h"

#include "base/error.h"
#include "base/os/clock.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Each sleep between polls is this share of the time waited so far, so it adds little latency to any wait. */
#define BACKOFF_SHARE 0.05
#define MAX_BACKOFF_SECONDS 0.01

/* Reductions are chunked, since MPI's counts are ints and it allocates a temporary as large as the data. */
enum { WORDS_IN_A_REDUCTION = 1 << 22 };

void name_own_rank(char name[RANK_NAME_SIZE]) {
    char machine[MPI_MAX_PROCESSOR_NAME];
    int rank;
    MPI_Get_processor_name(machine, &(int){0});
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    snprintf(name, RANK_NAME_SIZE, "rank %d on %s", rank, machine);
}

static void back_off(double waiting_since) {
    double seconds = MIN(BACKOFF_SHARE * (seconds_now() - waiting_since), MAX_BACKOFF_SECONDS);
    sleep_seconds(seconds);
}

void await_request(MPI_Request *request) {
    int is_done;
    for (double start = seconds_now(); MPI_Test(request, &is_done, MPI_STATUS_IGNORE), !is_done;) back_off(start);
}

void await_message(int source, int tag, MPI_Status *status) {
    int has_come;
    for (double start = seconds_now(); MPI_Iprobe(source, tag, MPI_COMM_WORLD, &has_come, status), !has_come;)
        back_off(start);
}

static void await_all_ranks(void) {
    MPI_Request request;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    await_request(&request);
}

/* The two messages here must never change, so that any two releases can detect that they differ. */
bool ranks_are_of_one_build(rutile_error *own) {
    typedef struct build {
        char kernel_id[64];
        uint64_t message_sizes;
    } build;
    build mine = {.message_sizes = sizeof(job_message) | sizeof(ready_message) << 16 | sizeof(work_message) << 32 |
                                   sizeof(reply) << 48};
    snprintf(mine.kernel_id, sizeof mine.kernel_id, "%s", rutile_kernel_id());
    build roots = mine;
    MPI_Bcast(&roots, sizeof roots, MPI_BYTE, ROOT_RANK, MPI_COMM_WORLD);
    int rank, first_mismatch;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int mismatch = memcmp(&mine, &roots, sizeof mine) != 0 ? rank : INT_MAX;
    MPI_Allreduce(&mismatch, &first_mismatch, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (first_mismatch == rank) {
        char name[RANK_NAME_SIZE];
        name_own_rank(name);
        FAIL(own, RUTILE_NO_DEVICE, "%s is another build: its kernel_id is %s, and rank 0's is %s", name,
             mine.kernel_id, roots.kernel_id);
    }
    return first_mismatch == INT_MAX;
}

void broadcast_job(job_message *b) {
    await_all_ranks();
    MPI_Bcast(b, sizeof *b, MPI_BYTE, ROOT_RANK, MPI_COMM_WORLD);
}

array_set allreduce_missing(array_set own) {
    await_all_ranks();
    MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_UINT64_T, MPI_BOR, MPI_COMM_WORLD);
    return own;
}

void broadcast_piece(packed_piece *piece) {
    int size = (int)piece->size;
    MPI_Bcast(&size, 1, MPI_INT, ROOT_RANK, MPI_COMM_WORLD);
    MPI_Bcast(piece->bytes, size, MPI_BYTE, ROOT_RANK, MPI_COMM_WORLD);
    piece->size = (size_t)size;
}

void gather_ready_messages(const ready_message *own, ready_message *all) {
    await_all_ranks();
    MPI_Gather(own, sizeof *own, MPI_BYTE, all, sizeof *own, MPI_BYTE, ROOT_RANK, MPI_COMM_WORLD);
}

void reduce_sums(film_sums own, bool is_root) {
    for (size_t done = 0, all = film_word_count(own); done < all; done += WORDS_IN_A_REDUCTION)
        MPI_Reduce(is_root ? MPI_IN_PLACE : own.sums + done, is_root ? own.sums + done : NULL,
                   (int)MIN(all - done, WORDS_IN_A_REDUCTION), MPI_UINT64_T, MPI_SUM, ROOT_RANK, MPI_COMM_WORLD);
}
