"""The web page in headless Chromium, beside the command. Build it first, with `tools/setup --web`."""
import json
import os
import statistics
import subprocess

from measure import BUILD, FANO, HERE, Peer, duration, row, run_once


def medians(folder: str) -> dict[str, float]:
    """Of five fresh browsers, each followed by the command."""
    runs = []
    for _ in range(5):
        figures = json.loads(subprocess.check_output(["node", HERE.parent / "web/timing.js", os.path.abspath(folder)]))
        runs.append({**figures, "command": run_once([FANO, "cards", "--images", folder, "-qo", "deck.pdf"]).seconds})
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


def making(_: Peer) -> None:
    page = BUILD / "web/fano.html"
    if not page.exists():
        print("| the page is not built | | | | |")
        return
    row("the page, size", "", "", page.stat().st_size / 1e6, "MB", most=8)
    subprocess.run(["/usr/bin/python3", HERE / "photos.py", "page-art", "--clip-art"], check=True)
    art = medians("page-art")
    for key, job in (("opening", "opening"), ("change", "another shape"), ("adding", "adding 57 pictures")):
        row(f"the first three cards, after {job}", duration(art[key]), "", art[key], "s", most=1)
    row("57 pictures to a PDF", duration(art["pdf"]), f"`cards`: {duration(art['command'])}",
        art["pdf"] / art["command"], "× as long", most=3)
    subprocess.run(["/usr/bin/python3", HERE / "photos.py", "page-photos"], check=True)
    photos = medians("page-photos")
    row("57 photos of 12 megapixels to a PDF", duration(photos["pdf"]), f"`cards`: {duration(photos['command'])}",
        photos["pdf"], "s", most=30)
    row("the same, the first three cards", duration(photos["adding"]), "", photos["adding"], "s", most=2)
    row("the same, peak memory of the whole browser", "", "", photos["megabytes"], "MB", most=800)
    row("the same, size of the PDF", "", "", photos["bytes"] / 1e6, "MB", most=15)
    row("the same, the page's longest stall", "", "", 1000 * photos["stall"], "ms")
