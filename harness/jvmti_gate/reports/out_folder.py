"""The folder that `--out` names.

CI publishes whatever it finds there. So a run first *sets aside* the results of the run before it, under
names that no publisher looks for, and deletes them once it has results of its own. The folder may hold
the user's files too, and they are never touched.
"""

import fcntl
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from jvmti_gate import ending
from jvmti_gate.errors import EXIT_INTERRUPTED, SetupError
from jvmti_gate.files import explained, require_writable, write_whole
from jvmti_gate.reports import html, junit, store
from jvmti_gate.verdicts import gate
from jvmti_gate.verdicts.records import Results

JUNIT_FILE = "junit.xml"
PAGE_FILE = "report.html"
_OURS = ".jvmti-gate"
_CITED_LOG = re.compile(rb'"log": *"([^"\\]+)"')


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._aside = path / _OURS / "previous"

    def set_aside(self, but_for_the_results: bool = False) -> None:
        """`but_for_the_results` leaves results.json and its logs, for a command that is to read them."""
        with explained(f"clear {self.path} of the last results"):
            files = [self.path / JUNIT_FILE, self.path / PAGE_FILE]
            results = self.path / store.RESULTS_FILE
            for file in files if but_for_the_results else [*files, results, self.path / store.TIMES_FILE]:
                if not file.is_file():
                    continue
                if file == results:
                    self._set_aside_logs(results)
                self._move_aside(file, f"{file.name}.old")
        require_writable(self.path)

    def _move_aside(self, file: Path, name: Path | str) -> None:
        try:
            (self._aside / name).parent.mkdir(parents=True, exist_ok=True)
            file.replace(self._aside / name)
        except OSError:
            # A full disk has no room for a folder, and the file must not stay.
            file.unlink()

    def _set_aside_logs(self, results: Path) -> None:
        # By a search of its text, which also works on results that are damaged or of a later format.
        cited = {folder.decode(errors="replace") for folder in _CITED_LOG.findall(results.read_bytes())}
        for log in store.log_files(self.path, cited):
            place = log.relative_to(self.path)
            self._move_aside(log, place)
            for folder in place.parents:
                if folder.parts[1:]:
                    with suppress(OSError):
                        (self.path / folder).rmdir()

    def write(
        self, results: Results, logs: Mapping[str, str], along: Mapping[Path, str], was_stopped: bool = False
    ) -> None:
        """Write the results and the files `along`, or none of them. That settles the exit status."""
        texts = {self.path / name: text for name, text in logs.items()}
        texts[self.path / store.RESULTS_FILE] = store.as_json(results)
        texts[self.path / store.TIMES_FILE] = store.times_as_json(results)
        texts[self.path / PAGE_FILE] = html.text(results)
        texts[self.path / JUNIT_FILE] = junit.text(results)
        status = EXIT_INTERRUPTED if was_stopped else gate.exit_status(results)
        write_whole(texts | dict(along), moving=ending.settling(status))
        # Unfinished results are no verdict, so they do not replace the last one.
        if not was_stopped:
            shutil.rmtree(self._aside, ignore_errors=True)


@contextmanager
def claimed(path: Path) -> Iterator[OutFolder]:
    """For this process alone."""
    with explained(f"write to {path}"):
        (path / _OURS).mkdir(parents=True, exist_ok=True)
        lock = (path / _OURS / "lock").open("a")
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise SetupError(
                f"another jvmti-gate is writing to {path}: give each run its own --out"
            ) from error
        yield OutFolder(path)


def after_wrong_usage(path: Path, but_for_the_results: bool = False) -> None:
    """The command has not begun, and has another error to report than one of this folder."""
    if path.is_dir():
        with suppress(SetupError), claimed(path) as out:
            out.set_aside(but_for_the_results)
