"""Timing whole processes, and the rows of the table."""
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


def quickest(rounds: int, *commands: list[str]) -> list[float]:
    """Like best(), for runs so short that a wrapper would show. Any answer will do, but no error."""
    def seconds(command: list[str]) -> float:
        start = time.perf_counter()
        if subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode not in (0, 1):
            sys.exit(f"{command} failed")
        return time.perf_counter() - start
    runs = [[seconds(command) for command in commands] for _ in range(rounds)]
    return [min(run[i] for run in runs) for i in range(len(commands))]


def output(*arguments: object) -> str:
    return subprocess.check_output([FANO, *map(str, arguments), "-q"], text=True)


def duration(seconds: float) -> str:
    if seconds < 0.01:
        return f"{1000 * seconds:.1f} ms"
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def row(job: str, ours: str, theirs: str, figure: float, unit: str,
        least: float | None = None, most: float | None = None) -> None:
    """Prints a row of the table. A figure that is outside its target is also told on standard error."""
    shown = f"{figure:.{0 if figure >= 20 or isinstance(figure, int) else 2}f} {unit}"
    print(f"| {job} | {ours} | {theirs} | {shown} |", flush=True)
    if least is not None and figure < least:
        print(f"short of the target of at least {least:g}: {job}: {shown}", file=sys.stderr)
    if most is not None and figure > most:
        print(f"short of the target of at most {most:g}: {job}: {shown}", file=sys.stderr)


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
