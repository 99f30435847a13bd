// The straight edges of the surfaces in an area, each from corner to corner.
#ifndef CAROM_QUERY_SIGHT_RUNS_H
#define CAROM_QUERY_SIGHT_RUNS_H

#include "query/sight/survey.h"

// Fills call_points with the two ends of each. STATUS_REFUSED past SURVEY_LIMIT.
CAROM_SHARED Status find_edges(Call *call, SightMemory *memory, Bounds area);

#endif
