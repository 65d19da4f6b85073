"""Runs trials on both VMs, and compares what they print."""

import re
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from . import rules
from .encoding import write_trials
from .open_results import may_differ

END_OF_TRIAL = "\nend\n"
# Java promises neither identity hashes, nor the names of unnamed threads or of implementing classes.
ACCIDENTS = re.compile(r"[\w.$/]*@[0-9a-f]+\b|(?<=Thread-)\d+|(?<=pool-)\d+|(?<=Thread\[#)\d+")


@dataclass
class Findings:
    calls: int = 0
    # Members that have given a result on both VMs, and not only exceptions for bad arguments.
    agreed: set = field(default_factory=set)
    # For each member, the reports of the trials that first differ at a call of it.
    differences: dict = field(default_factory=lambda: defaultdict(list))

    def fruitless(self, members):
        """Those that could have given a result, and have not."""
        excused = (rules.NEVER_RETURN, rules.BLOCKS)
        return [
            each
            for each in members
            if each not in self.agreed and not any(rule.find(each) for rule in excused)
        ]

    def report(self):
        """The shortest trial for each member."""
        return "\n\n".join(min(reports, key=len) for reports in self.differences.values())


def show_operand(kind, value):
    if kind == "array":
        return "{" + ", ".join(show_operand(*each) for each in value[1]) + "}"
    return {"null": "null", "text": ascii(value), "variable": f"v{value}"}.get(kind, f"{value}{kind}")


def show_steps(steps):
    return "\n".join(
        f"  v{number} = {step.member} <- {', '.join(show_operand(*each) for each in step.operands)}"
        for number, step in enumerate(steps)
    )


def judge_trial(trial, real_lines, mock_lines, findings):
    """A trial has a line for each step, and a last one with the state of every variable."""
    for position, (real, mock) in enumerate(zip(real_lines, mock_lines, strict=False)):
        step = trial[min(position, len(trial) - 1)]
        member = step.member
        findings.calls += position < len(trial) and real != "skipped"
        if real != mock:
            real, mock = ACCIDENTS.sub("", real), ACCIDENTS.sub("", mock)
        if real != mock:
            if not may_differ(step, real, mock):
                report = f"{show_steps(trial[: position + 1])}\n     JDK: {real}\n    mock: {mock}"
                findings.differences[member].append(report)
            elif real.startswith("returned") and mock.startswith("returned"):
                findings.agreed.add(member)
            return
        if real.startswith(("returned", "threw java.lang.UnsupportedOperationException")):
            findings.agreed.add(member)


def run_trials(launch, folder, trials):
    """The lines that one VM prints for each trial."""
    try:
        result = launch(folder / "calls.jar", "comparison.Runner", "trials.bin")
        output, errors = result.stdout, result.stderr
    except subprocess.TimeoutExpired as expired:
        output, errors = (expired.stdout or b"").decode(), f"{expired.cmd[0]} ran out of time"
    finished = [text.split("\n") for text in output.split(END_OF_TRIAL)[:-1]]
    if len(finished) < len(trials):
        raise AssertionError(f"{errors[-3000:]}\nin this trial:\n{show_steps(trials[len(finished)])}")
    return finished


def compare(trials, library, folder, launchers, findings):
    """`launchers` start the JDK and the mock. Each takes a jar for the class path, and arguments."""
    write_trials(folder, trials, library)
    with ThreadPoolExecutor() as pool:
        real, mock = pool.map(lambda launch: run_trials(launch, folder, trials), launchers)
    for trial, real_lines, mock_lines in zip(trials, real, mock, strict=True):
        judge_trial(trial, real_lines, mock_lines, findings)
