// The edges that face an eye.
#ifndef CAROM_QUERY_SIGHT_BLOCKERS_H
#define CAROM_QUERY_SIGHT_BLOCKERS_H

#include "query/sight/survey.h"
#include "query/sight/view.h"

// Fills the memory's `blockers`, and its `spans` with the bearings that each covers in the view.
CAROM_SHARED void gather_blockers(Survey *survey, const Outlook *view);

#endif
