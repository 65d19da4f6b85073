"""A scenario as a maintainer wants it: one Java file and one C file, which are also a jtreg test."""

import re

from jvmti_gate.hunting import lowering, rules, trial
from jvmti_gate.hunting.scenario import Scenario
from jvmti_gate.hunting.signatures import Signature
from jvmti_gate.reproducing import export, jtreg, scenario_fixture
from jvmti_gate.reproducing.scenario_agent import AgentWriter
from jvmti_gate.running.vm import OPENJ9_CORE_OFF, OPENJ9_DUMPS_OFF, Vm
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.rules import Rule

# jtreg launches a test once, so an export plays for longer than its scenario does.
_LONGER = 10
_LONGEST_MILLIS = 10_000
_PATIENCE_SECONDS = 20
# The options of a mode that are about the suite's own classes.
_OF_THE_SUITE = re.compile(r"compileonly,(gate|lab)\.|^-Dgate\.")


def files(
    scenario: Scenario, signature: Signature | None, rule: Rule | None, vm: Vm, catalog: Catalog, tries: int
) -> dict[str, str]:
    # What showed on the mock is taken to a real VM, most likely a HotSpot.
    family, mode = "hotspot" if vm.family == "mock" else vm.family, catalog.modes[scenario.mode]
    is_attached = "attached" in mode.conditions
    options = [it for it in trial.vm_options(family, mode, scenario) if not _OF_THE_SUITE.search(it)]
    options += ["-Djdk.attach.allowAttachSelf=true"] if is_attached else [f"-agentlib:{trial.FIXTURE}"]
    options += vm.given_options() if vm.family != "mock" else []
    millis = max(scenario.millis, min(scenario.millis * _LONGER, _LONGEST_MILLIS))
    limit = round((millis / 1000 + _PATIENCE_SECONDS) * vm.timeout_scale)
    agent = AgentWriter(lowering.lower(scenario), signature, rules.with_the_suites(catalog)).text(
        is_attached, millis
    )
    run = jtreg.native_run(options, [trial.FIXTURE], limit)
    header = jtreg.header(
        str(signature or "A scenario of JVMTI calls"), ["-g", f"{trial.FIXTURE}.java"], [run]
    )
    facts = {
        "signature": signature,
        "rule": rule,
        "vm": vm,
        "scenario": scenario.text(),
        "options": options,
        "unspoken": jtreg.unspeakable(options),
        "openj9_options": [*OPENJ9_DUMPS_OFF, OPENJ9_CORE_OFF],
        "limit": limit,
        "tries": tries,
    }
    return {
        f"{trial.FIXTURE}.java": header + scenario_fixture.text(scenario, agent, is_attached),
        f"lib{trial.FIXTURE}.c": agent,
        jtreg.ROOT_FILE: jtreg.ROOT_TEXT,
        export.SCRIPT: export.template("scenario.sh").render(facts),
        "README.md": export.template("scenario.md").render(facts),
    }
