# The benchmarks of docs/performance.md, and the programs that they run.

# Each C file is an agent, except that lists.c is a part of agent.c's.
BENCH_SOURCES := $(filter-out ci/bench/lists.c,$(wildcard ci/bench/*.c))
BENCH_AGENTS := $(BENCH_SOURCES:ci/bench/%.c=$(BUILD)/bench/lib%.so)
BENCH_CLASSES := $(BUILD)/bench/classes/.done

.PHONY: bench
bench: all $(BENCH_AGENTS) $(BENCH_CLASSES)
	JVMTI_GATE_BUILD=$(BUILD) $(VENV)/bin/python ci/bench/bench.py \
		$(call quote,$(or $(VM),$(JDK))) $(ROWS)

test-programs: $(BENCH_AGENTS) $(BENCH_CLASSES)

$(BENCH_AGENTS): $(BUILD)/bench/lib%.so: $(BUILD)/obj/ci/bench/%.o $(STATE)/LINK.value
	$(call step,link)
	$(LINK) -shared $(NO_UNDEFINED) $(filter %.o,$^) -o $@

$(BUILD)/bench/libagent.so: $(call objects,ci/bench/lists.c)

$(BENCH_CLASSES): $(wildcard ci/bench/*.java) $(JAVA_SETTINGS)
	$(call step,javac,ci/bench)
	$(JAVAC) $(JAVA_OPTIONS) --release 21 -d $(@D) $(filter %.java,$^)
	touch $@
