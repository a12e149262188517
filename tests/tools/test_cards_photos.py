"""Our own decks are printed, laid on tables and photographed, and `complete --photos` reads them back."""
import collections
import io
import json
import re
import shutil
import subprocess
import unittest

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from command import FANO, QUICK
from printed import CardsTest
from scenes import photo_of, photograph, printed_cards, table_places

NAMES = """Ada Ben Cem Dora Emil Fay Gus Hana Igor Juno Kai Lena Mona Noah Olga Pablo Quinn Rosa Sami Tariq Uma Vera Wim
Xenia Yusuf Zoe Amelie Bruno Chloe Daniel Elif Felix Greta Hugo Isabel Jonas Karim Lucia Mateo Nadia Oscar Priya Rafael
Sofia Theo Ulrich Viktor Wanda Yara Zeynep Anton Bianca Carlos Diana Erik Fatima Mia""".split()


def by_places(cards, missing):
    """The missing cards and the others, with each symbol as the places of the cards that it is on."""
    places = collections.defaultdict(list)
    for place, symbols in sorted(cards.items()):
        for symbol in symbols:
            places[symbol].append(place)
    return [sorted(sorted(places[symbol] for symbol in card) for card in some) for some in (cards.values(), missing)]


class Photos(CardsTest):
    def setUp(self):
        super().setUp()
        self.table = self.folder / "table"
        self.table.mkdir()

    def complete(self, *words, status=0):
        done = subprocess.run([FANO, "complete", "--photos", self.table, "--json", *words],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, re.sub(r".outline.:[^}]*", "", done.stdout) + done.stderr)
        return json.loads(done.stdout) if done.stdout else done.stderr

    def words(self, per_card):
        return "--words", self.folder / self.write("names.txt", "\n".join(NAMES[:per_card * per_card - per_card + 1]))

    def add_photo(self, name, cards, seed=1):
        (self.table / name).write_bytes(photo_of(cards, seed))

    def verdicts(self, answer):
        return sorted(card["verdict"] for card in answer["rejected"])

    def test_each_kind_of_deck_is_read_as_it_was_printed(self):
        decks = [("--per-card", 4, "--shape", "square"), self.words(4)]
        if not QUICK:
            decks += [("--per-card", each) for each in (3, 4, 6, 8, 10)]
            decks += [("--per-card", 6, "--shape", shape) for shape in ("hexagon", "rectangle")]
        for options in decks:
            with self.subTest(options):
                self.assert_read(options)
        for each, ink in [] if QUICK else [(6, "black"), (8, "colours")]:
            with self.subTest((each, ink)):
                self.assert_read((*self.words(each), "--ink", ink))

    def assert_read(self, options):
        shutil.rmtree(self.table)
        pictures, cards = printed_cards(FANO, *options)
        photograph(pictures[2:], self.table, seed=len(cards))
        answer = self.complete()
        self.assertEqual(answer["rejected"], [])
        read = dict(zip(table_places(answer["photographed"]), (card["symbols"] for card in answer["photographed"])))
        self.assertEqual(by_places(read, answer["missing"]), by_places(dict(enumerate(cards[2:])), cards[:2]))

    def test_the_reprinted_cards_complete_the_deck(self):
        pictures, _ = printed_cards(FANO, "--per-card", 4, "--shape", "hexagon")
        photograph(pictures[2:], self.table)
        project = self.table.parent / "lost.fano"
        self.complete("--save-project", project)
        new, _ = printed_cards(FANO, "--project", project, shape="hexagon")
        self.assertEqual(len(new), 2)
        self.add_photo("new.jpg", new)
        answer = self.complete()
        self.assertEqual((len(answer["photographed"]), answer["missing"]), (13, []))

    def test_no_stray_passes_for_a_lost_card(self):
        pictures, cards = printed_cards(FANO, "--per-card", 6)
        photograph(pictures[2:], self.table)
        others, _ = printed_cards(FANO, *self.words(6))
        # The same drawings, dealt so that no three of them are on a card of the deck.
        arc = []
        for name in sorted({name for card in cards for name in card}):
            if all(len(set(card) & {*arc, name}) < 3 for card in cards):
                arc.append(name)
        deck = self.folder / self.write("arc.txt", ",".join(arc) + "\n")
        dealt, _ = printed_cards(FANO, "--deck", deck, "--rows", "blocks")
        lid = pictures[0].copy()
        ImageDraw.Draw(lid).ellipse((0, 0, lid.width - 1, lid.height - 1), (250, 220, 90, 255))
        lid.paste(others[3].resize((300, 300)), (180, 180))
        self.add_photo("strays.jpg", [pictures[5], others[0], dealt[0], lid])
        answer = self.complete()
        self.assertEqual((len(answer["photographed"]), len(answer["missing"])), (29, 2))
        self.assertEqual(self.verdicts(answer), ["no-card", "other-deck", "other-deck", "repeat"])

    def test_a_card_that_is_there_is_never_printed_as_lost(self):
        pictures, _ = printed_cards(FANO, "--per-card", 4)
        photograph(pictures[2:], self.table)
        card = pictures[1]
        blurred = card.convert("RGB").filter(ImageFilter.GaussianBlur(45))
        blank = Image.new("RGB", card.size, "white")
        dusk = Image.linear_gradient("L").resize(card.size)
        dark = Image.composite(card.convert("RGB"), Image.new("RGB", card.size), dusk)
        for spoilt in blurred, blank, dark:
            spoilt.putalpha(card.getchannel("A"))
        half = card.copy()
        half.paste((0, 0, 0, 0), (0, 0, card.width * 9 // 20, card.height))
        project = self.table.parent / "lost.fano"
        for name, spoilt in {"blurred": blurred, "blank": blank, "dark": dark, "half": half}.items():
            with self.subTest(name):
                self.add_photo("last.jpg", [pictures[4], spoilt, pictures[5]])
                done = subprocess.run([FANO, "complete", "--photos", self.table, "--json", "--save-project", project],
                                      capture_output=True)
                answer = json.loads(done.stdout)
                if answer["sure"]:
                    self.assertEqual(len(answer["missing"]), 1)
                    project.unlink()
                else:
                    self.assertEqual((done.returncode, project.exists()), (3, False))
                    self.assertEqual(self.verdicts(answer), ["repeat", "repeat", "unread"])
                    self.assertTrue(any("last.jpg, at the top" in one["message"] for one in answer["rejected"]
                                        if one["verdict"] == "unread"))

    def test_a_card_at_the_edge_of_a_photo_is_a_repeat_or_a_doubt(self):
        pictures, _ = printed_cards(FANO, "--per-card", 6)
        photograph(pictures[2:], self.table)
        for card, status, verdict in (9, 0, "repeat"), (1, 3, "unread"):
            whole = Image.open(io.BytesIO(photo_of([pictures[4], pictures[5], pictures[card]], 3)))
            whole.crop((0, 0, whole.width * 63 // 100, whole.height)).save(self.table / "edge.jpg")
            self.assertEqual(self.verdicts(self.complete(status=status)), ["repeat", "repeat", verdict])

    def test_the_cards_of_a_spoilt_photo_are_not_taken_for_lost(self):
        pictures, _ = printed_cards(FANO, "--per-card", 6)
        photograph(pictures[2:], self.table)
        photo = Image.open(self.table / "table-2.jpg").convert("RGB")
        orange = ImageChops.multiply(photo, Image.new("RGB", photo.size, (255, 190, 110)))
        shadow = Image.new("RGB", photo.size, "white")
        ImageDraw.Draw(shadow).polygon([(500, 0), (1000, 0), (1500, 1500), (900, 1500)], (90, 90, 90))
        for name, spoilt in {"tiny": photo.resize((500, 375)), "blurred": orange.filter(ImageFilter.GaussianBlur(12)),
                             "shadow": ImageChops.multiply(orange, shadow)}.items():
            with self.subTest(name):
                spoilt.save(self.table / "table-2.jpg")
                self.assertEqual(set(self.verdicts(self.complete(status=3))), {"unread"})

    def test_a_symbol_on_no_card_is_named(self):
        pictures, cards = printed_cards(FANO, "--per-card", 4)
        photograph([picture for picture, card in zip(pictures, cards) if cards[0][0] not in card], self.table)
        answer = self.complete("--save-project", self.table.parent / "lost.fano")
        self.assertEqual((len(answer["missing"]), len(answer["new_symbols"])), (4, 1))
        self.assertIn(answer["new_symbols"][0], " ".join([answer["summary"], *answer["remarks"]]))

    def test_bad_input_is_refused_and_no_photo_is_replaced(self):
        self.assertIn("has no photos", self.complete(status=2))
        self.add_photo("bare.jpg", [])
        self.assertIn("no card", self.complete(status=2))
        before = (self.table / "bare.jpg").read_bytes()
        for option in "-o", "--save-project":
            self.assertIn("might replace a photo", self.complete(option, self.table / "bare.jpg", status=2))
        self.assertEqual((self.table / "bare.jpg").read_bytes(), before)
        (self.table / "cut.jpg").write_bytes(before[:5000])
        self.assertIn("cut.jpg", self.complete(status=2))


if __name__ == "__main__":
    unittest.main()
