#include "store/states.h"

#define WHOLE_PAGE (((uint64_t)1 << STATES_PER_PAGE) - 1)
#define POSITION_IN_STATE (offsetof(Body, shape.position) - BODY_STATE_AT)

// A bit for each handle of the page that is dirty and exists.
static uint64_t dirty_in_page(const World *world, const DirtySet *set, uint32_t first) {
  if (first >= world->bodies.count) return 0;
  uint32_t left = world->bodies.count - first;
  return dirty_run(set, first) & (left < STATES_PER_PAGE ? ((uint64_t)1 << left) - 1 : WHOLE_PAGE);
}

ALWAYS_INLINE void prefetch_two(Body *const *bodies, uint32_t handle, uint32_t count, size_t first,
                                size_t second) {
  if (handle + BODY_PREFETCH_DISTANCE >= count || !bodies[handle + BODY_PREFETCH_DISTANCE]) return;
  __builtin_prefetch((const char *)bodies[handle + BODY_PREFETCH_DISTANCE] + first);
  __builtin_prefetch((const char *)bodies[handle + BODY_PREFETCH_DISTANCE] + second);
}

void positions_save(const World *world, uint32_t first, const PositionPage *former,
                    PositionPage *page) {
  Body *const *bodies = world->bodies.items;
  uint32_t count = world->bodies.count;
  uint64_t dirty = dirty_in_page(world, &world->dirty.positions, first);
  if (former && dirty != WHOLE_PAGE) *page = *former;
  for (; dirty; dirty &= dirty - 1) {
    uint32_t nth = (uint32_t)__builtin_ctzll(dirty);
    prefetch_two(bodies, first + nth, count, offsetof(Body, shape.position.x),
                 offsetof(Body, shape.position.y));
    if (bodies[first + nth]) page->positions[nth] = bodies[first + nth]->shape.position;
  }
}

void states_save(const World *world, uint32_t first, const StatePage *former, StatePage *page) {
  Body *const *bodies = world->bodies.items;
  uint32_t count = world->bodies.count;
  uint64_t dirty = dirty_in_page(world, &world->dirty.states, first);
  if (former && dirty != WHOLE_PAGE) *page = *former;
  for (; dirty; dirty &= dirty - 1) {
    uint32_t nth = (uint32_t)__builtin_ctzll(dirty);
    prefetch_two(bodies, first + nth, count, sizeof(Body) / 2, sizeof(Body) - 1);
    if (bodies[first + nth]) page->states[nth] = *body_state(bodies[first + nth]);
  }
}

bool body_is_at(const Body *body, const Vec *position) {
  // Compared as bits, so that a restore tells 0 from -0.
  const unsigned char *bytes = (const unsigned char *)position;
  return memcmp(body_state(body)->bytes + POSITION_IN_STATE, bytes, sizeof *position) == 0;
}

static BodyState state_at(const BodyState *state, const Vec *position) {
  BodyState moved = *state;
  memcpy(moved.bytes + POSITION_IN_STATE, position, sizeof *position);
  return moved;
}

bool body_is_in_state(const Body *body, const BodyState *state) {
  BodyState here = state_at(state, &body->shape.position);
  return memcmp(body_state(body), &here, sizeof here) == 0;
}

// A restore marks whole pages dirty, so bodies that already match are skipped to spare the index.
void states_load(World *world, uint32_t first, const PositionPage *positions,
                 const StatePage *states) {
  Body *const *bodies = world->bodies.items;
  uint32_t count = world->bodies.count;
  uint64_t dirty = dirty_in_page(world, &world->dirty.positions, first);
  uint64_t dirty_states = dirty_run(&world->dirty.states, first);
  uint64_t dirty_forms = dirty_run(&world->dirty.forms, first);
  for (; dirty; dirty &= dirty - 1) {
    uint32_t nth = (uint32_t)__builtin_ctzll(dirty);
    prefetch_two(bodies, first + nth, count, 0, offsetof(Body, shape.form));
    Body *body = bodies[first + nth];
    if (!body) continue;
    const Vec *position = &positions->positions[nth];
    if (dirty_states >> nth & 1 &&
        (dirty_forms >> nth & 1 || !body_is_in_state(body, &states->states[nth]))) {
      BodyState state = state_at(&states->states[nth], position);
      body_set_state(body, &state);
    } else if (!body_is_at(body, position)) {
      if (body->attachment)
        body_set_position_alone(body, *position);
      else
        body_set_position(body, *position);
    }
  }
}
