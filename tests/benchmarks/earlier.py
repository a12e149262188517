"""This build beside another build of the command, job by job, and the cost of building each."""
import re
import resource
import subprocess
from pathlib import Path

from batches import small_files
from decks import partial_deck
from measure import BUILD, FANO, duration, output, quickest, row


def jobs() -> list[tuple[int, str]]:
    """Rounds and arguments. The inputs that they name are made here."""
    for order in (2, 128, 256):
        output("generate", "projective", order, "--shuffle", 1, "-o", f"plane-{order}.txt")
    for name, order in (("hall", 121), ("knuth", 32)):
        output("generate", "projective", order, "--construction", name, "--shuffle", 1, "-o", f"{name}.txt")
    output("generate", "projective", 101, "-o", "plane.json")
    for form in ("sentences", "pairs", "json"):
        output("hanoi", "solve", "--discs", 22, "--format", form, "-o", form)
    deck = output("generate", "deck", "--per-card", 32)
    Path("words.csv").write_text(re.sub(r"\d+", r"word \g<0>", deck.replace(" ", ",")))
    return [
        (15, "generate projective 509"),
        (60, "generate projective 243"),
        (15, "generate projective 361 --construction hughes"),
        (15, "verify plane-256.txt"),
        (15, "verify plane-256.txt --method random"),
        (15, "verify plane-128.txt --method general"),
        (15, "verify hall.txt"),
        (15, "verify plane.json"),
        (25, "verify words.csv"),
        (15, f"complete {partial_deck(64, 4161 // 4)}"),
        (7, "analyze knuth.txt --only automorphisms"),
        (7, "classify knuth.txt"),
        (9, "hanoi verify sentences"),
        (9, "hanoi verify pairs"),
        (9, "hanoi verify json"),
        (7, "hanoi bound --pegs 4 --discs 16 --search"),
        (60, "hourglass solve 997 1009 --target 50000"),
        (5, "cards -o deck.pdf"),
    ]


def running(other: str) -> None:
    def compare(job: str, ours: float, theirs: float, most: float) -> None:
        row(job, duration(ours), duration(theirs), ours / theirs, "× as long", most=most)

    kernels = jobs()
    our_start, their_start = quickest(200, [FANO, "verify", "plane-2.txt"], [other, "verify", "plane-2.txt"])
    compare("start-up: `verify` on seven cards", our_start, their_start, 2)
    for rounds, job in kernels:
        ours, theirs = quickest(rounds, [FANO, *job.split()], [other, *job.split()])
        compare(f"`{job}`", ours - our_start, theirs - their_start, 1.1)
    afresh = ["bash", "-c", f'"$0" batch run {small_files(10_000)} -o "$(mktemp -dp .)"']
    ours, theirs = quickest(7, [*afresh, FANO], [*afresh, other])
    compare("`batch run`, 10,000 small files", ours, theirs, 1.1)


def building(other: str) -> None:
    """The first build of each checkout, in processor time, with no compiler cache."""
    def seconds(source: Path, folder: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        for command in (["-S", str(source), "-B", folder, "-G", "Ninja", "-DCMAKE_CXX_COMPILER_LAUNCHER="],
                        ["--build", folder, "--parallel", "2"]):
            subprocess.run(["cmake", *command], check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    ours, theirs = seconds(BUILD.parent, "ours"), seconds(Path(other).parent.parent, "theirs")
    row("the first build, processor time", f"{ours:.0f} s", f"{theirs:.0f} s", ours / theirs, "× as long", most=0.5)
