#include "geometry/edges/perimeter.h"

#include "geometry/rotation.h"

static void add_side(PerimeterIterator *iter, Vec from, Vec to, int part) {
  ASSERT(iter->count < TILE_EDGE_LIMIT);
  if (!vec_equal(from, to)) iter->edges[iter->count++] = (Edge){{from, to}, part};
}

void perimeter_begin_flat(PerimeterIterator *iter, const Shape *shape) {
  Convex convex = shape_convex(shape);
  Edge edge = {{convex.points[0], convex.points[0]}, 0};
  for (int i = 1; i < convex.count; i++) {
    if (vec_precedes(convex.points[i], edge.ends[0])) edge.ends[0] = convex.points[i];
    if (vec_precedes(edge.ends[1], convex.points[i])) edge.ends[1] = convex.points[i];
  }
  leaves_none(&iter->leaves);
  iter->edges[0] = edge;
  iter->next = 0;
  iter->count = 1;
}

// One straight side of a capsule, and the half circle after it.
static void add_half_capsule(PerimeterIterator *iter, Vec from, Vec to, Vec aside, int arc_steps) {
  Vec at = vec_add(to, aside), spoke = aside;
  add_side(iter, vec_add(from, aside), at, 0);
  Vec step = arc_steps ? rotation_of(HALF_TURN / arc_steps) : VEC_ZERO;
  for (int i = 1; i <= arc_steps; i++) {
    spoke = i < arc_steps ? rotate(spoke, step) : vec_negate(aside);
    add_side(iter, at, vec_add(to, spoke), 0);
    at = vec_add(to, spoke);
  }
}

static NEVER_INLINE void list_whole_sides(PerimeterIterator *iter, const Shape *shape,
                                          int arc_steps) {
  Convex convex = shape_convex(shape);
  leaves_none(&iter->leaves);
  if (convex.radius > 0) {
    Vec from = convex.points[0], to = convex.points[convex.count - 1];
    Vec aside = vec_scale(vec_unit_or(vec_right(vec_sub(to, from)), VEC_UP), convex.radius);
    add_half_capsule(iter, from, to, aside, arc_steps);
    add_half_capsule(iter, to, from, vec_negate(aside), arc_steps);
  } else if (!shape_has_area(shape)) {
    perimeter_begin_flat(iter, shape);
  } else {
    for (int i = 0; i < convex.count; i++)
      add_side(iter, convex.points[i], convex.points[(i + 1) % convex.count], i);
  }
}

static void open_run(PerimeterIterator *iter, const Form *form, int first) {
  int count = form->link_count ? form->link_count : form->count;
  for (int i = first; i < first + EDGES_PER_LEAF && i < count; i++) {
    Vec to;
    if (form->link_count) {
      Vec ends[2] = {form->placed[form->links[i].from], form->placed[form->links[i].to]};
      add_side(iter, ends[iter->runs_backward], ends[!iter->runs_backward], i);
    } else if (outline_point(form, i, 1, &to)) {
      add_side(iter, form->placed[i], to, i);
    }
  }
}

// The tree of a small outline pays only where the order matters, in a search that narrows.
static bool is_quicker_in_turn(const Form *form, const Region *region) {
  return form->kind != KIND_TILEMAP && form->leaves * EDGES_PER_LEAF <= WHOLE_POINT_LIMIT &&
         region->margin == 0 && vec_is_zero(region->motion);
}

void perimeter_begin(PerimeterIterator *iter, const Shape *shape, const Region *region,
                     int arc_steps) {
  ASSERT(!shape_is_union(shape));
  ASSERT(arc_steps <= ARC_STEP_LIMIT);
  const Form *form = shape->form;
  iter->next = iter->count = 0;
  iter->runs_backward = flips_mirror(shape->flips);
  if (shape_is_whole(shape)) {
    list_whole_sides(iter, shape, arc_steps);
  } else if (is_quicker_in_turn(form, region)) {
    leaves_none(&iter->leaves);
    for (int leaf = 0; leaf < form->leaves; leaf++)
      if (bounds_meet(form->tree[form->leaves + leaf], region->box))
        open_run(iter, form, leaf * EDGES_PER_LEAF);
  } else {
    leaves_begin(&iter->leaves, form, BLOCK_EDGES, region);
  }
}

const Edge *perimeter_next(PerimeterIterator *iter, const Region *region) {
  for (;;) {
    while (iter->next < iter->count) {
      const Edge *edge = &iter->edges[iter->next++];
      if (region_meets(region, edge_bounds(edge))) return edge;
    }
    FormNode leaf;
    if (!leaves_next(&iter->leaves, region, &leaf)) return NULL;
    const Form *form = iter->leaves.form;
    iter->next = iter->count = 0;
    if (form->kind == KIND_TILEMAP)
      iter->count = tilemap_edges(tilemap_of_form(form), leaf.column, leaf.row, iter->edges);
    else
      open_run(iter, form, (leaf.column - form->leaves) * EDGES_PER_LEAF);
  }
}

bool perimeter_encloses(const Shape *shape, Vec point) {
  if (!shape_is_solid(shape) || !bounds_meet(shape->form->bounds, bounds_at(point))) return false;
  if (shape_kind(shape) == KIND_TILEMAP) return tilemap_covers(tilemap_of_form(shape->form), point);
  bool inside = false;
  Region ray = {{point, {shape->form->bounds.max.x, point.y}}, VEC_ZERO, 0};
  PerimeterIterator iter;
  perimeter_begin(&iter, shape, &ray, 0);
  for (const Edge *edge; (edge = perimeter_next(&iter, &ray));)
    inside ^= edge_passes_right(edge->ends[0], edge->ends[1], point);
  return inside;
}

bool outline_point(const Form *form, int index, int steps, Vec *point) {
  index += steps;
  if (index < 0 || index >= form->count) {
    if (!form->closed) return false;
    index = (index + form->count) % form->count;
  }
  *point = form->placed[index];
  return true;
}
