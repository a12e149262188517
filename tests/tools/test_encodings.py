"""Bytes become the text that Python's own codecs made them from."""
import unittest

from command import CommandTest, lines, named_deck, plane

RUSSIAN = [["кот", "дом", "сад"], ["кот", "лес", "мяч"], ["дом", "лес", "сыр"]]
JAPANESE = [["ねこ", "家", "表"], ["ねこ", "森", "玉"], ["家", "森", "ソ"]]


class Encodings(CommandTest):
    def test_any_encoding_can_be_named(self):
        for deck, encoding in ((RUSSIAN, "windows-1251"), (RUSSIAN, "koi8-r"), (JAPANESE, "shift_jis"),
                               (JAPANESE, "utf-16be"), (named_deck(), "macintosh")):
            file = self.write("deck.csv", lines(deck, ";").encode(encoding))
            self.assertEqual(self.blocks_in(file, "--encoding", encoding), deck, encoding)
        self.assertIn("klingon", self.fano("verify", file, "--encoding", "klingon", status=2).said)

    def test_every_verb_that_reads_takes_one(self):
        self.write("moves", "A->C\n".encode("cp037"))
        self.fano("hanoi", "verify", "moves", "--encoding", "ibm037")
        self.write("plan", "Glasses: 3\nturn A\nstop\n".encode("cp037"))
        self.fano("hourglass", "verify", "plan", "--target", 3, "--encoding", "ibm037")
        self.write("spread", "1 0 0 1\n0 1 1 1\n1 1 1 0\n".encode("cp037"))
        self.fano("generate", "projective", 4, "--spread", "spread", "--encoding", "ibm037")

    def test_one_accent_decides_wherever_it_comes(self):
        prose = "# the cards of the deck that we found in the attic, and that the children like to play with\n"
        for comments in (0, 5, 178, 179, 3000):
            for encoding in ("utf-8", "cp1252", "utf-16", "utf-16-le", "utf-32"):
                for name in ("piñata", "café", "€"):
                    deck = [[name if point == 6 else f"s{point}" for point in line] for line in plane(2)]
                    file = self.write("deck", (prose * comments + lines(deck, ",")).encode(encoding))
                    self.assertEqual(self.blocks_in(file), deck, (comments, encoding, name))

    def test_a_guess_of_windows_1252_is_told(self):
        self.assertIn("Windows-1252", self.verdict(lines(named_deck(), ",").encode("cp1252"))["reading"])
        self.assertNotIn("1252", self.verdict(lines(named_deck(), ","))["reading"])

    def test_a_byte_that_does_not_fit_is_named_by_its_line(self):
        for before in (12, 9000):
            content = "# plain\n".encode() * before + "# crème brûlée\n".encode() * before + b"a b\nb caf\xe9 \n"
            self.assertRegex(self.fano("verify", self.write("deck", content), status=2).said,
                             rf"^deck:{2 * before + 2}: .*not UTF-8.*--encoding")

    def test_a_file_that_stops_inside_a_character_is_cut_off(self):
        for encoding in ("utf-8", "utf-16"):
            content = lines(RUSSIAN).strip().encode(encoding)[:-1]
            self.assertRegex(self.fano("verify", self.write("deck", content), status=2).said, "deck:3: .*cut off")


if __name__ == "__main__":
    unittest.main()
