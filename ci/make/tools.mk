# Set-up. Each tool is a prerequisite of only the targets that use it.

VENV := $(TOOLS)/venv
DRIVER := $(BUILD)/bin/jvmti-gate

# Neither a virtual environment nor a conda prefix survives a move of the checkout.
$(TOOLS)/checkout: FORCE
	@$(call remember,$(CURDIR))

# $(JDK) is a link to the JDK, and $(JDK).id changes when that is another one.
$(JDK).id: FORCE
	ci/setup/jdk.sh $(JDK)

$(STATE)/libraries.ldflags: ci/setup/libraries.sh $(STATE)/COMPILE.value $(STATE)/LINK.value \
		$(TOOLS)/checkout
	ci/setup/libraries.sh $(STATE)/libraries '$(PLATFORM)' $(CC) $(CPPFLAGS) $(LDFLAGS)

$(VENV)/pyvenv.cfg: $(TOOLS)/checkout
	$(call step,venv,$(VENV))
	ci/setup/venv.sh $(VENV)

PIP := $(VENV)/bin/python -m pip --disable-pip-version-check $(if $(V),,--quiet --quiet)

$(VENV)/driver.done: pyproject.toml $(VENV)/pyvenv.cfg
	$(call step,pip,the driver)
	$(PIP) install --editable .
	touch $@

# $(call install-extra,NAME): under a lock, since two runs of pip in one environment would damage it.
install-extra = flock $(VENV)/pyvenv.cfg $(PIP) install --editable '.[$1]'

$(VENV)/dev.done: $(VENV)/driver.done
	$(call step,pip,the development tools)
	$(call install-extra,dev)
	touch $@

$(VENV)/release.done: $(VENV)/driver.done
	$(call step,pip,the cross compiler)
	$(call install-extra,release)
	touch $@

.PHONY: driver
driver: $(DRIVER) $(STATE)/bytecode.done

# As pip does for an installed package. Where Python may not write bytecode, as in many CI images,
# it would otherwise compile the driver at every start.
$(STATE)/bytecode.done: $(call find,harness/jvmti_gate,*.py) $(VENV)/driver.done
	$(call step,compile,harness/jvmti_gate)
	$(VENV)/bin/python -m compileall -q harness/jvmti_gate
	touch $@

$(DRIVER): ci/setup/launcher.sh.in $(VENV)/driver.done
	$(call step,write)
	sed "s|@VENV@|$$(realpath --relative-to=$(BUILD) $(TOOLS))/venv|" $< >$@
	chmod +x $@
