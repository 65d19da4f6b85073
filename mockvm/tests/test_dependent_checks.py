"""Whichever check is skipped after a crash, no other check goes wrong or missing for it."""

from collections import defaultdict
from itertools import zip_longest

import pytest
from suite_runs import catalog

from jvmti_gate.running import recovery
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite import ids
from jvmti_gate.suite.selection import Selection

# These sum up the samples of all scopes. Only skipping every sample at once, as below, loses them.
SUMMARIES = "every-sample"


def skip_lists(whole):
    """The first check of every scope, then the second, and so on: a launch for each would take too long."""
    by_scope = defaultdict(list)
    for name in whole.results:
        parent = name.rpartition("/")[0]
        by_scope[next((it for it in ids.prefixes(parent) if it in whole.scopes), "")].append(name)
    return [list(filter(None, names)) for names in zip_longest(*by_scope.values())]


@pytest.mark.parametrize("launch", Selection().launches(catalog()))
def test_a_check_that_depends_on_a_skipped_one_is_blocked(launch):
    def observe(skipped):
        seen = recovery.observe(Vm("mock"), *catalog().launch(launch), skipped)
        assert not seen.incidents, skipped
        return seen.merged

    def is_permitted(name, observed):
        expectations = catalog().checks_of_launch(launch)[name].expectations
        return any(observed in it.permitted for it in expectations if whole.version in it.rule.span)

    whole = observe([])
    for skipped in skip_lists(whole):
        partial = observe(skipped)
        changed = partial.results.items() - whole.results.items()
        assert {name: seen for name, seen in changed if not is_permitted(name, seen)} == {}, skipped
        excuses = {*skipped, *partial.blocked, *partial.unsupported, SUMMARIES}
        lost = whole.results.keys() - partial.results.keys()
        assert [name for name in lost if excuses.isdisjoint(ids.prefixes(name))] == [], skipped
