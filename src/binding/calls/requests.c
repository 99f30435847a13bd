// The classic binding of every call in api/calls.h. Each function reads its arguments into the
// request, runs it until its results hold, pushes them, and commits its changes.
#include "api/calls.h"
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "binding/lua/options.h"
#include "binding/lua/results.h"
#include "binding/lua/shape_anchor.h"

// The state of one such function. All that takes it is inlined, so a call pays only for the types
// that it has.
typedef struct {
  lua_State *L;
  const char *const *argument_names, *const *option_names; // each ends with NULL
  int argument_count;
  bool gives_hits;
  World *world;
  bool is_on_world;
  const Body *mover;
  int mover_place; // 0 if the call has none
  FilterArgument *filters;
  bool is_given[FILTERS_PER_CALL];
  int filter_count;
  int options, first_option, out, records; // places on the stack
  bool has_out;
  int hit_count;
} Adapter;

// Reading an argument of each type.

ALWAYS_INLINE double read_as_number(Adapter *adapter, Source source) {
  return check_number_by(adapter->L, source, number_fault);
}

ALWAYS_INLINE double read_as_size(Adapter *adapter, Source source) {
  return check_number_by(adapter->L, source, size_fault);
}

ALWAYS_INLINE double read_as_angle(Adapter *adapter, Source source) {
  if (lua_istable(adapter->L, source.place))
    bad_value(adapter->L, source,
              "number expected, got table; put nil before the options to keep the angle");
  return read_as_number(adapter, source);
}

ALWAYS_INLINE bool read_as_flag(Adapter *adapter, Source source) {
  return check_flag(adapter->L, source);
}

ALWAYS_INLINE Body *read_as_shape(Adapter *adapter, Source source) {
  return check_body(adapter->L, source.place, source.name);
}

ALWAYS_INLINE Body *read_as_mover(Adapter *adapter, Source source) {
  Body *body = read_as_shape(adapter, source);
  if (mover_fault(body)) bad_value(adapter->L, source, "%s", mover_fault(body));
  adapter->mover_place = source.place;
  adapter->mover = body;
  return body;
}

ALWAYS_INLINE Body *read_as_circle(Adapter *adapter, Source source) {
  Body *body = read_as_shape(adapter, source);
  if (shape_kind(&body->shape) != KIND_CIRCLE)
    bad_kind(adapter->L, source.place, source.name, "circle");
  return body;
}

ALWAYS_INLINE World *read_as_world(Adapter *adapter, Source source) {
  (void)source;
  adapter->is_on_world = true;
  return adapter->world = check_world(adapter->L);
}

ALWAYS_INLINE const Filter *read_any_filter(Adapter *adapter, Source source, FilterUse use) {
  int nth = adapter->filter_count++;
  ASSERT(nth < FILTERS_PER_CALL);
  const Filter *filter =
      init_filter_argument(adapter->L, &adapter->filters[nth], adapter->world, source, use);
  adapter->filters[nth].nth = nth;
  adapter->is_given[nth] = filter != NULL;
  return filter;
}
#define read_as_filter(adapter, source) read_any_filter(adapter, source, USE_FILTER)
#define read_as_responses(adapter, source) read_any_filter(adapter, source, USE_RESPONSES)
#define read_as_solids(adapter, source) read_any_filter(adapter, source, USE_SOLIDS)
#define read_as_obstacles(adapter, source) read_any_filter(adapter, source, USE_OBSTACLES)
#define read_as_layers(adapter, source) read_any_filter(adapter, source, USE_LAYERS)

ALWAYS_INLINE bool read_as_options(Adapter *adapter, Source source) {
  lua_settop(adapter->L, adapter->argument_count);
  adapter->options = source.place;
  adapter->first_option = push_options(adapter->L, source.place, adapter->option_names);
  return true;
}

ALWAYS_INLINE bool read_as_out(Adapter *adapter, Source source) {
  adapter->out = source.place;
  return adapter->has_out = check_out(adapter->L, source.place);
}

#define read_as_ready_out read_as_out

ALWAYS_INLINE bool read_as_records(Adapter *adapter, Source source) {
  if (!lua_istable(adapter->L, source.place)) bad_value_type(adapter->L, source, "table");
  adapter->records = source.place;
  return true;
}

// Running the call.

static RAISES void raise_refusal(lua_State *L, Refusal refusal, const char *const *argument_names,
                                 int options) {
  Source source = {0, options, refusal.name, "options"};
  for (int nth = 0; argument_names[nth]; nth++)
    if (!strcmp(argument_names[nth], refusal.name)) source = argument_at(nth + 1, refusal.name);
  bad_number_value(L, source, refusal.cause, refusal.value);
}

static RAISES void raise_guess(lua_State *L, LayerSet unnamed) {
  bad_call(L,
           "it cannot tell whether the shapes in %s block; give the layers that it moves a rule, "
           "in newWorld or by setRule, or pass 'solids', which may be false",
           push_layer_list(L, 1, unnamed));
}

// A mover that is not in the world has its layer only by name.
static NEVER_INLINE int layer_of_outsider(lua_State *L, int mover) {
  push_layer_name(L, mover);
  int number = check_layer_number(L, 1, lua_gettop(L), &(Source){mover, mover, "shape", NULL});
  lua_pop(L, 1);
  return number;
}

// Runs the statement after it with `nth` set to each filter that the call was given.
#define EACH_GIVEN_FILTER(adapter)                                                                 \
  _Pragma("GCC unroll 4") for (int nth = 0; nth < FILTERS_PER_CALL;                                \
                               nth++) if ((adapter)->is_given[nth])

ALWAYS_INLINE void begin_run(Adapter *adapter, Outcome *outcome) {
  outcome_reset(outcome);
  if (adapter->mover_place && adapter->world->rules && body_world(adapter->mover) != adapter->world)
    outcome->outsider_layer = layer_of_outsider(adapter->L, adapter->mover_place);
  EACH_GIVEN_FILTER(adapter) read_filter(adapter->L, &adapter->filters[nth]);
}

// Returns whether the results hold, and are ready to be pushed.
ALWAYS_INLINE bool end_run(Adapter *adapter, Outcome *outcome, Status status) {
  lua_State *L = adapter->L;
  if (status == STATUS_REFUSED)
    raise_refusal(L, outcome->refusal, adapter->argument_names, adapter->options);
  if (adapter->is_on_world && status == STATUS_WOULD_GUESS) raise_guess(L, outcome->unnamed_layers);
  if (!adapter->filter_count) check_status(L, status);
  if (adapter->filter_count && must_run_again(L, &outcome->call, status)) return false;
  if (adapter->gives_hits && !prepare_records(L, &outcome->call, adapter->out, 0, adapter->has_out))
    return false;
  if (adapter->records && !prepare_records(L, &outcome->call, adapter->records, 0, true))
    return false;
  EACH_GIVEN_FILTER(adapter) release_verdicts(L, &adapter->filters[nth]);
  if (adapter->is_on_world) tidy_if_collected(adapter->world);
  if (adapter->gives_hits)
    adapter->hit_count = outcome->has_pending
                             ? fill_records_raw(L, &outcome->call, adapter->out, 0, 0)
                             : fill_records(L, &outcome->call, adapter->out, 0, 0);
  if (adapter->records) {
    int count = fill_records_raw(L, &outcome->call, adapter->records, 0, MOVER_OF_HIT);
    lua_pop(L, push_records(L, adapter->records, count));
  }
  return true;
}

// Pushing a result of each type. Each returns how many values that is.

ALWAYS_INLINE int push_as_number(const Adapter *adapter, double number) {
  lua_pushnumber(adapter->L, number);
  return 1;
}

ALWAYS_INLINE int push_as_count(const Adapter *adapter, int32_t count) {
  lua_pushinteger(adapter->L, count);
  return 1;
}

ALWAYS_INLINE int push_as_flag(const Adapter *adapter, int32_t flag) {
  lua_pushboolean(adapter->L, flag);
  return 1;
}

ALWAYS_INLINE int push_as_shape(const Adapter *adapter, int32_t handle) {
  push_shape_of(adapter->L, (uint32_t)handle);
  return 1;
}

ALWAYS_INLINE int push_as_hit(const Adapter *adapter, int32_t place) {
  if (!place) return push_miss(adapter->L);
  lua_rawgeti(adapter->L, adapter->out, place);
  return 1;
}

#define push_as_hits(adapter, unused)                                                              \
  push_records((adapter)->L, (adapter)->out, (adapter)->hit_count)
#define push_as_points(adapter, unused) push_points((adapter)->L, &outcome.call, (adapter)->out)
#define push_as_found(adapter, unused) push_found((adapter)->L, &outcome.call, (adapter)->out)

// NOLINTBEGIN(bugprone-macro-parentheses): these make declarations and statements.
#define PLACE_OF(type, name) AT_##name,
#define PLACE_OF_OPTIONAL(type, name, otherwise) AT_##name,
#define NUMBER_OF_OPTION(type, name, otherwise) OPTION_##name,
#define TEXT_OF_NAME(type, name) #name,
#define TEXT_OF_OPTIONAL(type, name, otherwise) #name,
#define READ_ARGUMENT(type, name)                                                                  \
  request.name = read_as_##type(&adapter, argument_at(AT_##name, #name));
#define READ_OR(type, name, otherwise, place, argument, within)                                    \
  request.name = lua_isnoneornil(L, place)                                                         \
                     ? (otherwise)                                                                 \
                     : read_as_##type(&adapter, ((Source){place, argument, #name, within}));
#define READ_OPTIONAL(type, name, otherwise)                                                       \
  READ_OR(type, name, otherwise, AT_##name, AT_##name, NULL)
#define READ_OPTION(type, name, otherwise)                                                         \
  READ_OR(type, name, otherwise, adapter.first_option + OPTION_##name, adapter.options, "options")
#define PUSH_RESULT(type, name) pushed += push_as_##type(&adapter, result.name);

// clang-format off
#define DEFINE_CLASSIC(function, Name, SIGNATURE) \
  static int classic_##function(lua_State *L) { \
    enum { AT_NOTHING, SIGNATURE(PLACE_OF, PLACE_OF_OPTIONAL, SKIP, SKIP) AT_END }; \
    enum { SIGNATURE(SKIP, SKIP, NUMBER_OF_OPTION, SKIP) OPTION_END }; \
    static const char *const arguments[] = {SIGNATURE(TEXT_OF_NAME, TEXT_OF_OPTIONAL, SKIP, SKIP) NULL}; \
    static const char *const options[] = {SIGNATURE(SKIP, SKIP, TEXT_OF_OPTIONAL, SKIP) NULL}; \
    FilterArgument filters[FILTERS_PER_CALL]; \
    Adapter adapter = {.L = L, .argument_names = arguments, .option_names = options, \
                       .argument_count = AT_END - 1, .filters = filters, \
                       .gives_hits = GIVES(SIGNATURE, LIST_HITS)}; \
    Name##Request request; \
    Name##Result result = {0}; \
    Outcome outcome; \
    SIGNATURE(READ_ARGUMENT, READ_OPTIONAL, READ_OPTION, SKIP) \
    do begin_run(&adapter, &outcome); \
    while (!end_run(&adapter, &outcome, function(&outcome, &request, &result))); \
    if (outcome.is_miss) return push_miss(L); \
    int pushed = 0; \
    SIGNATURE(SKIP, SKIP, SKIP, PUSH_RESULT) \
    outcome_commit(&outcome); \
    return pushed; \
  }
// clang-format on

#define CLASSIC_OF(holder, name, function, Name, SIGNATURE, bindings)                              \
  IF_CLASSIC_##bindings(DEFINE_CLASSIC(function, Name, SIGNATURE))
#define ENTRY_OF(holder, name, function, Name, SIGNATURE, bindings)                                \
  IF_CLASSIC_##bindings({HOLDER_##holder, {{#name, classic_##function}, {NULL, NULL}}}, )
// NOLINTEND(bugprone-macro-parentheses)

API_CALLS(CLASSIC_OF)

void open_requests(lua_State *L, const Tables *tables) {
  static const struct {
    Holder holder;
    luaL_Reg function[2];
  } calls[] = {API_CALLS(ENTRY_OF)};
  int top = lua_gettop(L), words = push_hit_words(L);
  for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
    if (calls[i].holder & HOLDER_MODULE)
      open_into(L, tables, tables->module, MARK_FUNCTION, calls[i].function, 0);
    if (calls[i].holder & HOLDER_SHAPE)
      open_into(L, tables, tables->shape_methods, MARK_METHOD, calls[i].function, 0);
    if (calls[i].holder != HOLDER_WORLD) continue;
    lua_pushvalue(L, tables->world_methods);
    add_functions(L, tables->state, MARK_METHOD, calls[i].function, words);
    lua_pop(L, 1);
  }
  lua_settop(L, top);
}
