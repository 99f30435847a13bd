#include "binding/saved_bodies.h"

#include "binding/lua/membership.h"
#include "binding/tile_history.h"
#include "world/states.h"

// What a member keeps alive.
enum { KEPT_SHAPE = 1, KEPT_LABEL, KEPT_DATA, KEPT_FORM, KEPT_COUNT = KEPT_FORM };

#define MEMBERS_PER_LEAF (NODE_SLOTS / KEPT_COUNT)
#define POSITION_LEAF_SIZE ((NodeSize){.bytes = sizeof(PositionPage)})
#define STATE_LEAF_SIZE ((NodeSize){.bytes = sizeof(StatePage)})
#define MEMBER_LEAF_SIZE                                                                           \
  ((NodeSize){.values = NODE_SLOTS, .bytes = MEMBERS_PER_LEAF * sizeof(BodyEntry)})

// The bytes of a form go back to where they came from, so the pointers among them hold.
typedef struct {
  Form *home;
  size_t size;
  char bytes[];
} SavedForm;

static Ledger ledger_of(const Archive *archive, int root) {
  Unsaved *unsaved = &archive->world->unsaved;
  if (root == ROOT_POSITIONS)
    return (Ledger){archive->newest, root, &unsaved->positions, STATES_PER_PAGE};
  if (root == ROOT_STATES)
    return (Ledger){archive->newest, root, &unsaved->states, STATES_PER_PAGE};
  if (root == ROOT_FORMS) return (Ledger){archive->newest, root, &unsaved->forms, 1};
  return (Ledger){archive->newest, root, &unsaved->members, MEMBERS_PER_LEAF};
}

static int push_member(const Archive *archive, uint32_t handle) {
  lua_rawgeti(archive->pool.L, archive->shapes, (int)handle + 1);
  return lua_gettop(archive->pool.L);
}

static Form *form_at(const World *world, uint32_t handle) {
  const Body *body = world_body(world, handle);
  return body ? body->shape.form : NULL;
}

// Of a map, only the head is copied. Its tiles are a tree of their own, which the leaf links to.
static NodeSize form_leaf_size(const Form *form) {
  bool is_map = form->kind == KIND_TILEMAP;
  return (NodeSize){.links = is_map,
                    .bytes = sizeof(SavedForm) + (is_map ? sizeof(TileMap) : form_size_of(form))};
}

bool prepare_to_save_bodies(const Archive *archive) {
  const Pool *pool = &archive->pool;
  bool made_nothing = true;
  pool_forget_wants(pool);
  pool_want(pool, POSITION_LEAF_SIZE, ledger_want(pool, ledger_of(archive, ROOT_POSITIONS)));
  pool_want(pool, STATE_LEAF_SIZE, ledger_want(pool, ledger_of(archive, ROOT_STATES)));
  pool_want(pool, MEMBER_LEAF_SIZE, ledger_want(pool, ledger_of(archive, ROOT_MEMBERS)));
  ledger_want(pool, ledger_of(archive, ROOT_FORMS));
  EACH_MARKED(handle, &archive->world->unsaved.forms, 1) {
    const Form *form = form_at(archive->world, handle);
    if (!form) continue;
    pool_want(pool, form_leaf_size(form), 1);
    if (form->kind != KIND_TILEMAP) continue;
    made_nothing &= want_tiles(pool, push_member(archive, handle));
    lua_pop(pool->L, 1);
  }
  return made_nothing && pool_stock(pool);
}

static void push_position_leaf(const Pool *pool, void *source, uint32_t first, const Node *former) {
  positions_save(((const Archive *)source)->world, first, former ? node_bytes(former) : NULL,
                 node_bytes(pool_take(pool, POSITION_LEAF_SIZE)));
}

static void push_state_leaf(const Pool *pool, void *source, uint32_t first, const Node *former) {
  states_save(((const Archive *)source)->world, first, former ? node_bytes(former) : NULL,
              node_bytes(pool_take(pool, STATE_LEAF_SIZE)));
}

static void push_form_leaf(const Pool *pool, void *source, uint32_t handle, const Node *former) {
  (void)former;
  lua_State *L = pool->L;
  const Archive *archive = source;
  Form *form = form_at(archive->world, handle);
  if (!form) {
    lua_pushboolean(L, false);
    return;
  }
  NodeSize size = form_leaf_size(form);
  Node *leaf = pool_take(pool, size);
  SavedForm *saved = node_bytes(leaf);
  *saved = (SavedForm){form, size.bytes - sizeof *saved};
  memcpy(saved->bytes, form, saved->size);
  if (!size.links) return;
  push_anchor(L, -1);
  leaf->links[0] = push_saved_tiles(pool, push_member(archive, handle));
  lua_rawseti(L, -3, 1);
  lua_pop(L, 2);
}

static int kept_slot(uint32_t handle, int kept) {
  return (int)(handle % MEMBERS_PER_LEAF) * KEPT_COUNT + kept;
}

static void push_member_leaf(const Pool *pool, void *source, uint32_t first, const Node *former) {
  (void)former;
  lua_State *L = pool->L;
  const Archive *archive = source;
  BodyEntry *entries = node_bytes(pool_take(pool, MEMBER_LEAF_SIZE));
  push_anchor(L, -1);
  int values = lua_gettop(L);
  for (uint32_t handle = first; handle < first + MEMBERS_PER_LEAF; handle++) {
    entries[handle - first] = world_entry(archive->world, handle);
    if (!entries[handle - first].body) continue;
    int shape = push_member(archive, handle);
    push_label(L, shape);
    push_own(L, shape, OWN_DATA);
    push_own(L, shape, OWN_FORM);
    for (int kept = KEPT_COUNT; kept > 0; kept--) lua_rawseti(L, values, kept_slot(handle, kept));
  }
  lua_pop(L, 1);
}

void save_bodies(Archive *archive, int version) {
  const Pool *pool = &archive->pool;
  ledger_update(pool, ledger_of(archive, ROOT_POSITIONS), push_position_leaf, archive);
  ledger_update(pool, ledger_of(archive, ROOT_STATES), push_state_leaf, archive);
  ledger_update(pool, ledger_of(archive, ROOT_FORMS), push_form_leaf, archive);
  ledger_update(pool, ledger_of(archive, ROOT_MEMBERS), push_member_leaf, archive);
  for (int root = 1; root <= ROOT_COUNT; root++) {
    push_held_node(pool->L, archive->newest, root);
    pop_over_node(pool, version, root);
  }
}

// Takes the saved entry of a handle. If it has a body, what that keeps is on the stack above
// `base`.
typedef void MemberStep(const Archive *archive, uint32_t handle, BodyEntry entry, int base);

static void each_changed_member(const Archive *archive, int version, MemberStep *step) {
  lua_State *L = archive->pool.L;
  const Node *root = node_in(L, version, ROOT_MEMBERS);
  const Marks *changed = &archive->world->unsaved.members;
  int values = lua_gettop(L) + 1;
  EACH_MARKED(first, changed, MEMBERS_PER_LEAF) {
    const Node *leaf = ledger_leaf(root, first / MEMBERS_PER_LEAF);
    lua_rawgeti(L, version, ROOT_MEMBERS);
    if (leaf) descend_to_leaf(L, first / MEMBERS_PER_LEAF);
    for (uint32_t handle = first; handle < first + MEMBERS_PER_LEAF; handle++) {
      if (!marks_have(changed, handle)) continue;
      BodyEntry entry =
          leaf ? ((const BodyEntry *)node_bytes(leaf))[handle - first] : (BodyEntry){0};
      for (int kept = 1; entry.body && kept <= KEPT_COUNT; kept++)
        lua_rawgeti(L, values, kept_slot(handle, kept));
      step(archive, handle, entry, values);
      lua_settop(L, values);
    }
    lua_pop(L, 1);
  }
}

static void reserve_member(const Archive *archive, uint32_t handle, BodyEntry entry, int base) {
  if (!entry.body) return;
  lua_State *L = archive->pool.L;
  reserve_label(L, 1, base + KEPT_LABEL);
  BodyEntry now = world_entry(archive->world, handle);
  if (now.body && now.layer == entry.layer) return;
  if (!layer_make_room(archive->world->layers[entry.layer], ++archive->arrivals[entry.layer],
                       false))
    raise_status(L, STATUS_NO_MEMORY);
}

void prepare_to_restore_bodies(const Archive *archive, int version) {
  lua_State *L = archive->pool.L;
  for (int root = 1; root <= ROOT_COUNT; root++)
    ledger_compare(L, ledger_of(archive, root), node_in(L, version, root));
  Archive counting = *archive;
  counting.arrivals = (uint32_t[LAYER_LIMIT]){0};
  each_changed_member(&counting, version, reserve_member);
}

static void evict_stranger(const Archive *archive, uint32_t handle, BodyEntry entry, int base) {
  lua_State *L = archive->pool.L;
  BodyEntry now = world_entry(archive->world, handle);
  if (!now.body) return;
  int shape = push_member(archive, handle);
  push_label(L, shape);
  if (!entries_equal(now, entry) || !lua_rawequal(L, -1, base + KEPT_LABEL))
    remove_from_world(L, shape);
}

static void seat_member(const Archive *archive, uint32_t handle, BodyEntry entry, int base) {
  if (!entry.body) return;
  lua_State *L = archive->pool.L;
  int shape = base + KEPT_SHAPE;
  if (!world_body(archive->world, handle))
    return_to_world(L, 1, shape, base + KEPT_LABEL, handle, entry);
  if (!has_own_anchor(entry.body)) return;
  // Only a shape that has a form of its own has a slot for one.
  if (!lua_isnil(L, base + KEPT_FORM)) pop_into_own(L, shape, OWN_FORM);
  lua_pushvalue(L, base + KEPT_DATA);
  pop_into_own(L, shape, OWN_DATA);
}

static void restore_forms(const Archive *archive, int version) {
  lua_State *L = archive->pool.L;
  const Node *root = node_in(L, version, ROOT_FORMS);
  EACH_MARKED(handle, &archive->world->unsaved.forms, 1) {
    const Node *leaf = ledger_leaf(root, handle);
    if (!leaf) continue;
    if (leaf->link_count) {
      int map = push_member(archive, handle);
      lua_rawgeti(L, version, ROOT_FORMS);
      descend_to_leaf(L, handle);
      restore_tiles(&archive->pool, map, map + 1, 1);
      lua_pop(L, 2);
    }
    const SavedForm *saved = node_bytes(leaf);
    memcpy(saved->home, saved->bytes, saved->size);
  }
}

static void restore_states(const Archive *archive, int version) {
  const Node *positions = node_in(archive->pool.L, version, ROOT_POSITIONS);
  const Node *states = node_in(archive->pool.L, version, ROOT_STATES);
  EACH_MARKED(first, &archive->world->unsaved.positions, STATES_PER_PAGE) {
    const Node *leaf = ledger_leaf(positions, first / STATES_PER_PAGE);
    if (!leaf) continue;
    states_load(archive->world, first, node_bytes(leaf),
                node_bytes(ledger_leaf(states, first / STATES_PER_PAGE)));
  }
}

void restore_bodies(const Archive *archive, int version, WorldSize size) {
  each_changed_member(archive, version, evict_stranger);
  world_begin_restore(archive->world, size);
  each_changed_member(archive, version, seat_member);
  world_end_restore(archive->world);
  restore_forms(archive, version);
  restore_states(archive, version);
  for (int root = 1; root <= ROOT_COUNT; root++)
    ledger_adopt(&archive->pool, ledger_of(archive, root), version, root);
}

#ifdef CAROM_VALIDATE

static const void *newest_leaf(const Archive *archive, int root, uint32_t handle) {
  const Node *leaf = ledger_leaf(node_in(archive->pool.L, archive->newest, root),
                                 handle / ledger_of(archive, root).per_leaf);
  return leaf ? node_bytes(leaf) : NULL;
}

static const char *unmarked_change(const Archive *archive, uint32_t handle) {
  const Unsaved *unsaved = &archive->world->unsaved;
  const BodyEntry *entries = newest_leaf(archive, ROOT_MEMBERS, handle);
  BodyEntry was = entries ? entries[handle % MEMBERS_PER_LEAF] : (BodyEntry){0};
  if (!marks_have(&unsaved->members, handle) &&
      !entries_equal(was, world_entry(archive->world, handle)))
    return "an entry changed unmarked";

  const Body *body = world_body(archive->world, handle);
  const Vec *positions = newest_leaf(archive, ROOT_POSITIONS, handle);
  if (body && !marks_have(&unsaved->positions, handle) &&
      !(positions && body_is_at(body, &positions[handle % STATES_PER_PAGE])))
    return "a position changed unmarked";

  const BodyState *states = newest_leaf(archive, ROOT_STATES, handle);
  if (body && !marks_have(&unsaved->states, handle) &&
      !(states && body_is_in_state(body, &states[handle % STATES_PER_PAGE])))
    return "a state changed unmarked";

  const Form *form = form_at(archive->world, handle);
  const SavedForm *saved = newest_leaf(archive, ROOT_FORMS, handle);
  bool is_as_saved =
      saved ? saved->home == form && !memcmp(form, saved->bytes, saved->size) : !form;
  return is_as_saved || marks_have(&unsaved->forms, handle) ? NULL : "a form changed unmarked";
}

Flaw audit_saved_bodies(const Archive *archive) {
  Flaw flaw = {NULL, NO_HANDLE};
  for (uint32_t handle = 0; !flaw.broken && handle < archive->world->bodies.count; handle++)
    flaw = (Flaw){unmarked_change(archive, handle), handle};
  return flaw;
}

#endif
