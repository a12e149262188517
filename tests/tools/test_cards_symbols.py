"""Pictures, words, and the choice of a deck."""
import collections
import unittest

from command import faulty_pairs, lines, named_deck
from printed import COLOURS, WHITE, CardsTest, disc, png, svg

WORDS = ["R&D", "<b>", "ice cream", "Größe", "кошка", "6", "9"]


def symbols_of(deck):
    return [card["symbols"] for card in deck["placements"]]


class Pictures(CardsTest):
    def test_the_largest_deck_is_made_and_the_rest_is_named(self):
        self.make_pictures(15)
        self.write("pictures/.DS_Store", "x")
        self.write("pictures/notes.txt", "x")
        self.assertRegex(self.fano("cards", "--images", "pictures", "--only", 1, "-o", "deck.pdf").said,
                         "Left out: 13.PNG and 14.svg. --use-all takes all 15 and 6 built-in symbols, for 21 cards")
        deck = self.cards("--images", "pictures", "--per-card", 3, "--require", "14,owl")
        self.assertLess({"14", "owl"}, set().union(*symbols_of(deck)))
        self.assertRegex(self.refusal("--images", "pictures", "--per-card", 8), "need 57.* 15. .*--use-all.*13 cards")
        self.assert_has(self.cards("--images", "pictures", "--top-up", "--only", 1), symbols=57, left_out=[])
        self.assertIn("Bruck-Ryser", self.refusal("--per-card", 7, "--cards", 43, status=1))

    def test_a_white_background_is_empty_unless_it_is_kept(self):
        def small_disc(x, y):
            return disc(3 * x - 1, 3 * y - 1)
        areas = {}
        for name, background in (("clear", (0, 0, 0, 0)), ("white", (252, 250, 255, 255))):
            for i in range(7):
                self.write(f"{name}/{i}.png", png(COLOURS[i], small_disc, 360, 360, background))
        for folder, options in (("clear", ()), ("white", ()), ("white", ("--keep-white",))):
            card = self.cards("--images", folder, "--only", 1, *options)["placements"][0]
            areas[folder, options] = sum(self.areas_on(card).values())
        self.assertAlmostEqual(areas["white", ()] / areas["clear", ()], 1, delta=0.1)
        self.assertLess(areas["white", ("--keep-white",)], areas["clear", ()] / 5)

    def test_a_photo_is_cut_to_its_frame(self):
        for i in range(7):
            self.write(f"photos/{i}.png", png(COLOURS[i], lambda x, y: True))
        for frame, share in (("square", 1), ("rounded", 0.987), ("circle", 0.785)):
            card = self.cards("--images", "photos", "--photo-frame", frame, "--rotation", 0, "--only", 1)
            ink = self.page(1).ink(card["placements"][0]["x_mm"], card["placements"][0]["y_mm"])
            [(largest, _)] = collections.Counter(ink.values()).most_common(1)
            xs, ys = zip(*(place for place in ink if ink[place] == largest))
            box = (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)
            self.assertAlmostEqual(len(xs) / box, share, delta=0.012, msg=frame)

    def test_a_jpeg_is_embedded_once_at_300_dpi_and_a_cut_off_one_is_named(self):
        self.cards("--per-card", 3, "--backs")
        for i in range(7):
            photo = self.run_program("pdftoppm", "-jpeg", "-r", 200, "-f", 2, "-l", 2, "-x", 200, "-y", 200 + 40 * i,
                                     "-W", 1200, "-H", 900, "deck.pdf").stdout
            self.write(f"photos/{i}.jpg", photo)
        self.cards("--images", "photos")
        self.assertEqual(self.read("deck.pdf").count(b"/DCTDecode"), 7)
        least = {}
        for row in self.run_program("pdfimages", "-list", "deck.pdf").out.splitlines()[2:]:
            least[row.split()[10]] = min(least.get(row.split()[10], 9999), int(row.split()[12]))
        self.assertEqual([295 <= dpi <= 305 for dpi in least.values()], [True] * 7, least)
        self.write("photos/3.jpg", self.read("photos/3.jpg")[:9000])
        self.assertIn("3.jpg", self.refusal("--images", "photos"))

    def test_doubtful_pictures_get_warnings(self):
        self.make_pictures(7)
        self.write("pictures/01.PNG", png(COLOURS[3], disc, 680, 480))
        self.write("pictures/05.PNG", png(COLOURS[5], disc, 24, 24))
        self.write("outside.png", png(COLOURS[20], lambda x, y: True))
        link = '<image href="../outside.png" width="30" height="20"/>'
        self.write("pictures/00.svg", svg(COLOURS[0], "M0 0H9V20H0Z", link))
        deck = self.cards("--images", "pictures")
        self.assertRegex("\n".join(deck["warnings"]),
                         "^.*00.svg: .*outside.png.*\n.*01.PNG.*03.PNG. look alike.*\n.*05.PNG: .*blurred.*$")
        self.assertNotIn(20, self.areas_on(next(card for card in deck["placements"] if "00" in card["symbols"])))

    def test_every_broken_picture_is_named(self):
        self.make_pictures(7)
        self.write("pictures/00.svg", "<svg")
        self.write("pictures/01.PNG", self.read("pictures/01.PNG")[:100])
        self.write("pictures/02.svg", svg((0, 0, 0), ""))
        self.write("pictures/03.PNG", "not a picture")
        self.assertRegex(self.refusal("--images", "pictures"), "(?s)00.svg.*01.PNG.*02.svg.*blank.*03.PNG")


class Words(CardsTest):
    def test_words_print_as_typed(self):
        self.write("words.txt", "\r\n".join(WORDS).encode("utf-16"))
        self.assertEqual(set().union(*symbols_of(self.cards("--words", "words.txt", "--rotation", 0))), set(WORDS))
        text = self.run_program("pdftotext", "deck.pdf", "-").out
        self.assertEqual([text.count(word) for word in ("R&D", "<b>", "Größe", "кошка")], [3] * 4)

    def test_a_six_is_underlined_and_an_eight_is_not(self):
        for digit, parts in (("6", 2), ("8", 1)):
            self.cards("--deck", self.write("one.txt", digit + "\n"), "--rotation", 0, "--no-outline")
            page = self.page(1)
            inked = "".join(" #"[any(page.at(x, y) != WHITE for x in range(0, 400, 3))] for y in range(450))
            self.assertEqual(len(inked.split()), parts)

    def test_a_word_that_cannot_be_used_is_named_with_its_line(self):
        for word, message in (("a\U000f0000", "words.txt:1: no font .*install"), ("R&D", "words.txt:2: .*line 1 too")):
            self.assertRegex(self.refusal("--words", self.write("words.txt", "\n".join([word, *WORDS]))), message)

    def test_above_57_the_symbols_are_emoji(self):
        deck = self.cards("--per-card", 18, "--only", 1)
        self.assertEqual(deck["symbols"], 307)
        self.assertEqual([ord(symbol) > 0x2000 for symbol in symbols_of(deck)[0]], [True] * 18)

    def test_a_vocabulary_shows_each_symbol_both_ways(self):
        self.make_pictures(13)
        self.write("names.csv", "French\n;file;word\n" + "".join(f";{i:02};mot{chr(97 + i)};x\n" for i in range(13)))
        options = ("--images", "pictures", "--names", "names.csv", "--rotation", 0, "--vocabulary")
        deck = self.cards(*options, "mixed")
        as_words = collections.Counter(name for card in deck["placements"] for name in card["as_words"])
        self.assertEqual(list(as_words.values()), [2] * 13)
        self.assertEqual(self.run_program("pdftotext", "deck.pdf", "-").out.count("mot"), 26)
        card = deck["placements"][0]
        self.assertEqual(set(self.areas_on(card)), set(map(int, set(card["symbols"]) - set(card["as_words"]))))
        piles = self.cards(*options, "piles")["placements"]
        self.assertEqual([len(card["as_words"]) for card in piles], [0] * 7 + [4] * 6)
        self.write("pictures/IMG_4032.png", self.read("pictures/01.PNG"))
        self.assertIn("--names", self.refusal("--images", "pictures", "--require", "IMG_4032", "--vocabulary", "mixed"))


class Decks(CardsTest):
    def test_a_given_deck_takes_pictures_then_built_in_symbols_then_words(self):
        self.write("pictures/Maple_Leaf.png", png(COLOURS[0], disc))
        self.write("pictures/sun.png", png(COLOURS[1], lambda x, y: x < y))
        deck = self.cards("--deck", self.write("deck.csv", "maple leaf,sun,owl,zebra\n"), "--images", "pictures",
                          "--rotation", 0)
        self.assertEqual(set(self.areas_on(deck["placements"][0])), {0, 1})
        self.assertEqual(self.run_program("pdftotext", "deck.pdf", "-").out.split(), ["zebra"])

    def test_a_broken_deck_gets_the_diagnosis_and_no_cards(self):
        text = lines(named_deck(), ",").replace("maple", "mapel", 1)
        self.assertIn('is it "maple leaf"', self.refusal("--deck", self.write("deck.csv", text), status=1))

    def test_a_card_of_a_saved_deck_is_printed_again_the_same(self):
        options = ("--per-card", 4, "--separate", "--dpi", 60)
        self.cards(*options, "--save-deck", "saved.csv", output="first.png")
        self.cards(*options, "--deck", "saved.csv", "--only", 12, output="again.png")
        self.assertEqual(self.read("again.png"), self.read("first-12.png"))
        self.refusal("--deck", "saved.csv", "--save-deck", "saved.csv")

    def test_fewer_cards_keep_the_symbols_evenly_used(self):
        # The uses have a variance of 1.75 whichever cards are kept, so they cannot all be near their mean.
        self.cards("--per-card", 8, "--cards", 30, "--only", 1, "--save-deck", "saved.json")
        cards = self.blocks_in("saved.json")
        uses = collections.Counter(symbol for card in cards for symbol in card).values()
        self.assertEqual((len(cards), faulty_pairs(cards), len(uses)), (30, 0, 57))
        self.assertLessEqual(max(uses) - min(uses), 4)
        self.refusal("--per-card", 8, "--cards", 58, status=1)


if __name__ == "__main__":
    unittest.main()
