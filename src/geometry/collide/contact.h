#ifndef CAROM_GEOMETRY_COLLIDE_CONTACT_H
#define CAROM_GEOMETRY_COLLIDE_CONTACT_H

#include "geometry/edges/edges.h"

typedef struct {
  Vec normal; // from b toward a
  double depth;
  Spot spot; // on b's outline
} Penetration;

// True exactly when the shapes overlap. They are not both tile maps.
CAROM_SHARED bool shapes_contact(const Shape *a, const Shape *b, Penetration *contact);

#endif
