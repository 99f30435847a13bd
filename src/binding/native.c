#include "binding/native.h"

#include "binding/field.h"
#include "binding/lua/membership.h"
#include "character/platform.h"
#include "character/walk.h"
#include "geometry/collide/contact.h"
#include "geometry/collide/distance.h"
#include "geometry/collide/overlap.h"
#include "geometry/rotation.h"
#include "move/move.h"
#include "query/areas.h"
#include "query/nearest.h"
#include "query/pairs.h"
#include "query/paths.h"

#if LUA_VERSION_NUM == 501

#define REFUSED (-1)
// In place of a layer's number: the filter that the overlay has built in its Channel.
#define BUILT_FILTER (-3)
// The same for layers that it has set aside there, to build another filter.
#define KEPT_LAYERS (-4)

#define LENGTH(array) (sizeof(array) / sizeof *(array))

static Body *body_in(void *object) { return &((ShapeObject *)object)->body; }
static Shape *shape_in(void *object) { return &body_in(object)->shape; }
static World *world_in(void *object) { return &((WorldObject *)object)->world; }

static bool are_sound(double a, double b) { return within_limit(a) && within_limit(b); }
static bool is_sound_size(double size) { return size >= 0 && within_limit(size); }

static int give_numbers(Channel *channel, double first, Vec second, Vec third) {
  second = vec_tidy(second);
  third = vec_tidy(third);
  const double numbers[] = {first + 0.0, second.x, second.y, third.x, third.y};
  memcpy(channel->numbers, numbers, sizeof numbers);
  return 1;
}

static int native_set_position(void *shape, double x, double y) {
  if (!are_sound(x, y)) return REFUSED;
  body_set_position(body_in(shape), (Vec){x, y});
  return 0;
}

static int native_translate(void *shape, double dx, double dy) {
  Vec at = shape_in(shape)->position;
  return are_sound(dx, dy) ? native_set_position(shape, at.x + dx, at.y + dy) : REFUSED;
}

static int native_set_velocity(void *shape, double vx, double vy) {
  if (!are_sound(vx, vy)) return REFUSED;
  body_set_velocity(body_in(shape), (Vec){vx, vy});
  return 0;
}

// NaN for a field that the shape lacks.
static double native_get_field(void *shape, int field) {
  return field_exists(shape_in(shape), (Field)field) ? field_get(body_in(shape), (Field)field)
                                                     : NAN;
}

static int native_set_field(void *shape, int number, double value) {
  Field field = (Field)number;
  if (!field_exists(shape_in(shape), field) || !within_limit(value) ||
      (field_is_size(field) && value < 0) || (field == FIELD_WEIGHT && value <= 0) ||
      field_is_fixed(body_in(shape), field, value))
    return REFUSED;
  field_set(body_in(shape), field, value);
  return 0;
}

static int native_has_flip(void *shape, int flip) { return (shape_in(shape)->flips & flip) != 0; }

static int native_set_flip(void *shape, int flip, int is_on) {
  if (shape_kind(shape_in(shape)) == KIND_TILEMAP) return REFUSED;
  unsigned before = shape_in(shape)->flips, flips = is_on ? before | flip : before & ~flip;
  if (flips != before) body_set_flips(body_in(shape), flips);
  return 0;
}

static int native_kind(void *shape) { return (int)shape_kind(shape_in(shape)); }
static int native_has_own_anchor(void *shape) { return has_own_anchor(body_in(shape)); }
static int native_note_data(void *shape) {
  body_note_member_change(body_in(shape));
  return 0;
}
static double native_world_key(void *shape) { return world_key(body_world(body_in(shape))); }
static int native_layer(void *shape) {
  return body_in(shape)->layer ? body_in(shape)->layer->number : REFUSED;
}

static int native_bounds(void *channel, void *shape) {
  Vec corner = shape_bounds(shape_in(shape)).min, size = shape_bounds_size(shape_in(shape));
  memcpy(((Channel *)channel)->numbers, (Vec[]){corner, size}, 2 * sizeof(Vec));
  return 1;
}

static int native_overlaps(void *a, void *b) {
  return shapes_are_both_maps(shape_in(a), shape_in(b)) ? REFUSED
                                                        : shapes_overlap(shape_in(a), shape_in(b));
}

static int native_contact(void *channel, void *a, void *b) {
  Penetration contact;
  if (shapes_are_both_maps(shape_in(a), shape_in(b))) return REFUSED;
  return shapes_contact(shape_in(a), shape_in(b), &contact) &&
         give_numbers(channel, contact.depth, contact.spot.point, contact.normal);
}

static int native_distance(void *channel, void *a, void *b) {
  if (shapes_are_both_maps(shape_in(a), shape_in(b))) return REFUSED;
  Distance distance = shapes_distance(shape_in(a), shape_in(b));
  return give_numbers(channel, distance.gap, distance.on_a, distance.on_b);
}

static double native_center_distance(void *a, void *b) {
  if (shape_in(a)->form || shape_in(b)->form) return REFUSED;
  return vec_length(vec_sub(shape_in(a)->position, shape_in(b)->position));
}

static int native_sweep(void *channel, void *a, void *b, double dx, double dy, double bdx,
                        double bdy) {
  Impact impact;
  if (shapes_are_both_maps(shape_in(a), shape_in(b)) || !are_sound(dx, dy) || !are_sound(bdx, bdy))
    return REFUSED;
  return shapes_sweep_both(shape_in(a), (Vec){dx, dy}, shape_in(b), (Vec){bdx, bdy}, &impact) &&
         give_numbers(channel, impact.t, impact.spot.point, impact.normal);
}

static int native_contains(void *shape, double x, double y) {
  return are_sound(x, y) ? shape_contains(shape_in(shape), (Vec){x, y}) : REFUSED;
}

static int native_raycast(void *channel, void *shape, double x1, double y1, double x2, double y2) {
  if (!are_sound(x1, y1) || !are_sound(x2, y2)) return REFUSED;
  Motion ray = motion_of((Vec){x2 - x1, y2 - y1});
  Impact impact;
  return shape_raycast(shape_in(shape), (Vec){x1, y1}, &ray, &impact) &&
         give_numbers(channel, impact.t, impact.spot.point, impact.normal);
}

static int native_circles_overlap(double x1, double y1, double r1, double x2, double y2,
                                  double r2) {
  if (!are_sound(x1, y1) || !are_sound(x2, y2) || !is_sound_size(r1) || !is_sound_size(r2))
    return REFUSED;
  return circles_overlap((Vec){x1, y1}, r1, (Vec){x2, y2}, r2);
}

static int native_reflect(void *channel, double vx, double vy, double nx, double ny,
                          double restitution) {
  if (!are_sound(vx, vy) || !are_sound(nx, ny) || !is_sound_size(restitution)) return REFUSED;
  Vec reflected = vec_reflect((Vec){vx, vy}, vec_unit_or((Vec){nx, ny}, VEC_ZERO), restitution);
  memcpy(((Channel *)channel)->numbers, &reflected, sizeof reflected);
  return 1;
}

// These give NaN for what they refuse.
static double native_sin(double angle) { return within_limit(angle) ? direction_of(angle).y : NAN; }
static double native_cos(double angle) { return within_limit(angle) ? direction_of(angle).x : NAN; }
static double native_atan2(double y, double x) {
  return are_sound(x, y) ? angle_of((Vec){x, y}) : NAN;
}

static int native_has(void *world, void *shape) {
  return body_world(body_in(shape)) == world_in(world);
}

static int native_removals(void *world) { return (int)world_in(world)->removals; }

static int native_advance(void *world, double dt, int layer) {
  LayerSet layers = world_layers(world_in(world), layer);
  return within_limit(dt) && bodies_advance(world_in(world), dt, layers) ? 0 : REFUSED;
}

static Filter *filter_in(void *channel) { return (Filter *)((Channel *)channel)->filter; }

static int native_begin_filter(void *channel, int has_responses) {
  filter_reset(filter_in(channel), has_responses ? FILTER_RESPONSES : FILTER_LAYERS, false);
  return BUILT_FILTER;
}

static int native_allow(void *channel, int layer, int response) {
  filter_allow(filter_in(channel), layer, (Response)response);
  return 0;
}

static int native_keep_layers(void *channel) {
  memcpy(((Channel *)channel)->kept_layers, &filter_in(channel)->layers, sizeof(LayerSet));
  return KEPT_LAYERS;
}

static LayerSet layers_in(void *channel, void *world, int layer) {
  if (layer == BUILT_FILTER) return filter_layers(world_in(world), filter_in(channel));
  if (layer != KEPT_LAYERS) return world_layers(world_in(world), layer);
  LayerSet kept;
  memcpy(&kept, ((Channel *)channel)->kept_layers, sizeof kept);
  return layers_common(kept, world_in(world)->occupied);
}

static int native_count(void *channel, void *world, int layer) {
  return (int)world_count(world_in(world), layers_in(channel, world, layer));
}

static Call *begin_native(Call *call, void *channel, void *world, int layer) {
  if (layer != BUILT_FILTER) filter_set_layer(filter_in(channel), layer);
  return begin_call(call, world_in(world), filter_in(channel));
}

// A slot is the place of a shape in its world's table. Longer lists go the classic way.
static int give_found(Channel *channel, const Call *call, Status status) {
  if (status != STATUS_OK || call->found->count > LENGTH(channel->slots)) return REFUSED;
  for (uint32_t i = 0; i < call->found->count; i++)
    channel->slots[i] = (int32_t)call->found->items[i] + 1;
  return (int)call->found->count;
}

static int query_with(void *channel, void *world, int layer, const Shape *shape, const Body *self) {
  Call call;
  return give_found(channel, &call,
                    find_overlapping(begin_native(&call, channel, world, layer), shape, self));
}

static int native_query_circle(void *channel, void *world, int layer, double x, double y,
                               double radius) {
  if (!are_sound(x, y) || !is_sound_size(radius)) return REFUSED;
  Shape circle = shape_circle((Vec){x, y}, radius);
  return query_with(channel, world, layer, &circle, NULL);
}

static int native_query_rectangle(void *channel, void *world, int layer, double x, double y,
                                  double width, double height) {
  if (!are_sound(x, y) || !is_sound_size(width) || !is_sound_size(height)) return REFUSED;
  SmallForm form;
  Shape box = shape_rectangle(&form, (Vec){x, y}, (Vec){width, height}, VEC_ZERO);
  return query_with(channel, world, layer, &box, NULL);
}

static int native_query_shape(void *channel, void *world, int layer, void *shape) {
  return query_with(channel, world, layer, shape_in(shape), body_in(shape));
}

// Adding zero turns -0 into 0.
#define COPY_NUMBER(name, place) record->name = hit->place + 0.0;
#define COPY_PLACE(name, place) record->name = hit->place;

static int give_hits(Channel *channel, const Call *call, Status status, bool wants_all) {
  uint32_t count = wants_all ? call->hits->count : call->hits->count > 0;
  if (status != STATUS_OK || count > LENGTH(channel->hits)) return REFUSED;
  for (uint32_t i = 0; i < count; i++) {
    const Hit *hit = &call->hits->items[i];
    __typeof__(*channel->hits) *record = &channel->hits[i];
    CAST_NUMBERS(COPY_NUMBER)
    MOVE_NUMBERS(COPY_NUMBER)
    PLACE_NUMBERS(COPY_PLACE)
    record->slot = (int32_t)hit->other + 1;
    record->response = hit->response;
    record->inside = hit->inside;
  }
  return (int)count;
}

static int native_nearest(void *channel, void *world, int layer, double x, double y, double limit,
                          int has_limit) {
  if (!are_sound(x, y) || !is_sound_size(limit)) return REFUSED;
  Call call;
  return give_hits(channel, &call,
                   find_nearest(begin_native(&call, channel, world, layer), (Vec){x, y},
                                has_limit ? limit : INFINITY),
                   false);
}

static int native_cast_ray(void *channel, void *world, int layer, double x1, double y1, double x2,
                           double y2, int wants_all) {
  if (!are_sound(x1, y1) || !are_sound(x2, y2)) return REFUSED;
  Call call;
  return give_hits(channel, &call,
                   find_on_ray(begin_native(&call, channel, world, layer), (Vec){x1, y1},
                               (Vec){x2, y2}, wants_all),
                   wants_all);
}

static int native_cast_shape(void *channel, void *world, int layer, void *shape, double dx,
                             double dy) {
  if (!are_sound(dx, dy)) return REFUSED;
  Call call;
  return give_hits(
      channel, &call,
      find_in_sweep(begin_native(&call, channel, world, layer), body_in(shape), (Vec){dx, dy}),
      false);
}

static int native_check(void *channel, void *world, int layer, void *shape, double x, double y) {
  if (!are_sound(x, y)) return REFUSED;
  Call call;
  Vec end;
  Status status = move_check(begin_native(&call, channel, world, layer),
                             move_memory_of(world_in(world)), body_in(shape), (Vec){x, y}, &end);
  memcpy(((Channel *)channel)->numbers, &end, sizeof end);
  return give_hits(channel, &call, status, true);
}

static int native_set_motion(void *shape, double x, double y, double vx, double vy) {
  return native_set_position(shape, x, y) ? REFUSED : native_set_velocity(shape, vx, vy);
}

// The overlay leaves `upX`, `upY` and `maxSlope` in the channel's first numbers.
static bool take_gait(const Channel *channel, Gait *gait) {
  Vec up = {channel->numbers[0], channel->numbers[1]};
  if (!are_sound(up.x, up.y) || vec_is_zero(up) || !is_slope(channel->numbers[2])) return false;
  *gait = gait_of(up, channel->numbers[2]);
  return true;
}

// Gives the end and the velocity in the numbers, and the roles in the slots.
static int native_walk(void *memory, void *world, int layer, void *shape, double dt, double step,
                       double corner, double drops, double goes_along_slope) {
  Channel *channel = memory;
  Gait gait;
  if (!is_sound_size(dt) || !is_sound_size(step) || !is_sound_size(corner) ||
      !are_sound(drops, goes_along_slope) || !take_gait(channel, &gait))
    return REFUSED;
  gait.step = step;
  gait.corner = corner;
  gait.drops = drops != 0;
  gait.goes_along_slope = goes_along_slope != 0;
  Call call;
  Walked walked;
  Status status = walk_check(begin_native(&call, channel, world, layer),
                             move_memory_of(world_in(world)), body_in(shape), dt, &gait, &walked);
  memcpy(channel->numbers, (Vec[]){walked.end, walked.velocity}, 2 * sizeof(Vec));
  memcpy(channel->slots, walked.roles, sizeof walked.roles);
  return give_hits(channel, &call, status, true);
}

// After the gait, the numbers hold `carries` and the call's stamp. This call changes the world, so
// it must know beforehand that no finalizer has used the channel. Returns how many it would crush.
static int native_move_solid(void *memory, void *object, int movers, int solids, void *shape,
                             double x, double y, double angle, int turns) {
  Channel *channel = memory;
  World *world = world_in(object);
  PlatformMove move = {.body = body_in(shape),
                       .position = {x, y},
                       .angle = turns ? angle : shape_in(shape)->angle,
                       .carries = channel->numbers[3] != 0,
                       .spares = true};
  if (channel->numbers[4] != channel->ticket + native_removals(object) ||
      body_world(move.body) != world || !are_sound(x, y) ||
      !are_sound(angle, channel->numbers[3]) ||
      field_is_fixed(move.body, FIELD_ANGLE, move.angle) || !take_gait(channel, &move.gait))
    return REFUSED;
  LayerSet moved = layers_in(channel, object, movers);
  LayerSet fixed = solids == OTHER_LAYERS ? layers_without(world->occupied, moved)
                                          : layers_in(channel, object, solids);
  Filter *filter = filter_in(channel);
  Call call;
  filter_set_layers(filter, moved);
  if (platform_find_movers(begin_call(&call, world, filter), move_memory_of(world), &move) !=
      STATUS_OK)
    return REFUSED;
  filter_set_layers(filter, fixed);
  return give_found(channel, &call,
                    platform_move(begin_call(&call, world, filter), move_memory_of(world), &move));
}

// Returns the number of pairs, and starts the cursor on them if it has the room.
static int native_find_pairs(void *channel, void *object, int layer_a, int layer_b, int is_swept,
                             double dt, void *memory, void *pairs) {
  LayerSet first = layers_in(channel, object, layer_a),
           second = layers_in(channel, object, layer_b);
  World *world = world_in(object);
  Cursor *cursor = memory;
  Call call;
  begin_call(&call, world, NULL);
  if (!within_limit(dt) || (is_swept ? find_swept_pairs(&call, dt, first, second)
                                     : find_pairs(&call, first, second)) != STATUS_OK)
    return REFUSED;
  int count = (int)call.found->count;
  if (count > cursor->capacity) return count;
  *cursor =
      (Cursor){(double)world->next_serial, 0, count, cursor->capacity, (int32_t)world->removals};
  if (is_swept)
    copy_swept_pairs(&call, pairs);
  else
    copy_found_pairs(&call, pairs);
  return count;
}

static int native_still_has(void *world, int a, int b, double next_serial) {
  return world_still_has_pair(world_in(world), (Pair){(uint32_t)a, (uint32_t)b},
                              (uint64_t)next_serial);
}

#define NAME_NATIVE(Result, name, ...) native_##name,

Natives native_functions(void) { return (Natives){NATIVE_FUNCTIONS(NAME_NATIVE)}; }

#endif
