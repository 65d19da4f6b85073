"""results.json, and the logs that it cites."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypedDict

from jvmti_gate.errors import SetupError
from jvmti_gate.files import FORMAT, other_format, read_text
from jvmti_gate.running.workplace import LOG_PATTERNS
from jvmti_gate.suite.ids import PLAIN
from jvmti_gate.verdicts import gate
from jvmti_gate.verdicts.coverage import KINDS
from jvmti_gate.verdicts.records import LOG_FOLDER, VERDICTS, Results, Run

RESULTS_FILE = "results.json"
TIMES_FILE = "launch-times.json"


class _Times(TypedDict):
    format: int
    seconds: list[dict[str, float]]


def as_json(results: Results) -> str:
    """One check a line: fast to write, and fit for grep and diff. In a JSON string, quotes are escaped."""
    runs = [{key: value for key, value in run.items() if key != "seconds"} for run in results["runs"]]
    return json.dumps({**results, "runs": runs}).replace('{"id": ', '\n{"id": ') + "\n"


def times_as_json(results: Results) -> str:
    seconds = [run.get("seconds", {}) for run in results["runs"]]
    return json.dumps({"format": FORMAT, "seconds": seconds}, indent=1) + "\n"


def results_file(place: Path) -> Path:
    """Commands take a results file or the folder that it is in."""
    return place / RESULTS_FILE if place.is_dir() else place


def read(place: Path) -> Results:
    import msgspec

    path = results_file(place)
    try:
        content = json.loads(read_text(path))
        if not isinstance(content, dict) or "format" not in content:
            raise SetupError(f"{path}: these are no results of jvmti-gate: there is no 'format'")
        if content["format"] != FORMAT:
            raise SetupError(f"{path}: {other_format(content['format'])}")
        _add_modes(content)
        results = msgspec.convert(content, Results)
    except json.JSONDecodeError as error:
        raise SetupError(f"{path}:{error.lineno}: malformed JSON: {error.msg}") from error
    except (msgspec.ValidationError, RecursionError) as error:
        raise SetupError(f"{path}: malformed results: {error}") from error
    if flaw := _contradiction(results):
        raise SetupError(f"{path}: malformed results: {flaw}")
    for run in results["runs"]:
        _name_crashes(run)
    return results


def _add_modes(content: dict[str, Any]) -> None:
    """The first release had only what is now the plain mode. What is malformed is left to be refused."""

    def tables(value: object) -> list[dict[str, Any]]:
        return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []

    for run in tables(content.get("runs")):
        if "modes" not in run:
            run |= {"modes": [PLAIN], "left_out": {}}
            for check in tables(run.get("checks")):
                check["mode"] = PLAIN


def read_times(place: Path, results: Results) -> None:
    """Give each run the times that lie beside its results. The first release wrote none."""
    import msgspec

    file = results_file(place)
    path = file.with_name(TIMES_FILE)
    if file.name != RESULTS_FILE or not path.exists():
        return
    try:
        times = msgspec.json.decode(read_text(path), type=_Times)
    except msgspec.DecodeError as error:
        raise SetupError(f"{path}: malformed times: {error}") from error
    if times["format"] != FORMAT:
        raise SetupError(f"{path}: {other_format(times['format'])}")
    for run, seconds in zip(results["runs"], times["seconds"], strict=False):
        run["seconds"] = seconds


def _name_crashes(run: Run) -> None:
    """The first release called a crash or a hang an advisory if its rule was only recommended."""
    fatal = [check for check in run["checks"] if check["verdict"] == "advisory" and "detail" in check]
    for check in fatal:
        check["verdict"] = "timeout" if check["observed"] == "timeout" else "crash"
    if fatal:
        run["gate"] = gate.decide(run)


def _contradiction(results: Results) -> str:
    for run in results["runs"]:
        if set(run["coverage"]) != set(KINDS):
            return f"a run's coverage must have {', '.join(KINDS)}"
        if (shard := run["selection"]["shard"]) is not None and len(shard) != 2:
            return f"{shard} is no shard"
        if not run["modes"]:
            return "a run has no mode"
        for check in run["checks"]:
            if check["verdict"] not in VERDICTS:
                return f"{check['id']} has the unknown verdict '{check['verdict']}'"
            if check["mode"] not in run["modes"]:
                return f"{check['id']} has the mode '{check['mode']}', which its run lacks"
            if check["rule"] not in results["rules"]:
                return f"{check['id']} cites '{check['rule']}', which is not among the rules"
    return "" if results["runs"] else "there is no run"


def read_logs(place: Path, results: Results) -> dict[str, str]:
    """The VMs' logs that lie beside a results file, by their path from there."""
    folder = results_file(place).parent
    cited = {check["log"] for run in results["runs"] for check in run["checks"] if "log" in check}
    return {str(path.relative_to(folder)): read_text(path) for path in log_files(folder, cited)}


def log_files(out: Path, cited: Iterable[str]) -> Iterator[Path]:
    """The files that a run has written in these folders of logs, and none that a user has put there."""
    for folder in map(Path, sorted(cited)):
        if folder.parts[:1] == (LOG_FOLDER,) and ".." not in folder.parts:
            for pattern in LOG_PATTERNS:
                yield from sorted((out / folder).glob(pattern))
