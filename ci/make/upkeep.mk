# What keeps an incremental build equal to a fresh one.

OBJECTS := $(call objects,$(C_SOURCES))
-include $(wildcard $(OBJECTS:.o=.d))

STALE_OBJECTS := $(filter-out $(OBJECTS),$(call find,$(BUILD)/obj,*.o))
STALE := $(strip $(STALE_OBJECTS:.o=.*) $(filter-out \
	$(AGENTS) $(PROFILES) $(UNIT_TESTS) $(TEST_AGENTS) $(EMBEDDERS),\
	$(wildcard $(BUILD)/suite/agents/* $(MOCK)/lib/profiles/* $(TESTS)/unit/* $(TESTS)/agents/* \
		$(TESTS)/bin/*)))

# Removes what was built from sources that are gone.
.PHONY: prune
prune:
	$(if $(STALE),rm -f $(STALE))
