#include "geometry/edges/bare.h"

#include "geometry/convex/convex_cast.h"

static double union_rounding(const Shape *shape) {
  return ROUNDING * greater(bounds_magnitude(shape->form->bounds), vec_magnitude(shape->position));
}

// The gap that moving and turning can open between two children that were given flush.
static double union_noise(const Shape *shape) {
  return union_rounding(shape) * (2 * NOISE / ROUNDING);
}

static Region region_at(Vec point, double margin) {
  return (Region){bounds_at(point), VEC_ZERO, margin};
}

static Region region_along(const Edge *edge, double margin) {
  return (Region){bounds_at(edge->ends[0]), edge_along(edge), margin};
}

static bool area_holds(const Shape *area, Vec point, double tolerance) {
  Region near = region_at(point, tolerance);
  if (!region_meets(&near, shape_bounds(area))) return false;
  if (shape_is_box(area)) return true;
  if (shape_is_whole(area)) {
    Convex dot = convex_of_point(&point), convex = shape_convex(area);
    return convex_proximity(&dot, VEC_ZERO, &convex).gap <= tolerance;
  }
  if (perimeter_encloses(area, point)) return true;
  PerimeterIterator sides;
  perimeter_begin(&sides, area, &near, 0);
  for (const Edge *side; (side = perimeter_next(&sides, &near));)
    if (edge_distance(side, point) <= tolerance) return true;
  return false;
}

#define NO_CHILD (-2)

static bool children_hold(const Shape *shape, int64_t except, Vec point, double tolerance) {
  Region near = region_at(point, tolerance);
  FOR_CHILDREN(child, shape, &near) {
    if (child->order != except && shape_has_area(child->shape) &&
        area_holds(child->shape, point, tolerance))
      return true;
  }
  return false;
}

bool union_holds(const Shape *shape, Vec point) {
  return children_hold(shape, NO_CHILD, point, union_noise(shape));
}

bool union_covers(const Shape *shape, Vec point, Vec normal) {
  return union_holds(shape, vec_step(point, normal, union_rounding(shape)));
}

bool other_child_holds(const Shape *shape, int64_t order, Vec point) {
  return shape_is_union(shape) && children_hold(shape, order, point, 2 * union_rounding(shape));
}

// One side of a child, as the other children cut it.
typedef struct {
  const Child *owner;
  const Edge *side;
  double length, rounding, noise;
} Cutting;

// The places at which a side may pass into or out of a child. Only the nearest after `from`
// counts.
typedef struct {
  double from, next;
} Cut;

static void offer_cut(Cut *cut, const Cutting *cutting, double share) {
  double least = cutting->noise / cutting->length;
  if (share > cut->from + least && share < 1 - least) cut->next = lesser(cut->next, share);
}

static double next_cut(const Cutting *cutting, const Shape *other, double from) {
  Vec start = cutting->side->ends[0], along = edge_along(cutting->side);
  Vec unit = vec_unit_or(along, VEC_UP);
  Cut cut = {from, 1};
  Convex core = shape_convex(other);
  for (int i = 0; core.radius > 0 && i < core.count; i++) {
    Vec to_centre = vec_sub(core.points[i], start);
    double aside = vec_cross(unit, to_centre), half_chord = half_chord_of(core.radius, aside);
    for (int way = -1; way <= 1 && fabs(aside) <= core.radius + 2 * cutting->rounding; way += 2)
      offer_cut(&cut, cutting, (vec_dot(unit, to_centre) + way * half_chord) / cutting->length);
  }
  Region rest = {bounds_at(vec_step(start, along, from)), vec_scale(along, 1 - from),
                 2 * cutting->rounding};
  PerimeterIterator sides;
  perimeter_begin(&sides, other, &rest, 0);
  for (const Edge *met; (met = perimeter_next(&sides, &rest));) {
    double aside[2], ahead[2];
    bool touches = false;
    for (int end = 0; end < 2; end++) {
      aside[end] = vec_cross(unit, vec_sub(met->ends[end], start));
      ahead[end] = vec_dot(unit, vec_sub(met->ends[end], start)) / cutting->length;
      if (fabs(aside[end]) > rest.margin) continue;
      offer_cut(&cut, cutting, ahead[end]);
      touches = true;
    }
    if (!touches && signs_differ(aside[0], aside[1]))
      offer_cut(&cut, cutting,
                ahead[0] + (ahead[1] - ahead[0]) * (aside[0] / (aside[0] - aside[1])));
    rest.motion = vec_scale(along, cut.next - from);
  }
  return cut.next;
}

// Whether `other` covers a point of the side. Of two children with equal outlines, the earlier
// keeps the edge. For a chord, the point is taken on the arc that it stands for.
static bool covers_side_at(const Cutting *cutting, const Child *other, double share) {
  const Edge *side = cutting->side;
  Vec point = vec_step(side->ends[0], edge_along(side), share), normal = edge_normal(side);
  Convex core = shape_convex(cutting->owner->shape);
  if (core.radius > 0) {
    Vec centre = segment_nearest(core.points[0], core.points[core.count - 1], point);
    normal = vec_unit_or(vec_sub(point, centre), normal);
    point = vec_step(centre, normal, core.radius);
  }
  return area_holds(other->shape, vec_step(point, normal, cutting->rounding), cutting->noise) ||
         (other->order < cutting->owner->order &&
          area_holds(other->shape, vec_step(point, normal, -cutting->rounding), cutting->noise));
}

static void remove_stretch(BarePieces *bare, double from, double to) {
  ASSERT(bare->count <= BARE_PIECE_LIMIT);
  BarePieces old = *bare;
  bare->count = 0;
  for (int i = 0; i < old.count; i++) {
    if (old.pieces[i].from < from) {
      bare->pieces[bare->count] = old.pieces[i];
      bare->pieces[bare->count++].to = lesser(old.pieces[i].to, from);
    }
    if (old.pieces[i].to > to) {
      bare->pieces[bare->count] = old.pieces[i];
      bare->pieces[bare->count++].from = greater(old.pieces[i].from, to);
    }
  }
  if (bare->count > BARE_PIECE_LIMIT) bare->rest = bare->pieces[--bare->count].from;
}

void find_bare_pieces(BarePieces *bare, const Shape *shape, const Child *owner) {
  Cutting cutting = {owner, &bare->side, vec_length(edge_along(&bare->side)), union_rounding(shape),
                     union_noise(shape)};
  bare->pieces[0].from = bare->rest;
  bare->pieces[0].to = bare->rest = 1;
  bare->count = 1;
  bare->cutters = 0;
  Region near = region_along(&bare->side, 2 * cutting.rounding);
  FOR_CHILDREN(other, shape, &near) {
    if (other->order == owner->order || !shape_has_area(other->shape)) continue;
    bare->cutters++;
    double from = bare->pieces[0].from;
    while (bare->count && from < bare->pieces[bare->count - 1].to) {
      double to = next_cut(&cutting, other->shape, from);
      if (covers_side_at(&cutting, other, (from + to) / 2)) remove_stretch(bare, from, to);
      from = to;
    }
    if (!bare->count) return;
  }
}

static Vec point_on_side(const Edge *side, double share) {
  return share == 1 ? side->ends[1] : vec_step(side->ends[0], edge_along(side), share);
}

bool bare_piece(const BarePieces *bare, const Shape *shape, int nth, Edge *piece) {
  *piece = (Edge){{point_on_side(&bare->side, bare->pieces[nth].from),
                   point_on_side(&bare->side, bare->pieces[nth].to)},
                  bare->side.part};
  return vec_magnitude(edge_along(piece)) > union_rounding(shape);
}

void bare_begin(BareIterator *iter, const Shape *shape, const Region *region) {
  children_begin(&iter->children, shape, region);
  iter->child = NULL;
  iter->next = iter->bare.count = 0;
  iter->bare.rest = 1;
}

static bool take_next_side(BareIterator *iter, PerimeterIterator *sides, const Region *region) {
  const Edge *side = NULL;
  while (!iter->child || !(side = perimeter_next(sides, region))) {
    do {
      if (!(iter->child = children_next(&iter->children, region))) return false;
    } while (!shape_has_area(iter->child->shape));
    perimeter_begin(sides, iter->child->shape, region, iter->children.shape->form->arc_steps);
  }
  iter->bare.side = (Edge){{side->ends[0], side->ends[1]}, child_part(iter->child, side->part)};
  iter->bare.rest = 0;
  return true;
}

const Edge *bare_next(BareIterator *iter, PerimeterIterator *sides, const Region *region) {
  BarePieces *bare = &iter->bare;
  const Shape *shape = iter->children.shape;
  for (;;) {
    while (iter->next < bare->count) {
      if (bare_piece(bare, shape, iter->next++, &iter->edge) &&
          region_meets(region, edge_bounds(&iter->edge)))
        return &iter->edge;
    }
    if (bare->rest == 1 && !take_next_side(iter, sides, region)) return NULL;
    find_bare_pieces(bare, shape, iter->child);
    iter->next = 0;
  }
}

typedef struct {
  const Shape *shape;
  Vec point;
  Region near; // its margin is the least distance so far
  BarePoint *nearest;
} BareSearch;

static void offer_bare_point(BareSearch *search, Spot spot, Vec outward, bool may_be_covered) {
  double distance = vec_length(vec_sub(spot.point, search->point));
  if (distance > search->near.margin || distance >= search->nearest->distance ||
      (may_be_covered && union_covers(search->shape, spot.point, outward)))
    return;
  *search->nearest = (BarePoint){distance, spot, outward};
  search->near.margin = distance;
}

static void offer_crossings(BareSearch *search, Vec centre, double radius, const Child *owner) {
  FOR_CHILDREN(other, search->shape, &search->near) {
    Convex core = shape_convex(other->shape);
    for (int i = 0; other->order > owner->order && core.radius > 0 && i < core.count; i++) {
      Motion apart = motion_of(vec_sub(core.points[i], centre));
      double length = apart.length;
      if (length >= radius + core.radius || length <= fabs(radius - core.radius)) continue;
      double ahead =
          ((length - core.radius) * (length + core.radius) + radius * radius) / (2 * length);
      for (int way = -1; way <= 1; way += 2) {
        Vec at = vec_step(vec_step(centre, apart.unit, ahead), vec_left(apart.unit),
                          way * half_chord_of(radius, ahead));
        Vec between = vec_add(vec_unit_or(vec_sub(at, centre), VEC_UP),
                              vec_unit_or(vec_sub(at, core.points[i]), VEC_UP));
        offer_bare_point(search, (Spot){at, owner->index}, vec_unit_or(between, VEC_UP), true);
      }
    }
  }
}

// The nearest point is on a straight edge, on an arc in line with its centre, or where arcs cross.
bool bare_nearest(const Shape *shape, Vec point, double limit, BarePoint *nearest) {
  ShapeView view;
  BareSearch search = {shape_with_arcs(shape, 0, &view), point, region_at(point, limit), nearest};
  nearest->distance = INFINITY;
  BareIterator iter;
  PerimeterIterator sides;
  bare_begin(&iter, search.shape, &search.near);
  for (const Edge *edge; (edge = bare_next(&iter, &sides, &search.near));)
    offer_bare_point(&search,
                     (Spot){segment_nearest(edge->ends[0], edge->ends[1], point), edge->part},
                     edge_normal(edge), false);
  children_begin(&iter.children, shape, &search.near);
  for (const Child *child; (child = children_next(&iter.children, &search.near));) {
    Convex core = shape_convex(child->shape);
    for (int i = 0; core.radius > 0 && i < core.count; i++) {
      Vec centre = core.points[i], outward = vec_unit_or(vec_sub(point, centre), VEC_UP);
      Spot foot = {vec_step(centre, outward, core.radius), child->index};
      offer_bare_point(&search, foot, outward, true);
      if (vec_length(vec_sub(foot.point, point)) < search.near.margin)
        offer_crossings(&search, centre, core.radius, child);
    }
  }
  return nearest->distance < INFINITY;
}

// Whether any of a side is covered where a line lies along it.
static bool is_covered_along(const Shape *shape, const Shape *owner, const Edge *side,
                             const Edge *line) {
  double rounding = union_rounding(shape), shares[2];
  for (int end = 0; end < 2; end++)
    shares[end] = segment_fraction(side->ends[0], side->ends[1], line->ends[end]);
  BarePieces bare = {.side = {{point_on_side(side, lesser(shares[0], shares[1])),
                               point_on_side(side, greater(shares[0], shares[1]))},
                              0}};
  double length = vec_length(edge_along(&bare.side));
  if (length <= 4 * rounding || edge_distance(line, bare.side.ends[0]) > rounding ||
      edge_distance(line, bare.side.ends[1]) > rounding)
    return false;
  // Rank it first, so that it wins ties between equal outlines.
  find_bare_pieces(&bare, shape, &(Child){owner, NO_TILE, NO_CHILD, VEC_ZERO});
  return !bare.count || (1 - (bare.pieces[0].to - bare.pieces[0].from)) * length > 2 * rounding;
}

static bool seam_holds_point(const Shape *shape, const Child *child, Vec point) {
  if (!area_holds(child->shape, point, union_noise(shape))) return false;
  BarePoint nearest;
  return !bare_nearest(shape, point, union_rounding(shape), &nearest);
}

bool seam_holds(const Shape *shape, const Child *child, const Shape *flat) {
  if (shape_has_area(flat) || !shape_has_area(child->shape)) return false;
  Bounds bounds = shape_bounds(flat);
  if (vec_is_zero(bounds_size(bounds))) return seam_holds_point(shape, child, bounds.min);
  Region near = {shape_bounds(child->shape), VEC_ZERO, union_rounding(shape)};
  PerimeterIterator lines, sides;
  perimeter_begin(&lines, flat, &near, 0);
  for (const Edge *line; (line = perimeter_next(&lines, &near));) {
    Region along = region_along(line, near.margin);
    perimeter_begin(&sides, child->shape, &along, 0);
    for (const Edge *side; (side = perimeter_next(&sides, &along));)
      if (is_covered_along(shape, child->shape, side, line)) return true;
  }
  return false;
}
