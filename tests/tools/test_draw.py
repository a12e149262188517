"""The pictures of designs, read back from their text and their pixels."""
import unittest
import xml.etree.ElementTree as ElementTree

from command import CommandTest, lines, named_deck, plane


class Draw(CommandTest):
    def draw(self, content, output, *arguments):
        [row] = self.rows("draw", "-", "-o", output, *arguments, stdin=content)
        return row["layout"]

    def words(self, file):
        return self.run_program("pdftotext", "-raw", file, "-").out

    def red_pixels(self, file):
        pixels = self.run_program("pdftoppm", "-r", 50, file).stdout.split(b"\n", 3)[3]
        return sum(red > 200 and green < 60 for red, green in zip(pixels[::3], pixels[1::3]))

    def test_each_design_gets_its_layout_with_every_point_named(self):
        affine = [[f"p{point}" for point in line if point not in plane(3)[0]] for line in plane(3)[1:]]
        named = [[f"p{point}" for point in line] for line in plane(2)]
        for blocks, layout, times in ((named, "fano", 1), (affine, "classes", 4), (named[:5], "matrix", 1)):
            self.assertEqual(self.draw(lines(blocks), "out.pdf"), layout)
            self.assertEqual({self.words("out.pdf").split().count(name) for block in blocks for name in block}, {times})
        self.assertEqual(self.draw(lines(plane(5)), "out.png"), "cyclic")
        self.assertTrue(self.read("out.png").startswith(b"\x89PNG"))
        self.fano("draw", "-", "-o", "other.svg", "--layout", "fano", stdin=lines(plane(3)), status=2)

    def test_marked_points_are_picked_out_and_counted_on_the_blocks(self):
        conic = [0, 1, 4, 8]
        self.assertEqual(max(len(set(conic) & set(line)) for line in plane(3)), 2)
        for blocks, marked, counts in ((plane(3), conic, "0 on 3 blocks, 1 on 4 blocks and 2 on 6 blocks"),
                                       (plane(2), [0], "0 on 4 blocks and 1 on 3 blocks"),
                                       (plane(2)[:4], [0, 1, 2, 3, 4, 5, 6], "3 on 4 blocks")):
            self.draw(lines(blocks), "plain.pdf")
            self.draw(lines(blocks), "marked.pdf", "--mark", ",".join(map(str, marked)))
            self.assertGreater(self.red_pixels("marked.pdf"), self.red_pixels("plain.pdf") + 20)
            self.assertIn(counts, " ".join(self.words("marked.pdf").split()))
        self.draw(lines(plane(3)), "twice.pdf", "--mark", "0,1", "--mark", "4,8")
        self.assertIn("2 on 6 blocks", " ".join(self.words("twice.pdf").split()))
        refusal = self.fano("draw", "-", "-o", "out.svg", "--mark", "0,13", stdin=lines(plane(3)), status=2)
        self.assertIn('has no point "13"', refusal.said)

    def test_both_squares_of_a_pair_show_each_symbol_once_a_row(self):
        squares = [lines([f"s{(x + step * y) % 5}" for x in range(5)] for y in range(5)) for step in (1, 2)]
        self.assertEqual(self.draw("\n".join(squares), "out.pdf"), "squares")
        self.assertEqual([self.words("out.pdf").count(f"s{symbol}") for symbol in range(5)], [10] * 5)
        self.fano("draw", "-", "-o", "out.svg", "--layout", "matrix", stdin="\n".join(squares), status=2)

    def test_faults_are_marked_and_names_stay_text(self):
        cards = named_deck()
        self.draw(lines(cards, ","), "valid.pdf")
        cards[3][1] = "<b>&x</b>"
        self.draw(lines(cards, ","), "faulty.pdf")
        self.assertEqual(self.red_pixels("valid.pdf"), 0)
        self.assertGreater(self.red_pixels("faulty.pdf"), 0)
        self.assertIn("<b>&x</b>", self.words("faulty.pdf"))
        self.draw(lines(cards, ","), "faulty.svg")
        self.assertTrue(ElementTree.fromstring(self.read("faulty.svg")).tag.endswith("svg"))


if __name__ == "__main__":
    unittest.main()
