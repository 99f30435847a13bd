#include "geometry/shape.h"

#include "geometry/rotation.h"
#include "geometry/tilemap.h"

#include <string.h>

static int tree_leaves(ShapeKind kind, int count) {
  if (kind != KIND_POLYGON && kind != KIND_CHAIN) return 0;
  int leaves = 1;
  while (leaves * EDGES_PER_LEAF < count) leaves *= 2;
  return leaves;
}

size_t form_size(ShapeKind kind, int count) {
  return sizeof(Form) + 2 * (size_t)count * sizeof(Vec) +
         2 * (size_t)tree_leaves(kind, count) * sizeof(Bounds);
}

size_t form_size_of(const Form *form) {
  if (form->kind == KIND_TILEMAP) return tilemap_of_form(form)->size;
  return form_size(form->kind, form->count);
}

static void link_arrays(Form *form) {
  form->placed = (Vec *)(form + 1);
  form->local = form->placed + form->count;
  form->tree = (Bounds *)(form->local + form->count);
}

static Form *form_init(void *memory, ShapeKind kind, int count) {
  Form *form = memory;
  *form = (Form){.kind = kind,
                 .count = count,
                 .leaves = tree_leaves(kind, count),
                 .convex = true,
                 .closed = count > 2,
                 .rotation = {1, 0}};
  link_arrays(form);
  return form;
}

Form *form_copy(void *memory, const Form *form) {
  Form *copy = memcpy(memory, form, form_size_of(form));
  if (form->kind == KIND_TILEMAP)
    tilemap_link(memory);
  else
    link_arrays(copy);
  return copy;
}

int form_given_index(const Form *form, int nth) {
  return (form->first_given + (form->reversed ? form->count - nth : nth)) % form->count;
}

static void fit_tree(Form *form) {
  for (int leaf = 0; leaf < form->leaves; leaf++) {
    int first = leaf * EDGES_PER_LEAF, left = form->count - first;
    Bounds bounds = BOUNDS_EMPTY;
    if (left > EDGES_PER_LEAF)
      bounds = bounds_of_points(form->placed + first, EDGES_PER_LEAF + 1);
    else if (left > 0)
      bounds = bounds_join(bounds_of_points(form->placed + first, left),
                           bounds_at(form->placed[form->closed ? 0 : first]));
    form->tree[form->leaves + leaf] = bounds;
  }
  for (size_t node = (size_t)form->leaves - 1; node > 0; node--)
    form->tree[node] = bounds_join(form->tree[2 * node], form->tree[2 * node + 1]);
}

static void fit_bounds(Form *form) {
  form->is_box = form->kind == KIND_RECTANGLE && vec_is_upright(form->rotation);
  if (form->leaves) fit_tree(form);
  form->bounds = form->is_box   ? bounds_between(form->placed[0], form->placed[2])
                 : form->leaves ? form->tree[1]
                                : bounds_of_points(form->placed, form->count);
}

void shape_points_at(const Shape *shape, Vec position, Vec *points) {
  const Form *form = shape->form;
  Vec turn = vec_scale(form->rotation, shape->scale);
  const Vec *local = form->local;
  if (turn.x == 1 && turn.y == 0)
    for (int i = 0, count = form->count; i < count; i++) points[i] = vec_add(position, local[i]);
  else
    for (int i = 0, count = form->count; i < count; i++)
      points[i] = vec_add(position, rotate(local[i], turn));
}

void shape_place(Shape *shape) {
  Form *form = shape->form;
  if (form->kind == KIND_TILEMAP) {
    tilemap_place((TileMap *)form, shape->position);
    return;
  }
  shape_points_at(shape, shape->position, form->placed);
  fit_bounds(form);
}

Shape shape_rectangle(void *memory, Vec position, Vec size, Vec origin) {
  Shape shape = shape_circle(position, 0);
  shape.form = form_init(memory, KIND_RECTANGLE, 4);
  shape.form->local[0] = vec_negate(origin);
  shape_set_size(&shape, size);
  return shape;
}

void shape_set_size(Shape *shape, Vec size) {
  Form *form = shape->form;
  form->size = size;
  bounds_corners((Bounds){form->local[0], vec_add(form->local[0], size)}, form->local);
  shape_place(shape);
}

Shape shape_between(void *memory, ShapeKind kind, Vec from, Vec to, double radius) {
  Shape shape = shape_circle(vec_midpoint(from, to), radius);
  Form *form = shape.form = form_init(memory, kind, 2);
  form->local[1] = vec_scale(vec_sub(to, from), 0.5);
  form->local[0] = vec_negate(form->local[1]);
  form->placed[0] = from;
  form->placed[1] = to;
  fit_bounds(form);
  return shape;
}

void shape_set_outline(Shape *shape, void *memory, const Outline *outline, OutlineKind kind) {
  Form *form = shape->form =
      form_init(memory, kind == OUTLINE_POLYGON ? KIND_POLYGON : KIND_CHAIN, outline->count);
  form->outline = kind;
  form->convex = outline->convex;
  form->closed &= kind != OUTLINE_PATH;
  form->reversed = outline->reversed;
  form->first_given = outline->first_given;
  form->rotation = rotation_of(shape->angle);
  memcpy(form->local, outline->points, (size_t)outline->count * sizeof(Vec));
  shape_place(shape);
}

void shape_set_angle(Shape *shape, double angle) {
  bool turns_form = shape->form && angle != shape->angle;
  shape->angle = angle;
  if (!turns_form) return;
  shape->form->rotation = rotation_of(angle);
  shape_place(shape);
}

void shape_set_scale(Shape *shape, double scale) {
  bool scales_form = shape->form && scale != shape->scale;
  shape->scale = scale;
  shape_set_radius(shape, shape->radius);
  if (scales_form) shape_place(shape);
}
