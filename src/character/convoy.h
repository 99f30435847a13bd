// The stacks on a solid that does not turn, moved as one. That holds at any speed, since they need
// not see one another, but only as long as nothing else is in their way.
#ifndef CAROM_CHARACTER_CONVOY_H
#define CAROM_CHARACTER_CONVOY_H

#include "character/loads.h"

// Takes all that ride by the shift that the solid has just made. Returns false, having moved
// nothing, if one of them would meet anything.
CAROM_SHARED bool convoy_move(Loads *loads, Vec shift);

#endif
