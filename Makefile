# The commands of the project; docs/building.md describes them. The rules are in ci/make/.
# Every path is relative to the checkout, which is how a checkout path with spaces works.

# Only the command line sets it: CI systems give this name other meanings in the environment.
PLATFORM :=
BUILD ?= build$(PLATFORM:%=/%)
# Valgrind 3.19 cannot read the DWARF 5 that clang writes by default.
CFLAGS ?= -O2 -g -gdwarf-4

.PHONY: all run clean distclean
all: suite validator mock driver

include ci/make/common.mk
include ci/make/tools.mk
include ci/make/platforms.mk
include ci/make/suite.mk
include ci/make/validator.mk
include ci/make/mock.mk
include ci/make/tests.mk
include ci/make/bench.mk
include ci/make/lint.mk
include ci/make/release.mk
include ci/make/upkeep.mk

run: all
	$(DRIVER) run $(if $(VM),--vm $(call quote,$(VM))) $(ARGS)

clean:
	rm -rf $(BUILD) dist gate-out hunt-out validate-out

distclean: clean
	rm -rf $(TOOLS)
