"""The folder of a run's results."""

import json
from collections.abc import Mapping
from pathlib import Path

from jvmti_gate.errors import SetupError
from jvmti_gate.files import FORMAT, explained, other_format, read_text, write_whole
from jvmti_gate.reports import html, junit
from jvmti_gate.verdicts.coverage import KINDS
from jvmti_gate.verdicts.records import LOG_FOLDER, VERDICTS, Results

RESULTS_FILE = "results.json"
JUNIT_FILE = "junit.xml"
PAGE_FILE = "report.html"


def write(results: Results, logs: Mapping[str, str], out: Path, along: Mapping[Path, str]) -> None:
    """Replace the results in `out`, and the files `along`. If that fails, the earlier ones all stay."""
    texts = {**along, **{out / name: text for name, text in logs.items()}}
    texts[out / RESULTS_FILE] = _as_json(results)
    texts[out / JUNIT_FILE] = junit.text(results)
    texts[out / PAGE_FILE] = html.text(results)
    write_whole(texts)
    with explained(f"remove old logs from {out}"):
        for path in sorted((out / LOG_FOLDER).rglob("*"), reverse=True):
            if path.is_dir() and not any(path.iterdir()):
                path.rmdir()
            elif path.is_file() and path not in texts:
                path.unlink()


def _as_json(results: Results) -> str:
    """One check a line: fast to write, and fit for grep and diff. In a JSON string, quotes are escaped."""
    return json.dumps(results).replace('{"id": ', '\n{"id": ') + "\n"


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
        results = msgspec.convert(content, Results)
    except json.JSONDecodeError as error:
        raise SetupError(f"{path}:{error.lineno}: malformed JSON: {error.msg}") from error
    except (msgspec.ValidationError, RecursionError) as error:
        raise SetupError(f"{path}: malformed results: {error}") from error
    if flaw := _contradiction(results):
        raise SetupError(f"{path}: malformed results: {flaw}")
    return results


def _contradiction(results: Results) -> str:
    for run in results["runs"]:
        if set(run["coverage"]) != set(KINDS):
            return f"a run's coverage must have {', '.join(KINDS)}"
        if (shard := run["selection"]["shard"]) is not None and len(shard) != 2:
            return f"{shard} is no shard"
        for check in run["checks"]:
            if check["verdict"] not in VERDICTS:
                return f"{check['id']} has the unknown verdict '{check['verdict']}'"
            if check["rule"] not in results["rules"]:
                return f"{check['id']} cites '{check['rule']}', which is not among the rules"
    return "" if results["runs"] else "there is no run"


def read_logs(place: Path) -> dict[str, str]:
    """The VMs' logs that lie beside a results file, by their path from there."""
    folder = results_file(place).parent
    paths = filter(Path.is_file, (folder / LOG_FOLDER).rglob("*"))
    return {str(path.relative_to(folder)): read_text(path) for path in paths}
