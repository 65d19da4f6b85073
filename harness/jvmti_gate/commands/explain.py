"""Show a rule, check, case, function, event or finding: what is permitted, why, and what VMs answer."""

import argparse
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from jvmti_gate import settings
from jvmti_gate.errors import EXIT_HOLDS, SetupError, unknown
from jvmti_gate.hunting import rules as hunt_rules
from jvmti_gate.reproducing import report
from jvmti_gate.suite import ids, spec
from jvmti_gate.suite.case import Case, Check, Expectation, launch_id
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.modes import Mode
from jvmti_gate.suite.rules import DRIVER_RULES, Rule
from jvmti_gate.text import BOLD, EXAMPLES, paint, plural, printable, wrapped
from jvmti_gate.verdicts import baseline_file, coverage, findings, listings
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.entries import Entry

_ANSWERS_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        metavar="NAME",
        help="a rule, a function, an event, a finding, a mode, a case, a check or the start of its id",
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="leave out no check")
    settings.declare_suite(parser.add_argument)
    settings.declare_baselines_to_search(parser.add_argument)


def main(options: argparse.Namespace) -> int:
    catalog = Catalog(options.suite)
    name, mode = catalog.split_mode(ids.as_typed(options.name))
    if mode:
        catalog.mode(mode)  # A check's expectations are the same in every mode that there is.
    elif name in catalog.modes:
        print("\n".join(_mode(catalog.modes[name], catalog)))
        return EXIT_HOLDS
    rules = {**catalog.rules_with_the_drivers, **hunt_rules.OWN}
    hunted = listings.hunted(name, catalog, options.baseline)
    is_of_the_hunt = name in hunt_rules.OWN or (
        hunted and not listings.named(name, catalog, options.baseline)
    )
    checks = {} if is_of_the_hunt else _checks_named(name, catalog, options.baseline)
    by_rule: dict[str, dict[Expectation, list[str]]] = defaultdict(lambda: defaultdict(list))
    for check_id, check in checks.items():
        for expectation in check.expectations:
            if name not in rules or expectation.rule.id == name:
                by_rule[expectation.rule.id][expectation].append(check_id)

    lines = list(_function(name, catalog)) if name in spec.FUNCTIONS_AND_EVENTS else []
    if name in catalog.cases:
        lines += [paint(f"The case {name}", BOLD), wrapped(catalog.cases[name].summary)]
        lines += [
            *(wrapped(f"{it} is not in {mode}: {why}") for it, mode, why in _left_out([catalog.cases[name]])),
            "",
        ]
    for rule_id in [name] if name in rules else sorted(by_rule):
        lines += _rule(rules[rule_id], by_rule[rule_id], options.verbose)
    if checks:
        stems = {check_id.partition("/")[0] for check_id in checks}
        for title, path in listings.baselines(catalog, options.baseline).items():
            lines += _known(title, baseline_file.read(path, catalog, stems), checks, catalog, options.verbose)
    elif name not in DRIVER_RULES:
        lines += [*report.listed(list(hunted)), "The suite has no check of it."]
    if signatures := sorted({text for each in hunted.values() for text in each}):
        lines += ["", "The hunt knows it as:", *(printable(f"  {text}") for text in signatures)]
    print("\n".join(lines).rstrip())
    return EXIT_HOLDS


def _checks_named(name: str, catalog: Catalog, baselines: Sequence[str]) -> dict[str, Check]:
    """A case may be named after a function; then the name means both."""
    everything = catalog.checks_by_id(*catalog.cases.values())
    if name in catalog.rules or name in DRIVER_RULES:
        return {key: it for key, it in everything if any(each.rule.id == name for each in it.expectations)}
    if name in spec.FUNCTIONS_AND_EVENTS:
        return {key: it for key, it in everything if it.function == name or ids.is_under(key, name)}
    case = catalog.cases.get(name.partition("/")[0])
    if case and (checks := {key: it for key, it in catalog.checks_by_id(case) if ids.is_under(key, name)}):
        return checks
    if listed := {
        catalog.split_mode(key)[0]
        for each in listings.named(name, catalog, baselines)
        for key in each.entries
    }:
        return {key: it for key, it in everything if key in listed}
    if "/" in name:
        raise SetupError(catalog.unknown_id(name))
    known = [
        *catalog.rules,
        *catalog.cases,
        *catalog.modes,
        *spec.FUNCTIONS_AND_EVENTS,
        *listings.all_names(catalog, baselines),
    ]
    raise SetupError(unknown("rule, case, function, event or finding", name, known))


def _left_out(cases: Iterable[Case]) -> Iterator[tuple[str, str, str]]:
    for case in cases:
        for name, launch in case.launches.items():
            yield from ((launch_id(case.stem, name), mode, why) for mode, why in launch.not_in.items())


def _mode(mode: Mode, catalog: Catalog) -> Iterator[str]:
    yield from (paint(f"The mode {mode.name}", BOLD), wrapped(mode.summary))
    for family, recipe in mode.recipes.items():
        yield wrapped(f"On {family}: {shlex.join(recipe.options) or 'no options'}")
    for launch, name, why in _left_out(catalog.cases.values()):
        if name == mode.name:
            yield wrapped(f"Without {launch}: {why}")


def _function(name: str, catalog: Catalog) -> Iterator[str]:
    yield paint(f"The {'event' if name in spec.EVENTS else 'function'} {name}", BOLD)
    yield f"  {spec.URL}#{name}"
    if name in spec.FUNCTIONS and (errors := spec.FUNCTIONS[name].errors):
        yield wrapped(f"Its errors, beside the universal ones: {', '.join(errors)}")
    for pair, reason in coverage.read_unprovoked(catalog.folders).items():
        if ids.is_under(pair, name):
            yield wrapped(f"{pair.partition('/')[2]} cannot be provoked: {reason}")
    yield ""


def _rule(rule: Rule, checks: Mapping[Expectation, Sequence[str]], verbose: bool) -> Iterator[str]:
    versions = f", versions {rule.versions}" if rule.versions else ""
    yield f"{paint(rule.id, BOLD)} ({rule.grade}{versions})"
    yield from (wrapped(rule.statement), printable(f"  {rule.link}"))
    largest_first = sorted(checks.items(), key=lambda item: -len(item[1]))
    shown = largest_first if verbose else largest_first[:_ANSWERS_SHOWN]
    for expectation, names in shown:
        more = "" if verbose or len(names) == 1 else f" and {len(names) - 1:,} more"
        yield from (printable(f"  {check_id}{more}") for check_id in (names if verbose else names[:1]))
        for index, value in enumerate(expectation.permitted):
            grade = f" ({expectation.grade})" if expectation.grade != rule.grade else ""
            yield printable(f"    {'or' if index else 'permitted':>9}  {value}{grade}")
    if rest := sum(len(names) for _, names in largest_first[len(shown) :]):
        yield f"  and {plural(rest, 'check')} with other results; -v shows them"
    yield ""


def _known(
    title: str, baseline: Baseline, checks: Mapping[str, Check], catalog: Catalog, verbose: bool
) -> Iterator[str]:
    modes: dict[tuple[str, Entry], list[str]] = defaultdict(list)
    for key, entry in baseline.deviations().items():
        check_id, mode = catalog.split_mode(key)
        if check_id in checks:
            modes[check_id, entry] += filter(None, [mode])
    answers: dict[str, Counter[str]] = defaultdict(Counter)
    for (_, entry), named in modes.items():
        answers[entry.finding][entry.describe() + (f" (in {', '.join(named)})" if named else "")] += 1
    listed, notes = len({check_id for check_id, _ in modes}), baseline.notes()
    yield f"{paint(title, BOLD)}: {f'{listed:,} of {len(checks):,} listed' if listed else 'no deviation'}"
    for finding, counter in answers.items():
        note = notes[finding]
        yield printable(f"  {findings.title(finding, note)} {note['link']}".rstrip())
        if note["reason"]:
            yield wrapped(note["reason"], indent="    ")
        shown = counter.most_common(None if verbose else EXAMPLES)
        yield from (printable(f"    {count:>5,}  {answer}") for answer, count in shown)
        if len(counter) > len(shown):
            yield f"    and {plural(len(counter) - len(shown), 'other answer')}"
