// The shapes at a point, which may be on a seam between them.
#ifndef CAROM_QUERY_SIGHT_SEAMS_H
#define CAROM_QUERY_SIGHT_SEAMS_H

#include "query/sight/survey.h"

// Fills `found`, in add order, with the bodies that contain the point. Where they and those whose
// outlines hold it together surround it, those are found too.
CAROM_SHARED Status find_at_point(Call *call, SightMemory *memory, Vec point);

#endif
