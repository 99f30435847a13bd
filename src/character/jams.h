// Which loads can still give way.
#ifndef CAROM_CHARACTER_JAMS_H
#define CAROM_CHARACTER_JAMS_H

#include "character/loads.h"

// A jam holds for this turn, while the load stays where it is.
CAROM_SHARED void load_note_jam(Loads *loads, uint32_t place, Vec direction);
CAROM_SHARED bool load_is_jammed(const Loads *loads, uint32_t place, Vec direction);

// Whether the mover in view may ask another body, or what it has hit, to make room.
CAROM_SHARED bool load_may_be_pushed(Loads *loads, const Body *other);
CAROM_SHARED bool hit_is_pushable(Loads *loads, const Hit *hit);

#endif
