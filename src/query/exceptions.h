// The bodies that a filter leaves out by name. They are marked by handle, so that a long list costs
// no more to look through than a short one.
#ifndef CAROM_QUERY_EXCEPTIONS_H
#define CAROM_QUERY_EXCEPTIONS_H

#include "world/world.h"

// All zero at first.
typedef struct {
  Keys marks;          // by handle: the last list that had the body
  uint64_t list;       // the number of the present one, from 1
  uint64_t membership; // the world's when it was begun
} Exceptions;

// Changes whenever a handle may come to stand for another body.
static inline uint64_t world_membership(const World *world) {
  return world->next_serial + world->removals;
}

// Returns the new list's number.
static inline uint64_t exceptions_begin(Exceptions *exceptions, const World *world) {
  exceptions->membership = world_membership(world);
  return ++exceptions->list;
}

static inline bool exceptions_are_current(const Exceptions *exceptions, const World *world,
                                          uint64_t list) {
  return exceptions->list == list && exceptions->membership == world_membership(world);
}

// The body may be in any world, or none. False if there was no memory.
static inline bool exceptions_add(Exceptions *exceptions, World *world, const Body *body) {
  if (body_world(body) != world) return true;
  Keys *marks = &exceptions->marks;
  if (!ARRAY_RESERVE(&world->workspace.allocator, *marks, world->bodies.count)) return false;
  while (marks->count < world->bodies.count) marks->items[marks->count++] = 0;
  marks->items[body->handle] = exceptions->list;
  return true;
}

static inline bool exceptions_have(const Exceptions *exceptions, uint32_t handle) {
  return handle < exceptions->marks.count && exceptions->marks.items[handle] == exceptions->list;
}

#endif
