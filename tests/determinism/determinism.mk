# make hash               prints the hash of the scenario on $(LUA)
# make record-hash        records it, after a change that is meant to alter results
# make test-determinism   checks it on each compiler, optimisation level, runtime and kernel

DETERMINISM := tests/determinism/main.lua
DETERMINISM_ENV = LUA_PATH='$(BUILD)/?.lua;tests/spec/?.lua'

.PHONY: hash record-hash check-hash test-determinism
hash: module
	@$(DETERMINISM_ENV) $(RUN) $(DETERMINISM) hash

record-hash: module
	@hash=$$($(DETERMINISM_ENV) $(RUN) $(DETERMINISM) hash) && \
	  echo $$hash | tee tests/determinism/golden.txt

check-hash: module
	@echo '$(RUN), $(CC) $(CFLAGS)'
	@$(DETERMINISM_ENV) $(RUN) $(DETERMINISM) check

# Baseline x86-64 cannot fuse a multiply and an add, so only -mfma would show that it did.
FUSING := $(if $(filter x86_64,$(shell uname -m)),-mfma)

test-determinism:
	@set -e; for cc in gcc clang; do for flags in -O0 '-O3 $(FUSING)'; do \
	  for run in lua5.4 luajit 'luajit -joff'; do \
	    $(MAKE) -s check-hash CC=$$cc CFLAGS="$$flags" LUA=$${run% *} RUN="$$run" \
	      BUILD=$(OUT)/determinism/$${run% *}-$$cc$${flags% *}; \
	  done; done; done
