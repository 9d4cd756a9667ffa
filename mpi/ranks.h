/* The two roles of a rank: the root runs the command, and the workers trace units for it. */
#ifndef MPI_RANKS_H
#define MPI_RANKS_H

#include <rutile/rutile.h>

enum { ROOT_RANK = 0 };

/* Every rank calls this once. Returns the rank's number. */
int ranks_join(void);

/* Every rank calls this next. Returns false on all ranks if any build differs from the root's; only the first such rank
 * gets an error message. */
bool ranks_are_of_one_build(rutile_error *own);

/* Creates a session whose renders the worker ranks share. */
rutile_status root_open(rutile_session **session, rutile_error *error);
void root_close(rutile_session *session);
void root_stop_workers(void);

/* Runs the root's jobs until root_stop_workers. Failures are sent to the root, which reports them. */
void worker_rank_run(void);

#endif
