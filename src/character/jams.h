// Which loads can still give way, and where those that cannot lead a mover.
#ifndef CAROM_CHARACTER_JAMS_H
#define CAROM_CHARACTER_JAMS_H

#include "character/loads.h"

// A jam holds for this turn, while the load stays where it is.
CAROM_SHARED void load_note_jam(Loads *loads, const Push *push);
CAROM_SHARED bool load_is_jammed(const Loads *loads, uint32_t place, Vec direction);

// Whether the mover in view may ask what it has hit to make room.
CAROM_SHARED bool hit_is_pushable(Loads *loads, const Hit *hit);

// The motion with which a load meets one of the call's hits. The other side of a wedge, if that
// holds, leads it into a shape that its `own` motion would graze or leave. Sets `may_be_led` if
// that side has yet to be tried.
CAROM_SHARED Vec motion_in_wedge(Loads *loads, Vec own, const Hit *hit, bool *may_be_led);

#endif
