# make test-tiled   loadTiled against the real Tiled and the real zlib, and sprites in the real LÖVE

.PHONY: test-tiled
test-tiled: module-luajit
	@$(call need,love,love)
	@$(call need,tiled,tiled)
	$(call lua_env,$(OUT)/luajit) love tests/tiled --run=tiled $(SPEC)
