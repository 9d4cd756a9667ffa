/* The two parts that a rank can play. */
#ifndef MPI_RANKS_H
#define MPI_RANKS_H

#include <rutile/rutile.h>

enum { ROOT_RANK = 0 };

/* Every rank calls this once, and gets its number. */
int ranks_join(void);

/* And then this. Only the first rank that differs from the leader gets an error. */
bool ranks_are_of_one_build(rutile_error *own);

/* A session whose renders the followers share. */
rutile_status root_open(rutile_session **session, rutile_error *error);
void root_close(rutile_session *session);
void root_stop_workers(void);

/* Does as the leader says, until it is dismissed. Its failures are the leader's to report. */
void worker_rank_run(void);

#endif
