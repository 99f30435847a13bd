// A loop whose turns may run on several threads. Threads are started and joined within the loop, so
// none is left to trouble the closing of a state, a fork, or another state.
#ifndef CAROM_BASE_THREADS_H
#define CAROM_BASE_THREADS_H

#include "base/linkage.h"

#include <stddef.h>
#include <stdint.h>

#define THREAD_LIMIT 64

// The processors that are online, up to THREAD_LIMIT; 1 on a platform without threads.
CAROM_SHARED int machine_threads(void);

// How many threads are worth starting, from 1 to `most`, if each needs a `share` of the work to pay
// for its start.
static inline int threads_for(size_t work, size_t share, int most) {
  size_t shares = work / share;
  return shares < 1 ? 1 : shares < (size_t)most ? (int)shares : most;
}

// A task never allocates or calls Lua, and writes nothing that another task of its loop touches.
// `thread` is below the loop's `threads`, and picks scratch memory: no result may depend on it.
typedef void ParallelTask(void *context, uint32_t index, int thread);

// Runs the task for each index below `count`, in any order, and returns when all are done. The
// caller is thread 0. If a thread cannot be started, the others do its share.
CAROM_SHARED void parallel_for(int threads, uint32_t count, ParallelTask *task, void *context);

// As that loop once for each stage in turn, on threads that are started only once. The task's index
// is `stage * count` plus its index in the stage.
CAROM_SHARED void parallel_stages(int threads, uint32_t stages, uint32_t count, ParallelTask *task,
                                  void *context);

#endif
