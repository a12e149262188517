"""The searches for designs, beside GAP's DESIGN package; and how many designs are built on request."""
import csv
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from geometry import timed
from measure import FANO, Peer, duration, output, quickest, row

SEARCHES = ((15, 7, 3, ""), (7, 3, 6, ""), (19, 3, 2, "cyclic"), (31, 3, 1, "cyclic"))
# The arguments, the published number of classes, and the target in seconds.
SYMMETRIC_SEARCHES = (("design 57 8 1 --group cyclic", 1, 0.1), ("design 91 6 1 --group cyclic", 4, 60),
                      ("design 28 4 1 --group order7", 11, 5), ("design 23 11 5", 1106, 30),
                      ("design 14 4 1 --t 3", 4, 30), ("latin-squares 8", 283657, None))


def in_gap(v: int, k: int, index: int, group: str) -> tuple[int, float]:
    """The classes that it finds, and its seconds without its start-up."""
    moved = {"": 1, "cyclic": v, "rotational": v - 1}[group]
    program = f"""LoadPackage("design", false);; start := NanosecondsSinceEpoch();;
        found := BlockDesigns(rec(v := {v}, blockSizes := [{k}], tSubsetStructure := rec(t := 2, lambdas := [{index}]),
            requiredAutSubgroup := Group(PermList(Concatenation([2..{moved}], [1])))));;
        Print(Length(found), " ", NanosecondsSinceEpoch() - start, "\\n");"""
    count, nanoseconds = subprocess.check_output(["gap", "-q", "-o", "8g", "--quitonbreak"], input=program,
                                                 text=True).split()
    return int(count), int(nanoseconds) / 1e9


def enumerating(_: Peer) -> None:
    for v, k, index, group in SEARCHES:
        arguments = ["enumerate", "design", str(v), str(k), str(index), *["--group", group] * bool(group)]
        classes = len(timed(*arguments)[1]["classes"])
        [ours] = quickest(3, [FANO, *arguments])
        count, theirs = in_gap(v, k, index, group)
        if count != classes:
            raise RuntimeError(f"{arguments}: we find {classes} classes, and GAP {count}")
        row(f"`{' '.join(arguments)}`, {classes} classes", duration(ours), f"GAP: {duration(theirs)}", theirs / ours,
            "× faster", least=50 if theirs >= 10 else None)
    seconds, result = timed("enumerate", "design", 15, 3, 1)
    row("`enumerate design 15 3 1`", f"{len(result['classes'])} classes", "", seconds, "s", most=30)


def factorisations_in_gap() -> float:
    program = """LoadPackage("design", false);; start := NanosecondsSinceEpoch();;
        found := PartitionsIntoBlockDesigns(rec(v := 10, blockSizes := [2],
            tSubsetStructure := rec(t := 1, lambdas := [1]),
            blockDesign := BlockDesign(10, Combinations([1..10], 2))));;
        Print(Length(found), " ", NanosecondsSinceEpoch() - start, "\\n");"""
    count, nanoseconds = subprocess.check_output(["gap", "-q", "-o", "8g", "--quitonbreak"], input=program,
                                                 text=True).split()
    if count != "396":
        raise RuntimeError(f"GAP finds {count} one-factorisations")
    return int(nanoseconds) / 1e9


def finished(arguments: str, classes: int) -> float:
    """The seconds of a search that must find so many classes."""
    seconds, result = timed("enumerate", *arguments.split())
    if not result["exhaustive"] or len(result["classes"]) != classes:
        raise RuntimeError(f"{arguments}: {result['summary']}")
    return seconds


def with_symmetry(_: Peer) -> None:
    output("generate", "design", 10, 2, 1, "-o", "k10.txt")
    ours, theirs = finished("resolutions k10.txt", 396), factorisations_in_gap()
    row("the 396 one-factorisations of K10", duration(ours), f"GAP: {duration(theirs)}", theirs / ours, "× faster",
        least=10)
    Path("order7").write_text("".join(str(tuple(range(first, first + 7))) for first in range(1, 29, 7)))
    for arguments, classes, most in SYMMETRIC_SEARCHES:
        found = "1 class" if classes == 1 else f"{classes} classes"
        row(f"`enumerate {arguments}`", found, "", finished(arguments, classes), "s", most=most)
    row("`enumerate planes` 6, 7 and 8", "0, 1 and 1 classes", "",
        sum(finished(f"planes {order}", int(order != 6)) for order in (6, 7, 8)), "s", most=60)


def long_searches(_: Peer) -> None:
    row("`enumerate planes 9`", "4 classes", "", finished("planes 9", 4), "s", most=3600)
    for arguments, limit in (("translation-planes 49", 420), ("design 25 4 1", 100)):
        seconds, result = timed("enumerate", *arguments.split(), "--time-limit", limit)
        hours = seconds / (result["share_done"] or 1) * len(os.sched_getaffinity(0)) / 3600
        row(f"`enumerate {arguments}`, estimated from {limit} s", f"{len(result['classes'])} classes so far", "",
            hours, "processor-hours")


def built(sets: list[tuple[int, int, int]]) -> Iterator[float]:
    """The seconds of each that is built, and so verified, with no search."""
    for parameters in sets:
        known = subprocess.run([FANO, "exists", "design", *map(str, parameters), "--json"], capture_output=True)
        if b'"command":"' in known.stdout:
            seconds, result = timed("generate", "design", *parameters, "-o", os.devnull)
            if result["exists"]:
                yield seconds


def covering(_: Peer) -> None:
    for k in (3, 4, 5):
        sets = [(v, k, 1) for v in range(k + 1, 1001) if (v - 1) % (k - 1) == 0 and v * (v - 1) % (k * (k - 1)) == 0]
        times = list(built(sets))
        row(f"`generate design V {k} 1` to 1000 points, the slowest", f"{len(times)} of {len(sets)} built", "",
            max(times), "s", most=3)
    if "FANO_DESIGNS" not in os.environ:
        return
    with open(os.environ["FANO_DESIGNS"], encoding="utf-8") as file:
        table = list(csv.DictReader(file, delimiter="\t"))
    sage, rest = (list(built([(int(entry["v"]), int(entry["k"]), int(entry["lambda"])) for entry in table
                              if (entry["sage_builds"] == "yes") == wanted])) for wanted in (True, False))
    theirs = sum(entry["sage_builds"] == "yes" for entry in table)
    row(f"designs built, of the {len(table)} with r ≤ 41", f"{len(sage)} of SageMath's, and {len(rest)} more",
        f"SageMath: {theirs}", len(sage + rest), "designs", least=620)
    row("the same, the slowest", "", "", max(sage + rest), "s", most=3)
