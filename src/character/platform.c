// The solid first runs its whole route. If that crushes a mover, the run is undone and made again:
// with movers shifted round the corners that catch them, or else only as far as it crushes nobody.
#include "character/platform.h"

#include "base/sort.h"
#include "character/fast_loads.h"
#include "character/heap.h"
#include "character/making_room.h"
#include "character/passengers.h"
#include "geometry/collide/overlap.h"
#include "move/move.h"

// Where faces are not flat, a solid stops within this share of the size of the mover in its way.
#define STOP_PRECISION 0x1p-10
// That is never less than this share of its route, which limits the search.
#define LEAST_STOP_STEP 0x1p-24
// After this many runs it stays where it has got to.
#define RUN_LIMIT 96
// At most this many movers are tried for a way round a corner.
#define SLIP_LIMIT 16

typedef struct {
  Loads loads;
  Route route;
  Placement offset;   // of a solid that has a parent
  uint32_t kept_turn; // the last turn of the runs that stand
} Drive;

static void put_solid_back(const Drive *drive) {
  Body *solid = drive->route.from.body;
  if (body_parent(solid))
    body_set_offset(solid, &drive->offset);
  else
    pose_take(drive->route.from);
}

// Shifts a load, and what it carries, without pushing anything. Returns the shift that it made.
static Vec shift_gently(Loads *loads, uint32_t place, Vec shift) {
  const Body *body = load_at(loads, place)->body;
  Vec from = body->shape.position;
  if (vec_is_zero(shift)) return shift;
  slide_load(loads, place, vec_add(from, shift));
  return vec_sub(body->shape.position, from);
}

// Undoes a run, back to where the trail had this count and the solid was at this distance.
static void go_back(Drive *drive, uint32_t trail_count, double distance) {
  Loads *loads = &drive->loads;
  loads_undo(loads, trail_count);
  if (distance > 0)
    pose_take(route_pose(&drive->route, distance));
  else
    put_solid_back(drive);
  for (uint32_t place = 0; place < loads->memory->loads.count; place++) {
    Load *load = load_at(loads, place);
    load->is_crushed = load->was_pushed = load->ignores_solid = false;
    if (load->listed_turn <= drive->kept_turn) continue;
    load->has_riders_listed = false;
    load->rider_count = 0;
  }
}

static Run run_anew(Drive *drive) {
  Loads *loads = &drive->loads;
  go_back(drive, 0, 0);
  for (uint32_t place = 0; place < loads->memory->loads.count; place++) {
    Vec made = shift_gently(loads, place, load_at(loads, place)->aside);
    load_at(loads, place)->aside = made;
  }
  return passengers_run(loads, &drive->route, 0, drive->route.length);
}

// Shifts each crushed mover aside by all of `corner` before a run, and back afterwards as far as it
// can go. Returns whether the solid then gets all the way. The last of a row is tried first.
static bool slip_round_corners(Drive *drive, double corner) {
  Loads *loads = &drive->loads;
  Run run = {.is_blocked = true};
  int tried = 0;
  for (uint32_t place = loads->memory->loads.count; place-- > 0 && run.is_blocked;) {
    if (!load_at(loads, place)->is_crushed || tried++ >= SLIP_LIMIT) continue;
    Vec side = vec_left(load_at(loads, place)->jam_direction);
    double shift = corner + 4 * body_rounding(load_at(loads, place)->body);
    for (int sign = 1; sign >= -1 && load_at(loads, place)->is_crushed; sign -= 2) {
      load_at(loads, place)->aside = vec_scale(side, sign * shift);
      run = run_anew(drive);
    }
    if (load_at(loads, place)->is_crushed) load_at(loads, place)->aside = VEC_ZERO;
  }
  for (uint32_t place = 0; place < loads->memory->loads.count; place++) {
    if (!run.is_blocked) shift_gently(loads, place, vec_negate(load_at(loads, place)->aside));
    load_at(loads, place)->aside = VEC_ZERO;
  }
  return !run.is_blocked;
}

// Adds their ranks to `found`.
static void list_crushed(Loads *loads) {
  for (uint32_t place = 0; place < loads->memory->loads.count; place++)
    if (load_at(loads, place)->is_crushed)
      CALL_PUSH(loads->call, *loads->call->found, body_rank(load_at(loads, place)->body));
}

static double stop_step(const Drive *drive) {
  const Loads *loads = &drive->loads;
  double size = INFINITY, rounding = body_rounding(drive->route.from.body);
  for (uint32_t place = 0; place < loads->memory->loads.count; place++) {
    const Load *load = load_at(loads, place);
    if (load->is_crushed)
      size = lesser(size, vec_magnitude(bounds_size(shape_bounds(&load->body->shape))));
  }
  return greater(greater(STOP_PRECISION * size, LEAST_STOP_STEP * drive->route.length),
                 64 * rounding);
}

// Whether the solid has stopped in a mover, as it may by rounding.
static bool pinches_passenger(const Loads *loads) {
  for (uint32_t i = 0; i < loads->memory->passengers.count; i++) {
    const Body *body = load_at(loads, loads->memory->passengers.items[i].load)->body;
    FOR_FAMILY(part, loads->solid->body) {
      if (!body_is_intangible(part) && shapes_overlap(&body->shape, &part->shape)) return true;
    }
  }
  return false;
}

// Takes the solid as far as it can go, after a run of its whole route was blocked. For flat faces
// the overrun tells how far that is; otherwise the way is halved. Only one small step from the stop
// shows a crush to be real, since a round mover may get out of a slow solid's way and not a fast
// one's. Those are listed whom that step crushes.
static void stop_at_crush(Drive *drive, Run run) {
  Loads *loads = &drive->loads;
  const Route *route = &drive->route;
  double step = stop_step(drive), rounding = body_rounding(route->from.body);
  double done = 0, stride = 0, goal = route->length, blocked_at = goal, guess = goal - run.overrun;
  uint32_t trail_count = 0;
  bool is_last = false;
  for (int runs = 0, clear_runs = 0; loads->call->status == STATUS_OK; runs++) {
    clear_runs = run.is_blocked ? 0 : clear_runs + 1;
    if (run.is_blocked) {
      loads->call->found->count = 0;
      list_crushed(loads);
      go_back(drive, trail_count, done);
      if (goal - done <= 2 * step) return;
      blocked_at = goal;
    } else {
      stride = greater(goal - done, stride / 2);
      done = goal;
      trail_count = loads->memory->trail.count;
      drive->kept_turn = loads->turn;
      if (done == route->length || is_last) break;
    }
    is_last = runs == RUN_LIMIT || (done > step && heap_is_overworked(loads));
    if (runs == 0 && guess > rounding)
      goal = guess;
    else if (runs == 0 || (runs == 1 && done == guess) || is_last)
      goal = lesser(done + step, route->length);
    else if (done >= blocked_at)
      goal = lesser(done + 2 * stride, route->length);
    else if (blocked_at - done <= 2 * step || clear_runs > 2)
      goal = blocked_at;
    else
      goal = (done + blocked_at) / 2;
    run = passengers_run(loads, route, done, goal);
    if (runs == 0 && !run.is_blocked && goal == guess && pinches_passenger(loads)) {
      go_back(drive, 0, 0);
      goal = guess -= rounding / 8;
      run = passengers_run(loads, route, 0, goal);
    }
  }
  loads->call->found->count = 0;
}

static NEVER_INLINE void drive_by_stages(Drive *drive, const PlatformMove *move) {
  Loads *loads = &drive->loads;
  const Route *route = &drive->route;
  passengers_examine(loads, route);
  drive->kept_turn = loads->turn;
  Run run = passengers_run(loads, route, 0, route->length);
  // A run that has guessed at verdicts is made again in any case.
  if (run.is_blocked && !loads->lacks_verdicts && move->corner > 0)
    run = slip_round_corners(drive, move->corner) ? (Run){0} : run_anew(drive);
  if (run.is_blocked && !loads->lacks_verdicts && !move->forces) stop_at_crush(drive, run);
  list_crushed(loads);
  call_sort_ranks(loads->call, loads->call->found);
}

// Once all is back where it was: what each mover crosses on the straight way to its pending place.
static void list_crossings(Loads *loads) {
  Call *call = loads->call;
  Keys *moved = &loads->memory->moved;
  const Poses *pending = &call->buffers->pending;
  moved->count = 0;
  for (uint32_t i = 1; i < pending->count; i++)
    CALL_PUSH(call, *moved, (uint64_t)body_rank(pending->items[i].body) << 32 | i);
  if (!CALL_RESERVE(call, call->buffers->sort_room, moved->count)) return;
  sort_keys(moved->items, call->buffers->sort_room.items, moved->count, 32, 64);
  for (uint32_t i = 0; i < moved->count && call->status == STATUS_OK; i++) {
    const Pose *pose = &pending->items[(uint32_t)moved->items[i]];
    loads_view_load(loads, loads_find(loads, pose->body), VIEW_CROSSED);
    move_trace(call, loads->moves, pose->body, pose->position);
    call_order_hits(call);
    for (uint32_t nth = 0; nth < call->hits->count; nth++) {
      call->hits->items[nth].mover = pose->body->handle;
      CALL_PUSH(call, *loads->final_hits, call->hits->items[nth]);
    }
  }
}

static NEVER_INLINE void postpone_drive(Drive *drive, const PlatformMove *move) {
  Call *call = drive->loads.call;
  CALL_PUSH(call, call->buffers->pending, pose_of(move->solid.body));
  put_solid_back(drive);
  loads_postpone(&drive->loads);
  if (move->wants_hits && call->status == STATUS_OK) list_crossings(&drive->loads);
}

ALWAYS_INLINE void begin_drive(Drive *drive, Call *call, MoveMemory *moves, PushMemory *memory,
                               const PlatformMove *move) {
  Body *solid = move->solid.body;
  loads_begin(&drive->loads, call, moves, memory, move->gait);
  drive->loads.solid = &move->solid;
  drive->route = route_of(solid, move->position, move->angle, move->carries && move->gait);
  if (body_parent(solid)) drive->offset = solid->attachment->state.offset;
  passengers_find(&drive->loads, &drive->route);
}

Status platform_find_mover_layers(Call *call, PushMemory *memory, const PlatformMove *move,
                                  LayerSet *layers) {
  Drive drive;
  begin_drive(&drive, call, NULL, memory, move);
  *layers = (LayerSet){{0}};
  for (uint32_t place = 0; place < memory->loads.count; place++)
    layers_add(layers, load_at(&drive.loads, place)->body->layer->number);
  loads_end(&drive.loads);
  return call_finish(call);
}

static NEVER_INLINE Status drive_solid(Call *call, MoveMemory *moves, PushMemory *memory,
                                       const PlatformMove *move) {
  Drive drive;
  Loads *loads = &drive.loads;
  begin_drive(&drive, call, moves, memory, move);
  if (call->status != STATUS_OK || loads->lacks_verdicts) return call_finish(call);
  if (!memory->passengers.count)
    pose_take(drive.route.to);
  else
    drive_by_stages(&drive, move);
  if (call->status != STATUS_OK || loads->lacks_verdicts || call->found->count || move->wants_hits)
    postpone_drive(&drive, move);
  loads_end(loads);
  return call_finish(call);
}

Status platform_move(Call *call, MoveMemory *moves, PushMemory *memory, const PlatformMove *move) {
  const Solid *solid = &move->solid;
  bool is_plain = move->angle == solid->body->shape.angle && !move->wants_hits &&
                  solid->movers->kind != FILTER_VERDICTS &&
                  !(solid->solids && solid->solids->kind == FILTER_VERDICTS);
  call->buffers->pending.count = 0;
  if (is_plain && carry_squarely(call, solid, move->position,
                                 move->carries && move->gait && vec_equal(move->gait->up, VEC_UP)))
    return STATUS_OK;
  return drive_solid(call, moves, memory, move);
}
