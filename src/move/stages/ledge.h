// The one-way rule. A one-way part holds a mover only where the mover is clear of it, and touches a
// surface of it that faces its way. Nothing is remembered but where the move began.
#ifndef CAROM_MOVE_STAGES_LEDGE_H
#define CAROM_MOVE_STAGES_LEDGE_H

#include "move/stages/mover.h"

static inline bool ledge_faces(const Obstacle *ledge, Vec normal) {
  return vec_dot(normal, ledge->part.one_way) > SAME_ANGLE;
}

// Whether the mover is in a one-way obstacle by more than rounding.
CAROM_SHARED bool ledge_is_overlapped(const Obstacle *ledge, Vec at);
// Whether the mover, at that gap from a one-way obstacle, is outside it and could rest on it.
CAROM_SHARED bool ledge_could_hold(const Obstacle *ledge, Vec at, double gap);
// The same, and this move did not begin in it, nor is the rest of the mover on its way through.
CAROM_SHARED bool ledge_may_hold(const Mover *mover, const Obstacle *ledge, Vec at, double gap);

// Whether the mover, on its way through one ledge, faces the corner where this one begins.
CAROM_SHARED bool ledge_is_seam(const Mover *mover, const Obstacle *ledge, Vec at, Vec normal);

// Marks the planes of a one-way contact that stop the mover. Returns whether any does.
CAROM_SHARED bool ledge_mark_planes(Contact *contact);

// Takes the one-way contacts that let the mover through out of the list.
CAROM_SHARED void ledges_let_through(const Mover *mover, Contacts *contacts, Vec wish);
// Whether that could come out otherwise for another wish, as at a ledge's end to a round mover.
CAROM_SHARED bool ledges_depend_on_wish(const Mover *mover);

// A slide may leave the corner of a ledge by an open side, which cannot have turned the mover.
// Makes such contacts block nothing, and returns whether there was one.
CAROM_SHARED bool ledges_open_beside(Contacts contacts, Vec slide);

#endif
