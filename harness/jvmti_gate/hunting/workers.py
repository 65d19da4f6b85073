"""Where trials run: on threads that each watch a VM of this machine, or on pytest-xdist's workers."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import execnet
import msgspec

from jvmti_gate.errors import SetupError
from jvmti_gate.hunting.trial import Order, Outcome, Stage
from jvmti_gate.running.vm import Vm
from jvmti_gate.suite.catalog import Catalog

# Runs one trial, and is used by one thread at a time.
Worker = Callable[[Order], Outcome]

_SERVE = "from jvmti_gate.hunting.workers import serve; serve(channel)"
_END_SECONDS = 2
_ADVICE = "Each needs the same jvmti-gate, and the VM and any --suite at the same paths."


@dataclass(frozen=True)
class _Brief:
    """`sources` are the digests of what the executor was built from."""

    vm: Vm
    suites: Sequence[str]
    sources: str


def _sources(catalog: Catalog) -> str:
    return catalog.shipped.source_digests.read_text(encoding="utf-8")


@contextmanager
def remote(specs: Sequence[str], vm: Vm, catalog: Catalog, suites: Sequence[str]) -> Iterator[list[Worker]]:
    """xdist hands out a fixed list of tests, and each trial of a hunt depends on the last.

    So this takes its specifications of workers, and talks to them through its transport, execnet.
    """
    group = execnet.Group()
    try:
        brief = msgspec.json.encode(_Brief(vm, suites, _sources(catalog)))
        yield [_connect(group, spec, brief) for text in specs for spec in _multiplied(text)]
    finally:
        group.terminate(_END_SECONDS)


def _multiplied(spec: str) -> list[str]:
    """As in "4*popen"."""
    found = re.fullmatch(r"([1-9][0-9]{0,3})\*(.+)", spec)
    return [found[2]] * int(found[1]) if found else [spec]


def _connect(group: execnet.Group, spec: str, brief: bytes) -> Worker:
    def ask(message: bytes) -> bytes:
        try:
            channel.send(message)
            failure, answer = channel.receive()
        except (execnet.RemoteError, EOFError, OSError) as error:
            failure = str(error).strip().rpartition("\n")[2] or "it has ended"
        if failure:
            raise SetupError(f"the worker {spec} failed: {failure}\n{_ADVICE}")
        return bytes(answer)

    try:
        channel = group.makegateway(spec).remote_exec(_SERVE)
    except Exception as error:
        raise SetupError(f"the worker {spec} does not start: {error}\n{_ADVICE}") from error
    ask(brief)
    return lambda order: msgspec.json.decode(ask(msgspec.json.encode(order)), type=Outcome)


def serve(channel: Any) -> None:
    """A worker's side. Each answer is the cause of a failure, or "" and a result."""
    try:
        brief = msgspec.json.decode(channel.receive(), type=_Brief)
        catalog, vm = Catalog(brief.suites), brief.vm
        stage = Stage(vm, catalog)
        if _sources(catalog) != brief.sources:
            raise SetupError("it has another jvmti-gate")
        if Vm.start(vm.name, vm.arguments, vm.wrapper, vm.timeout_scale, vm.environment).banner != vm.banner:
            raise SetupError(f"its {vm.name} is another VM")
        channel.send(("", b""))
        for message in channel:
            channel.send(("", msgspec.json.encode(stage.run(msgspec.json.decode(message, type=Order)))))
    except SetupError as error:
        channel.send((str(error), b""))
