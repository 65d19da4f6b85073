"""A run from its flags to its results, as pytest items."""
