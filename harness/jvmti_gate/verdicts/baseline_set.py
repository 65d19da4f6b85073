"""The baselines that the flags of a run or a merge name: one for each VM."""

from collections.abc import Collection, Sequence

from jvmti_gate.errors import SetupError
from jvmti_gate.files import require_writable
from jvmti_gate.suite.catalog import Catalog
from jvmti_gate.verdicts import baseline_file, baseline_update, gate
from jvmti_gate.verdicts.baseline import Baseline
from jvmti_gate.verdicts.records import Run


def read(
    names: Sequence[str], vms: int, updating: bool, catalog: Catalog, stems: Collection[str]
) -> list[Baseline]:
    """Only the entries of the cases `stems` are needed, but for an update."""
    if len(names) not in (1, vms):
        raise SetupError("give one --baseline, or one for each --vm in the same order")
    paths = [baseline_file.locate(name, updating) for name in names]
    if not updating:
        return [baseline_file.read(path, catalog, stems) for path in paths] * (vms // len(paths))
    files = {path.resolve() for path in paths}
    if len(files) < vms:
        raise SetupError("--update-baseline needs a different --baseline for each --vm")
    for path in files:
        require_writable(path.parent)
    baselines = [baseline_update.read(path, catalog) for path in paths]
    for baseline in baselines:
        base = baseline.base
        while base and base.path.resolve() not in files:
            base = base.base
        if base:
            raise SetupError(f"{baseline.path} extends {base.path}: update that first, in a run of its own")
    return baselines


def record_in(run: Run, baseline: Baseline, catalog: Catalog, updating: bool) -> None:
    """Say in a run which baseline has judged it, and whether that is to be updated."""
    foreign = [
        f"the entries of a case whose --suite may be missing: {catalog.unknown_id(stem)}"
        for stem in sorted({key.partition("/")[0] for key in baseline.foreign})
    ]
    record = run["baseline"] = {
        "name": baseline.path.name,
        "updated": False,
        "dropped": [],
        "ignored": sorted([*baseline.stale.values(), *foreign]),
        "findings": baseline.notes(),
    }
    # A run that could check nothing would replace every entry that it meets with "unsupported".
    if updating and not gate.has_checked_nothing(run):
        record["updated"], record["dropped"], record["ignored"] = True, list(baseline.stale), foreign
