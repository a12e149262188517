"""Bytes become the text that Python's own codecs made them from."""
import itertools
import random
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

    def test_utf_8_and_marked_text_need_no_option(self):
        for comments in (0, 5, 3000):
            for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
                deck = [["é€😀" if point == 6 else f"s{point}" for point in line] for line in plane(2)]
                text = "# 😀😀😀😀😀😀 €€€€€€ éé\n" * comments + lines(deck, ",")
                file = self.write("deck", ("\ufeff" + text).encode(encoding))
                self.assertEqual(self.blocks_in(file), deck, (comments, encoding))
                self.assertEqual(self.blocks_in(file, "--encoding", "windows-1250"), deck, (comments, encoding))
            self.assertEqual(self.blocks_in(self.write("deck", text)), deck)

    def test_every_reader_refuses_other_text_with_advice(self):
        for encoding, line in (("cp1250", 2), ("utf-16-le", 1), ("utf-16-be", 1)):
            self.write("text", "Anna\nMichał".encode(encoding))
            for words in (("verify",), ("hanoi", "verify"), ("hourglass", "verify"),
                          ("cards", "-o", "a.pdf", "--words"), ("generate", "projective", 4, "--spread")):
                with self.subTest(words, encoding=encoding):
                    self.assertRegex(self.fano(*words, "text", status=2).said,
                                     rf'text:{line}: .*not UTF-8.*"CSV UTF-8".*--encoding')

    def test_line_ends_may_be_mixed(self):
        chance = random.Random(1)
        deck = [[f"s{point}" for point in line] for line in plane(2)]
        for comments, encoding in itertools.product((0, 40000), ("utf-8", "utf-16")):
            rows = ["#"] * comments + [",".join(card) for card in deck]
            text = "".join(row + chance.choice(("\r", "\n", "\r\n")) for row in rows)
            self.assertEqual(self.blocks_in(self.write("deck", text.encode(encoding))), deck)
            self.assertIn(f"deck:{len(rows) + 1}: ",
                          self.fano("verify", self.write("deck", (text + "\0").encode(encoding)), status=2).said)

    def test_a_byte_that_does_not_fit_the_named_encoding_is_refused(self):
        self.write("deck", lines(JAPANESE).encode("shift_jis") + b"\x81 a\nb c\n")
        self.assertRegex(self.fano("verify", "deck", "--encoding", "shift_jis", status=2).said,
                         "^deck:4: .*not shift_jis")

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
