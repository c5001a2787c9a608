#!/usr/bin/env python3
"""Time decklab beside its peers on one core, and print each ratio against its target.

The peers are installed under target/compare; a `btm` on PATH saves building bottom. Needs Linux.
The exit status is 1 if an answer differs from a peer's or a target is missed.
"""

import argparse
import itertools
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "target" / "compare"
PYTHON = WORK / "venv" / "bin" / "python"
PYTHON_PEERS = ["icepool==2.1.3", "numpy==2.4.6"]
BOTTOM = "bottom@0.15.0"
# Player-turns a second, timed by hand: see docs/performance.md.
RECORDED_REFEREE = 740_000.0


@dataclass
class Row:
    work: str
    peer: str
    ours: float
    theirs: float
    unit: str
    # The least that `theirs / ours` may be: every figure is a cost. 0 is for a figure that is only shown.
    target: float

    def is_met(self) -> bool:
        return self.theirs / self.ours >= self.target

    def __str__(self) -> str:
        figures = f"{self.ours:9.2f} {self.theirs:9.2f} {self.unit:9}"
        ratios = f"{self.theirs / self.ours:7.2f} {self.target:7.2f}"
        return f"{self.work:24} {self.peer:18} {figures} {ratios}  {'met' if self.is_met() else 'MISSED'}"


def output(*command: str | Path, cores: int | None = None) -> str:
    """Runs a command, on the first so many cores if that is given."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    return subprocess.run(
        command,
        cwd=ROOT,
        check=True,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    ).stdout


def install_peers() -> str:
    """Gives the path of bottom."""
    if not PYTHON.exists():
        output(sys.executable, "-m", "venv", WORK / "venv")
    output(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *PYTHON_PEERS)
    # A copy, so that no lock file lands among the sources.
    shutil.copytree(HERE / "landlord", WORK / "landlord", dirs_exist_ok=True)
    # Under its own name, the manifest would make `cargo install --git` see two programs.
    manifest = (WORK / "landlord" / "manifest.toml").replace(WORK / "landlord" / "Cargo.toml")
    output("cargo", "build", "--quiet", "--release", "--manifest-path", manifest, "--target-dir", WORK)
    if found := shutil.which("btm"):
        return found
    output("cargo", "install", "--locked", "--root", WORK, BOTTOM)
    return str(WORK / "bin" / "btm")


def build_benches() -> dict[str, str]:
    names = [f"--bench={name}" for name in ("odds", "dice", "duel", "dashboard")]
    lines = output("cargo", "bench", "--no-run", "--message-format=json-render-diagnostics", *names)
    built = (message for message in map(json.loads, lines.splitlines()) if message.get("executable"))
    return {message["target"]["name"]: message["executable"] for message in built}


def bench(program: str, name: str, cores: int = 1) -> tuple[float, Any]:
    """The median seconds of one criterion benchmark, and the answer that it prints."""
    options = ["--bench", "--exact", "--output-format=bencher", "--warm-up-time=0.5", "--measurement-time=3"]
    text = output(program, *options, name, cores=cores)
    (nanoseconds,) = re.findall(r"bench: +([\d,]+) ns", text)
    (answer,) = re.findall(rf"^answer {re.escape(name)}: (.*)$", text, re.MULTILINE)
    return int(nanoseconds.replace(",", "")) / 1e9, json.loads(answer)


def check(peer: str, ours: Sequence[float], theirs: Sequence[float], tolerance: float = 1e-12) -> None:
    if any(abs(one - other) > tolerance for one, other in zip(ours, theirs, strict=True)):
        sys.exit(f"{peer} gives {theirs} where decklab gives {ours}")


def family(decklab: str) -> tuple[float, float, list[float]]:
    """The median seconds of `odds` from start to exit, with 40 questions and with the first alone, and the answers."""
    deck = WORK / "groups.toml"
    groups = enumerate([37, 10, 10, 8, 6, 5, 4, 3, 16])
    cards = ", ".join(f"{{name = 'card{n}', count = {count}, tags = ['g{n}']}}" for n, count in groups)
    deck.write_text(f"cards = [{cards}]\n")
    asked = "g0 >= {} and g1 >= {} and g2 >= {} and g3 >= {} and 2 of (g4, g5, g6, g7)"
    questions = [asked.format(*least) for least in itertools.product(range(1, 6), (1, 2), (1, 2), (1, 2))]
    rest = ["--set=hand=7", "--set=first_draws=false", "--turn=14", "--json"]
    commands = [[decklab, "odds", str(deck), *some, *rest] for some in (questions, questions[:1])]
    answers = json.loads(output(*commands[0]))["questions"]
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    whole, one = map(statistics.median, zip(*([seconds_of(command) for command in commands] for _ in range(201))))
    os.sched_setaffinity(0, cores)
    return whole, one, [chance for answer in answers for chance in answer["by_turn"][1:]]


def seconds_of(command: list[str]) -> float:
    start, quiet = time.perf_counter(), [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    os.waitpid(os.posix_spawn(command[0], command, {}, file_actions=quiet), 0)
    return time.perf_counter() - start


def odds_rows(programs: dict[str, str]) -> list[Row]:
    peers = json.loads(output(PYTHON, HERE / "peers.py", cores=1))
    groups, curve = bench(programs["odds"], "exact/eight groups, 7 to 20 cards")
    check("icepool", curve, peers["eight groups"][1])
    command, one, curves = family(programs["decklab"])
    check("icepool", curves, peers["family"][1])
    dice, chance = bench(programs["dice"], "dice/one round as rolled")
    check("icepool", [chance], peers["ten dice"][1])
    seconds, sample = bench(programs["odds"], "sampled/London mulligans, ten draws")
    landlord, landlord_chance = map(float, output(WORK / "release" / "landlord-peer", cores=1).split())
    # Four standard errors of the difference between two samples of our size.
    noise = 4 * math.sqrt(2 * landlord_chance * (1 - landlord_chance) / sample["hands"])
    check("landlord or numpy", sample["chances"], [landlord_chance, *peers["hands"][1]], noise)
    hand = seconds / sample["hands"]
    return [
        Row("exact, eight groups", "icepool", groups * 1e6, peers["eight groups"][0] * 1e6, "µs", 200),
        Row("40 such, as one command", "icepool", command * 1e3, peers["family"][0] * 1e3, "ms", 200),
        Row("the same, once started", "icepool", (command - one) * 40 / 39 * 1e3, peers["family"][0] * 1e3, "ms", 200),
        Row("exact, ten dice", "icepool", dice * 1e6, peers["ten dice"][0] * 1e6, "µs", 200),
        Row("sampled hands", "landlord", hand * 1e9, landlord * 1e9, "ns a hand", 3),
        Row("sampled hands", "numpy", hand * 1e9, peers["hands"][0] * 1e9, "ns a hand", 3),
    ]


def duel_rows(program: str, referee: float | None) -> list[Row]:
    def turn(name: str, cores: int = 1) -> float:
        seconds, turns = bench(program, f"duel/{name}", cores)
        return seconds / turns * 1e9

    peer, theirs = "referee" if referee else "referee (recorded)", 1e9 / (referee or RECORDED_REFEREE)
    vanilla = turn("vanilla")
    return [
        Row("duel, vanilla", peer, vanilla, theirs, "ns a turn", 8),
        Row("duel, two threads", "one thread", turn("vanilla, two threads", 2), vanilla, "ns a turn", 1.8),
        Row("duel, with effects", peer, turn("keywords and effects"), theirs, "ns a turn", 3),
    ]


def dashboard_rows(program: str, bottom: str) -> list[Row]:
    figures, peer = json.loads(output(program, "--beside", bottom, cores=1)), output(bottom, "-V").strip()
    rows = [
        ("first frame", "first_frame_ms", "ms", 2),
        ("key to first byte", "key_ms", "ms", 0),
        ("resident memory", "memory_mib", "MiB", 0),
    ]
    return [Row(work, peer, figures["ours"][key], figures["peer"][key], *rest) for work, key, *rest in rows]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--referee", type=float, metavar="N", help="its player-turns a second on this machine")
    referee = parser.parse_args().referee
    bottom, programs = install_peers(), build_benches()
    rows = odds_rows(programs) + duel_rows(programs["duel"], referee)
    rows += dashboard_rows(programs["dashboard"], bottom)
    print(f"{'work':24} {'peer':18} {'decklab':>9} {'peer':>9} {'':9} {'ratio':>7} {'target':>7}")
    print(*rows, sep="\n")
    return 0 if all(row.is_met() for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
