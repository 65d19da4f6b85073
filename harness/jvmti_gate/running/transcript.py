"""The records that an agent writes during one VM process."""

from dataclasses import dataclass, field

from jvmti_gate.files import FORMAT

FILE_NAME = "transcript"


@dataclass
class Transcript:
    """`version` is None unless the first line is of our `format`. `faults` are the agent's own mistakes."""

    format: int = FORMAT
    version: int | None = None
    results: dict[str, str] = field(default_factory=dict)
    unsupported: dict[str, str] = field(default_factory=dict)
    blocked: dict[str, str] = field(default_factory=dict)
    proofs: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    scope: str = ""
    scopes: set[str] = field(default_factory=set)
    ended: bool = False
    _begun: dict[str, None] = field(default_factory=dict)

    @property
    def open_check(self) -> str:
        """The check begun last among those that have no result."""
        return next(reversed(self._begun), "")

    @classmethod
    def parse(cls, content: bytes) -> "Transcript":
        transcript = cls()
        *lines, unfinished = content.decode(errors="backslashreplace").split("\n")
        match lines[0].split("\t") if lines else []:
            case ["transcript", number, *_] if _is_number(number) and int(number) != FORMAT:
                return cls(format=int(number))
            case ["transcript", number, version] if _is_number(number) and _is_number(version):
                transcript.version = int(version)
            case _:
                return transcript
        for line in lines[1:]:
            transcript._add(line)
        # A VM can die in the middle of a line, but not after the end.
        if unfinished and transcript.ended:
            transcript._add(unfinished)
        return transcript

    def _add(self, line: str) -> None:
        match line.split("\t", 2):
            case ["begin", check_id] if check_id:
                self._begun[check_id] = None
            case ["result", check_id, observed] if check_id:
                self._begun.pop(check_id, None)
                if check_id in self.results:
                    self.faults.append(f"a second result for {check_id}: {observed}")
                self.results.setdefault(check_id, observed)
            case ["scope", prefix]:
                self.scope = prefix
                self.scopes.add(prefix)
            case ["scope"]:
                self.scope = ""
            case ["unsupported" | "blocked" as kind, prefix, reason]:
                self._begun.pop(prefix, None)
                (self.blocked if kind == "blocked" else self.unsupported).setdefault(prefix, reason)
            case ["proof", condition, evidence]:
                self.proofs[condition] = evidence
            case ["end"] if not self.ended:
                # Whatever was left open did not bring the VM down.
                self.ended, self.scope = True, ""
                self._begun.clear()
            case _:
                self.faults.append(f"a malformed record: {line[:200]!r}")


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 5
