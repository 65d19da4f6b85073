"""The hunt: random legal scenarios on any VM, and the shrinking of those that go wrong."""
