"""Whole and damaged hourglass plans, in every layout of the manual, against a plain simulation."""
import random
import re
import unittest

from command import CommandTest


def simulated(sizes, turns):
    """The time of each turn and of the end, with the glasses that are empty then; None if none runs."""
    sand, now, moments = [0] * len(sizes), 0, [(0, [])]
    for turned in turns:
        sand = [size - left if glass in turned else left for glass, (size, left) in enumerate(zip(sizes, sand))]
        if not any(sand):
            return None
        wait = min(filter(None, sand))
        now += wait
        moments.append((now, [glass for glass, left in enumerate(sand) if left == wait]))
        sand = [max(left - wait, 0) for left in sand]
    return moments


STEP_LAYOUTS = ("{act}", "{n}. {act}.", "At {t}: {act}.", "{t}: {act}", "{act} at {t}", "wait {w} minutes, {act}",
                "Step {n}: when {e} is empty, {act}  # then wait", "Wait for {e}, then {act}.", "- wait; {act}")
WRONG_TIMES = ("{}\u00bd", "{}:30", "{} and a half", "{},5", "{} 1/2", "{}.5", "{}+1", "{}-1", "{}%", "{}'30", "-{}")


class HourglassReading(CommandTest):
    def test_refusals_name_their_cause(self):
        self.assertIn("unit", self.fano("hourglass", "verify", stdin="glasses 30 s, 2 min\nturn A", status=2).said)

    def test_numbers_that_may_count_steps_make_no_plan_invalid(self):
        plan = "glasses 4 7\n1: turn A\n2: turn B\n3: stop"
        self.assertIn("count the steps", self.fano("hourglass", "verify", stdin=plan, status=2).said)
        self.fano("hourglass", "verify", "--strict", stdin=plan, status=1)

    def test_plans(self):
        chance, cases = random.Random(2), []
        for _ in range(700):
            sizes = chance.sample(range(2, 14), chance.choice((2, 3)))
            turns = [chance.sample(range(len(sizes)), chance.randint(1, 2)) for _ in range(chance.randint(1, 5))]
            moments, layout = simulated(sizes, turns), chance.choice(STEP_LAYOUTS)
            if not moments:
                continue
            names = chance.choice(("ABC", list(map(str, sizes)), ("small", "big", "other")))
            listed = [f"{name} = {size}" if names[0] == "small" else str(size) for name, size in zip(names, sizes)]
            acts = [chance.choice(("turn ", "flip ")) + " and ".join(names[glass] for glass in turned)
                    for turned in turns] + ["stop"]
            if names[0].isdigit() and "for" in layout:
                layout = "{act}"
            lines = ["Glasses: " + ", ".join(listed), f"Target: {moments[-1][0]}", acts[0]]
            for n, ((was, _), (now, empty)) in enumerate(zip(moments, moments[1:]), 1):
                lines.append(layout.format(act=acts[n], n=n + 1, t=now, w=now - was, e=names[empty[0]]))
            at, damage = chance.randrange(len(lines)), chance.randrange(4)
            times = list(re.finditer(r"(?<=Target: )\d+|(?<=[Aa]t )\d+|(?<=wait )\d+|^\d+(?=:)", lines[at]))
            if damage == 1 and times:
                time = times[0]
                lines[at] = (lines[at][:time.start()] + chance.choice(WRONG_TIMES).format(time[0])
                             + lines[at][time.end():])
            elif damage == 2:
                lines[at] = lines[at].split("#")[0] + chance.choice((" or so", " twice over the top", " ?", " 99 x"))
            elif damage == 3 and at > 2:
                lines[at] = "wait 0.5 " + lines[at]
            else:
                damage = 0
            cases.append(("\n".join(lines), None if damage else str(moments[-1][0])))
        for (text, measured), row in zip(cases, self.answers("hourglass", [case[0] for case in cases])):
            with self.subTest(text=text):
                self.assertEqual(row and row["measured"], measured)
                self.assertTrue(measured or not row or not row["valid"])

    def test_what_is_set_aside_is_listed(self):
        [row] = self.rows("hourglass", "verify", "--strict", stdin="glasses 4\n# mine\nturn A\nstop")
        self.assertEqual((row["set_aside"], len(row["warnings"])),
                         ([{"line": 2, "text": "# mine", "reason": "comment"}], 1))
        self.fano("hourglass", "verify", "--strict", stdin="glasses 4\nturn A, wait, stop", status=2)

    def test_what_is_written_reads_back_strictly(self):
        plan = self.fano("hourglass", "solve", "0.4", "2/3", "--target", "1.2").out
        self.assert_has(self.rows("hourglass", "verify", "--strict", stdin=plan)[0], measured="6/5", warnings=[])

    def test_every_word_of_a_plan_counts(self):
        for plan, measured in (
                ("glasses 4,7\nturn both\nwait wait\nstop", "7"), ("glasses .5\nturn A\nstop", "1/2"),
                ("glasses 4 7\nturn both\nwait 4 wait 3, stop", "7"),
                ("glasses 4 7\nturn A\nWhen A is empty, flip it and B.\nstop", "8")):
            self.assert_has(self.rows("hourglass", "verify", stdin=plan)[0], measured=measured)
        texts = ["glasses 4 7\nturn A\n" + step for step in (
            "turn A for 7 minutes", "turn A twice, turn B", "turn A 2 times 3 times", "turn nothing and B", "again",
            "turn A and the second glass", "turn A and #2", "wait until 7", "at 4,4 is empty", "wait ~4",
            "wait 1 and 4", "wait for nothing", "4. turn A\n9. stop")]
        texts += [f"glasses {sizes}\nturn A" for sizes in ("7,5", "4 7,5", "4\u00bd 7", "4 and 1/2", "2 x 4", "4:30")]
        texts.append("glasses 4 4 7\nturn 4")
        for text, row in zip(texts, self.answers("hourglass", texts)):
            self.assertIsNone(row, text)


if __name__ == "__main__":
    unittest.main()
