# Tests of the ways to install the module. They start other programs, so they are not in the suite.

.PHONY: test-install test-dist
test-install: single module-lua5.4 module-luajit
	@$(call need,love,love)
	@$(call need,zip,zip)
	@$(call need,git,git)
	@$(call need,luarocks,luarocks)
	@$(call need,lua5.1,lua5.1)
	@# Lua 5.1 has the C API of LuaJIT 2.0, so the binary for LÖVE must need no more.
	@$(call run_host_scripts,$(call lua_env,$(OUT)/luajit) LD_BIND_NOW=1 lua5.1)
	OUT=$(abspath $(OUT)) lua5.4 $(BUSTED) --run=install --exclude-tags=dist,mingw $(SPEC)

test-dist: dist-all module-luajit
	@$(call need,llvm-objdump,llvm)
	OUT=$(abspath $(OUT)) lua5.4 $(BUSTED) --run=install --tags=dist $(SPEC)
