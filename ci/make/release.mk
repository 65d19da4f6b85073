# The wheel, and the checks that need more than the checkout.

.PHONY: wheel test-install test-hotspot test-mutants test-some-mutants

# pip runs ci/wheel_hook.py, which comes back to make for the native parts.
wheel: $(VENV)/pyvenv.cfg $(JDK).id
	rm -f dist/jvmti_gate-*.whl
	$(call step,wheel,dist/)
	$(PIP) wheel --no-deps --wheel-dir dist .
	ls dist/*.whl

test-install: wheel $(VENV)/driver.done
	$(PYTEST) ci/install_tests

test-hotspot: all
	ci/hotspots.sh $(DRIVER) $(BUILD) $(ARGS)

test-mutants: all
	. ci/setup/common.sh && home=$(if $(VM),$(call quote,$(VM)),$$(install_hotspot "$$HOTSPOT_25" \
		"this check needs conda-forge's openjdk $$HOTSPOT_25, or VM=<a HotSpot>")) && \
		$(TEST_ENVIRONMENT) $(VENV)/bin/python ci/mutants/mutants.py "$$home" $(ARGS)

# The second run has those that only the audit and the search for leftovers can catch.
test-some-mutants:
	$(MAKE) test-mutants ARGS='--verbose --sample 16 --seed 1'
	$(MAKE) test-mutants ARGS="--verbose 'IsInterface/*/overrun' 'GetBytecodes/leaks*' \
		'GetCurrentContendedMonitor/*/unwritten'"
