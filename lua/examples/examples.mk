# `make desert`, `make meteor` and so on build the module for LuaJIT and start that game in LÖVE.

GAMES := desert meteor shooter platformer billiards stealth
GAME_BUILD = $(OUT)/luajit
GAME_PATH = $(GAME_BUILD)/?.lua;lua/examples/?.lua

.PHONY: $(GAMES) game-module test-examples netplay test-netplay

game-module: module-luajit
	@$(call need,love,love)

$(GAMES): game-module
	LUA_PATH='$(GAME_PATH);;' love lua/examples/$@

NETPLAY_ENV = LUA_PATH='$(OUT)/$(1)/?.lua;lua/examples/?.lua;tests/?.lua'

# Two peers that roll back, without a window.
netplay: module-lua5.4
	@$(call NETPLAY_ENV,lua5.4) lua5.4 lua/examples/netplay/main.lua

# The same with one peer on Lua 5.4, and the other in a process of LuaJIT.
test-netplay: netplay module-luajit
	$(call NETPLAY_ENV,lua5.4) lua5.4 tests/netplay/across.lua \
	  "$(call NETPLAY_ENV,luajit) luajit tests/netplay/remote.lua"

# Plays each game with scripted input, and checks carom.draw's pixels, in real LÖVE.
test-examples: game-module
	@$(call need,xvfb-run,xvfb)
	LUA_PATH='$(GAME_PATH);;' ALSOFT_DRIVERS=null xvfb-run -a -s '-screen 0 1280x800x24' \
	  sh -ec 'for scene in $(GAMES) outlines transforms tutorial; do love tests/examples $$scene; done'
