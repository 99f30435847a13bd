#include "query/sight/envelope.h"

#include "geometry/bearing.h"
#include "query/sight/view.h"

typedef struct {
  const Blocker *blockers;
  Span *first, *end; // what has been written
} SpanWriter;

ALWAYS_INLINE void write_span(SpanWriter *out, double from, double to, uint32_t blocker) {
  if (out->end > out->first && out->end[-1].blocker == blocker && out->end[-1].to == from)
    out->end[-1].to = to;
  else
    *out->end++ = (Span){from, to, blocker};
}

// Both cover these bearings, which are less than half a turn apart. So they cross once at most.
ALWAYS_INLINE void write_nearer(SpanWriter *out, double from, double to, uint32_t a, uint32_t b) {
  if (a == BLOCKED_AT_EYE || b == BLOCKED_AT_EYE) {
    write_span(out, from, to, BLOCKED_AT_EYE);
    return;
  }
  Vec lead = vec_sub(out->blockers[a].nearness, out->blockers[b].nearness);
  double at_start = vec_dot(lead, bearing_direction(from));
  double at_end = vec_dot(lead, bearing_direction(to));
  if (!signs_differ(at_start, at_end)) {
    write_span(out, from, to, at_start + at_end >= 0 ? a : b);
    return;
  }
  double crossing = bearing_of(at_start > 0 ? vec_left(lead) : vec_right(lead));
  crossing += FULL_BEARING * floor(((from + to) / 2 - crossing) / FULL_BEARING + 0.5);
  if (crossing > from) write_span(out, from, lesser(crossing, to), at_start > 0 ? a : b);
  if (crossing < to) write_span(out, greater(crossing, from), to, at_start > 0 ? b : a);
}

// Two lists that are each in order, of which the second starts where the first ends.
static void merge_spans(SpanWriter *writer, const Span *a, const Span *b, const Span *b_end) {
  SpanWriter out = *writer;
  const Span *a_end = b;
  double at = 0;
  while (a < a_end && b < b_end) {
    double a_from = greater(a->from, at), b_from = greater(b->from, at);
    if (a_from < b_from)
      write_span(&out, a_from, at = lesser(a->to, b_from), a->blocker);
    else if (b_from < a_from)
      write_span(&out, b_from, at = lesser(b->to, a_from), b->blocker);
    else
      write_nearer(&out, a_from, at = lesser(a->to, b->to), a->blocker, b->blocker);
    a += a->to <= at;
    b += b->to <= at;
  }
  for (; a < a_end; a++) write_span(&out, greater(a->from, at), a->to, a->blocker);
  for (; b < b_end; b++) write_span(&out, greater(b->from, at), b->to, b->blocker);
  *writer = out;
}

static const Span *end_of_order(const Span *span, const Span *end) {
  while (span < end && ++span < end && span[-1].to <= span->from) {
  }
  return span;
}

void keep_nearest_spans(Survey *survey) {
  SightMemory *memory = survey->memory;
  while (memory->spans.count) {
    const Span *first = memory->spans.items, *end = first + memory->spans.count;
    // Each span has two ends, and each overlap may add a crossing.
    if (end_of_order(first, end) == end ||
        !CALL_RESERVE(survey->call, memory->spare_spans, 3 * (size_t)memory->spans.count))
      return;
    Spans merged = memory->spare_spans;
    SpanWriter out = {memory->blockers.items, merged.items, merged.items};
    while (first < end) {
      const Span *second = end_of_order(first, end), *next = end_of_order(second, end);
      merge_spans(&out, first, second, next);
      first = next;
    }
    merged.count = (uint32_t)(out.end - out.first);
    memory->spare_spans = memory->spans;
    memory->spans = merged;
  }
}
