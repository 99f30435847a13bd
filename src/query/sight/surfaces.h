// The shapes that a query sees in a box, and their straight sides.
#ifndef CAROM_QUERY_SIGHT_SURFACES_H
#define CAROM_QUERY_SIGHT_SURFACES_H

#include "query/sight/survey.h"

// Fills the call's `found`, in add order, with the bodies whose bounds meet the box.
CAROM_SHARED void find_surfaces(Survey *survey, Bounds box);

// Adds at least those sides of a child that meet the box. The inside is on their left, and a line
// has a side each way.
CAROM_SHARED void list_sides(Survey *survey, const Shape *child, Bounds box, Edges *edges);

// Adds the pieces of a child's side or chord that the union's other children leave bare.
CAROM_SHARED void list_bare_pieces(Survey *survey, const Shape *shape, const Child *child,
                                   Edge side, Edges *edges);

// As list_sides, for any shape. A union's seams are left out. Unless `facing` is zero, only the
// sides with that normal are sure to be added.
CAROM_SHARED void list_bare_sides(Survey *survey, const Shape *shape, Bounds box, Vec facing,
                                  Edges *edges);

#endif
