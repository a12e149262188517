"""Decks from photos. The rows on real captures need the folder FANO_CORPUS."""
import json
import os
import statistics
import subprocess
from pathlib import Path

from measure import BUILD, FANO, HERE, Peer, best, duration, row

CAPTURES = "webcam", "scan", "webcam-with-strays"


def lay_tables(folder: str, width: int) -> None:
    """Photographs a deck of our own less two cards. That needs Pillow, which the system's Python has."""
    code = f"from scenes import *; photograph(printed_cards({str(FANO)!r})[0][2:], {folder!r}, 0, {width})"
    subprocess.run(["/usr/bin/python3", "-B", "-c", code], check=True,
                   env={**os.environ, "PYTHONPATH": str(HERE.parent / "tools")})


def losses(corpus: Path, capture: str, runs: int, most_lost: int) -> list[int]:
    """The runs that were right, sure, and sure but wrong. The strays are lids, rules and cards of our own."""
    truth = json.loads((corpus / "webcam-with-strays.json").read_text())["cards"]
    strays = [corpus / "webcam-with-strays" / name for name, symbols in truth.items() if symbols is None]
    strays += sorted(Path("own").glob("*.png"))
    words = [corpus / f"{capture}.json", corpus / capture, str(runs), str(most_lost), *strays]
    done = subprocess.run([BUILD / "tests/fano_photo_losses", *words], check=True, stdout=subprocess.PIPE)
    return list(map(int, done.stdout.split()))


def reading(_: Peer) -> None:
    lay_tables("tables", 4000)
    [cost] = best(3, [FANO, "complete", "--photos", "tables"])
    row("five photos of 12 megapixels", duration(cost.seconds), "", cost.seconds, "s", most=5)
    if (BUILD / "web/fano.html").exists():
        timing = ["node", str(HERE.parent / "web/timing.js"), os.path.abspath("tables"), "lost"]
        runs = [json.loads(subprocess.check_output(timing)) for _ in range(3)]
        seconds, megabytes = (statistics.median(run[key] for run in runs) for key in ("missing", "megabytes"))
        row("the same on the page, until the missing cards show", duration(seconds), "", seconds, "s", most=15)
        row("the same, peak memory of the whole browser", "", "", megabytes, "MB", most=800)
    if "FANO_CORPUS" not in os.environ:
        return
    corpus = Path(os.environ["FANO_CORPUS"]) / "photos"
    for capture in CAPTURES:
        [cost] = best(3, [FANO, "complete", "--photos", str(corpus / capture)])
        row(f"55 cards, `{capture}`", duration(cost.seconds), "", cost.seconds, "s", most=3)
    os.mkdir("own")
    subprocess.run([FANO, "cards", "--only", "1-3", "--dpi", "120", "-qo", "own/card.png"], check=True)
    wrong = 0
    for most_lost, least in (10, 99), (25, 97):
        right, sure, sure_and_wrong = map(sum, zip(*(losses(corpus, capture, 167, most_lost) for capture in CAPTURES)))
        row(f"501 runs with strays, repeats and up to {most_lost} more cards lost", f"{right} right", f"{sure} sure",
            100 * right / 501, "% right", least=least)
        wrong += sure_and_wrong
    row("of all those, sure and wrong", "", "", wrong, "runs", most=0)
