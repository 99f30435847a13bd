// The outline of what can be seen from a point.
#ifndef CAROM_QUERY_SIGHT_VISIBILITY_H
#define CAROM_QUERY_SIGHT_VISIBILITY_H

#include "query/sight/survey.h"
#include "query/sight/view.h"

CAROM_SHARED Outlook view_all_round(Vec eye, double radius);
// `to` is from 0 to a full turn past `from`.
CAROM_SHARED Outlook view_of_cone(Vec eye, double radius, double from, double to);

// Fills call_points. STATUS_REFUSED past SURVEY_LIMIT.
CAROM_SHARED Status find_visible(Call *call, SightMemory *memory, Outlook view);

#endif
