"""What the tests of the command share. Their answers come from sets and loops, not from fano."""
import itertools
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FANO = os.environ.get("FANO", str(ROOT / "build/fano"))
# Set under the sanitizers, which make the command ten times slower or more.
QUICK = "FANO_QUICK" in os.environ
NAMES = ["sun", "maple leaf", "ice cube", "café", "T-rex", "owl", "Größe", "key", "piñata", "dog",
         "yin-yang", "éclair", "bell"]


def plane(prime):
    """The lines of PG(2, prime), from dot products of homogeneous coordinates."""
    vectors = [v for v in itertools.product(range(prime), repeat=3)
               if any(v) and next(filter(None, v)) == 1]
    return [[i for i, p in enumerate(vectors) if sum(a * b for a, b in zip(p, line)) % prime == 0]
            for line in vectors]


def named_deck(cards=12):
    return [[NAMES[point] for point in line] for line in plane(3)[:cards]]


def faulty_pairs(cards):
    return sum(len(set(a) & set(b)) != 1 for a, b in itertools.combinations(cards, 2))


def lines(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def as_sets(blocks):
    return sorted(sorted(map(str, block)) for block in blocks)


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def run_program(self, *arguments, stdin=b"", status=0):
        done = subprocess.run(
            list(map(str, arguments)), cwd=self.folder, capture_output=True, timeout=300,
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            env={**os.environ, "FANO": FANO, "LC_ALL": "C.UTF-8"})
        done.out = done.stdout.decode(errors="replace")
        done.said = done.out + done.stderr.decode(errors="replace")
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,), done.said[:2000])
        return done

    def fano(self, *arguments, **options):
        return self.run_program(FANO, *arguments, **options)

    def shell(self, script, **options):
        return self.run_program("bash", "-o", "pipefail", "-c", script, **options)

    def rows(self, *arguments, **options):
        return [json.loads(line) for line in self.fano(*arguments, "--json", **options).out.splitlines()]

    def verdict(self, content, *arguments, status=0):
        [row] = self.rows("verify", "-", *arguments, stdin=content, status=status)
        return row

    def answers(self, verb, texts, *options):
        """For each text its report, or None if it is refused with a message that names it."""
        files = [self.write(f"{number}.txt", text) for number, text in enumerate(texts)]
        done = self.fano(verb, "verify", *files, *options, "--json", status=(0, 1, 2))
        rows = {row["file"]: row for row in map(json.loads, done.out.splitlines()) if "summary" in row}
        for file in set(files) - set(rows):
            self.assertIn(file, done.said)
        return [rows.get(file) for file in files]

    def blocks_in(self, file, *arguments):
        [design] = self.rows("convert", file, *arguments)
        return design["blocks"]

    def assert_has(self, row, **expected):
        self.assertEqual({key: row[key] for key in expected}, expected, row)
