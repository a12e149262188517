"""Files at the edges of their formats' own specifications."""
import io
import itertools
import json
import os
import pty
import signal
import subprocess
import time
import unittest
import zipfile
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

from command import FANO, CommandTest, as_sets, lines, plane

SEVEN = [[point + 1 for point in line] for line in plane(2)]
EDGES = [(point, 7 + i) for i, line in enumerate(plane(2)) for point in line]


def sets(blocks, form="{%s}"):
    return ", ".join(form % ", ".join(map(str, block)) for block in blocks)


def six_bits(bits, padding):
    bits += padding * (-len(bits) % 6)
    return "".join(chr(63 + int(bits[i:i + 6], 2)) for i in range(0, len(bits), 6))


def digraph6(arcs):
    return "&M" + six_bits("".join("01"[(a, b) in arcs] for a in range(14) for b in range(14)), "0") + "\n"


def sparse_edges(edges):
    """Of 14 vertices, moving to the larger end before each edge."""
    return six_bits("".join(f"0{b:04b}" * (i == 0 or b != edges[i - 1][1]) + f"0{a:04b}"
                            for i, (a, b) in enumerate(edges)), "1") + "\n"


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def number(value, style=0):
    return f'<c s="{style}"><v>{value}</v></c>'


def text_cell(text):
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'


def workbook(rows, codes=(), hidden_row=None, second_sheet=False):
    """Its parts are spelt in another case than the links to them."""
    cells = "".join(f'<row hidden="{int(i == hidden_row)}">{"".join(row)}</row>' for i, row in enumerate(rows))
    formats = "".join(f'<numFmt numFmtId="{200 + i}" formatCode={quoteattr(code)}/>'
                      for i, code in enumerate(codes) if isinstance(code, str))
    styles = "".join(f'<xf numFmtId="{200 + i if isinstance(code, str) else code}"/>' for i, code in enumerate(codes))
    other = '<sheet name="Old" state="hidden" r:id="a"/>' * second_sheet
    return zipped({
        "XL/Workbook.xml": f'<workbook xmlns:r="r"><sheets><sheet name="A" r:id="a"/>{other}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": '<R><Relationship Id="a" Target="../xl/sheets/a%20b.xml"/></R>',
        "xl/Sheets/A B.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
        "xl/Styles.xml": f"<s><numFmts>{formats}</numFmts><cellXfs>{styles}</cellXfs></s>"})


def triangle(first, *others):
    """Three cards, with a symbol in two spellings."""
    return [[first, text_cell("owl")], [(others or [first])[0], text_cell("bee")], [text_cell("owl"), text_cell("bee")]]


class Programs(CommandTest):
    def test_escapes_in_gap(self):
        record = r'rec(v := 3, blocks := [[1,2],[1,3],[2,3]], pointNames := ["\303\204b", "\351", "\0x41\\101"])'
        self.assertEqual(self.blocks_in(self.write("a.g", record))[:2], [["Äb", "é"], ["Äb", "A\\101"]])

    def test_base_blocks_under_a_group(self):
        for group in ("Group((1,2,3,4,5,6,7))", "Group([(1,2,3,4,5,6,7), (2,3,5)(4,7,6)], ())"):
            self.write("a.g", f"D := BlockDesign(7, [[2,3,5]], {group});")
            self.assertEqual(as_sets(self.blocks_in("a.g")),
                             as_sets([[(p + i) % 7 for p in (1, 2, 4)] for i in range(7)]))
        for group in ("G", "Group((1,8))", "Group((1,2)(2,3))"):
            self.fano("verify", "-", stdin=f"BlockDesign(7, [[2,3,5]], {group})", status=2)

    def test_magma_syntax(self):
        for text in (f"D := Design<2, 7 | {sets(SEVEN)}>;\nf := map<Z -> Z | x :-> x>; // \"",
                     f"> D, P, B := LinearSpace<7 | {sets(SEVEN[:3])},\n> {sets(SEVEN[3:])}>;",
                     f"NearLinearSpace<7 | [ PowerSet(Integers()) | {sets(SEVEN, '{ Integers() | %s }')} ]>",
                     f"ProjectivePlane<{{@ 1..7 @}} | {sets(SEVEN[:1])}, {{@ {sets(SEVEN[1:], '{@ %s @}')} @}}>"):
            with self.subTest(text):
                self.assert_has(self.verdict(text), kind="projective-plane", order=2)

    def test_claims_are_checked(self):
        biplane = [sorted(set(range(1, 8)) - set(line)) for line in SEVEN]
        for head, blocks, status in (
                ("IncidenceStructure<7", SEVEN[:6], 0), ("NearLinearSpace<7", SEVEN[:6], 0),
                ("Design<2, 7", SEVEN[:6], 1), ("LinearSpace<7", SEVEN[:6], 1), ("Design<3, 7", SEVEN, 1),
                ("Design<2, 7", biplane, 0), ("LinearSpace<7", biplane, 1), ("NearLinearSpace<7", biplane, 1),
                ("Design<3, 5", itertools.combinations(range(1, 6), 3), 0)):
            with self.subTest(head):
                self.verdict(f"{head} | {sets(blocks)}>", status=status)
        self.verdict(f"rec(v := 7, blocks := {SEVEN[:6]}, allTDesignLambdas := [7, 3, 1])", status=1)

    def test_nothing_that_could_be_a_block_is_passed_over(self):
        xml = self.fano("generate", "projective", 2, "--format", "xml").out
        for text in (f"Design<2, 7 | {sets(SEVEN)} : {{1, 2}}>", f"rec(v := 7, blocks := {SEVEN}, blocks := [[1]])",
                     xml.replace("</blocks>", "<blok><z>1</z></blok></blocks>"), xml + "<block_design/>",
                     xml.replace("<block>", "<block>5", 1), xml.replace('no_designs="1"', 'no_designs="2"')):
            with self.subTest(text):
                self.fano("verify", "-", stdin=text, status=2)
        record = f"D := rec(v := 7, blocks := {SEVEN});\n"
        self.assertIn(":2: this statement may change",
                      self.fano("verify", "-", stdin=record + "Add(D.blocks, [1]);\n", status=2).said)
        row = self.verdict(record + "Print(D);\n")
        self.assertEqual(row["set_aside"], [{"line": 2, "text": "Print(D);", "reason": "code"}])
        row = self.verdict(f"rec(v := 7, blocks := {SEVEN}, pointNames := [1, 1, 2, 3, 4, 5, 6])")
        self.assertEqual([part["reason"] for part in row["set_aside"]], ["remark"])


class Graphs(CommandTest):
    def test_digraph6(self):
        both_ways = EDGES + [(b, a) for a, b in EDGES]
        for text in (digraph6(EDGES), ">>digraph6<<" + digraph6(both_ways)):
            self.assert_has(self.verdict(text), order=2)
        self.fano("verify", "-", stdin=digraph6(both_ways[1:]), status=2)

    def test_incremental_sparse6(self):
        text = ":M" + sparse_edges(EDGES) + ";\n" + (";" + sparse_edges(EDGES[4:5])) * 2
        self.assertEqual([row["valid"] for row in self.rows("verify", "-", stdin=text, status=1)],
                         [True, True, False, True])
        self.assertIn("before it", self.fano("verify", self.write("a.s6", ";" + sparse_edges(EDGES)), status=2).said)

    def test_orbiter(self):
        flags = sorted(7 * a + b - 7 for a, b in EDGES)
        whole = "7 7 21\n" + lines([flags + [168]]) + "-1 1\n"
        self.assert_has(self.verdict(whole), order=2)
        self.fano("verify", "-", stdin=whole + whole, status=2)
        self.fano("verify", "-", stdin=whole.replace("168", "48"), status=2)

    def test_comments_and_banners(self):
        self.verdict("c----\ncomment\np edge 14 21\n" + lines(["e", a + 1, b + 1] for a, b in EDGES))
        self.verdict("\n%MatrixMarket matrix coordinate double general\n7 7 21\n"
                     + lines([a + 1, b - 6, "+1.0"] for a, b in EDGES))


class Workbooks(CommandTest):
    def test_numbers_are_read_as_they_are_shown(self):
        for value, code, shown in (
                ("7.0", 0, "7"), ("0.30000000000000004", 0, "0.3"), (0.07, 9, "7%"), (0.0625, 21, "1:30:00"),
                (0.75, 18, "6:00 PM"), (1.5, 46, "36:00:00"), (45293, 16, "2-Jan"), (59, 14, "1900-02-28"),
                (45293.5, "dddd d mmmm yyyy hh:mm", "Tuesday 2 January 2024 12:00"), (1.25, 12, "1 1/4"),
                (1234.565, 4, "1,234.57"), (12345, 11, "1.23E+04"), (7, '"No"000', "No007"), (0.5, "?/8", "4/8"),
                (2.5, "[Red]0.0\\ [$€-407];0", "2.5 €"), (5, ";;;", "5"),
                (1.005, 2, "1.01"), (0.125, 10, "12.50%"), (1234567, 3, "1,234,567"), (-1234, 37, "(1,234)"),
                (-2.5, "0.0#", "-2.5"), (0.5, "#.00", ".50"), (0.999, 12, "1"), (0.3125, 13, "5/16"),
                (83.46 / 86400, 47, "01:23.5"), (45293, "m/d/yy;@", "1/2/24"), (45293, "dd\\.mm\\.yyyy", "02.01.2024"),
                (7, "_(* #,##0_)", "7"), (7, 'General" kg"', "7 kg"), (0, '0;-0;"nil"', "nil"),
                (7, "[<5]0.0;0.00", "7"), (5551234, "000-0000", "5551234"), (12345, "0.0,", "12345")):
            with self.subTest(code=code):
                self.write("a.xlsx", workbook(triangle(number(value)), codes=[code]))
                self.assertEqual(as_sets(self.blocks_in("a.xlsx")),
                                 as_sets([[shown, "owl"], [shown, "bee"], ["owl", "bee"]]))

    def test_parts_are_found_through_relationships(self):
        def links(**targets):
            return "<Relationships>" + "".join(f'<Relationship Id="{kind}1" Type="http://a/{kind}" Target="{target}"/>'
                                               for kind, target in targets.items()) + "</Relationships>"

        rows = "".join(f'<row>{"".join(row)}</row>' for row in triangle('<c t="s"><v>0</v></c>'))
        parts = {
            "_rels/.rels": links(officeDocument="/My%20Book/main"),
            "My%20Book/main": '<workbook xmlns:r="r"><sheets><sheet name="A" r:id="worksheet1"/></sheets></workbook>',
            "My%20Book/_rels/main.rels": links(worksheet="../cells.dat", sharedStrings="./t/words", styles="/looks"),
            "cells.dat": f'<worksheet><sheetData>{rows.replace(text_cell("bee"), number(0.5))}</sheetData></worksheet>',
            "My%20Book/t/words": "<sst><si><t>cat</t></si></sst>",
            "looks": '<styleSheet><cellXfs><xf numFmtId="9"/></cellXfs></styleSheet>',
            "xl/workbook.xml": "<workbook/>", "xl/sharedStrings.xml": "<sst><si><t>decoy</t></si></sst>"}
        self.assertEqual(self.blocks_in(self.write("a.xlsx", zipped(parts))),
                         [["cat", "owl"], ["cat", "50%"], ["owl", "50%"]])
        self.assertIn("Word", self.fano("verify", "-", stdin=zipped({**parts, "My%20Book/main": "<document/>"}),
                                        status=2).said)
        del parts["cells.dat"]
        self.assertRegex(self.fano("verify", "-", stdin=zipped(parts), status=2).said, "damaged.*cells.dat")

    def test_escapes_and_booleans(self):
        for first, second in ((text_cell("c_x0061_t_x000D_"), text_cell("cat")),
                              (text_cell("_xD83D__xDE00_"), text_cell("😀")),
                              (text_cell("a_xD83D_"), text_cell("a\ufffd")),
                              (text_cell("_x005F_x0061__xyz"), text_cell("_x005F_x0061_x005F__xyz")),
                              ('<c t="b"><v>1</v></c>', text_cell("TRUE"))):
            self.assert_has(self.verdict(workbook(triangle(first, second))), points=3)

    def test_a_cell_with_no_value_is_refused(self):
        for cell, said in (("<c><f>B1</f></c>", "A1 has a formula"), ('<c t="e"><v>#N/A</v></c>', "#N/A")):
            self.assertIn(said, self.fano("verify", "-", stdin=workbook(triangle(cell)), status=2).said)

    def test_a_hidden_row_is_a_card_and_a_hidden_sheet_is_listed(self):
        rows = [list(map(number, line)) for line in SEVEN]
        self.assertIn("row 4", self.fano("verify", "-", stdin=workbook(rows + rows[:1], hidden_row=3), status=1).said)
        self.assertEqual([part["reason"] for part in self.verdict(workbook(rows, second_sheet=True))["set_aside"]],
                         ["hidden"])


class Names(CommandTest):
    def test_names_in_zip_files(self):
        text = lines(SEVEN)
        self.write("a.zip", zipped({"平面.txt": text, "XXbene.txt": text, "Ybene.txt": text, "d/Desktop.ini": "[a]",
                                    "readme.txt": "Hi"})
                   .replace(b"XXbene", "Ébene".encode()).replace(b"Ybene", "Ébene".encode("cp437")))
        said = self.fano("verify", "a.zip").said
        self.assertRegex(said, r"(?s)平面.txt.*Ébene.txt.*\\x90bene.txt")
        self.assertIn("readme.txt", json.dumps(self.rows("verify", "a.zip")[0]["set_aside"]))
        self.fano("convert", "-", "-o", "平面.txt.zip", stdin=text)
        self.assertEqual(zipfile.ZipFile(io.BytesIO(self.read("平面.txt.zip"))).namelist(), ["平面.txt"])

    def test_an_interrupted_archive_leaves_nothing_behind(self):
        for ending in (signal.SIGINT, signal.SIGTERM):
            with subprocess.Popen([FANO, "generate", "projective", "512", "-o", "a.txt.xz"], cwd=self.folder,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
                while run.poll() is None and not any(entry.stat().st_size for entry in list(os.scandir(self.folder))):
                    time.sleep(0.01)
                run.send_signal(ending)
            self.assertEqual((run.returncode, os.listdir(self.folder)), (-ending, []))

    def test_xml_and_gap_hold_any_name(self):
        cards = [["a\ufffe", "b\x01"], ["a\ufffe", 'c"\n\\<'], ["b\x01", 'c"\n\\<']]
        self.write("a.json", json.dumps(cards))
        root = ElementTree.fromstring(self.fano("convert", "a.json", "--format", "xml").stdout)
        self.assertEqual([label.text for label in root.iterfind(".//{*}label")], [r"a\ufffe", r"b\x01", 'c"\n\\<'])
        self.fano("convert", "a.json", "-o", "a.g")
        self.assertEqual(as_sets(self.blocks_in("a.g")), as_sets(cards))

    def test_gap_gets_the_bytes_of_a_file_name(self):
        self.fano("analyze", self.write(os.fsdecode(b"caf\xe9.txt"), lines(SEVEN)), "--generators", "a.g")
        self.assertIn(rb'"caf\351.txt"', self.read("a.g"))

    def test_controls_do_not_reach_the_terminal(self):
        name = "x\x9b2J\u202ey"
        self.write("a.json", json.dumps([["a", name, name], ["a", "b", "c"]]))
        for options in ((), ("--json",)):
            self.assertNotRegex(self.fano("verify", "a.json", *options, status=1).said, "[\x9b\u202e]")
        self.write("a.json", json.dumps([["a", name], ["a", "b"]]))
        screen, terminal = pty.openpty()
        subprocess.run([FANO, "convert", "a.json"], cwd=self.folder, stdout=terminal, check=True)
        self.assertIn(rb"x\u009b2J\u202ey", os.read(screen, 4096))
        os.close(screen)
        os.close(terminal)


if __name__ == "__main__":
    unittest.main()
