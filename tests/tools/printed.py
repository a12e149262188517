"""Test pictures of one colour each, and what a page shows of them."""
import collections
import itertools
import math
import re
import struct
import zlib

from command import CommandTest

DPI = 100
PIXELS_A_MM = DPI / 25.4
COLOURS = [c for c in itertools.product((0, 100, 200), repeat=3) if len(set(c)) > 1]
# Scaling a bitmap rounds down, and so may take 1 off its colours, twice.
SYMBOL_OF = {bytes(max(value - less, 0) for value in colour): i for i, colour in enumerate(COLOURS)
             for less in range(3)}
WHITE = bytes((255, 255, 255))


def png(colour, inside, width=340, height=240, background=(0, 0, 0, 0)):
    """`inside` takes x and y from 0 to 1."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    pixel = {True: bytes((*colour, 255)), False: bytes(background)}
    rows = b"".join(b"\0" + b"".join(pixel[inside(x / width, y / height)] for x in range(width)) for y in range(height))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def svg(colour, shape, more=""):
    return ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 40 30">'
            f'{more}<path fill="rgb{colour}" d="{shape}"/></svg>')


def disc(x, y):
    return math.hypot(x - 0.5, y - 0.5) < 0.45


class Picture:
    def __init__(self, portable_pixmap):
        header = re.match(rb"P6\s(\d+) (\d+)\s255\s", portable_pixmap)
        self.width, self.height, self.pixels = int(header[1]), int(header[2]), portable_pixmap[header.end():]

    def at(self, x, y):
        start = 3 * (round(y) * self.width + round(x))
        return self.pixels[start:start + 3]

    def ink(self, x_mm, y_mm, reach_x=44, reach_y=44):
        """For each pixel of a test colour, by its place from that centre: its symbol."""
        x0, y0 = round(x_mm * PIXELS_A_MM), round(y_mm * PIXELS_A_MM)
        spans = [range(-int(reach * PIXELS_A_MM), int(reach * PIXELS_A_MM)) for reach in (reach_x, reach_y)]
        found = ((place, SYMBOL_OF.get(self.at(x0 + place[0], y0 + place[1]))) for place in itertools.product(*spans))
        return {place: symbol for place, symbol in found if symbol is not None}


class CardsTest(CommandTest):
    def make_pictures(self, count):
        shapes = (disc, lambda x, y: x < 0.25 or y < 0.3, lambda x, y: 0.35 < y < 0.55)
        for i, colour in enumerate(COLOURS[:count]):
            if i % 2:
                self.write(f"pictures/{i:02}.PNG", png(colour, shapes[i % 3]))
            else:
                path = ("M0 0H30L9 20Z", "M0 0H9V20H0Z", "M0 0H30V20H24V6H0Z")[i % 3]
                self.write(f"pictures/{i:02}.svg", svg(colour, path))

    def cards(self, *arguments, output="deck.pdf", **options):
        [deck] = self.rows("cards", *arguments, "-o", output, **options)
        return deck

    def refusal(self, *arguments, status=2):
        said = self.fano("cards", *arguments, "-o", "refused.pdf", status=status).said
        self.assertFalse((self.folder / "refused.pdf").exists())
        return said

    def page(self, number, file="deck.pdf"):
        return Picture(self.run_program("pdftoppm", "-r", DPI, "-f", number, "-l", number, file).stdout)

    def assert_apart(self, ink, gap_mm):
        reach = (gap_mm - 0.25) * PIXELS_A_MM
        near = [(x, y) for x in range(-int(reach), int(reach) + 1) for y in range(int(reach) + 1)
                if math.hypot(x, y) < reach]
        edge = [(x, y) for x, y in ink if any(place not in ink for place in ((x - 1, y), (x + 1, y), (x, y + 1)))]
        self.assertTrue(all(ink.get((x + dx, y + dy), ink[x, y]) == ink[x, y] for x, y in edge for dx, dy in near))

    def areas_on(self, card):
        return collections.Counter(self.page(card["page"]).ink(card["x_mm"], card["y_mm"]).values())
