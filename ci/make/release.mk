# The wheel, and the checks that need more than the checkout.

.PHONY: wheel test-install test-hotspot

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
