# Programs that embed Lua with the core linked in. docs/contributing.md says what each shows.
#
# make test-c       failed allocations, finalizers, limits, memory, both bindings, threads
# make test-fuzz    a short seeded pass of the fuzzer
# make fuzz         the fuzzer for SECONDS, on a corpus that it keeps; INPUT=file replays one input
# make fuzz-bytes   the same for the reader of stored worlds
# make fuzz-explain INPUT=file   shrinks an input that fails a check and prints it as Lua
# make coverage     line coverage of src/ under the suite and these programs

HOSTS := $(OUT)/hosts
SECONDS ?= 1200
COVERAGE := $(OUT)/coverage
PROFILE := -O1 -fprofile-instr-generate -fcoverage-mapping
# Tracing comparisons is slow, and sees none of those between doubles.
FUZZER_FLAGS := -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp

# A host is linked by a make of its own, from the objects that its CC, CFLAGS and LUA select.
ifdef HOST
HOST_OBJECTS := $(call objects_of,tests/c/host.c tests/c/$(HOST_MAIN).c)
LINK_HOST = $(COMPILE_ENGINE) $(HOST_OBJECTS) $(OBJECTS) $$(pkg-config --libs $(LUA)) -lm -pthread \
  -Wl,--wrap=pthread_create
-include $(HOST_OBJECTS:.o=.d)

$(HOST): $(HOST_OBJECTS) $(OBJECTS) $(HOST).command
	@$(LINK_HOST) -o $@
	@echo "Built $@"

$(HOST).command: FORCE
	@$(call record,$(LINK_HOST))
else
# $(call host,MAIN,LUA,COMPILER,FLAGS)
host = $(MAKE) -s $@ HOST=$@ HOST_MAIN=$(1) LUA=$(2) CC='$(3)' CFLAGS='$(4) $(VALIDATE)' MODULE_FLAGS=

$(HOSTS)/asan-%: module-sanitized
	@+$(call host,run,$*,gcc,$(SANITIZE))

$(HOSTS)/plain-%: module-validated
	@+$(call host,run,$*,$(CC),$(VALIDATED_CFLAGS))

$(HOSTS)/covered: FORCE
	@+$(call host,run,lua5.4,clang,$(PROFILE))

$(HOSTS)/tsan: FORCE
	@+$(call host,run,lua5.4,$(CC),-O1 -g1 -fsanitize=thread)

$(HOSTS)/fuzz-%: FORCE
	@$(call need,clang,clang)
	@+$(call host,fuzz,$*,clang,$(SANITIZE) $(FUZZER_FLAGS))
endif

HOST_RUNS := $(addprefix test-c-,asan-luajit asan-lua5.4 plain-lua5.4 tsan)
test-c-asan-lua5.4: SCRIPTS := large_crowd large_pairs allocation finalizers
test-c-asan-luajit: SCRIPTS := allocation finalizers bindings
test-c-plain-lua5.4: SCRIPTS := limits memory
test-c-tsan: SCRIPTS := large_crowd large_pairs threads threads threads threads

.PHONY: test-c $(HOST_RUNS) test-fuzz fuzz fuzz-bytes fuzz-explain coverage
test-c: $(HOST_RUNS)

$(HOST_RUNS): test-c-%: $(HOSTS)/%
	$< $(SCRIPTS:%=tests/c/%.lua)

# LuaJIT tags its pointers, so LeakSanitizer takes the objects of an open state for leaks.
FIND_LEAKS = $(if $(filter luajit,$(LUA)),0,1)
FUZZ = ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=16:detect_leaks=$(FIND_LEAKS) \
  $(HOSTS)/fuzz-$(LUA) -max_len=600 -len_control=0 -timeout=20 -artifact_prefix=$(HOSTS)/

# The reader's inputs are worlds without their envelopes, and start from one that has every field.
FUZZ_BYTES = FUZZ_BYTES=1 $(FUZZ) -max_len=2500 -seed_inputs=$(HOSTS)/sample.seed

$(HOSTS)/sample.seed: module-validated
	@mkdir -p $(@D)
	@LUA_PATH='$(OUT)/validated/luajit/?.lua;tests/spec/?.lua' luajit >$@ \
	  -e 'io.write(require "support.stored".unseal(require "support.sample_world"():serialize()))'

fuzz-bytes: $(HOSTS)/fuzz-$(LUA) $(HOSTS)/sample.seed
	@mkdir -p $(HOSTS)/bytes-corpus
	$(FUZZ_BYTES) $(or $(INPUT),-max_total_time=$(SECONDS) $(HOSTS)/bytes-corpus)

test-fuzz: $(HOSTS)/fuzz-$(LUA) $(HOSTS)/sample.seed
	$(FUZZ_BYTES) -seed=1 -runs=2000 -verbosity=0 -print_funcs=0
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
