// A check of all that a world stores, for the tests. Only builds with -DCAROM_VALIDATE define it.
#ifndef CAROM_WORLD_VALIDATE_H
#define CAROM_WORLD_VALIDATE_H

#include "world/world.h"

typedef struct {
  const char *broken; // the rule that does not hold; NULL if all do
  uint32_t handle;    // of the body that breaks it, or NO_HANDLE
} Violation;

#ifdef CAROM_VALIDATE
// Finds the first violation. It changes nothing, so a test takes the same paths with it as without.
CAROM_SHARED Violation world_validate(const World *world);
#endif

#endif
