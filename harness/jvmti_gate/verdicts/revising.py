"""Taking a run's answers into a baseline's entries."""

from collections import defaultdict
from collections.abc import Sequence

from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.ids import PLAIN
from jvmti_gate.verdicts import answers, entries
from jvmti_gate.verdicts.answers import NOT_RUN, Answer
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.comparing import can_record
from jvmti_gate.verdicts.entries import UNDEFINED, Entry
from jvmti_gate.verdicts.records import CheckResult, plain_id


def take_over(
    baseline: Baseline, catalog: Catalog, checks: Sequence[CheckResult], modes: Sequence[str]
) -> None:
    """Entries of checks that did not run stay, and so does what they say of a mode that did not."""
    baseline.modes = tuple(name for name in catalog.modes if name in (*baseline.modes, *modes))
    by_check: dict[str, dict[str, CheckResult]] = defaultdict(dict)
    for check in checks:
        if "baseline" in check and can_record(check):
            by_check[plain_id(check)][check["mode"]] = check
    reviser = _Reviser(baseline, catalog, checks)
    for check_id, by_mode in by_check.items():
        reviser.revise(check_id, by_mode)


class _Reviser:
    def __init__(self, baseline: Baseline, catalog: Catalog, checks: Sequence[CheckResult]) -> None:
        self._baseline = baseline
        self._catalog = catalog
        self._known = baseline.known()
        self._inherited = baseline.inherited()
        self._explained = {name for name, note in baseline.notes().items() if any(note.values())}
        # A new deviation joins a finding only where that already shows the same answer to the same rule.
        self._homes = {
            _symptom(check, answer): entry.finding
            for check in checks
            if "baseline" in check and (entry := self._listed(check)) and entry.accepts(Answer.of(check))
            # An entry accepts any cause of not running, but is a home only for the one that it names.
            for answer in (entry.listed if entry.kind in ("flaky", *NOT_RUN) else [Answer.of(check)])
        }

    def _listed(self, check: CheckResult) -> Entry | None:
        return entries.look_up(self._known.entries, plain_id(check), check["mode"])

    def revise(self, check_id: str, by_mode: dict[str, CheckResult]) -> None:
        baseline, not_in = self._baseline, self._catalog.launch_of(check_id).not_in
        modes = [mode for mode in baseline.modes if mode not in not_in]
        before = {mode: entries.look_up(self._known.entries, check_id, mode) for mode in modes}
        wanted = dict(before)
        for mode in filter(by_mode.__contains__, modes):
            at_hand = [entries.look_up(self._inherited, check_id, mode), wanted.get(PLAIN)]
            # Two modes that cannot run a check mostly have different causes, which are not compared.
            if by_mode[mode]["verdict"] not in NOT_RUN:
                at_hand += wanted.values()
            wanted[mode] = self._entry(by_mode[mode], [each for each in at_hand if each])
        if wanted == before:
            return
        keys = [entries.key(check_id, mode) for mode in ("", *modes)]
        for key in keys:
            baseline.entries.pop(key, None)
        inherited = {key: self._inherited[key] for key in keys if key in self._inherited}
        for key, entry in entries.fewest(check_id, wanted, inherited).items():
            baseline.findings.setdefault(entry.finding, {"reason": "", "link": ""})
            baseline.entries[key] = entry

    def _entry(self, check: CheckResult, at_hand: Sequence[Entry]) -> Entry | None:
        """One of those `at_hand`, inherited or of another mode, is used again if it fits."""
        old, seen = self._listed(check), answers.in_run(check)
        judging = self._known.entry(check)
        if judging and judging.kind == UNDEFINED and all(map(judging.accepts, seen)):
            return old if any(answer.verdict != "pass" for answer in seen) else None
        kind, listed = _revised(seen, old)
        if not listed:
            return None
        if old and (kind, listed) == (old.kind, old.listed):
            return old
        for other in at_hand:
            if other != old and other.kind == kind and all(map(other.accepts, listed)):
                return other
        # That a check cannot run is never the finding that it had when it could, nor the reverse.
        if old and (kind in NOT_RUN) == (old.kind in NOT_RUN):
            return Entry(old.finding, kind, listed)
        alike = (self._homes.get(_symptom(check, answer)) for answer in listed)
        return Entry(next(filter(None, alike), None) or self._new_name(check), kind, listed)

    def _new_name(self, check: CheckResult) -> str:
        """A name that no one has written a reason for, since that reason was about other checks."""
        stem = check["verdict"] if check["verdict"] in NOT_RUN else check["rule"]
        if check["verdict"] in NOT_RUN and check["mode"] != PLAIN:
            stem += f"-in-{check['mode']}"
        name, number = stem, 1
        while name in self._explained:
            number += 1
            name = f"{stem}-{number}"
        return name


def _symptom(check: CheckResult, answer: Answer) -> tuple[str, Answer]:
    return "" if answer.verdict in NOT_RUN else check["rule"], answer


def _revised(seen: Sequence[Answer], old: Entry | None) -> tuple[str, tuple[Answer, ...]]:
    """The kind and the answers of a check's entry; no answers if it needs no entry."""
    # A check that is never run, as in a mode that lacks its capability, takes no part in a race.
    is_out_of_reach = all(answer.verdict == "unsupported" for answer in seen)
    was_flaky = old is not None and old.kind == "flaky" and (not is_out_of_reach or old.accepts(seen[0]))
    deviations = [answer for answer in seen if answer.verdict != "pass"]
    listed: list[Answer] = []
    if old and (was_flaky or any(map(old.accepts, deviations))):
        exact = [answer for answer in deviations if not answer.is_loose]
        listed = [it for it in old.listed if not (it.is_loose and any(map(it.accepts, exact)))]
    for answer in deviations:
        if not any(it.accepts(answer) and it.verdict == answer.verdict for it in listed):
            listed.append(answer)
    # The same crash at several sites is steady.
    wavers = any(not seen[0]._replace(site="").accepts(answer) for answer in seen)
    return "flaky" if was_flaky or wavers else seen[0].verdict, tuple(sorted(listed, key=str))
