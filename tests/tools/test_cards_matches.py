"""No two symbols of a deck are printed alike, and the options that choose them do what they say."""
import collections
import random
import re
import unicodedata
import unittest

from PIL import Image

from command import QUICK, ROOT
from printed import CardsTest

LANGUAGES = {file.stem: dict(re.findall("^([a-z-]+): (.*)", file.read_text().split("\n\n")[1], re.MULTILINE))
             for file in sorted((ROOT / "data/languages").glob("*.txt"))}
DRAWINGS = sorted(file.stem for file in (ROOT / "data/symbols").glob("*.svg"))
ARTICLES = {"en": "the ", "de": "die ", "es": "el ", "fr": "l’", "id": "", "it": "un ", "nl": "de ", "pt": "a "}
EMOJI = {"banana": "🍌", "cat": "🐈", "sun": "☀️", "heart": "❤️", "plane": "✈️", "tree": "🌳", "star": "⭐"}
FIVE = "one\ntwo\nthree\nfour\nfive\n"


def name_of(drawing, language):
    return LANGUAGES[language].get(drawing, drawing)


def as_seen(text):
    return "".join(letter for letter in unicodedata.normalize("NFC", text) if unicodedata.category(letter) != "Cf")


def flag(*colours, width=3):
    stripes = "".join(f'<rect x="{i * width / 3}" width="{width / 3}" height="2" fill="{colour}"/>'
                      for i, colour in enumerate(colours))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 2">{stripes}</svg>'


class Matches(CardsTest):
    def words(self, text):
        return "--words", self.write("w.txt", text)

    def test_no_mix_of_lists_fillers_and_languages_shows_one_thing_twice(self):
        chance = random.Random(25)
        outcomes = collections.Counter()
        for _ in range(6 if QUICK else 60):
            things = chance.sample(DRAWINGS, chance.randint(2, 14))

            def spelling(thing):
                language = chance.choice(list(LANGUAGES))
                name = name_of(thing, language)
                return chance.choice([name, name.upper(), ARTICLES[language] + name, EMOJI.get(thing, name)])
            is_pairs = chance.random() < 0.5
            rows = [[spelling(thing), f"no. {i}"][:1 + is_pairs] for i, thing in enumerate(things)]
            has_repeat = chance.random() < 0.2
            if has_repeat:
                rows.append([rows[0][0] + chance.choice(["", "\u2060", "\u200d", "\u00ad"]), "more"][:1 + is_pairs])
            self.write("list.txt", "".join("\t".join(f"{cell} {{word}}" for cell in row) + "\n" for row in rows))
            options = ["--pairs" if is_pairs else "--words", "list.txt", "--language", chance.choice(list(LANGUAGES)),
                       *chance.choice([["--use-all"], ["--top-up", "--per-card", 5], ["--top-up"]]), "--size", 120,
                       *chance.choice([[], ["--captions"], ["--vocabulary", "mixed"], ["--vocabulary", "piles"]])]
            outcomes[has_repeat] += 1
            with self.subTest(rows=rows, options=options):
                if has_repeat:
                    self.assertIn("must differ", self.refusal(*options))
                    continue
                deck = self.cards(*options)
                self.assertFalse(set(deck["topped_up"]) & {*things, *(EMOJI.get(thing) for thing in things)})
                forms = {(symbol, as_seen(shown)) for card in deck["placements"]
                         for symbol, shown in zip(card["symbols"], card["shown"])}
                self.assertEqual(len(forms), len({shown for _, shown in forms}))
        self.assertTrue(QUICK or min(outcomes[True], outcomes[False]) > 5)

    def test_emoji_that_fill_a_large_deck_avoid_the_words_and_emoji_of_their_things(self):
        deck = self.cards(*self.words("der Hund\nles lions\npera\n🐈\n🐴\nthe keys\n"), "--top-up", "--per-card", 18,
                          "--only", 1)
        self.assertEqual(len(deck["topped_up"]), 307 - 6)
        self.assertFalse(set(deck["topped_up"]) & set("🐶🦁🍐🐱🐴🔑"))

    def test_no_name_of_a_drawing_is_part_of_another_in_any_language(self):
        for language in LANGUAGES:
            names = [f" {name_of(drawing, language).lower()} " for drawing in DRAWINGS]
            self.assertEqual([name for name in names if sum(name in other for other in names) > 1], [], language)

    def test_all_clashes_are_listed_at_once_with_advice(self):
        table = [(a, b) for a in range(2, 7) for b in range(2, 7)]
        said = self.refusal("--pairs", self.write("t.csv", "".join(f"{a}×{b};{a * b}\n" for a, b in table)))
        counts = collections.Counter(a * b for a, b in table)
        self.assertEqual(sorted(map(int, re.findall(r'"(\d+)" is on line', said))),
                         sorted(product for product in counts if counts[product] > 1))
        self.assertIn("Merge the rows", said)
        self.assertRegex(self.refusal(*self.words("Emma\nBen\nEmma\nBen\n" + FIVE)), "(?s)w.txt:3.*w.txt:4.*initial")

    def test_equal_captions_are_refused_only_where_they_are_printed(self):
        self.make_pictures(7)
        options = ("--images", "pictures", "--names", self.write("n.csv", "00;Oma\n01;Oma\n"))
        self.cards(*options, "--save-project", "p.fano")
        self.assertIn('n.csv:2: "Oma" is on line 1 too', self.refusal(*options, "--captions"))
        self.assertIn('"Oma"', self.refusal("--project", "p.fano", "--captions"))

    def test_texts_that_look_alike_get_a_warning_and_others_none(self):
        for pair in (("Emma", "EMMA"), ("A", "А"), ("Мама", "МАМА"), ("3x4", "3 × 4"), ("🇮🇪", "🇨🇮"), ("Maß", "MASS")):
            self.assertEqual(self.cards(*self.words(FIVE + "\n".join(pair)))["warnings"],
                             ['"{}" and "{}" look alike, so some cards will seem to match twice'.format(*pair)])
        wales, scotland = ("🏴" + "".join(chr(0xe0000 + ord(letter)) for letter in code) + "\U000e007f"
                           for code in ("gbwls", "gbsct"))
        for pair in (("-3", "3"), ("2²", "22"), ("côte", "côté"), ("🕐", "🕒"), (wales, scotland)):
            self.assertEqual(self.cards(*self.words(FIVE + "\n".join(pair)))["warnings"], [])

    def test_a_drawing_that_was_asked_for_beside_its_name_gets_a_warning(self):
        [warning] = self.cards(*self.words(FIVE + "la banane"), "--require", "banana")["warnings"]
        self.assertIn('"la banane" and the drawing "banana"', warning)

    def test_flags_are_compared_at_every_angle(self):
        self.write("f/ireland.svg", flag("#169b62", "#fff", "#ff883e", width=4))
        self.write("f/ivory.svg", flag("#f77f00", "#fff", "#009e60"))
        self.write("f/france.svg", flag("#002395", "#fff", "#ed2939"))
        self.write("f/belgium.svg", flag("#000", "#fdda24", "#ef3340"))
        [warning] = self.cards("--images", "f", "--use-all")["warnings"]
        self.assertIn('"ireland.svg" and "ivory.svg"', warning)


class Options(CardsTest):
    def pupils(self, count):
        return "--words", self.write("class.txt", "".join(f"Pupil{i}\n" for i in range(count)))

    def test_a_card_of_another_deck_is_not_printed_as_a_lost_one(self):
        self.cards("--per-card", 4, "--save-project", "p.fano")
        for options in (["--top-up"], ["--per-card", 3], ["--cards", 9], ["--shared", 2], self.pupils(2)):
            self.assertIn("new deck", self.refusal("--project", "p.fano", "--only", 3, *options))

    def test_a_project_remembers_to_use_all_and_which_symbols_only_fill_it(self):
        first = self.cards(*self.pupils(10), "--use-all", "--save-project", "p.fano")
        self.assert_has(self.cards("--project", "p.fano"), placements=first["placements"], topped_up=first["topped_up"])
        more = self.write("more.txt", "Ann\nBob\n")
        deck = self.cards("--project", "p.fano", "--words", more)
        self.assertEqual((deck["cards"], len(deck["topped_up"]), deck["left_out"]), (13, 1, []))

    def test_all_are_used_within_a_limit_and_cards_stay_as_small_as_they_can(self):
        for options in (["--symbols", 28], ["--symbols", 30], ["--cards", 10]):
            deck = self.cards(*self.pupils(28), "--use-all", *options)
            self.assertEqual(len({name for card in deck["placements"] for name in card["symbols"] if "Pupil" in name}),
                             28)
        self.assertIn("room for", self.refusal(*self.pupils(28), "--use-all", "--symbols", 25))
        self.assert_has(self.cards(*self.pupils(28), "--top-up", "--cards", 30), cards=30, per_card=6)

    def test_two_piles_print_every_word(self):
        for per_card, seed in ((size, seed) for size in (3, 4, 5) for seed in range(1 if QUICK else 4)):
            deck = self.cards("--per-card", per_card, "--vocabulary", "piles", "--seed", seed)
            self.assertEqual(len({word for card in deck["placements"] for word in card["as_words"]}), deck["symbols"])
            # No split of the smallest deck shows every symbol both ways.
            self.assertEqual(["the picture" in warning for warning in deck["warnings"]], [True] * (per_card == 3))

    def test_one_length_in_pixels_gives_the_other(self):
        for pixels in ("825", "x1125"):
            self.cards("--per-card", 3, "--only", 1, "--size", "2.5x3.5in", "--pixels", pixels, output="c.png")
            with Image.open(self.folder / "c.png") as card:
                self.assertEqual(card.size, (825, 1125))

    def test_a_legend_is_in_the_order_of_a_dictionary(self):
        for language, names in (("fr", ["cochon", "cœur", "coffre", "écran", "éléphant", "Emma", "zèbre"]),
                                ("es", ["2", "10", "árbol", "nube", "nuez", "ñandú", "oso"])):
            self.make_pictures(7)
            self.write("n.csv", "".join(f"0{i};{name}\n" for i, name in enumerate(reversed(names))))
            self.cards("--images", "pictures", "--names", "n.csv", "--legend", "--language", language, "--only", 1)
            printed = self.run_program("pdftotext", "-raw", "-f", 2, "deck.pdf", "-").out.split()
            self.assertEqual([word for word in printed if word in names], names)

    def test_a_title_that_is_not_text_is_refused(self):
        said = self.shell(r""" "$FANO" cards --per-card 3 --title $'F\xfcr Oma' -o d.pdf""", status=2).said
        self.assertIn("not UTF-8", said)


if __name__ == "__main__":
    unittest.main()
