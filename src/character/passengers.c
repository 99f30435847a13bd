// The solid is put in its new place, and each mover is first taken along as if it were glued to it.
// A rider stays there. Any other goes back toward where it was, as far as the solid lets it, so no
// speed can pass through it. Only then does the mover make that way for real, against the solids,
// and with the other movers that it pushes and carries.
#include "character/passengers.h"

#include "character/convoy.h"
#include "character/heap.h"
#include "character/jams.h"
#include "character/making_room.h"
#include "character/riders.h"
#include "character/stride.h"
#include "move/stages/settle.h"
#include "move/stages/stop.h"
#include "move/stages/trip.h"

// A turn is made in pieces of at most this angle, each of which is nearly straight.
#define TURN_PIECE 0.0625
// A slide leaves a curve by its tangent, so it takes a few to go round one.
#define CURVE_SLIDES 3
// In a call that has taken long, a heap gets only this many steps, which are enough for a short
// way.
#define HURRIED_ROUNDS 3

// One piece of the solid's way.
typedef struct {
  Vec from, to;
  double turn;
  Vec rotation, so_far; // by this piece; by all up to its end
} Shift;

// The shorter way round, so that an angle which wraps is no whole turn.
static double shorter_turn(double turn) {
  if (fabs(turn) <= HALF_TURN * (1 + SAME_ANGLE)) return turn;
  return turn - 2 * HALF_TURN * floor(turn / (2 * HALF_TURN) + 0.5);
}

Route route_of(Body *solid, Vec position, double angle, bool carries) {
  const Shape *shape = &solid->shape;
  Vec delta = vec_sub(position, shape->position);
  double turn = shorter_turn(angle - shape->angle), arm = 0;
  Bounds bounds = shape_bounds(shape);
  FOR_DESCENDANTS(part, solid) {
    if (!body_is_intangible(part)) bounds = bounds_join(bounds, shape_bounds(&part->shape));
  }
  if (turn != 0) {
    Bounds about = bounds_shift(bounds, vec_negate(shape->position));
    arm = vec_length((Vec){greater(-about.min.x, about.max.x), greater(-about.min.y, about.max.y)});
  }
  bounds = bounds_sweep(bounds_grow(bounds, arm * lesser(fabs(turn), 2)), delta);
  return (Route){.from = pose_of(solid),
                 .to = {solid, position, angle},
                 .turn = turn,
                 .length = vec_length(delta) + arm * fabs(turn),
                 .reach = bounds_grow(bounds, SEARCH_MARGIN * bounds_magnitude(bounds)),
                 .carries = carries};
}

static Vec route_delta(const Route *route) {
  return vec_sub(route->to.position, route->from.position);
}

Pose route_pose(const Route *route, double distance) {
  if (distance >= route->length) return route->to;
  // Dividing first keeps whole numbers whole on a straight, upright way.
  Vec delta = route_delta(route), unit = {delta.x / route->length, delta.y / route->length};
  return (Pose){route->to.body, vec_step(route->from.position, unit, distance),
                route->from.angle + route->turn * (distance / route->length)};
}

static int piece_count(double turn) { return (int)greater(ceil(fabs(turn) / TURN_PIECE), 1); }

// It starts as one that does not ride.
static void add_passenger(Loads *loads, uint32_t place) {
  if (place == NO_LOAD) return;
  const Shape *shape = &load_at(loads, place)->body->shape;
  Vec centre = vec_sub(bounds_centre(shape_bounds(shape)), shape->position);
  Passenger passenger = {.load = place, .footing = {VEC_ZERO, centre}, .was_clear = true};
  load_at(loads, place)->is_passenger =
      CALL_PUSH(loads->call, loads->memory->passengers, passenger);
}

void passengers_find(Loads *loads, const Route *route) {
  PushMemory *memory = loads->memory;
  memory->passengers.count = 0;
  if (layers_are_none(loads->solid->layers)) return;
  loads_find_nearby(loads, loads->solid->movers->layers, route->reach, route_delta(route));
  for (uint32_t i = 0; i < memory->nearby.count; i++) {
    Body *body = memory->nearby.items[i].body;
    if (loads_is_mover(loads, body)) add_passenger(loads, loads_add(loads, body, filter_of_all()));
  }
}

static bool begin_mover(Mover *mover, Loads *loads, uint32_t place, View view) {
  loads_view_load(loads, place, view);
  return mover_init(mover, loads->call, loads->moves, load_at(loads, place)->body);
}

static Vec carried_point(const Shift *shift, Vec point) {
  if (shift->turn == 0) return vec_add(point, vec_sub(shift->to, shift->from));
  return vec_add(shift->to, rotate(vec_sub(point, shift->from), shift->rotation));
}

static void examine_passenger(Loads *loads, const Route *route, Passenger *passenger,
                              const Shift *shift) {
  Mover mover;
  if (!begin_mover(&mover, loads, passenger->load, VIEW_WITH_SOLID)) return;
  Gait any_gait = gait_of(VEC_UP, 0);
  Contacts contacts =
      loads->gait ? riders_contacts(&mover, loads->gait) : stride_contacts(&mover, &any_gait);
  FOR_OBSTACLES(obstacle, &mover) {
    if (obstacle->is_touched && solid_has_part(loads->solid, obstacle->body))
      passenger->was_clear &= obstacle_proximity(obstacle, mover.position).gap >=
                              -ROUNDING * obstacle_scale(obstacle, mover.position);
  }
  passenger->footing = (Stance){VEC_ZERO, mover.centre};
  if (!route->carries || !passenger->was_clear) return;
  Vec centre = mover_centre(&mover, mover.position);
  passenger->footing = riders_footing(loads, &mover, contacts, loads->solid->body,
                                      vec_sub(carried_point(shift, centre), centre));
}

static bool is_riding(const Passenger *passenger) {
  return !vec_is_zero(passenger->footing.normal);
}

static void join_convoy(Loads *loads, uint32_t place) {
  Load *load = load_at(loads, place);
  if (!load->rides_solid) CALL_PUSH(loads->call, loads->memory->convoy, place);
  load->rides_solid = load->is_moving = true;
}

void passengers_examine(Loads *loads, const Route *route) {
  PushMemory *memory = loads->memory;
  int pieces = piece_count(route->turn);
  Shift first = {.from = route->from.position,
                 .to = route_pose(route, route->length / pieces).position,
                 .turn = route->turn / pieces,
                 .rotation = rotation_of(route->turn / pieces)};
  for (uint32_t i = 0; i < memory->passengers.count; i++)
    examine_passenger(loads, route, &memory->passengers.items[i], &first);
  // Storey by storey, so that a plank on two stacks is seen to have no still support.
  memory->convoy.count = 0;
  for (uint32_t i = 0; i < memory->passengers.count; i++) {
    if (!is_riding(&memory->passengers.items[i])) continue;
    load_at(loads, memory->passengers.items[i].load)->support = loads->solid->body;
    join_convoy(loads, memory->passengers.items[i].load);
  }
  for (uint32_t i = 0; i < memory->convoy.count; i++) {
    uint32_t known_riders = memory->riders.count;
    riders_list(loads, memory->convoy.items[i], route_delta(route));
    for (uint32_t nth = known_riders; nth < memory->riders.count; nth++)
      join_convoy(loads, memory->riders.items[nth]);
  }
}

static Vec slide_on_solid(Mover *mover, Vec from, Vec to) {
  mover_restart(mover, from);
  trip_run(mover, to, VEC_ZERO);
  return mover->position;
}

// Where the solid alone would leave the mover.
static NEVER_INLINE Vec place_by_solid(Loads *loads, const Passenger *passenger,
                                       const Shift *shift) {
  Mover mover;
  Vec at = load_at(loads, passenger->load)->body->shape.position;
  if (!begin_mover(&mover, loads, passenger->load, VIEW_SOLID_ALONE)) return at;
  const Body *solid = loads->solid->body;
  Vec from = passenger->from, foot = vec_add(from, passenger->footing.foot);
  Vec glued = shift->turn == 0 ? carried_point(shift, from)
                               : vec_add(from, vec_sub(carried_point(shift, foot), foot));
  // The mover does not turn, so a turn sinks its corners into the solid, or lifts them off it.
  double slack = fabs(shift->turn) * mover_size(&mover) +
                 greater(4 * ROUNDING * mover_magnitude(&mover, glued), body_rounding(solid));
  if (is_riding(passenger)) {
    Vec normal = rotate(passenger->footing.normal, shift->so_far);
    mover_restart(&mover, vec_step(glued, normal, slack));
    if (is_clear_at(&mover, mover.position) &&
        stride_press(&mover, loads->gait, vec_scale(normal, -2 * slack)))
      return mover.position;
    return slide_on_solid(&mover, glued, glued);
  }
  Vec side = passenger->was_clear && shift->turn != 0 ? body_one_way(solid) : VEC_ZERO;
  return slide_on_solid(&mover, vec_step(glued, side, slack), at);
}

static bool rests_on_face(Mover *mover) {
  Contacts contacts = stop_contacts(mover, VEC_ZERO, INFINITY);
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (!contact->is_curved) return true;
  return false;
}

// The face before still counts, as in a notch each of two faces would send it into the other.
static void demand_lack(Loads *loads, Passenger *passenger, Vec at, bool is_curved) {
  Vec normal = vec_unit_or(passenger->lack, VEC_UP);
  heap_demand(loads, passenger->load, normal, vec_length(passenger->lack), is_curved);
  if (!vec_is_zero(passenger->last_face) && vec_dot(passenger->last_face, normal) < 1 - TIE)
    heap_demand(loads, passenger->load, passenger->last_face,
                vec_dot(vec_sub(passenger->on_last_face, at), passenger->last_face), false);
  passenger->last_face = is_curved ? VEC_ZERO : normal;
  passenger->on_last_face = vec_add(at, passenger->lack);
}

// Goes from where the solid wants a passenger toward where that is, and asks the heap for what is
// left of the way. Returns false if it is clear of the solid. That way may lead off the face that
// struck it, which a wall would have prevented, so it is first asked to get past that face's line.
static NEVER_INLINE bool demand_room(Loads *loads, Passenger *passenger) {
  Mover mover;
  Vec at = load_at(loads, passenger->load)->body->shape.position;
  if (vec_equal(at, passenger->wanted) ||
      !begin_mover(&mover, loads, passenger->load, VIEW_SOLID_ALONE))
    return false;
  double behind = vec_dot(vec_sub(passenger->struck_to, at), passenger->struck);
  if (!vec_is_zero(passenger->struck) && behind <= ROUNDING * mover_magnitude(&mover, at)) {
    passenger->wanted = passenger->struck_to;
    passenger->struck = VEC_ZERO;
  }
  bool is_curved = true;
  for (int slide = 0; slide < CURVE_SLIDES && is_curved && !vec_equal(passenger->wanted, at);
       slide++) {
    passenger->wanted = slide_on_solid(&mover, passenger->wanted, at);
    is_curved = !rests_on_face(&mover);
  }
  passenger->lack = vec_sub(passenger->wanted, at);
  double lack = vec_length(passenger->lack),
         scale = greater(mover.stop_scale, mover_magnitude(&mover, at));
  // Nothing carries its riders after a shift of rounding, so it must see them.
  load_at(loads, passenger->load)->held_turn = loads->turn;
  if (lack <= TOUCHING * scale) {
    loads_settle(loads, passenger->load, VIEW_WITH_SOLID);
    return false;
  }
  if (lack <= ROUNDING * scale && loads_settle(loads, passenger->load, VIEW_WITH_SOLID))
    return false;
  if (!vec_is_zero(passenger->struck)) passenger->lack = vec_scale(passenger->struck, behind);
  demand_lack(loads, passenger, at, is_curved);
  return true;
}

static void note_crush(const Route *route, const Passenger *passenger, const Shift *shift,
                       Run *run) {
  Vec direction = vec_unit_or(passenger->lack, VEC_UP);
  // A solid that has a mover stuck in it from the start may draw back.
  Vec foot = vec_add(passenger->from, passenger->footing.foot);
  double toward = vec_dot(vec_sub(carried_point(shift, foot), foot), direction);
  run->is_blocked |= passenger->was_clear || toward > 0;
  bool is_straight = route->turn == 0 && toward > 0;
  double closing = vec_dot(route_delta(route), direction) / route->length;
  run->overrun =
      greater(run->overrun, is_straight ? vec_length(passenger->lack) / closing : INFINITY);
}

// The passengers that are still in the solid get out of it together. All that jam are crushed, and
// stay on their own side of the walls.
static void squeeze_out(Loads *loads, const Route *route, const Shift *shift, Run *run) {
  Passenger *first = loads->memory->passengers.items,
            *end = first + loads->memory->passengers.count;
  for (int round = 0; loads->call->status == STATUS_OK; round++) {
    bool has_demand = false;
    loads->turn++;
    heap_begin(loads);
    for (Passenger *passenger = first; passenger < end; passenger++) {
      if (!load_at(loads, passenger->load)->ignores_solid) continue;
      has_demand |= load_at(loads, passenger->load)->ignores_solid = demand_room(loads, passenger);
    }
    if (!has_demand) break;
    bool gives_up = round >= (heap_is_overworked(loads) ? HURRIED_ROUNDS : HEAP_ROUNDS);
    if (!gives_up && heap_give_way(loads)) continue;
    for (Passenger *passenger = first; passenger < end; passenger++) {
      Load *load = load_at(loads, passenger->load);
      if (!load->ignores_solid || (!gives_up && load->jam_turn != loads->turn)) continue;
      load_note_jam(loads, passenger->load, vec_unit_or(passenger->lack, VEC_UP));
      load->ignores_solid = false;
      note_crush(route, passenger, shift, run);
    }
    for (uint32_t place = 0; place < loads->memory->loads.count; place++)
      load_at(loads, place)->is_crushed |= load_at(loads, place)->jam_turn == loads->turn;
  }
  carry_left_riders(loads);
}

// Returns whether it has got clear of the solid.
static bool shift_passenger(Loads *loads, Passenger *passenger, const Shift *shift) {
  uint32_t place = passenger->load;
  const Body *body = load_at(loads, place)->body;
  if (!load_at(loads, place)->is_crushed) {
    passenger->wanted = place_by_solid(loads, passenger, shift);
    passenger->last_face = VEC_ZERO;
    passenger->struck_to = passenger->wanted;
    passenger->struck =
        is_riding(passenger)
            ? VEC_ZERO
            : vec_unit_or(vec_sub(passenger->wanted, body->shape.position), VEC_ZERO);
    if (!vec_equal(passenger->wanted, body->shape.position) &&
        (is_riding(passenger) || !loads->has_met_heap))
      push_load(loads, place, passenger->wanted);
    if (!vec_equal(passenger->wanted, body->shape.position)) return false;
  }
  load_at(loads, place)->ignores_solid = false;
  return true;
}

static void begin_piece(Loads *loads, const Route *route) {
  PushMemory *memory = loads->memory;
  // A mover may have been pushed into the solid's way.
  for (uint32_t place = 0; place < memory->loads.count; place++) {
    const Load *load = load_at(loads, place);
    if (!load->is_passenger && bounds_meet(shape_bounds(&load->body->shape), route->reach) &&
        loads_is_mover(loads, load->body))
      add_passenger(loads, place);
  }
  for (uint32_t i = 0; i < memory->passengers.count; i++) {
    Load *load = load_at(loads, memory->passengers.items[i].load);
    memory->passengers.items[i].from = load->body->shape.position;
    load->ignores_solid = true;
  }
}

// How far the solid has turned at a distance along its route.
static double route_turn(const Route *route, double distance) {
  return distance < route->length ? route->turn * (distance / route->length) : route->turn;
}

Run passengers_run(Loads *loads, const Route *route, double from, double to) {
  double turned = from > 0 ? route_turn(route, from) : 0, turn = route_turn(route, to) - turned;
  int pieces = piece_count(turn);
  Shift shift = {
      .turn = turn / pieces, .rotation = rotation_of(turn / pieces), .so_far = rotation_of(turned)};
  Run run = {0};
  for (int piece = 1; piece <= pieces; piece++) {
    begin_piece(loads, route);
    Passenger *passengers = loads->memory->passengers.items;
    uint32_t count = loads->memory->passengers.count;
    Pose pose = route_pose(route, piece == pieces ? to : from + (to - from) * piece / pieces);
    shift.from = pose.body->shape.position;
    shift.to = pose.position;
    shift.so_far = rotate(shift.so_far, shift.rotation);
    pose_take(pose);
    bool is_convoy = route->turn == 0 && convoy_move(loads, vec_sub(shift.to, shift.from));
    bool are_clear = true;
    // Riders go first, or a fast lift would scoop up what they carry.
    for (uint32_t i = 0; i < count; i++) {
      Load *load = load_at(loads, passengers[i].load);
      if (is_convoy && load->rides_solid)
        load->ignores_solid = false;
      else if (is_riding(&passengers[i]))
        are_clear &= shift_passenger(loads, &passengers[i], &shift);
    }
    // Of the others the nearest does, and takes its whole row along.
    for (uint32_t i = count; i-- > 0;)
      if (load_at(loads, passengers[i].load)->ignores_solid && !is_riding(&passengers[i]))
        are_clear &= shift_passenger(loads, &passengers[i], &shift);
    if (!are_clear) squeeze_out(loads, route, &shift, &run);
  }
  return run;
}
