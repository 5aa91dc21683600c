#include "base/parallel.h"

#include <stdbool.h>

#ifdef _OPENMP
#include <omp.h>
#include <sched.h>

/* Linux may start a new thread on its parent's core and leave it there for many milliseconds,
 * while the parent spins waiting for it. So the first team moves its workers off that core. It has
 * one thread too many, because libgomp then waits without spinning. */
static void spread_out(void)
{
    static _Thread_local bool done;
    cpu_set_t others;
    int threads = omp_get_max_threads(), own = sched_getcpu();

    if (done || threads == 1 || own < 0 || sched_getaffinity(0, sizeof others, &others) != 0)
        return;
    done = true;
    CPU_CLR((size_t)own, &others);
#pragma omp parallel num_threads(threads + 1)
    if (omp_get_thread_num() > 0)
        sched_setaffinity(0, sizeof others, &others);
}
#else
#define omp_in_parallel() 0
#define omp_set_num_threads(threads) (void)(threads)
#define spread_out() (void)0
#endif

void cmx_progress_show(cmx_progress progress, const char *task, double fraction)
{
    if (progress.show && !omp_in_parallel())
        progress.show(task, fraction);
}

void cmx_parallel_shown(size_t n, cmx_job *job, void *context, cmx_progress progress,
                        const char *task)
{
    /* A lone job must not open a parallel region, or its own jobs would lose the other cores. */
    bool nested = omp_in_parallel();
    if (n <= 1 || nested) {
        for (size_t i = 0; i < n; i++)
            job(context, i);
        return;
    }

    size_t done = 0;
    spread_out();
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < n; i++) {
        job(context, i);
        if (progress.show) {
#pragma omp critical
            progress.show(task, (double)++done / (double)n);
        }
    }
}

void cmx_parallel(size_t n, cmx_job *job, void *context)
{
    cmx_parallel_shown(n, job, context, (cmx_progress){0}, NULL);
}

void cmx_limit_threads(int threads)
{
    omp_set_num_threads(threads);
}
