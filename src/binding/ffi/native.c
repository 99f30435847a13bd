#include "binding/ffi/native.h"

#include "api/fields.h"
#include "api/positions.h"
#include "binding/lua/membership.h"

#if LUA_VERSION_NUM == 501

#define LENGTH(array) (sizeof(array) / sizeof *(array))

static Body *body_in(void *object) { return &((ShapeObject *)object)->body; }
static World *world_in(void *object) { return &((WorldObject *)object)->world; }

// What a native has taken of its arguments so far. All that uses it is inlined.
typedef struct {
  Channel *channel;
  World *world;
  bool is_on_world;
  int filter_count;
} Intake;

// Taking an argument of each type. Each returns whether it is sound.

#define take_number(intake, value, field) (*(field) = (value), !number_fault(value))
#define take_size(intake, value, field) (*(field) = (value), !size_fault(value))
#define take_angle take_number
#define take_flag(intake, value, field) (*(field) = (value), true)
#define take_shape(intake, value, field) (*(field) = body_in(value), true)
#define take_mover(intake, value, field)                                                           \
  (*(field) = body_in(value), !mover_fault(*(field)) && !is_ruled_outsider(intake, *(field)))
#define take_circle(intake, value, field)                                                          \
  (*(field) = body_in(value), shape_kind(&(*(field))->shape) == KIND_CIRCLE)
#define take_options(intake, value, field) true
#define take_records(intake, value, field) true
#define take_out(intake, value, field) true
#define take_ready_out take_out
#define take_world(intake, value, field) take_world_and_ticket(intake, value, ticket, field)
#define take_responses take_filter
#define take_obstacles take_filter
#define take_layers take_filter

// Only the classic function can look up the layer of a mover that is not in the world.
ALWAYS_INLINE bool is_ruled_outsider(const Intake *intake, const Body *mover) {
  return intake->world->rules && body_world(mover) != intake->world;
}

// The ticket shows that the filters in the channel are still this call's.
ALWAYS_INLINE bool take_world_and_ticket(Intake *intake, void *object, double ticket,
                                         World **field) {
  intake->is_on_world = true;
  intake->world = *field = world_in(object);
  return intake->channel->ticket == ticket;
}

ALWAYS_INLINE bool take_filter(Intake *intake, int layer, const Filter **field) {
  ASSERT(intake->filter_count < FILTERS_PER_CALL);
  int nth = intake->filter_count++;
  Filter *filter = &intake->channel->filters[nth];
  *field = layer == NO_FILTER ? NULL : filter;
  if (layer == NO_FILTER) return true;
  if (layer <= BARE_RESPONSE)
    filter_set_response(filter, (Response)(BARE_RESPONSE - layer));
  else if (layer == MEETS_NOTHING)
    filter_reset(filter, FILTER_LAYERS, false);
  else if (layer != BUILT_FILTER)
    filter_set_layer(filter, layer);
  else if (!filter->names_unused && layers_are_none(filter->layers))
    filter_take_all_layers(filter); // it has only named fields
  if (filter->exceptions &&
      !exceptions_are_current(exceptions_of(intake->world, nth), intake->world,
                              intake->channel->exception_lists[nth]))
    return false;
  return world_allows_filter(intake->world, filter);
}

ALWAYS_INLINE bool take_solids(Intake *intake, int layer, const Filter **field) {
  if (!take_filter(intake, layer, field)) return false;
  if (*field) filter_keep_solids(&intake->channel->filters[intake->filter_count - 1]);
  return true;
}

// Whether an optional argument of each type is nil. A filter takes nil as it takes any value.
#define lacks_number isnan
#define lacks_size isnan
#define lacks_angle isnan
#define lacks_flag(value) ((value) < 0)
#define lacks_filter(value) false
#define lacks_responses lacks_filter
#define lacks_solids lacks_filter
#define lacks_obstacles lacks_filter
#define lacks_records(value) true // only the classic function fills them
#define lacks_layers lacks_filter

static int give_found(Channel *channel, const Keys *found) {
  if (found->count > LENGTH(channel->slots)) return NATIVE_REFUSED;
  for (uint32_t i = 0; i < found->count; i++) channel->slots[i] = (int32_t)found->items[i] + 1;
  return (int)found->count;
}

static int give_points(Channel *channel, const Points *points) {
  if (2 * (size_t)points->count > LENGTH(channel->numbers)) return NATIVE_REFUSED;
  double *number = channel->numbers;
  for (uint32_t i = 0; i < points->count; i++) {
    Vec point = vec_tidy(points->items[i]);
    *number++ = point.x;
    *number++ = point.y;
  }
  return 2 * (int)points->count;
}

// Adding zero turns -0 into 0.
#define COPY_NUMBER(name, place) record->name = hit->place + 0.0;
#define COPY_PLACE(name, place) record->name = hit->place;

static int give_hits(Channel *channel, const Hits *hits) {
  if (hits->count > LENGTH(channel->hits)) return NATIVE_REFUSED;
  for (uint32_t i = 0; i < hits->count; i++) {
    const Hit *hit = &hits->items[i];
    __typeof__(*channel->hits) *record = &channel->hits[i];
    CAST_NUMBERS(COPY_NUMBER)
    MOVE_NUMBERS(COPY_NUMBER)
    PLACE_NUMBERS(COPY_PLACE)
    record->slot = (int32_t)hit->other + 1;
    record->response = hit->response;
    record->inside = hit->inside;
    record->hasInside = has_inside_field(hit);
  }
  return (int)hits->count;
}

// What a native returns. `lists` has a bit for each that its call gives.
ALWAYS_INLINE int end_native(const Intake *intake, const Outcome *outcome, Status status,
                             int lists) {
  if (status != STATUS_OK) return NATIVE_REFUSED;
  if (outcome->is_miss) return NATIVE_MISS;
  if (outcome->is_committed) return NATIVE_COMMITTED;
  if (intake->is_on_world) intake->channel->removals = intake->world->removals;
  if (lists & LIST_FOUND) return give_found(intake->channel, outcome->call.found);
  if (lists & LIST_POINTS) return give_points(intake->channel, call_points(&outcome->call));
  return lists & LIST_HITS ? give_hits(intake->channel, outcome->call.hits) : 0;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these make declarations and statements.
#define TAKE(type, name)                                                                           \
  if (!take_##type(&intake, name, &request.name)) return NATIVE_REFUSED;
#define TAKE_OPTIONAL(type, name, otherwise)                                                       \
  if (lacks_##type(name))                                                                          \
    request.name = otherwise;                                                                      \
  else                                                                                             \
    TAKE(type, name)

// Only a call on a world has anything left to commit, for which its outcome stays in the channel.
#define DEFINE_NATIVE(function, Name, SIGNATURE)                                                   \
  static int native_##function(PARAMETERS_OF(SIGNATURE)) {                                         \
    Intake intake = {.channel = channel};                                                          \
    Name##Request request;                                                                         \
    SIGNATURE(TAKE, TAKE_OPTIONAL, TAKE_OPTIONAL, SKIP)                                            \
    Outcome passing, *outcome = intake.is_on_world ? &intake.channel->outcome : &passing;          \
    outcome_reset(outcome);                                                                        \
    Status status = function(outcome, &request, &intake.channel->result.function);                 \
    return end_native(&intake, outcome, status,                                                    \
                      GIVES(SIGNATURE, LIST_FOUND | LIST_HITS | LIST_POINTS));                     \
  }

#define NATIVE_OF(holder, name, function, Name, SIGNATURE, bindings)                               \
  IF_FFI_##bindings(DEFINE_NATIVE(function, Name, SIGNATURE))
// NOLINTEND(bugprone-macro-parentheses)

API_CALLS(NATIVE_OF)

// Ends a call on a world, once the overlay has read its results. If no finalizer has got in
// between, it commits the call's changes and returns 1.
static int native_finish(void *memory, void *world, double ticket) {
  const Channel *channel = memory;
  const Outcome *outcome = &channel->outcome;
  if (channel->ticket != ticket || channel->removals != world_in(world)->removals ||
      (outcome->has_pending && !call_is_current(&outcome->call)))
    return 0;
  outcome_commit(outcome);
  return 1;
}

static void native_begin_filter(void *channel, int nth, int has_responses) {
  filter_reset(&((Channel *)channel)->filters[nth],
               has_responses ? FILTER_RESPONSES : FILTER_LAYERS, false);
}

static void native_allow(void *channel, int nth, int layer, int response) {
  filter_allow(&((Channel *)channel)->filters[nth], layer, (Response)response);
}

static void native_omit_one_way(void *channel, int nth) {
  ((Channel *)channel)->filters[nth].omits_one_way = true;
}

static void native_except(void *memory, int nth, void *object, void *shape) {
  Channel *channel = memory;
  World *world = world_in(object);
  Exceptions *exceptions = exceptions_of(world, nth);
  Filter *filter = &channel->filters[nth];
  if (!filter->exceptions) channel->exception_lists[nth] = exceptions_begin(exceptions, world);
  filter->exceptions = (uint8_t)(nth + 1);
  if (!exceptions_add(exceptions, world, body_in(shape))) channel->exception_lists[nth] = 0;
}

static double native_get_field(void *shape, int field) {
  return field_get(body_in(shape), (Field)field);
}

// Returns whether it has.
static int native_set_field(void *shape, int field, double value) {
  return !isnan(field_get(body_in(shape), (Field)field)) &&
         !field_write(body_in(shape), (Field)field, value);
}

static int native_kind(void *shape) { return (int)shape_kind(&body_in(shape)->shape); }
static int native_has_own_anchor(void *shape) { return has_own_anchor(body_in(shape)); }
static void native_note_data(void *shape) { body_note_entry_change(body_in(shape)); }
// Its slot in the world's table; 0 for no parent, and -1 for one that is in no world.
static int native_parent_slot(void *shape) {
  const Body *parent = body_parent(body_in(shape));
  return !parent ? 0 : parent->layer ? (int)parent->handle + 1 : -1;
}
static double native_world_key(void *shape) { return world_key(body_world(body_in(shape))); }
static int native_layer(void *shape) {
  return body_in(shape)->layer ? body_in(shape)->layer->number : UNUSED_LAYER;
}
static int native_removals(void *world) { return (int)world_in(world)->removals; }

// Returns the number of pairs, and starts the cursor on them if it has the room. With `second` as
// NO_FILTER, the pairs are within the first layers.
static int native_find_pairs(void *channel, void *world, double ticket, int first, int second,
                             int is_swept, double dt, void *cursor, void *pairs) {
  Intake intake = {.channel = channel};
  LoopRequest request = {.is_swept = is_swept};
  const Filter *first_layers, *second_layers;
  if (!take_world(&intake, world, &request.world) || !take_layers(&intake, first, &first_layers) ||
      !take_layers(&intake, second, &second_layers) || !take_number(&intake, dt, &request.dt))
    return NATIVE_REFUSED;
  request.first = layers_or_all(request.world, first_layers);
  request.second = second_layers ? filter_layers(request.world, second_layers) : request.first;
  Call call;
  if (loop_find_pairs(&call, &request) != STATUS_OK) return NATIVE_REFUSED;
  int count = (int)call.found->count;
  if (count <= ((Cursor *)cursor)->capacity) loop_start(cursor, pairs, &call, is_swept);
  return count;
}

static int native_still_has(void *cursor, void *world, int a, int b) {
  return loop_still_has(cursor, world_in(world), (Pair){(uint32_t)a, (uint32_t)b});
}

// Returns how many bodies the layers have, and leaves them as the channel's first filter.
static int native_count_layers(void *channel, void *object, double ticket, int layers) {
  Intake intake = {.channel = channel};
  World *world;
  const Filter *filter;
  if (!take_world(&intake, object, &world) || !take_layers(&intake, layers, &filter) || !filter)
    return NATIVE_REFUSED;
  return (int)world_count(world, filter_layers(world, filter));
}

// The next two return 0 when done. `places` holds `count`, which a finalizer may have outdated.

static int native_get_places(void *channel, void *world, double ticket, int layers, void *places,
                             int count) {
  if (native_count_layers(channel, world, ticket, layers) != count) return NATIVE_REFUSED;
  Call call;
  Body *const *bodies = bodies_in_add_order(&call, world_in(world), ((Channel *)channel)->filters);
  if (call.status != STATUS_OK) return NATIVE_REFUSED;
  for (int i = 0; i < count; i++) ((Vec *)places)[i] = bodies[i]->shape.position;
  return 0;
}

static int native_set_places(void *channel, void *world, double ticket, int layers, void *places,
                             int count) {
  if (native_count_layers(channel, world, ticket, layers) != count) return NATIVE_REFUSED;
  for (int i = 0; i < count; i++)
    if (!vec_within_limit(((const Vec *)places)[i])) return NATIVE_REFUSED;
  Call call;
  Body *const *bodies = bodies_in_add_order(&call, world_in(world), ((Channel *)channel)->filters);
  return call.status == STATUS_OK && place_bodies(&call, bodies, places) == STATUS_OK
             ? 0
             : NATIVE_REFUSED;
}

#define NAME_HELPER(Result, name, ...) native_##name,
#define NAME_NATIVE(holder, name, function, Name, SIGNATURE, bindings)                             \
  IF_FFI_##bindings(native_##function, )

Natives native_functions(void) {
  return (Natives){HELPER_NATIVES(NAME_HELPER) API_CALLS(NAME_NATIVE)};
}

#endif
