// The inner loop of `separate`: one round of pushes over pairs of circles and upright boxes. A
// box may have a radius, which makes a flat one a capsule.
//
// The pairs of a batch share no agent, and each takes only operations that IEEE 754 defines to the
// bit. So the result is that of taking the pairs one by one, however many lanes a kernel has.
#ifndef CAROM_CROWD_KERNELS_H
#define CAROM_CROWD_KERNELS_H

#include "geometry/tolerance.h"
#include "index/kernels.h"

#define BATCH_PAIRS 16

// A pair is parted by this much more than its overlap, as a share of its coordinates and size, or
// rounding would leave most pairs overlapping.
#define PARTING_GAP (2 * GRAZING)
// The kernels leave alone boxes that overlap by no more than this share; they may only be touching.
#define KERNEL_TOLERANCE NOISE

// Counted in doubles, which a processor can scale an index by at no cost.
static inline uint32_t place_offset(uint32_t agent) { return 2 * agent; }
static inline uint32_t agent_at_offset(uint32_t offset) { return offset / 2; }

typedef struct {
  uint32_t a[BATCH_PAIRS], b[BATCH_PAIRS]; // each a place_offset
  double reach[BATCH_PAIRS];               // the sum of the radii
  double share[BATCH_PAIRS];               // of the push that `a` takes
} PairBatch;

// The sums of the half sizes.
typedef struct {
  double x[BATCH_PAIRS], y[BATCH_PAIRS];
} BatchBoxes;

// `boxes` is NULL if all are circles. Returns whether any pair overlapped.
typedef bool CrowdKernel(Vec *places, const PairBatch *batches, const BatchBoxes *boxes,
                         uint32_t count);

// The widest crowd kernel that needs no instruction set beyond that of the index's kernel.
CAROM_SHARED CrowdKernel *crowd_kernel_matching(const Kernel *kernel);

#endif
