"""Whole and damaged lists of Hanoi moves, in every layout of the manual, against a plain simulation."""
import itertools
import json
import random
import re
import unittest

from command import CommandTest

ROLES = ("left", "middle", "right")


def tower(discs, source=0, spare=1, target=2):
    if discs == 0:
        return []
    return tower(discs - 1, source, target, spare) + [(discs, source, target)] + tower(discs - 1, spare, source, target)


def play(discs, moves, names_discs=True):
    """The verdict, and the pegs before and after each move, as if even illegal ones were made."""
    pegs = [list(range(discs, 0, -1)), [], []]
    states, is_legal = [[peg[:] for peg in pegs]], True
    for disc, source, target in moves:
        disc = disc if names_discs or not pegs[source] else pegs[source][-1]
        is_legal &= pegs[source][-1:] == [disc] and all(other > disc for other in pegs[target])
        pegs = [[other for other in peg if other != disc] for peg in pegs]
        pegs[target].append(disc)
        states.append([peg[:] for peg in pegs])
    if not is_legal or len(pegs[2]) < discs:
        return "unsolved" if is_legal else "illegal", states
    return "optimal" if len(moves) == 2 ** discs - 1 else "solved", states


def fields(number, move, before, after):
    disc, source, target = move

    def under(state, peg):
        return next((f"d{other}" for other in reversed(state[peg]) if other != disc), f"peg{peg + 1}")
    return dict(n=number, d=disc, a="ABC"[source], b="ABC"[target], i=source, j=target, p=source + 1, q=target + 1,
                r=ROLES[source], s=ROLES[target], u=under(before, source), v=under(after, target), state=after,
                cells=[" ".join(map(str, peg)) for peg in after], commas=[",".join(map(str, peg)) for peg in after])


SENTENCES = "\n".join(f"Move disk {disc} from {'ABC'[a]} to {'ABC'[b]}" for disc, a, b in tower(3))
TRIPLES = json.dumps(tower(3))

# What comes first, a row, what parts the rows, and what comes last.
LAYOUTS = [(head, row, "\n", "\n") for head, row in (
    ("", "Move disk {d} from {a} to {b}."), ("Here is the solution:\n\n", "{n}. Move disc {d} from peg {p} to peg {q}"),
    ("", "Step {n}: move the top disk from the {r} rod to the {s} rod"), ("", "Move disk {d} to {b}"),
    ("", "Take disk {d} from {a} and put it on {b}"), ("", "{a}->{b}"), ("", "{d}: {a} \u2192 {b}"), ("", "{p} {q}"),
    ("{count}\n", "{i} {j}"), ("", "{d},{a},{b}"), ("", "{n},{d},{p},{q}"), ("disc,from,to\n", "{d},{i},{j}"),
    ("step\tto\tfrom\tdisk\n", "{n}\t{b}\t{a}\t{d}"), ("", "(move d{d} {u} {v})"),
    ("| Step | Disk | From | To |\n|---|---|---|---|\n", "| {n} | {d} | {a} | {b} |"),
    ("; a plan\n", "(move d{d} {u} peg{p} {v} peg{q})"), ("<think>\n[[1, 0, 1]]\nA->\n</think>\n", "{a}->{b}"),
    ("no,from,to,first,second,third\n", "{n},{i},{j},{cells[0]},{cells[1]},{cells[2]}"),
    ("disk,from,to,A,B,C\n", '{d},{a},{b},"{commas[0]}","{commas[1]}","{commas[2]}"'),
    ("| # | Move | Peg A | Peg B | Peg C |\n", "| {n} | {a} -> {b} | {state[0]} | {state[1]} | {state[2]} |"),
    ("", "Move disk {d} from {a} to {b}  {state}"),
    ("", "{a}->{b}\nA: {cells[0]}\nB: {cells[1]}\nC: {cells[2]}"),
    ("", "[{d},{i},{j}] -> {state}"),
    ("{start}\n", "{state[0]} {state[1]} {state[2]}"),
    ("A={start[0]}, B=[], C=[]\n", "{n}. A={state[0]}, B={state[1]}, C={state[2]}"))] + [
    ("", "{a}->{b}", ", ", ""), ("moves = [", "[{d}, {i}, {j}]", ", ", "]\nThat is all."),
    ("[\n", "  ({d}, '{a}', '{b}')", ",  # next\n", "\n]"), ("[{start}, ", "{state}", ", ", "]"),
    ("[", '{{"disk": {d}, "from": "{a}", "to": "{b}"}}', ",\n", "]"), ("Plan = [", "move({a},{b})", ",", "]."),
    ("[", '{{"disk": {d}, "from": "{a}", "to": "{b}", "state": {state}}}', ", ", "]"),
    ("A: {start[0]}\nB: []\nC: []\n\n", "A: {state[0]}\nB: {state[1]}\nC: {state[2]}", "\n\n", "")]

STRAY_LINES = ("Disk 3 goes to A", "Move disks 1 and 2 from C to A", "Move 2 disks from C to A",
               "Move disk 2 from A to", "Move disk -2 from A to B", "C <- A", "B->", "disk 2 is put back on peg B",
               "...", "1 ? x")


def damaged_rows(chance, rows):
    """The text of one row is damaged, or a stray one is added. The first and the last are hit most."""
    at = chance.choice((0, len(rows) - 1, chance.randrange(len(rows))))
    row, rows = rows[at], rows[:]
    # The last name of a disc or a peg on a line is never a label.
    name = list(re.finditer(r"\d+|\b[ABC]\b|left|middle|right", row.split("\n")[0]))[-1]
    kind = chance.randrange(5)
    if kind < 3:
        rows[at] = row[:name.start()] + ("?", "-" + "19", "9.5")[kind] + row[name.end():]
    else:
        rows.insert(at + chance.randrange(2), chance.choice(STRAY_LINES) if kind == 3 else row[:name.start()] + "77")
    return rows


def damaged_moves(chance, moves, discs):
    at = chance.choice((0, len(moves) - 1, chance.randrange(len(moves))))
    other = (chance.randint(1, discs), chance.randrange(3), chance.randrange(3))
    return moves[:at] + chance.choice(([], [other], [other, moves[at]], [moves[at], other])) + moves[at + 1:]


# A sentence, and the word that denies it.
TEMPLATES = (("Move disc {d} from {a} to {b}", "not"), ("Step {n}: move disk {d} to {b} from {a}", "never"),
             ("Lleva el disco {d} de {a} a {b}", "no"), ("{n}. Lege Scheibe {d} von {a} nach {b}.", "nicht"),
             ("Déplacer un disque de {a} vers {b}", "pas"), ("Шаг {n}: диск {d} с {a} на {b}", "не"),
             ("把盘子{d}从 {a} 移到 {b}", "不"), ("{a} から {b} へ円盤{d}を移す", "ない"),
             ("Schijf {d}: {a} -> {b}", "niet"), ("{a} -> {b}", "nie"), ("{d},{a},{b}", "nie"))
PEG_NAMES = ("ABC", "STD", "XYZ", "SAD", "123", ROLES, ("src", "tmp", "dst"), ("links", "mitte", "rechts"), "左中右")


def in_template(pattern, names, moves):
    return [pattern.format(n=n, d=disc, a=names[a], b=names[b]) for n, (disc, a, b) in enumerate(moves, 1)]


def listed(pattern, names, moves=tuple(tower(3))):
    return "".join(row + "\n" for row in in_template(pattern, names, moves))


def damaged_sentences(chance, rows, names, denial):
    """One row is denied, cut off or given a strange peg, or a denied or cut-off one is added."""
    at = chance.choice((0, len(rows) - 1, chance.randrange(len(rows))))
    row = rows[at]
    last = max(row.rfind(name) for name in names)
    wrong = chance.choice((f"{row[:last]}{denial} {row[last:]}", row[:last] + "?", row[:last] + "Q"))
    return rows[:at] + [wrong] + rows[at + chance.randrange(2):]


class HanoiReading(CommandTest):
    def test_move_lists(self):
        chance = random.Random(1)
        for discs, options in ((3, ()), (4, ("--discs", 4)), (6, ())):
            cases = []
            for head, pattern, joint, tail in LAYOUTS:
                for trial in range(14 if discs < 6 else 6):
                    moves = tower(discs)
                    if trial == 1:
                        moves = [(1, 0, 1), (1, 1, 0)] + moves
                    elif trial % 2 == 0 and trial > 0:
                        moves = damaged_moves(chance, moves, discs)
                    shows = re.search("{d}|state|cells", pattern) and not re.search("{[aip]}.*(state|cells)", pattern)
                    verdict, states = play(discs, moves, bool(shows or "{d}" in pattern))
                    rows = [pattern.format(**fields(n + 1, move, *states[n:n + 2])) for n, move in enumerate(moves)]
                    if trial % 2 == 1 and trial > 1:
                        rows, verdict = damaged_rows(chance, rows), None
                    elif verdict == "illegal" and not re.search("{[aipru]}", pattern):
                        continue  # the layout does not show where a disc comes from
                    text = head.format(count=len(moves), start=states[0]) + joint.join(rows) + tail
                    cases.append((text, verdict, len(moves)))
            for (text, verdict, count), row in zip(cases, self.answers("hanoi", [case[0] for case in cases], *options)):
                with self.subTest(text=text):
                    if verdict in ("optimal", "solved"):
                        self.assertEqual(row and (row["verdict"], row["moves"], row["discs"]), (verdict, count, discs))
                    else:
                        self.assertNotIn(row and row["verdict"], ("optimal", "solved"))

    def test_lists_in_any_language(self):
        chance, cases = random.Random(3), []
        for (pattern, denial), names in itertools.product(TEMPLATES, PEG_NAMES):
            for discs in (2, 3, 6):  # on both sides of the lines in which a template is sought
                whole = tower(discs)
                for moves in (whole, [(1, 0, 1), (1, 1, 0)] + whole, damaged_moves(chance, whole, discs)):
                    verdict = play(discs, moves, "{d}" in pattern)[0]
                    is_whole = moves[-len(whole):] == whole and verdict in ("optimal", "solved")
                    # With names that do not say, a tower may go from any peg to any other.
                    may_pass = any(play(discs, [(d, order[a], order[b]) for d, a, b in moves], "{d}" in pattern)[0]
                                   in ("optimal", "solved") for order in itertools.permutations(range(3)))
                    if is_whole or not may_pass:
                        cases.append((discs, in_template(pattern, names, moves), verdict if is_whole else None))
                rows = in_template(pattern, names, whole)
                cases.append((discs, damaged_sentences(chance, rows, names, denial), None))
        for discs in (2, 3, 6):
            some = [("\n".join(rows), verdict) for size, rows, verdict in cases if size == discs]
            for (text, verdict), row in zip(some, self.answers("hanoi", [text for text, _ in some], "--discs", discs)):
                with self.subTest(text=text):
                    if verdict:
                        self.assertEqual(row and row["verdict"], verdict)
                    else:
                        self.assertNotIn(row and row["verdict"], ("optimal", "solved"))

    def test_pegs_are_inferred_only_where_nothing_says(self):
        def text(names, moves=tower(3), pattern=TEMPLATES[0][0]):
            return "\n".join(in_template(pattern, names, moves))
        [row] = self.rows("hanoi", "verify", stdin=text("XZY"))
        self.assert_has(row, verdict="optimal", peg_names=["X", "Z", "Y"], pegs_inferred=True)
        self.assertIn('the goal "Y" are taken from the moves', row["summary"])
        for names, options in (("XZY", ("--peg-names", "x,y,z")), ("ACB", ()), (("src", "dst", "tmp"), ()),
                               (("source", "target", "other"), ()), ("123", ("--peg-names", "1,3,2"))):
            [row] = self.rows("hanoi", "verify", *options, stdin=text(names), status=1)
            self.assert_has(row, verdict="unsolved", pegs_inferred=False)
        for head in ("Move 3 disks from X to Z", "To move 3 disks from X to Z:", "Source: X, spare: Y, target: Z",
                     "Von X nach Z mit Y"):
            self.assertIn(":1: ", self.fano("hanoi", "verify", stdin=f"{head}\n{text('XZY')}", status=2).said)
        for list_, options in ((text("XYZ"), ("--to", "B")), (text("XYZ") + "\nZ->W", ()),
                               (text("XYZ"), ("--peg-names", "S,T,D")), (text("XYZ"), ("--peg-names", "X,Y"))):
            self.assertIn("--peg-names", self.fano("hanoi", "verify", *options, stdin=list_, status=2).said)
        for names in ("ABC", "STD"):
            to_first = text(names, pattern="Lege Scheibe {d} nach {b} von {a}")
            self.assertIn("--peg-order", self.fano("hanoi", "verify", stdin=to_first, status=2).said)
            self.assert_has(self.rows("hanoi", "verify", "--peg-order", "to-from", stdin=to_first)[0], moves=7)
            self.fano("hanoi", "verify", "--peg-order", "from-to", stdin=to_first, status=1)

    def assert_verdicts(self, verdict, texts, *options):
        """The verdict None is a refusal."""
        for text, row in zip(texts, self.answers("hanoi", texts, *options)):
            with self.subTest(text=text):
                self.assertEqual(row and row["verdict"], verdict)

    def test_names_that_the_rows_use_are_no_titles(self):
        for pattern, names in itertools.product(("{a},{b}", "{a} {b}"), (
                ("src", "tmp", "dst"), ("source", "spare", "target"), ("Start", "Temp", "End"))):
            self.assert_verdicts("optimal", [listed(pattern, names, tower(discs)) for discs in (2, 3)], "--strict")
            self.assert_verdicts("illegal", [listed(pattern, names, tower(3)[:1] + tower(3))], "--discs", 3)
            self.assert_verdicts("optimal", [listed(pattern, names)], "--peg-names", ",".join(names))
        self.assert_verdicts(None, ["src,dst\n", "Move disk from Origen to Destino\n"], "--discs", 1)
        self.assert_verdicts("optimal", ["source,target\n" + listed("{a},{b}", "ABC"),
                                         "step,source,target\n" + listed("{n},{a},{b}", ("source", "spare", "target"))])

    def test_sentences_are_no_titles(self):
        for discs in (2, 3):
            self.assert_verdicts("optimal", [
                listed(f"Move {disc} from {{a}} to {{b}}", names, tower(discs))
                for disc in ("disk", "top disk", "the top disk", "a disk")
                for names in (("Origen", "Auxiliar", "Destino"), ("START", "AUX", "END"), ("BEG", "AUX", "END"))
            ], "--discs", discs, "--strict")

    def test_words_that_no_row_uses_are_titles(self):
        self.assert_verdicts("optimal", [f"{head}\n" + listed(pattern, "ABC", tower(2)) for head, pattern in (
            ("Von,Nach", "{a},{b}"), ("Start,End", "{a},{b}"), ("End,Start", "{b},{a}"), ("Origen,Destino", "{a},{b}"),
            ("Hanoi solution", "{a} {b}"), ("Scheibe;Von;Nach", "{d};{a};{b}"))], "--strict")
        to_first = "Nach,Von\n" + listed("{b},{a}", "ABC")
        self.assertIn("--peg-order", self.fano("hanoi", "verify", stdin=to_first, status=2).said)
        self.assert_verdicts("optimal", [to_first], "--peg-order", "to-from")

    def test_titles_order_pegs_of_any_name(self):
        for pattern, verdict in (("{b},{a}", "optimal"), ("{a},{b}", "illegal")):
            self.assert_verdicts(verdict, ["to,from\n" + listed(pattern, ("links", "mitte", "rechts"))])

    def test_a_total_of_steps_is_no_disc(self):
        self.assert_verdicts("optimal", [listed("Step {n} of 7: {a}->{b}", "ABC")])
        self.assert_verdicts(None, [listed(step + ": {a}->{b}", "ABC") for step in ("Paso {n} de 7", "{n}/7")])

    def test_a_damaged_last_move_is_no_prose(self):
        for names in (("I", "II", "III"), ("Origen", "Auxiliar", "Destino"), ("source", "auxiliary", "destination")):
            texts = []
            for pattern in ("{a} -> {b}", "('{a}', '{b}')", "Mueve de {a} a {b}", "{a}에서 {b}로 이동"):
                [last] = in_template(pattern, names, [(1, 2, 1)])
                cuts = [last[:end] for end in range(3, last.rfind(names[1]) + 1)]
                cuts.append(last[:last.rfind(names[1])] + "?")
                texts += [listed(pattern, names) + cut for cut in cuts]
            texts.append(listed("('{a}', '{b}')", names) + f"('{names[2]}', '{names[1][:-1]}")
            self.assert_verdicts(None, texts)
            self.assert_verdicts(None, texts, "--peg-names", ",".join(names))

    def test_names_with_an_evident_order_keep_it(self):
        for names in ("LMR", ("first", "second", "third"), ("I", "II", "III"), ("Start", "Temp", "End")):
            for order, verdict in (((0, 1, 2), "optimal"), ((0, 2, 1), "unsolved"), ((2, 1, 0), "illegal")):
                self.assert_verdicts(verdict, [listed("{a}->{b}", [names[i] for i in order], tower(2))], "--discs", 2)
        self.assert_verdicts(None, [listed("{a}->{b}", names) for names in ("ABD", "ADC", ("start", "right", "end"))])
        self.assert_verdicts("optimal", [listed("{a}->{b}", "ABD")], "--peg-names", "A,B,D")

    def test_names_may_end_in_digits(self):
        for stem in ("T", "Stab", "d"):
            texts = [listed(pattern, [stem + digit for digit in "123"]) for pattern in ("{a} {b}", TEMPLATES[3][0])]
            self.assert_verdicts("optimal", texts, "--peg-names", "{0}1,{0}2,{0}3".format(stem))
            self.assert_verdicts("unsolved", texts, "--peg-names", "{0}1,{0}3,{0}2".format(stem))

    def test_a_move_that_is_struck_out_is_refused(self):
        self.assert_verdicts(None, [f"A->B\nA->C\n{last}\n" for last in (
            "~~B->C~~", "~~B C~~", "<s>B->C</s>", "<del>Move disk 1 from B to C</del>")], "--discs", 2)
        self.assert_verdicts("optimal", ["~~~\nA->B\nA->C\nB->C\n~~~\n"])

    def test_columns_in_another_order_are_not_called_illegal(self):
        for discs, names in ((3, "123"), (4, "012")):
            for pattern, titles in (("{a} {b} {d}", "from to disc"), ("{a} {d} {b}", "from disc to")):
                text = listed(pattern, names, tower(discs))
                self.assertIn(f'"{titles}"', self.fano("hanoi", "verify", stdin=text, status=2).said)
                self.assert_verdicts("optimal", [f"{titles}\n{text}"])
                self.assert_verdicts("illegal", [text], "--peg-order", "from-to")
        to_first = [listed("{b} {a}", names) for names in ("123", "ABC", "STD")]
        self.assert_verdicts(None, to_first)
        self.assert_verdicts("optimal", to_first, "--peg-order", "to-from")

    def test_words_before_a_list_may_give_its_discs(self):
        for head in ("Discs: 3", "Enter number of disks: 3", "disks = 3"):
            self.assert_verdicts(None, [f"{head}\nA->B\nA->C\nB->C\n"])
            self.assert_verdicts("optimal", [f"{head}\n{SENTENCES}"])

    def test_a_full_stop_is_no_part_of_a_template(self):
        text = listed("Mueve el disco {d} de {a} a {b}", "ABC")
        self.assert_verdicts("optimal", [text.rstrip() + ".", text.replace("\n", ".\n", 1)])

    def test_refusals_name_their_cause(self):
        self.assertNotIn("...", self.fano("hanoi", "verify", stdin="A->C\nUndo the last move.", status=2).said)

    def test_no_line_that_could_be_a_move_is_skipped(self):
        strays = STRAY_LINES + (
            "Move both disks to A", "Move all disks from C to A", "Then the largest disk goes back to A", "3 to A",
            "Return disk 1 to A", "C to A, not B", "Disk 1 back", "A->B->C", "1 2 3 4 5", "Mvoe dsik 1 form C ot A",
            "C->A (all moves done)", "Move the tower from C to A", "Two rings from C land on A", "### Move disk 3 to A",
            "Move 8: the big one, back where it was", "Move disk 3 from C to A; print(x)", "[1, 2,", "Undo that")
        texts = ["\n".join(rows[:at] + [stray] + rows[at:]) for stray in strays for at in (0, 4, 7)
                 for rows in (SENTENCES.split("\n"), [f"{a + 1} {b + 1}" for _, a, b in tower(3)])]
        texts += [SENTENCES + tail for tail in (" and disk 2", " and back", " twice", " or B", " then to A", ", 5",
                                                " onto disk 3", " ...", "\nMove disks 1-2 from C to A:")]
        texts += [f"{TRIPLES}\n{stray}" for stray in strays]
        texts += [f"moves = {TRIPLES}\nmoves.append([3, 2, 1])", f"moves = [[3, 0, 2]]\nmoves += {TRIPLES}"]
        texts += [f"Move {disc} disk from A to C\n" + SENTENCES.split("\n", 1)[1]
                  for disc in ("the large", "largest", "the medium", "the small and medium")]
        for text, row in zip(texts, self.answers("hanoi", texts)):
            self.assertNotIn(row and row["verdict"], ("optimal", "solved"), text)

    def test_words_around_a_list_are_no_moves(self):
        program = "def go(n, a, b, c):\n    if n == 1:\n        return [[1, a, c]]\n    go(n - 1, a, c, b)\n"
        texts = [f"{head}\n{SENTENCES}" for head in (
            "n = 3", "Source: A, Auxiliary: B, Target: C", "Peg A is the source.", "Move 3 disks from A to C", program,
            "A->B\n</think>", "Start: A=[3,2,1] B=[] C=[]\nGoal: [[], [], [3, 2, 1]]",
            "d,from,to\n1,A,B\nAnswer:", "1 3\n1 2\n3 2\n1 3\n2 1\n2 3\n1 3\nThe same in words:")]
        texts += [f"{moves}\n{tail}" for moves in (SENTENCES, TRIPLES) for tail in (
            "Total: 7 (2^3 - 1)", "Time: 0.003 s", "All 3 disks are now on peg C.", program, "<think>C->A</think>")]
        texts += ["\n".join(f"{a} {b}" for _, a, b in tower(3)) + "\nAll discs went from 0 to 2."]
        for text, row in zip(texts, self.answers("hanoi", texts)):
            self.assertEqual(row and (row["verdict"], row["moves"]), ("optimal", 7), text)

    def test_what_is_no_answer(self):
        for text, message in (
                ("def go(k, src, dst):\n    return [[1, src, dst]]", "program"), (f"<think>{TRIPLES}", "<think>"),
                (f"{TRIPLES}\nIt starts [[1, 0, 2]]", "excerpt"), ("For six discs it begins:\nA->C", "excerpt"),
                ("[..., [1, 0, 2]]", "cut short"), ("9\n" + SENTENCES, ":1: 9 is not the number"),
                ("A->C A->B C->B B->A B->C A->C", "one move short"), ("A->C\nA: 2\nC: 1\nA->B\nB: 1", ":5: these"),
                ("[2, 1] [] []\n[] [] [2, 1]", ":2: "), ("[] [1] []\n[] [] [1]", "not the start"),
                ("from,to,A,B,C\n0,1,2,1,\n0,2", ":3: ")):
            self.assertIn(message, self.fano("hanoi", "verify", stdin=text, status=2).said)

    def test_an_illegal_move_counts_before_a_cut(self):
        for text in ("[[1,0,2],[2,0,2],[1,", "A->C\nA->C\nA->", "A->C\nA->C\n...", "A->C, A->C, ..."):
            [row] = self.rows("hanoi", "verify", stdin=text, status=1)
            self.assert_has(row, verdict="illegal", first_illegal=2)
            self.assertTrue(row["warnings"])

    def test_what_is_set_aside_is_listed(self):
        text = "<think>\nA->B\n</think>\n# mine\n\nfrom,to\nA,C\nGood luck"
        [row] = self.rows("hanoi", "verify", stdin=text)
        self.assertEqual([(part["line"], part["reason"], part["text"]) for part in row["set_aside"]],
                         [(1, "thoughts", "<think>"), (4, "comment", "# mine"), (5, "blank", ""),
                          (6, "header", "from,to"), (8, "prose", "Good luck")])
        self.assertIn("Good luck", self.fano("hanoi", "verify", "--quiet", stdin=text).said)
        self.assertIn(":1: with --strict", self.fano("hanoi", "verify", "--strict", stdin=text, status=2).said)
        [row] = self.rows("hanoi", "verify", stdin="A->C\n" + "Good luck\n" * 3000)
        self.assertEqual((len(row["set_aside"]), row["skipped_lines"]), (1000, 3000))

    def test_long_numbered_lists(self):
        moves, texts = tower(9), []
        for pattern in ("{0}. Move disk {1} from {2} to {3}", "{0}: {2}->{3}", "{0},{1},{2},{3}", "Step {0}: {2} {3}"):
            rows = [pattern.format(n, disc, a, b) for n, (disc, a, b) in enumerate(moves, 1)]
            texts += ["\n".join(rows), "\n".join(rows[:400] + rows[399:])]
        rows = self.answers("hanoi", texts)
        self.assertEqual([row["verdict"] for row in rows], ["optimal", "illegal"] * 4)
        self.assertEqual((rows[1]["line"], rows[5]["line"]), (401, 401))

    def test_what_is_written_reads_back_strictly(self):
        for discs in (0, 1, 6):
            for form in ("sentences", "arrows", "pairs", "csv", "json"):
                text = self.fano("hanoi", "solve", "--discs", discs, "--format", form).out
                [row] = self.rows("hanoi", "verify", "--strict", "--discs", discs, stdin=text)
                self.assert_has(row, verdict="optimal", warnings=[])


if __name__ == "__main__":
    unittest.main()
