// What pushing and carrying work in, kept so that a warm frame allocates nothing. All zero at
// first.
#ifndef CAROM_CHARACTER_PUSH_MEMORY_H
#define CAROM_CHARACTER_PUSH_MEMORY_H

#include "character/constraints.h"
#include "query/call.h"

// A body that a call may push or carry. Others name it by its place in `loads`.
typedef struct {
  Body *body;
  const Filter *responses; // its own rule, or what stands for one
  Vec start;
  uint32_t first_rider, rider_count; // in `riders`, once `has_riders_listed`
  uint32_t listed_turn;
  bool has_riders_listed;
  bool is_moving; // it has been pushed or carried, or is sure to be
  bool is_active; // its move is under way, so those that it pushes cannot push it
  bool was_pushed;
  uint32_t support_count; // how many list it as a rider
  const Body *support;    // the first of them, or the solid
  uint32_t mark;
  uint32_t member;      // its place in a heap, which holds only if that member is this load
  bool has_left_riders; // a heap has shifted it, and they have yet to follow

  // While it is active. A shape that is flush with others on both sides would be in a pinch, so it
  // does not see those that are known to make room.
  const Body *pusher;  // or NULL
  const Body *carrier; // the support that it is following, or NULL
  Vec carried_by;      // the shift that this takes it to
  uint32_t held_turn;  // in this turn its riders could not make room, so it sees them

  // The last push that it could not give way to.
  uint32_t jam_turn;
  Vec jam_place, jam_direction;

  // For a moving solid.
  bool is_passenger;
  bool ignores_solid; // which has passed on to its new place, but has not yet moved this body
  bool is_crushed;
  bool is_passing_through; // another mover
  bool rides_solid;        // directly or in a stack
  Vec aside;               // the shift that takes it round a corner
} Load;

// A body that has been found near another.
typedef struct {
  Body *body;
  double lead; // how far ahead it is, along the other's way
} Nearby;

// Where a load was before one of its moves.
typedef struct {
  uint32_t load;
  Vec position;
} Footprint;

// What a mover asks of a load that is in its way.
typedef struct {
  uint32_t load, hit;
  double t, distance;
  Vec direction;
  Vec from, touch; // where the load and the mover were as they met
  bool is_level;
  bool is_square_on; // its direction is that of their contact
} Push;

// How a mover stands on what carries it.
typedef struct {
  Vec normal; // zero if it does not ride
  Vec foot;   // the point that keeps its place on the support, about the mover's position
} Stance;

// A load that a moving solid may meet.
typedef struct {
  uint32_t load;
  Stance footing;              // before any turn
  Vec from;                    // where it was before the solid's latest piece of way
  Vec wanted;                  // a place that is clear of the solid after that piece
  Vec struck, struck_to;       // the normal of the face that struck it, or zero; where that left it
  Vec last_face, on_last_face; // the same for the face that it was last asked to get past
  Vec lack;                    // the way there, while it is still in the solid
  bool was_clear;              // of the solid
} Passenger;

// Where a body was before an `advance` pushed it.
typedef struct {
  uint32_t handle;
  Vec position;
} Displacement;

typedef ARRAY(Displacement) Displacements;

typedef struct {
  ARRAY(Load) loads;
  Ids places; // by handle: a place in `loads`, which holds only if that load is of this body
  Ids riders, queue;
  Ids convoy; // the loads that ride on a moving solid, each after its support
  ARRAY(Nearby) nearby;
  ARRAY(Footprint) trail;
  ARRAY(Push) pushes;
  ARRAY(Passenger) passengers;
  Ids members; // the loads of a heap
  Constraints constraints;
  Hits load_hits; // of the loads' moves, which the game is not told
  Hits push_hits; // of the call's own mover, on the loads that have since given way
  Keys moved;
  Displacements spare_displacements; // an `advance` has them for as long as it runs
} PushMemory;

static inline void push_memory_free(PushMemory *memory, Allocator *allocator) {
  ARRAY_FREE(allocator, memory->loads);
  ARRAY_FREE(allocator, memory->places);
  ARRAY_FREE(allocator, memory->riders);
  ARRAY_FREE(allocator, memory->queue);
  ARRAY_FREE(allocator, memory->convoy);
  ARRAY_FREE(allocator, memory->nearby);
  ARRAY_FREE(allocator, memory->trail);
  ARRAY_FREE(allocator, memory->pushes);
  ARRAY_FREE(allocator, memory->passengers);
  ARRAY_FREE(allocator, memory->members);
  constraints_free(&memory->constraints, allocator);
  ARRAY_FREE(allocator, memory->load_hits);
  ARRAY_FREE(allocator, memory->push_hits);
  ARRAY_FREE(allocator, memory->moved);
  ARRAY_FREE(allocator, memory->spare_displacements);
}

#endif
