# make soak            random moves on LuaJIT, each held to the promises of movement
#                      MOVES= says how many; LEVEL= is the first level, and so the seed

MOVES ?= 10000000
LEVEL ?= 1

.PHONY: soak run-soak
soak:
	@$(MAKE) run-soak LUA=luajit OUT=$(OUT) BUILD=$(OUT)/luajit

# The judge branches so much that its traces overflow LuaJIT's default cache.
run-soak: module
	@mkdir -p $(OUT)/soak
	$(LUA_ENV) $(RUN) -Omaxtrace=20000,maxmcode=65536,sizemcode=1024 \
	  -e 'package.path = "tests/spec/?.lua;" .. package.path' \
	  tests/soak/soak.lua $(MOVES) $(LEVEL) $(OUT)/soak
