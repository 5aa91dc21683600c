#include "base/parallel.h"

#include <stdbool.h>

#ifdef _OPENMP
#include <omp.h>
#else
#define omp_in_parallel() 0
#define omp_get_thread_num() 0
#define omp_get_max_threads() 1
#define omp_set_num_threads(threads) (void)(threads)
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

    size_t taken = 0, done = 0;
    int workers = omp_get_max_threads();

/* An OpenMP team that fits the cores waits by spinning. If the system has put two of its threads on
 * one core, as it often does at first, each wait then lasts a whole time slice: longer than a small
 * fit. With one thread more, which does no work, the team sleeps instead. */
#pragma omp parallel num_threads(workers + 1) if (workers > 1)
    while (omp_get_thread_num() < workers) {
        size_t i;
#pragma omp atomic capture
        i = taken++;
        if (i >= n)
            break;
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
