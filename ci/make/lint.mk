# Formatting and linting, of everything or of FILES.

C_SOURCES := $(AGENT_SUPPORT) $(AGENT_SOURCES) $(MOCK_SOURCES) $(LAUNCHER_SOURCES) \
	$(UNIT_SOURCES) $(TEST_AGENT_SOURCES) $(EMBEDDER_SOURCES)
FILES ?= $(call find,agents mockvm harness,*.[ch]) $(call find,ci harness mockvm,*.py)
C_FILES = $(filter %.c %.h,$(FILES))
PYTHON_FILES = $(filter %.py,$(FILES))

.PHONY: format
format: $(VENV)/dev.done
	$(if $(C_FILES),$(VENV)/bin/clang-format -i $(C_FILES))
	$(if $(PYTHON_FILES),$(VENV)/bin/ruff check --quiet --select I --fix $(PYTHON_FILES))
	$(if $(PYTHON_FILES),$(VENV)/bin/ruff format --quiet $(PYTHON_FILES))
