"""Which launches a run takes."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.suite import ids, spec
from jvmti_gate.suite.case import Case, launch_id
from jvmti_gate.suite.catalog import Catalog

_WORD = re.compile(r"[^\s()]+")
_OPERATORS = ("and", "or", "not")


@dataclass(frozen=True)
class Selection:
    """A launch must pass every filter that is given. `shard` is (I, N), counted from 1.

    An id of `only` may end in a mode. A shard has all the modes of its launches.
    """

    keyword: str = ""
    functions: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    shard: tuple[int, int] | None = None
    modes: tuple[str, ...] = ()

    def filters(self) -> list[str]:
        """The filters as they are typed, without the shard."""
        words = [f"-k {self.keyword}"] if self.keyword else []
        words += [f"--function {name}" for name in self.functions]
        return words + [f"--only {prefix}" for prefix in self.only]

    def asked_modes(self, catalog: Catalog) -> set[str]:
        """Empty if the user has left the choice to the baseline, or else to the VM."""
        named = {catalog.split_mode(text)[1] for text in self.only}
        return {*self.modes, *named} - {""} if self.modes or "" not in named else set()

    def prefixes(self, catalog: Catalog, mode: str | None = None) -> list[str]:
        """Those of `only` that hold in a mode, or in any, without the mode that they name."""
        parts = map(catalog.split_mode, self.only)
        return [prefix.rstrip("/") for prefix, named in parts if mode is None or named in ("", mode)]

    def wants_in_mode(self, catalog: Catalog, launch: str, mode: str) -> bool:
        return not self.only or _overlaps(launch, self.prefixes(catalog, mode))

    def launches(self, catalog: Catalog) -> list[str]:
        """Their names, with no mode."""
        matches = _keyword_matcher(self.keyword)
        self._check_names(catalog)
        stems = {prefix.partition("/")[0] for prefix in self.prefixes(catalog)} or catalog.cases
        chosen = [
            launch_id(stem, name)
            for stem, case in sorted(catalog.cases.items())
            if stem in stems
            for name in case.launch_names()
            if matches(_keyword_name(case, name)) and self._wants(catalog, case, name)
        ]
        if not chosen:
            raise SetupError(self._why_empty(catalog))
        if self.shard:
            index, count = self.shard
            if index > len(chosen):
                raise SetupError(f"shard {index}/{count} is empty: there are only {len(chosen)} launches")
            return chosen[index - 1 :: count]
        return chosen

    def in_named_modes(self, catalog: Catalog) -> dict[str, list[str]]:
        """For a command that runs an id in the plain mode unless it names another: each launch's prefixes."""
        parts = map(catalog.split_mode, self.only)
        named = replace(self, only=tuple(f"{prefix}@{mode or ids.PLAIN}" for prefix, mode in parts))
        names = self.launches(catalog)
        return {
            ids.in_mode(name, mode): named.prefixes(catalog, mode)
            for mode in (catalog.modes if self.only else [ids.PLAIN])
            for name in names
            if named.wants_in_mode(catalog, name, mode)
        }

    def _check_names(self, catalog: Catalog) -> None:
        for name in self.functions:
            if name not in spec.FUNCTIONS_AND_EVENTS:
                raise SetupError(unknown("function or event", name, spec.FUNCTIONS_AND_EVENTS))
        for mode in filter(None, (*self.modes, *(catalog.split_mode(text)[1] for text in self.only))):
            catalog.mode(mode)
        for prefix in self.prefixes(catalog):
            case = catalog.cases.get(prefix.partition("/")[0])
            if not case or not any(ids.is_under(name, prefix) for name, _ in catalog.checks_by_id(case)):
                raise SetupError(catalog.unknown_id(prefix))
        if self.keyword:
            _check_words(self.keyword, catalog)

    def _wants(self, catalog: Catalog, case: Case, name: str) -> bool:
        if self.only and not _overlaps(launch_id(case.stem, name), self.prefixes(catalog)):
            return False
        return not self.functions or any(
            check.function in self.functions for check in catalog.checks(case)[name].values()
        )

    def _why_empty(self, catalog: Catalog) -> str:
        if not self.filters():
            return f"there are no cases in {catalog.shipped.expected}"
        return f"nothing is selected by {' '.join(self.filters())}"


def _overlaps(launch: str, prefixes: Sequence[str]) -> bool:
    return any(ids.is_under(launch, prefix) or ids.is_under(prefix, launch) for prefix in prefixes)


def _keyword_name(case: Case, launch: str) -> str:
    return f"{case.area}/{launch_id(case.stem, launch)}"


def _check_words(keyword: str, catalog: Catalog) -> None:
    """A mistyped word would leave out what it was to select, or keep what it was to leave out."""
    names = [_keyword_name(case, name) for case in catalog.cases.values() for name in case.launch_names()]
    for word in _WORD.findall(keyword):
        if word not in _OPERATORS and not any(word.lower() in name.lower() for name in names):
            known = names if "/" in word else {segment for name in names for segment in name.split("/")}
            raise SetupError(f"a word of -k matches nothing: {unknown('case, area or launch', word, known)}")


def _keyword_matcher(keyword: str) -> Callable[[str], bool]:
    """pytest's -k language, evaluated here because sharding and -n need its answer before collection.

    Its and, or, not and parentheses are Python's, so Python parses it once each word is a string.
    """
    if not keyword:
        return lambda _: True
    quoted = _WORD.sub(lambda word: word[0] if word[0] in _OPERATORS else f"[{word[0].lower()!r}]", keyword)
    try:
        tree = ast.parse(" ".join(quoted.split()), mode="eval").body
        _holds(tree, "")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        advice = "join words with 'and' or 'or', and close each parenthesis"
        raise SetupError(f"malformed -k expression '{keyword}': {advice}") from error
    return lambda name: _holds(tree, name.lower())


def _holds(node: ast.expr, name: str) -> bool:
    match node:
        case ast.List([ast.Constant(str(word))]):
            return word in name
        case ast.UnaryOp(ast.Not(), operand):
            return not _holds(operand, name)
        case ast.BoolOp(operator, operands):
            # With no short cut, so that a malformed operand is always met.
            answers = [_holds(operand, name) for operand in operands]
            return all(answers) if isinstance(operator, ast.And) else any(answers)
    raise ValueError(node)
