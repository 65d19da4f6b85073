"""The mutation test plants what it says, and fails on a survivor that nothing explains."""

import fnmatch
import os
import subprocess
import tomllib
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
JDK = (Path(os.environ.get("JVMTI_GATE_BUILD", CHECKOUT / "build")) / "state/jdk").resolve()


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.syspath_prepend(CHECKOUT / "ci/mutants")


def test_every_event_has_mutants_and_every_explanation_is_of_one():
    import catalogue

    from jvmti_gate.suite import spec

    mutants = catalogue.mutants(25)
    names = [it.name for it in mutants]
    assert len(set(names)) == len(names) >= 300
    assert spec.EVENTS.keys() <= {it.subject.name for it in mutants}
    for pattern in tomllib.loads((CHECKOUT / "ci/mutants/survivors.toml").read_text()):
        assert fnmatch.filter(names, pattern), pattern


def test_all_mutants_compile(tmp_path):
    import catalogue
    import planting

    (source := tmp_path / "mutants.c").write_text(planting.source(catalogue.mutants(21)))
    headers = [f"-I{it}" for it in (CHECKOUT, JDK / "include", JDK / "include/linux")]
    built = subprocess.run(
        ["cc", "-fsyntax-only", *headers, source], capture_output=True, text=True, check=False
    )
    assert (built.returncode, built.stderr) == (0, "")


@pytest.mark.parametrize(("name", "status"), [("GetVersionNumber/version_ptr/plus-one", 0), ("GetTag/", 1)])
def test_only_an_explained_survivor_is_borne(name, status, monkeypatch, capsys):
    import catalogue
    import mutants

    class Blind:
        def __init__(self, *_):
            self.fate_of = lambda _: mutants.Fate("", True, 0)

    monkeypatch.setattr(mutants, "Trials", Blind)
    chosen = [it for it in catalogue.mutants(25) if it.name.startswith(name)][:1]
    assert mutants._run(mutants.Vm.start(str(JDK), (), "", 1), chosen, is_verbose=False) == status
    assert ("UNEXPLAINED" in capsys.readouterr().out) == bool(status)
