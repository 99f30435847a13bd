// Copying the states of bodies to a snapshot and back, a page of handles at a time. Positions have
// pages of their own, since they are a seventh of a state, and often all that has changed.
#ifndef CAROM_STORE_STATES_H
#define CAROM_STORE_STATES_H

#include "world/body.h"

#define STATES_PER_PAGE 32

typedef struct {
  Vec positions[STATES_PER_PAGE];
} PositionPage;

// The positions in these may be outdated.
typedef struct {
  BodyState states[STATES_PER_PAGE];
} StatePage;

// All take the page's first handle, and touch only the bodies that are dirty. The rest
// of a page comes from `former`, which is NULL if there is none.
CAROM_SHARED void positions_save(const World *world, uint32_t first, const PositionPage *former,
                                 PositionPage *page);
CAROM_SHARED void states_save(const World *world, uint32_t first, const StatePage *former,
                              StatePage *page);
// The forms must have been restored first.
CAROM_SHARED void states_load(World *world, uint32_t first, const PositionPage *positions,
                              const StatePage *states);

// Both compare bit for bit. The second leaves the position aside.
CAROM_SHARED bool body_is_at(const Body *body, const Vec *position);
CAROM_SHARED bool body_is_in_state(const Body *body, const BodyState *state);

#endif
