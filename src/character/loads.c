#include "character/loads.h"

#include "geometry/collide/contact.h"
#include "move/stages/settle.h"

#include <stdlib.h>

Response loads_ask(Loads *loads, const Filter *filter, const Body *body) {
  int layer = body->layer->number;
  if (!layers_has(&filter->layers, layer) || filter_omits(filter, loads->call->buffers, body))
    return RESPONSE_NONE;
  if (filter->kind != FILTER_VERDICTS) return filter_response(filter, layer);
  Response response;
  if (filter_verdict(filter, body, &response)) return response;
  // A run can put its questions to only one function. The other gets its own in a later run.
  if (loads->lacks_verdicts && loads->final_filter != filter) return RESPONSE_NONE;
  loads->lacks_verdicts = true;
  loads->final_filter = filter;
  Call *call = loads->call;
  const Filter *before = call->filter;
  call->filter = filter;
  response = call_verdict(call, body);
  call->filter = before;
  return response;
}

bool solid_has_part(const Solid *solid, const Body *body) {
  while (body && body != solid->body) body = body_parent(body);
  return body;
}

bool loads_is_mover(Loads *loads, const Body *body) {
  const Solid *solid = loads->solid;
  return solid && layers_has(&solid->movers->layers, body->layer->number) &&
         body_is_movable(body) && body != solid->body && !same_family(body, solid->body) &&
         loads_ask(loads, solid->movers, body) != RESPONSE_NONE;
}

static const Rule *rule_of_body(const Body *body) {
  return world_rule(body_world(body), body->layer->number);
}

static bool response_blocks(Response response) {
  return response != RESPONSE_NONE && response != RESPONSE_CROSS;
}

bool overlap_beyond_rounding(const Body *a, const Body *b) {
  Penetration contact;
  return bounds_overlap(shape_bounds(&a->shape), shape_bounds(&b->shape)) &&
         shapes_contact(&a->shape, &b->shape, &contact) &&
         contact.depth > greater(body_rounding(a), body_rounding(b));
}

static bool meets_part_of_solid(Loads *loads, const Body *part) {
  const Body *subject = loads->subject;
  if (loads->view != VIEW_WITH_SOLID && loads->view != VIEW_SOLID_ALONE) {
    loads->has_met_companion |= part != loads->solid->body || part->attachment;
    return false;
  }
  if (!loads_is_mover(loads, subject))
    return response_blocks(loads_ask(loads, loads->subject_responses, part)) &&
           !overlap_beyond_rounding(subject, part);
  return !loads->solid->goes_by_rules || rule_leans_on(rule_of_body(subject), part->layer->number);
}

// Every shape is solid to one that has no rule.
static bool is_blocked_by(const Body *body, const Body *other) {
  const Rule *rule = rule_of_body(body);
  return !rule || layers_has(&rule->solids.layers, other->layer->number);
}

// Whether two bodies overlapped as the call began. The first of them to move can still see that.
static bool are_passing_through(const Loads *loads, const Body *subject, const Body *other) {
  uint32_t own = loads_find(loads, subject), theirs = loads_find(loads, other);
  if (overlap_beyond_rounding(subject, other)) {
    if (own != NO_LOAD) load_at(loads, own)->is_passing_through = true;
    return true;
  }
  if (own == NO_LOAD || theirs == NO_LOAD) return false;
  const Load *a = load_at(loads, own), *b = load_at(loads, theirs);
  Bounds within = bounds_grow(shape_bounds(&subject->shape), -body_rounding(subject));
  return (a->is_passing_through || b->is_passing_through) &&
         bounds_overlap(bounds_shift(within, vec_sub(load_shift(b), load_shift(a))),
                        shape_bounds(&other->shape));
}

// Two of a solid's movers push each other if either blocks the other: a crate whose rule leaves out
// the player must still lift one. Where that is only inferred, two that overlap are passing through
// each other, and go on doing so.
static bool do_movers_collide(const Loads *loads, const Body *other, Response own) {
  const Body *subject = loads->subject;
  if (own == RESPONSE_CROSS) return false;
  if (own != RESPONSE_NONE && (loads->solid->solids || rule_of_body(subject))) return true;
  return (is_blocked_by(subject, other) ||
          (is_blocked_by(other, subject) && vec_is_zero(subject->one_way))) &&
         !are_passing_through(loads, subject, other);
}

static bool yields_to(const Body *body, const Body *other) {
  const Rule *rule = rule_of_body(body);
  int layer = other->layer->number;
  return rule && layers_has(&rule->responses.layers, layer) &&
         filter_response(&rule->responses, layer) == RESPONSE_YIELD;
}

// A crowd is soft and its members overlap, so no push is passed on through it. They part again as
// they advance.
static bool are_of_one_crowd(const Loads *loads, const Body *other) {
  const Body *subject = loads->subject;
  return subject != loads->mover && yields_to(subject, other) && yields_to(other, subject);
}

static bool has_rider(const Loads *loads, const Load *load, uint32_t place) {
  for (uint32_t i = 0; i < load->rider_count; i++)
    if (loads->memory->riders.items[load->first_rider + i] == place) return true;
  return false;
}

// Marks all that the subject bears, however high up, once for each view.
static void mark_stack(Loads *loads) {
  if (loads->marked_load == loads->subject_load) return;
  loads->marked_load = loads->subject_load;
  loads->mark++;
  Ids *queue = &loads->memory->queue;
  queue->count = 0;
  CALL_PUSH(loads->call, *queue, loads->subject_load);
  for (uint32_t done = 0; done < queue->count; done++) {
    const Load *load = load_at(loads, queue->items[done]);
    for (uint32_t i = 0; i < load->rider_count; i++) {
      uint32_t rider = loads->memory->riders.items[load->first_rider + i];
      if (load_at(loads, rider)->mark != loads->mark) CALL_PUSH(loads->call, *queue, rider);
      load_at(loads, rider)->mark = loads->mark;
    }
  }
}

// Whether the subject, a load, need not see another. That one carries it, will be carried after
// it, or has already made the shift that it is making.
static bool makes_room_anyway(Loads *loads, const Load *subject, uint32_t place) {
  const Load *other = load_at(loads, place);
  if (loads->view == VIEW_CONVOY && other->rides_solid) {
    loads->has_met_companion |= other->body != subject->support && other->support != subject->body;
    return true;
  }
  if (subject->carrier && (other->body == subject->carrier ||
                           vec_magnitude(vec_sub(load_shift(other), subject->carried_by)) <=
                               body_overlap_allowance(other->body)))
    return true;
  if (subject->held_turn == loads->turn || !subject->rider_count || !other->support_count)
    return false;
  if (has_rider(loads, subject, place)) return true;
  mark_stack(loads);
  return other->mark == loads->mark;
}

static bool is_pushed_by(const Loads *loads, const Body *body) {
  return loads->subject_load != NO_LOAD && load_at(loads, loads->subject_load)->pusher == body;
}

// A load that bounced would come back at its pusher, so all that blocks it is a slide.
static Response response_of_subject(void *context, const Body *other) {
  Loads *loads = context;
  const Filter *responses = loads->subject_responses;
  if (loads->solid && !other->is_sensor && solid_has_part(loads->solid, other))
    return meets_part_of_solid(loads, other) ? RESPONSE_SLIDE : RESPONSE_NONE;
  if (loads->view == VIEW_SOLID_ALONE) return RESPONSE_NONE;
  // The mover will try again from where it is, so nothing is pushed into that place.
  if (other == loads->mover && loads->view != VIEW_ROW)
    return is_pushed_by(loads, other) || overlap_beyond_rounding(loads->subject, other)
               ? RESPONSE_NONE
               : RESPONSE_SLIDE;
  if (other == loads->mover) return RESPONSE_TOUCH;
  Response own = loads_ask(loads, responses, other);
  bool is_crossed = own == RESPONSE_CROSS || (own != RESPONSE_NONE && other->is_sensor);
  if (loads->view == VIEW_CROSSED) return is_crossed ? RESPONSE_CROSS : RESPONSE_NONE;
  if (other->is_sensor) return RESPONSE_NONE;
  if (are_of_one_crowd(loads, other))
    return loads->view == VIEW_ROW ? RESPONSE_TOUCH : RESPONSE_NONE;
  if (loads->view == VIEW_ROW) return response_blocks(own) ? RESPONSE_SLIDE : RESPONSE_TOUCH;
  if (loads->subject_load != NO_LOAD) {
    const Load *load = load_at(loads, loads->subject_load);
    uint32_t place = loads_find(loads, other);
    if (is_pushed_by(loads, other) || (place != NO_LOAD && makes_room_anyway(loads, load, place)))
      return RESPONSE_NONE;
    if (has_rider(loads, load, place)) return RESPONSE_PUSH;
  }
  if (own == RESPONSE_PUSH) return RESPONSE_PUSH;
  if (loads_is_mover(loads, other))
    return do_movers_collide(loads, other, own) ? RESPONSE_PUSH : RESPONSE_NONE;
  return response_blocks(own) ? RESPONSE_SLIDE : RESPONSE_NONE;
}

static bool subject_omits_ledges_of(void *context, const Body *other) {
  const Loads *loads = context;
  return loads->subject_responses->omits_one_way &&
         !(loads->solid && solid_has_part(loads->solid, other));
}

void loads_view(Loads *loads, const Body *body, const Filter *responses, View view) {
  loads->subject = body;
  loads->subject_responses = responses;
  loads->subject_load = loads->marked_load = NO_LOAD;
  loads->view = view;
  const Solid *solid = loads->solid;
  LayerSet layers = responses->layers;
  if (loads->mover && body_world(loads->mover) == loads->call->world)
    layers_add(&layers, loads->mover->layer->number);
  if (solid && view != VIEW_CROSSED) layers = layers_union(layers, solid->movers->layers);
  if (solid && view == VIEW_WITH_SOLID) layers = layers_union(layers, solid->layers);
  if (solid && view == VIEW_SOLID_ALONE) layers = solid->layers;
  loads->filter.filter.layers = layers;
  loads->call->filter = &loads->filter.filter;
  loads->call->hits = &loads->memory->load_hits;
  loads->call->hits->count = 0;
}

void loads_view_load(Loads *loads, uint32_t place, View view) {
  const Load *load = load_at(loads, place);
  loads_view(loads, load->body, load->responses, view);
  loads->subject_load = place;
  if (view == VIEW_SOLID_ALONE || load->held_turn != loads->turn) return;
  for (uint32_t i = 0; i < load->rider_count; i++) {
    const Load *rider = load_at(loads, loads->memory->riders.items[load->first_rider + i]);
    layers_add(&loads->filter.filter.layers, rider->body->layer->number);
  }
}

void loads_begin(Loads *loads, Call *call, MoveMemory *moves, PushMemory *memory,
                 const Gait *gait) {
  loads->call = call;
  loads->moves = moves;
  loads->memory = memory;
  loads->gait = gait;
  loads->mover = NULL;
  loads->solid = NULL;
  loads->depth = loads->mark = 0;
  loads->heap_work = 0;
  loads->turn = 1;
  loads->may_push = loads->tries_rows = true;
  loads->has_met_companion = loads->has_met_heap = false;
  filter_reset(&loads->filter.filter, FILTER_COMPUTED, false);
  loads->filter.respond = response_of_subject;
  loads->filter.omits_ledges_of = subject_omits_ledges_of;
  loads->filter.context = loads;
  loads->final_filter = call->filter;
  loads->lacks_verdicts = false;
  loads->final_hits = call->hits;
  memory->loads.count = memory->riders.count = memory->trail.count = memory->pushes.count = 0;
  call->buffers->pending.count = 0;
  call->needs_rerun = true;
}

void loads_end(Loads *loads) {
  loads->call->filter = loads->final_filter;
  loads->call->hits = loads->final_hits;
}

uint32_t loads_add(Loads *loads, Body *body, const Filter *fallback) {
  PushMemory *memory = loads->memory;
  uint32_t place = loads_find(loads, body);
  if (place != NO_LOAD) return place;
  if (!CALL_RESERVE(loads->call, memory->places, body->handle + 1) ||
      !CALL_RESERVE(loads->call, memory->loads, memory->loads.count + 1))
    return NO_LOAD;
  while (memory->places.count <= body->handle) memory->places.items[memory->places.count++] = 0;
  place = memory->places.items[body->handle] = memory->loads.count++;
  *load_at(loads, place) = (Load){.body = body,
                                  .responses = solid_responses_of(loads->solid, body, fallback),
                                  .start = body->shape.position};
  return place;
}

void loads_place(Loads *loads, uint32_t place, Vec position) {
  Body *body = load_at(loads, place)->body;
  Footprint before = {place, body->shape.position};
  if (loads->call->status == STATUS_OK && !vec_equal(position, before.position) &&
      CALL_PUSH(loads->call, loads->memory->trail, before))
    body_set_position(body, position);
}

bool loads_settle(Loads *loads, uint32_t place, View view) {
  Mover mover;
  loads_view_load(loads, place, view);
  if (!mover_init(&mover, loads->call, loads->moves, load_at(loads, place)->body)) return true;
  Vec at = mover.position;
  bool is_clear = settle(&mover, &at, at);
  if (is_clear) loads_place(loads, place, at);
  return is_clear;
}

void loads_undo(Loads *loads, uint32_t trail_count) {
  PushMemory *memory = loads->memory;
  while (memory->trail.count > trail_count) {
    const Footprint *before = &memory->trail.items[--memory->trail.count];
    body_set_position(load_at(loads, before->load)->body, before->position);
  }
}

void loads_postpone(Loads *loads) {
  for (uint32_t place = 0; place < loads->memory->loads.count; place++) {
    const Load *load = load_at(loads, place);
    if (vec_equal(load->body->shape.position, load->start)) continue;
    CALL_PUSH(loads->call, loads->call->buffers->pending, pose_of(load->body));
    body_set_position(load->body, load->start);
  }
  loads->memory->trail.count = 0;
}

static int compare_nearby(const void *first, const void *second) {
  const Nearby *a = first, *b = second;
  if (a->lead != b->lead) return a->lead > b->lead ? -1 : 1;
  return (a->body->serial > b->body->serial) - (a->body->serial < b->body->serial);
}

void loads_find_nearby(Loads *loads, LayerSet layers, Bounds box, Vec direction) {
  Call *call = loads->call;
  PushMemory *memory = loads->memory;
  memory->nearby.count = 0;
  if (!call_forget_visits(call)) return;
  layers = layers_common(layers, call->world->occupied);
  for (Layer *layer; (layer = layers_take(call->world, &layers));) {
    const Ids *candidates = call_candidates(call, layer, extent_of_bounds(box));
    for (uint32_t i = 0; i < candidates->count; i++) {
      Body *body = layer->bodies.items[candidates->items[i]];
      Bounds bounds = shape_bounds(&body->shape);
      if (!bounds_meet(bounds, box) || !body_is_movable(body) || !call_visit(call, body)) continue;
      Nearby nearby = {body, vec_dot(bounds_centre(bounds), direction)};
      CALL_PUSH(call, memory->nearby, nearby);
    }
  }
  if (memory->nearby.count > 1)
    qsort(memory->nearby.items, memory->nearby.count, sizeof(Nearby), compare_nearby);
}
