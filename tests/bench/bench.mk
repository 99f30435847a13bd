# make bench           every scene on every runtime, beside the peers and against the targets
#   SCENE="swarm row"    only these scenes, or the groups main, cliffs and memory
#   RUNTIME=luajit       only these of luajit, lua5.4 and joff (LuaJIT with the JIT off)
#   PEERS=no             carom only
#   ROUNDS=21            more rounds, for a steadier median
#   KERNEL=sse2          another vector kernel
#   CHART=docs/performance.svg MARKDOWN=tables.md     write these as well
# make bench-list      the scenes
# make bench-alone SCENE=swarm    carom by itself in one process, listing aborted traces
#   RUNTIME=lua5.4 FRAMES=5000 KERNEL=sse2
#   ENTRY=2              the scene's second line for carom
#   WITH="perf record"   a command to run it under
#   LUA_FLAGS=-jv        options for the interpreter

BENCH_PATH = tests/?.lua;tests/spec/?.lua
bench_env = LUA_PATH='$(BENCH_PATH);$(OUT)/$(1)/?.lua;;' LUA_CPATH='$(OUT)/$(1)/?.so;;'
bench_option = $(addprefix --$(1)=,$(2))
bench_build = $(MAKE) module LUA=$(1) BUILD=$(OUT)/$(1)
ALONE_LUA = $(if $(filter lua5.4,$(RUNTIME)),lua5.4,luajit)

.PHONY: bench bench-list bench-alone bench-tools
bench: bench-tools $(OUT)/bench/chipmunk.so $(OUT)/bench/chipmunk_space.so
	@$(call need,love,love)
	@$(call bench_build,lua5.4)
	@$(call bench_build,luajit)
	@$(call bench_env,lua5.4) lua5.4 tests/bench/run.lua $(SCENE) --out=$(OUT) \
	  $(call bench_option,runtime,$(RUNTIME)) $(call bench_option,rounds,$(ROUNDS)) \
	  $(call bench_option,kernel,$(KERNEL)) $(call bench_option,chart,$(CHART)) \
	  $(call bench_option,markdown,$(MARKDOWN)) $(if $(filter no,$(PEERS)),--no-peers)

bench-list: bench-tools
	@$(call bench_env,lua5.4) lua5.4 tests/bench/run.lua --list

bench-alone:
	@$(call bench_build,$(ALONE_LUA))
	@$(call bench_env,$(ALONE_LUA)) $(WITH) $(ALONE_LUA) $(if $(filter joff,$(RUNTIME)),-joff) \
	  $(LUA_FLAGS) tests/bench/alone.lua $(or $(SCENE),swarm) $(or $(FRAMES),1000) \
	  $(or $(ENTRY),1) $(KERNEL)

bench-tools:
	@$(call need,lua5.4,lua5.4)
	@lua5.4 -l argparse -e '' 2>/dev/null || $(call missing,argparse,lua-argparse)
	@lua5.4 -l system -e '' 2>/dev/null || $(call missing,luasystem,lua-system)

$(OUT)/bench/%.so: tests/bench/peers/%.c
	@$(call has_header,chipmunk/chipmunk.h) || $(call missing,Chipmunk,libchipmunk-dev)
	@mkdir -p $(@D)
	$(CC) -std=c11 -O3 -DNDEBUG -ffp-contract=off -fno-math-errno -Wall -Wextra -fPIC -shared \
	  $$(pkg-config --cflags lua5.4) -o $@ $< -lchipmunk -lm
