// Before a mover sets out: getting it out of the solids that it starts in, and reporting those.
#ifndef CAROM_MOVE_STAGES_INSIDE_H
#define CAROM_MOVE_STAGES_INSIDE_H

#include "move/stages/report.h"

typedef enum {
  START_CLEAR,  // perhaps after a shift of rounding
  START_PUSHED, // or shifted by more than that, with no hits
  START_HELD    // squeezed, or inside a "touch" shape
} Start;

// Whether the mover is in no solid by more than rounding. It may be shifted by that much.
CAROM_SHARED bool inside_fits(Mover *mover);

CAROM_SHARED Start inside_get_free(Report *report);

#endif
