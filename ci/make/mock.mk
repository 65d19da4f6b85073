# The mock VM, laid out as a JDK home.

MOCK := $(BUILD)/mockvm
MOCK_SOURCES := $(filter-out mockvm/launcher/% mockvm/tests/%,$(filter mockvm/%,$(C_SOURCES))) \
	$(VALIDATOR_RULES)
MOCK_OBJECTS := $(call objects,$(MOCK_SOURCES))
MOCK_LIBRARIES = $(file <$(STATE)/libraries.ldflags) $(UNWINDER) $(SYSTEM_LIBRARIES)
MOCK_EXPORTS := mockvm/libjvm/exports.map
LIBJVM := $(MOCK)/lib/server/libjvm.so
LAUNCHER_SOURCES := $(wildcard mockvm/launcher/*.c)
CLASSLIB_SOURCES := $(call find,mockvm/classlib,*.java)
CLASSLIB := $(MOCK)/lib/classes.jar
PROFILES := $(patsubst mockvm/%.toml,$(MOCK)/lib/%.flags,$(wildcard mockvm/profiles/*.toml))
TABLES := $(MOCK)/lib/choices.def $(MOCK)/lib/faults.def

.PHONY: mock
mock: prune $(MOCK_OBJECTS) $(CLASSLIB) $(TABLES) $(PROFILES)
mock: $(MOCK)/bin/java $(MOCK)/release

$(LIBJVM): $(MOCK_OBJECTS) $(MOCK_EXPORTS) $(STATE)/MOCK_SOURCES.value $(STATE)/LINK.value
	$(call step,link)
	$(LINK) -shared $(NO_UNDEFINED) -Wl,-soname,libjvm.so -Wl,--version-script=$(MOCK_EXPORTS) \
		$(MOCK_OBJECTS) $(MOCK_LIBRARIES) -o $@

# $(call link-with-libjvm,FOLDER OF LIBJVM, AS SEEN FROM THE PROGRAM). An RPATH, unlike a RUNPATH,
# wins over an LD_LIBRARY_PATH that leads to a real JDK's libjvm.so.
link-with-libjvm = $(LINK) $(filter %.o,$^) $(LIBJVM) \
	-Wl,--disable-new-dtags,-rpath,'$$ORIGIN/$1' $(SYSTEM_LIBRARIES) -o $@ \
	$(call force-rpath,'$$ORIGIN/$1')

$(MOCK)/bin/java: $(call objects,$(LAUNCHER_SOURCES)) $(STATE)/LAUNCHER_SOURCES.value $(LIBJVM)
	$(call step,link)
	$(call link-with-libjvm,../lib/server)

# The driver reads the two tables.
$(MOCK)/lib/choices.def: mockvm/runtime/choices.def
$(MOCK)/lib/faults.def: mockvm/faults/faults.def
$(MOCK)/release: mockvm/release
$(TABLES) $(MOCK)/release:
	$(call step,copy)
	cp $< $@

# Sorted names and a fixed date make the archive reproducible. The VM has no use for
# module-info.class, into which jar would write its own findings.
$(MOCK)/lib/classes.jar: $(CLASSLIB_SOURCES) $(STATE)/CLASSLIB_SOURCES.value $(JAVA_SETTINGS)
	$(call step,javac,mockvm/classlib)
	rm -rf $(BUILD)/classlib
	$(JAVAC) $(JAVA_OPTIONS) --system none -g -XDstringConcat=inline -source 17 -target 17 \
		-d $(BUILD)/classlib @$(STATE)/CLASSLIB_SOURCES.value
	find $(BUILD)/classlib -name '*.class' ! -name module-info.class -printf '-C %H %P\n' \
		| LC_ALL=C sort >$(STATE)/classlib.entries
	$(JDK_TOOL)/jar --create --no-compress --no-manifest --date=2000-01-01T00:00:00Z --file $@ \
		@$(STATE)/classlib.entries

# A wheel's build names its own Python, and so needs no virtual environment. That Python finds the
# package in its working directory: pip's isolation can take harness/ out of PYTHONPATH.
$(PROFILES): $(MOCK)/lib/%.flags: mockvm/%.toml $(TABLES) harness/jvmti_gate/profiles.py \
		$(if $(PROFILE_PYTHON),,$(VENV)/driver.done)
	$(call step,profile,$<)
	cd harness && JVMTI_GATE_DATA= JVMTI_GATE_BUILD=$(call quote,$(abspath $(BUILD))) \
		$(call quote,$(or $(PROFILE_PYTHON),$(abspath $(VENV))/bin/python)) \
		-m jvmti_gate.profiles ../$< $(call quote,$(abspath $@))
