"""A run from its flags to its results, as pytest items."""

# The key under which pytest-xdist sends a worker its Work.
WORKER_INPUT = "jvmti_gate_work"
