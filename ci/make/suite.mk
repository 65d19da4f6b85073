# The suite: a library for each agent, and the fixtures' classes.

AGENT_SUPPORT := $(call find,agents/support,*.c)
HUNT_SOURCES := $(wildcard agents/hunt/*.c)
HUNT_AGENT := $(BUILD)/suite/hunt/libHunt.so
AGENT_SOURCES := $(filter-out $(AGENT_SUPPORT) $(HUNT_SOURCES) agents/validator/%,$(wildcard agents/*/*.c))
agent-library = $(patsubst %.c,$(BUILD)/suite/agents/lib%.so,$(notdir $1))
AGENTS := $(call agent-library,$(AGENT_SOURCES))
FIXTURE_SOURCES := $(call find,cases,*.java)
FIXTURES := $(BUILD)/suite/classes/.done
SUITE_SOURCES := $(foreach suffix,c h def inc java,$(call find,agents cases,*.$(suffix)))
SOURCE_DIGESTS := $(BUILD)/suite/sources.sha256

.PHONY: suite
suite: prune $(SOURCE_DIGESTS)

# By these the driver knows a build that is older than its sources, and refuses to run it.
$(SOURCE_DIGESTS): $(AGENTS) $(HUNT_AGENT) $(FIXTURES) $(SUITE_SOURCES) $(STATE)/SUITE_SOURCES.value
	$(call step,digest,the sources of the suite)
	sha256sum $(SUITE_SOURCES) </dev/null >$@

$(foreach source,$(AGENT_SOURCES),\
	$(eval $(call agent-library,$(source)): $(call objects,$(source))))

# The support objects are linked whole, because only the VM refers to their entry points.
$(sort $(AGENTS)): $(call objects,$(AGENT_SUPPORT)) $(STATE)/AGENT_SUPPORT.value $(STATE)/LINK.value
	$(if $(word 2,$(filter $@,$(AGENTS))),\
		$(error Two agents have one name: $(filter %/$(@F:lib%.so=%.c),$(AGENT_SOURCES))))
	$(call step,link)
	$(LINK) -shared $(NO_UNDEFINED) $(filter %.o,$^) $(SYSTEM_LIBRARIES) -o $@

# The hunt's executor stands apart from the support library, so that an export needs none of that.
$(HUNT_AGENT): $(call objects,$(HUNT_SOURCES)) $(STATE)/HUNT_SOURCES.value $(STATE)/LINK.value
	$(call step,link)
	$(LINK) -shared $(NO_UNDEFINED) $(filter %.o,$^) $(SYSTEM_LIBRARIES) -o $@

$(FIXTURES): ci/CompileFixtures.java $(FIXTURE_SOURCES) $(STATE)/FIXTURE_SOURCES.value \
		$(JAVA_SETTINGS)
	rm -rf $(@D)
	$(call step,javac,cases)
	$(JDK_TOOL)/java $(SHORT_RUN) $< $(STATE)/FIXTURE_SOURCES.value $(@D) \
		$(JAVA_OPTIONS) -source 17 -target 17
	touch $@
