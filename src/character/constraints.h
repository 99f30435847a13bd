// The least shifts of some members that meet linear constraints, by the dual active-set method of
// Goldfarb and Idnani. Where there are none, it tells which constraints conflict. It knows nothing
// of shapes.
#ifndef CAROM_CHARACTER_CONSTRAINTS_H
#define CAROM_CHARACTER_CONSTRAINTS_H

#include "base/array.h"
#include "geometry/vec.h"

#define NO_MEMBER UINT32_MAX

// Along `normal`, the shift of `member` less that of `other` is at least `demand - gap`.
typedef struct {
  uint32_t member, other; // the other is NO_MEMBER for a wall
  Vec normal;
  double gap, demand; // neither is negative
  double tolerance;
  bool is_curved; // it stands for a curve, of which it is a tangent

  bool is_active;
  bool is_jammed;  // it is one of some that allow no share of the demands
  bool is_dropped; // the last of those, which is ignored so that other jams can be found
} Constraint;

// A constraint that is met exactly.
typedef struct {
  uint32_t constraint;
  uint32_t first; // its row of the factor is zero before this column
  double force;
  Vec turn; // the cosine and sine by which its column is turned as another leaves
} ActiveConstraint;

// All zero at first. The caller adds to `shifts` (a zero for each member) and to `all`.
typedef struct {
  ARRAY(Vec) shifts;
  ARRAY(Constraint) all;
  double share; // of every demand that can be met
  bool is_jammed;

  ARRAY(ActiveConstraint) active;
  ARRAY(double) factor; // Cholesky's, of the active constraints' dot products; row after row
  ARRAY(double) weights;
  uint32_t steps;
} Constraints;

typedef enum { SOLVED, SOLVER_GAVE_UP, SOLVER_LACKS_MEMORY } SolverResult;

static inline void constraints_clear(Constraints *system) {
  system->shifts.count = system->all.count = system->active.count = system->steps = 0;
  system->share = 1;
  system->is_jammed = false;
}

static inline void constraints_free(Constraints *system, Allocator *allocator) {
  ARRAY_FREE(allocator, system->shifts);
  ARRAY_FREE(allocator, system->all);
  ARRAY_FREE(allocator, system->active);
  ARRAY_FREE(allocator, system->factor);
  ARRAY_FREE(allocator, system->weights);
}

// Goes on from the last solution, so it may be called after each addition. The shifts mean nothing
// once the system is jammed.
CAROM_SHARED SolverResult constraints_solve(Constraints *system, Allocator *allocator);

// Takes the rounding errors of all earlier steps out of the shifts. Returns whether they then meet
// every constraint.
CAROM_SHARED bool constraints_polish(Constraints *system);

#endif
