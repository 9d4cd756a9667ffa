#include "mpi/protocol.h"

#include "base/threads.h"

#include <time.h>

/* A nap is a share of the wait so far, so it adds little to any wait. */
#define NAP_SHARE 0.05
#define LONGEST_NAP 0.01

/* MPI counts in ints, and takes as much memory again for what it adds up. */
enum { WORDS_IN_A_REDUCTION = 1 << 22 };

static void nap(double waiting_since) {
    double seconds = MIN(NAP_SHARE * (seconds_now() - waiting_since), LONGEST_NAP);
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * seconds)}, NULL);
}

void await_request(MPI_Request *request) {
    int is_done;
    for (double start = seconds_now(); MPI_Test(request, &is_done, MPI_STATUS_IGNORE), !is_done;) nap(start);
}

void await_message(int source, int tag, MPI_Status *status) {
    int has_come;
    for (double start = seconds_now(); MPI_Iprobe(source, tag, MPI_COMM_WORLD, &has_come, status), !has_come;)
        nap(start);
}

static void await_all_ranks(void) {
    MPI_Request request;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    await_request(&request);
}

void share_briefing(briefing *b) {
    await_all_ranks();
    MPI_Bcast(b, sizeof *b, MPI_BYTE, LEADER, MPI_COMM_WORLD);
}

array_set share_missing(array_set own) {
    await_all_ranks();
    MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_UINT64_T, MPI_BOR, MPI_COMM_WORLD);
    return own;
}

void share_piece(packed_piece *piece) {
    int size = (int)piece->size;
    MPI_Bcast(&size, 1, MPI_INT, LEADER, MPI_COMM_WORLD);
    MPI_Bcast(piece->bytes, size, MPI_BYTE, LEADER, MPI_COMM_WORLD);
    piece->size = (size_t)size;
}

void gather_greetings(const greeting *own, greeting *all) {
    await_all_ranks();
    MPI_Gather(own, sizeof *own, MPI_BYTE, all, sizeof *own, MPI_BYTE, LEADER, MPI_COMM_WORLD);
}

void reduce_sums(film_sums own, bool is_leader) {
    for (size_t done = 0, all = film_word_count(own); done < all; done += WORDS_IN_A_REDUCTION)
        MPI_Reduce(is_leader ? MPI_IN_PLACE : own.sums + done, is_leader ? own.sums + done : NULL,
                   (int)MIN(all - done, WORDS_IN_A_REDUCTION), MPI_UINT64_T, MPI_SUM, LEADER, MPI_COMM_WORLD);
}
