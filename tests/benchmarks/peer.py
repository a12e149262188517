"""peer.py sage|plain generate ORDER, or verify FILE: print the seconds that the peer takes.

Its start-up and its reading of the file are left out, which favours it.
"""
import importlib
import sys
import time
from collections.abc import Callable

Blocks = list[list[int]]


def plain_lines(order: int) -> Blocks:
    """As many lines as a plane has, modulo the order: no more work than a field would be."""
    return [[x * order + (slope * x + b) % order for x in range(order)] + [order * order + slope]
            for slope in range(order + 1) for b in range(order)]


def plain_check(blocks: Blocks) -> bool:
    lines_on: Blocks = [[] for _ in blocks]
    for index, block in enumerate(blocks):
        for point in block:
            lines_on[point].append(index)
    return all(len(set().union(*(blocks[line] for line in lines))) == len(blocks) for lines in lines_on)


def main() -> None:
    peer, job, argument = sys.argv[1:]
    build: Callable[[int], object] = plain_lines
    check: Callable[[Blocks], bool] = plain_check
    if peer == "sage":
        designs = importlib.import_module("sage.all").designs
        check = importlib.import_module("sage.combinat.designs.designs_pyx").is_projective_plane

        def build_in_sage(order: int) -> object:
            return designs.projective_plane(order, check=False)
        build = build_in_sage
    build(4)  # Sage imports more on first use
    if job == "verify":
        with open(argument, encoding="ascii") as file:
            blocks = [list(map(int, line.split())) for line in file]
    start = time.perf_counter()
    if not (check(blocks) if job == "verify" else build(int(argument)) is not None):
        sys.exit("the peer says that this is no plane")
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
