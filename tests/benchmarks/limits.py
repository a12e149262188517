"""How soon a run ends after its time limit, and how time and memory grow on lopsided input."""
import subprocess
import sys
import time
from pathlib import Path

from measure import FANO, Peer, best, duration, output, row


def seconds_until(status: int, job: str, limit: float) -> float:
    """Standard input is a pipe that sends nothing."""
    start = time.perf_counter()
    with subprocess.Popen([FANO, *job.split(), "--time-limit", str(limit)], stdin=subprocess.PIPE,
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        if run.wait() != status:
            sys.exit(f"{job} ended with {run.returncode}")
    return time.perf_counter() - start


def holding(_: Peer) -> None:
    # One triple system is solved too soon. Two side by side get no colours, and keep Traces busy.
    triples = [list(map(int, line.split())) for line in output("generate", "sts", 301).splitlines()]
    Path("two.txt").write_text("".join(f"{a + shift} {b + shift} {c + shift}\n"
                                       for shift in (0, 301) for a, b, c in triples))
    Path("other.txt").write_text("".join(f"{2 * a + shift} {2 * b + shift} {2 * c + shift}\n"
                                         for shift in (0, 1) for a, b, c in triples))
    output("generate", "projective", 256, "-o", "plane-256.txt")
    for job, limit in (("analyze two.txt", 5), ("isomorphic two.txt other.txt", 5), ("classify two.txt other.txt", 5),
                       ("generate projective 509 --format graph6", 2), ("generate mols 65521", 2),
                       ("generate deck --cards 60000", 2), ("generate cyclic 50000000 --base 0,1,3", 1),
                       ("convert --complement plane-256.txt", 2), ("cards --dpi 2400 -o card.png", 5), ("verify -", 1),
                       ("number gcd -", 1)):
        seconds = seconds_until(3, job, limit)
        row(f"`{job}`", duration(seconds), f"the limit: {limit} s", seconds - limit, "s late", most=1)
    output("generate", "projective", 64, "--construction", "hall", "--shuffle", 1, "-o", "hall.txt")
    needed = seconds_until(0, "analyze hall.txt", 600)
    limited = seconds_until(0, "analyze hall.txt", 1.5 * needed)
    row("`analyze`, Hall plane of order 64, given half as long again as it needs", duration(limited),
        f"the limit: {duration(1.5 * needed)}", limited / needed / 1.5, "of the limit", most=1)


def growing(_: Peer) -> None:
    def pencil(cards: int) -> str:
        Path(f"pencil-{cards}").write_text("".join(f"0 {2 * i + 1} {2 * i + 2}\n" for i in range(cards)))
        return f"pencil-{cards}"

    def glasses(count: int) -> str:
        sizes = ", ".join(map(str, range(1, count + 1)))
        Path(f"plan-{count}").write_text(f"Glasses: {sizes}\nTarget: {count}\nturn all\n" + "wait\n" * count)
        return f"plan-{count}"

    # That there is no completion is exit status 1.
    complete = ["sh", "-c", '"$0" complete "$1" || [ $? = 1 ]', FANO]
    for job, command, make, size in (("`verify`, cards with one symbol in common", [FANO, "verify"], pencil, 100_000),
                                     ("`complete` on the same", complete, pencil, 100_000),
                                     ("`hourglass verify`, glasses", [FANO, "hourglass", "verify"], glasses, 20_000)):
        small, large = best(5, [*command, make(size)], [*command, make(3 * size)])
        row(f"{job}: {3 * size:,}", f"{duration(large.seconds)}, {large.megabytes:.0f} MB",
            f"{size:,}: {duration(small.seconds)}, {small.megabytes:.0f} MB", large.seconds / small.seconds,
            "× as long", most=4.5)
