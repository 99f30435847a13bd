// Chipmunk 7 as a contestant. Lua hands over a scene's numbers beforehand and starts each frame,
// and the frame itself is all C. It uses Chipmunk's indexes directly, which is faster than a
// cpSpace: there are no bodies, arbiters, filters or solver.
#include <chipmunk/chipmunk.h>
#include <lauxlib.h>
#include <lua.h>

#define WORLD_TYPE "bench.chipmunk"

typedef struct {
  cpVect position, velocity;
  cpFloat radius;
  cpShape *shape; // only in a world whose queries use Chipmunk's own exact tests
  lua_Integer id;
} Circle;

typedef struct {
  cpVect from, to;
} Probe;

enum { MAX_PROBES = 1000 };

// A world lasts as long as its process, and is never freed.
typedef struct {
  cpSpatialIndex *index;
  int count, probeCount;
  Probe probes[MAX_PROBES];
  Circle circles[];
} World;

typedef struct {
  lua_Integer count, sum;
} Tally;

static cpBB circleBounds(void *object) {
  const Circle *circle = object;
  return cpBBNewForCircle(circle->position, circle->radius);
}

static cpVect circleVelocity(void *object) { return ((const Circle *)object)->velocity; }

static cpCollisionID testByHand(void *first, void *second, cpCollisionID id, void *data) {
  const Circle *a = first;
  const Circle *b = second;
  cpFloat reach = a->radius + b->radius;
  if (cpvdistsq(a->position, b->position) < reach * reach) {
    Tally *tally = data;
    tally->count++;
    tally->sum += a->id + b->id;
  }
  return id;
}

static cpCollisionID testByChipmunk(void *first, void *second, cpCollisionID id, void *data) {
  const Circle *area = first;
  const Circle *circle = second;
  if (cpBBIntersects(circleBounds(first), circleBounds(second)) &&
      cpShapePointQuery(circle->shape, area->position, NULL) < area->radius)
    ((Tally *)data)->count++;
  return id;
}

static cpFloat castByHand(void *first, void *second, void *data) {
  const Probe *ray = first;
  const Circle *circle = second;
  cpFloat *nearest = data;
  cpVect offset = cpvsub(circle->position, ray->from);
  cpVect motion = cpvsub(ray->to, ray->from);
  cpFloat toward = cpvdot(offset, motion);
  cpFloat excess = cpvlengthsq(offset) - circle->radius * circle->radius;
  cpFloat discriminant = toward * toward - cpvlengthsq(motion) * excess;
  if (discriminant >= 0) {
    cpFloat t = (toward - cpfsqrt(discriminant)) / cpvlengthsq(motion);
    if (t >= 0 && t < *nearest) *nearest = t;
  }
  return *nearest;
}

static cpFloat castByChipmunk(void *first, void *second, void *data) {
  const Probe *ray = first;
  const Circle *circle = second;
  cpFloat *nearest = data;
  cpSegmentQueryInfo hit;
  // Chipmunk gives 0 for a ray that starts inside, which the other contestants let pass.
  if (cpShapeSegmentQuery(circle->shape, ray->from, ray->to, 0, &hit) && hit.alpha > 0 &&
      hit.alpha < *nearest)
    *nearest = hit.alpha;
  return *nearest;
}

// Reads record[name][i + 1], for the record at argument 2.
static cpFloat readNumber(lua_State *L, const char *name, int i) {
  lua_getfield(L, 2, name);
  lua_rawgeti(L, -1, i + 1);
  cpFloat number = lua_tonumber(L, -1);
  lua_pop(L, 2);
  return number;
}

static cpVect readVector(lua_State *L, const char *x, const char *y, int i) {
  return cpv(readNumber(L, x, i), readNumber(L, y, i));
}

static int readCount(lua_State *L) {
  lua_getfield(L, 2, "count");
  int count = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return count;
}

static World *checkWorld(lua_State *L) { return luaL_checkudata(L, 1, WORLD_TYPE); }

// world:place(crowd) takes over the crowd's positions and velocities.
static int worldPlace(lua_State *L) {
  World *world = checkWorld(L);
  for (int i = 0; i < world->count; i++) {
    world->circles[i].position = readVector(L, "x", "y", i);
    world->circles[i].velocity = readVector(L, "vx", "vy", i);
  }
  return 0;
}

// world:aim(probes) takes over the points of the next frame's queries.
static int worldAim(lua_State *L) {
  World *world = checkWorld(L);
  int count = readCount(L);
  luaL_argcheck(L, count <= MAX_PROBES, 2, "too many probes");
  world->probeCount = count;
  for (int i = 0; i < count; i++)
    world->probes[i] = (Probe){readVector(L, "x", "y", i), readVector(L, "toX", "toY", i)};
  return 0;
}

// Makes the queries use Chipmunk's own exact tests, in place of those written here.
static int worldAddShapes(lua_State *L) {
  World *world = checkWorld(L);
  for (int i = 0; i < world->count; i++) {
    Circle *circle = &world->circles[i];
    circle->shape = cpCircleShapeNew(NULL, circle->radius, circle->position);
    cpShapeUpdate(circle->shape, cpTransformIdentity);
  }
  return 0;
}

static int worldReverse(lua_State *L) {
  World *world = checkWorld(L);
  for (int i = 0; i < world->count; i++)
    world->circles[i].velocity = cpvneg(world->circles[i].velocity);
  return 0;
}

static int worldAdvance(lua_State *L) {
  World *world = checkWorld(L);
  for (int i = 0; i < world->count; i++) {
    Circle *circle = &world->circles[i];
    circle->position = cpvadd(circle->position, circle->velocity);
  }
  return 0;
}

// Returns the number of pairs and the sum of their indexes.
static int worldPairs(lua_State *L) {
  Tally tally = {0, 0};
  cpSpatialIndexReindexQuery(checkWorld(L)->index, testByHand, &tally);
  lua_pushinteger(L, tally.count);
  lua_pushinteger(L, tally.sum);
  return 2;
}

// Returns the number of rays that hit, and the sum of their first hits' fractions.
static int worldRays(lua_State *L) {
  World *world = checkWorld(L);
  cpSpatialIndexSegmentQueryFunc cast = world->circles[0].shape ? castByChipmunk : castByHand;
  lua_Integer hits = 0;
  cpFloat sum = 0;
  for (int i = 0; i < world->probeCount; i++) {
    Probe *ray = &world->probes[i];
    cpFloat nearest = 1;
    cpSpatialIndexSegmentQuery(world->index, ray, ray->from, ray->to, 1, cast, &nearest);
    if (nearest < 1) {
      hits++;
      sum += nearest;
    }
  }
  lua_pushinteger(L, hits);
  lua_pushnumber(L, sum);
  return 2;
}

// world:areas(radius) returns the number of circles found around all the probes.
static int worldAreas(lua_State *L) {
  World *world = checkWorld(L);
  cpSpatialIndexQueryFunc test = world->circles[0].shape ? testByChipmunk : testByHand;
  Circle area = {.radius = luaL_checknumber(L, 2)};
  Tally tally = {0, 0};
  for (int i = 0; i < world->probeCount; i++) {
    area.position = world->probes[i].from;
    cpSpatialIndexQuery(world->index, &area, circleBounds(&area), test, &tally);
  }
  lua_pushinteger(L, tally.count);
  return 1;
}

// newWorld(setting, crowd, moving) uses a hash of setting.cell with setting.buckets for each
// circle, or the tree if there is no cell.
static int newWorld(lua_State *L) {
  int count = readCount(L);
  int moving = lua_toboolean(L, 3);
  lua_getfield(L, 1, "cell");
  lua_getfield(L, 1, "buckets");
  cpFloat cell = lua_tonumber(L, -2);
  int buckets = count * (int)lua_tointeger(L, -1);

  World *world = lua_newuserdatauv(L, sizeof(World) + (size_t)count * sizeof(Circle), 0);
  luaL_setmetatable(L, WORLD_TYPE);
  world->count = count;
  world->probeCount = 0;
  world->index = cell > 0 ? cpSpaceHashNew(cell, buckets, circleBounds, NULL)
                          : cpBBTreeNew(circleBounds, NULL);
  if (cell == 0 && moving) cpBBTreeSetVelocityFunc(world->index, circleVelocity);
  for (int i = 0; i < count; i++) {
    world->circles[i] = (Circle){readVector(L, "x", "y", i), readVector(L, "vx", "vy", i),
                                 readNumber(L, "radius", i), NULL, i + 1};
    cpSpatialIndexInsert(world->index, &world->circles[i], (cpHashValue)i);
  }
  if (cell == 0) cpBBTreeOptimize(world->index);
  return 1;
}

static const luaL_Reg worldMethods[] = {
    {"place", worldPlace},     {"aim", worldAim},         {"addShapes", worldAddShapes},
    {"reverse", worldReverse}, {"advance", worldAdvance}, {"pairs", worldPairs},
    {"rays", worldRays},       {"areas", worldAreas},     {NULL, NULL}};

int luaopen_chipmunk(lua_State *L) {
  luaL_newmetatable(L, WORLD_TYPE);
  luaL_newlib(L, worldMethods);
  lua_setfield(L, -2, "__index");
  lua_pushcfunction(L, newWorld);
  return 1;
}
