"""A stand-in for bin/java that plays a script: for each launch, the steps of its agent.

A step is a list: ["check", id, answer...] with one answer for each time the launch has been started (the
last one repeats), or one of the other kinds in `play`. CRASH, HANG, FLOOD and SKIP are done, not said.
CRASH may be followed by the functions of its stack. With -Dmode=M, the steps of "LAUNCH@M" go first.
"""

import json
import os
import resource
import signal
import sys
import time
from pathlib import Path

HOME = Path(sys.argv[0]).resolve().parents[1]
SCRIPT = json.loads((HOME / "script.json").read_text())


def record(*fields):
    with Path("transcript").open("ab") as transcript:
        transcript.write("\t".join(fields).encode(errors="surrogateescape") + b"\n")


def crash_log(functions):
    """As HotSpot writes it, with the offsets of a build that no other process has."""
    frames = (f"V  [libjvm.so+0x{os.getpid():x}]  {name}(int)+0x{os.getpid():x}\n" for name in functions)
    return f"Native frames: (V=VM code)\n{''.join(frames)}\n" if functions else "the crash log"


def misbehave(how):
    if how.startswith("CRASH"):
        print("# A fatal error has been detected", flush=True)
        Path(f"hs_err_pid{os.getpid()}.log").write_text(crash_log(how.split()[1:]))
        os.kill(os.getpid(), signal.SIGSEGV)
    if how == "HANG":
        os.fork()  # A VM's children must go with it.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        signal.signal(signal.SIGQUIT, lambda *_: os.write(1, b"Full thread dump\nJNI global refs: 1\n"))
        with (HOME / "hanging").open("a") as hanging:
            print(json.dumps([os.getpid(), str(Path.cwd())]), file=hanging)
        time.sleep(120)
    while how == "FLOOD":
        os.write(1, b"x" * 65536)


def await_file(path):
    """Says that it waits, with a file of its own."""
    path.with_suffix(".awaited").touch()
    deadline = time.monotonic() + 120
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.01)


def play(steps, turn):
    skipped = Path("skip").read_text().splitlines() if Path("skip").exists() else []
    scope = ""
    for kind, *fields in steps:
        scope = fields[0] if kind == "scope" else scope
        subject = fields[0] if kind == "check" else scope
        if any(f"{subject}/".startswith(f"{prefix}/") for prefix in skipped):
            continue
        if kind == "check":
            answer = fields[min(turn + 1, len(fields) - 1)]
            if answer == "SKIP":
                continue
            record("begin", fields[0])
            misbehave(answer)
            record("result", fields[0], answer)
        elif kind == "do":
            misbehave(fields[min(turn, len(fields) - 1)])
        elif kind == "exit":
            sys.exit(fields[0])
        elif kind == "on-turn":
            play(fields[1:] if turn == fields[0] else [], turn)
        elif kind == "print":
            print(fields[0], flush=True)
        elif kind == "file":
            Path(fields[0]).write_text(fields[1])
        elif kind == "variable":
            record("result", fields[0], os.environ.get(fields[1], "unset"))
        elif kind == "await":
            await_file(HOME / fields[0])
        elif kind == "core-limit":
            record("result", fields[0], str(resource.getrlimit(resource.RLIMIT_CORE)))
        else:
            record(kind, *fields)


def main():
    if "-XX:+Nonsense" in sys.argv:
        sys.exit("Unrecognized VM option 'Nonsense'")
    if "-version" in sys.argv:
        print(
            f'openjdk version "{SCRIPT["version"]}"\nOpenJDK 64-Bit Server VM (build fake)', file=sys.stderr
        )
        return
    launch = "/".join(sys.argv[sys.argv.index("-cp") + 2 :])
    if launch not in SCRIPT["launches"]:
        sys.exit("Could not find agent library")
    mode = next((word.removeprefix("-Dmode=") for word in sys.argv if word.startswith("-Dmode=")), "")
    steps = SCRIPT["launches"].get(f"{launch}@{mode}", SCRIPT["launches"][launch])
    launch += f"@{mode}" * bool(mode)
    history = HOME / f"{launch.replace('/', '-')}.history"
    turn = len(history.read_text().splitlines()) if history.exists() else 0
    with history.open("a") as stream:
        print(json.dumps(sys.argv[1:]), file=stream)
    record("transcript", "1", SCRIPT["version"].partition(".")[0])
    if Path("conditions").exists() and "-XX:+Sabotage" not in sys.argv:
        for condition in Path("conditions").read_text().split():
            record("proof", condition, "the script says so")
    play(steps, turn)
    record("end")


main()
