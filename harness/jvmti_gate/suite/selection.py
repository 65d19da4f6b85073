"""Which launches a run takes."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from jvmti_gate.errors import SetupError, unknown
from jvmti_gate.suite import ids, spec
from jvmti_gate.suite.case import Case, launch_id
from jvmti_gate.suite.catalog import Catalog


@dataclass(frozen=True)
class Selection:
    """A launch must pass every filter that is given. `shard` is (I, N), counted from 1."""

    keyword: str = ""
    functions: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    shard: tuple[int, int] | None = None

    def filters(self) -> list[str]:
        """The filters as they are typed, without the shard."""
        words = [f"-k {self.keyword}"] if self.keyword else []
        words += [f"--function {name}" for name in self.functions]
        return words + [f"--only {prefix}" for prefix in self.only]

    def launches(self, catalog: Catalog) -> list[str]:
        self._check_names(catalog)
        matches = _keyword_matcher(self.keyword)
        stems = {prefix.partition("/")[0] for prefix in self.only} or catalog.cases
        chosen = [
            launch_id(stem, name)
            for stem, case in sorted(catalog.cases.items())
            if stem in stems
            for name in case.launch_names()
            if matches(f"{case.area}/{launch_id(stem, name)}") and self._wants(catalog, case, name)
        ]
        if not chosen:
            raise SetupError(self._why_empty(catalog))
        if self.shard:
            index, count = self.shard
            if index > len(chosen):
                raise SetupError(f"shard {index}/{count} is empty: there are only {len(chosen)} launches")
            return chosen[index - 1 :: count]
        return chosen

    def _check_names(self, catalog: Catalog) -> None:
        for name in self.functions:
            if name not in spec.FUNCTIONS_AND_EVENTS:
                raise SetupError(unknown("function or event", name, spec.FUNCTIONS_AND_EVENTS))
        for prefix in self.only:
            case = catalog.cases.get(prefix.partition("/")[0])
            if not case or not any(ids.is_under(name, prefix) for name, _ in catalog.checks_by_id(case)):
                raise SetupError(catalog.unknown_id(prefix))

    def _wants(self, catalog: Catalog, case: Case, name: str) -> bool:
        launch = launch_id(case.stem, name)
        if not ids.is_wanted(launch, self.only) and not any(
            ids.is_under(prefix, launch) for prefix in self.only
        ):
            return False
        return not self.functions or any(
            check.function in self.functions for check in catalog.checks(case)[name].values()
        )

    def _why_empty(self, catalog: Catalog) -> str:
        if not self.filters():
            return f"there are no cases in {catalog.shipped.expected}"
        names = {name for case in catalog.cases.values() for name in (case.stem, case.area)}
        names.update(name for case in catalog.cases.values() for name in case.launch_names())
        message = f"nothing is selected by {' '.join(self.filters())}"
        for word in re.findall(r"[\w.+-]+", self.keyword):
            if word not in ("and", "or", "not") and word.lower() not in " ".join(names).lower():
                return f"{message}: {unknown('case, area or launch', word, names)}"
        return message


def _keyword_matcher(keyword: str) -> Callable[[str], bool]:
    """pytest's -k language, evaluated here because sharding and -n need its answer before collection."""
    if not keyword:
        return lambda _: True
    from _pytest.mark.expression import Expression

    try:
        expression = Expression.compile(keyword)
    except SyntaxError as error:
        raise SetupError(f"malformed -k expression '{keyword}': {error.msg}") from error

    def matches(name: str) -> bool:
        return expression.evaluate(lambda word, /, **_: word.lower() in name.lower())

    return matches
