"""Other planes, groups and classes. Rows on other people's designs need the folder FANO_CORPUS."""
import json
import os
import random
from pathlib import Path

from measure import FANO, Peer, best, duration, output, row


def shuffled_copies(source: Path, target: str, seed: int = 1) -> str:
    chance = random.Random(seed)
    with open(target, "w") as file:
        for line in output("convert", source, "--json").splitlines():
            blocks = json.loads(line)["blocks"]
            points = sorted({point for block in blocks for point in block})
            image = dict(zip(points, chance.sample(range(len(points)), len(points))))
            for block in chance.sample(blocks, len(blocks)):
                print(*sorted(image[point] for point in block), file=file)
            print(file=file)
    return target


def traces_on(file: str) -> list[str]:
    output("convert", file, "--format", "sparse6", "-o", "graphs.s6")
    return ["nauty-labelg", "-q", "-t", "graphs.s6"]


def group_of(file: str) -> list[str]:
    return [FANO, "analyze", file, "--only", "automorphisms"]


def constructing(peer: Peer) -> None:
    generate = [FANO, "generate", "projective", "121"]
    for name in ("hall", "hughes"):
        ours, field = best(15, [*generate, "--construction", name], generate)
        row(f"`generate projective 121 --construction {name}`", duration(ours.seconds),
            f"Desarguesian: {duration(field.seconds)}", ours.seconds / field.seconds, "× as long", most=3)
        output(*generate[1:], "--construction", name, "--shuffle", 1, "-o", "other.txt")
        [cost] = best(9, [FANO, "verify", "other.txt"])
        peer.compare("`verify` on that plane", cost.seconds, ["verify", "other.txt"], 40)


def classifying(_: Peer) -> None:
    output("generate", "projective", 32, "--construction", "knuth", "--shuffle", 1, "-o", "knuth.txt")
    [cost] = best(3, group_of("knuth.txt"))
    row("group of a semifield plane of order 32", duration(cost.seconds), "", cost.seconds, "s", most=1)
    for points, most in ((151, 1), (999, 60)):
        output("generate", "sts", points, "--shuffle", 1, "-o", "triples.txt")
        [cost] = best(3, group_of("triples.txt"))
        row(f"group of `sts {points}`", duration(cost.seconds), "", cost.seconds, "s", most=most)
    if "FANO_CORPUS" not in os.environ:
        return
    corpus = Path(os.environ["FANO_CORPUS"])
    johnson = shuffled_copies(corpus / "planes/order16/john.txt", "johnson.txt")
    [ours], [theirs] = best(9, group_of(johnson)), best(1, traces_on(johnson))
    row("group of the Johnson plane", duration(ours.seconds), f"Traces: {duration(theirs.seconds)}",
        theirs.seconds / ours.seconds, "× faster", 100)
    planes = sorted(corpus.glob("planes/order*/*"))
    slowest = max(best(2, group_of(shuffled_copies(plane, "plane.txt")))[0].seconds for plane in planes)
    row(f"the slowest group of {len(planes)} published planes", duration(slowest), "", slowest, "s", most=1)
    steiner = shuffled_copies(next(corpus.glob("designs/**/S2-4-28*")), "steiner.txt")
    ours, theirs = best(3, [FANO, "classify", steiner], traces_on(steiner))
    row("`classify`, 4466 designs S(2,4,28)", duration(ours.seconds),
        f"`nauty-labelg -t`: {duration(theirs.seconds)}", theirs.seconds / ours.seconds, "× faster", 10)
    copies = [shuffled_copies(plane, f"{plane.name}-{seed}", seed)
              for plane in sorted(corpus.glob("planes/order25/*")) for seed in (1, 2, 3)]
    [cost] = best(3, [FANO, "classify", *copies])
    row(f"`classify`, {len(copies)} planes of order 25, each thrice", duration(cost.seconds), "",
        len(copies) / cost.seconds, "a second", 10)
