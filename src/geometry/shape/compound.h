// One shape made of several, its children.
#ifndef CAROM_GEOMETRY_SHAPE_COMPOUND_H
#define CAROM_GEOMETRY_SHAPE_COMPOUND_H

#include "geometry/shape/form.h"

#define COMPOUND_PART_LIMIT 1024
#define CHILDREN_PER_GROUP 32

// A part's own placing is worked into its local points, so a child has the compound's position,
// angle, scale and flips, and corners that two parts share stay the same bits.
typedef struct {
  Shape shape;
  Bounds bounds;  // with the radius
  Vec centre;     // of a circle, from the compound's position
  Vec one_way;    // before the compound is turned; or zero
  size_t form_at; // from the start of the block; 0 for a circle
} CompoundChild;

// The children follow it in one block, then the bounds of their groups, then their forms.
typedef struct {
  Form form; // its points are the corners of its bounds
  Vec corners[4], origins[4];
  size_t size;
  int count;
  Bounds *groups;
  CompoundChild *children;
} Compound;

static inline const Compound *compound_of_form(const Form *form) {
  ASSERT(form->kind == KIND_COMPOUND);
  return (const Compound *)form;
}

// A compound takes the first of these, and the second for each part.
CAROM_SHARED size_t compound_base_size(int count);
CAROM_SHARED size_t compound_part_size(const Shape *part);

// The caller then adds `count` parts, none a compound or a map, and places the compound.
CAROM_SHARED Compound *compound_init(void *memory, int count);
// `one_way` is the part's side before it is turned, or zero.
CAROM_SHARED void compound_add(Compound *compound, const Shape *part, Vec one_way);
CAROM_SHARED void compound_place(const Shape *shape);
// Mends the pointers of a copy.
CAROM_SHARED void compound_link(Compound *compound);

#endif
