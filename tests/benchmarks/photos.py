"""photos.py FOLDER: write 57 stand-ins for a phone's photos, with detail at every scale.

Needs Pillow (Debian: python3-pil).
"""
import importlib
import random
import sys
from pathlib import Path

Image = importlib.import_module("PIL.Image")
SIZE = (4000, 3000)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir()
    chance = random.Random(1)
    layers = [Image.frombytes("RGB", (4 * n, 3 * n), chance.randbytes(36 * n * n)).resize(SIZE, Image.BILINEAR)
              for n in (10, 100, 500)]
    grain = Image.blend(Image.blend(layers[0], layers[1], 0.5), layers[2], 0.3)
    for index in range(57):
        scene = Image.frombytes("RGB", (4, 3), chance.randbytes(36)).resize(SIZE, Image.BILINEAR)
        Image.blend(scene, grain, 0.5).save(folder / f"IMG_{index:04}.jpg", quality=90)


if __name__ == "__main__":
    main()
