"""The folder of a run's results."""

import json
from collections.abc import Mapping
from pathlib import Path

from jvmti_gate.files import explained, write_whole
from jvmti_gate.verdicts.records import Results

RESULTS_FILE = "results.json"
LOG_FOLDER = "vm-logs"


def write(results: Results, logs: Mapping[str, str], out: Path) -> None:
    """Replace the results in `out`. If that fails, the earlier ones are still whole."""
    texts = {out / name: text for name, text in logs.items()}
    texts[out / RESULTS_FILE] = _as_json(results)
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
