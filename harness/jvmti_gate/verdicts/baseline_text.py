"""Writing a baseline's TOML file: sorted, with long runs of checks folded, and with its owner's comments."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import tomlkit

from jvmti_gate import toml_comments
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.toml_comments import Comments, Keys
from jvmti_gate.verdicts import baseline_file, folding
from jvmti_gate.verdicts.answers import NOT_RUN
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.entries import FIXED, Entry

# Up to this many checks of a finding with one answer stand on a line each.
FOLD_ABOVE = 20
_HEADING = [
    "# Known deviations of one VM. `jvmti-gate run --update-baseline` keeps your comments, and each",
    "# finding's name, nature (defect, disagreement or allowed), reason and link. Braces list several",
    '# checks, and an id that ends in "/" stands for every check below it.',
    '# An entry holds in every mode, unless it ends in "@" and some modes.',
]
# The comments that an update writes anew: the size of a finding, and the heading of either format.
_OURS = re.compile(
    "|".join(map(re.escape, _HEADING))
    + r"|# Checks: [\d,]+"
    + r"|# Known deviations of one VM\. .* rewrites this file: it keeps each"
    + r"|# finding's name, reason and link, but no comments\..*"
    + r'|# in "/" stands for every check below it\.'
)


def text(baseline: Baseline, catalog: Catalog) -> str:
    return _Writer(baseline, catalog).text()


def _value(entry: Entry) -> str:
    if entry.kind == FIXED:
        return "true"
    values = [str(answer) if entry.kind == "flaky" else answer.value for answer in entry.listed]
    is_list = entry.kind == "flaky" or len(values) != 1
    return (
        tomlkit.item(values).multiline(len(values) > 1) if is_list else tomlkit.item(values[0])
    ).as_string()


class _Writer:
    """A comment is taken out of `_comments` when its key is written. What is left has lost its key."""

    def __init__(self, baseline: Baseline, catalog: Catalog) -> None:
        self._baseline = baseline
        self._catalog = catalog
        self._inherited_notes = baseline.base.notes() if baseline.base else {}
        self._comments = toml_comments.read(baseline.source)
        for comments in self._comments.values():
            comments.above = [line for line in comments.above if not _OURS.fullmatch(line)]
        # A comment on an entry follows its checks, also into the table of another verdict.
        checks_named = baseline_file.resolver(catalog)
        self._commented = {
            check_id: keys
            for keys in self._comments
            if len(keys) == 4 and keys[2] != baseline_file.HUNT
            for name, _ in map(catalog.split_mode, baseline_file.names_in(keys[-1]))
            for check_id in checks_named(name)
        }

    def text(self) -> str:
        baseline = self._baseline
        by_finding: dict[str, dict[str, Entry]] = {name: {} for name in baseline.notes_only}
        by_finding |= {entry.finding: {} for entry in baseline.signatures.values()}
        for key, entry in (baseline.entries | baseline.foreign).items():
            by_finding.setdefault(entry.finding, {})[key] = entry
        head = [self._pair(("format",), baseline_file.FORMAT), self._pair(("vm",), baseline.vm)]
        head += [self._pair(("extends",), baseline.extends)] if baseline.base else []
        # Without its own list, a file follows its base into the modes that a later release adds.
        if not baseline.base or baseline.modes != baseline.base.modes or ("modes",) in self._comments:
            head.append(self._pair(("modes",), list(baseline.modes)))
        parts = ["\n".join([*_HEADING, *head])]
        for name, listed in sorted(by_finding.items()):
            parts += self._finding(name, listed)
        return "\n\n".join(filter(None, [*parts, "\n".join(self._left_over())])) + "\n"

    def _finding(self, name: str, listed: Mapping[str, Entry]) -> Iterator[str]:
        keys, note = ("findings", name), self._baseline.findings[name]
        # An empty reason marks what is left to review, which an inherited finding is not.
        stated = [key for key in note if note.get(key) or name not in self._inherited_notes]
        pairs = [self._pair((*keys, key), note.get(key)) for key in baseline_file.NOTE_KEYS if key in stated]
        count = len({self._catalog.split_mode(key)[0] for key in listed})
        yield "\n".join([*[f"# Checks: {count:,}"] * bool(count), self._header(keys), *pairs])
        for kind in sorted({entry.kind for entry in listed.values()}):
            of_kind = {key: entry for key, entry in listed.items() if entry.kind == kind}
            yield "\n".join([self._header((*keys, kind)), *self._table(kind, of_kind)])
        if lines := list(self._signatures(name)):
            yield "\n".join([self._header((*keys, baseline_file.HUNT)), *lines])

    def _signatures(self, name: str) -> Iterator[str]:
        for signature, (finding, features) in sorted(self._baseline.signatures.items()):
            if finding == name:
                value = tomlkit.item(False if features is None else list(features)).as_string()
                line = f"{tomlkit.item(signature).as_string()} = {value}"
                yield self._with_comments(("findings", name, baseline_file.HUNT, signature), line)

    def _table(self, kind: str, listed: Mapping[str, Entry]) -> Iterator[str]:
        modes: dict[tuple[str, Entry], list[str]] = defaultdict(list)
        for key, entry in listed.items():
            check_id, mode = self._catalog.split_mode(key)
            modes[check_id, entry].append(mode)
        # The checks of a commented line are not folded with others, of which the comment may not be true.
        groups: dict[tuple[Keys | None, bool, str], dict[str, Entry]] = defaultdict(dict)
        for (check_id, entry), of_entry in modes.items():
            is_foreign = check_id.partition("/")[0] not in self._catalog.cases
            for ending in self._endings(of_entry):
                groups[self._commented.get(check_id), is_foreign, ending][check_id] = entry
        lines = [
            (pattern + ending, entry, keys)
            for (keys, is_foreign, ending), group in groups.items()
            for entry, pattern in self._folded(kind, group, is_foreign, was_one_line=keys is not None)
        ]
        for pattern, entry, keys in sorted(lines, key=lambda line: line[0]):
            yield self._with_comments(keys, f"{tomlkit.item(pattern).as_string()} = {_value(entry)}")

    def _endings(self, modes: Sequence[str]) -> Iterator[str]:
        if "" in modes:
            yield ""
        if named := [mode for mode in self._catalog.modes if mode in modes]:
            yield f"@{named[0]}" if len(named) == 1 else f"@{{{','.join(named)}}}"

    def _folded(
        self, kind: str, entries: Mapping[str, Entry], is_foreign: bool, was_one_line: bool
    ) -> Iterator[tuple[Entry, str]]:
        alike: dict[Entry, list[str]] = defaultdict(list)
        is_long = kind in NOT_RUN and len(entries) > FOLD_ABOVE
        if is_long and not is_foreign:
            cases = [self._catalog.cases[stem] for stem in {name.partition("/")[0] for name in entries}]
            among = (check_id for check_id, _ in self._catalog.checks_by_id(*cases))
            for key, names in folding.into_prefixes(entries, among).items():
                # Explanations are not compared, so the commonest one can speak for a whole prefix.
                alike[Counter(entries[name] for name in names).most_common(1)[0][0]].append(key)
        else:
            for name, entry in entries.items():
                alike[entry].append(name)
        for entry, names in alike.items():
            # An entry that lists several answers takes a line for each, so it is long even when they are few.
            folds = is_long or was_one_line or len(names) * max(len(entry.listed), 1) > FOLD_ABOVE
            for pattern in folding.into_braces(names) if folds else names:
                yield entry, pattern

    def _header(self, keys: Keys) -> str:
        return self._with_comments(keys, f"[{tomlkit.key(keys).as_string()}]")

    def _pair(self, keys: Keys, value: object) -> str:
        return self._with_comments(keys, f"{keys[-1]} = {tomlkit.item(value).as_string()}")

    def _with_comments(self, keys: Keys | None, line: str) -> str:
        return self._comments.pop(keys, Comments()).around(line) if keys else line

    def _left_over(self) -> Iterator[str]:
        """Only their owner can tell whether these are still of use."""
        yield from self._comments.pop(toml_comments.END).lines()
        for keys, comments in self._comments.items():
            if comments.lines():
                yield f"# About {tomlkit.key(keys).as_string()}, which an update has removed:"
                yield from comments.lines()
