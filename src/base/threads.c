#include "base/threads.h"

#include "base/assertion.h"

#include <stdbool.h>

typedef struct {
  ParallelTask *task;
  void *context;
  uint32_t count, per_stage;
  uint32_t next, finished; // atomic
} ParallelLoop;

typedef struct {
  ParallelLoop *loop;
  int number;
} Worker;

// About as long as a task. On a busy machine, a thread that gives up its processor may wait far
// longer than that to get it back.
#define PATIENT_SPINS (1 << 18)

static void let_others_run(void);

// Tasks are taken in order, so all that one waits for are under way.
static void take_tasks(const Worker *worker) {
  ParallelLoop *loop = worker->loop;
  for (;;) {
    uint32_t index = __atomic_fetch_add(&loop->next, 1, __ATOMIC_RELAXED);
    if (index >= loop->count) return;
    uint32_t earlier = index - index % loop->per_stage;
    for (uint64_t spins = 0; __atomic_load_n(&loop->finished, __ATOMIC_ACQUIRE) < earlier; spins++)
      if (spins >= PATIENT_SPINS) let_others_run();
    loop->task(loop->context, index, worker->number);
    __atomic_fetch_add(&loop->finished, 1, __ATOMIC_RELEASE);
  }
}

// Small enough for the C library to keep the stacks from one loop to the next.
#define WORKER_STACK_BYTES (1 << 20)

#if defined(_WIN32)

#include <process.h>

// Declared here, because windows.h has macros that would rewrite the rest of the single file.
__declspec(dllimport) unsigned long __stdcall WaitForSingleObject(void *handle, unsigned long wait);
__declspec(dllimport) int __stdcall CloseHandle(void *handle);
__declspec(dllimport) unsigned long __stdcall GetActiveProcessorCount(unsigned short group);
__declspec(dllimport) int __stdcall SwitchToThread(void);

typedef void *Thread;

static void let_others_run(void) { SwitchToThread(); }

static long online_processors(void) {
  enum { ALL_GROUPS = 0xFFFF };
  return (long)GetActiveProcessorCount(ALL_GROUPS);
}

// 32-bit Windows aligns a new stack to 4 bytes only.
#ifdef __i386__
#define ALIGNS_STACK __attribute__((force_align_arg_pointer))
#else
#define ALIGNS_STACK
#endif

ALIGNS_STACK static unsigned __stdcall run_worker(void *worker) {
  take_tasks(worker);
  return 0;
}

static bool start_thread(Thread *thread, Worker *worker) {
  enum { ONLY_RESERVE_STACK = 0x10000 };
  *thread = (Thread)_beginthreadex(NULL, WORKER_STACK_BYTES, run_worker, worker, ONLY_RESERVE_STACK,
                                   NULL);
  return *thread != NULL;
}

static void join_thread(Thread thread) {
  const unsigned long forever = 0xFFFFFFFF;
  WaitForSingleObject(thread, forever);
  CloseHandle(thread);
}

#elif defined(__wasm__)

typedef int Thread;

static void let_others_run(void) {}

static long online_processors(void) { return 1; }

static bool start_thread(Thread *thread, Worker *worker) {
  (void)thread, (void)worker;
  return false;
}

static void join_thread(Thread thread) { (void)thread; }

#else

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef pthread_t Thread;

static void let_others_run(void) { sched_yield(); }

static long online_processors(void) { return sysconf(_SC_NPROCESSORS_ONLN); }

static void *run_worker(void *worker) {
  take_tasks(worker);
  return NULL;
}

static bool start_thread(Thread *thread, Worker *worker) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  bool has_started = pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES) == 0 &&
                     pthread_create(thread, &attributes, run_worker, worker) == 0;
  pthread_attr_destroy(&attributes);
  return has_started;
}

static void join_thread(Thread thread) { pthread_join(thread, NULL); }

#endif

int machine_threads(void) {
  long online = online_processors();
  return online < 1 ? 1 : online < THREAD_LIMIT ? (int)online : THREAD_LIMIT;
}

void parallel_for(int threads, uint32_t count, ParallelTask *task, void *context) {
  parallel_stages(threads, 1, count, task, context);
}

void parallel_stages(int threads, uint32_t stages, uint32_t count, ParallelTask *task,
                     void *context) {
  ASSERT(threads >= 1 && threads <= THREAD_LIMIT);
  ParallelLoop loop = {task, context, stages * count, count, 0, 0};
  Worker workers[THREAD_LIMIT];
  Thread started[THREAD_LIMIT];
  int running = 1;
  for (; running < threads && (uint32_t)running < count; running++) {
    workers[running] = (Worker){&loop, running};
    if (!start_thread(&started[running], &workers[running])) break;
  }
  take_tasks(&(Worker){&loop, 0});
  while (--running) join_thread(started[running]);
}
