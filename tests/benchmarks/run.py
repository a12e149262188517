#!/usr/bin/env python3
"""Measure fano beside its peers, in one run, and print a Markdown table of ratios.

Build first, with `tools/setup --tests`. The peer is SageMath if --sage names its Python, or `sage`
is on PATH; otherwise it is the same job in plain Python, which the targets were not set for.
"""
import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build"
FANO = str(BUILD / "fano")


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float


def run_once(command: list[str], feeder: list[str] | None = None) -> Cost:
    """The whole process, with its output thrown away; `feeder` is piped into it."""
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        source = subprocess.Popen(feeder, stdout=subprocess.PIPE) if feeder else None
        # A child of Python would report Python's peak memory as its own.
        subprocess.run(["/usr/bin/time", "-f", "%M", "-o", report.name, *command], check=True,
                       stdin=source.stdout if source else None, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - start
        if source and source.wait() != 0:
            sys.exit(f"{feeder} failed")
        return Cost(seconds, int(report.read()) * 1024 / 1e6)


def best(rounds: int, *commands: list[str]) -> list[Cost]:
    """Each command's fastest run. They take turns, so that a slow spell hits all alike."""
    runs = [[run_once(command) for command in commands] for _ in range(rounds)]
    return [min(run[i] for run in runs) for i in range(len(commands))]


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def row(job: str, ours: str, theirs: str, figure: float, unit: str,
        least: float | None = None, most: float | None = None) -> None:
    target = ""
    if least is not None:
        target = f"≥ {least:g}: {'met' if figure >= least else 'MISSED'}"
    elif most is not None:
        target = f"≤ {most:g}: {'met' if figure <= most else 'MISSED'}"
    print(f"| {job} | {ours} | {theirs} | {figure:.{0 if figure >= 20 else 2}f} {unit} | {target} |",
          flush=True)


class Peer:
    def __init__(self, sage: str | None) -> None:
        on_path = ["sage", "-python"] if shutil.which("sage") else None
        self.python = [sage] if sage else on_path
        self.name = "SageMath" if self.python else "plain Python"

    def compare(self, job: str, ours: float, arguments: list[str], least: float) -> None:
        theirs = self.seconds(arguments)
        row(job, duration(ours), f"{self.name}: {duration(theirs)}", theirs / ours, "× faster",
            least if self.python else None)

    def seconds(self, arguments: list[str]) -> float:
        python = self.python or [sys.executable]
        return float(subprocess.check_output(
            [*python, str(HERE / "peer.py"), "sage" if self.python else "plain", *arguments]))


def generating(peer: Peer) -> None:
    for order in ("256", "243", "251"):
        [ours] = best(15, [FANO, "generate", "projective", order])
        peer.compare(f"`generate projective {order}`", ours.seconds, ["generate", order], 100)
    building, filling = map(float, subprocess.check_output(BUILD / "tests/fano_in_memory").split())
    row("order 509 in memory", duration(building), f"filling as much: {duration(filling)}",
        building / filling, "× as long", most=2)
    large = [FANO, "generate", "projective", "1024", "--threads"]
    two, one = best(5, [*large, "2"], [*large, "1"])
    row("`generate projective 1024`, two threads", duration(two.seconds),
        f"one thread: {duration(one.seconds)}", one.seconds / two.seconds, "× faster", 1.7)
    row("the same, peak memory", "", "", two.megabytes, "MB", most=100)


def verifying(peer: Peer) -> None:
    files = {order: f"plane-{order}.txt" for order in (2, 128, 256, 512)}
    for order, file in files.items():
        run_once([FANO, "generate", "projective", str(order), "--shuffle", "1", "-qo", file])
    verify = {order: [FANO, "verify", file] for order, file in files.items()}
    exact, general = best(9, verify[128], [*verify[128], "--method", "general"])
    peer.compare("`verify`, order 128", exact.seconds, ["verify", files[128]], 100)
    peer.compare("the same, `--method general`", general.seconds, ["verify", files[128]], 40)
    tiny, small, large = best(3, verify[2], verify[256], verify[512])
    row("`verify`, order 512", duration(large.seconds), f"order 256: {duration(small.seconds)}",
        large.seconds / small.seconds, "× as long", most=14)
    [counted] = best(1, [*verify[256], "--method", "general"])
    for job, cost, order in (("the same", large, 512), ("`--method general`, order 256", counted, 256)):
        incidences = (order * order + order + 1) * (order + 1)
        row(f"{job}, peak memory", f"{cost.megabytes:.0f} MB", f"order 2: {tiny.megabytes:.0f} MB",
            (cost.megabytes - tiny.megabytes) * 1e6 / incidences, "bytes an incidence", most=12)
    for order in (128, 256, 512):
        ours, words = best(3, [*verify[order], "--method", "random"], ["wc", "-w", files[order]])
        row(f"`--method random`, order {order}", duration(ours.seconds),
            f"`wc -w`: {duration(words.seconds)}", ours.seconds / words.seconds, "× as long", most=1)
    piped = run_once([FANO, "verify", "-", "--method", "random"], [FANO, "generate", "projective", "1024"])
    row("the same, order 1024 from a pipe", duration(piped.seconds), "", piped.megabytes, "MB", most=256)


def printing(_: Peer) -> None:
    cards = [FANO, "cards", "-qo", "deck.pdf"]
    [cost] = best(3, cards)
    row("`cards`, the default deck", duration(cost.seconds), "", cost.seconds, "s", most=5)
    subprocess.run(["/usr/bin/python3", HERE / "photos.py", "photos"], check=True)
    [cost] = best(1, [*cards, "--images", "photos"])
    row("`cards`, 57 photos of 12 megapixels", duration(cost.seconds), "", cost.seconds, "s", most=15)
    row("the same, peak memory", "", "", cost.megabytes, "MB", most=1000)
    row("the same, size of the PDF", "", "", Path("deck.pdf").stat().st_size / 1e6, "MB", most=15)


def main() -> None:
    parts = {"generate": generating, "verify": verifying, "cards": printing}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sage", metavar="PYTHON", help="a Python that can import sage.all")
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    peer = Peer(arguments.sage and os.path.abspath(arguments.sage))
    print("| job | fano | beside | figure | target |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in arguments.only or parts:
            parts[name](peer)


if __name__ == "__main__":
    main()
