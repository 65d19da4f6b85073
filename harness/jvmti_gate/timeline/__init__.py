"""A run of the mock, drawn from its flight recording."""
