// Moving a solid that no wall stops, with the movers that it pushes and carries.
#ifndef CAROM_CHARACTER_PLATFORM_H
#define CAROM_CHARACTER_PLATFORM_H

#include "character/loads.h"

typedef struct {
  Solid solid; // in the call's world
  Vec position;
  double angle;
  const Gait *gait; // NULL in a top-down game
  double corner;
  bool carries;
  bool forces; // it goes on into a mover that it crushes
  bool wants_hits;
} PlatformMove;

// Sets `layers` to those of the movers that the solid may meet.
CAROM_SHARED Status platform_find_mover_layers(Call *call, PushMemory *memory,
                                               const PlatformMove *move, LayerSet *layers);

// Fills `found` with the movers that are crushed, and `hits` with what the movers crossed. If the
// buffers' `pending` is then empty and the status is STATUS_OK, the move has been made. Otherwise
// the world is as it was.
CAROM_SHARED Status platform_move(Call *call, MoveMemory *moves, PushMemory *memory,
                                  const PlatformMove *move);

#endif
