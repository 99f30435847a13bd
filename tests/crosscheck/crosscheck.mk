# make test-crosscheck   distances and rays against love.physics, in LÖVE with no window

.PHONY: test-crosscheck
test-crosscheck:
	@$(call need,love,love)
	@$(MAKE) module LUA=luajit BUILD=$(OUT)/luajit
	LUA_PATH='$(OUT)/luajit/?.lua;$(OUT)/luajit/?/init.lua;tests/spec/?.lua' \
	  LUA_CPATH='$(OUT)/luajit/?.so' love tests/crosscheck
