# The wheel, and the checks that need more than the checkout.

.PHONY: docs wheel test-install test-hotspot test-validator test-mutants test-some-mutants

# pip runs ci/wheel_hook.py, which comes back to make for the native parts.
HOST_PLATFORM = $(shell uname -m)-linux-$(if $(findstring musl,$(shell ldd /bin/sh)),musl,gnu)
WHEEL_PLATFORM = $(or $(PLATFORM),$(HOST_PLATFORM))
wheel: $(ZIG) $(JDK).id
	rm -f dist/jvmti_gate-*.whl
	$(call step,wheel,dist/)
	JVMTI_GATE_PLATFORM=$(WHEEL_PLATFORM) JVMTI_GATE_GLIBC=$(call glibc-of,$(WHEEL_PLATFORM)) \
		$(PIP) wheel --no-deps --wheel-dir dist .
	ls dist/*.whl

test-install: wheel
	$(PYTEST) ci/install_tests

test-hotspot: all
	ci/hotspots.sh $(DRIVER) $(BUILD) $(ARGS)

# The gate must hold under the validator as it does without. The hunt is there for its calls, so a
# defect of the VM that it comes across, which gives status 1, does not count.
test-validator: all test-programs
	. ci/setup/common.sh && need='this check needs the pinned HotSpots' && \
		older=$$(install_hotspot "$$HOTSPOT_21" "$$need") && \
		newer=$$(install_hotspot "$$HOTSPOT_25" "$$need") && \
		ln -sfn "$$older" $(STATE)/hotspot-21 && ln -sfn "$$newer" $(STATE)/hotspot-25
	VALIDATED_JDKS='$(STATE)/hotspot-21 $(STATE)/hotspot-25' \
		$(PYTEST) -n auto mockvm/tests/test_validator.py
	$(call plain-and-sample,$(VALIDATE) --leaks all -- $(DRIVER) run --vm $(STATE)/hotspot-25 --baseline hotspot-25 \
		--out $(BUILD)/validated-gate-out)
	rm -rf $(BUILD)/validated-hunt-out
	$(VALIDATE) -- sh -c '"$$@"; [ $$? -le 1 ]' hunt \
		$(DRIVER) hunt --vm $(STATE)/hotspot-25 --baseline hotspot-25 --seed 1 --time 15 \
		--out $(BUILD)/validated-hunt-out

test-mutants: all
	. ci/setup/common.sh && home=$(if $(VM),$(call quote,$(VM)),$$(install_hotspot "$$HOTSPOT_25" \
		"this check needs conda-forge's openjdk $$HOTSPOT_25, or VM=<a HotSpot>")) && \
		$(TEST_ENVIRONMENT) $(VENV)/bin/python ci/mutants/mutants.py "$$home" $(ARGS)

# The second run has those that only the audit and the search for leftovers can catch.
test-some-mutants:
	$(MAKE) test-mutants ARGS='--verbose --sample 16 --seed 1'
	$(MAKE) test-mutants ARGS="--verbose 'IsInterface/*/overrun' 'GetBytecodes/leaks*' \
		'GetCurrentContendedMonitor/*/unwritten'"

docs: $(VENV)/driver.done
	$(VENV)/bin/python ci/findings_doc.py docs/findings.md
