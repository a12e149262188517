"""Decks in every layout, whole and damaged: no broken one passes, and no whole one is misread."""
import json
import random
import unittest

from command import QUICK, CommandTest, faulty_pairs, lines, plane
from test_typed_decks import savings

WORDS = [a + b + c for a in "bcdfghjklmnprstvwz" for b in "aeiou" for c in "bdgklmnprstxz"]
# Symbols that are also the words of titles and headers.
AWKWARD = ["card", "line", "note", "picture", "block", "total", "end", "big dog", "symbol", "item", "music note"]


def textbook_deck(order):
    """As the usual program prints it: the first card is 1, 2, 3 and so on, and the first few start with 1."""
    span = range(order)
    deck = [list(range(order + 1))]
    deck += [[0, *(order + 1 + order * row + i for i in span)] for row in span]
    deck += [[slope + 1, *(order + 1 + order * i + (slope * i + row) % order for i in span)]
             for slope in span for row in span]
    return deck


def symbols_in(deck):
    return sorted({symbol for card in deck for symbol in card})


def in_columns(deck):
    """A card in each column, as a spreadsheet has it."""
    width = max(map(len, deck))
    columns = [[card[i] if i < len(card) else "" for card in deck] for i in range(width)]
    cards = [f"Card {i + 1}" for i in range(len(deck))]
    return {
        "columns": lines(columns, ","), "headed columns": lines([cards, *columns], ","),
        "columns in markdown": lines([["", *row, ""] for row in [cards, ["---"] * len(deck), *columns]], " | "),
        "columns with row names": lines([["", *cards]]
                                        + [[f"Symbol {i + 1}", *row] for i, row in enumerate(columns)], "\t"),
    }


def labelled(deck):
    """With the cards' names in a column of their own."""
    width = max(map(len, deck))
    layouts = {}
    for label in ("Card {}", "C{}", "Line {}", "{}"):
        rows = [[label.format(i), *card] for i, card in enumerate(deck, 1)]
        layouts[f"labels {label}"] = lines(rows, ",")
        layouts[f"labels {label} and tabs"] = lines(rows, "\t")
        for heading in ("Symbol {}", "Picture {}", "{}"):
            header = ["Card", *(heading.format(i + 1) for i in range(width))]
            layouts[f"labels {label} under {heading}"] = lines([header, *rows], ";")
    return layouts


def published(deck):
    """The layouts of matrices and of other programs."""
    width = max(map(len, deck))
    cards = [f"Card {i + 1}" for i in range(len(deck))]
    sets = list(map(set, deck))
    crosses = [["", *cards]] + [[name, *("x" * (name in card) for card in sets)] for name in symbols_in(deck)]
    padded = [[json.dumps(name, ensure_ascii=False) for name in card] + ["NA"] * (width - len(card)) for card in deck]

    def r_panel(first, last):
        return "     " + " ".join(f"[,{i + 1}]" for i in range(first, last)) + "\n" + lines(
            [[f"[{i},]", *card[first:last]] for i, card in enumerate(padded, 1)])

    layouts = {
        "latex": "\\begin{tabular}{lll}\n\\hline\n" + "".join(" & ".join(card) + " \\\\\n" for card in deck)
        + "\\end{tabular}\n",
        "r": r_panel(0, width), "r in panels": r_panel(0, 2) + r_panel(2, width),
        "r list": "".join(f"[[{i}]]\n[1] {' '.join(card)}\n\n" for i, card in enumerate(padded, 1)),
        "incidences": "Card,Symbol\n" + lines([[i, name] for i, card in enumerate(deck) for name in card], ","),
        "sentences": "".join(", ".join(card[:-1]) + f" and {card[-1]}.\n" for card in deck),
        "headings": "".join(f"### {name}\n" + lines([["-", symbol] for symbol in card])
                            for name, card in zip(cards, deck)),
        "remarks": lines([[f"Symbol {i + 1}" for i in range(width)] + ["Checked"]]
                         + [card + [""] * (width - len(card)) + ["ok"] for card in deck], ","),
    }
    # A table of crosses cannot show a symbol twice.
    if all(len(card) == len(symbols) for card, symbols in zip(deck, sets)):
        layouts.update({"crosses": lines(crosses, ","), "crosses turned": lines(zip(*crosses), ";")})
    return layouts


def some_deck(chance, order):
    count = order * order + order + 1
    words = chance.sample(WORDS, count)
    awkward = chance.sample(AWKWARD, 4)
    names = chance.choice(([str(i + 1) for i in range(count)], [str(i + 1) for i in range(count)], words,
                           awkward + words[4:], chance.sample(awkward + words[4:], count)))
    kept = count - chance.choice((0, 0, 1, 2))
    if chance.randrange(2):
        deck = textbook_deck(order)[:kept]
    else:
        deck = chance.sample([chance.sample(line, len(line)) for line in plane(order)], kept)
    return [[names[point] for point in card] for card in deck], names


def damage(deck, names, chance):
    at = chance.choice((0, 0, -1, chance.randrange(len(deck))))
    card = deck[at]
    others = [name for name in names if name not in card]
    place = chance.choice((0, -1, chance.randrange(len(card))))
    slip = chance.randrange(6)
    if slip == 0:
        del card[place]
    elif slip == 1:
        card.append(chance.choice(others))
    elif slip == 2:
        card[place] = chance.choice(others + ["note", "card"])
    elif slip == 3:
        # A card of another deck. Words over numbers would be a header.
        card[:] = [str(2000 + i) if card[0].isdigit() else f"a{WORDS[-7 * i]}" for i in range(len(card))]
    elif slip == 4:
        card.append(card[0])
    else:
        deck[at] = list(chance.choice([other for other in deck if other is not card]))


def is_whole(deck):
    return len({len(card) for card in deck} | {len(set(card)) for card in deck}) == 1 and faulty_pairs(deck) == 0


class AnyLayout(CommandTest):
    def check(self, orders, seed):
        chance = random.Random(seed)
        whole, broken = {}, []
        for index, order in enumerate(orders):
            deck, names = some_deck(chance, order)
            if index % 3:
                damage(deck, names, chance)
            files = [self.write(f"{index} {layout}", content) for layout, content in
                     {**savings(deck), **labelled(deck), **in_columns(deck), **published(deck)}.items()]
            if is_whole(deck):
                whole.update(dict.fromkeys(files, (True, len(deck), len(symbols_in(deck)))))
            else:
                broken += files
        passed = {row["file"] for row in self.rows("verify", *broken, status=(1, 2)) if row["valid"]}
        self.assertEqual({file: self.read(file)[:200] for file in passed}, {})
        rows = self.rows("verify", *whole, status=(0, 1, 2))
        self.assertEqual({row["file"]: self.read(row["file"])[:200] for row in rows
                          if (row["valid"], row["blocks"], row["points"]) != whole[row["file"]]}, {})
        self.assertGreaterEqual(len(rows), 0.99 * len(whole), set(whole) - {row["file"] for row in rows})

    def test_decks_of_the_usual_sizes(self):
        self.check([2, 3, 2, 5, 3, 7, 2] * (3 if QUICK else 15), seed=1)

    @unittest.skipIf(QUICK, "slow under the sanitizers")
    def test_decks_on_both_sides_of_the_sample(self):
        # The sample is 16 KiB, which a deck of order 13 fits into and one of order 19 does not.
        self.check([13] * 3 + [19] * 3 + [29] * 3, seed=2)

    def test_the_number_of_designs_does_not_change_how_each_is_read(self):
        """A table is handed on in parts of 65,536 cells, which the largest count here exceeds."""
        affine = [[3 * x + (m * x + b) % 3 if m < 3 else 3 * b + x for x in range(3)]
                  for m in range(4) for b in range(3)]
        chance = random.Random(3)
        layouts = {
            "lists": lambda design, i: "\n" * (i > 0) + lines(design),
            "titled lists": lambda design, i: f"Design {i + 1}\n" + lines(design),
            "sized lists": lambda design, i: "9 12\n" + lines(design) + "\n",
            "labelled lists": lambda design, i: lines([[f"B{j}", *block] for j, block in enumerate(design)]) + "\n",
            "columns": lambda design, i: lines(zip(*sorted(map(sorted, design))), ""),
            "stacked matrices": lambda design, i: lines([[int(p in block) for block in design] for p in range(9)], ""),
            "spaced matrices": lambda design, i: "\n" + lines([[int(p in block) for block in design]
                                                               for p in range(9)]),
        }
        for count in (2, 3, 11, 12, 200 if QUICK else 2000):
            designs = [[[order[point] for point in block] for block in affine]
                       for order in (chance.sample(range(9), 9) for _ in range(count))]
            for broken in (None, 0, count - 1):
                for name, layout in layouts.items():
                    with self.subTest(name, count=count, broken=broken):
                        slipped = [[[min(set(range(9)) - set(design[0])), *design[0][1:]], *design[1:]]
                                   if i == broken else design for i, design in enumerate(designs)]
                        self.write("many", "".join(layout(design, i) for i, design in enumerate(slipped)))
                        rows = self.rows("verify", "many", status=int(broken is not None))
                        self.assertEqual([(row["valid"], row["blocks"], row["points"]) for row in rows],
                                         [(i != broken, 12, 9) for i in range(count)])

    def test_a_long_list_has_a_title_and_a_footer_as_a_short_one_does(self):
        for order in (5, 31) if QUICK else (5, 31, 103):
            body = self.fano("generate", "projective", order).out
            self.write("plane", f"The plane of order {order}\n# sorted\n" + body + "\nThat is all\n")
            for method in ("exact", "random"):
                [row] = self.rows("verify", "plane", "--method", method)
                self.assertEqual((row["order"], [part["reason"] for part in row["set_aside"]]),
                                 (order, ["title", "comment", "blank", "footer"]))
                self.fano("verify", "-", "--method", method, stdin=body + "see " + body.split("\n")[0],
                          status=(1, 2))


if __name__ == "__main__":
    unittest.main()
