# The validator, as an agent for any VM. The mock links its rules too.

VALIDATOR_RULES := $(wildcard agents/validator/*.c)
VALIDATOR_SOURCES := $(VALIDATOR_RULES) $(wildcard agents/validator/standalone/*.c)
VALIDATOR_EXPORTS := agents/validator/standalone/exports.map
VALIDATOR := $(BUILD)/validator/libvalidator.so

.PHONY: validator
validator: prune $(VALIDATOR)

# With nodelete it stays loaded while agents still call it, whatever order the VM unloads them in.
$(VALIDATOR): $(call objects,$(VALIDATOR_SOURCES)) $(VALIDATOR_EXPORTS) \
		$(STATE)/VALIDATOR_SOURCES.value $(STATE)/LINK.value
	$(call step,link)
	$(LINK) -shared $(NO_UNDEFINED) -static-libgcc -Wl,-z,nodelete,--as-needed \
		-Wl,--version-script=$(VALIDATOR_EXPORTS) \
		$(filter %.o,$^) $(file <$(STATE)/libraries.ldflags) $(UNWINDER) $(SYSTEM_LIBRARIES) -o $@
