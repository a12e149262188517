"""Batch runs, against the verbs and against undisturbed runs."""
import csv
import io
import json
import os
import signal
import unittest
from html.parser import HTMLParser
from pathlib import Path

from batches import FILES, BatchTest
from command import ROOT, as_sets, lines, named_deck, plane


class Plans(BatchTest):
    def test_decks_and_dimensions_are_swept(self):
        self.write("plan.toml", '[[job]]\ngenerate = "deck"\nper_card = "3..4"\ncards = [7, 9]\ntasks = "verify"\n'
                                '[[job]]\ngenerate = "deck"\nper_card = 4\nshared = 2\nshuffle = 1\ntasks = "verify"\n'
                                '[[job]]\ngenerate = "pg"\norders = 2\ndim = "2..4"\ntasks = "verify"\n'
                                '[[job]]\ngenerate = "ag"\norders = 3\ndim = 3\ntasks = "verify"\n')
        self.run_plan("out")
        rows = {row["id"]: row for row in self.report("out")}
        self.assertEqual(rows.pop("deck-per-card-3-cards-9")["status"], "no")
        self.assertEqual({name: (row["status"], row["results"]["verify"]["blocks"]) for name, row in rows.items()},
                         {"deck-per-card-3-cards-7": ("ok", 7), "deck-per-card-4-cards-7": ("ok", 7),
                          "deck-per-card-4-cards-9": ("ok", 9), "deck-per-card-4-shared-2": ("ok", 7),
                          "pg-2-dim-2": ("ok", 7), "pg-2-dim-3": ("ok", 35), "pg-2-dim-4": ("ok", 155),
                          "ag-3": ("ok", 117)})
        for keys, said in (('generate = "deck"', "needs per_card"), ('generate = ["deck", "sts"]', "of their own"),
                           ('generate = "deck"\ncards = 0', "plan.toml:3: cards: expected at least 1"),
                           ('generate = "deck"\nper_card = "1..8"', "plan.toml:2: expected more than 1"),
                           ('generate = "pg"\norders = 2\ndim = "1..3"', "plan.toml:4: dim"),
                           ('generate = "deck"\norders = 3', "plan.toml:3: orders")):
            self.write("plan.toml", f'[[job]]\n{keys}\ntasks = "verify"')
            self.assertIn(said, self.fano("batch", "run", "plan.toml", "--dry-run", status=2).said)

    def test_tasks_say_what_the_verbs_say(self):
        self.write("in/two.txt", lines(plane(2)) + "\n" + lines(plane(3)[1:]))
        self.write("in/deck.csv", lines(named_deck(11), ","))
        self.write("plan.toml", '[[job]]\nfiles = "in/*"\ntasks = ["verify", "analyze", "complete", "export"]\n'
                                'only = ["automorphisms", "p_rank"]\nformats = ["gap", "csv"]\nas = "deck"')
        self.run_plan("out")
        rows = self.report("out")
        self.assertEqual([row["id"] for row in rows], ["in/deck.csv", "in/two.txt#1", "in/two.txt#2"])
        files = ("in/deck.csv", "in/two.txt")
        self.assertEqual([row["results"]["verify"] for row in rows], self.rows("verify", *files, "--as", "deck"))
        self.assertEqual([row["results"]["analyze"] for row in rows],
                         self.rows("analyze", *files, "--only", "automorphisms,p_rank"))
        self.assertEqual([rows[0]["results"]["complete"]], self.rows("complete", files[0]))
        self.assertEqual(rows[0]["input_hash"], self.run_program("xxh128sum", files[0]).out.split()[0])
        exported = "out/" + rows[2]["results"]["export"]["files"][1]
        self.assertEqual(as_sets(self.blocks_in(exported)), as_sets(plane(3)))
        self.write(exported, "overwritten")
        self.assertEqual(self.run_plan("out")["ran"], 1)
        self.assertEqual(as_sets(self.blocks_in(exported)), as_sets(plane(3)))

    def test_sweeps(self):
        self.write("plan.toml", '''
            [[job]]
            generate = "affine"
            orders = [6, "8..9", 12]
            constructions = ["hall"]
            tasks = ["verify"]
            [[job]]
            discs = "6..7"
            pegs = 4
            tasks = ["hanoi bound"]
            [[job]]
            glasses = [[4, 7], [2, 3.5]]
            targets = [1, 9]
            tasks = ["hourglass solve"]''')
        listed = self.rows("batch", "run", "plan.toml", "-o", "out", "--dry-run")
        self.assertFalse((self.folder / "out").exists())
        self.run_plan("out")
        rows = self.report("out")
        self.assertEqual([row["id"] for row in rows], [row["id"] for row in listed])
        self.assertEqual([row["status"] for row in rows], "no undecided ok undecided ok ok no ok no ok".split())
        self.assertEqual((rows[5]["results"]["hanoi"]["lower"], rows[7]["results"]["hourglass"]["waits"]), ("25", 4))

    def test_mistakes_are_found_before_any_work(self):
        good = '[[job]]\ngenerate = "projective"\norders = [2]\ntasks = ["verify"]\n'
        for mistake, line in ((good + "rows = 'points'", 5), (good + "as = 'plain'", 5), (good + "time_limit = 0", 5),
                              (good.replace("[2]", "'9..2'"), 3), (good.replace("[2]", "1"), 3), (good + "[[job]\n", 5),
                              (good.replace("[[job]]", "[job]"), 1), ("version = 2\n" + good, 1), (good + FILES, 6),
                              (FILES + "separator = 'dots'", 4), (good.replace("projective", "pg"), 1),
                              (good.replace("generate", "genrate"), 2), (good + "construction = 'bose'", 2),
                              (good.replace("[2]", "'2..99999999'"), 3), (good.replace('"]', '",\n"draw"]'), 5)):
            self.write("plan.toml", mistake)
            self.assertIn(f"plan.toml:{line}:", self.fano("batch", "run", "plan.toml", "-o", "out", status=2).said)
            self.assertFalse((self.folder / "out").exists())

    def test_the_example_finds_the_known_classes(self):
        self.write("plan.toml", (ROOT / "data/planes.toml").read_text().replace("2..32", "2..9").replace(", 16", ""))
        self.run_plan("out")
        classes = {row["id"]: row["class"] for row in self.report("out")}
        self.assertEqual(len({classes[f"projective-4-{name}"] for name in ("desarguesian", "singer", "search")}), 1)
        self.assertEqual(len({number for name, number in classes.items() if name.startswith("projective-9")}), 3)


class Troubles(BatchTest):
    def setUp(self):
        super().setUp()
        self.write("plan.toml", FILES)

    def results(self, folder):
        return sorted((self.folder / folder).glob("results/*.jsonl"))

    def recorded(self, folder):
        return sum(file.read_bytes().count(b"\n") for file in self.results(folder))

    def test_a_killed_or_torn_run_resumes(self):
        self.planes(600)
        self.run_plan("whole")
        for number in (signal.SIGINT, signal.SIGKILL, signal.SIGTERM):
            before = self.recorded("out")
            run = self.start_run("out", "--threads", 2, start_new_session=True)
            self.wait_until(lambda: self.recorded("out") > before)
            os.killpg(run.pid, number)
            self.assertEqual(run.wait(), -number)
        for file in self.results("out"):
            file.write_bytes(file.read_bytes()[:-9])
        pending = list(self.statuses("out").values()).count("pending")
        self.assertTrue(0 < pending <= 600)
        self.assertEqual(self.run_plan("out")["ran"], pending)
        self.assertEqual(self.report("out"), self.report("whole"))

    def test_a_full_disk_and_two_runs_at_once(self):
        self.planes(90)
        self.run_plan("whole")
        for blocks in (1, 30):
            self.assertIn("cannot write", self.shell(f'ulimit -f {blocks}; "$FANO" batch run plan.toml -o out',
                                                     status=2).said)
        self.assertEqual([run.wait() for run in [self.start_run(name) for name in ("out", "out", "new", "new")]],
                         [0] * 4)
        self.assertEqual([self.report("out"), self.report("new")], [self.report("whole")] * 2)

    def test_only_changed_inputs_run_again(self):
        self.planes(6)
        self.run_plan("out")
        self.write("in/0001.txt", lines(plane(3)))
        self.write("plan.toml", "# The same job.\n" + FILES + "time_limit = 99")
        self.assertEqual(self.run_plan("out")["ran"], 0)
        self.write("in/0001.txt", lines(plane(3)).replace("1", "2", 1))
        (self.folder / "in/0002.txt").unlink()
        self.assert_has(self.run_plan("out"), ran=1, items=5)
        self.assertEqual(self.statuses("out")["in/0001.txt"], "no")
        self.write("plan.toml", FILES + "rows = 'points'")
        self.assertEqual(self.run_plan("out")["ran"], 5)
        self.write("plan.toml", FILES + FILES + "rows = 'points'")
        self.assert_has(self.run_plan("out"), ran=0, items=10)

    def test_no_two_items_share_an_id(self):
        self.write("in/a", lines(plane(2)) + "\n" + lines(plane(3)))
        self.write("in/a#1", lines(plane(5)))
        self.write("plan.toml", FILES.replace('"in/*"', '"in/*", "./in/a"'))
        self.run_plan("out")
        self.assertEqual(list(self.statuses("out")), ["in/a#1", "in/a#2", "in/a#1#1"])

    def test_hangs_crashes_and_limits_get_a_row(self):
        self.planes(4)
        self.write("in/bad.mtx", "%%MatrixMarket matrix coordinate pattern general\n3 3 9\n1 1\n")
        os.mkfifo(self.folder / "in/hangs")
        run = self.start_run("out", "--threads", 1)
        self.wait_until(lambda: self.recorded("out") == 5)
        for worker in Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split():
            os.kill(int(worker), signal.SIGKILL)
        self.assertEqual(run.wait(), 2)
        self.assertIn("crashed", self.report("out")[-1]["summary"])
        (self.folder / "in/bad.mtx").unlink()
        self.assertEqual([self.run_plan("out", "--time-limit", limit, status=3)["ran"] for limit in (0.1, 0.1, 0.2)],
                         [1, 0, 1])
        self.assertEqual(list(self.statuses("out").values()), ["ok"] * 4 + ["limit"])
        self.write("plan.toml", '[[job]]\ngenerate = "projective"\norders = 211\ntasks = ["verify"]\nmemory_limit = 30')
        self.run_plan("large", status=3)
        self.assert_has(self.report("large")[0], status="limit", undecided="memory")
        self.run_plan("large", "--memory-limit", "2G")

    def test_shards_share_a_frozen_list(self):
        self.planes(20)
        self.write("in/many.txt", (lines(plane(2)) + "\n") * 30)
        self.run_plan("whole")
        sizes = [self.run_plan("out", "--shard", "2/3")["ran"]]
        self.write("in/0000-late.txt", lines(plane(7)))
        sizes += [self.run_plan("out", "--shard", f"{shard}/3")["ran"] for shard in (0, 1)]
        self.assertTrue(sum(sizes) == 50 and min(sizes) > 10, sizes)
        self.assertEqual(self.report("out"), self.report("whole"))
        self.assertEqual(sum(self.run_plan("out", "--shard", f"{shard}/3")["ran"] for shard in range(3)), 1)


class Reports(BatchTest):
    def test_names_stay_text(self):
        names = ["<script>&amp;.txt", '=1+1,"x".txt', "back\\slash\nand line.txt", "é.txt"]
        for name in names:
            self.write(name, lines(plane(2)))
        self.write("plan.toml", FILES.replace("in/*", "*.txt"))
        self.run_plan("out")
        for ending in ("csv", "g", "html"):
            self.fano("batch", "report", "out", "-o", "report." + ending)
        self.assertEqual([row["id"] for row in self.report("out")], names)
        self.assertEqual([row["id"] for row in csv.DictReader(io.StringIO(self.read("report.csv").decode()))],
                         [name.replace("=", "'=") for name in names])
        script = 'for r in ReadAsFunction("report.g")() do Print(List(r.id, IntChar), r.automorphisms, "\\n"); od;'
        printed = "".join(self.run_program("gap", "-q", "-A", stdin=script).out.split())
        self.assertEqual(printed, "".join(json.dumps(list(name.encode())).replace(" ", "") + "168" for name in names))
        page, texts, tags = HTMLParser(), [], []
        page.handle_data, page.handle_starttag = texts.append, lambda tag, _: tags.append(tag)
        page.feed(self.read("report.html").decode())
        self.assertTrue(names[0] in texts and "script" not in tags and "circle" in tags)
        self.assertEqual(len(self.fano("batch", "report", "out").out.splitlines()), 5)

    def test_results_of_format_1_open_and_versions_of_nauty_stay_apart(self):
        done = self.fano("batch", "report", ROOT / "tests/tools/stored-run", "--json")
        self.assertEqual([(row["status"], row["class"]) for row in map(json.loads, done.out.splitlines())],
                         [("ok", 1), ("ok", 2), ("pending", None)])
        self.assertIn("cannot be compared", done.said)


if __name__ == "__main__":
    unittest.main()
