"""Showing a reported failure on the mock, looking for it in a VM, and exporting a reproducer."""
