"""The driver of jvmti-gate: a pytest plugin and the command line in front of it."""
