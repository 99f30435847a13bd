// How a public call is written. It is a signature, and a function beside it:
//
//   #define NEAREST(ARG, OPTIONAL, OPTION, RESULT)
//     ARG(world, world) ARG(number, x) ...         arguments, in order: type and name
//     OPTIONAL(size, maxDistance, INFINITY)        one that may be nil, and its value then
//     OPTION(flag, drop, false)                    a field of the argument of type `options`
//     RESULT(shape, other) ...                     what it returns, in order
//   API_CALL(api_nearest, Nearest, NEAREST) { ... }
//
// The function gets `request` and `result`, whose fields have the names that Lua sees, and an
// `outcome`. Each argument has passed its type's check. Both bindings are generated from the
// signatures that calls.h lists.
#ifndef CAROM_API_REQUEST_H
#define CAROM_API_REQUEST_H

#include "api/scratch.h"
#include "base/assertion.h"
#include "world/body.h"

// The types of arguments.
typedef double Argument_number, Argument_size;
typedef double Argument_angle; // a number that a table of options follows
typedef bool Argument_flag;
typedef Body *Argument_shape, *Argument_mover, *Argument_circle;
typedef World *Argument_world; // always the first
// These are NULL for nil. A call that has `responses` has their mover as its second argument.
typedef const Filter *Argument_filter, *Argument_responses;
typedef const Filter *Argument_solids; // responses, of which all but "cross" block; or a function
typedef const Filter *Argument_obstacles; // solids that keep their responses
typedef const Filter *Argument_layers;    // only names
typedef bool Argument_records; // whether a table was given for the call's hits, each with its mover
// These only hold a place among the arguments.
typedef bool Argument_options, Argument_out;
typedef bool Argument_ready_out; // made before the call, which may commit its own changes

// The types of results, as the FFI too can read them.
#define RESULT_TYPE_number double
#define RESULT_TYPE_count int32_t
#define RESULT_TYPE_flag int32_t
#define RESULT_TYPE_shape int32_t // a handle
#define RESULT_TYPE_hit int32_t   // a place in the hits from 1, or 0 for nil
// These two only hold a place. The call's `found` or `hits` comes as `list, n`, in the `out`.
#define RESULT_TYPE_found char
#define RESULT_TYPE_hits char
// So does this. call_points comes as a flat list of numbers, in the `out`, with no count.
#define RESULT_TYPE_points char

// Those of some lists that a signature gives.
enum { LIST_FOUND = 1, LIST_HITS = 2, LIST_POINTS = 4 };
enum { LIST_number, LIST_count = 0, LIST_flag = 0, LIST_shape = 0, LIST_hit = 0 };
enum { LIST_found = LIST_FOUND, LIST_hits = LIST_HITS, LIST_points = LIST_POINTS };
#define ADD_LIST(type, name) +LIST_##type // NOLINT(bugprone-macro-parentheses)
#define GIVES(SIGNATURE, lists) ((0 SIGNATURE(SKIP, SKIP, SKIP, ADD_LIST)) & (lists))

// The checks of the types. Each gives NULL, or the cause of an error, with %s for the value.

ALWAYS_INLINE const char *number_fault(double number) {
  if (within_limit(number)) return NULL;
  return isfinite(number) ? "magnitude must be at most 1e15, got %s" : "must be finite, got %s";
}

ALWAYS_INLINE const char *size_fault(double size) {
  return within_limit(size) && size < 0 ? "must not be negative, got %s" : number_fault(size);
}

#define ONLY_MAPS_STAY "any shape but a tile map can be moved"

ALWAYS_INLINE const char *mover_fault(const Body *body) {
  return shape_can_move(&body->shape) ? NULL : ONLY_MAPS_STAY;
}

// Why a request was refused, with STATUS_REFUSED.
typedef struct {
  const char *name;  // of the argument or option to blame
  const char *cause; // may have %s for `value`
  double value;
} Refusal;

// What a call leaves for its binding, beside the result.
//
// Handing a list to Lua can fail, and an error must change nothing. So a call that has a list to
// give leaves the world as it was, and the binding commits the changes last.
typedef struct {
  Call call; // begun by every call on a world
  Refusal refusal;
  LayerSet unnamed_layers; // with STATUS_WOULD_GUESS
  int outsider_layer; // the binding sets this for a mover that is not in a world that has rules
  bool is_miss;       // the result is nil
  bool is_committed;  // the world has changed already, and the lists are empty
  bool has_pending;   // the buffers hold changes to other bodies, good while the call is current
  bool sets_velocity; // of the subject
  Body *subject;      // to be put at `position`, or NULL
  Vec position, velocity;
} Outcome;

ALWAYS_INLINE void outcome_reset(Outcome *outcome) {
  outcome->is_miss = outcome->is_committed = outcome->has_pending = outcome->sets_velocity = false;
  outcome->subject = NULL;
  outcome->outsider_layer = UNUSED_LAYER;
}

ALWAYS_INLINE void outcome_commit(const Outcome *outcome) {
  if (outcome->has_pending) poses_take(&outcome->call.buffers->pending);
  if (!outcome->subject) return;
  body_set_position(outcome->subject, outcome->position);
  if (outcome->sets_velocity) body_set_velocity(outcome->subject, outcome->velocity);
}

ALWAYS_INLINE Status refuse_value(Outcome *outcome, const char *name, const char *cause,
                                  double value) {
  outcome->refusal = (Refusal){name, cause, value};
  return STATUS_REFUSED;
}

ALWAYS_INLINE Status refuse(Outcome *outcome, const char *name, const char *cause) {
  return refuse_value(outcome, name, cause, 0);
}

ALWAYS_INLINE Status give_miss(Outcome *outcome) {
  outcome->is_miss = true;
  return STATUS_OK;
}

// Begins the call. With no filter, it sees every body.
ALWAYS_INLINE Call *begin_filtered(Outcome *outcome, World *world, const Filter *filter) {
  return begin_call(&outcome->call, world, filter ? filter : filter_of_all());
}

// The rule of a mover's layer, or NULL.
ALWAYS_INLINE const Rule *mover_rule(const Outcome *outcome, const World *world,
                                     const Body *mover) {
  if (!world->rules) return NULL;
  return world_rule(world,
                    body_world(mover) == world ? mover->layer->number : outcome->outsider_layer);
}

// Begins the call with the responses that were given, or else with the mover's rule.
ALWAYS_INLINE Call *begin_for_mover(Outcome *outcome, World *world, const Body *mover,
                                    const Filter *given) {
  const Rule *rule = given ? NULL : mover_rule(outcome, world, mover);
  return begin_filtered(outcome, world, rule ? &rule->responses : given);
}

// For a call that has neither a rule nor solids to go by. It is refused if there are solid shapes
// beyond the layers that it names.
static inline Status refuse_to_guess(Outcome *outcome, const World *world, LayerSet named) {
  outcome->unnamed_layers = world_solid_layers(world, layers_without(world->occupied, named));
  return layers_are_none(outcome->unnamed_layers) ? STATUS_OK : STATUS_WOULD_GUESS;
}

static inline Status refuse_attached(Outcome *outcome) {
  return refuse(outcome, "shape",
                "it is attached, and follows its parent; move that, or detach it");
}

#define SKIP(...)
#define DECLARE_ARGUMENT(type, name) Argument_##type name;
#define DECLARE_OPTIONAL(type, name, otherwise) Argument_##type name;
#define DECLARE_RESULT(type, name) RESULT_TYPE_##type name;

// C has no empty struct, and the FFI reads this one too.
#define RESULT_FIELDS(SIGNATURE) SIGNATURE(SKIP, SKIP, SKIP, DECLARE_RESULT) char end;

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
// A second call may share the types of a first.
#define API_FUNCTION(function, Name)                                                               \
  ALWAYS_INLINE Status function(__attribute__((unused)) Outcome *outcome,                          \
                                const Name##Request *request,                                      \
                                __attribute__((unused)) Name##Result *result)

#define API_CALL(function, Name, SIGNATURE)                                                        \
  typedef struct {                                                                                 \
    SIGNATURE(DECLARE_ARGUMENT, DECLARE_OPTIONAL, DECLARE_OPTIONAL, SKIP)                          \
  } Name##Request;                                                                                 \
  typedef struct {                                                                                 \
    RESULT_FIELDS(SIGNATURE)                                                                       \
  } Name##Result;                                                                                  \
  API_FUNCTION(function, Name)
// NOLINTEND(bugprone-macro-parentheses)

// Stores a Vec in two fields of the result. Adding zero turns -0 into 0.
#define GIVE_TIDY(x_field, y_field, v)                                                             \
  (result->x_field = (v).x + 0.0, result->y_field = (v).y + 0.0)

// A cast's `t, x, y, nx, ny`.
#define IMPACT_RESULTS(RESULT)                                                                     \
  RESULT(number, t) RESULT(number, x) RESULT(number, y) RESULT(number, nx) RESULT(number, ny)
#define GIVE_IMPACT(time, point, normal)                                                           \
  (result->t = (time) + 0.0, GIVE_TIDY(x, y, point), GIVE_TIDY(nx, ny, normal))

#endif
