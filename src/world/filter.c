#include "world/filter.h"

Response filter_verdict(World *world, const Filter *filter, const Body *body) {
  if (body->serial >= filter->first_new_serial) return RESPONSE_NONE;
  uint32_t low = 0, high = filter->verdict_count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    uint64_t verdict = filter->verdicts[middle], handle = verdict >> VERDICT_BITS;
    if (handle == body->handle) return (Response)(uint8_t)verdict;
    if (handle < body->handle)
      low = middle + 1;
    else
      high = middle;
  }
  WORLD_PUSH(world, world->asked, body_rank(body));
  // A search stops at the first body that it takes to be kept. Passing over as many as have been
  // judged makes each run go twice as far, so a function that rejects nearly all takes few runs.
  return world->asked.count > filter->verdict_count ? RESPONSE_SLIDE : RESPONSE_NONE;
}
