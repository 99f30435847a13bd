// A crowd and the solids. Members meet them only by sliding, as a move does, from where they were
// toward where the crowd has pushed them. So no push can put one into or through a solid.
#ifndef CAROM_CROWD_WALLS_H
#define CAROM_CROWD_WALLS_H

#include "crowd/crowd.h"

// Finds each member's leeway, and frees those that the game has moved deep into solids.
CAROM_SHARED void crowd_survey_walls(const Crowd *crowd);

// Slides each member toward its place, which is then where it ended.
CAROM_SHARED void crowd_slide(const Crowd *crowd);

// Puts the members that were pushed into their braces back on them.
CAROM_SHARED void crowd_hold_braces(const Crowd *crowd);

// Whether a brace stands in the way of a push in this direction.
CAROM_SHARED bool crowd_is_braced(const Crowd *crowd, uint32_t member, Vec direction);

#endif
