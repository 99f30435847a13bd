// The pairs of a crowd: dealing them into batches, and pushing them apart.
#ifndef CAROM_CROWD_PAIRS_H
#define CAROM_CROWD_PAIRS_H

#include "crowd/crowd.h"

// Moves the pairs that the kernels can take from the call's `found` into batches, and others that
// are convex into planes.
CAROM_SHARED void crowd_batch_pairs(Crowd *crowd);

// One round over the batches, the planes, and then over `found`. Returns whether any overlapped.
CAROM_SHARED bool crowd_push_pairs(const Crowd *crowd, CrowdKernel *kernel);

// Finds the pins that follow from the wall contacts, and shares the pushes by them.
CAROM_SHARED void crowd_pin_pairs(Crowd *crowd);

// Whether pairs overlap so deeply that the crowd would soon churn.
CAROM_SHARED bool crowd_is_squeezed(const Crowd *crowd);

// The pairs that overlap, once the bodies have been put in their places.
CAROM_SHARED uint32_t crowd_count_overlaps(Crowd *crowd);

#endif
