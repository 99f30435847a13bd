// A crowd and the solids. Agents meet them only by sliding, as a move does, from where they were
// toward where the crowd has pushed them. So no push can put one into or through a solid.
#ifndef CAROM_CROWD_WALLS_H
#define CAROM_CROWD_WALLS_H

#include "crowd/crowd.h"

// What a survey looks for. Each takes in those before it.
typedef enum {
  SURVEY_CLEARANCE, // each agent's is cut down to what the call's filter leaves of it
  SURVEY_CONTACTS,  // the nearest surfaces that block it become its wall contacts
  SURVEY_CROSSINGS  // sensors too take from its clearance
} WallSurvey;

CAROM_SHARED void crowd_survey_walls(const Crowd *crowd, WallSurvey survey);

// The first wall contact of this agent or a later one, or the end of the list.
CAROM_SHARED const WallContact *crowd_wall_contacts_from(const Crowd *crowd, uint32_t agent);

// Frees the agents that the game has moved deep into solids.
CAROM_SHARED void crowd_free_buried(const Crowd *crowd);

// Slides each agent toward its place, which is then where it ended.
CAROM_SHARED void crowd_slide(const Crowd *crowd);

// Moves each agent that was pushed past one of its wall contacts back onto it.
CAROM_SHARED void crowd_apply_wall_contacts(const Crowd *crowd);

#endif
