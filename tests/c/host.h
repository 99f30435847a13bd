// A Lua state with the core linked in and an allocator that counts, caps and fails on request.
// The core takes its memory from the state, so this one allocator sees Lua's and the core's.
#ifndef CAROM_TEST_HOST_H
#define CAROM_TEST_HOST_H

#include <lua.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Host {
  lua_State *lua;
  pthread_t owner; // the one thread that may call the allocator
  size_t blocks, bytes, peakBytes, capBytes;
  size_t requests;                // for more memory, since host.try began
  size_t firstFailed, lastFailed; // the requests to refuse, counted from 1
} Host;

// Scripts find the allocator's controls in the module "host".
void openHost(Host *host);

// Runs a script and leaves its one result on the stack, or prints its error and returns false.
bool runScript(Host *host, const char *path);

// Calls the function under `argumentCount` arguments in the same way.
bool callFunction(Host *host, int argumentCount);

// Returns false if closing the state did not give back every block.
bool closeHost(Host *host);

#endif
