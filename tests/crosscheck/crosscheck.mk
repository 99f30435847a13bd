# make test-crosscheck   distances and rays against love.physics, in LÖVE with no window

.PHONY: test-crosscheck
test-crosscheck: module-luajit
	@$(call need,love,love)
	LUA_PATH='$(OUT)/luajit/?.lua;$(OUT)/luajit/?/init.lua;tests/spec/?.lua' \
	  LUA_CPATH='$(OUT)/luajit/?.so' love tests/crosscheck
