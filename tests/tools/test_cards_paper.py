"""Cards on paper, read back from their pixels."""
import collections
import math
import struct
import unittest
from xml.etree import ElementTree

from command import faulty_pairs
from printed import COLOURS, PIXELS_A_MM, WHITE, CardsTest, png

SMALL = ("--per-card", 3)
# How far a point is inside the edge of each card, in mm.
SHAPES = {
    ("--size", 70): (70, 70, lambda x, y: 35 - math.hypot(x, y)),
    ("--shape", "square", "--size", "3in"): (76.2, 76.2, lambda x, y: 38.1 - max(abs(x), abs(y))),
    ("--size", "2.5x3.5in"): (63.5, 88.9, lambda x, y: min(31.75 - abs(x), 44.45 - abs(y))),
    ("--shape", "hexagon", "--size", "8cm"):
        (80, 69.282, lambda x, y: 34.641 - max(abs(y), 0.866 * abs(x) + abs(y) / 2)),
}


class Layout(CardsTest):
    def test_the_paper_holds_a_deck_whose_symbols_keep_apart(self):
        self.make_pictures(13)
        deck = self.cards("--images", "pictures")
        self.assert_has(deck, cards=13, symbols=13, card_mm=85, warnings=[])
        cards = []
        for card in deck["placements"]:
            ink = self.page(card["page"]).ink(card["x_mm"], card["y_mm"])
            areas = collections.Counter(ink.values())
            self.assertEqual(sorted(areas), sorted(map(int, card["symbols"])))
            self.assertGreater(max(areas.values()), 1.5 * min(areas.values()))
            self.assertLess(max(math.hypot(*place) for place in ink), 39.8 * PIXELS_A_MM)
            self.assert_apart(ink, 2)
            cards.append(list(areas))
        self.assertEqual(faulty_pairs(cards), 0)

    def test_each_shape_has_its_size_gap_and_rim(self):
        self.make_pictures(13)
        for options, (width, height, inside) in SHAPES.items():
            deck = self.cards("--images", "pictures", "--only", 1, "--gap", 3, "--rim", 5, *options)
            self.assert_has(deck, card_mm=width, card_height_mm=height)
            [card] = deck["placements"]
            page = self.page(1)
            ink = page.ink(card["x_mm"], card["y_mm"], width / 2 + 1, height / 2 + 1)
            self.assertAlmostEqual(min(inside(x / PIXELS_A_MM, y / PIXELS_A_MM) for x, y in ink), 5.3, delta=0.7)
            self.assert_apart(ink, 3)
            marked = [(x, y) for x in range(page.width // 2) for y in range(page.height // 2) if page.at(x, y) != WHITE]
            for along, size in zip(zip(*marked), (width, height)):
                self.assertAlmostEqual((max(along) - min(along)) / PIXELS_A_MM, size, delta=0.6)

    def test_rotation_0_keeps_bars_level(self):
        for i in range(7):
            self.write(f"bars/{i}.png", png(COLOURS[i], lambda x, y: 0.4 < y < 0.6))
        card = self.cards("--images", "bars", "--rotation", 0, "--only", 1)["placements"][0]
        ink = self.page(1).ink(card["x_mm"], card["y_mm"])
        for symbol in set(ink.values()):
            xs, ys = zip(*(place for place in ink if ink[place] == symbol))
            self.assertGreater(len(xs), 0.95 * (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1))

    def test_six_cards_fit_each_paper_inside_its_margins(self):
        for paper, width, height in (("a4", 210, 297), ("Letter", 215.9, 279.4)):
            deck = self.cards(*SMALL, "--paper", paper)
            self.assertEqual([card["page"] for card in deck["placements"]], [1] * 6 + [2])
            self.assertRegex(self.run_program("pdfinfo", "deck.pdf").out, rf"(?is)Pages: +2.*\({paper}\)")
            for card in deck["placements"]:
                self.assertTrue(47.5 <= card["x_mm"] <= width - 47.5 and 47.5 <= card["y_mm"] <= height - 47.5)
        self.assertIn("Letter", self.shell('LC_ALL=en_US.UTF-8 "$FANO" cards --per-card 3 -o deck.pdf').said)

    def test_what_cannot_be_printed_is_refused(self):
        for arguments in ("--paper a9", "--size 300", "--size 0", "--size 3parsecs", "--shape round --size 60x90",
                          "--rim 40", "--gap -1", "--bleed nan", "--pixels 100x100", "--only 99", "--per-card 1"):
            self.refusal(*arguments.split())
        self.fano("cards", "-o", "deck.txt", status=2)


class Backs(CardsTest):
    def test_each_back_lies_behind_its_front(self):
        self.write("back.png", png(COLOURS[0], lambda x, y: abs(x - 0.5) < 0.04 and 0.42 < y < 0.5, 400, 400))
        for edge, offset in (("long", (0, 0)), ("short", (0, 0)), ("long", (-2, 1.5))):
            deck = self.cards(*SMALL, "--back-image", "back.png", "--duplex", edge, "--back-offset=%g,%g" % offset)
            self.assertEqual([card["page"] for card in deck["placements"]], [1] * 6 + [3])
            for card in deck["placements"][4:]:
                x, y = (210 - card["x_mm"], card["y_mm"]) if edge == "long" else (card["x_mm"], 297 - card["y_mm"])
                xs, ys = zip(*self.page(card["page"] + 1).ink(x + offset[0], y + offset[1], 12, 12))
                # The mark stands on the picture's centre, and a sheet that tumbles has it upside down.
                self.assertLessEqual(abs(min(xs) + max(xs)), 3)
                self.assertLessEqual(abs(max(ys) if edge == "long" else min(ys)), 2)

    def test_the_built_in_back_runs_past_the_edge(self):
        card = self.cards(*SMALL, "--backs", "--only", 1)["placements"][0]
        page = self.page(2)
        row = [page.at((210 - card["x_mm"] + mm) * PIXELS_A_MM, (card["y_mm"] + 4) * PIXELS_A_MM) for mm in (-46, 46)]
        self.assertNotIn(WHITE, row)

    def test_legend_and_rules_keep_the_sheets_whole(self):
        self.write("rules.txt", "Spielregeln\nFinde <b> & rufe!\n")
        self.assertEqual(self.cards(*SMALL, "--backs", "--rules")["pages"], 6)
        deck = self.cards(*SMALL, "--backs", "--legend", "--rules-text", "rules.txt")
        self.assertEqual(deck["pages"], 6)
        text = self.run_program("pdftotext", "-f", 5, "deck.pdf", "-").out
        for expected in ("Finde <b> & rufe!", deck["placements"][0]["symbols"][0].replace("ice-", "ice ")):
            self.assertIn(expected, text)
        self.assert_has(self.cards("--test-page"), pages=2, cards=0)

    def test_the_test_page_is_in_the_language_of_the_cards(self):
        for language, expected in (("en", "Print both sides"), ("de", "Beide Seiten"), ("es", "Imprime"),
                                   ("fr", "Imprimez"), ("id", "Cetak"), ("it", "Stampa"), ("nl", "Druk"),
                                   ("pt", "Imprima")):
            self.cards("--test-page", "--language", language, "--back-offset", "1.5,2")
            text = self.run_program("pdftotext", "deck.pdf", "-").out
            for part in (expected, "X,Y", "1.5,2"):
                self.assertIn(part, text)


class Files(CardsTest):
    def test_svg_sheets_have_a_cut_layer_and_stay_vector(self):
        deck = self.cards(*SMALL, "--shape", "square", output="deck.svg")
        self.assertEqual(deck["files"], ["deck-01.svg", "deck-02.svg"])
        root = ElementTree.fromstring(self.read("deck-01.svg"))
        self.assertEqual([layer.get("id") for layer in root.iterfind("{*}g")], ["print", "cut"])
        self.assertIsNone(root.find(".//{*}image"))
        for cut, card in zip(root.iterfind("{*}g[@id='cut']/{*}path"), deck["placements"][:6], strict=True):
            xs = [float(corner.split(",")[0]) for corner in cut.get("d").split()[1:-1]]
            self.assertEqual((min(xs), max(xs)), (card["x_mm"] - 40, card["x_mm"] + 40))

    def test_a_png_for_each_card_has_the_size_asked_for(self):
        deck = self.cards(*SMALL, "--size", "2.5x3.5in", "--pixels", "825x1125", "--backs", output="c.png")
        self.assertEqual(deck["files"], [f"c-0{i}.png" for i in range(1, 8)] + ["c-back.png"])
        for file in deck["files"]:
            self.assertEqual(struct.unpack(">II", self.read(file)[16:24]), (825, 1125))

    def test_threads_change_no_byte(self):
        self.write("words.txt", "owl\n🐶\n")
        self.make_pictures(2)
        mixed = ("--images", "pictures", "--words", "words.txt", "--top-up", *SMALL, "--only", "1-4")
        for ending in ("pdf", "svg"):
            for name, options in (("a", ("--threads", 1)), ("b", ("--threads", 3)), ("c", ("--seed", 1))):
                self.cards(*mixed, *options, output=f"{name}.{ending}")
            self.assertEqual(self.read(f"a.{ending}"), self.read(f"b.{ending}"))
            self.assertNotEqual(self.read(f"a.{ending}"), self.read(f"c.{ending}"))

    def test_built_in_symbols_stay_vector(self):
        self.cards(*SMALL, "--backs", "--crop-marks")
        self.assertEqual(len(self.run_program("pdfimages", "-list", "deck.pdf").out.splitlines()), 2)


if __name__ == "__main__":
    unittest.main()
