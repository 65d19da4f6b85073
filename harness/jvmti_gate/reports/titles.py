"""The names of the runs of one report, which tell each configuration from the others."""

from collections import Counter
from collections.abc import Callable, Sequence

from jvmti_gate.running.vm import assignments
from jvmti_gate.verdicts.records import Results, Run, VmRecord

Trait = Callable[[Run], str]


def options_of(vm: VmRecord) -> str:
    """All that makes the VM differ from a plain start of it."""
    return " ".join([*vm["arguments"], *assignments(vm.get("environment", {}))])


def run_titles(results: Results) -> list[str]:
    """A heading for each run: its VM's label, and what it takes to tell it from others with that label."""
    traits: list[Trait] = [
        lambda run: options_of(run["vm"]),
        _modes,
        lambda run: run["vm"]["wrapper"] and f"under {run['vm']['wrapper']}",
        lambda run: " ".join(run["selection"]["filters"]),
        lambda run: f"at {run['vm']['name']}",
    ]
    return _told_apart(results["runs"], lambda run: run["vm"]["label"], traits)


def lasting_titles(results: Results) -> list[str]:
    """For a test's history in CI: names that stay when the VM gets another version, or another folder."""

    def family_and_flags(run: Run) -> str:
        vm = run["vm"]
        return " ".join([vm["label"] if vm["family"] == "mock" else vm["family"], *vm["arguments"]])

    traits: list[Trait] = [
        lambda run: " ".join(assignments(run["vm"].get("environment", {}))),
        lambda run: str(run["vm"]["release"] or ""),
        _modes,
    ]
    return _told_apart(results["runs"], family_and_flags, traits)


def _modes(run: Run) -> str:
    return f"@{','.join(run['modes'])}"


def _told_apart(runs: Sequence[Run], name: Trait, traits: Sequence[Trait]) -> list[str]:
    titles = list(map(name, runs))
    for trait in traits:
        named = list(zip(titles, map(trait, runs), strict=True))
        variants = Counter(title for title, _ in set(named))
        titles = [f"{title} {value}".rstrip() if variants[title] > 1 else title for title, value in named]
    # Only a run that was simply repeated is left to be numbered.
    return [
        f"{title} (run {titles[:index].count(title) + 1})" if titles.count(title) > 1 else title
        for index, title in enumerate(titles)
    ]
