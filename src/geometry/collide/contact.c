#include "geometry/collide/contact.h"

#include "geometry/collide/distance.h"
#include "geometry/collide/overlap.h"
#include "geometry/convex/convex_cast.h"
#include "geometry/edges/piece.h"

#include <float.h>

// An overlap before it is known which shape's outline the point must lie on.
typedef struct {
  Vec normal, on_b;
  double depth;
} Overlap;

#define NO_OVERLAP ((Overlap){VEC_UP, VEC_ZERO, -INFINITY})

// The edges that an overlap cuts deepest. Only these get a piece, which bounds the cost.
#define SEED_LIMIT 8

typedef struct {
  Edge edge;
  Vec point;
  Proximity proximity;
} Seed;

typedef struct {
  Seed items[SEED_LIMIT];
  int count;
} Seeds;

static void offer_seed(Seeds *seeds, Seed seed) {
  int shallowest = 0;
  for (int i = 0; i < seeds->count; i++) {
    const Edge *held = &seeds->items[i].edge;
    // The tiles along one straight face need only one seed.
    if (vec_cross(edge_along(held), edge_along(&seed.edge)) == 0 &&
        vec_dot(edge_along(held), edge_along(&seed.edge)) > 0 && seeds->count == SEED_LIMIT &&
        vec_turn(held->ends[0], held->ends[1], seed.edge.ends[0]) == 0) {
      shallowest = i;
      break;
    }
    if (seeds->items[i].proximity.gap > seeds->items[shallowest].proximity.gap) shallowest = i;
  }
  if (seeds->count < SEED_LIMIT)
    seeds->items[seeds->count++] = seed;
  else if (seed.proximity.gap < seeds->items[shallowest].proximity.gap)
    seeds->items[shallowest] = seed;
}

static Overlap deeper_of(Overlap a, Overlap b) { return b.depth > a.depth ? b : a; }

static Overlap convex_overlap(const Convex *a, const Convex *b) {
  Proximity near = convex_proximity(a, VEC_ZERO, b);
  Stretch shared = convex_shared_face(a, VEC_ZERO, b, near.normal,
                                      rounding_of(convex_bounds(a), convex_bounds(b)));
  return (Overlap){near.normal, vec_midpoint(shared.from, shared.to), -near.gap};
}

static Overlap circle_in_union(Vec centre, double radius, const Shape *shape) {
  BarePoint bare;
  if (!bare_nearest(shape, centre, INFINITY, &bare)) return NO_OVERLAP;
  double side = union_holds(shape, centre) ? 1 : -1;
  Vec normal = vec_scale(vec_unit_or(vec_sub(bare.spot.point, centre), VEC_UP), side);
  if (bare.distance <= rounding_of(bounds_at(centre), shape_bounds(shape))) normal = bare.outward;
  return (Overlap){normal, bare.spot.point, radius + side * bare.distance};
}

static Overlap circle_in_edges(const Convex *circle, const Shape *shape) {
  Vec centre = circle->points[0];
  if (shape_is_union(shape)) return circle_in_union(centre, circle->radius, shape);
  Convex dot = convex_of_point(&centre);
  Edge edge;
  Proximity near;
  if (!nearest_edge(&dot, shape, INFINITY, &edge, &near)) return NO_OVERLAP;
  Vec on_b = vec_step(centre, near.normal, -near.gap);
  if (shape_is_solid(shape) && near.gap <= NOISE * bounds_magnitude(shape_bounds(shape)))
    return (Overlap){edge_normal(&edge), on_b,
                     circle->radius + (circle->radius > 0 ? 0 : near.gap)};
  if (edges_enclose(shape, centre))
    return (Overlap){vec_negate(near.normal), on_b, circle->radius + near.gap};
  return (Overlap){near.normal, on_b, circle->radius - near.gap};
}

static Overlap overlap_with_piece(const Convex *a, const Shape *shape, Vec point,
                                  const Edge *edge) {
  Bounds bounds = convex_bounds(a);
  double margin = vec_magnitude(bounds_size(bounds));
  double enough = 4 * (margin + vec_magnitude(bounds_size(shape_bounds(shape))));
  for (;;) {
    Piece piece;
    Convex convex = piece_around(&piece, shape, point, edge, bounds_grow(bounds, margin));
    Overlap overlap = convex_overlap(a, &convex);
    // Any deeper, and the way out may be through a side of the box and not of the shape.
    if (overlap.depth < margin || margin >= enough) return overlap;
    margin = greater(4 * overlap.depth, SLIVER * enough);
  }
}

// Whether the way off a chain's edge is past a joint from which the chain goes on in that way.
static bool leaves_by_joint(const Shape *chain, const Seed *seed) {
  Vec normal = seed->proximity.normal, beyond;
  double slant = vec_dot(normal, vec_left(edge_normal(&seed->edge)));
  if (fabs(slant) < SAME_ANGLE) return false;
  int end = slant > 0;
  return outline_point(chain->form, seed->edge.part, end ? 2 : -1, &beyond) &&
         vec_dot(vec_unit_or(vec_sub(beyond, seed->edge.ends[end]), VEC_ZERO), normal) > SAME_ANGLE;
}

static Overlap overlap_at_seed(const Convex *a, const Shape *shape, const Seed *seed,
                               double tolerance) {
  Edge edge = seed->edge;
  if (shape_is_solid(shape)) return overlap_with_piece(a, shape, seed->point, &edge);

  Convex line = edge_convex(&edge);
  // Only a flat shape can cross at a joint while it merely touches the edges there.
  bool may_cross = seed->proximity.gap < -tolerance || convex_width(a) <= tolerance;
  if (!may_cross || !leaves_by_joint(shape, seed)) return convex_overlap(a, &line);
  // The far side of the chain then counts as solid, but no farther than the chain reaches.
  if (vec_turn(edge.ends[0], edge.ends[1], convex_middle(a)) > 0)
    edge = (Edge){{edge.ends[1], edge.ends[0]}, edge.part};
  Overlap overlap = overlap_with_piece(a, shape, seed->point, &edge);
  Convex hull = shape_convex(shape);
  Vec span =
      vec_sub(convex_support(&hull, overlap.normal), convex_support(a, vec_negate(overlap.normal)));
  double excess = greater(overlap.depth - vec_dot(span, overlap.normal) - a->radius, 0);
  // A chain that runs back into this edge cuts the piece short of it.
  if (overlap.depth - excess < -seed->proximity.gap - tolerance) return convex_overlap(a, &line);
  return (Overlap){overlap.normal, vec_step(overlap.on_b, overlap.normal, -excess),
                   overlap.depth - excess};
}

// The middle of the part of an edge that is inside a convex shape.
static Vec middle_inside(const Convex *a, const Edge *edge) {
  Convex line = edge_convex(edge);
  Vec inside = convex_common_point(a, &line), ends[2];
  Convex dot = convex_of_point(&inside);
  for (int end = 0; end < 2; end++) {
    Motion out = motion_of(vec_sub(edge->ends[end], inside));
    ends[end] =
        vec_step(inside, out.unit, lesser(out.length, convex_exit(&dot, VEC_ZERO, out.unit, a)));
  }
  return vec_midpoint(ends[0], ends[1]);
}

// A piece lies behind the edge that it is cut along, so nothing is deeper in it than behind that.
static double depth_behind_edge(const Convex *a, const Edge *edge) {
  Vec inward = vec_negate(edge_normal(edge));
  return vec_dot(vec_sub(convex_support(a, inward), edge->ends[0]), inward) + a->radius;
}

// Gives `deepest` unless it finds a deeper overlap.
static Overlap convex_in_edges(const Convex *a, const Shape *shape, Overlap deepest) {
  if (vec_is_zero(bounds_size(bounds_of_points(a->points, a->count))))
    return deeper_of(deepest, circle_in_edges(a, shape));

  double tolerance = rounding_of(convex_bounds(a), shape_bounds(shape));
  Seeds seeds;
  seeds.count = 0;
  EdgeIterator iter;
  edges_near(&iter, shape, convex_bounds(a), tolerance);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Convex line = edge_convex(edge);
    Proximity near = convex_proximity(a, VEC_ZERO, &line);
    if (near.gap <= tolerance) offer_seed(&seeds, (Seed){*edge, VEC_ZERO, near});
  }

  for (int i = 0; i < seeds.count; i++) {
    if (shape_is_solid(shape) &&
        depth_behind_edge(a, &seeds.items[i].edge) < deepest.depth * (1 - PROBE))
      continue;
    seeds.items[i].point = middle_inside(a, &seeds.items[i].edge);
    deepest = deeper_of(deepest, overlap_at_seed(a, shape, &seeds.items[i], tolerance));
  }
  Vec middle = convex_middle(a);
  if (edges_enclose(shape, middle))
    deepest = deeper_of(deepest, overlap_with_piece(a, shape, middle, NULL));
  return deepest;
}

static bool pieces_match(const Piece *a, const Piece *b, double tolerance) {
  if (a->count != b->count) return false;
  int shift = 0;
  while (shift < a->count && vec_magnitude(vec_sub(a->points[0], b->points[shift])) > tolerance)
    shift++;
  for (int i = 0; i < a->count; i++)
    if (vec_magnitude(vec_sub(a->points[i], b->points[(i + shift) % a->count])) > tolerance)
      return false;
  return true;
}

// Seeds on the sides of one spike give one piece, which is measured once.
static Overlap deepest_of_pieces(const Shape *a, const Seeds *seeds, const Shape *b) {
  Bounds bounds = shape_bounds(a);
  Overlap deepest = NO_OVERLAP;
  Piece pieces[SEED_LIMIT];
  for (int i = 0; i < seeds->count; i++) {
    const Seed *seed = &seeds->items[i];
    Convex part = edge_convex(&seed->edge);
    bool is_new = true;
    if (shape_is_solid(a)) {
      part = piece_around(&pieces[i], a, seed->point, &seed->edge, bounds);
      for (int k = 0; k < i && is_new; k++)
        is_new = !pieces_match(&pieces[k], &pieces[i], rounding_of(bounds, bounds));
    }
    if (is_new) deepest = convex_in_edges(&part, b, deepest);
  }
  return deepest;
}

static Overlap edges_in_edges(const Shape *a, const Shape *b) {
  double tolerance = rounding_of(shape_bounds(a), shape_bounds(b));
  Seeds seeds;
  seeds.count = 0;
  EdgeIterator iter;
  edges_near(&iter, a, shape_bounds(b), tolerance);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Convex line = edge_convex(edge);
    Edge met;
    Proximity near;
    if (nearest_edge(&line, b, 0, &met, &near)) {
      Convex other = edge_convex(&met);
      offer_seed(&seeds, (Seed){*edge, convex_common_point(&line, &other), near});
    } else if (seeds.count < SEED_LIMIT && edges_enclose(b, edge->ends[0])) {
      offer_seed(&seeds, (Seed){*edge, vec_midpoint(edge->ends[0], edge->ends[1]), {0, VEC_UP}});
    }
  }

  Overlap deepest = deepest_of_pieces(a, &seeds, b);
  if (deepest.depth > tolerance) return deepest;

  // What is left is that b, or an island of it, lies inside a.
  edges_near(&iter, b, shape_bounds(a), 0);
  int tries = 0;
  for (const Edge *edge; tries < SEED_LIMIT && (edge = edges_next(&iter));) {
    Vec middle = vec_midpoint(edge->ends[0], edge->ends[1]);
    if (!edges_enclose(a, middle)) continue;
    Piece piece;
    Convex part = piece_around(&piece, a, middle, NULL, shape_bounds(a));
    deepest = convex_in_edges(&part, b, deepest);
    tries++;
  }
  return deepest;
}

static Overlap ordered_overlap(const Shape *a, const Shape *b) {
  bool a_convex = shape_is_whole(a) || shape_is_convex(a);
  if (!a_convex) return edges_in_edges(a, b);
  Convex convex = shape_convex(a);
  if (!shape_is_whole(b) && !shape_is_convex(b)) return convex_in_edges(&convex, b, NO_OVERLAP);
  Convex other = shape_convex(b);
  return convex_overlap(&convex, &other);
}

// A piece's side may run on past the edge that it was cut along, so the point is brought back to
// the real outline.
static Spot spot_on_outline(const Shape *a, const Shape *b, Vec point, Vec normal, double depth) {
  Convex dot = convex_of_point(&point);
  Edge edge;
  Proximity near;
  BarePoint bare;
  if (shape_is_union(b))
    return bare_nearest(b, point, INFINITY, &bare)
               ? shapes_mid_face(a, VEC_ZERO, depth, b, bare.spot, normal,
                                 rounding_of(shape_bounds(a), shape_bounds(b)))
               : (Spot){point, NO_TILE};
  bool met_as_one = shape_is_whole(b) || (shape_is_convex(a) && shape_is_convex(b));
  if (met_as_one || !nearest_edge(&dot, b, INFINITY, &edge, &near)) return (Spot){point, NO_TILE};
  Spot spot = {vec_step(point, near.normal, -near.gap), edge.part};
  return shapes_mid_face(a, VEC_ZERO, depth, b, spot, normal,
                         rounding_of(shape_bounds(a), shape_bounds(b)));
}

static Overlap overlap_reversed(Overlap overlap) {
  return (Overlap){vec_negate(overlap.normal),
                   vec_step(overlap.on_b, overlap.normal, -overlap.depth), overlap.depth};
}

static Overlap overlap_of(const Shape *a, const Shape *b) {
  bool swapped = shape_precedes(b, a);
  Overlap overlap = swapped ? ordered_overlap(b, a) : ordered_overlap(a, b);
  // An overlap too thin to measure is still one.
  overlap.depth = greater(overlap.depth, DBL_MIN);
  return swapped ? overlap_reversed(overlap) : overlap;
}

static Penetration penetration_of(const Shape *a, const Shape *b, Overlap overlap) {
  return (Penetration){overlap.normal, overlap.depth,
                       spot_on_outline(a, b, overlap.on_b, overlap.normal, overlap.depth)};
}

// Where a contact is measured against a union's outline, half a circle is this many chords.
#define CONTACT_ARC_STEPS 16

// A contact between two children as each sees it, and whether other children cover either side.
typedef struct {
  Penetration on[2];
  bool is_at_seam;
} ChildContact;

static ChildContact child_contact(const Shape *const shapes[2], const Child *const of[2],
                                  Overlap overlap) {
  ChildContact contact = {.is_at_seam = false};
  for (int side = 1; side >= 0; side--, overlap = overlap_reversed(overlap)) {
    Penetration *on = &contact.on[side];
    *on = penetration_of(of[!side]->shape, of[side]->shape, overlap);
    on->spot.part = child_part(of[side], on->spot.part);
    contact.is_at_seam |= other_child_holds(shapes[side], of[side]->order, on->spot.point);
  }
  return contact;
}

static NEVER_INLINE ChildContact deepest_children(const Shape *const shapes[2], double tolerance) {
  Penetration none = {VEC_UP, 0, {shapes[0]->position, NO_TILE}};
  ChildContact deepest = {{none, none}, true};
  Region near_second = {shape_bounds(shapes[1]), VEC_ZERO, tolerance};
  FOR_CHILDREN(first, shapes[0], &near_second) {
    Region near_first = {shape_bounds(first->shape), VEC_ZERO, tolerance};
    FOR_CHILDREN(second, shapes[1], &near_first) {
      if (!shapes_overlap(first->shape, second->shape)) continue;
      Overlap overlap = overlap_of(first->shape, second->shape);
      if (overlap.depth > deepest.on[1].depth)
        deepest = child_contact(shapes, (const Child *[]){first, second}, overlap);
    }
  }
  return deepest;
}

// The deepest contact of two children holds, unless it is at a seam. It is then measured afresh
// against the bare outlines.
static NEVER_INLINE Penetration unions_contact(const Shape *a, const Shape *b) {
  double tolerance = rounding_of(shape_bounds(a), shape_bounds(b));
  bool swapped = shape_precedes(b, a);
  ChildContact deepest =
      deepest_children((const Shape *[]){swapped ? b : a, swapped ? a : b}, tolerance);
  Penetration contact = deepest.on[!swapped];
  if (deepest.is_at_seam) {
    ShapeView views[2];
    a = shape_with_arcs(a, CONTACT_ARC_STEPS, &views[0]);
    b = shape_with_arcs(b, CONTACT_ARC_STEPS, &views[1]);
    Overlap across = overlap_of(a, b);
    bool touch_alike = contact.depth <= tolerance &&
                       vec_magnitude(vec_sub(across.on_b, contact.spot.point)) <= 4 * tolerance;
    // A bare outline has no lines and only chords for arcs, so it may miss the contact.
    return across.depth > tolerance || contact.depth == 0 || touch_alike
               ? penetration_of(a, b, across)
               : contact;
  }
  if (shape_is_union(b))
    contact.spot =
        shapes_mid_face(a, VEC_ZERO, contact.depth, b, contact.spot, contact.normal, tolerance);
  return contact;
}

bool shapes_contact(const Shape *a, const Shape *b, Penetration *contact) {
  ASSERT(!shapes_are_both_maps(a, b));
  if (!shapes_overlap(a, b)) return false;
  *contact = shape_is_union(a) || shape_is_union(b) ? unions_contact(a, b)
                                                    : penetration_of(a, b, overlap_of(a, b));
  return true;
}
