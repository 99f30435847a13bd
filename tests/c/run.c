// Runs every script named on the command line at once, each in its own state on its own thread.
#include "host.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SCRIPTS = 16 };

typedef struct Job {
  pthread_t thread;
  const char *script;
  bool passed;
} Job;

static void *runJob(void *argument) {
  Job *job = argument;
  Host host;
  openHost(&host);
  bool ran = runScript(&host, job->script);
  job->passed = closeHost(&host) && ran;
  return NULL;
}

int main(int argc, char **argv) {
  int count = argc - 1;
  if (count < 1 || count > MAX_SCRIPTS) {
    (void)fprintf(stderr, "usage: %s script.lua... (up to %d)\n", argv[0], MAX_SCRIPTS);
    return EXIT_FAILURE;
  }
  Job jobs[MAX_SCRIPTS];
  for (int i = 0; i < count; i++) {
    jobs[i].script = argv[i + 1];
    if (pthread_create(&jobs[i].thread, NULL, runJob, &jobs[i]) != 0) return EXIT_FAILURE;
  }
  int status = EXIT_SUCCESS;
  for (int i = 0; i < count; i++) {
    pthread_join(jobs[i].thread, NULL);
    printf("%s %s\n", jobs[i].passed ? "ok  " : "FAIL", jobs[i].script);
    if (!jobs[i].passed) status = EXIT_FAILURE;
  }
  return status;
}
