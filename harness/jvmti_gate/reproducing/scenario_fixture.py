"""The Java file of an exported scenario: a main that starts its threads, and the code that they run."""

import re
from collections.abc import Iterator

from jvmti_gate import layout, source_items
from jvmti_gate.files import read_text
from jvmti_gate.hunting import trial, workloads
from jvmti_gate.hunting.scenario import Scenario, Target
from jvmti_gate.reproducing.compacting import compacted
from jvmti_gate.source_items import Index, Item

# It is loaded by its name, and is copied whole. Of the others only the members that are used are.
_LOADED = "HuntLoaded"
_CLASSES = (trial.FIXTURE, "HuntTarget", "HuntWork", "HuntCalls", "HuntLoader", _LOADED)
_STARTING = {"new": "leaveNew", "ended": "leaveEnded", "resting": "lasting", "lasting": "lasting"}
_STARTING |= {"short-lived": "shortLived"}
_ATTACHING = 'VirtualMachine.attach("" + ProcessHandle.current().pid()).loadAgentLibrary("Hunt");'
_JUDGED_LAP = re.compile(r"try \{\s+work.sum = (.*)\s+\} catch \((\w+) e\) \{\s+.*\s+\}")


def text(scenario: Scenario, agent: str, is_attached: bool) -> str:
    """`agent` is the C file, whose strings name the members that it uses."""
    named = {word for literal in source_items.literals(agent) for word in re.findall(r"^\w+", literal)}
    main = "".join(f"        {line}\n" for line in _main(scenario, is_attached, "CALLS" in named))
    main = f"    public static void main(String[] args) throws Exception {{\n{main}    }}\n"
    heads, members, imports = {}, {}, {"import com.sun.tools.attach.VirtualMachine;"}
    for name in _CLASSES:
        source = read_text(layout.shipped().fixture_sources / "hunt" / f"{name}.java")
        imports.update(re.findall(r"^import [\w.]+;$", source, re.MULTILINE))
        source = source_items.without_comments(_without_unused_lines(source, scenario, agent))
        heads[name], _, body = source[source.index("final class ") :].partition("\n")
        members[name] = source_items.split(body.removesuffix("}\n"))
    members[trial.FIXTURE] = [it for it in members[trial.FIXTURE] if it.names & {"play", "findCarrier"}]
    index = Index(item for name in _CLASSES if name != _LOADED for item in members[name])
    needed = {*index.needed_by({"run", *Item(main).words, *named}), *members[_LOADED]}
    bodies = {name: "".join(it.text for it in members[name] if it in needed) for name in _CLASSES}
    bodies[trial.FIXTURE] = main + bodies[trial.FIXTURE]
    used = [name for name in _CLASSES if name == trial.FIXTURE or name in "".join(bodies.values())]
    whole = compacted("public " + "".join(f"{heads[name]}\n{bodies[name]}}}\n" for name in used), True)
    return "".join(f"{it}\n" for it in sorted(imports) if it[:-1].split(".")[-1] in Item(whole).words) + whole


def _without_unused_lines(source: str, scenario: Scenario, agent: str) -> str:
    plans = {part for target in scenario.targets for part in target.plan}
    source = workloads.CASE_LINE.sub(lambda found: found[0] if found[2] in plans else "", source)
    unused = ["hasBegun", "hasLapped", "default: break", "@Override"]
    unused += [" act("] * ("Java_HuntWork_act" not in agent)
    unused += ["lapped("] * ("Java_HuntTarget_lapped" not in agent)
    if ".lap.sum" not in agent:
        # Then only the end of a lap counts, and not its result.
        source = re.sub(r"(lapped\((?:int |work\.)index).*\)", r"\1)", source)
        source = _JUDGED_LAP.sub(r"try { \1 } catch (\2 ignored) { }", source)
        unused += ["seenMark", "int mark"]
    return "".join(line for line in source.splitlines(keepends=True) if not any(it in line for it in unused))


def _main(scenario: Scenario, is_attached: bool, calls_java: bool) -> Iterator[str]:
    targets = list(enumerate(scenario.targets))
    lines = ["HuntCalls.warmUp();"] * calls_java
    for life in _STARTING:
        started = [_start(index, it) for index, it in targets if it.life == life]
        # Only these are waited for. Many races need the calls to come while the compilers are still at work.
        lines += started + ["Thread.sleep(200);"] * (life == "resting" and bool(started))
    lines += ["Thread.sleep(20);"] * any(it.kind == "carrier" for _, it in targets)
    lines += (f"findCarrier({index});" for index, it in targets if it.kind == "carrier")
    lines += [_ATTACHING] * is_attached
    lines += ("HuntTarget.hasAgent = true;", "play(HuntTarget.THREADS, HuntWork.class);")
    if any(target.workload == "blocked" for target in scenario.targets):
        lines = ["synchronized (HuntWork.HELD) {", *(f"    {line}" for line in lines), "}"]
    yield from (*lines, "HuntTarget.done = true;")
    for thread in (f"HuntTarget.THREADS[{index}]" for index, it in targets if it.kind != "carrier"):
        yield f"for (; {thread}.isAlive(); Thread.sleep(1)) {thread}.interrupt();"


def _start(index: int, target: Target) -> str:
    words = [str(index), str(target.kind == "virtual").lower(), *trial.target_words(target)[2:]]
    return f"HuntTarget.{_STARTING[target.life]}({', '.join(words)}); // {target}"
