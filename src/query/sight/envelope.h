// Which blocker is the nearest at each bearing. Blockers may cross one another.
#ifndef CAROM_QUERY_SIGHT_ENVELOPE_H
#define CAROM_QUERY_SIGHT_ENVELOPE_H

#include "query/sight/survey.h"

// Leaves the memory's `spans` in order and with no overlaps, by a merge sort that keeps the nearer.
CAROM_SHARED void keep_nearest_spans(Survey *survey);

#endif
