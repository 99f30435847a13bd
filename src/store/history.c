#include "store/history.h"

#include "store/states.h"

#define POSITION_LEAF_SIZE ((NodeSize){.bytes = sizeof(PositionPage)})
#define STATE_LEAF_SIZE ((NodeSize){.bytes = sizeof(StatePage)})
#define ATTACHMENT_LEAF_SIZE ((NodeSize){.bytes = ATTACHMENTS_PER_LEAF * sizeof(AttachmentState)})
#define ENTRY_LEAF_SIZE                                                                            \
  ((NodeSize){.values = NODE_SLOTS, .bytes = ENTRIES_PER_LEAF * sizeof(BodyEntry)})

// The bytes of a form go back to the address that they came from, so the pointers among them hold.
typedef struct {
  Form *address;
  size_t size;
  char bytes[];
} SavedForm;

static Trie trie_of(History *history, World *world, BodyTrie which) {
  Node **root = &history->newest.roots[which];
  switch (which) {
  case TRIE_POSITIONS:
    return (Trie){root, &world->dirty.positions, STATES_PER_PAGE};
  case TRIE_STATES:
    return (Trie){root, &world->dirty.states, STATES_PER_PAGE};
  case TRIE_FORMS:
    return (Trie){root, &world->dirty.forms, 1};
  case TRIE_ATTACHMENTS:
    return (Trie){root, &world->dirty.attachments, ATTACHMENTS_PER_LEAF};
  case TRIE_ENTRIES:
    return (Trie){root, &world->dirty.entries, ENTRIES_PER_LEAF};
  }
  UNREACHABLE();
}

static Form *form_at(const World *world, uint32_t handle) {
  const Body *body = world_body(world, handle);
  return body ? body->shape.form : NULL;
}

uint32_t next_dirty_map(const World *world, uint32_t from) {
  const DirtySet *forms = &world->dirty.forms;
  while ((from = dirty_next(forms, from)) != NONE_DIRTY) {
    // The rest of the word is read here, which is quicker than a search for each handle.
    for (uint64_t run = dirty_run(forms, from); run; run &= run - 1) {
      uint32_t handle = from + (uint32_t)__builtin_ctzll(run);
      const Form *form = form_at(world, handle);
      if (form && form->kind == KIND_TILEMAP) return handle;
    }
    from += 64 - from % 64;
  }
  return NONE_DIRTY;
}

// Of a map, only the head is copied. Its tiles are a trie of their own, which the leaf links to.
static NodeSize form_leaf_size(const Form *form) {
  bool is_map = form->kind == KIND_TILEMAP;
  return (NodeSize){.links = is_map,
                    .values = is_map,
                    .bytes = sizeof(SavedForm) + (is_map ? sizeof(TileMap) : form_size_of(form))};
}

void history_want(History *history, World *world) {
  Pool *pool = &history->pool;
  pool_forget_wants(pool);
  pool_want(pool, POSITION_LEAF_SIZE, trie_want(pool, trie_of(history, world, TRIE_POSITIONS)));
  pool_want(pool, STATE_LEAF_SIZE, trie_want(pool, trie_of(history, world, TRIE_STATES)));
  pool_want(pool, ATTACHMENT_LEAF_SIZE, trie_want(pool, trie_of(history, world, TRIE_ATTACHMENTS)));
  pool_want(pool, ENTRY_LEAF_SIZE, trie_want(pool, trie_of(history, world, TRIE_ENTRIES)));
  trie_want(pool, trie_of(history, world, TRIE_FORMS));
  EACH_DIRTY(handle, &world->dirty.forms, 1) {
    const Form *form = form_at(world, handle);
    if (form) pool_want(pool, form_leaf_size(form), 1);
  }
}

static Node *make_position_leaf(Pool *pool, const void *world, uint32_t first, const Node *former) {
  Node *leaf = pool_take(pool, POSITION_LEAF_SIZE);
  positions_save(world, first, node_bytes(former), node_bytes(leaf));
  return leaf;
}

static Node *make_state_leaf(Pool *pool, const void *world, uint32_t first, const Node *former) {
  Node *leaf = pool_take(pool, STATE_LEAF_SIZE);
  states_save(world, first, node_bytes(former), node_bytes(leaf));
  return leaf;
}

static Node *make_form_leaf(Pool *pool, const void *world, uint32_t handle, const Node *former) {
  (void)former;
  Form *form = form_at(world, handle);
  if (!form) return NULL;
  NodeSize size = form_leaf_size(form);
  Node *leaf = pool_take(pool, size);
  SavedForm *saved = node_bytes(leaf);
  *saved = (SavedForm){form, size.bytes - sizeof *saved};
  memcpy(saved->bytes, form, saved->size);
  return leaf;
}

static AttachmentState attachment_at(const World *world, uint32_t handle) {
  const Body *body = world_body(world, handle);
  return body && body->attachment ? body->attachment->state : (AttachmentState){0};
}

static Node *make_attachment_leaf(Pool *pool, const void *world, uint32_t first,
                                  const Node *former) {
  (void)former;
  Node *leaf = pool_take(pool, ATTACHMENT_LEAF_SIZE);
  AttachmentState *states = node_bytes(leaf);
  for (uint32_t i = 0; i < ATTACHMENTS_PER_LEAF; i++) states[i] = attachment_at(world, first + i);
  return leaf;
}

static Node *make_entry_leaf(Pool *pool, const void *world, uint32_t first, const Node *former) {
  (void)former;
  Node *leaf = pool_take(pool, ENTRY_LEAF_SIZE);
  BodyEntry *entries = node_bytes(leaf);
  for (uint32_t i = 0; i < ENTRIES_PER_LEAF; i++) entries[i] = world_entry(world, first + i);
  return leaf;
}

void history_save(History *history, World *world) {
  ASSERT(world->dirty.are_tracked);
  Pool *pool = &history->pool;
  trie_update(pool, trie_of(history, world, TRIE_POSITIONS), make_position_leaf, world);
  trie_update(pool, trie_of(history, world, TRIE_STATES), make_state_leaf, world);
  trie_update(pool, trie_of(history, world, TRIE_FORMS), make_form_leaf, world);
  trie_update(pool, trie_of(history, world, TRIE_ATTACHMENTS), make_attachment_leaf, world);
  trie_update(pool, trie_of(history, world, TRIE_ENTRIES), make_entry_leaf, world);
  history->newest.size = world_size(world);
  history->newest.rules = world->rules;
  if (world->rules) world->rules->is_saved = true;
}

// Makes room in each layer for the bodies that will return to it.
static bool reserve_entries(World *world, const Version *version) {
  uint32_t arrivals[LAYER_LIMIT] = {0};
  EACH_DIRTY(first, &world->dirty.entries, ENTRIES_PER_LEAF) {
    const BodyEntry *entries = version_entries(version, first);
    for (uint32_t i = 0; entries && i < ENTRIES_PER_LEAF; i++) {
      const Body *now = world_body(world, first + i);
      int layer = entries[i].layer;
      if (!entries[i].body || (now && now->layer->number == layer)) continue;
      if (!layer_make_room(world->layers[layer], ++arrivals[layer], false)) return false;
    }
  }
  return true;
}

bool history_prepare_restore(History *history, World *world, const Version *version) {
  ASSERT(world->dirty.are_tracked);
  for (BodyTrie which = 0; which < TRIE_COUNT; which++)
    trie_mark_differences(trie_of(history, world, which), version->roots[which]);
  return reserve_entries(world, version);
}

static void restore_forms(const World *world, const Version *version) {
  EACH_DIRTY(handle, &world->dirty.forms, 1) {
    const SavedForm *saved = node_bytes(trie_leaf(version->roots[TRIE_FORMS], handle));
    if (saved) memcpy(saved->address, saved->bytes, saved->size);
  }
}

static void restore_states(World *world, const Version *version) {
  EACH_DIRTY(first, &world->dirty.positions, STATES_PER_PAGE) {
    uint32_t page = first / STATES_PER_PAGE;
    const PositionPage *positions = node_bytes(trie_leaf(version->roots[TRIE_POSITIONS], page));
    if (positions)
      states_load(world, first, positions,
                  node_bytes(trie_leaf(version->roots[TRIE_STATES], page)));
  }
}

static void restore_attachments(const World *world, const Version *version) {
  EACH_DIRTY(handle, &world->dirty.attachments, 1) {
    const Body *body = world_body(world, handle);
    if (!body || !body->attachment) continue;
    ASSERT(body_parent(body) == version_attachment(version, handle)->parent);
    body->attachment->state = *version_attachment(version, handle);
  }
}

void history_restore(History *history, World *world, const Version *version) {
  ASSERT(world->roster.count == version->size.ranks);
  restore_forms(world, version);
  restore_states(world, version);
  restore_attachments(world, version);
  rules_adopt(world, version->rules);
  for (BodyTrie which = 0; which < TRIE_COUNT; which++)
    dirty_clear(trie_of(history, world, which).dirty);
  history->newest = *version;
}

#ifdef CAROM_VALIDATE

static const char *unmarked_change(const Version *newest, const World *world, uint32_t handle) {
  const DirtySets *dirty = &world->dirty;
  const BodyEntry *entries = version_entries(newest, handle);
  BodyEntry was = entries ? entries[handle % ENTRIES_PER_LEAF] : (BodyEntry){0};
  if (!dirty_has(&dirty->entries, handle) && !entries_equal(was, world_entry(world, handle)))
    return "an entry changed unmarked";

  const Body *body = world_body(world, handle);
  uint32_t page = handle / STATES_PER_PAGE, nth = handle % STATES_PER_PAGE;
  const Vec *positions = node_bytes(trie_leaf(newest->roots[TRIE_POSITIONS], page));
  if (body && !dirty_has(&dirty->positions, handle) &&
      !(positions && body_is_at(body, &positions[nth])))
    return "a position changed unmarked";

  const BodyState *states = node_bytes(trie_leaf(newest->roots[TRIE_STATES], page));
  if (body && !dirty_has(&dirty->states, handle) &&
      !(states && body_is_in_state(body, &states[nth])))
    return "a state changed unmarked";

  AttachmentState attachment = attachment_at(world, handle);
  if (!dirty_has(&dirty->attachments, handle) &&
      memcmp((const char *)&attachment, (const char *)version_attachment(newest, handle),
             sizeof attachment) != 0)
    return "an attachment changed unmarked";

  const Form *form = form_at(world, handle);
  const SavedForm *saved = node_bytes(trie_leaf(newest->roots[TRIE_FORMS], handle));
  bool is_as_saved =
      saved ? saved->address == form && !memcmp(form, saved->bytes, saved->size) : !form;
  return is_as_saved || dirty_has(&dirty->forms, handle) ? NULL : "a form changed unmarked";
}

Violation history_validate(const History *history, const World *world) {
  Violation violation = {NULL, NO_HANDLE};
  for (uint32_t handle = 0; !violation.broken && handle < world->bodies.count; handle++)
    violation = (Violation){unmarked_change(&history->newest, world, handle), handle};
  return violation;
}

#endif
