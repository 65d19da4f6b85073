"""Leaving out the scenarios that would only end in a known crash or hang, which hides all else."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from jvmti_gate.hunting import signatures
from jvmti_gate.hunting.scenario import Scenario
from jvmti_gate.hunting.signatures import Signature

# Some always run, so that a wrong estimate is put right. A hang costs the most time.
_MOST_SKIPPED = {"crash": 0.9, "hang": 0.98}
_WEIGHTS = {"crash": 2, "hang": 12}


@dataclass
class _Hazard:
    """Of the `runs` of scenarios with these features, `hits` ended in the signature."""

    signature: Signature
    features: frozenset[str]
    hits: int = 1
    runs: int = 3


class Steering:
    def __init__(self) -> None:
        self._hazards: list[_Hazard] = []

    def avoid(self, signature: Signature, features: frozenset[str]) -> None:
        if features and signature.kind in _WEIGHTS:
            self._hazards.append(_Hazard(signature, features))

    def skips(self, scenario: Scenario) -> bool:
        odds = (
            min(_MOST_SKIPPED[it.signature.kind], _WEIGHTS[it.signature.kind] * it.hits / it.runs)
            for it in self._met_by(scenario)
        )
        return Random(scenario.seed).random() < max(odds, default=0)

    def learn(self, scenario: Scenario, seen: Sequence[Signature]) -> None:
        for hazard in self._met_by(scenario):
            hazard.runs += 1
            hazard.hits += any(map(hazard.signature.is_like, seen))

    def _met_by(self, scenario: Scenario) -> list[_Hazard]:
        features = signatures.features(scenario)
        return [hazard for hazard in self._hazards if hazard.features <= features]
