"""From sightings to a short list of distinct findings, each kept on disk as it is shrunk."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from jvmti_gate.hunting import helpers, lowering, parsing, signatures, store
from jvmti_gate.hunting.listed import Listed
from jvmti_gate.hunting.scenario import Scenario
from jvmti_gate.hunting.shrinking import Shrinker, Trials
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.hunting.steering import Steering
from jvmti_gate.hunting.store import Finding, Hunt, Twin
from jvmti_gate.hunting.trial import Order, Outcome, Sighting

# A listed crash that comes this often is shrunk too, to learn what to steer away from.
_NUISANCE = 4
# A finding that did not show again gets another go, with a later scenario, at these counts of sightings.
_SECOND_CHANCES = (2, 4, 16)


@dataclass
class Case:
    """A finding while it is shrunk. `order` is its next trial, and None while that runs."""

    finding: Finding
    shrinker: Shrinker
    trials: Trials
    order: Order | None
    is_suspect: bool


class Triage:
    """`announce` is told of each finding as it is made, and once more when it has been shrunk."""

    def __init__(
        self, hunt: Hunt, folder: Path, listed: Listed, shipped: Listed, announce: Callable[[Finding], None]
    ) -> None:
        self.steering = Steering()
        self.cases: list[Case] = []
        self._hunt, self._folder, self._announce = hunt, folder, announce
        self._listed, self._shipped = listed, shipped
        self._unsteered: Counter[str] = Counter()
        for listing in listed.listings:
            self.steering.avoid(listing.signature, listing.features)

    def carry_on(self, modes: Collection[str]) -> None:
        """Take up the findings of an earlier hunt. The baseline may be another now."""
        for finding in self._hunt.findings:
            self._judge(finding)
            if finding.state == "shrunk":
                self._steer(finding)
            elif (
                finding.state == "found"
                and not finding.baseline
                and (self._folder / finding.scenario).exists()
            ):
                sighting = Sighting(Signature.parse(finding.signature), finding.detail)
                self._open(finding, parsing.read(self._folder / finding.scenario, modes), sighting, Outcome())

    def take(self, scenario: Scenario, outcome: Outcome, found_by: str) -> None:
        for sighting in outcome.sightings:
            self._take(scenario, sighting, outcome, found_by)

    def _take(self, scenario: Scenario, sighting: Sighting, outcome: Outcome, found_by: str) -> None:
        seen = sighting.signature
        listing = self._listed.find(seen)
        if case := self._case_of(seen, is_listed=listing is not None):
            case.finding.seen += 1
            if case.is_suspect:
                case.is_suspect = False
                self._record(case)
        elif finding := _covering(self._hunt.findings, seen):
            finding.seen += 1
            if finding.state == "rare" and finding.seen in _SECOND_CHANCES:
                finding.state = "found"
                self._open(finding, scenario, sighting, outcome)
        elif listing:
            self._hunt.known[listing.finding] = self._hunt.known.get(listing.finding, 0) + 1
            if seen.kind != "violation" and not listing.features:
                self._unsteered[str(listing.signature)] += 1
                if self._unsteered[str(listing.signature)] == _NUISANCE:
                    self._found(scenario, sighting, outcome, found_by)
        elif store.count_folders(self._folder) < store.MAX_FINDINGS or not self._hunt.unlisted:
            self._found(scenario, sighting, outcome, found_by)

    def _case_of(self, seen: Signature, is_listed: bool) -> Case | None:
        """A vague signature is not known before its shrinking ends, so until then it takes all like it."""
        for case in self.cases:
            is_alike = not seen.is_vague or is_listed == bool(case.finding.baseline)
            if is_alike and case.shrinker.sighting.signature.is_like(seen):
                return case
        return None

    def _found(self, scenario: Scenario, sighting: Sighting, outcome: Outcome, found_by: str) -> None:
        seen = sighting.signature
        revived = _covering(self._hunt.earlier, seen)
        name = revived.name if revived else self._free_name(seen.slug())
        finding = Finding(
            name=name,
            kind=seen.kind,
            signature=str(seen),
            rule=seen.rule,
            scenario=store.scenario_path(name),
            logs=revived.logs if revived else [],
            found_by=found_by,
        )
        self._open(finding, scenario, sighting, outcome)

    def _free_name(self, slug: str) -> str:
        taken = {
            it.name
            for it in (*self._hunt.findings, *self._hunt.earlier, *(case.finding for case in self.cases))
        }
        names = (slug if number == 1 else f"{slug}-{number}" for number in range(1, 1 << 30))
        return next(it for it in names if it not in taken and not (self._folder / store.FOLDER / it).exists())

    def _open(self, finding: Finding, scenario: Scenario, sighting: Sighting, outcome: Outcome) -> None:
        shrinker = Shrinker(scenario, sighting, outcome)
        trials = shrinker.trials()
        case = Case(finding, shrinker, trials, next(trials), is_suspect=sighting.needs_second_look)
        self.cases.append(case)
        if outcome.logs and not case.is_suspect:
            self._record(case)

    def advance(self, case: Case, order: Order, outcome: Outcome) -> None:
        """With the case's last trial. Taking steps away may have uncovered another finding."""
        for sighting in outcome.sightings:
            is_doubtful = order.is_hasty and sighting.signature.kind == "hang"
            if not is_doubtful and not case.shrinker.is_after(sighting):
                self._take(order.scenario, sighting, outcome, f"the shrinking of {case.finding.name}")
        before = case.shrinker.scenario
        try:
            case.order = case.trials.send(outcome)
        except StopIteration as end:
            self.cases.remove(case)
            if case.shrinker.has_shown_again or not case.is_suspect:
                case.finding.state = "shrunk" if end.value else "rare"
                self._record(case)
                self._conclude(case.finding)
            return
        if case.shrinker.scenario is not before and (case.shrinker.has_shown_again or not case.is_suspect):
            self._record(case)
        case.finding.shown, case.finding.tries = max(case.shrinker.shown, 1), max(case.shrinker.tries, 1)
        case.finding.rate = round(case.finding.shown / case.finding.tries, 3)

    def _record(self, case: Case) -> None:
        finding, shrinker = case.finding, case.shrinker
        scenario, seen = shrinker.scenario, shrinker.sighting.signature
        finding.signature, finding.detail = str(seen.in_scenario(scenario)), shrinker.sighting.detail
        finding.functions, finding.steps = _functions(scenario), len(scenario.steps)
        finding.features = sorted(signatures.features(scenario))
        finding.shown, finding.tries = max(shrinker.shown, 1), max(shrinker.tries, 1)
        finding.rate = round(finding.shown / finding.tries, 3)
        self._judge(finding)
        is_new = finding not in self._hunt.findings
        if is_new:
            self._hunt.findings.append(finding)
            self._hunt.earlier = [it for it in self._hunt.earlier if it.name != finding.name]
        has_room = finding.logs or store.count_folders(self._folder) < store.FINDINGS_WITH_LOGS
        text = replace(scenario, shows=finding.signature).text()
        store.write_evidence(self._folder, finding, text, shrinker.evidence.logs if has_room else {})
        if is_new:
            self._announce(finding)

    def _judge(self, finding: Finding) -> None:
        seen = [Signature.parse(it) for it in finding.signatures]
        listings = [self._listed.find(each) for each in seen]
        finding.baseline = listings[0].finding if listings[0] and all(listings) else ""
        finding.known_as = shipped.finding if (shipped := self._shipped.find(seen[0])) else ""

    def _conclude(self, finding: Finding) -> None:
        """Once it is small, a finding may turn out to be another over again."""
        seen = Signature.parse(finding.signature)
        if finding.state == "shrunk":
            self._steer(finding)
            for other in self._hunt.findings:
                if other is finding or other.state != "shrunk" or other.kind != finding.kind:
                    continue
                if Signature.parse(other.signature).covers(seen):
                    store.remove_evidence(self._folder, finding)
                elif (
                    finding.kind != "violation"
                    and other.features == finding.features
                    and not finding.baseline
                ):
                    # Damage to memory crashes a VM in many places.
                    other.also.append(Twin(finding.signature, finding.scenario))
                    self._judge(other)
                else:
                    continue
                other.seen += finding.seen
                self._hunt.findings.remove(finding)
                return
        self._announce(finding)

    def _steer(self, finding: Finding) -> None:
        self.steering.avoid(Signature.parse(finding.signature), frozenset(finding.features))


def _covering(findings: Iterable[Finding], seen: Signature) -> Finding | None:
    return next(
        (it for it in findings if any(Signature.parse(text).covers(seen) for text in it.signatures)), None
    )


def _functions(scenario: Scenario) -> list[str]:
    """Those that its lines call, and those that its checks do."""
    names = set()
    for instruction in lowering.lower(scenario).instructions:
        if instruction.step and instruction.call:
            names.add(instruction.function)
        elif instruction.step:
            for calls in (helpers.calls(use.partition(" ")[0]) for use in instruction.uses):
                names |= calls.in_main | calls.in_own
    return sorted(names - {"Deallocate"} or names)
