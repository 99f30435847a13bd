// The solid is put in its new place, and each mover is first taken along as if it were glued to it.
// A rider stays there. Any other goes back toward where it was, as far as the solid lets it, so no
// speed can pass through it. Only then does the mover make that way for real, against the solids.
#include "character/platform.h"

#include "character/stride.h"
#include "move/fast/square.h"
#include "move/stages/escape.h"
#include "move/stages/gather.h"
#include "move/stages/settle.h"
#include "move/stages/trip.h"
#include "world/body.h"

#include <stdlib.h>

// A turn is made in pieces of at most this angle, each of which is nearly straight.
#define TURN_PIECE 0.0625
// A mover between the solid and a wall goes to and fro this often to find its way along the wedge.
#define WEDGE_ROUNDS 64
// It is crushed once a round leaves more than this share of the way between the two.
#define NO_PROGRESS 0.99

// One piece of the solid's way.
typedef struct {
  Vec from, to;
  double turn;
  Vec rotation, so_far; // by this piece; by all up to its end
} Shift;

// The shorter way round, so that an angle which wraps is no whole turn.
static double turn_of(const PlatformMove *move) {
  double turn = move->angle - move->body->shape.angle;
  if (fabs(turn) <= HALF_TURN * (1 + SAME_ANGLE)) return turn;
  return turn - 2 * HALF_TURN * floor(turn / (2 * HALF_TURN) + 0.5);
}

static Bounds swept_bounds(const PlatformMove *move) {
  const Shape *shape = &move->body->shape;
  Bounds bounds = shape_bounds(shape), about = bounds_shift(bounds, vec_negate(shape->position));
  double arm =
      vec_length((Vec){greater(-about.min.x, about.max.x), greater(-about.min.y, about.max.y)});
  bounds = bounds_sweep(bounds_grow(bounds, arm * lesser(fabs(turn_of(move)), 2)),
                        vec_sub(move->position, shape->position));
  return bounds_grow(bounds, SEARCH_MARGIN * bounds_magnitude(bounds));
}

// Those ahead go first, so that they are out of the way of those behind.
static int compare_passengers(const void *first, const void *second) {
  const Passenger *a = first, *b = second;
  if (a->lead != b->lead) return a->lead > b->lead ? -1 : 1;
  return (a->body->serial > b->body->serial) - (a->body->serial < b->body->serial);
}

Status platform_find_movers(Call *call, MoveMemory *memory, const PlatformMove *move) {
  Bounds reach = swept_bounds(move);
  Vec delta = vec_sub(move->position, move->body->shape.position);
  memory->passengers.count = 0;
  LayerSet layers = call_layers(call);
  if (!call_forget_visits(call)) return call->status;
  for (Layer *layer; (layer = call_next_layer(call, &layers));) {
    const Ids *candidates = call_candidates(call, layer, extent_of_bounds(reach));
    for (uint32_t i = 0; i < candidates->count; i++) {
      Body *body = layer->bodies.items[candidates->items[i]];
      Bounds bounds = shape_bounds(&body->shape);
      if (body == move->body || !shape_can_move(&body->shape) || !bounds_meet(bounds, reach) ||
          !call_visit(call, body) || call_response(call, body) == RESPONSE_NONE)
        continue;
      Passenger passenger = {.body = body,
                             .start = body->shape.position,
                             .lead = vec_dot(bounds_centre(bounds), delta)};
      CALL_PUSH(call, memory->passengers, passenger);
    }
  }
  if (memory->passengers.count > 1)
    qsort(memory->passengers.items, memory->passengers.count, sizeof(Passenger),
          compare_passengers);
  return call_finish(call);
}

static bool begin_mover(Mover *mover, Call *call, MoveMemory *memory, const PlatformMove *move,
                        const Passenger *passenger) {
  if (!mover_init(mover, call, memory, passenger->body)) return false;
  mover->platform = move->body;
  mover->takes_rejected = move->takes_rest && call->filter->kind == FILTER_VERDICTS;
  return true;
}

static Vec carried_point(const Shift *shift, Vec point) {
  if (shift->turn == 0) return vec_add(point, vec_sub(shift->to, shift->from));
  return vec_add(shift->to, rotate(vec_sub(point, shift->from), shift->rotation));
}

// A mover on two solids is carried by one: by the first to rise, by the last to sink, and otherwise
// by its ground.
static bool is_carried(bool is_ground, bool has_other, double rise, double tolerance) {
  return !has_other || rise > tolerance || (is_ground && rise >= -tolerance);
}

// The middle of what the mover rests on a body with. For a round foot that is its centre.
static Vec middle_of_sole(const Mover *mover, Contacts contacts, const Body *body) {
  Bounds sole = BOUNDS_EMPTY;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface || contact->obstacle->body != body) continue;
    Convex core = contact->obstacle->limb->convex;
    core.radius = 0;
    Stretch front =
        convex_front(&core, vec_negate(contact->surface->normal), ROUNDING * mover->stop_scale);
    sole = bounds_join(sole, bounds_between(front.from, front.to));
  }
  return bounds_centre(sole);
}

// Looks at a mover before the solid moves.
static void examine_passenger(Mover *mover, const PlatformMove *move, Passenger *passenger,
                              const Shift *whole) {
  mover->platform_use = PLATFORM_INCLUDED;
  Contacts contacts = stride_contacts(mover, &move->gait);
  passenger->was_clear = true;
  passenger->foot = mover->centre;
  FOR_OBSTACLES(obstacle, mover) {
    if (obstacle->body == move->body && obstacle->is_touched)
      passenger->was_clear &= obstacle_proximity(obstacle, mover->position).gap >=
                              -ROUNDING * obstacle_scale(obstacle, mover->position);
  }
  Vec centre = mover_centre(mover, mover->position),
      delta = vec_sub(carried_point(whole, centre), centre);
  const Contact *ground = ground_find(mover, &move->gait, contacts, vec_length(delta)), *own = NULL;
  bool has_other = false;
  for (const Contact *contact = contacts.first; ground && contact < contacts.end; contact++) {
    if (contact->surface && contact->obstacle->body == move->body) own = contact;
    has_other |= contact->surface && contact->obstacle->body != move->body;
  }
  if (move->carries && own && passenger->was_clear &&
      is_carried(ground->obstacle->body == move->body, has_other,
                 vec_dot(delta, own->surface->normal), ROUNDING * mover->stop_scale)) {
    passenger->standing = own->surface->normal;
    passenger->foot = middle_of_sole(mover, contacts, move->body);
  }
}

static Vec slide(Mover *mover, int platform_use, Vec from, Vec to) {
  mover->platform_use = platform_use;
  mover_restart(mover, from);
  trip_run(mover, to, VEC_ZERO);
  mover->call->hits->count = 0;
  return mover->position;
}

// Where the solid alone would leave the mover.
static Vec place_by_solid(Mover *mover, const PlatformMove *move, const Passenger *passenger,
                          const Shift *shift) {
  Vec at = passenger->body->shape.position, foot = vec_add(at, passenger->foot);
  Vec glued = shift->turn == 0 ? carried_point(shift, at)
                               : vec_add(at, vec_sub(carried_point(shift, foot), foot));
  // The mover does not turn, so a turn sinks its corners into the solid, or lifts them off it.
  double slack = fabs(shift->turn) * mover_size(mover) +
                 4 * ROUNDING *
                     greater(mover_magnitude(mover, glued),
                             bounds_magnitude(shape_bounds(&move->body->shape)));
  if (!vec_is_zero(passenger->standing)) {
    Vec normal = rotate(passenger->standing, shift->so_far);
    mover->platform_use = PLATFORM_ALONE;
    mover_restart(mover, vec_step(glued, normal, slack));
    if (is_clear_at(mover, mover->position) &&
        stride_press(mover, &move->gait, vec_scale(normal, -2 * slack)))
      return mover->position;
    return slide(mover, PLATFORM_ALONE, glued, glued);
  }
  Vec side = passenger->was_clear && shift->turn != 0 ? body_one_way(move->body) : VEC_ZERO;
  return slide(mover, PLATFORM_ALONE, vec_step(glued, side, slack), at);
}

// Returns false if the mover has nowhere to go. Either way, `at` ends on its side of the solids.
static bool make_way(Mover *mover, Vec *at, Vec wanted) {
  double apart = INFINITY;
  for (int round = 0; round < WEDGE_ROUNDS; round++) {
    *at = slide(mover, PLATFORM_LEFT_OUT, *at, wanted);
    if (vec_equal(*at, wanted)) return true;
    double tolerance = ROUNDING * greater(mover->stop_scale, mover_magnitude(mover, *at));
    wanted = slide(mover, PLATFORM_ALONE, wanted, *at);
    double now = vec_length(vec_sub(wanted, *at));
    if (now > tolerance && now > NO_PROGRESS * apart) return false;
    // So near, the place where the two sides of the wedge both let it be is the nearest free one.
    if (now <= tolerance || (round > 0 && now <= mover_size(mover) / WEDGE_ROUNDS)) {
      mover->platform_use = PLATFORM_INCLUDED;
      mover_restart(mover, *at);
      bool is_free = settle(mover, at, *at);
      if (!is_free && (is_free = escape_on_own_side(mover))) *at = mover->position;
      return is_free || now <= tolerance;
    }
    apart = now;
  }
  return false;
}

static void shift_passenger(Call *call, MoveMemory *memory, const PlatformMove *move,
                            Passenger *passenger, const Shift *shift) {
  Mover mover;
  if (passenger->is_crushed || !begin_mover(&mover, call, memory, move, passenger)) return;
  Vec at = mover.position, wanted = place_by_solid(&mover, move, passenger, shift);
  if (vec_equal(wanted, at)) return;
  passenger->is_crushed = !make_way(&mover, &at, wanted);
  if (call->status == STATUS_OK) body_set_position(passenger->body, at);
}

static void pose(Body *body, Vec position, double angle) {
  if (angle != body->shape.angle) body_set_angle(body, angle);
  if (!vec_equal(position, body->shape.position)) body_set_position(body, position);
}

static NEVER_INLINE void move_by_stages(Call *call, MoveMemory *memory, const PlatformMove *move) {
  Body *body = move->body;
  Passenger *first = memory->passengers.items, *end = first + memory->passengers.count;
  Vec origin = body->shape.position, delta = vec_sub(move->position, origin);
  double angle = body->shape.angle, turn = turn_of(move),
         pieces = greater(ceil(fabs(turn) / TURN_PIECE), 1);
  Shift shift = {origin,
                 vec_step(origin, delta, 1 / pieces),
                 turn / pieces,
                 rotation_of(turn / pieces),
                 {1, 0}};
  for (Passenger *passenger = first; passenger < end; passenger++) {
    Mover mover;
    if (begin_mover(&mover, call, memory, move, passenger))
      examine_passenger(&mover, move, passenger, &shift);
  }
  for (int piece = 1; piece <= pieces; piece++) {
    bool is_last = piece == pieces;
    shift.from = body->shape.position;
    shift.to = is_last ? move->position : vec_step(origin, delta, piece / pieces);
    shift.so_far = rotate(shift.so_far, shift.rotation);
    pose(body, shift.to, is_last ? move->angle : angle + turn * (piece / pieces));
    for (Passenger *passenger = first; passenger < end; passenger++)
      shift_passenger(call, memory, move, passenger, &shift);
  }
}

// The fast path: a box that does not turn takes along its one square rider, which is near nothing
// else. Returns whether this is such a move.
static bool carry_squarely(Call *call, const PlatformMove *move, Body *rider) {
  const Shape *solid = &move->body->shape;
  Vec delta = vec_sub(move->position, solid->position), at = rider->shape.position, held;
  Square square;
  if (!move->carries || !shape_is_box(solid) || move->angle != solid->angle ||
      !vec_equal(move->gait.up, VEC_UP) ||
      (move->takes_rest && call->filter->kind == FILTER_VERDICTS) ||
      (!vec_is_zero(move->body->one_way) && !vec_equal(body_one_way(move->body), VEC_UP)) ||
      !square_gather(&square, call, rider, delta, move->body) || square.count)
    return false;
  square_add_box(&square, move->body);
  if (!square_press(&square, at, (Vec){0, 2 * square.margin}, &held) || held.y >= 0) return false;
  Vec origin = solid->position, end = vec_add(at, delta);
  body_set_position(move->body, move->position);
  square.count = 0;
  square_add_box(&square, move->body);
  end.y = square.blocks->bounds.min.y - square.core.max.y - square.radius;
  bool is_flush = square_passes(&square, end, end) && vec_within_limit(end);
  body_set_position(is_flush ? rider : move->body, is_flush ? end : origin);
  return is_flush;
}

Status platform_move(Call *call, MoveMemory *memory, const PlatformMove *move) {
  Body *body = move->body;
  Vec origin = body->shape.position;
  double angle = body->shape.angle;
  uint32_t count = memory->passengers.count;
  Passenger *passengers = memory->passengers.items;
  if (count == 0)
    pose(body, move->position, move->angle);
  else if (count > 1 || !carry_squarely(call, move, passengers->body))
    move_by_stages(call, memory, move);

  call->found->count = 0;
  for (uint32_t i = 0; i < count; i++)
    if (passengers[i].is_crushed) CALL_PUSH(call, *call->found, body_rank(passengers[i].body));
  call_sort_ranks(call, call->found);
  if (call_finish(call) == STATUS_OK && !(move->spares && call->found->count)) return STATUS_OK;
  pose(body, origin, angle);
  for (uint32_t i = 0; i < count; i++)
    pose(passengers[i].body, passengers[i].start, passengers[i].body->shape.angle);
  return call->status;
}
