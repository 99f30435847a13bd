// The shifts are always the least that meet the active constraints exactly, each of which pushes
// with a force that is not negative. A violated one pushes ever harder until it is met too, and
// those whose force falls to zero meanwhile leave. If it can move nothing, it is in conflict.
#include "character/constraints.h"

#include "geometry/tolerance.h"

// A constraint within this angle of a sum of the active ones counts as that sum, since to meet it
// would take shifts a thousand times as long as what they gain.
#define LEAST_ANGLE 0x1p-10
// A conflict that allows less of the demands than this is a jam.
#define LEAST_SHARE 0x1p-10
// To find just how far a large system can go takes many times as long as to find that it cannot go
// all the way. With more members than this, the first conflict is a jam, and the end.
#define FEW_MEMBERS 32
// Rounding could make the method go in circles. A small system starts again for each smaller share.
#define STEPS_PER_CONSTRAINT 2
#define SPARE_STEPS 1024

static Constraint *active_at(const Constraints *system, uint32_t place) {
  return &system->all.items[system->active.items[place].constraint];
}

static double *factor_row(const Constraints *system, uint32_t place) {
  return system->factor.items + place * (place + 1) / 2;
}

static double slack_of(const Constraints *system, const Constraint *constraint) {
  Vec shift = system->shifts.items[constraint->member];
  if (constraint->other != NO_MEMBER)
    shift = vec_sub(shift, system->shifts.items[constraint->other]);
  return vec_dot(shift, constraint->normal) + constraint->gap - system->share * constraint->demand;
}

static void apply_force(Constraints *system, const Constraint *constraint, double force) {
  Vec *shifts = system->shifts.items;
  shifts[constraint->member] = vec_step(shifts[constraint->member], constraint->normal, force);
  if (constraint->other != NO_MEMBER)
    shifts[constraint->other] = vec_step(shifts[constraint->other], constraint->normal, -force);
}

// How much slack one gains from a unit force of the other.
static double coupling(const Constraint *a, const Constraint *b) {
  int shared = (a->member == b->member) - (a->member == b->other) - (a->other == b->member) +
               (a->other == b->other && a->other != NO_MEMBER);
  return shared ? shared * vec_dot(a->normal, b->normal) : 0;
}

// Divides values by the factor. They are zero before `first`.
static void substitute_forward(const Constraints *system, double *values, uint32_t first) {
  for (uint32_t place = first; place < system->active.count; place++) {
    const double *row = factor_row(system, place);
    uint32_t own_first = system->active.items[place].first;
    double value = values[place];
    for (uint32_t i = own_first > first ? own_first : first; i < place; i++)
      value -= row[i] * values[i];
    values[place] = value / row[place];
  }
}

// Divides them by its transpose.
static void substitute_back(const Constraints *system, double *restrict values) {
  for (uint32_t place = system->active.count; place-- > 0;) {
    const double *row = factor_row(system, place);
    double value = values[place] /= row[place];
    if (value == 0) continue;
    for (uint32_t i = system->active.items[place].first; i < place; i++)
      values[i] -= row[i] * value;
  }
}

// Writes the factor's next row for a constraint, and into `weights` the sum of the active ones that
// is nearest to it. Returns the square of what is left of it.
static double project(Constraints *system, const Constraint *constraint, uint32_t *first) {
  uint32_t count = *first = system->active.count;
  double *row = factor_row(system, count), left = coupling(constraint, constraint);
  for (uint32_t place = count; place-- > 0;)
    if ((row[place] = coupling(constraint, active_at(system, place))) != 0) *first = place;
  substitute_forward(system, row, *first);
  for (uint32_t place = 0; place < count; place++) {
    system->weights.items[place] = row[place];
    left -= row[place] * row[place];
  }
  substitute_back(system, system->weights.items);
  return left;
}

// The later rows move up, and Givens rotations fold the lost column into them.
static void make_inactive(Constraints *system, uint32_t gone) {
  ActiveConstraint *active = system->active.items;
  active_at(system, gone)->is_active = false;
  for (uint32_t place = gone + 1; place < system->active.count; place++) {
    const double *from = factor_row(system, place);
    double *to = factor_row(system, place - 1), lost = 0;
    uint32_t column = active[place].first;
    active[place - 1] = active[place];
    active[place - 1].first -= column > gone;
    for (; column < gone; column++) to[column] = from[column];
    if (column == gone) lost = from[column++];
    for (; column < place; column++) {
      Vec turn = active[column - 1].turn;
      to[column - 1] = turn.x * from[column] + turn.y * lost;
      lost = turn.x * lost - turn.y * from[column];
    }
    double length = to[place - 1] = sqrt(from[place] * from[place] + lost * lost);
    active[place - 1].turn = (Vec){from[place] / length, lost / length};
  }
  system->active.count--;
}

// Changes the forces so that each active constraint is met exactly.
static void balance(Constraints *system) {
  double *changes = system->weights.items;
  for (uint32_t place = 0; place < system->active.count; place++)
    changes[place] = -slack_of(system, active_at(system, place));
  substitute_forward(system, changes, 0);
  substitute_back(system, changes);
  for (uint32_t place = 0; place < system->active.count; place++) {
    system->active.items[place].force += changes[place];
    apply_force(system, active_at(system, place), changes[place]);
  }
}

// Starts again from those of the active constraints that still push.
static void set_share(Constraints *system, double share) {
  system->share = share;
  for (uint32_t count = UINT32_MAX; count != system->active.count;) {
    count = system->active.count;
    for (uint32_t i = 0; i < system->shifts.count; i++) system->shifts.items[i] = VEC_ZERO;
    for (uint32_t place = 0; place < count; place++) system->active.items[place].force = 0;
    balance(system);
    for (uint32_t place = count; place-- > 0;)
      if (system->active.items[place].force < 0) make_inactive(system, place);
  }
}

// The constraint and those with negative weights add up to no motion at all. So the demands among
// them can be met only as far as their gaps go.
static void settle_conflict(Constraints *system, Constraint *constraint) {
  double gap = constraint->gap, demand = constraint->demand, tolerance = constraint->tolerance;
  for (uint32_t place = 0; place < system->active.count; place++) {
    const Constraint *other = active_at(system, place);
    double weight = greater(-system->weights.items[place], 0);
    gap += weight * other->gap;
    demand += weight * other->demand;
    tolerance += weight * other->tolerance;
  }
  double room = lesser(gap, system->share * demand + slack_of(system, constraint));
  if (system->shifts.count > FEW_MEMBERS || room < LEAST_SHARE * demand) room = 0;
  if (room > tolerance && !system->is_jammed) {
    set_share(system, room / demand);
    return;
  }
  constraint->is_dropped = system->is_jammed = true;
  if (room > tolerance) return;
  constraint->is_jammed = true;
  for (uint32_t place = 0; place < system->active.count; place++)
    active_at(system, place)->is_jammed |= system->weights.items[place] < -LEAST_ANGLE;
}

// The active constraint whose force falls to zero first, if that is before `force` is reached. It
// is then lowered to that moment.
static uint32_t first_to_leave(const Constraints *system, double *force) {
  uint32_t first = NO_MEMBER;
  for (uint32_t place = 0; place < system->active.count; place++) {
    double weight = system->weights.items[place];
    double own = greater(system->active.items[place].force, 0);
    if (weight <= (*force < INFINITY ? 0 : LEAST_ANGLE) || own >= *force * weight) continue;
    *force = own / weight;
    first = place;
  }
  return first;
}

static void make_active(Constraints *system, uint32_t id) {
  Constraint *constraint = &system->all.items[id];
  for (double total = 0;;) {
    uint32_t first, count = system->active.count;
    double left = project(system, constraint, &first);
    bool can_move = left > LEAST_ANGLE * LEAST_ANGLE && count < 2 * system->shifts.count;
    double force = can_move ? -slack_of(system, constraint) / left : INFINITY;
    uint32_t leaving = first_to_leave(system, &force);
    if (force == INFINITY) {
      settle_conflict(system, constraint);
      return;
    }
    total += force;
    apply_force(system, constraint, force);
    for (uint32_t place = 0; place < count; place++) {
      double change = -force * system->weights.items[place];
      system->active.items[place].force += change;
      apply_force(system, active_at(system, place), change);
    }
    if (leaving == NO_MEMBER) {
      factor_row(system, count)[count] = sqrt(left);
      system->active.items[system->active.count++] = (ActiveConstraint){id, first, total, VEC_ZERO};
      constraint->is_active = true;
      return;
    }
    make_inactive(system, leaving);
  }
}

// NO_MEMBER if all are met.
static uint32_t most_violated(const Constraints *system, bool counts_active) {
  uint32_t worst = NO_MEMBER;
  double least = 0, noise = 0;
  for (uint32_t i = 0; i < system->shifts.count; i++)
    noise = greater(noise, 4 * NOISE * vec_magnitude(system->shifts.items[i]));
  for (uint32_t id = 0; id < system->all.count; id++) {
    const Constraint *constraint = &system->all.items[id];
    if (constraint->is_dropped || (constraint->is_active && !counts_active)) continue;
    double slack = slack_of(system, constraint) + constraint->tolerance + noise;
    if (slack >= least) continue;
    least = slack;
    worst = id;
  }
  return worst;
}

SolverResult constraints_solve(Constraints *system, Allocator *allocator) {
  bool is_large = system->shifts.count > FEW_MEMBERS;
  uint32_t most_steps = STEPS_PER_CONSTRAINT * system->all.count + SPARE_STEPS;
  for (uint32_t id; (id = most_violated(system, false)) != NO_MEMBER;) {
    size_t rows = (size_t)system->active.count + 1;
    if (!ARRAY_RESERVE(allocator, system->active, rows) ||
        !ARRAY_RESERVE(allocator, system->weights, rows) ||
        !ARRAY_RESERVE(allocator, system->factor, rows * (rows + 1) / 2))
      return SOLVER_LACKS_MEMORY;
    if (++system->steps > most_steps) return SOLVER_GAVE_UP;
    make_active(system, id);
    if (system->is_jammed && is_large) return SOLVER_GAVE_UP;
  }
  return SOLVED;
}

bool constraints_polish(Constraints *system) {
  balance(system);
  return most_violated(system, true) == NO_MEMBER;
}
