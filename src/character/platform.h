// Moving a solid that nothing stops, with the movers that it pushes and carries.
#ifndef CAROM_CHARACTER_PLATFORM_H
#define CAROM_CHARACTER_PLATFORM_H

#include "character/ground.h"

typedef struct {
  Body *body; // in the call's world
  Vec position;
  double angle;
  bool carries;
  bool spares;     // a move that crushes is undone
  bool takes_rest; // the solids are what the call's filter rejects
  Gait gait;
} PlatformMove;

// Two calls, as there are two filters. The first takes that of the movers, and lists them in the
// memory. The second takes that of the solids, and fills `found` with the movers that are crushed.
// Unless its status is STATUS_OK, all is back where it was.
CAROM_SHARED Status platform_find_movers(Call *call, MoveMemory *memory, const PlatformMove *move);
CAROM_SHARED Status platform_move(Call *call, MoveMemory *memory, const PlatformMove *move);

#endif
