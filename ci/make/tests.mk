# The project's own tests, and the programs that they run.

TESTS := $(BUILD)/tests
UNIT_SOURCES := $(wildcard mockvm/tests/unit/*.c)
UNIT_SUPPORT := $(filter-out %_test.c,$(UNIT_SOURCES))
UNIT_TESTS := $(patsubst mockvm/tests/%.c,$(TESTS)/%,$(filter %_test.c,$(UNIT_SOURCES)))
UNIT_RUNS := $(UNIT_TESTS:%=%.run)
TEST_AGENT_SOURCES := $(wildcard mockvm/tests/agents/*.c)
TEST_AGENTS := $(TEST_AGENT_SOURCES:mockvm/tests/agents/%.c=$(TESTS)/agents/lib%.so)
EMBEDDER_SOURCES := $(wildcard mockvm/tests/embedders/*.c)
EMBEDDERS := $(EMBEDDER_SOURCES:mockvm/tests/embedders/%.c=$(TESTS)/bin/%)
PROGRAM_SOURCES := $(call find,mockvm/tests/programs,*.java)
PROGRAMS := $(TESTS)/classes/.done

PYTEST_FOLDERS ?= $(wildcard harness/tests mockvm/tests ci/tests)
UNIT_TIME_LIMIT := 120
TEST_ENVIRONMENT = JAVA_HOME="$$(readlink -f $(JDK))" CC=$(call quote,$(CC)) \
	JVMTI_GATE_BUILD=$(call quote,$(abspath $(BUILD)))
# Without MAKEFLAGS, a test that runs make gets none of this run's job slots.
PYTEST = env -u MAKEFLAGS -u MAKELEVEL $(TEST_ENVIRONMENT) $(VENV)/bin/python -m pytest -q

RUN_SUITE = $(DRIVER) run --strict --out $(BUILD)/gate-out $(SUITE_OPTIONS)

# For a slow VM: all the cases in the plain mode, and in every mode a few that use much of the support
# library. With ARGS, just what those select.
MODE_SAMPLE := --only OlderThreads --only GetThreadState --only ObjectTags --only MonitorEvents
plain-and-sample = $(if $(ARGS),$1 $(ARGS),$1 --mode plain && $1 $(MODE_SAMPLE))

.PHONY: test-collecting test-asan test-tsan
.PHONY: test test-checked test-hunt test-programs test-unit test-python valgrind coverage $(UNIT_RUNS)

# One after the other, so that their output does not mix.
test: all test-programs
	$(MAKE) test-unit
	$(MAKE) test-python
	$(RUN_SUITE)
	$(RUN_SUITE) --vm-arg=-XX:SpecVersion=21 --mode plain
	$(RUN_SUITE) --vm-arg=-XX:SpecVersion=21 $(MODE_SAMPLE)
	$(RUN_SUITE) --vm-arg=-XX:SpecVersion=28 --mode plain
	$(MAKE) test-checked
	$(MAKE) test-hunt

# The faultless mock is the hunt's control: a finding there is a bug of ours.
test-hunt: all
	rm -rf $(BUILD)/hunt-out
	$(DRIVER) hunt --seed 1 --time 20 --vm-arg=-Xcheck:jvmti --out $(BUILD)/hunt-out $(SUITE_OPTIONS)

VALIDATE = $(DRIVER) validate --suppressions ci/deliberate-misuse.toml --out $(BUILD)/validate-out

test-checked: all
	$(VALIDATE) --leaks all -- $(RUN_SUITE) --mode plain
	$(VALIDATE) --leaks all -- $(RUN_SUITE) $(MODE_SAMPLE)

test-collecting: all
	$(call plain-and-sample,$(RUN_SUITE) --vm-arg=-XX:+CollectAlways --timeout-scale 10)

# Only the mock is built anew: the agents and the classes are those of the ordinary build. A report
# ends the VM with a status that fails the run. Sanitizers make native code too slow for the usual
# grace time.
sanitized-mock = $(MAKE) mock BUILD=$(BUILD)/$1 CPPFLAGS=-DCHECK_INVARIANTS \
	CFLAGS='-Og -g -fsanitize=$2 -fno-sanitize-recover=all'
SLOW_VM := --timeout-scale 10 --vm-arg=-XX:NativeGraceMillis=60000
FUZZ_TESTS := $(addprefix mockvm/tests/test_,damaged_classes.py hunt.py checker.py)

# The leak checker of GCC 12 guesses at the size of a loaded library's thread-local block, and
# crashes on a wrong guess. It finds those blocks without the guess, as they come from malloc.
test-asan: export ASAN_OPTIONS := intercept_tls_get_addr=0
test-asan: all test-programs
	+$(call sanitized-mock,asan,address$(comma)undefined)
	MOCK_UNDER_TEST=$(BUILD)/asan/mockvm $(PYTEST) -n auto $(FUZZ_TESTS) $(ARGS)

test-tsan: all
	+$(call sanitized-mock,tsan,thread)
	$(call plain-and-sample,TSAN_OPTIONS=atexit_sleep_ms=0 $(RUN_SUITE) --vm $(BUILD)/tsan/mockvm $(SLOW_VM))

valgrind: all
	$(call plain-and-sample,ci/valgrind.sh $(DRIVER) --out $(BUILD)/valgrind-out)

coverage: $(VENV)/driver.done
	+ci/coverage.sh $(BUILD)/coverage

test-programs: prune $(UNIT_TESTS) $(TEST_AGENTS) $(EMBEDDERS) $(PROGRAMS)

test-unit: $(UNIT_RUNS)

$(UNIT_RUNS): %.run: % $(CLASSLIB) $(PROGRAMS)
	$(call step,test,$<)
	$(TEST_ENVIRONMENT) timeout --verbose $(UNIT_TIME_LIMIT) $<

test-python: all test-programs
	$(PYTEST) -n auto $(PYTEST_FOLDERS) $(ARGS)

$(TESTS)/libmock.a: $(MOCK_OBJECTS) $(STATE)/MOCK_SOURCES.value
	$(call step,ar)
	rm -f $@
	$(AR) qcs $@ $(MOCK_OBJECTS)

$(UNIT_TESTS): $(TESTS)/%: $(BUILD)/obj/mockvm/tests/%.o $(call objects,$(UNIT_SUPPORT)) \
		$(TESTS)/libmock.a $(STATE)/UNIT_SUPPORT.value $(STATE)/LINK.value
	$(call step,link)
	$(LINK) $(filter %.o %.a,$^) $(MOCK_LIBRARIES) -o $@

$(TEST_AGENTS): $(TESTS)/agents/lib%.so: $(BUILD)/obj/mockvm/tests/agents/%.o $(STATE)/LINK.value
	$(call step,link)
	$(LINK) -shared $< $(SYSTEM_LIBRARIES) -o $@

$(EMBEDDERS): $(TESTS)/bin/%: $(BUILD)/obj/mockvm/tests/embedders/%.o $(LIBJVM)
	$(call step,link)
	$(call link-with-libjvm,../../mockvm/lib/server)

$(PROGRAMS): $(PROGRAM_SOURCES) $(STATE)/PROGRAM_SOURCES.value $(JAVA_SETTINGS)
	rm -rf $(@D)
	$(call step,javac,mockvm/tests/programs)
	$(if $(PROGRAM_SOURCES),$(JAVAC) $(JAVA_OPTIONS) --release 21 -g -cp $(@D) -d $(@D) \
		@$(STATE)/PROGRAM_SOURCES.value)
	touch $@
