# Programs that embed Lua with the core linked in. docs/contributing.md says what each shows.
#
# make test-c       failed allocations, finalizers, limits, memory, both bindings, threads
# make test-fuzz    a short seeded pass of the fuzzer
# make fuzz         the fuzzer for SECONDS, on a corpus that it keeps; INPUT=file replays one input
# make fuzz-explain INPUT=file   shrinks an input that fails a check and prints it as Lua
# make coverage     line coverage of src/ under the suite and these programs

HOSTS := $(OUT)/hosts
SECONDS ?= 1200
COVERAGE := $(OUT)/coverage
PROFILE := -O1 -fprofile-instr-generate -fcoverage-mapping
# Tracing comparisons is slow, and sees none of those between doubles.
FUZZER_FLAGS := -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp

# $(call host,COMPILER AND FLAGS,LUA)
host = mkdir -p $(@D) && $(1) $(CAROM_CFLAGS) $(VALIDATE) $$(pkg-config --cflags $(2)) -o $@ \
  $(filter tests/%.c,$^) $(UNITS) $$(pkg-config --libs $(2)) -lm -pthread
HOST_INPUTS := tests/c/host.c tests/c/host.h tests/c/c.mk $(SOURCES) $(HEADERS)

$(HOSTS)/asan-%: tests/c/run.c $(HOST_INPUTS)
	@$(call host,$(CC) $(SANITIZE),$*)

$(HOSTS)/plain-%: tests/c/run.c $(HOST_INPUTS)
	@$(call host,$(CC) -O2 -g,$*)

$(HOSTS)/covered: tests/c/run.c $(HOST_INPUTS)
	@$(call host,clang $(PROFILE),lua5.4)

$(HOSTS)/tsan: tests/c/run.c $(HOST_INPUTS)
	@$(call host,$(CC) -O1 -g -fsanitize=thread,lua5.4)

$(HOSTS)/fuzz-%: tests/c/fuzz.c $(HOST_INPUTS)
	@$(call need,clang,clang)
	@$(call host,clang $(SANITIZE) $(FUZZER_FLAGS),$*)

.PHONY: test-c test-fuzz fuzz fuzz-explain coverage
test-c: $(addprefix $(HOSTS)/,asan-lua5.4 asan-luajit plain-lua5.4 tsan)
	$(HOSTS)/asan-lua5.4 tests/c/allocation.lua tests/c/finalizers.lua
	$(HOSTS)/asan-luajit tests/c/allocation.lua tests/c/finalizers.lua tests/c/bindings.lua
	$(HOSTS)/plain-lua5.4 tests/c/limits.lua tests/c/memory.lua
	$(HOSTS)/tsan $(foreach thread,1 2 3 4,tests/c/threads.lua)

# LuaJIT tags its pointers, so LeakSanitizer takes the objects of an open state for leaks.
FIND_LEAKS = $(if $(filter luajit,$(LUA)),0,1)
FUZZ = ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=16:detect_leaks=$(FIND_LEAKS) \
  $(HOSTS)/fuzz-$(LUA) -max_len=600 -len_control=0 -timeout=20 -artifact_prefix=$(HOSTS)/

test-fuzz: $(HOSTS)/fuzz-$(LUA)
	$(FUZZ) -seed=1 -runs=3000 -verbosity=0 -print_funcs=0 -print_final_stats=1

fuzz: $(HOSTS)/fuzz-$(LUA)
	@mkdir -p $(HOSTS)/corpus
	$(FUZZ) $(or $(INPUT),-max_total_time=$(SECONDS) $(HOSTS)/corpus)

fuzz-explain:
	@$(MAKE) module $(VALIDATED_BUILD)
	@LUA_PATH='$(VALIDATED)/?.lua;tests/spec/?.lua;tests/c/?.lua' $(LUA) tests/c/fuzz/explain.lua $(INPUT)

COVERED = $(COVERAGE)/lua5.4/carom/core.so -object $(COVERAGE)/luajit/carom/core.so \
  -instr-profile $(COVERAGE)/all.profdata -ignore-filename-regex=/include/

coverage: export LLVM_PROFILE_FILE = $(abspath $(COVERAGE))/%m.profraw
coverage: $(HOSTS)/covered
	@$(call need,llvm-cov,llvm)
	@rm -f $(COVERAGE)/*.profraw
	@set -e; for lua in lua5.4 luajit; do \
	  $(MAKE) -s spec LUA=$$lua BUILD=$(COVERAGE)/$$lua CC=clang CFLAGS='$(PROFILE)' MODULE_FLAGS=-shared; \
	done
	@for script in allocation finalizers limits; do $(HOSTS)/covered tests/c/$$script.lua || exit; done
	@llvm-profdata merge -o $(COVERAGE)/all.profdata $(COVERAGE)/*.profraw
	@llvm-cov show $(COVERED) -show-instantiations=false >$(COVERAGE)/lines.txt
	@llvm-cov report $(COVERED) -show-region-summary=false -show-branch-summary=false
	@echo "Each line's count is in $(COVERAGE)/lines.txt"
