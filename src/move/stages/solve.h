// What contacts leave free, and which of their planes are real. Only planes are looked at here.
#ifndef CAROM_MOVE_STAGES_SOLVE_H
#define CAROM_MOVE_STAGES_SOLVE_H

#include "move/stages/contacts.h"

typedef unsigned ResponseSet;
#define RESPONSE_BIT(response) (1U << (response))

// Marks the contacts that block a unit direction as met, and the rest as idle. Returns the
// responses of those that are met.
CAROM_SHARED ResponseSet solve_meet(Contacts contacts, Vec direction);

// Whether any contact blocks a unit direction.
CAROM_SHARED bool solve_is_blocked(Contacts contacts, Vec direction);

// The free motion nearest to a wish: the wish, its projection on one plane, or nothing if that is
// no faster than `least_speed`. Marks the idle contacts that the wish presses on.
CAROM_SHARED Motion solve_slide(Contacts contacts, const Motion *wish, double least_speed);

// The nearest velocity that leads into none of the contacts' surfaces.
CAROM_SHARED Vec solve_velocity(Contacts contacts, Vec velocity);

// A face of a corner is exposed if the mover could slide along it. The tip of a ramp has a side,
// but the way along that leads into the floor:
//
//        +-----+     ___---
//        |mover|_---  ramp
//     ---+-----+-----------
//              v  floor
CAROM_SHARED bool solve_is_exposed(Contacts contacts, const Contact *contact, const Plane *face);

// Gives each contact that is not idle its surface, for a mover that came in one direction and
// slides on in another, which may be zero. At least one that is met gets a surface.
CAROM_SHARED void solve_surfaces(Contacts contacts, Vec incoming, Vec sliding);

#endif
