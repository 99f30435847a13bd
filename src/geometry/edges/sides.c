#include "geometry/edges/sides.h"

#include "geometry/rotation.h"

static void add_side(SideWalk *walk, Vec from, Vec to, int part) {
  if (!vec_equal(from, to)) walk->edges[walk->count++] = (Edge){{from, to}, part};
}

void sides_begin_flat(SideWalk *walk, const Shape *shape) {
  Convex convex = shape_convex(shape);
  Edge edge = {{convex.points[0], convex.points[0]}, 0};
  for (int i = 1; i < convex.count; i++) {
    if (vec_precedes(convex.points[i], edge.ends[0])) edge.ends[0] = convex.points[i];
    if (vec_precedes(edge.ends[1], convex.points[i])) edge.ends[1] = convex.points[i];
  }
  nodes_none(&walk->nodes);
  walk->edges[0] = edge;
  walk->next = 0;
  walk->count = 1;
}

// One straight side of a capsule, and the half circle after it.
static void add_half_capsule(SideWalk *walk, Vec from, Vec to, Vec aside, int arc_steps) {
  Vec at = vec_add(to, aside), spoke = aside;
  add_side(walk, vec_add(from, aside), at, 0);
  Vec step = arc_steps ? rotation_of(HALF_TURN / arc_steps) : VEC_ZERO;
  for (int i = 1; i <= arc_steps; i++) {
    spoke = i < arc_steps ? rotate(spoke, step) : vec_negate(aside);
    add_side(walk, at, vec_add(to, spoke), 0);
    at = vec_add(to, spoke);
  }
}

static NEVER_INLINE void list_whole_sides(SideWalk *walk, const Shape *shape, int arc_steps) {
  Convex convex = shape_convex(shape);
  nodes_none(&walk->nodes);
  if (convex.radius > 0) {
    Vec from = convex.points[0], to = convex.points[convex.count - 1];
    Vec aside = vec_scale(vec_unit_or(vec_right(vec_sub(to, from)), VEC_UP), convex.radius);
    add_half_capsule(walk, from, to, aside, arc_steps);
    add_half_capsule(walk, to, from, vec_negate(aside), arc_steps);
  } else if (!shape_has_area(shape)) {
    sides_begin_flat(walk, shape);
  } else {
    for (int i = 0; i < convex.count; i++)
      add_side(walk, convex.points[i], convex.points[(i + 1) % convex.count], i);
  }
}

static void open_run(SideWalk *walk, const Form *form, int first) {
  int count = form->link_count ? form->link_count : form->count;
  for (int i = first; i < first + EDGES_PER_LEAF && i < count; i++) {
    Vec to;
    if (form->link_count) {
      Vec ends[2] = {form->placed[form->links[i].from], form->placed[form->links[i].to]};
      add_side(walk, ends[walk->runs_backward], ends[!walk->runs_backward], i);
    } else if (outline_point(form, i, 1, &to)) {
      add_side(walk, form->placed[i], to, i);
    }
  }
}

// The tree of a small outline pays only where the order matters, in a search that narrows.
static bool is_quicker_in_turn(const Form *form, const Region *region) {
  return form->kind != KIND_TILEMAP && form->leaves * EDGES_PER_LEAF <= WHOLE_POINT_LIMIT &&
         region->margin == 0 && vec_is_zero(region->motion);
}

void sides_begin(SideWalk *walk, const Shape *shape, const Region *region, int arc_steps) {
  const Form *form = shape->form;
  walk->next = walk->count = 0;
  walk->runs_backward = flips_mirror(shape->flips);
  if (shape_is_whole(shape)) {
    list_whole_sides(walk, shape, arc_steps);
  } else if (is_quicker_in_turn(form, region)) {
    nodes_none(&walk->nodes);
    for (int leaf = 0; leaf < form->leaves; leaf++)
      if (bounds_meet(form->tree[form->leaves + leaf], region->box))
        open_run(walk, form, leaf * EDGES_PER_LEAF);
  } else {
    nodes_begin(&walk->nodes, form, BLOCK_EDGES, region);
  }
}

const Edge *sides_next(SideWalk *walk, const Region *region) {
  for (;;) {
    while (walk->next < walk->count) {
      const Edge *edge = &walk->edges[walk->next++];
      if (region_meets(region, edge_bounds(edge))) return edge;
    }
    FormNode leaf;
    if (!nodes_next(&walk->nodes, region, &leaf)) return NULL;
    const Form *form = walk->nodes.form;
    walk->next = walk->count = 0;
    if (form->kind == KIND_TILEMAP)
      walk->count = tilemap_edges(tilemap_of_form(form), leaf.column, leaf.row, walk->edges);
    else
      open_run(walk, form, (leaf.column - form->leaves) * EDGES_PER_LEAF);
  }
}

bool sides_enclose(const Shape *shape, Vec point) {
  if (!shape_is_solid(shape) || !bounds_meet(shape->form->bounds, bounds_at(point))) return false;
  if (shape_kind(shape) == KIND_TILEMAP) return tilemap_covers(tilemap_of_form(shape->form), point);
  bool inside = false;
  Region ray = {{point, {shape->form->bounds.max.x, point.y}}, VEC_ZERO, 0};
  SideWalk walk;
  sides_begin(&walk, shape, &ray, 0);
  for (const Edge *edge; (edge = sides_next(&walk, &ray));)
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
