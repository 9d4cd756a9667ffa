/* Load balancing: workers of very different speeds share a round, on a simulated clock. */
#include "base/array.h"
#include "render/speed.h"
#include "support/check.h"

#include <math.h>

enum { WORKERS = 4, FEWEST = 1000 };

/* The time that the second of two rounds takes, as a multiple of the least possible. */
static double slowness(const double rates[WORKERS], double seconds) {
    worker_speed speeds[WORKERS];
    double all = 0, end = 0;
    for (int i = 0; i < WORKERS; i++) {
        speeds[i] = (worker_speed){.min_paths = FEWEST, .unit_seconds = 0.2};
        all += rates[i];
    }
    for (int round = 0; round < 2; round++) {
        double free_at[WORKERS] = {0}, left = all * (round == 0 ? 5 : seconds);
        for (end = 0; left > 0;) {
            int next = 0;
            for (int i = 0; i < WORKERS; i++) next = free_at[i] < free_at[next] ? i : next;
            double others = 0, most = 0;
            for (int i = 0; i < WORKERS; i++) {
                others += i == next ? 0 : speeds[i].paths_a_second;
                most = MAX(most, speeds[i].paths_a_second);
            }
            double paths = MIN(speed_next_unit(&speeds[next], left, others, speeds[next].paths_a_second == most), left);
            assert_true(free_at[next] < INFINITY);
            free_at[next] += paths > 0 ? paths / rates[next] : INFINITY;
            if (paths == 0) continue;
            speed_update(&speeds[next], paths, paths / rates[next]);
            end = MAX(end, free_at[next]);
            left -= paths;
        }
    }
    return end / seconds;
}

TEST(no_slow_worker_holds_up_a_round_however_short) {
    random_stream random = {1};
    for (int trial = 0; trial < 300; trial++) {
        double rates[WORKERS] = {1e8};
        for (int i = 1; i < WORKERS; i++) rates[i] = powf(10, random_between(&random, 3, 8));
        assert_near(slowness(rates, powf(10, random_between(&random, -2, 1))), 1, 0.05);
    }
}
