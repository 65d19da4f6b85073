"""Make one report of a run's shards, or of runs on different VMs, and decide the gate for the whole."""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from jvmti_gate import settings
from jvmti_gate.errors import SetupError
from jvmti_gate.files import FORMAT
from jvmti_gate.layout import user_path
from jvmti_gate.reports import out_folder, store, terminal, titles
from jvmti_gate.running import availability
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.suite.rules import RuleRecord
from jvmti_gate.suite.selection import Selection
from jvmti_gate.verdicts import baseline_set, baseline_update, coverage, gate
from jvmti_gate.verdicts.records import LOG_FOLDER, Results, Run


class Part(NamedTuple):
    source: Path
    run: Run
    logs: dict[str, str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "results", nargs="+", type=user_path, metavar="RESULTS", help="a results.json or its folder"
    )
    parser.add_argument(
        "--baseline",
        action="append",
        default=[],
        metavar="FILE",
        help="judge the merged results anew by this baseline: one for all runs, or one for each; repeatable",
    )
    parser.add_argument("--update-baseline", action="store_true", help="record their deviations in it")
    settings.declare_suite(parser.add_argument)
    settings.declare_out(parser.add_argument)
    parser.add_argument("-v", "--verbose", action="store_true", help="show every check that did not pass")


def main(options: argparse.Namespace) -> int:
    with out_folder.claimed(options.out) as out, ExitStack() as locks:
        # The folder's own results and logs may be among those to merge.
        out.set_aside(but_for_the_results=True)
        try:
            merged, logs = _merge(options.results)
            baselines = _judge_anew(merged["runs"], options, locks)
            summary = terminal.summary(merged, logs, options.out, options.verbose)
        except BaseException:
            out.set_aside(but_for_the_results=_is_read(options.out, options.results))
            raise
        out.set_aside()
        out.write(merged, logs, along=baselines)
    print(summary)
    return gate.exit_status(merged)


def after_wrong_usage(words: Sequence[str]) -> None:
    out, others = settings.out_named_in(words)
    out_folder.after_wrong_usage(out, but_for_the_results=_is_read(out, map(user_path, others)))


def _is_read(out: Path, sources: Iterable[Path]) -> bool:
    return store.results_file(out).resolve() in {store.results_file(source).resolve() for source in sources}


def _merge(sources: Sequence[Path]) -> tuple[Results, dict[str, str]]:
    rules: dict[str, RuleRecord] = {}
    unprovoked: dict[str, str] = {}
    wholes: dict[object, list[Part]] = defaultdict(list)
    for number, source in enumerate(sources):
        results = store.read(source)
        logs = store.read_logs(source, results)
        store.read_times(source, results)
        rules |= results["rules"]
        unprovoked |= results["unprovoked"]
        for position, run in enumerate(results["runs"]):
            # Each machine may keep the VM in another folder, so its path does not identify it.
            identity = json.dumps(run["vm"] | {"name": ""}) if run["selection"]["shard"] else number
            wholes[identity, position].append(Part(source, run, logs))

    runs, logs = [], {}
    for number, parts in enumerate(wholes.values(), 1):
        for part in parts:
            logs |= _move_logs(part, f"{LOG_FOLDER}/vm{number}")
        runs.append(_joined(parts) if parts[0].run["selection"]["shard"] else parts[0].run)
        runs[-1]["gate"] = gate.decide(runs[-1])
    rules = dict(sorted(rules.items()))
    return {"format": FORMAT, "runs": runs, "rules": rules, "unprovoked": unprovoked}, logs


def _judge_anew(runs: Sequence[Run], options: argparse.Namespace, locks: ExitStack) -> dict[Path, str]:
    """By any --baseline. Gives the new text of each that is to be updated."""
    if not options.baseline:
        if options.update_baseline:
            raise SetupError("--update-baseline needs --baseline FILE")
        return {}
    catalog = Catalog(options.suite)
    baselines = baseline_set.read(
        options.baseline, len(runs), options.update_baseline, catalog, catalog.cases
    )
    updated = {}
    for run, baseline in zip(runs, baselines, strict=True):
        if run["suite"] != catalog.digest:
            raise SetupError(
                f"the run on {run['vm']['label']} was judged by other expected files\n"
                "Merge with the same release of jvmti-gate, and with the same --suite."
            )
        if options.update_baseline and (run["unfinished"] or run.get("stopped")):
            raise SetupError(f"the run on {run['vm']['label']} is unfinished, and cannot update a baseline")
        vm = Vm(
            run["vm"]["name"],
            run["vm"]["arguments"],
            banner=run["vm"]["version"],
            environment=run["vm"].get("environment", {}),
        )
        known = baseline.known(availability.excused(vm, catalog, Selection().launches(catalog)))
        for check in run["checks"]:
            known.compare_again(check)
        baseline_set.record_in(run, baseline, catalog, options.update_baseline)
        run["gate"] = gate.decide(run)
        if run["baseline"] and run["baseline"]["updated"]:
            updated[baseline.path] = run
    return baseline_update.new_texts(updated, catalog, True, locks)


def _move_logs(part: Part, folder: str) -> dict[str, str]:
    """Logs are filed by the number of their run, which merging changes."""

    def moved(path: str) -> str:
        return re.sub(rf"^{LOG_FOLDER}/vm\d+", folder, path)

    cited = set()
    for check in part.run["checks"]:
        if "log" in check:
            cited.add(check["log"])
            check["log"] = moved(check["log"])
    return {moved(path): text for path, text in part.logs.items() if path.rpartition("/")[0] in cited}


def _joined(parts: Sequence[Part]) -> Run:
    _require_one_whole(parts)
    runs = [part.run for part in sorted(parts, key=lambda part: part.run["selection"]["shard"] or [])]
    run = runs[0].copy()
    run["selection"] = {"filters": run["selection"]["filters"], "shard": None}
    run["unfinished"] = sorted(name for each in runs for name in each["unfinished"])
    run["checks"] = sorted((check for each in runs for check in each["checks"]), key=lambda it: it["id"])
    run["left_out"] = {mode: reason for each in runs for mode, reason in each["left_out"].items()}
    run["seconds"] = dict(sorted(item for each in runs for item in each.get("seconds", {}).items()))
    if any(each.get("stopped") for each in runs):
        run["stopped"] = True
    run["coverage"] = coverage.combine([each["coverage"] for each in runs])
    if run["baseline"]:
        records = [each["baseline"] for each in runs if each["baseline"]]
        run["baseline"]["dropped"] = sorted({name for each in records for name in each["dropped"]})
        run["baseline"]["ignored"] = sorted({text for each in records for text in each.get("ignored", ())})
    return run


def _require_one_whole(parts: Sequence[Part]) -> None:
    first = parts[0]
    sources: dict[int, Path] = {}
    for part in parts:
        for what, value in _settings(part.run).items():
            if value != _settings(first.run)[what]:
                raise SetupError(
                    f"{first.source} and {part.source} are not of one run: they differ in {what}"
                )
        index, count = part.run["selection"]["shard"] or (1, 1)
        if index in sources:
            raise SetupError(f"{sources[index]} and {part.source} are both shard {index}/{count}")
        sources[index] = part.source
    if absent := [f"{index}/{count}" for index in range(1, count + 1) if index not in sources]:
        vm = f"{first.run['vm']['label']} {titles.options_of(first.run['vm'])}".rstrip()
        raise SetupError(
            f"the run on {vm} lacks shard {', '.join(absent)}\n"
            "All shards of a run must have the same build of the VM, with the same options."
        )


def _settings(run: Run) -> dict[str, object]:
    baseline = run["baseline"]
    return {
        "their expected files: the release of jvmti-gate, or --suite": run["suite"],
        "the number of shards": (run["selection"]["shard"] or [])[1:],
        "their filters": run["selection"]["filters"],
        "their modes": run["modes"],
        "--strict": run["strict"],
        "their baseline": baseline and (baseline["name"], baseline["updated"]),
    }
