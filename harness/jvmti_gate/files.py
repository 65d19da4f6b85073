"""Reading files with errors that a user can act on, and writing them whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from jvmti_gate.errors import SetupError

FORMAT = 1


def other_format(found: object) -> str:
    advice = ", so upgrade jvmti-gate" if isinstance(found, int) and found > FORMAT else ""
    return f"format {found!r} is not supported; this release reads {FORMAT}{advice}"


@contextmanager
def explained(action: str) -> Iterator[None]:
    """Turn a refusal by the operating system into a message that says what we were doing."""
    try:
        yield
    except OSError as error:
        raise SetupError(f"cannot {action}: {error.strerror or error}") from error


def read_text(path: Path) -> str:
    try:
        with explained(f"read {path}"):
            return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SetupError(f"{path}:{line}: this is not UTF-8 text; save the file as UTF-8") from error


def write_whole(contents: Mapping[Path, str | bytes]) -> None:
    """Write every file beside its place, and move them there only once all are on the disk."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()
            draft = drafts[target] = target.with_name(f".{target.name}.{os.getpid()}.tmp")
            with explained(f"write {path}"):
                # Found only by the move, this would leave old and new files side by side.
                if target.is_dir():
                    raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
                target.parent.mkdir(parents=True, exist_ok=True)
                with draft.open("wb") as stream:
                    stream.write(
                        content.encode(errors="backslashreplace") if isinstance(content, str) else content
                    )
                    stream.flush()
                    os.fsync(stream.fileno())
                if target.is_file():
                    shutil.copymode(target, draft)
        for target, draft in drafts.items():
            with explained(f"write {target}"):
                draft.replace(target)
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()


def require_writable(directory: Path) -> None:
    """Fail before a run, not after it."""
    with explained(f"write to {directory}"):
        directory.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=directory, buffering=0) as probe:
            probe.write(b"\n")
