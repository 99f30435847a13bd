// Moving a character by its velocity.
#ifndef CAROM_CHARACTER_WALK_H
#define CAROM_CHARACTER_WALK_H

#include "character/ground.h"

typedef struct {
  Vec end, velocity;
  uint32_t roles[ROLE_COUNT]; // places in `hits` from 1; 0 for none
} Walked;

// Fills `hits`. It does not change the body; the caller does, once nothing more can fail.
CAROM_SHARED Status walk_check(Call *call, MoveMemory *memory, const Body *body, double dt,
                               const Gait *gait, Walked *walked);

#endif
