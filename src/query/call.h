// One call on a world: its filter, its status and its results. A Call lives on its caller's stack,
// so nothing that one leaves behind can reach the next. Only the memory is used again.
#ifndef CAROM_QUERY_CALL_H
#define CAROM_QUERY_CALL_H

#include "geometry/edges/children.h"
#include "query/exceptions.h"
#include "query/filter.h"
#include "query/hit.h"
#include "query/memo.h"
#include "query/merged.h"
#include "query/poses.h"
#include "query/rules.h"

typedef enum {
  STATUS_OK,
  STATUS_NO_MEMORY,
  STATUS_NEEDS_VERDICTS, // see Filter
  STATUS_TOO_MANY_PAIRS,
  STATUS_TOO_FAR,
  STATUS_NOT_MOVABLE,
  STATUS_REFUSED, // these two are for bad requests; see api/request.h
  STATUS_WOULD_GUESS
} Status;

typedef ARRAY(uint8_t) Guesses;

typedef ARRAY(Vec) Points;

typedef struct {
  double gap;
  uint32_t rank;
} NearBody;
typedef ARRAY(NearBody) NearBodies;

// Bodies that are picked from their layers for one search.
typedef struct {
  ARRAY(Body *) bodies;
  Ids ranks;
  ARRAY(Extent) extents;
} Picked;

// What calls work in, kept so that a warm frame allocates nothing. All zero at first.
typedef struct {
  uint32_t uses;
  Keys found, asked;
  Hits hits, spare_hits;
  Ids candidates;
  Keys order, sort_room;
  Points places;
  NearBodies nearest;
  Poses pending;
  Ids visits; // by handle: the mark of the last search that met the body
  uint32_t last_visit;
  // By handle, the last verdict of a filter and that of a mover's responses. They save time only.
  Guesses guesses[2];
  Exceptions exceptions[FILTERS_PER_CALL];

  IdPairs id_pairs;
  ARRAY(SweptPair) swept_pairs;
  MergedLayers merged;
  Memos memos;
  Picked picked[2];
  Index stand_ins[2]; // for extents that are swept or widened
} Buffers;

typedef struct {
  World *world;
  Buffers *buffers;
  const Filter *filter; // NULL for a call that takes none
  Status status;
  uint32_t stamp;
  // The results. Which of them it fills is stated with each call.
  Keys *found, *asked; // handles
  Hits *hits;
  bool needs_rerun;  // whatever the verdicts: the run failed, or did not keep to its guesses
  bool has_unsifted; // `found` holds all of `asked`, and nothing else depends on their verdicts
} Call;

CAROM_SHARED void buffers_free(Buffers *buffers, Workspace *workspace);

static inline uint32_t call_stamp(const Call *call) {
  return call->buffers->uses + call->world->removals + (uint32_t)call->world->next_serial;
}

static inline Call *call_begin(Call *call, World *world, Buffers *buffers, const Filter *filter) {
  buffers->uses++;
  buffers->found.count = buffers->asked.count = buffers->hits.count = 0;
  *call = (Call){.world = world,
                 .buffers = buffers,
                 .filter = filter,
                 .found = &buffers->found,
                 .asked = &buffers->asked,
                 .hits = &buffers->hits};
  call->stamp = call_stamp(call);
  return call;
}

CAROM_SHARED Status call_finish(Call *call);

// The result of a call that gives points.
static inline Points *call_points(const Call *call) { return &call->buffers->places; }

// Whether the results still hold: there has been no other call since, and no add or removal.
static inline bool call_is_current(const Call *call) { return call->stamp == call_stamp(call); }

// Notes a failure to get memory, so that the steps of a call need not all pass it back.
static inline bool call_got(Call *call, bool has_memory) {
  if (!has_memory) call->status = STATUS_NO_MEMORY;
  return has_memory;
}
#define CALL_RESERVE(call, array, wanted)                                                          \
  call_got(call, ARRAY_RESERVE(&(call)->world->workspace.allocator, array, wanted))
#define CALL_PUSH(call, array, item)                                                               \
  call_got(call, ARRAY_PUSH(&(call)->world->workspace.allocator, array, item))

static inline LayerSet call_layers(const Call *call) {
  return filter_layers(call->world, call->filter);
}

CAROM_SHARED Layer *call_next_of_many(Call *call, LayerSet *layers);

// Takes the next layer to search out of `call_layers`; NULL at the end. Where they are many, it may
// be a merged layer that stands for all of them.
static inline Layer *call_next_layer(Call *call, LayerSet *layers) {
  if (call->world->layer_count > FEW_LAYERS) return call_next_of_many(call, layers);
  return layers_take(call->world, layers);
}

CAROM_SHARED Response call_verdict(Call *call, const Body *body);
// Ends a call whose `found` is in order, but has not been put to the filter.
CAROM_SHARED Status call_finish_list(Call *call);
// Takes a verdict for each that was asked, in their order. Returns whether the results hold with
// them, which they cannot unless the world `is_unchanged`.
CAROM_SHARED bool call_take_verdicts(Call *call, const uint64_t *verdicts, uint32_t count,
                                     bool is_unchanged);

// Whether a filter's named fields leave a body out.
static inline bool filter_omits(const Filter *filter, const Buffers *buffers, const Body *body) {
  return (filter->omits_one_way && !vec_is_zero(body->one_way)) ||
         (filter->exceptions &&
          exceptions_have(&buffers->exceptions[filter->exceptions - 1], body->handle));
}

// A body's shape without the parts and tiles that the filter leaves out.
static inline const Shape *call_shape(const Call *call, const Body *body, ShapeView *view) {
  return call->filter->omits_one_way ? shape_solid_part(&body->shape, view) : &body->shape;
}

// Whether a mover ignores a body's one-way parts and tiles.
static inline bool call_omits_ledges_of(const Call *call, const Body *body) {
  if (call->filter->kind != FILTER_COMPUTED) return call->filter->omits_one_way;
  const ComputedFilter *computed = (const ComputedFilter *)call->filter;
  return computed->omits_ledges_of(computed->context, body);
}

// Whether a query may take every body of the filter's layers, without a look at any.
static inline bool call_takes_whole_layers(const Call *call) {
  return call->filter->kind == FILTER_LAYERS && !filter_omits_some(call->filter) &&
         !world_has_specials_in(call->world, call->filter->layers);
}

// For a body in one of the filter's layers.
static inline Response call_response(Call *call, const Body *body) {
  const Filter *filter = call->filter;
  if (filter_omits_some(filter) && filter_omits(filter, call->buffers, body)) return RESPONSE_NONE;
  if (filter->kind == FILTER_LAYERS) return RESPONSE_SLIDE;
  if (filter->kind == FILTER_RESPONSES) return (Response)filter->responses[body->layer->number];
  return call_verdict(call, body);
}

// What a response comes to in one move. Pushing and yielding are built on slides.
ALWAYS_INLINE Response response_between(const Body *mover, const Body *other, Response response) {
  if (response != RESPONSE_NONE && (mover->is_sensor || other->is_sensor)) return RESPONSE_CROSS;
  return response == RESPONSE_PUSH || response == RESPONSE_YIELD ? RESPONSE_SLIDE : response;
}

// How a mover meets a body in one of the filter's layers.
ALWAYS_INLINE Response call_mover_response(Call *call, const Body *mover, const Body *other) {
  if (bodies_ignore(mover, other)) return RESPONSE_NONE;
  return response_between(mover, other, call_response(call, other));
}

// Whether a ray, or a sweep of `subject`, may hit a body, before the filter is asked about it.
static inline bool call_cast_sees(const Call *call, const Body *subject, const Body *body) {
  if (subject ? bodies_ignore(subject, body) : body->is_disabled) return false;
  return !body->is_sensor || call->filter->names_layers;
}

// Fills the buffers' `candidates` with the ids in a layer that may meet a box.
static inline Ids *call_candidates(Call *call, Layer *layer, Extent box) {
  Ids *candidates = &call->buffers->candidates;
  call_got(call, index_query(&layer->index, &call->world->workspace, &box, candidates));
  return candidates;
}

// Turns ranks into handles, in order and without repeats.
CAROM_SHARED void call_sort_ranks(Call *call, Keys *ranks);
// Sorts `hits` by t and then in add order, and gives those within rounding of one another one t.
CAROM_SHARED void call_order_hits(Call *call);

// Starts a search that meets each body once. False if there was no memory.
CAROM_SHARED bool call_forget_visits(Call *call);

static inline bool call_has_visited(const Call *call, uint32_t handle) {
  return call->buffers->visits.items[handle] == call->buffers->last_visit;
}

// Whether this is the search's first visit to the body.
static inline bool call_visit(Call *call, const Body *body) {
  uint32_t *mark = &call->buffers->visits.items[body->handle], before = *mark;
  *mark = call->buffers->last_visit;
  return *mark != before;
}

#endif
