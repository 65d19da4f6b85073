# The suite: a library for each agent, and the fixtures' classes.

AGENT_SUPPORT := $(call find,agents/support,*.c)
AGENT_SOURCES := $(filter-out $(AGENT_SUPPORT),$(wildcard agents/*/*.c))
agent-library = $(patsubst %.c,$(BUILD)/suite/agents/lib%.so,$(notdir $1))
AGENTS := $(call agent-library,$(AGENT_SOURCES))
FIXTURE_SOURCES := $(call find,cases,*.java)
FIXTURES := $(BUILD)/suite/classes/.done

.PHONY: suite
suite: prune $(AGENTS) $(FIXTURES)

$(foreach source,$(AGENT_SOURCES),\
	$(eval $(call agent-library,$(source)): $(call objects,$(source))))

# The support objects are linked whole, because only the VM refers to their entry points.
$(sort $(AGENTS)): $(call objects,$(AGENT_SUPPORT)) $(STATE)/AGENT_SUPPORT.value $(STATE)/LINK.value
	$(if $(word 2,$(filter $@,$(AGENTS))),\
		$(error Two agents have one name: $(filter %/$(@F:lib%.so=%.c),$(AGENT_SOURCES))))
	$(call step,link)
	$(LINK) -shared $(NO_UNDEFINED) $(filter %.o,$^) $(SYSTEM_LIBRARIES) -o $@

$(FIXTURES): ci/CompileFixtures.java $(FIXTURE_SOURCES) $(STATE)/FIXTURE_SOURCES.value \
		$(JAVA_SETTINGS)
	rm -rf $(@D)
	$(call step,javac,cases)
	$(JDK_TOOL)/java $(SHORT_RUN) $< $(STATE)/FIXTURE_SOURCES.value $(@D) \
		$(JAVA_OPTIONS) -source 17 -target 17
	touch $@
