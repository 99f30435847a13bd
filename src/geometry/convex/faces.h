// The faces of the difference of two convex cores (convex.h), one at a time. They are the edges of
// b and the reversed edges of a, merged by angle. Inline, so the iterator stays in registers.
#ifndef CAROM_GEOMETRY_CONVEX_FACES_H
#define CAROM_GEOMETRY_CONVEX_FACES_H

#include "base/assertion.h"
#include "geometry/vec.h"

typedef struct {
  Vec from, to, normal;
  Vec along; // not of unit length unless upright, so that whole coordinates give exact sides
  double along_length;
} Face;

// A cursor that goes once round the edges of one core.
typedef struct {
  const Vec *first, *last, *at, *next;
  int left; // edges, with the one from `at`
  Vec edge; // never zero while any are left
} Circuit;

typedef struct {
  Circuit a, b;
} FaceIterator;

// How far `point` is in front of the face.
static inline double face_side(const Face *face, Vec point) {
  return vec_cross(vec_sub(point, face->from), face->along) / face->along_length;
}

ALWAYS_INLINE void circuit_go_on(Circuit *circuit) {
  do {
    circuit->at = circuit->next;
    circuit->next = circuit->at == circuit->last ? circuit->first : circuit->at + 1;
    circuit->edge = vec_sub(*circuit->next, *circuit->at);
  } while (--circuit->left > 0 && vec_is_zero(circuit->edge));
}

ALWAYS_INLINE Circuit circuit_from(const Vec *points, int count, const Vec *start) {
  Circuit circuit = {points, points + count - 1, start, start, count + 1, VEC_ZERO};
  circuit_go_on(&circuit);
  return circuit;
}

ALWAYS_INLINE FaceIterator faces_between(const Vec *a, int a_count, const Vec *b, int b_count) {
  ASSERT(a_count > 0 && b_count > 0);
  const Vec *a_last = a, *b_first = b;
  for (int i = 1; i < a_count; i++)
    if (vec_precedes(*a_last, a[i])) a_last = &a[i];
  for (int i = 1; i < b_count; i++)
    if (vec_precedes(b[i], *b_first)) b_first = &b[i];
  return (FaceIterator){circuit_from(a, a_count, a_last), circuit_from(b, b_count, b_first)};
}

// The difference of two points has no faces, only this corner.
ALWAYS_INLINE Vec faces_corner(const FaceIterator *iter) {
  return vec_sub(*iter->b.at, *iter->a.at);
}

// Positive if `first` comes before `second` in a full turn from the x axis, 0 if they are parallel.
ALWAYS_INLINE double angle_order(Vec first, Vec second) {
  bool first_early = vec_precedes(VEC_ZERO, first), second_early = vec_precedes(VEC_ZERO, second);
  if (first_early != second_early) return first_early ? 1 : -1;
  return vec_cross(first, second);
}

ALWAYS_INLINE void aim_face(Face *face, Vec along) {
  face->along_length = 1;
  if (along.x == 0) {
    along.y = along.y > 0 ? 1 : -1;
  } else if (along.y == 0) {
    along.x = along.x > 0 ? 1 : -1;
  } else {
    if (vec_dot(along, along) <= VEC_TINY_SQUARE) along = vec_scale(along, VEC_TINY_SCALE);
    face->along_length = vec_length(along);
  }
  face->along = along;
  face->normal = (Vec){along.y / face->along_length, -along.x / face->along_length};
}

ALWAYS_INLINE bool faces_next(FaceIterator *iter, Face *face) {
  Circuit *a = &iter->a, *b = &iter->b;
  if (!a->left && !b->left) return false;
  Vec a_edge = vec_negate(a->edge), b_edge = b->edge;
  double order = !a->left ? 1 : !b->left ? -1 : angle_order(b_edge, a_edge);
  face->from = faces_corner(iter);
  if (order >= 0) circuit_go_on(b);
  if (order <= 0) circuit_go_on(a);
  face->to = faces_corner(iter);
  aim_face(face, order > 0 ? b_edge : order < 0 ? a_edge : vec_add(a_edge, b_edge));
  return true;
}

#endif
