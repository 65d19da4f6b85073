# Formatting and linting, of everything or of FILES.

.PHONY: format lint known-files lint-parts lint-format lint-layers lint-ruff lint-mypy

# Nothing below is worth its time in an ordinary build.
ifneq ($(filter format lint lint-parts,$(MAKECMDGOALS)),)

ALL_FILES := $(foreach pattern,*.[ch] *.def *.java *.py,$(call find,$(SOURCE_FOLDERS),$(pattern)))
# $(call files-of,NAME): the file of that name, or those in the folder of that name.
files-of = $(filter $(patsubst ./%,%,$1 $(1:%/=%)/%),$(ALL_FILES))
CHOSEN := $(if $(FILES),$(sort $(foreach name,$(FILES),$(call files-of,$(name)))),$(ALL_FILES))
C_FILES := $(filter %.c %.h,$(CHOSEN))
JAVA_FILES := $(filter %.java,$(CHOSEN))
PYTHON_FILES := $(filter %.py,$(CHOSEN))
TYPED_FILES := $(strip $(foreach name,$(PYTHON_FILES),$(if $(findstring tests/,$(name)),,$(name))))

# Homes of more JDKs whose headers the C must compile against: by default, those that CI installs
# and that know virtual threads.
LINT_JDKS ?= $(patsubst %/include/jvmti.h,%,\
	$(shell grep -ls can_support_virtual_threads $(TOOLS)/hotspot-*/lib/jvm/include/jvmti.h))

known-files:
	$(foreach name,$(FILES),$(if $(call files-of,$(name)),,\
		$(error FILES: no C, Java or Python source at $(name); paths start at the checkout)))

format: known-files $(VENV)/dev.done
	$(if $(C_FILES),$(VENV)/bin/clang-format -i $(C_FILES))
	$(if $(PYTHON_FILES),$(VENV)/bin/ruff check --quiet --select I --fix $(PYTHON_FILES))
	$(if $(PYTHON_FILES),$(VENV)/bin/ruff format --quiet $(PYTHON_FILES))

# The compilers' part is the ordinary build, in a folder of its own, with warnings as errors.
lint: known-files $(VENV)/dev.done
	$(if $(C_FILES),. ci/setup/common.sh && require_tool gcc gcc && require_tool clang clang &&) \
	$(MAKE) --keep-going --output-sync lint-parts \
		BUILD=$(BUILD)/lint CC=gcc CFLAGS='-O2 -Werror' JAVACFLAGS=-Werror

lint-parts: lint-layers $(if $(C_FILES),lint-format) $(if $(PYTHON_FILES),lint-ruff)
lint-parts: $(if $(TYPED_FILES),lint-mypy)
lint-parts: $(if $(filter $(FIXTURE_SOURCES),$(JAVA_FILES)),$(FIXTURES))
lint-parts: $(if $(filter $(CLASSLIB_SOURCES),$(JAVA_FILES)),$(CLASSLIB))
lint-parts: $(if $(filter $(PROGRAM_SOURCES),$(JAVA_FILES)),$(PROGRAMS))

lint-layers:
	$(call step,layers,agents mockvm)
	$(VENV)/bin/python ci/check_layers.py

lint-format:
	$(call step,format,$(words $(C_FILES)) C files)
	$(VENV)/bin/clang-format --dry-run --Werror $(C_FILES)

lint-ruff:
	$(call step,ruff,$(words $(PYTHON_FILES)) Python files)
	$(VENV)/bin/ruff check --quiet $(PYTHON_FILES)
	$(VENV)/bin/ruff format --quiet --diff $(PYTHON_FILES)

lint-mypy:
	$(call step,mypy,$(words $(TYPED_FILES)) Python files)
	$(VENV)/bin/mypy --strict --no-error-summary $(TYPED_FILES)

# Java that the build does not compile stands alone, but may use its neighbours and the scaffolding.
LOOSE_JAVA := $(filter-out $(FIXTURE_SOURCES) $(CLASSLIB_SOURCES) $(PROGRAM_SOURCES),$(JAVA_FILES))
lint-parts: $(LOOSE_JAVA:%=$(BUILD)/%/.done)
$(BUILD)/%.java/.done: %.java $(FIXTURES)
	$(call step,javac,$<)
	$(JAVAC) $(JAVA_OPTIONS) -sourcepath $(<D) -cp $(dir $(FIXTURES))debug -d $(@D) $<
	touch $@

# A header is checked as part of the source of the same name. The object, which is gcc's verdict,
# is newer than any header that the source includes. The sysroot of conda-forge's clang would hide
# the libffi and zlib that gcc found.
lint-parts: $(patsubst %.c,$(BUILD)/obj/%.tidy,$(filter $(C_FILES:.h=.c),$(C_SOURCES)))
$(C_SOURCES:%.c=$(BUILD)/obj/%.tidy): $(BUILD)/obj/%.tidy: %.c $(BUILD)/obj/%.o .clang-tidy \
		$(VENV)/dev.done $(STATE)/LINT_JDKS.value
	$(call step,tidy,$<)
	for jdk in $(JDK) $(LINT_JDKS); do \
		clang --sysroot=/ -fsyntax-only -Werror $(C_DIALECT) $(call includes,$<) \
			$(call jdk-headers,"$$jdk") $< || exit; \
	done
	$(VENV)/bin/clang-tidy --quiet $< -- -fno-caret-diagnostics $(C_DIALECT) $(call includes,$<) \
		$(call jdk-headers,$(JDK))
	touch $@

endif
