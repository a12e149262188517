"""complete, repair and generate deck, as their users see them."""
import itertools
import unittest

from command import CommandTest, as_sets, faulty_pairs, lines, named_deck, plane


class Complete(CommandTest):
    def complete(self, cards, *arguments, status=0):
        [row] = self.rows("complete", "-", *arguments, stdin=lines(cards, ","), status=status)
        return row

    def test_missing_cards_are_named_and_written(self):
        whole = named_deck(13)
        self.write("deck.csv", lines(whole[:11], ","))
        [row] = self.rows("complete", "deck.csv", "-o", "whole.csv")
        self.assert_has(row, unique=True, order=3, new_symbols=[], common=row["missing"])
        self.assertEqual(as_sets(row["missing"]), as_sets(whole[11:]))
        self.assertEqual(as_sets(self.blocks_in("whole.csv")), as_sets(whole))
        self.write("new", self.fano("complete", "deck.csv", "--only-missing").stdout)
        self.assertEqual(as_sets(self.blocks_in("new")), as_sets(whole[11:]))
        self.assertIn("Short of 2 cards", self.fano("complete", "deck.csv", "--explain").out)
        self.fano("complete", "deck.csv", "-o", "deck.csv", status=2)

    def test_a_vanished_symbol_gets_a_name_of_its_own(self):
        cards = [["new-1" if name == "sun" else name for name in card] for card in named_deck(13) if "owl" not in card]
        row = self.complete(cards)
        self.assert_has(row, unique=True, new_symbols=["new-2"])
        self.assertEqual(faulty_pairs(cards + row["missing"]), 0)

    def test_the_retail_box_is_mentioned_for_order_seven(self):
        self.assertIn("retail", self.fano("complete", "-", stdin=lines(plane(7)[2:])).out)
        self.assertNotIn("retail", self.fano("complete", "-", stdin=lines(plane(5)[2:])).out)

    def test_a_dead_end_gets_its_reason_and_the_cards_that_still_fit(self):
        padded = [card + [100 + i] for i, card in enumerate(plane(5))][:28]
        row = self.complete(padded, "-o", "out.txt", status=1)
        self.assertIn("order 6", row["summary"])
        self.assertEqual(len(row["addable"]), 3)
        self.assertEqual(faulty_pairs([list(map(str, card)) for card in padded] + row["addable"]), 0)
        self.assertFalse((self.folder / "out.txt").exists())

    def test_an_invalid_deck_is_diagnosed(self):
        cards = named_deck()
        card = next(card for card in cards if "maple leaf" in card)
        card[card.index("maple leaf")] = "mapel leaf"
        self.assertRegex(self.complete(cards, status=1)["summary"], "(?s)mapel leaf.*fano repair")

    def test_completions_that_differ_do_not_have_every_card_in_common(self):
        row = self.complete([list("abcde"), list("afghi")])
        self.assertEqual((row["unique"], row["common"]), (False, []))

    def test_a_card_broken_over_two_lines_is_pointed_out(self):
        cards = named_deck()
        cards[4:5] = [cards[4][:2], cards[4][2:]]
        self.assertIn("cards 5 and 6 together", self.complete(cards, status=1)["summary"])

    def test_decks_from_complements_and_with_no_idle_symbol(self):
        self.assertEqual(len(self.fano("generate", "deck", "--shared", 3, "--per-card", 6).out.splitlines()), 11)
        self.assertEqual(len(set(self.fano("generate", "deck", "--cards", 5, "--per-card", 4).out.split())), 10)

    def test_an_open_order_and_a_time_limit_are_undecided(self):
        self.assert_has(self.complete([range(13), range(12, 25)], status=3), undecided="open", missing=None)
        few = self.fano("generate", "projective", 49, "--construction", "hughes", "--shuffle", 1).out.split("\n")[:90]
        row = self.complete([line.split() for line in few], "--time-limit", 0.2, status=3)
        self.assertEqual(row["undecided"], "time")

    def test_affine_planes_and_the_line_at_infinity(self):
        whole = [[p for p in line if p not in plane(5)[0]] for line in plane(5)[1:]]
        self.assertEqual(as_sets(self.complete(whole[7:], "--as", "affine")["missing"]), as_sets(whole[:7]))
        self.assertIn("misses both", self.complete([[1, 2, 3], [4, 5, 6], [4, 7, 8]], "--as", "affine",
                                                   status=1)["summary"])
        self.write("affine", lines(whole))
        self.fano("convert", "affine", "--add-infinity", "-o", "projective")
        closed = self.blocks_in("projective")
        self.assertEqual((len(closed), faulty_pairs(closed)), (31, 0))
        self.assertEqual(as_sets(self.blocks_in("projective", "--remove-infinity")), as_sets(whole))
        self.fano("convert", "projective", "--add-infinity", status=2)


class Repair(CommandTest):
    def repair(self, cards, *arguments, status=0):
        self.write("deck.csv", "# typed\n" + lines(cards, ","))
        [row] = self.rows("repair", "deck.csv", "-o", "mended.csv", *arguments, status=status)
        return row

    def test_several_slips_are_listed_by_line(self):
        whole = named_deck(13)
        cards = [list(card) for card in whole]
        cards[1][0] += "x"
        lost = cards[4].pop()
        cards[7].append(cards[7][0])
        row = self.repair(cards)
        self.assert_has(row, unique=True, proved_fewest=True)
        self.assertEqual([(change["line"], change["from"], change["to"]) for change in row["changes"]],
                         [(3, cards[1][0], whole[1][0]), (6, None, lost), (9, whole[7][0], None)])
        self.assertEqual(self.blocks_in("mended.csv"), whole)

    def test_a_card_typed_twice_is_dropped_even_with_a_slip(self):
        cards = named_deck(12)
        for copy in (cards[2][::-1], cards[2][:3] + ["typo"]):
            self.assertEqual([change["type"] for change in self.repair([copy] + cards)["changes"]], ["drop"])
            self.assertEqual(as_sets(self.blocks_in("mended.csv")), as_sets(cards))

    def test_a_near_spelling_is_preferred_among_equal_repairs(self):
        row = self.repair([["sun", "owl", "key"], ["sunn", "dog", "bell"], ["owl", "dog", "T-rex"]])
        self.assertFalse(row["unique"])
        self.assertEqual({row["changes"][0]["from"], row["changes"][0]["to"]}, {"sun", "sunn"})

    def assert_restored(self, typed, whole, *types, layout=()):
        row = self.repair(typed, *layout)
        self.assert_has(row, unique=True, proved_fewest=True)
        self.assertEqual([change["type"] for change in row["changes"]], list(types))
        self.assertEqual(as_sets(self.blocks_in("mended.csv")), as_sets(whole))
        return row["changes"]

    def test_a_line_with_several_cards_is_split(self):
        for whole in (named_deck(13), named_deck(11)):
            first, second, third = whole[4:7]
            [change] = self.assert_restored(whole[:4] + [first + second] + whole[6:], whole, "split")
            self.assert_has(change, line=6, blocks=["5"], cards=[first, second])
            self.assert_restored(whole[:4] + [first + second + third] + whole[7:], whole, "split")
            self.assert_restored([sum(whole, [])], whole, "split", layout=["--no-transpose"])
            once = first + [name for name in second if name not in first]
            self.assert_restored(whole[:4] + [once] + whole[6:], whole, "split", "add")
            for between in ("", " "):
                fused = first[:-1] + [first[-1] + between + second[0]] + second[1:]
                self.assert_restored(whole[:4] + [fused] + whole[6:], whole, "split")
            self.assert_restored(whole[:4] + [first + second] + whole[5:], whole, "split", "drop")

    def test_the_lines_of_one_card_are_joined(self):
        for whole in (named_deck(13), named_deck(11)):
            card = whole[4]
            [change] = self.assert_restored(whole[:4] + [card[:1], card[1:]] + whole[5:], whole, "join")
            self.assert_has(change, line=6, blocks=["5", "6"], cards=[card])
            _, typo = self.assert_restored(whole[:4] + [card[:2], card[2:3], ["typo"]] + whole[5:], whole,
                                           "join", "replace")
            self.assert_has(typo, to=card[3], blocks=["5", "6", "7"], cards=[card])

    def test_a_line_break_is_moved(self):
        whole = [list(map(str, card)) for card in plane(7)]
        typed = whole[:4] + [whole[4] + whole[5][:3], whole[5][3:]] + whole[6:]
        [change] = self.assert_restored(typed, whole, "split")
        self.assert_has(change, blocks=["5", "6"], cards=whole[4:6])
        [row] = self.rows("verify", "deck.csv", "--as", "deck", status=1)
        self.assertEqual([(fault["type"], fault["blocks"]) for fault in row["faults"]], [("line-break", ["5", "6"])])

    def test_of_equal_repairs_the_one_that_keeps_every_card_is_first(self):
        whole = [list(card) for card in ("abc", "ade", "afg", "bdf", "beg", "cdg", "cef")]
        self.assertFalse(self.repair([list("abcde")] + whole[2:])["unique"])
        self.assertEqual(as_sets(self.blocks_in("mended.csv")), as_sets(whole))

    def test_one_change_more_is_paid_to_keep_a_card(self):
        whole = [list(card) for card in ("abc", "ade", "afg", "bdf", "beg", "cdg", "cef")]
        row = self.repair([list("abcdx")] + whole[2:], status=3)
        self.assert_has(row, proved_fewest=False, unique=None)
        self.assertIn("2 would do", row["summary"])
        self.assertEqual(as_sets(self.blocks_in("mended.csv")), as_sets(whole))

    def test_the_reader_accepts_many_wrong_line_breaks(self):
        whole = named_deck(12)
        self.assert_restored([a + b for a, b in zip(whole[::2], whole[1::2])], whole, *["split"] * 6)
        fano = [list(card) for card in ("abc", "ade", "afg", "bdf", "beg", "cdg", "cef")]
        self.assert_restored([["a"], ["b"], ["c"]] + fano[1:5], fano[:5], "join")
        # The first line could give the sizes of the rest.
        self.assert_restored([[3], [1, 2], [1, 4, 5], [1, 6, 7], [2, 4, 6], [2, 5, 7], [3, 4, 7], [3, 5, 6]],
                             [[1, 2, 3], [1, 4, 5], [1, 6, 7], [2, 4, 6], [2, 5, 7], [3, 4, 7], [3, 5, 6]], "join")

    def test_nothing_is_proved_where_a_split_or_a_join_was_not_tried(self):
        whole = plane(7)[5:]
        mixed = [symbol for pair in zip(whole[0], whole[1]) for symbol in pair]
        for typed, hint in ((whole[2:] + [mixed], "only one card of"),
                            (plane(7)[1:] + [plane(7)[0] + [90, 91, 92, 93]], "may be two cards"),
                            ([whole[0][:3]] + whole[3:] + [whole[0][3:]], "just the symbols of one card")):
            row = self.repair(typed, "--rows", "blocks", status=3)
            self.assert_has(row, proved_fewest=False, unique=None)
            self.assertIn(hint, row["summary"])

    def test_what_cannot_be_mended_writes_nothing(self):
        self.assertIsNone(self.repair(named_deck(13) + [list("wxyz")], status=1)["changes"])
        modular = [[4 * x + (m * x + b) % 4 for x in range(4)] + [16 + m] for m in range(4) for b in range(4)]
        self.assertEqual(self.repair(modular, "--time-limit", 0.05, status=3)["undecided"], "time")
        self.assertFalse((self.folder / "mended.csv").exists())


class GenerateDeck(CommandTest):
    def test_a_small_deck_is_impossible_only_if_no_size_of_card_has_one(self):
        def exists(cards, symbols):
            decks = (deck for size in range(2, 4)
                     for deck in itertools.combinations(itertools.combinations(range(symbols), size), cards))
            return any(faulty_pairs(deck) == 0 and not set.intersection(*map(set, deck)) for deck in decks)
        for cards, symbols in itertools.product((3, 4, 5), (3, 4, 5, 6)):
            self.fano("generate", "deck", "--cards", cards, "--symbols", symbols, status=1 - exists(cards, symbols))

    def deck(self, *arguments, status=0):
        [row] = self.rows("generate", "deck", *arguments, "-o", "deck.txt", status=status)
        return row

    def test_sizes_and_what_is_said_of_them(self):
        row = self.deck("--per-card", 7)
        self.assert_has(row, cards=31, symbols=62, proved_largest=False)
        self.assertRegex(row["warning"] + row["reason"], "31 of.*never match.*order 6")
        cards = self.blocks_in("deck.txt")
        self.assertEqual((faulty_pairs(cards), min(map(min, cards))), (0, 1))
        self.assert_has(self.deck("--symbols", 56), cards=49, per_card=8, proved_largest=True)
        self.assert_has(self.deck("--cards", 32), cards=32, per_card=8)
        self.assert_has(self.deck("--per-card", 5, "--shared", 2), cards=11, symbols=11)
        self.assert_has(self.deck("--per-card", 7, "--cards", 35, status=3), undecided="no-construction")
        self.assert_has(self.deck("--per-card", 8, "--symbols", 20, status=1), exists=False)


if __name__ == "__main__":
    unittest.main()
