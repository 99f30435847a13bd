// The bodies that one call pushes or carries: who they are, where they have been, and what each
// of them meets.
//
// They are really moved as the call works, so that each move sees the others in the index. The
// call puts them back before it returns, unless it has nothing left that could fail.
#ifndef CAROM_CHARACTER_LOADS_H
#define CAROM_CHARACTER_LOADS_H

#include "character/ground.h"
#include "character/push_memory.h"
#include "query/rules.h"
#include "world/body.h"

#define NO_LOAD UINT32_MAX
// No row or stack is followed farther than this many shapes.
#define PUSH_DEPTH_LIMIT 256

// What a load's move is to see.
typedef enum {
  VIEW_WITH_SOLID,
  VIEW_WITHOUT_SOLID,
  VIEW_CONVOY, // without the solid and all that rides on it
  VIEW_ROW,    // what does not block it is a "touch", which no fast path takes
  VIEW_SOLID_ALONE,
  VIEW_CROSSED
} View;

// The solid of a moveSolid. Its parts are itself and what hangs from it.
typedef struct {
  Body *body;
  LayerSet layers; // of the parts that block
  const Filter *movers;
  const Filter *solids; // NULL for each mover's rule
  bool goes_by_rules;   // the movers are those whose rules answer its parts
} Solid;

typedef struct {
  Call *call;
  MoveMemory *moves;
  PushMemory *memory;
  const Gait *gait; // NULL where there is no up
  // One of these two sets all else going.
  const Body *mover;
  const Solid *solid;

  uint32_t depth, attempts; // see making_room.c
  uint64_t heap_work;
  uint32_t turn; // a jam is remembered for one turn
  bool may_push, has_given_up;
  bool has_met_heap; // single moves have once failed to find room
  bool tries_rows;   // by the fast path, until that has declined one

  // The call's filter while a load moves.
  ComputedFilter filter;
  const Body *subject;
  const Filter *subject_responses;
  uint32_t subject_load; // or NO_LOAD
  View view;
  bool has_met_companion;     // in a convoy: one other than its support, or than its own riders
  uint32_t marked_load, mark; // all that this load bears has this mark

  // What the call had at first. A function that lacks verdicts takes the filter's place.
  const Filter *final_filter;
  bool lacks_verdicts;
  Hits *final_hits;
} Loads;

CAROM_SHARED void loads_begin(Loads *loads, Call *call, MoveMemory *moves, PushMemory *memory,
                              const Gait *gait);
// Gives the call its own filter and hits again.
CAROM_SHARED void loads_end(Loads *loads);

// A load may move in memory whenever another is added.
static inline Load *load_at(const Loads *loads, uint32_t place) {
  return &loads->memory->loads.items[place];
}

static inline uint32_t loads_find(const Loads *loads, const Body *body) {
  const PushMemory *memory = loads->memory;
  if (body->handle >= memory->places.count) return NO_LOAD;
  uint32_t place = memory->places.items[body->handle];
  return place < memory->loads.count && load_at(loads, place)->body == body ? place : NO_LOAD;
}

// Finds a body of the world, or adds it. NO_LOAD if there was no memory. `fallback` is its
// responses, unless something else says what they are.
CAROM_SHARED uint32_t loads_add(Loads *loads, Body *body, const Filter *fallback);

// The responses of a body that is pushed or carried. `solid` may be NULL.
static inline const Filter *solid_responses_of(const Solid *solid, const Body *body,
                                               const Filter *fallback) {
  if (solid && solid->solids) return solid->solids;
  const Rule *rule = world_rule(body_world(body), body->layer->number);
  return rule ? &rule->responses : fallback;
}

static inline Vec load_shift(const Load *load) {
  return vec_sub(load->body->shape.position, load->start);
}

// Moves a load in a way that can be undone, back to an earlier count of the trail.
CAROM_SHARED void loads_place(Loads *loads, uint32_t place, Vec position);
CAROM_SHARED void loads_undo(Loads *loads, uint32_t trail_count);
// Puts all back, and adds where they had got to the buffers' `pending`.
CAROM_SHARED void loads_postpone(Loads *loads);

// Makes the call's filter that of a body. What it may push has the response "push".
CAROM_SHARED void loads_view(Loads *loads, const Body *body, const Filter *responses, View view);
CAROM_SHARED void loads_view_load(Loads *loads, uint32_t place, View view);

static inline View load_view(const Load *load) {
  return load->ignores_solid ? VIEW_WITHOUT_SOLID : VIEW_WITH_SOLID;
}

// A filter's response to any body.
CAROM_SHARED Response loads_ask(Loads *loads, const Filter *filter, const Body *body);

// Shifts a load by rounding, until it is clear of all that it sees. Returns whether it is.
CAROM_SHARED bool loads_settle(Loads *loads, uint32_t place, View view);

// Fills the memory's `nearby` with the movable bodies whose bounds meet a box. Those that are
// ahead in a direction come first, so that they get out of the way of those behind.
CAROM_SHARED void loads_find_nearby(Loads *loads, LayerSet layers, Bounds box, Vec direction);

CAROM_SHARED bool solid_has_part(const Solid *solid, const Body *body);
// Whether a body is one of the solid's movers.
CAROM_SHARED bool loads_is_mover(Loads *loads, const Body *body);

CAROM_SHARED bool overlap_beyond_rounding(const Body *a, const Body *b);

static inline bool body_is_movable(const Body *body) {
  return shape_can_move(&body->shape) && !body_is_intangible(body) && !body_parent(body);
}

// Whether a layer's rule lets another layer bear and push its shapes. A "touch" does not.
static inline bool rule_leans_on(const Rule *rule, int layer) {
  return rule && layers_has(&rule->solids.layers, layer) &&
         filter_response(&rule->responses, layer) != RESPONSE_TOUCH;
}

static inline double bounds_smaller_side(Bounds bounds) {
  Vec size = bounds_size(bounds);
  return lesser(size.x, size.y);
}

// Distances below this, near a body, are rounding.
static inline double body_rounding(const Body *body) {
  return 4 * ROUNDING *
         greater(bounds_magnitude(shape_bounds(&body->shape)), vec_magnitude(body->shape.position));
}

// A load may be left this deep in another shape, which its next move takes as an exact fit.
static inline double body_overlap_allowance(const Body *body) { return body_rounding(body) / 8; }

#endif
