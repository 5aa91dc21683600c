/* Independent jobs on all cores. This is the only file that knows about threads. */
#ifndef CMX_BASE_PARALLEL_H
#define CMX_BASE_PARALLEL_H

#include <stddef.h>

/* Told how far a long task has come. Calls never overlap. A NULL `show` is allowed. */
typedef struct {
    void (*show)(const char *task, double fraction);
} cmx_progress;

typedef void cmx_job(void *context, size_t index);

/* Runs job(context, 0) to job(context, n - 1) in any order. Within a job, it uses one thread. */
void cmx_parallel(size_t n, cmx_job *job, void *context);

/* The same, showing the share of jobs done under the name `task`. */
void cmx_parallel_shown(size_t n, cmx_job *job, void *context, cmx_progress progress,
                        const char *task);

void cmx_progress_show(cmx_progress progress, const char *task, double fraction);

/* Limits the threads that this thread's later calls use. */
void cmx_limit_threads(int threads);

#endif
