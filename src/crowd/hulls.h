// Members that give way keep apart by their convex hulls. One plane parts each pair, which for a
// shape with a hollow would hold off only one side of that, and hooked members could not flow.
#ifndef CAROM_CROWD_HULLS_H
#define CAROM_CROWD_HULLS_H

#include "crowd/crowd.h"

// Once the agents are made, finds the hull of each that is not whole. False if there was no memory.
CAROM_SHARED bool crowd_find_hulls(const Crowd *crowd);

// The plane that parts a pair; its normal is zero if nothing is within `margin`. Returns false for
// two at one place, which have no way of their own to part. Any thread may call it.
CAROM_SHARED bool hulls_measure(const Crowd *crowd, IdPair pair, double margin, Proximity *near);

#endif
