"""Lays the cards of a printed deck on tables, and photographs them badly."""
import io
import json
import math
import random
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter


def printed_cards(fano, *options, shape="round"):
    """Each card of a deck as a picture that is clear around the card, and the card's symbols."""
    with tempfile.TemporaryDirectory() as folder:
        words = [fano, "cards", *map(str, options), "--dpi", "200", "--json", "-o", f"{folder}/card.png"]
        report = json.loads(subprocess.run(words, check=True, capture_output=True).stdout)
        pictures = [Image.open(path).convert("RGBA") for path in sorted(Path(folder).glob("card*.png"))]
    shape = options[options.index("--shape") + 1] if "--shape" in options else shape
    for picture in pictures:
        width, height = picture.size
        mask = Image.new("L", picture.size)
        pen = ImageDraw.Draw(mask)
        if shape == "round":
            pen.ellipse((0, 0, width - 1, height - 1), 255)
        elif shape == "hexagon":
            pen.regular_polygon((width / 2, height / 2, max(width, height) / 2), 6, 0 if width > height else 30, 255)
        else:
            pen.rounded_rectangle((0, 0, width - 1, height - 1), width // 20, 255)
        picture.putalpha(mask)
    return pictures, [card["symbols"] for card in report["placements"]]


def mottled(size, cells, low, high, chance):
    noise = Image.new("L", cells)
    noise.putdata([chance.randint(low, high) for _ in range(cells[0] * cells[1])])
    return noise.resize(size, Image.BICUBIC)


def photo_of(cards, seed, width=2000, columns=4, rows=3):
    """A JPEG file of the cards in rows on wood, at a slant, in uneven yellow light, blurred and noisy."""
    chance = random.Random(seed)
    size = width, width * 3 // 4
    grain = mottled(size, (12, 300), 150, 255, chance).convert("RGB")
    wood = chance.choice([(150, 100, 60), (70, 70, 80), (190, 150, 100)])
    table = ImageChops.multiply(grain, Image.new("RGB", size, wood))
    pitch = min(size[0] / (columns + 0.9), size[1] / (rows + 0.7))
    for place, card in enumerate(cards):
        box = card.getbbox()
        reach = max(card.size) if not card.getpixel((card.width // 12, card.height // 12))[3] else math.hypot(*box[2:])
        scale = 0.88 * pitch / reach
        card = card.resize((round(card.width * scale), round(card.height * scale)), Image.LANCZOS)
        card = card.rotate(chance.uniform(0, 360), Image.BICUBIC, expand=True)
        x = size[0] / 2 + (place % columns - (columns - 1) / 2 + chance.uniform(-0.04, 0.04)) * pitch
        y = size[1] / 2 + (place // columns - (rows - 1) / 2 + chance.uniform(-0.04, 0.04)) * pitch
        table.paste(card, (round(x - card.width / 2), round(y - card.height / 2)), card)
    # The far edge of the table is up to a quarter smaller than the near one.
    far, aside = chance.uniform(0.1, 0.25), chance.uniform(-0.05, 0.05)
    tilt, lean = far / size[1], aside / size[0]
    centre = 1 + tilt * size[1] / 2 + lean * size[0] / 2
    slant = (centre + lean * size[0] / 2, tilt * size[0] / 2, 0,
             lean * size[1] / 2, 1.1 * centre + tilt * size[1] / 2, 0)
    across = size[0] / 2 * centre - slant[0] * size[0] / 2 - slant[1] * size[1] / 2
    down = size[1] / 2 * centre - slant[3] * size[0] / 2 - slant[4] * size[1] / 2
    table = table.transform(size, Image.PERSPECTIVE, (*slant[:2], across, *slant[3:5], down, lean, tilt),
                            Image.BILINEAR, fillcolor=(40, 35, 30))
    lamp = Image.new("RGB", size, (255, chance.randint(230, 250), chance.randint(190, 240)))
    shade = mottled(size, (5, 4), 160, 245, chance).convert("RGB")
    table = ImageChops.multiply(ImageChops.multiply(table, lamp), shade)
    table = table.filter(ImageFilter.GaussianBlur(chance.uniform(0.6, 1.1) * width / 2000))
    noise = Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1])).point(lambda value: value // 24)
    file = io.BytesIO()
    ImageChops.add(table, noise, offset=-5).save(file, "JPEG", quality=80)
    return file.getvalue()


def photograph(cards, folder, seed=0, width=2000):
    """Writes photos of 12 cards each into the folder."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for first in range(0, len(cards), 12):
        Path(folder, f"table-{first // 12 + 1}.jpg").write_bytes(photo_of(cards[first:first + 12], seed + first, width))


def table_places(found):
    """For each card that the command found in such photos, its index among those that were laid."""
    def centre(card):
        return [sum(axis) / len(axis) for axis in zip(*card["outline"])]
    order = []
    for file in sorted({card["file"] for card in found}):
        downwards = sorted((card for card in found if card["file"] == file), key=lambda card: centre(card)[1])
        for first in range(0, len(downwards), 4):
            order += sorted(downwards[first:first + 4], key=centre)
    return [order.index(card) for card in found]
