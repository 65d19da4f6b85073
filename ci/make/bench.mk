# The benchmarks of docs/performance.md, and the programs that they run.

BENCH_AGENT := $(BUILD)/bench/libagent.so
BENCH_CLASSES := $(BUILD)/bench/classes/.done

.PHONY: bench
bench: all $(BENCH_AGENT) $(BENCH_CLASSES)
	JVMTI_GATE_BUILD=$(BUILD) $(VENV)/bin/python ci/bench/bench.py \
		$(call quote,$(or $(VM),$(JDK))) $(ROWS)

test-programs: $(BENCH_AGENT) $(BENCH_CLASSES)

$(BENCH_AGENT): $(call objects,$(wildcard ci/bench/*.c)) $(STATE)/LINK.value
	$(call step,link)
	$(LINK) -shared $(NO_UNDEFINED) $(filter %.o,$^) -o $@

$(BENCH_CLASSES): $(wildcard ci/bench/*.java) $(JAVA_SETTINGS)
	$(call step,javac,ci/bench)
	$(JAVAC) $(JAVA_OPTIONS) --release 21 -d $(@D) $(filter %.java,$^)
	touch $@
