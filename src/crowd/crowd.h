// The members of a crowd, while they are being pushed apart. They are copied into flat arrays, in
// an order that keeps neighbours together and follows from their positions and add order alone.
#ifndef CAROM_CROWD_CROWD_H
#define CAROM_CROWD_CROWD_H

#include "crowd/memory.h"
#include "move/stages/memory.h"
#include "world/body.h"

typedef struct {
  Call *call;
  MoveMemory *moves;
  CrowdMemory *memory;
  uint32_t count;
  bool has_forms; // not all are plain circles
  bool has_searched;
  Member *members;
  Figure *figures;
  Badge *badges;
  Vec *places;        // and one more past the last, for the lanes that a batch leaves empty
  int pair_bits;      // of each half of a key in the call's `found`
  uint32_t unbatched; // the keys there that are from the search; those of strays follow
} Crowd;

// False if the layers are empty or the call has failed.
CAROM_SHARED bool crowd_enlist(Crowd *crowd, Call *call, MoveMemory *moves, CrowdMemory *memory,
                               LayerSet layers);

// From a member's place to the sides of its bounds.
static inline Vec figure_reach(const Figure *figure) {
  return (Vec){figure->half.x + figure->radius, figure->half.y + figure->radius};
}

// Half of its shorter side.
static inline double figure_girth(const Figure *figure) {
  return lesser(figure->half.x, figure->half.y) + figure->radius;
}

// The position that puts a member at a place. An axis that has not changed keeps its bits.
static inline Vec member_position_for(const Member *member, Vec place) {
  Vec before = vec_add(member->reached, member->offset);
  return (Vec){place.x == before.x ? member->reached.x : place.x - member->offset.x,
               place.y == before.y ? member->reached.y : place.y - member->offset.y};
}

static inline void member_put(const Member *member, Vec position) {
  if (!vec_equal(member->body->shape.position, position)) body_set_position(member->body, position);
}

// Bodies lie all over the heap, so a loop over the members asks for each one this far ahead.
#define MEMBERS_AHEAD 16
#define FORMS_AHEAD 8

// As much as it takes to set its position.
static inline void prefetch_placing(const Body *body) {
  __builtin_prefetch(body);
  __builtin_prefetch(&body->shape.form);
}

// With the points of a small shape, which follow it.
static inline void prefetch_form(const Body *body) {
  const char *form = (const char *)body->shape.form;
  for (size_t at = 0; form && at < sizeof(Form) + 8 * sizeof(Vec); at += 64)
    __builtin_prefetch(form + at);
}

#endif
