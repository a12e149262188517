"""Printed decks, read back from their pixels."""
import collections
import itertools
import math
import re
import struct
import unittest
import zlib

from command import CommandTest, faulty_pairs

DPI = 100
PIXELS_A_MM = DPI / 25.4
COLOURS = [c for c in itertools.product((0, 100, 200), repeat=3) if len(set(c)) > 1]


def png(colour, inside):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    rows = b"".join(b"\0" + b"".join(bytes((*colour, 255 * inside(x, y))) for x in range(120)) for y in range(90))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 120, 90, 8, 6, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def svg(colour, shape):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 40 30"><path fill="rgb{colour}" d="{shape}"/></svg>'


class Cards(CommandTest):
    def make_pictures(self, count):
        shapes = (lambda x, y: math.hypot(x - 60, y - 45) < 40, lambda x, y: x < 30 or y < 25, lambda x, y: 30 < y < 50)
        for i, colour in enumerate(COLOURS[:count]):
            if i % 2:
                self.write(f"pictures/{i:02}.PNG", png(colour, shapes[i % 3]))
            else:
                path = ("M0 0H30L9 20Z", "M0 0H9V20H0Z", "M0 0H30V20H24V6H0Z")[i % 3]
                self.write(f"pictures/{i:02}.svg", svg(colour, path))

    def page(self, number):
        picture = self.run_program("pdftoppm", "-r", DPI, "-f", number, "-l", number, "deck.pdf").stdout
        header = re.match(rb"P6\s(\d+) \d+\s255\s", picture)
        return int(header[1]), picture[header.end():]

    def ink_of(self, card):
        """For each pixel of a test colour within a card's square: its symbol."""
        width, pixels = self.page(card["page"])
        x0, y0, reach = round(card["x_mm"] * PIXELS_A_MM), round(card["y_mm"] * PIXELS_A_MM), int(44 * PIXELS_A_MM)
        symbol_of = {bytes(colour): i for i, colour in enumerate(COLOURS)}
        ink = {}
        for dx, dy in itertools.product(range(-reach, reach), repeat=2):
            at = 3 * ((y0 + dy) * width + x0 + dx)
            if pixels[at:at + 3] in symbol_of:
                ink[dx, dy] = symbol_of[pixels[at:at + 3]]
        return ink

    def test_the_paper_holds_a_deck_whose_symbols_keep_apart(self):
        self.make_pictures(15)
        self.write("pictures/.DS_Store", "x")
        self.write("pictures/notes.txt", "x")
        [deck] = self.rows("cards", "--images", "pictures", "--per-card", 4, "-o", "deck.pdf")
        self.assert_has(deck, cards=13, symbols=13, card_mm=85, left_out=["13.PNG", "14.svg"])
        cards = []
        near = [(x, y) for x in range(-7, 8) for y in range(8) if math.hypot(x, y) < 1.8 * PIXELS_A_MM]
        for card in deck["placements"]:
            ink = self.ink_of(card)
            areas = collections.Counter(ink.values())
            self.assertEqual(sorted(areas), sorted(map(int, card["symbols"])))
            self.assertGreater(max(areas.values()), 2 * min(areas.values()))
            self.assertLess(max(math.hypot(*place) for place in ink), 39.8 * PIXELS_A_MM)
            edge = [(x, y) for x, y in ink if any(place not in ink for place in ((x - 1, y), (x + 1, y), (x, y + 1)))]
            self.assertTrue(all(ink.get((x + dx, y + dy), ink[x, y]) == ink[x, y] for x, y in edge for dx, dy in near))
            cards.append(list(areas))
        self.assertEqual(faulty_pairs(cards), 0)

    def test_six_cards_fit_each_paper_inside_its_margins(self):
        for paper, width, height in (("a4", 210, 297), ("Letter", 215.9, 279.4)):
            [deck] = self.rows("cards", "--per-card", 3, "--paper", paper, "-o", "deck.pdf")
            self.assertEqual([card["page"] for card in deck["placements"]], [1] * 6 + [2])
            self.assertRegex(self.run_program("pdfinfo", "deck.pdf").out, rf"(?is)Pages: +2.*\({paper}\)")
            for card in deck["placements"]:
                self.assertTrue(47.5 <= card["x_mm"] <= width - 47.5 and 47.5 <= card["y_mm"] <= height - 47.5)
        self.assertIn("Letter", self.shell('LC_ALL=en_US.UTF-8 "$FANO" cards --per-card 3 -o deck.pdf').said)

    def test_built_in_symbols_stay_vector_and_threads_change_no_byte(self):
        for name, options in (("a", ("--threads", 1)), ("b", ("--threads", 3)), ("c", ("--seed", 1))):
            self.fano("cards", "--per-card", 4, *options, "-o", f"{name}.pdf")
        self.assertEqual(self.read("a.pdf"), self.read("b.pdf"))
        self.assertNotEqual(self.read("a.pdf"), self.read("c.pdf"))
        self.assertEqual(len(self.run_program("pdfimages", "-list", "a.pdf").out.splitlines()), 2)

    def test_photos_are_embedded_once_and_a_cut_off_one_is_named(self):
        self.fano("cards", "--per-card", 3, "-o", "deck.pdf")
        for i in range(7):
            photo = self.run_program("pdftoppm", "-jpeg", "-r", 70 + i, "-l", 1, "deck.pdf").stdout
            self.write(f"photos/{i}.jpg", photo)
        self.fano("cards", "--images", "photos", "--per-card", 3, "-o", "photos.pdf")
        self.assertEqual(self.read("photos.pdf").count(b"/DCTDecode"), 7)
        self.write("photos/3.jpg", self.read("photos/3.jpg")[:9000])
        self.assertIn("3.jpg", self.fano("cards", "--images", "photos", "--per-card", 3, "-o", "x.pdf", status=2).said)

    def test_every_broken_picture_is_named_and_nothing_is_written(self):
        self.make_pictures(7)
        self.write("pictures/00.svg", "<svg")
        self.write("pictures/01.PNG", self.read("pictures/01.PNG")[:100])
        self.write("pictures/02.svg", svg((0, 0, 0), ""))
        self.write("pictures/03.PNG", "not a picture")
        done = self.fano("cards", "--images", "pictures", "--per-card", 3, "-o", "deck.pdf", status=2)
        self.assertRegex(done.said, "(?s)00.svg.*01.PNG.*02.svg.*blank.*03.PNG")
        self.assertFalse((self.folder / "deck.pdf").exists())

    def test_too_few_pictures_and_impossible_decks_say_what_would_work(self):
        self.make_pictures(15)
        self.assertRegex(self.fano("cards", "--images", "pictures", "--per-card", 8, "-o", "a.pdf", status=2).said,
                         "need 57.* 15 .*13 cards with --per-card 4")
        self.assertIn("6 or 8", self.fano("cards", "--per-card", 7, "-o", "a.pdf", status=1).said)
        for arguments in ("", "-o a.txt", "--per-card 2 -o a.pdf", "--images nowhere -o a.pdf", "--paper a9 -o a.pdf"):
            self.fano("cards", *arguments.split(), status=2)


if __name__ == "__main__":
    unittest.main()
