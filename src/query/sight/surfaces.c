#include "query/sight/surfaces.h"

#include "query/sight/tile_runs.h"
#include "world/extent.h"

void find_surfaces(Survey *survey, Bounds box) {
  Call *call = survey->call;
  call->found->count = 0;
  if (!call_forget_visits(call)) return;
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = call_next_layer(call, &layers));) {
    const Ids *ids = call_candidates(call, layer, extent_of_bounds(box));
    for (uint32_t i = 0; i < ids->count && survey_goes_on(survey); i++) {
      const Body *body = layer->bodies.items[ids->items[i]];
      if (!bounds_meet(box, shape_bounds(&body->shape)) || !call_visit(call, body) ||
          !call_cast_sees(call, NULL, body) || !call_response(call, body))
        continue;
      CALL_PUSH(call, *call->found, body_rank(body));
      survey->allowance--;
    }
  }
  call_sort_ranks(call, call->found);
}

void list_sides(Survey *survey, const Shape *child, Bounds box, Edges *edges) {
  if (shape_kind(child) == KIND_TILEMAP) {
    list_tile_runs(survey, tilemap_of_form(child->form), box, edges);
    return;
  }
  if (!child->form) return;
  bool is_line = !shape_has_area(child);
  Region region = {box, VEC_ZERO, 0};
  PerimeterIterator sides;
  perimeter_begin(&sides, child, &region, 0);
  for (const Edge *side; (side = perimeter_next(&sides, &region));) {
    if (vec_equal(side->ends[0], side->ends[1])) continue;
    CALL_PUSH(survey->call, *edges, *side);
    if (is_line) CALL_PUSH(survey->call, *edges, ((Edge){{side->ends[1], side->ends[0]}, 0}));
    survey->allowance--;
  }
}

void list_bare_pieces(Survey *survey, const Shape *shape, const Child *child, Edge side,
                      Edges *edges) {
  BarePieces bare = {.side = side};
  do {
    find_bare_pieces(&bare, shape, child);
    survey->allowance -= bare.cutters / TESTS_PER_SURFACE;
    for (int nth = 0; nth < bare.count; nth++) {
      Edge piece;
      if (bare_piece(&bare, shape, nth, &piece)) CALL_PUSH(survey->call, *edges, piece);
    }
  } while (bare.rest < 1);
}

void list_bare_sides(Survey *survey, const Shape *shape, Bounds box, Vec facing, Edges *edges) {
  if (!shape_is_union(shape)) {
    list_sides(survey, shape, box, edges);
    return;
  }
  Edges *uncut = &survey->memory->uncut;
  Region region = {box, VEC_ZERO, 0};
  FOR_CHILDREN(child, shape, &region) {
    uncut->count = 0;
    list_sides(survey, child->shape, box, uncut);
    if (!survey_goes_on(survey)) return;
    for (uint32_t i = 0; i < uncut->count; i++)
      if (vec_is_zero(facing) || same_normal(edge_normal(&uncut->items[i]), facing))
        list_bare_pieces(survey, shape, child, uncut->items[i], edges);
  }
}
