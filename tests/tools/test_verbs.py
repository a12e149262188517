"""What the driver does for every verb alike."""
import json
import re
import unittest

from command import NAMES, ROOT, CommandTest, as_sets, lines, named_deck, plane

ORDER_9 = '"$FANO" generate projective 9 -o nine.txt'


class Verbs(CommandTest):
    def test_no_verb_overwrites_its_input(self):
        self.shell(ORDER_9)
        self.write("nine.svg", self.read("nine.txt"))
        self.write("cycle.txt", "(1,2,3,4,5,6,7)\n")
        self.write("moves.txt", "A->C\n")
        calls = [f"{verb} nine.txt -o nine.txt" for verb in (
            "verify", "complete", "repair", "convert", "analyze", "classify", "derive", "enumerate resolutions",
            "isomorphic cycle.txt")]
        calls += ["analyze nine.txt --generators nine.txt", "analyze nine.txt --subplanes ./nine.txt",
                  "draw nine.svg --input-format blocks -o nine.svg", "hanoi verify moves.txt -o moves.txt",
                  "generate design 7 3 1 --group cycle.txt -o cycle.txt",
                  "enumerate design 7 3 1 --group cycle.txt -o cycle.txt"]
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for call in calls:
            with self.subTest(call):
                self.assertIn("will not be overwritten", self.fano(*call.split(), status=2).said)
                self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_every_verb_reads_a_pipe_if_no_file_is_named(self):
        text = lines(plane(2))
        for call in ("verify", "complete", "repair", "convert", "analyze", "classify", "enumerate arcs"):
            with self.subTest(call):
                self.assertEqual(self.fano(*call.split(), stdin=text).said,
                                 self.fano(*call.split(), "-", stdin=text).said)
        self.assertIn("expected FILE", self.shell('"$FANO" verify < /dev/null', status=2).said)
        self.fano("verify", stdin="", status=2)

    def test_every_verb_warns_of_lost_names(self):
        self.shell(ORDER_9)
        self.write("named.txt", lines([f"p{point}" for point in line.split()]
                                      for line in self.read("nine.txt").decode().splitlines()))
        self.write("deck.txt", lines(named_deck(), ", "))
        for call in ("complete deck.txt", "repair deck.txt", "convert deck.txt", "classify deck.txt",
                     "derive named.txt"):
            for extra in ([], ["--json"], ["--quiet"]):
                with self.subTest(call, extra=extra):
                    done = self.fano(*call.split(), "-o", "out.g6", *extra)
                    self.assertRegex(done.stderr.decode(), "warning: .*cannot hold its names")

    def test_every_verb_keeps_the_labels_of_cards(self):
        def labelled(file):
            [design] = self.rows("convert", file)
            return dict(zip(design["labels"], map(sorted, design["blocks"])))

        cards = {f"K{place}": sorted(card) for place, card in enumerate(named_deck())}
        rows = [["Card", *"abcd"], *([label, *card] for label, card in cards.items())]
        self.write("deck.csv", lines(rows, ","))
        self.write("slips.csv", lines([*rows[:3], ["again", *rows[1][1:]], *rows[3:]], ",").replace("owl", "olw", 1))
        for output in ("out.csv", "out.txt", "out.json"):
            for verb, file, more in (("convert", "deck.csv", {}), ("repair", "slips.csv", {}),
                                     ("complete", "deck.csv", {"added-1": sorted(named_deck(13)[12])})):
                with self.subTest(verb=verb, output=output):
                    self.fano(verb, file, "-o", output)
                    self.assertEqual(labelled(output), cards | more)
        self.assertIn("cannot hold the labels", self.fano("convert", "deck.csv", "-o", "out.g").said)
        self.assertNotIn("K1", self.fano("convert", "deck.csv", "--drop-labels").out)

    def test_labels_that_are_symbols_too_read_back(self):
        text = "".join(f"{label}: {lines([card])}" for label, card in zip((6, 5, 4, 3, 2, 1, 9), plane(2)))
        for name in ("blocks", "csv"):
            written = self.fano("convert", "-", "--format", name, stdin=text).out
            [design] = self.rows("convert", "-", stdin=written)
            self.assertEqual((design["blocks"], design["labels"][-1]), (plane(2), "Card 9"))
            odd = {"format": "fano-design", "version": 1, "labels": ["1.5", "[1]", "=a,b"], "blocks": plane(2)[:3]}
            written = self.fano("convert", "-", "--format", name, stdin=json.dumps(odd)).out
            self.assert_has(self.rows("convert", "-", stdin=written)[0], **odd)

    def test_the_help_and_the_man_page_have_the_same_groups(self):
        headings = re.findall(r"^(.*):\n  [a-z]", self.fano("--help").out, re.M)
        self.assertEqual(len(headings), 6)
        self.assertEqual(re.findall(r'^\.SH "(.*[a-z])"', self.fano("manual", "man").out, re.M), headings)

    def test_no_invalid_design_is_converted_to_a_valid_one_unasked(self):
        fano_plane = plane(2)
        self.write("loose.json", json.dumps({"points": 8, "blocks": [[], *fano_plane]}))
        self.fano("verify", "loose.json", status=1)
        self.assertIn("--drop-unused", self.fano("convert", "loose.json", "-o", "c.txt", status=2).said)
        self.assertFalse((self.folder / "c.txt").exists())
        self.fano("convert", "loose.json", "--drop-unused", "-o", "c.txt")
        self.assertEqual(self.blocks_in("c.txt"), fano_plane)

    def test_a_class_is_written_whole_or_not_at_all(self):
        self.write("loose.json", json.dumps({"points": 5, "blocks": [[0, 1], [1, 2], []]}))
        self.assertIn("json can", self.fano("classify", "loose.json", "-o", "c.txt", status=2).said)
        self.assertFalse((self.folder / "c.txt").exists())
        self.fano("classify", "loose.json", "-o", "c.json")
        self.fano("isomorphic", "loose.json", "c.json")
        self.fano("generate", "design", 15, 3, 1, "--resolvable", "-o", "kirkman.json")
        self.fano("classify", "kirkman.json", "-o", "c.json")
        self.assertEqual(len(json.loads(self.read("c.json"))["classes"]), 7)

    def test_standard_output_holds_one_thing(self):
        self.write("fano.txt", lines(plane(2)))
        for call in ("analyze fano.txt --generators -", "analyze fano.txt --subplanes -", "complete fano.txt -o -",
                     "draw fano.txt -o -", "hourglass solve 4 7 --target 9 -o -"):
            self.assertEqual(self.fano(*call.split(), "--json", status=2).out, "", call)
        self.assertRegex(self.fano("analyze", "fano.txt", "--generators", "-", "-o", "r", "--json").out, r"\Areturn")
        self.assertEqual(json.loads(self.read("r"))["automorphisms"], "168")
        self.assertIn("hughes", self.fano("generate", "--list", "-o", "-").out)
        self.fano("analyze", "fano.txt", "--generators", "-", "--subplanes", "-", status=2)
        self.assertRegex(self.fano("analyze", "fano.txt", "--generators", "-").out, r"(?s)\Areturn \[.*\];\n\Z")

    def test_any_verb_on_a_design_is_a_task(self):
        deck = named_deck(13)
        self.write("deck.txt", lines(deck[:11], ", ").replace(NAMES[0], "snu", 1))
        self.write("plan.toml", '[[job]]\nfiles = "deck.txt"\ntasks = ["repair", "complete", "export"]\n')
        self.fano("batch", "run", "plan.toml", "-o", "run")
        [row] = self.rows("batch", "report", "run")
        self.assertEqual([change["from"] for change in row["results"]["repair"]["changes"]], ["snu"])
        self.assertEqual(as_sets(self.blocks_in("run/" + row["results"]["export"]["files"][0])), as_sets(deck))

    def test_a_task_knows_how_many_symbols_a_swept_deck_shares(self):
        self.write("plan.toml", '[[job]]\ngenerate = "deck"\nper_card = 4\ncards = 3\nshared = 2\ntasks = "repair"\n')
        self.fano("batch", "run", "plan.toml", "-o", "run")
        self.assertEqual(self.rows("batch", "report", "run")[0]["results"]["repair"]["changes"], [])

    def test_text_may_be_in_a_compressed_archive(self):
        self.write("moves.txt", "A->B\nA->C\nB->C\n")
        for packed in ("moves.tar.gz", "moves.tar.bz2"):
            self.run_program("tar", "-caf", packed, "moves.txt")
            self.assertEqual(self.rows("hanoi", "verify", packed)[0]["verdict"], "optimal")

    def test_the_page_has_the_options_of_the_table(self):
        self.assertEqual((ROOT / "tools/web/shared/options.ts").read_text(), self.fano("manual", "typescript").out)


if __name__ == "__main__":
    unittest.main()
