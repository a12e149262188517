"""Pairs, words that can be read, and the choice of symbols."""
import collections
import itertools
import math
import unittest

from command import QUICK
from printed import COLOURS, PIXELS_A_MM, CardsTest, disc, png
from test_typed_decks import workbook

SUMS = {"3×4": 12, "2×7": 14, "3×5": 15, "4×4": 16, "3×6": 18, "3×3": 9, "2×3": 6, "7×8": 56, "9×9": 81, "5×5": 25,
        "4×6": 24, "3×7": 21, "4×5": 20}
PUPILS = "Emma Noah Mia Ela Yusuf Ida Jo Ben Konstantin Lia Theo Charlotte Ole Zoë Hannah".split()
PALETTE = [bytes.fromhex(colour) for colour in "d7191c e66f00 1a8c35 0091a8 1747d1 7d2ab8 e0219a 000000".split()]
packs_many_cards = unittest.skipIf(QUICK, "packing takes minutes under the sanitizers")


def forms_shown(deck):
    """For each symbol, how often each of its forms is printed."""
    forms = collections.defaultdict(collections.Counter)
    for card in deck["placements"]:
        for symbol, form in zip(card["symbols"], card["shown"]):
            forms[symbol][form] += 1
    return forms


class Teaching(CardsTest):
    def sums(self):
        return self.write("sums.csv", "".join(f"{task};{answer}\n" for task, answer in SUMS.items()))

    def words_on(self, card):
        """For each upright word, found by the PDF's text: its colour, its line's height, and its ink."""
        page = self.page(card["page"])
        rows = self.run_program("pdftotext", "-tsv", "-r", 100, "-f", card["page"], "-l", card["page"], "deck.pdf", "-")
        boxes = {row[-1]: list(map(float, row[6:10])) for row in map(str.split, rows.out.splitlines()) if row[0] == "5"}
        words = {}
        for word in card["shown"]:
            x, y, width, height = boxes[word]
            band = itertools.product(range(int(x), int(x + width)), range(int(y + .4 * height), int(y + .7 * height)))
            ink = [place for place in band if page.at(*place) in PALETTE]
            [(colour, _)] = collections.Counter(page.at(*place) for place in ink).most_common(1)
            words[word] = (colour, height, ink)
        return words


class Pairs(Teaching):
    @packs_many_cards
    def test_as_many_matches_as_possible_are_between_different_forms(self):
        self.write("three.csv", "".join(f"{i}a;{i}b;{i}c\n" for i in range(31)))
        for file, spread in ((self.sums(), [2, 2]), ("three.csv", [2, 2, 2])):
            for forms in forms_shown(self.cards("--pairs", file)).values():
                self.assertEqual(list(forms.values()), spread)
        piles = self.cards("--pairs", "sums.csv", "--vocabulary", "piles")["placements"]
        self.assertEqual([sum("×" in form for form in card["shown"]) for card in piles], [4] * 7 + [0] * 6)

    @packs_many_cards
    def test_colour_does_not_give_a_pair_away(self):
        same = collections.Counter()
        for seed in range(3):
            deck = self.cards("--pairs", self.sums(), "--rotation", 0, "--separate", "--seed", seed)["placements"]
            colours = [[words[form][0] for form in card["shown"]] for card in deck for words in [self.words_on(card)]]
            self.assertEqual([len(set(card)) for card in colours], [4] * 13)
            coloured = [list(zip(card["symbols"], inks)) for card, inks in zip(deck, colours)]
            for left, right in itertools.combinations(coloured, 2):
                for (symbol, colour), (other, its_colour) in itertools.product(left, right):
                    same[symbol == other, colour == its_colour] += 1
        # Of 234 matches, chance gives 29 one colour, give or take 5.
        share = {is_match: same[is_match, True] / (same[is_match, True] + same[is_match, False]) for is_match in (0, 1)}
        self.assertAlmostEqual(share[1], share[0], delta=0.07)

    def test_a_list_as_it_is_saved_or_typed_gives_the_same_deck(self):
        self.cards("--pairs", self.sums(), "--only", 1, output="clean.pdf")
        for head, row, encoding in (
                ("Task,Answer\r\n", '"{}",{},\r\n', "utf-8-sig"), ("Times\n\n", "{}\t{}\n", "utf-16"),
                ("# sums\n", "{} = {}\n\n", "utf-8"), ("sep=;\n", ";{}; {}\r", "utf-8"), ("", "{} – {}\n", "utf-8"),
                ("#separator:tab\n", "{}\t{}\n", "utf-8"), ("", "{}: {}\n", "utf-8"), ("", "{} -> {}\n", "utf-8")):
            self.write("typed.txt", (head + "".join(row.format(*pair) for pair in SUMS.items())).encode(encoding))
            self.cards("--pairs", "typed.txt", "--only", 1)
            self.assertEqual(self.read("deck.pdf"), self.read("clean.pdf"), row)

    @packs_many_cards
    def test_a_doubtful_layout_is_pointed_out_and_can_be_settled(self):
        for head, row, is_refused, advice, options in (
                ("", "{0}/10 = 0,{0}\n", False, "--separator", ("--separator", "=")),
                ("", "{0}. {0}/10;0,{0}\n", False, "--label-column no", ("--label-column", "yes")),
                ("", "{0};{0}/10;0,{0}\n", True, "--label-column yes", ("--columns", "2-")),
                ("Zehntel;Komma\n", "{0}/10;0,{0}\n", True, "--header 1", ("--header", 1))):
            self.write("p.txt", head + "".join(map(row.format, range(1, 8))))
            said = self.refusal("--pairs", "p.txt") if is_refused else self.cards("--pairs", "p.txt")["warnings"][0]
            self.assertIn(advice, said)
            deck = self.cards("--pairs", "p.txt", *options)
            self.assertEqual((deck["warnings"], set(forms_shown(deck)["7/10"])), ([], {"7/10", "0,7"}))

    def test_a_refusal_tells_of_the_row_that_was_left_out(self):
        self.write("p.txt", "name;Name\n" + "".join(f"a{i};b{i}\n" for i in range(6)))
        self.assertRegex(self.refusal("--pairs", "p.txt"),
                         r'there are 6.*\nwarning: p.txt:1: "name" is taken for the row of headings')

    def test_a_workbook_is_a_list_and_its_columns_can_be_picked(self):
        rows = [(f"w{i}, x", str(i * i), f"m{i}") for i in range(7)]
        self.write("list.xlsx", workbook(rows))
        self.assertIn("--columns 2", self.refusal("--words", "list.xlsx"))
        self.assertEqual(set(forms_shown(self.cards("--words", "list.xlsx", "--columns", 2))), {row[0] for row in rows})
        shown = forms_shown(self.cards("--pairs", "list.xlsx", "--columns", "4,2"))
        self.assertEqual({name: set(forms) for name, forms in shown.items()}, {c: {a, c} for a, _, c in rows})

    def test_a_separator_may_be_given_by_its_name(self):
        self.write("p.txt", "".join(f"bar {i}|{i}\n" for i in range(7)))
        self.assertEqual(set(forms_shown(self.cards("--pairs", "p.txt", "--separator", "bar"))["bar 3"]),
                         {"bar 3", "3"})

    def test_a_form_is_a_word_a_picture_or_a_built_in_symbol(self):
        self.write("lesson/disc.png", png(COLOURS[0], disc))
        rows = "disc.png;Kreis\ncat;Katze\nowl;Eule\nsun;Sonne\nfish;Fisch\napple;Apfel\nhouse {word};Haus\n"
        deck = self.cards("--pairs", self.write("lesson/pairs.csv", rows), "--rotation", 0)
        self.assertEqual(set(self.run_program("pdftotext", "deck.pdf", "-").out.split()),
                         {"Kreis", "Katze", "Eule", "Sonne", "Fisch", "Apfel", "house", "Haus"})
        self.assertIn(0, self.areas_on(next(card for card in deck["placements"] if "disc.png" in card["shown"])))

    def test_a_row_that_would_spoil_the_game_is_named(self):
        for row, message in (("2×6;12", '"12" is on line 1 too'), ("8×8", "nothing to match"),
                             ("gone.png;x", "there is no picture"), ("a {zoom 99};b", "zoom")):
            self.write("bad.csv", self.read(self.sums()) + row.encode())
            self.assertRegex(self.refusal("--pairs", "bad.csv"), "bad.csv:14: .*" + message)

    def test_words_in_two_columns_point_to_pairs_and_decimals_do_not(self):
        self.assertIn("--pairs", self.refusal("--words", self.sums()))
        self.write("decimals.txt", "".join(f"0,{i}\n" for i in range(7)))
        self.assert_has(self.cards("--words", "decimals.txt", "--only", 1), warnings=[])


class Words(Teaching):
    @packs_many_cards
    def test_words_keep_a_distance_that_grows_with_their_type(self):
        self.write("class.txt", "\n".join(PUPILS[:13]))
        for card in self.cards("--words", "class.txt", "--rotation", 0, "--separate", "--gap", 0)["placements"]:
            for (_, height, ink), (_, its_height, its_ink) in itertools.combinations(self.words_on(card).values(), 2):
                ends = [[min(pixels), max(pixels), *pixels[::23]] for pixels in (ink, its_ink)]
                # A line of Andika is 1.6 times its size high, and a space is 0.27 times its size wide.
                space = 0.27 * (height + its_height) / 2 / 1.6
                self.assertGreater(min(itertools.starmap(math.dist, itertools.product(*ends))), 2 * space)

    def test_ink_colours_of_single_words_and_equal_sizes(self):
        self.write("class.txt", "\n".join(["Ida {green}", "Ela", "Ben", "Ole", "Lia", "Mia", "Zoe"]))
        options = ("--words", "class.txt", "--rotation", 0, "--separate", "--word-colours", "ela=blue")
        seen = collections.defaultdict(set)
        for card in self.cards(*options, "--size-range", 1)["placements"]:
            words = self.words_on(card)
            heights = [height for _, height, _ in words.values()]
            self.assertLess(max(heights) / min(heights), 1.25)
            for word, (colour, _, _) in words.items():
                seen[word].add(colour)
        self.assertEqual((seen["Ida"], seen["Ela"]), ({PALETTE[2]}, {PALETTE[4]}))
        self.cards("--pairs", self.sums(), "--ink", "black")
        pixels = self.page(1).pixels
        self.assertEqual((pixels[::3], min(pixels)), (pixels[2::3], 0))

    def test_an_upright_symbol_is_never_turned_and_a_typed_break_is_kept(self):
        self.write("words.txt", "\n".join([r"one\ntwo {upright}", "clock", *"ABCDE"]))
        self.cards("--words", "words.txt", "--upright", "clock", "--separate")
        text = self.run_program("pdftotext", "-raw", "deck.pdf", "-").out
        self.assertEqual((text.count("one\ntwo"), text.count("clock")), (3, 3))

    def test_vowelled_arabic_lines_do_not_touch(self):
        self.write("words.txt", "\n".join([r"بِسْمِ\nالسَّلَامُ", *"ABCDEF"]))
        self.cards("--words", "words.txt", "--deck", self.write("one.csv", '"بِسْمِ السَّلَامُ",\n'), "--rotation", 0,
                   "--separate", "--separator", ",")
        page = self.page(1)
        inked = "".join(" #"[min(page.pixels[3 * y * page.width:3 * (y + 1) * page.width]) < 200]
                        for y in range(page.height))
        self.assertIn(" " * round(PIXELS_A_MM), inked.strip())

    def test_type_that_is_too_small_to_read_gets_a_warning(self):
        self.write("words.txt", "\n".join(["Donaudampfschifffahrtsgesellschaftskapitän", *"ABCDEF"]))
        self.assertIn('6 pt for "Donau', self.cards("--words", "words.txt", "--size", 40)["warnings"][0])

    def test_a_font_is_used_or_refused(self):
        self.write("class.txt", "\n".join(PUPILS))
        self.cards("--words", "class.txt", "--font", "dejavu serif", "--only", 1)
        self.assertIn("DejaVuSerif", self.run_program("pdffonts", "deck.pdf").out)
        self.assertIn("no font called", self.refusal("--font", "No Such Font"))

    def test_captions_rules_and_legend_follow_the_language_and_the_kind_of_deck(self):
        self.cards("--per-card", 3, "--require", "cat", "--captions", "--language", "de", "--rules", "--rotation", 0)
        text = self.run_program("pdftotext", "deck.pdf", "-").out
        self.assertEqual((text.count("Katze"), text.count("Spielanleitung")), (3, 1))
        for options, rule in (((), "belong together"), (("--vocabulary", "piles"), "Two piles")):
            self.cards("--pairs", self.sums(), "--rules", "--only", 1, *options)
            self.assertIn(rule, " ".join(self.run_program("pdftotext", "deck.pdf", "-").out.split()))
        self.assertIn("de, en, es", self.refusal("--language", "xx"))


class Choice(Teaching):
    @packs_many_cards
    def test_use_all_makes_the_smallest_deck_with_every_symbol(self):
        self.write("class.txt", "\n".join(PUPILS))
        deck = self.cards("--words", "class.txt", "--use-all")
        self.assert_has(deck, cards=21, left_out=[])
        self.assertEqual(set(forms_shown(deck)), {*PUPILS, *deck["topped_up"]})
        self.assert_has(self.cards("--words", "class.txt", "--use-all", "--shared", 2), symbols=16, left_out=[])
        self.assertIn("13 of the 15", self.refusal("--words", "class.txt", "--use-all", "--per-card", 4))

    def test_translated_symbols_come_first_and_an_unknown_row_is_reported(self):
        known = {"cat", "owl", "sun", "fish", "apple", "house", "tree"}
        self.write("names.csv", "Bild;Wort\ndog;Hund\n" + "".join(f"{name};{name[::-1]}\n" for name in known))
        deck = self.cards("--names", "names.csv", "--vocabulary", "mixed", "--per-card", 3)
        self.assertEqual(set(forms_shown(deck)), known)
        self.assertEqual(deck["warnings"], ['names.csv: no picture or built-in symbol is called "dog" (line 2)',
                                            'names.csv: taken for a title or headings: "Bild"'])

    def test_subfolders_and_names_of_photos_are_pointed_out(self):
        (self.folder / "photos/summer").mkdir(parents=True)
        self.assertIn("only subfolders", self.refusal("--images", "photos"))
        deck = self.cards("--deck", self.write("deck.csv", "IMG_4032,oma.jpg,zebra\n"))
        self.assertRegex(deck["warnings"][-1], '"IMG_4032" or "oma.jpg";.*--images')


if __name__ == "__main__":
    unittest.main()
