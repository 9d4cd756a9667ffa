/* rutile-mpi. Rank 0 runs the usual command, with the other ranks as the remote executor of each render. */
#include "app/commands.h"
#include "app/program.h"
#include "base/process/signals.h"
#include "mpi/ranks.h"

#include <mpi.h>

static exit_status run_on_all_ranks(const request *asked) {
    rutile_session *session;
    rutile_error error;
    TRY(checked(root_open(&session, &error), &error));
    exit_status status = render_in_session(asked, session);
    root_close(session);
    return status;
}

const command commands[] = {
    {RENDER, "render", "FILE", "Render on every rank of an MPI job", run_on_all_ranks},
    {.bit = BARE},
};

int main(int argc, char **argv) {
    int threading, status = EXIT_DONE;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED)
        MPI_Abort(MPI_COMM_WORLD, (int)FAIL(EXIT_FAILED, "this MPI library was built without support for threads"));
    int rank = ranks_join();
    rutile_error error = {0};
    if (!ranks_are_of_one_build(&error)) {
        checked(error.status, &error);
        status = EXIT_BAD_INPUT;
    } else if (rank == ROOT_RANK) {
        status = program_run(argc, argv);
        root_stop_workers();
    } else {
        /* An MPI launcher signals every rank, but the root still needs the workers' sums to save what was traced. */
        interrupt_ignore();
        worker_rank_run();
    }
    MPI_Finalize();
    return status;
}
