// Bodies that follow a parent. A body and all that hang from it are a family, which is wholly in
// one world or wholly in none. This file keeps the tree; body.h moves it.
#ifndef CAROM_WORLD_ATTACHMENT_H
#define CAROM_WORLD_ATTACHMENT_H

#include "world/world.h"

#define FAMILY_LIMIT 1024

// Where a shape is and how it lies, in the world or in its parent's frame.
typedef struct {
  Vec position;
  double angle, scale;
  uint64_t flips; // wide, so that there is no padding to compare
} Placement;

// What a snapshot keeps of an attachment. All is zero for a body with no parent.
typedef struct {
  Body *parent;
  Placement offset; // the body is always exactly at placement_in_world of this
  // The velocity that the game gave it. Its Body has that of the root, by which it really moves.
  Vec own_velocity;
} AttachmentState;

// A body gets one, in its owner's memory, when it first has a parent or a child, and keeps it.
struct Attachment {
  AttachmentState state;
  Body *root;                       // the ancestor that has no parent, or the body itself
  Body *first_child, *next_sibling; // in no order
};

static inline Body *body_parent(const Body *body) {
  return body->attachment ? body->attachment->state.parent : NULL;
}

static inline Body *body_first_child(const Body *body) {
  return body->attachment ? body->attachment->first_child : NULL;
}

static inline bool same_family(const Body *a, const Body *b) {
  return a->attachment && b->attachment && a->attachment->root == b->attachment->root;
}

// Whether two bodies never meet, whatever a filter says.
static inline bool bodies_ignore(const Body *a, const Body *b) {
  return a->is_disabled || b->is_disabled || same_family(a, b);
}

// The velocity that a game sees.
static inline Vec body_own_velocity(const Body *body) {
  return body_parent(body) ? body->attachment->state.own_velocity : body->velocity;
}

// The next of those that hang from `top`, each after its parent; NULL at the end.
static inline Body *family_next(const Body *top, const Body *body) {
  if (body_first_child(body)) return body_first_child(body);
  for (; body != top; body = body_parent(body))
    if (body->attachment->next_sibling) return body->attachment->next_sibling;
  return NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these declare a variable.
#define FOR_DESCENDANTS(body, top)                                                                 \
  for (Body *body = family_next(top, top); body; body = family_next(top, body))
// `top` first, and then all that hang from it.
#define FOR_FAMILY(body, top) for (Body *body = (top); body; body = family_next(top, body))
// NOLINTEND(bugprone-macro-parentheses)

typedef enum {
  ATTACH_SOUND,
  ATTACH_IS_MAP,
  ATTACH_NOT_IN_WORLD,
  ATTACH_PARENT_ELSEWHERE,
  ATTACH_CIRCULAR,
  ATTACH_FAMILY_TOO_LARGE
} AttachFault;

CAROM_SHARED AttachFault attach_fault(Body *body, Body *parent);

CAROM_SHARED void attachment_init(Body *body, Attachment *memory);
// These two change only the tree. Both bodies have an attachment, and `body` has no parent yet.
CAROM_SHARED void attachment_link(Body *body, Body *parent);
CAROM_SHARED void attachment_unlink(Body *body);

CAROM_SHARED Placement placement_in_world(const Shape *parent, const Placement *offset);
// The other way round. A parent of scale 0 leaves the position and scale of `offset` as they are.
CAROM_SHARED void placement_to_offset(const Shape *parent, const Shape *shape, Placement *offset);

#endif
