"""However a deck is typed or saved, it is read as the same cards."""
import io
import json
import random
import unicodedata
import unittest
import zipfile
from xml.sax.saxutils import escape

from command import NAMES, CommandTest, as_sets, faulty_pairs, lines, named_deck, plane


def workbook(rows):
    """As Excel saves it: shared strings, and a table that starts at B2."""
    strings = sorted({cell for row in rows for cell in row})
    sheet = "".join(
        f'<row r="{y}">' + "".join(f'<c r="{chr(66 + x)}{y}" t="s"><v>{strings.index(cell)}</v></c>'
                                   for x, cell in enumerate(row)) + "</row>"
        for y, row in enumerate(rows, 2))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/workbook.xml",
                       '<workbook xmlns:r="r"><sheets><sheet name="A" r:id="s1"/></sheets></workbook>')
        parts.writestr("xl/_rels/workbook.xml.rels",
                       '<Relationships><Relationship Id="s1" Target="worksheets/a.xml"/></Relationships>')
        parts.writestr("xl/worksheets/a.xml", f"<worksheet><sheetData>{sheet}</sheetData></worksheet>")
        parts.writestr("xl/sharedStrings.xml", "<sst>" + "".join(
            f"<si><r><t>{escape(s[:1])}</t></r><r><t>{escape(s[1:])}</t></r></si>" for s in strings) + "</sst>")
    return file.getvalue()


def savings(deck):
    width = len(deck[-1])
    header = ["Card"] + [f"Symbol {i + 1}" for i in range(width)]
    numbered = [[i, *card] for i, card in enumerate(deck, 1)]
    plain = lines(deck, ", ")

    def labelled(pattern):
        return "".join(pattern.format(i) + ", ".join(card) + "\n" for i, card in enumerate(deck, 1))

    def quoted(quote, separator):
        return lines([[quote + name + quote for name in card] for card in deck], separator)

    return {
        "commas": plain, "semicolons": lines(deck, ";"), "tabs": lines(deck, "\t"), "bars": lines(deck, " | "),
        "quotes": quoted('"', ","), "quotes and spaces": quoted('"', " "), "wide commas": lines(deck, "，"),
        "python lists": "".join(f"{card},\n" for card in deck), "json": json.dumps(deck),
        "crlf": plain.replace("\n", "\r\n"), "cr": plain.replace("\n", "\r"), "no last break": plain[:-1],
        "bom": plain.encode("utf-8-sig"), "utf-16": plain.encode("utf-16"), "utf-32": plain.encode("utf-32"),
        "big-endian utf-16": ("\ufeff" + plain).encode("utf-16-be"),
        "trailing separators": plain.replace("\n", ",,\n"), "double spaced": plain.replace("\n", "\n\n"),
        "an empty row": lines(deck[:5], ",") + ",,,\n" + lines(deck[5:], ","),
        "paragraphs": "\n".join(lines(deck[i:i + 3], ",") for i in range(0, len(deck), 3)),
        "title": "Our deck\n" + plain, "titles": "Holiday, 2026\nby the children\n\n" + plain,
        "comments": "# ours\n" + plain + "# end\n", "footer": plain + "\nPrinted at home\n",
        "excel hint": "sep=;\n" + lines(deck, ";"), "header": lines([header[1:], *deck], ","),
        "numbers": lines(numbered, ";"), "header and numbers": lines([header, *numbered], ","),
        "gaps in numbers": lines([[3 * i, *card] for i, card in enumerate(deck)], ","),
        "repeated header": lines([header, *numbered[:6], header, *numbered[6:]], ","),
        "card labels": labelled("Card {}: "), "dots": labelled("{}. "), "brackets": labelled("{}) "),
        "hashes": labelled("#{}: "), "bullets": labelled("- "), "label cells": labelled("Card {},"),
        "slashes": lines(deck, " / "), "dashes": lines(deck, " - "), "bare hashes": labelled("#{} "),
        "numbers last": lines([header[1:] + ["Card"], *[row[1:] + row[:1] for row in numbered]], ","),
        "tab after label": labelled("{}\t"),
        "one cell": "".join(f'{i},"{", ".join(card)}"\n' for i, card in enumerate(deck, 1)),
        "markdown": lines([["", *row, ""] for row in [header, ["---"] * len(header), *numbered]], "|"),
        "aligned": "".join("".join(f"{name:14}" for name in card) + "\n" for card in deck),
        "indented": "".join("  " + line for line in plain.splitlines(True)),
        "mixed separators": lines(deck[:7], ",") + lines(deck[7:], ";"),
        "xlsx": workbook([["Ours"], header, *[list(map(str, row)) for row in numbered]]),
    }


class TypedDecks(CommandTest):
    def test_every_saving_gives_the_same_cards(self):
        deck = named_deck()
        for name, content in savings(deck).items():
            with self.subTest(name):
                self.assertEqual(self.blocks_in(self.write("deck", content)), deck)
                self.assert_has(self.verdict(content), kind="deck", blocks=12, points=13)

    def test_every_saving_of_a_broken_deck_stays_broken(self):
        for card, slip in ((0, "mapel"), (11, "sun"), (5, "owl")):
            deck = named_deck()
            deck[card][0] = slip
            self.assertGreater(faulty_pairs(deck), 0)
            for name, content in savings(deck).items():
                with self.subTest(name, card=card):
                    # Each paragraph may be a valid deck, and then the user is asked.
                    if name == "paragraphs":
                        self.fano("verify", "-", stdin=content, status=(1, 2))
                        continue
                    self.assert_has(self.verdict(content, status=1), blocks=12, fault_count=faulty_pairs(deck))

    def test_numbers_survive_the_same_savings(self):
        deck = [[str(point + 1) for point in line] for line in plane(5)[::-1][:29]]
        for name, content in savings(deck).items():
            with self.subTest(name):
                self.assertEqual(as_sets(self.blocks_in(self.write("deck", content))), as_sets(deck))

    def test_one_card_a_column(self):
        deck = named_deck()
        columns = list(zip(*deck))
        for rows in (columns, [[f"Card {i + 1}" for i in range(12)], *columns], [range(1, 13), *columns]):
            self.assertEqual(self.blocks_in(self.write("deck", lines(rows, ","))), deck)
        self.assertEqual(self.blocks_in(self.write("deck", "a,a\nb,c\nd,e\n"), "--transpose"),
                         [["a", "b", "d"], ["a", "c", "e"]])

    def test_crosses_either_way_round(self):
        deck = named_deck()
        table = [["", *(f"Card {i + 1}" for i in range(12))]]
        table += [[name, *("x" if name in card else "" for card in deck)] for name in NAMES]
        for rows, meaning in ((table, "points"), (list(zip(*table)), "blocks")):
            self.assertEqual(as_sets(self.blocks_in(self.write("deck", lines(rows, ";")))), as_sets(deck))
            self.assert_has(self.verdict(lines(rows, "\t")), rows=meaning, blocks=12)

    def test_case_merges_only_where_that_mends_the_deck(self):
        deck = named_deck()
        deck[0] = [name.upper() for name in deck[0]]
        deck[1] = [unicodedata.normalize("NFD", name) for name in deck[1]]
        self.assertIn("case", self.verdict(lines(deck, ","))["warnings"][0])
        self.verdict(lines(deck, ","), "--ignore-case", "no", status=1)
        self.assert_has(self.verdict(lines([["aAbBcCd"[p] for p in line] for line in plane(2)])), order=2, warnings=[])

    def test_symbols_with_no_separator(self):
        for symbols in (["🐶", "👩‍🚀", "👍🏽", "❤️", "🇫🇷", "1️⃣", "⭐"], "ABCDEFG", "1234567"):
            cards = [[symbols[p] for p in line] for line in plane(2)]
            self.assertEqual(as_sets(self.blocks_in(self.write("deck", lines(cards, "")))), as_sets(cards))

    def test_a_first_column_that_counts_may_be_a_symbol(self):
        cyclic = [[(i + step) % 13 + 1 for step in (0, 1, 3, 9)] for i in range(13)]
        self.assert_has(self.verdict(lines(cyclic, ",")), order=3)
        self.assert_has(self.verdict(lines([[i, *line] for i, line in enumerate(cyclic, 1)])), order=3)

    def test_a_row_that_may_be_a_header_or_a_card_is_asked_about(self):
        content = lines([["eins", "zwei", "drei", "vier"], *named_deck()], ",")
        self.assertIn("--header 1", self.fano("verify", "-", stdin=content, status=2).said)
        self.verdict(content, "--header", 1)
        self.verdict(content, "--header", 0, status=1)

    def test_no_guess_makes_a_damaged_deck_valid(self):
        chance = random.Random(1)
        decks = {}
        for index in range(600):
            size = chance.choice((2, 3, 5))
            words = [a + b + "t" for a in "bcdfghm" for b in "aeiou"]
            names = [str(i + index % 2) for i in range(31)] if index % 3 else words
            chance.shuffle(names)
            names = sorted(names, key=lambda name: (len(name), name))[:size * size + size + 1]
            deck = [chance.sample([names[p] for p in line], len(line)) for line in plane(size)]
            chance.shuffle(deck)
            card = deck[chance.choice((0, -1))]
            slip = chance.randrange(4)
            if slip == 0:
                del card[chance.randrange(2, len(card)):]
            elif slip == 1:
                card.append(chance.choice(names))
            elif slip == 2:
                card[0] = chance.choice([name for name in names if name != card[0]])
            else:
                deck.insert(0, deck[chance.randrange(len(deck))])
            decks[self.write(f"{index}.txt", lines(deck, chance.choice((" ", ","))))] = deck
        rows = self.rows("verify", *decks, status=(1, 2))
        self.assertEqual([self.read(row["file"]) for row in rows if row["valid"]], [])
        # A refusal is no false "valid", but it must not stand in for reading.
        whole = [row for row in rows if row["blocks"] == len(decks[row["file"]])]
        self.assertGreaterEqual(len(whole), 0.98 * len(decks))

    def test_a_line_of_sizes_is_seen_above_a_card_with_a_symbol_too_many(self):
        deck = plane(7)[:55]
        deck[0].append(99)
        row = self.verdict(lines([[57, 55, 8], *deck]), status=1)
        self.assert_has(row, blocks=55, points=58)
        self.assertEqual(row["faults"][0]["line"], 2)

    def test_a_near_pencil_has_no_line_of_sizes(self):
        row = self.verdict("1 2 3 4\n0 1\n0 2\n0 3\n0 4\n", "--as", "projective", status=1)
        self.assertEqual([rule["rule"] for rule in row["broken_rules"]], ["four-points"])

    def test_other_spreadsheets_are_to_be_saved_again(self):
        for member in ("mimetype", "Index/Document.iwa"):
            with zipfile.ZipFile(self.folder / "sheet", "w") as file:
                file.writestr(member, "application/vnd.oasis.opendocument.spreadsheet")
            self.assertIn("CSV or xlsx", self.fano("verify", "sheet", status=2).said)
        self.assertIn("CSV or xlsx", self.fano("verify", "-", stdin=b"\xd0\xcf\x11\xe0" + bytes(600), status=2).said)


if __name__ == "__main__":
    unittest.main()
