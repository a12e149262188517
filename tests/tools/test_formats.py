"""The research formats: what we write reads back, and their quirks are understood."""
import bz2
import csv
import gzip
import io
import json
import lzma
import unittest
import zipfile
from xml.etree import ElementTree

from command import CommandTest, as_sets, lines, named_deck, plane

FORMATS = "blocks csv matrix mtx xml gap magma json sage dimacs graph6 sparse6 orbiter alist".split()
WITH_NAMES = "blocks csv matrix xml gap magma json sage".split()
FANO_PLANE = [[i, (i + 1) % 7, (i + 3) % 7] for i in range(7)]
ONE_BASED = [sorted(point + 1 for point in line) for line in FANO_PLANE]
MATRIX = [[int(point in line) for line in FANO_PLANE] for point in range(7)]
TRIPLES = [[(base + i) % 13 for base in block] for block in ((0, 1, 4), (0, 2, 7)) for i in range(13)]
AFFINE = [[3 * x + (m * x + b) % 3 if m < 3 else 3 * b + x for x in range(3)] for m in range(4) for b in range(3)]


class RoundTrips(CommandTest):
    def round_trip(self, source, name):
        self.fano("convert", source, "--format", name, "-o", "converted")
        return self.blocks_in("converted")

    def test_every_format_holds_a_design(self):
        for blocks in (plane(2), plane(7), TRIPLES, AFFINE, plane(3)[:11], [[0, 1], [0, 2], [1, 2]]):
            self.write("design", lines(blocks))
            for name in FORMATS:
                with self.subTest(name, blocks=len(blocks)):
                    self.assertEqual(as_sets(self.round_trip("design", name)), as_sets(blocks))

    def test_names_come_back_as_typed(self):
        awkward = ["=1+2", "@home", "-", "<b>&amp;", 'say "hi"', "a,b;c", "#1", "'=x", "back\\slash", "007",
                   "maple leaf", "Card 1: x", "日本，語"]
        for deck in ([[awkward[p] for p in line] for line in plane(3)], named_deck(), [["maple leaf", "sun"]],
                     [["maple leaf"]], [["1", "0", "10"], ["2", "0", "11"], ["3", "0", "12"]],
                     [["ice cube", "a", "b"]], [[str(10 * p + 5) for p in line] for line in plane(2)]):
            self.write("deck.json", json.dumps({"blocks": deck}))
            for name in WITH_NAMES:
                if name == "matrix" and (len(deck) == 1 or deck[0][0].isdigit()):
                    continue
                with self.subTest(name, first=deck[0]):
                    self.assertEqual(as_sets(self.round_trip("deck.json", name)), as_sets(deck))

    def test_formulas_and_markup_stay_text(self):
        self.write("deck.json", json.dumps([["=1+2", "<b>&", "+x"], ["=1+2", "@a", "-b"]]))
        cells = [cell for row in csv.reader(io.StringIO(self.fano("convert", "deck.json", "--format", "csv").out))
                 for cell in row]
        self.assertEqual(cells, ["'=1+2", "<b>&", "'+x", "'=1+2", "'@a", "'-b"])
        tree = ElementTree.fromstring(self.fano("convert", "deck.json", "--format", "xml").stdout)
        self.assertIn("<b>&", [label.text for label in tree.iterfind(".//{*}label")])

    def test_unused_points_are_kept_or_the_format_is_refused(self):
        self.write("design", "rec(v := 9, blocks := %s)" % ONE_BASED)
        for name in FORMATS:
            is_list = name in ("blocks", "csv", "sage")
            self.fano("convert", "design", "--format", name, "-o", "converted", status=2 if is_list else 0)
            if not is_list:
                [row] = self.rows("verify", "converted", status=(0, 1))
                self.assertIn(9, (row["points"], row["blocks"]), name)

    def test_many_designs_a_file(self):
        designs = [[[p * step % 13 for p in block] for block in TRIPLES] for step in (1, 2, 5)]
        self.write("designs", "\n".join(map(lines, designs)))
        for name in FORMATS:
            if name in ("mtx", "alist", "dimacs"):
                self.fano("convert", "designs", "--format", name, status=2)
                continue
            self.fano("convert", "designs", "--format", name, "-o", "converted")
            found = [(row["index"], row["blocks"], row["lambda"]) for row in self.rows("verify", "converted")]
            self.assertEqual(found, [(1, 26, 1), (2, 26, 1), (3, 26, 1)], name)

    def test_parallel_classes_are_checked_and_kept(self):
        for blocks, status in ((AFFINE, 0), (AFFINE[:2] + [AFFINE[3], AFFINE[2]] + AFFINE[4:], 1)):
            self.write("days", "\n".join(lines(blocks[i:i + 3]) for i in range(0, 12, 3)))
            self.assertEqual(len(self.rows("verify", "days", status=status)), 1)
            for name in ("json", "gap", "xml"):
                self.verdict(self.fano("convert", "days", "--format", name).stdout, status=status)

    def test_latin_squares(self):
        squares = [[[(m * y + x) % 5 for x in range(5)] for y in range(5)] for m in (1, 2, 3)]
        side_by_side = "".join(" ".join(f"[{' '.join(map(str, s[y]))}]" for s in squares) + "\n" for y in range(5))
        for text in ("\n".join(map(lines, squares)), "".join(map(lines, squares)), json.dumps(squares), side_by_side):
            self.assert_has(self.verdict(text), kind="mols", order=5, squares=3)
            for name in ("blocks", "csv", "json", "sage"):
                self.assert_has(self.verdict(self.fano("convert", "-", "--format", name, stdin=text).stdout), squares=3)
        self.verdict("\n".join(map(lines, squares + squares[:1])), "--as", "mols", status=1)
        self.fano("verify", "-", "--as", "mols", stdin="\n".join(map(lines, squares))[:-14], status=2)

    def test_compression_both_ways(self):
        text = lines(plane(3)).encode()
        self.write("plane", text)
        for ending, module in (("gz", gzip), ("bz2", bz2), ("xz", lzma)):
            self.assert_has(self.verdict(module.compress(text)), order=3)
            self.assertIn("cut off", self.fano("verify", "-", stdin=module.compress(text)[:-30], status=2).said)
            self.fano("convert", "plane", "-o", f"out.txt.{ending}")
            self.assertEqual(module.decompress(self.read(f"out.txt.{ending}")), text)
        self.fano("convert", "plane", "-o", "out.txt.zip")
        with zipfile.ZipFile(self.folder / "out.txt.zip", "a") as archive:
            self.assertEqual(archive.read("out.txt"), text)
            archive.writestr("broken.json", "[[1, 2")
            archive.writestr("__MACOSX/._out.txt", bytes(9))
            archive.writestr("more/inner.gz", gzip.compress(text))
        self.assertEqual([row["valid"] for row in self.rows("verify", "out.txt.zip", status=2)], [True, True])

    def test_new_designs_from_old(self):
        blocks = plane(3)
        self.write("plane", lines(blocks))
        expected = {
            "--dual": [[i for i, line in enumerate(blocks) if point in line] for point in range(13)],
            "--complement": [set(range(13)) - set(line) for line in blocks],
            "--derived=5": [set(line) - {5} for line in blocks if 5 in line],
            "--residual=2": [set(line) - set(blocks[2]) for line in blocks if line != blocks[2]],
        }
        for option, result in expected.items():
            self.assertEqual(as_sets(self.blocks_in("plane", option)), as_sets(result), option)
        self.assertEqual(as_sets(self.blocks_in("plane", "--rows", "points")), as_sets(expected["--dual"]))
        self.assertIn('"13"', self.fano("convert", "plane", "--derived", 13, status=2).said)

    def test_version_1_of_our_json_opens_and_a_later_one_is_refused(self):
        stored = ('{"format":"fano-design","version":1,"points":["a","b","c",4],'
                  '"blocks":[["a","b"],["c",4],["a","c"],["b",4],["a",4],["b","c"]],"classes":[[0,1],[2,3],[4,5]]}\n')
        self.assertEqual(self.fano("convert", "-", "--format", "json", stdin=stored).out, stored)
        self.assertIn("upgrade", self.fano("verify", "-", stdin=stored.replace(":1,", ":2,"), status=2).said)


class Quirks(CommandTest):
    def test_each_spelling_of_the_fano_plane(self):
        flags = sorted(7 * point + i for i, line in enumerate(FANO_PLANE) for point in line)
        rows = [[i + 1 for i, bit in enumerate(row) if bit] for row in MATRIX]
        symmetric = [(a + 1, b + 1) for a in range(7) for b in range(a + 1) if (a + b) % 7 in (0, 1, 3)]
        sets = ", ".join("{%s}" % ",".join(map(str, line)) for line in ONE_BASED)
        for text in (
                "7 3\n" + lines(FANO_PLANE), "7 7 3\n" + lines(ONE_BASED), "The Fano plane\n" + lines(ONE_BASED),
                "".join(f"{a} {b}\r\n {c}\r\n" for a, b, c in FANO_PLANE),
                "".join(f"{a} {b} {c}  # line\n" for a, b, c in FANO_PLANE),
                lines([[f"{p:03b}" for p in line] for line in ONE_BASED]),
                lines(MATRIX, ""), lines(MATRIX, ","), "7 7\n" + lines(MATRIX, ""), str(MATRIX),
                lines(MATRIX, "").replace("0", ".").replace("1", "x"),
                lines([[f"{bit:.18e}" for bit in row] for row in MATRIX]),
                "[" + "\n ".join(f"[{' '.join(map(str, row))}]" for row in MATRIX) + "]",
                lines([["", *range(7)]] + [[i, *row] for i, row in enumerate(MATRIX)], ","),
                lines([[f'"V{i}"' for i in range(7)]] + [[f'"p{i}"', *row] for i, row in enumerate(MATRIX)]),
                f"7 7 21\n{lines([flags])}-1 1\n168\n",
                "d:=[ rec( blo\\\ncks := %s, g := Group([(1,2)]), v := 7 ) ];" % ONE_BASED,
                "rec(v:=7, blocks:=[[1..3],[1,4,5],[1,6,7],[2,4..6],[2,5,7],[3,4,7],[3,5,6]])",
                f"P := FiniteProjectivePlane< 7 | {sets} : Check := false >; // ours",
                f"IncidenceStructure<{{1..7}} | [{sets}]>", f"IncidenceStructure(7, {FANO_PLANE})",
                json.dumps({"blocks": [[[p // 3, p % 3] for p in line] for line in FANO_PLANE]}),
                json.dumps([[[p // 3, p % 3] for p in line] for line in FANO_PLANE]),
                "%%matrixmarket MATRIX array real general\n% x\n7 7\n"
                + lines([[f"{b}.0"] for c in zip(*MATRIX) for b in c]),
                f"%%MatrixMarket matrix coordinate pattern symmetric\n7 7 {len(symmetric)}\n" + lines(symmetric),
                "# code\n7 7\n3 3\n" + lines([[3] * 7] * 2 + ONE_BASED + rows),
                "Fano plane\n" + lines(FANO_PLANE), f"The blocks:\n```\n{FANO_PLANE}\n```\n", sets,
                f"sage: designs.projective_plane(2).blocks()\n{FANO_PLANE}\n", str(list(map(frozenset, FANO_PLANE))),
                str([[f"({p // 4} : {p // 2 % 2} : {p % 2})" for p in line] for line in ONE_BASED]).replace("'", ""),
                lines([[f"{p:.18e}" for p in line] for line in ONE_BASED]),
                "[" + "\n ".join(f"[{'. '.join(map(str, row))}.]" for row in MATRIX) + "]",
                "c mixed sides\np edge 14 21\n" + lines([["e", 2 * (f // 7) + 1, 2 * (f % 7) + 2] for f in flags])):
            with self.subTest(text):
                self.assert_has(self.verdict(text), kind="projective-plane", order=2)

    def test_no_fault_is_passed_over(self):
        wider = [[int(point in line) for line in plane(5)] for point in range(31)]
        for text, status in (
                (lines(MATRIX[:6] + MATRIX[:1]) + "\n" + lines(wider), 1),
                (lines(MATRIX, "").replace("0", "O", 1), 2),
                ("a,b,c\n#REF!,b,c\na,d,e\nb,d,f\n", 1),
                ("cat dog owl\ncat,dog,key\ncat,sun,owl\ndog,sun,bee\n", 2),
                ("[[[1,2,3],[1,2,4],[5,6,7]]]", 1),
                ("D := IncidenceStructure< 1", 2),
                ("FiniteProjectivePlane< 7 | {1,2,4},{2,3,5},{3,4,6} >", 1),
                ("13 13\n" + lines(plane(3)[:10]), 2),
                ("57 8\n" + lines(plane(7)[:40]), 2),
                ("0 1 2 3 4\n1 2 3 4 0\n2 3 4 0 1\n3 4 0 1 2\n", (1, 2)),
                (gzip.compress(lines(FANO_PLANE).encode())[:-8] + bytes(8), 2)):
            with self.subTest(text):
                self.fano("verify", "-", stdin=text, status=status)

    def test_a_cut_off_file_that_declares_its_sizes_is_unreadable(self):
        for name in set(FORMATS) - {"blocks", "csv", "sparse6"}:
            text = self.fano("generate", "projective", 5, "--format", name).stdout
            for share in (0.3, 0.62, 0.9):
                with self.subTest(name, share=share):
                    done = self.fano("verify", "-", stdin=text[:int(share * len(text))], status=2)
                    self.assertRegex(done.said, r"<stdin>:\d+: .*cut off")

    def test_a_malformed_file_gets_its_line_and_cause(self):
        for text, message in (
                ("rec(v := 3,\nblocks := [[1, 2],\n[1, 4]])", ":3: expected points from 1 to 3, found 4"),
                ("[[1, 2],\n[1 3],\n[2, 3]]", ":2: expected one point between commas"),
                ("[[1, 2],\n[1, 3),\n[2, 3]]", r':2: expected "\]"'),
                (lines(MATRIX[:3] + [[0, 2, 1, 0, 1, 0, 0]] + MATRIX[4:]), ':4: expected 0, 1 .* found "2"'),
                ("p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n", ":1: .*odd"),
                ("3 3\n1 1\n1 1 1\n1 1 1\n1\n2\n3\n1\n3\n2\n", ":6: the two halves disagree"),
                ('<block_design v="2">\n<blocks>\n<block><z>2</z></block></blocks></block_design>',
                 ":3: expected a point below 2")):
            self.assertRegex(self.fano("verify", "-", stdin=text, status=2).said, message)


if __name__ == "__main__":
    unittest.main()
