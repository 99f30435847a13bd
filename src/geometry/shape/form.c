#include "geometry/shape/form.h"

static int tree_leaves(int edge_count) {
  int leaves = 1;
  while (leaves * EDGES_PER_LEAF < edge_count) leaves *= 2;
  return leaves;
}

Form form_header(ShapeKind kind, int count) {
  return (Form){.kind = kind,
                .count = count,
                .leaves = kind_has_outline(kind) ? tree_leaves(count) : 0,
                .convex = true,
                .closed = count > 2,
                .rotation = {1, 0}};
}

Form form_header_of_outline(const Outline *outline, OutlineKind kind) {
  Form form = form_header(kind == OUTLINE_POLYGON ? KIND_POLYGON : KIND_CHAIN, outline->count);
  form.outline = kind;
  form.convex = outline->convex;
  form.closed &= kind != OUTLINE_PATH;
  form.reversed = outline->reversed;
  form.first_given = outline->first_given;
  form.hole_count = outline->hole_count;
  form.link_count = outline->link_count;
  if (form.link_count) form.leaves = tree_leaves(form.link_count);
  return form;
}

size_t form_block_size(const Form *header) {
  // An even number of holes keeps whatever follows the block aligned.
  return sizeof(Form) + (size_t)(header->count + form_local_count(header)) * sizeof(Vec) +
         2 * (size_t)header->leaves * sizeof(Bounds) + (size_t)header->link_count * sizeof(Link) +
         (size_t)(header->hole_count + header->hole_count % 2) * sizeof(int);
}

Form *form_link(Form *form) {
  ASSERT(kind_is_plain(form->kind));
  form->placed = (Vec *)(form + 1);
  form->local = form->placed + form->count;
  form->tree = (Bounds *)(form->local + form_local_count(form));
  form->links = (Link *)(form->tree + 2 * (size_t)form->leaves);
  return form;
}

static Bounds bounds_of_run(const Form *form, int first) {
  int left = form->count - first;
  if (left > EDGES_PER_LEAF) return bounds_of_points(form->placed + first, EDGES_PER_LEAF + 1);
  if (left <= 0) return BOUNDS_EMPTY;
  return bounds_join(bounds_of_points(form->placed + first, left),
                     bounds_at(form->placed[form->closed ? 0 : first]));
}

static Bounds bounds_of_links(const Form *form, int first) {
  Bounds bounds = BOUNDS_EMPTY;
  for (int i = first; i < first + EDGES_PER_LEAF && i < form->link_count; i++)
    bounds = bounds_join(
        bounds, bounds_between(form->placed[form->links[i].from], form->placed[form->links[i].to]));
  return bounds;
}

static void fit_tree(Form *form) {
  for (int leaf = 0; leaf < form->leaves; leaf++)
    form->tree[form->leaves + leaf] = form->link_count
                                          ? bounds_of_links(form, leaf * EDGES_PER_LEAF)
                                          : bounds_of_run(form, leaf * EDGES_PER_LEAF);
  for (size_t node = (size_t)form->leaves - 1; node > 0; node--)
    form->tree[node] = bounds_join(form->tree[2 * node], form->tree[2 * node + 1]);
}

void form_fit(Form *form) {
  ASSERT(kind_is_plain(form->kind));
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
  if (shape->flips) {
    for (int i = 0; i < form->count; i++)
      points[form_placed_index(form, shape->flips, i)] =
          vec_add(position, rotate(vec_flip(local[i], shape->flips), turn));
  } else if (turn.x != 1 || turn.y != 0) {
    for (int i = 0, count = form->count; i < count; i++)
      points[i] = vec_add(position, rotate(local[i], turn));
  } else if (kind_has_ends(form->kind) && vec_equal(position, vec_midpoint(local[2], local[3]))) {
    // The midpoint plus half the length would miss the given ends by rounding.
    points[0] = local[2];
    points[1] = local[3];
  } else {
    for (int i = 0, count = form->count; i < count; i++) points[i] = vec_add(position, local[i]);
  }
}
