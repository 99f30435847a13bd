// The inner loops of giving way. Each works on a block of agents, one to a lane, and writes only
// that block's results. They take only operations that IEEE 754 defines to the bit, so neither the
// number of lanes nor the order of the blocks can change a result.
//
// Lengths are floats, in a unit that the caller picks near the size of the largest agent.
#ifndef CAROM_CROWD_STEPS_H
#define CAROM_CROWD_STEPS_H

#include "index/kernels.h"

#define BLOCK_AGENTS 8
// An agent heeds this many of the nearest.
#define NEIGHBOUR_LIMIT 12
// No more circles than this can touch one that is less than ALIKE_SIZES times as large.
#define ALIKE_NEIGHBOUR_LIMIT 7
#define ALIKE_SIZES 1.5
#define WALL_CONTACT_LIMIT 2
// As a radius, it keeps an agent from being anyone's neighbour.
#define UNSEEN_RADIUS (-0x1p60F)

// Kernels load four fields at a time.
typedef struct {
  float x, y, x_rest, y_rest;           // its place is the sum of the two
  float half_x, half_y, radius, margin; // its proxy, and the widest gap that it heeds
  float step_x, step_y, weight, range;  // the farthest that it may move
} Yielder;

// How far an agent has come in this call.
typedef struct {
  float x, y, weight, unused;
} Progress;

// For each agent of a block, the plane that parts it from a neighbour or a wall at the start. The
// normal points to the agent. A lane with nothing in it has a normal of zero.
typedef struct {
  uint32_t other[BLOCK_AGENTS];
  float normal_x[BLOCK_AGENTS], normal_y[BLOCK_AGENTS], gap[BLOCK_AGENTS];
} Gaps;

typedef struct {
  uint32_t agents[BLOCK_AGENTS];
  int wall_count, neighbour_count;
  Gaps neighbours[NEIGHBOUR_LIMIT], walls[WALL_CONTACT_LIMIT];
} StepBlock;

// Blocks are only partly used, so the processor cannot tell what to fetch next.
static inline void prefetch_step_block(const StepBlock *block, int neighbours) {
  for (const char *at = (const char *)block; at < (const char *)&block->neighbours[neighbours];
       at += 64)
    __builtin_prefetch(at);
}

// Every `stride`th agent from `first` to before `end`, for the lanes whose bits are set.
typedef struct {
  uint32_t first, end, stride, lanes;
} Candidates;

// The nearest candidates so far, nearest first. A key has a gap in its high bits and an agent in
// the low ones, and is the bits of a positive float, so that one instruction finds the lesser of
// two.
typedef struct {
  int32_t keys[NEIGHBOUR_LIMIT][BLOCK_AGENTS];
} Nearest;

#define NO_NEIGHBOUR 0x7F000000

typedef struct {
  const Yielder *yielders;
  int agent_bits;
  bool has_boxes, are_alike;
} Yielders;

typedef struct {
  void (*keep_nearest)(const Yielders *all, const StepBlock *block, const Candidates *candidates,
                       int count, Nearest *nearest);
  // Fills in `neighbours`, up to their count, from the proxies.
  void (*measure)(const Yielders *all, const Nearest *nearest, StepBlock *block);
  // Each agent takes the step that is nearest to its own and leaves room for its neighbours.
  void (*give_way)(const Yielders *all, const StepBlock *block, Progress *shifts);
  // One round of pushes. Once `is_late`, what an agent still walks into holds it off, however
  // light.
  void (*push)(const Yielders *all, const StepBlock *block, const Progress *from, Progress *to,
               bool is_late);
} StepKernel;

// The widest that needs no instruction set beyond that of the index's kernel.
CAROM_SHARED const StepKernel *step_kernel_matching(const Kernel *kernel);

#endif
