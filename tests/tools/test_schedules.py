"""schedule and verify --as schedule, against a recount and against brute force."""
import collections
import itertools
import json
import random
import unittest

from command import NAMES, CommandTest, lines

CLASS = ["Ada", "Ben Ott", "Cléo", "Dov, Jr.", "=Eve", "Finn & Co", "#7", 'Gus "G"', "Round 2", "李明", "O'Neil"]


def meetings(rounds):
    return collections.Counter(frozenset(pair) for groups in rounds for group in groups
                               for pair in itertools.combinations(group, 2))


def repeats(rounds):
    return sum(times - 1 for times in meetings(rounds).values())


def partitions(people, sizes):
    """Every round with groups of these sizes, each once."""
    if not people:
        yield []
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for others in itertools.combinations(people[1:], size - 1):
            for groups in partitions([person for person in people[1:] if person not in others], rest):
                yield [(people[0], *others), *groups]


def fewest_repeats(people, sizes, rounds, allowed):
    """By trying every set of pairs that so many rounds can bring together."""
    pairs = list(itertools.combinations(range(1, people + 1), 2))
    masks = {sum(1 << pairs.index(tuple(sorted(pair))) for pair in meetings([groups]))
             for groups in partitions(list(range(1, people + 1)), sizes) if allowed(groups)}
    reached = {0}
    for _ in range(rounds):
        reached = {met | mask for met in reached for mask in masks}
    return rounds * min(masks).bit_count() - max(met.bit_count() for met in reached)


class Schedules(CommandTest):
    def made(self, people, size, *options):
        [answer] = self.rows("schedule", people, "--group-size", size, *options)
        everyone = sorted(itertools.chain(*answer["rounds"][0], (answer["resting"] or [[]])[0]))
        self.assertEqual(len(set(everyone)), answer["people"])
        for groups, resting in zip(answer["rounds"], answer["resting"] or itertools.repeat([])):
            self.assertEqual(sorted(itertools.chain(*groups, resting)), everyone)
        if "--after" not in options:
            self.assert_has(answer, repeats=repeats(answer["rounds"]),
                            most_meetings=max(meetings(answer["rounds"]).values()))
        return answer

    def class_list(self):
        return self.write("class.txt", "".join('"' + name.replace('"', '""') + '"\n' for name in CLASS))

    def test_bounds_and_proofs_agree_with_brute_force(self):
        wishes = {(): lambda groups: True,
                  ("--apart", "1,2"): lambda groups: not any({1, 2} <= set(group) for group in groups),
                  ("--together", "1,2"): lambda groups: any({1, 2} <= set(group) for group in groups)}
        proofs = 0
        for (people, size), rounds, wish in itertools.product(
                ((4, 2), (5, 3), (6, 2), (6, 3), (7, 3), (7, 4), (8, 4)), (2, 3, 4), wishes):
            with self.subTest(people=people, size=size, rounds=rounds, wish=wish):
                answer = self.made(people, size, "--rounds", rounds, "--fewest-repeats", *wish)
                least = fewest_repeats(people, [len(group) for group in answer["rounds"][0]], rounds, wishes[wish])
                self.assertTrue(all(map(wishes[wish], answer["rounds"])))
                self.assertLessEqual(answer["least_repeats"], least)
                self.assertEqual(answer["repeats"], least)
                self.assertEqual(answer["proved_best"], answer["least_repeats"] == least)
                proofs += answer["proved_best"]
        self.assertGreater(proofs, 20)

    def test_published_numbers_of_rounds(self):
        for people, size, rounds in ((15, 3, 7), (16, 4, 5), (28, 4, 9), (32, 4, 10), (49, 7, 8), (20, 2, 19)):
            answer = self.made(people, size)
            self.assertEqual((len(answer["rounds"]), answer["repeats"]), (rounds, 0))

    def test_spreadsheets_in_any_order_give_the_same_verdict(self):
        rounds = self.made(self.write("names.txt", "\n".join(NAMES[:12])), 3, "--rounds", 5)["rounds"]
        wide = [["Round", "Date", "Table 1", "Table 2", "Table 3", "Table 4"]]
        wide += [[i + 1, f"May {i + 1}", *map(",\u00a0".join, groups)] for i, groups in enumerate(rounds)]
        long = [["Name", "Week", "Group"], *sorted([name, i + 1, j + 1] for i, groups in enumerate(rounds)
                                                   for j, group in enumerate(groups) for name in group)]
        for rows in (wide, long, [row[::-1] for row in wide], [row[::-1] for row in long]):
            self.assert_has(self.verdict(lines(rows, ";"), "--as", "schedule"), people=12, rounds=5,
                            repeats=repeats(rounds))
        wide[0][-1] = "Kitchen"
        refusal = self.fano("verify", "-", "--as", "schedule", stdin=lines(wide, ";"), status=2)
        self.assertIn("names people", refusal.said)

    def test_meetings_and_rests_are_spread_evenly(self):
        self.assertEqual(self.made(30, 6, "--rounds", 5)["most_meetings"], 2)
        rests = collections.Counter(itertools.chain(*self.made(14, 4, "--rounds", 7, "--sit-out")["resting"]))
        self.assertEqual(list(rests.values()), [1] * 14)

    def test_odd_names_come_back_from_each_format(self):
        for file, options in itertools.product(("out.txt", "out.csv", "out.json"), ((), ("--sit-out",))):
            with self.subTest(file=file, options=options):
                answer = self.made(self.class_list(), 3, "--rounds", 6, *options)
                self.assertEqual(set().union(*meetings(answer["rounds"])), set(CLASS))
                self.fano("schedule", "class.txt", "--group-size", 3, "--rounds", 6, *options, "-o", file)
                [verdict] = self.rows("verify", file, "--as", "schedule")
                self.assert_has(verdict, people=11, rounds=6, repeats=answer["repeats"], warnings=[])
                self.assertLessEqual({name for pair in verdict["repeated"] for name in pair["people"]}, set(CLASS))

    def test_earlier_meetings_count_after_people_join_and_leave(self):
        names = [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTU"]
        self.write("autumn.txt", "\n".join(names[:20]))
        self.write("spring.txt", "\n".join(names[1:]))
        first = self.made("autumn.txt", 4, "--rounds", 2)
        self.fano("schedule", "autumn.txt", "--group-size", 4, "--rounds", 2, "-o", "rounds.txt")
        second = self.made("spring.txt", 4, "--rounds", 2, "--after", "rounds.txt")
        self.assertEqual((repeats(first["rounds"] + second["rounds"]), second["first_round"]), (0, 3))
        self.assertRegex(" ".join(second["warnings"]), "Pupil A.*Pupil U")

    def test_no_earlier_term_is_forgotten(self):
        term = ("schedule", 16, "--group-size", 4, "--rounds", 2)
        for extension in ("txt", "csv", "json"):
            autumn, spring = f"autumn.{extension}", f"spring.{extension}"
            first = self.rows(*term, "-o", autumn)[0]["rounds"]
            second = self.rows(*term, "--after", autumn, "-o", spring)[0]["rounds"]
            self.assertIn("a round 3, but only 2 rounds", self.fano(*term, "--after", spring, status=2).said)
            [third] = self.rows(*term, "--after", autumn, "--after", spring)
            self.assert_has(third, first_round=5, repeats=repeats(first + second + third["rounds"]))
            self.assertGreaterEqual(third["repeats"], 24)
            self.fano(*term, "--after", autumn, spring, "-o", spring, status=2)
        self.fano(*term, "--after", self.write("calendar.txt", "Week 36: 1 2 3 4 | 5 6 7 8\n"))

    def test_a_misspelt_name_is_not_someone_who_rests(self):
        weeks = "Week 1: Ada Ben | Cleo Dov\n{}Week 2: Ada Cleo | Ben {}\n"
        for options, status in (((), 1), (("--sit-out",), 2)):
            said = self.fano("verify", "-", "--as", "schedule", *options, stdin=weeks.format("", "Dvo"),
                             status=status).said
            self.assertRegex(said, '^<stdin>: .*"Dvo" is never in a round with "Dov"')
            self.assertNotIn("--sit-out", said)
        for text in (weeks.format("", "Eve"), weeks.format("Resting: Don\n", "Don")):
            self.assert_has(self.verdict(text, "--as", "schedule", "--sit-out"), people=5, valid=True)

    def test_a_nickname_is_not_someone_who_rests(self):
        # Robert and Ada meet twice, which his second name would hide.
        weeks = ("Week 1: Ada Robert | Cleo Dov\nWeek 2: Ada Cleo | Robert Eve\nWeek 3: Ada Dov | Cleo Eve\n"
                 "Week 4: Ada Eve | Robert Dov\nWeek 5: Ada {} | Dov Eve\n")
        options = ("--as", "schedule", "--sit-out")
        self.assert_has(self.verdict(weeks.format("Robert"), *options), people=5, repeats=1)
        self.assertIn('"Bob" is never in a round with "Robert"',
                      self.fano("verify", "-", *options, stdin=weeks.format("Bob"), status=2).said)
        told_apart = weeks.format("Bob") + "Resting: Robert, Cleo\n"
        self.assert_has(self.verdict(told_apart, *options), people=6, repeats=0)
        # A class list shows who has left, so an earlier schedule may have a guest.
        names, earlier = self.write("names.txt", "Ada\nCleo\nDov\nRobert\n"), self.write("old.txt", weeks.format("Bob"))
        self.assertIn("no longer here: Eve and Bob",
                      self.fano("schedule", names, "--group-size", 2, "--rounds", 1, "--after", earlier).said)

    def test_a_class_list_as_a_school_exports_it(self):
        def people(text, *options):
            [groups] = self.made(self.write("class.csv", text), 2, "--rounds", 1, *options)["rounds"]
            return sorted(itertools.chain(*groups))

        names = ["Ada", "Ben", "Cleo", "German"]
        for heading in ("Name\n", "First name\n", "Pupils:\n\n", "Prénom\n", "Names\r\n"):
            self.assertEqual(people(heading + "\n".join(names)), names)
        self.assertEqual(people("German {word}\nAda\nBen\nCleo\n"), names)
        self.fano("schedule", self.write("class.csv", "German\nAda\nBen\nCleo\n"), "--group-size", 2, status=2)
        table = "First name,Last name\n" + "".join(f"{name},Lee{name}\n" for name in names)
        self.assertEqual(people(table, "--columns", 1), names)
        said = self.fano("schedule", "class.csv", "--group-size", 2, status=2).said
        self.assertIn("class.csv:2: this row has 2 cells: put each name", said)
        self.assertNotIn("--pairs", said)

    def test_matches_need_no_headings(self):
        rounds = self.made(self.write("names.txt", "\n".join("abcdef")), 2)["rounds"]
        for link in (" vs ", " VS ", " v ", " - ", " against "):
            text = "\n".join(lines(groups, link) for groups in rounds)
            self.assert_has(self.verdict(text), points=6, blocks=15, k=2, resolvable=True)
            self.assert_has(self.verdict(text, "--as", "schedule"), people=6, rounds=5, repeats=0)
            self.fano("verify", "-", stdin=lines(rounds[0], link), status=(1, 2))
            self.fano("verify", "-", stdin="Our league\n" + text, status=2)

    def test_a_design_in_json_is_a_schedule_however_it_is_spaced(self):
        [design] = self.rows("convert", "-", stdin=self.fano("schedule", 9, "--group-size", 3).out)
        text = json.dumps(design, indent=2, sort_keys=True)
        self.assert_has(self.verdict(text, "--as", "schedule"), people=9, rounds=4, repeats=0)

    def test_options_and_messages_are_as_for_the_other_verbs(self):
        self.write("class.txt", "1. Ada\n2. Ben\n3. Cleo\n4. Dov\n")
        request = ("schedule", "class.txt", "--group-size", 2)
        self.assertIn("1. Ada", self.fano(*request, "--label-column", "no").out)
        self.assertIn("\nout.txt: 3 rounds", self.fano(*request, "-o", "out.txt").said)
        for options, complaint in ((("--apart", "ada,Bne"), 'is it "Ben"?'), (("--language", "de"), "only for a PDF"),
                                   (("-o", "s.svg"), "s.svg: a schedule cannot be written as .svg")):
            self.assertIn(complaint, self.fano(*request, *options, status=2).said)

    def test_only_the_wishes_in_conflict_are_named(self):
        said = self.fano("schedule", 12, "--group-size", 3, "--together", "1,2", "--together", "2,3", "--apart", "1,3",
                         "--apart", "7,8", "-o", "out.txt", status=1).said
        self.assertRegex(said, "1 and 3 apart.*1 and 2 together.*2 and 3 together")
        self.assertNotIn("7", said)
        self.assertFalse((self.folder / "out.txt").exists())

    def test_any_swapped_name_is_found(self):
        rounds = self.made(12, 3, "--rounds", 4)["rounds"]
        chance = random.Random(1)
        for _ in range(10):
            number, (lost, doubled) = chance.randrange(4), chance.sample(range(1, 13), 2)
            text = "".join(f"Week {i + 1}: " + " | ".join(
                " ".join(str(doubled if (i, person) == (number, lost) else person) for person in group)
                for group in groups) + "\n" for i, groups in enumerate(rounds))
            faults = self.verdict(text, "--as", "schedule", status=1)["faults"]
            self.assertEqual({(fault["type"], fault["round"], fault["person"]) for fault in faults},
                             {("missing", number + 1, str(lost)), ("doubled", number + 1, str(doubled))})

    def test_a_last_round_of_strangers_is_no_footer(self):
        text = self.fano("schedule", 9, "--group-size", 3).out
        self.assert_has(self.verdict(text), order=3, blocks=12)
        for extra in ("Round 5: Ann Bob Cy | Di Ed Flo", "Round 5\nGroup 1: Xavier, Yolanda, Zed, Walter, Victor"):
            self.fano("verify", "-", stdin=text + extra + "\n", status=(1, 2))
        classes = "2 4 9 | 1 3 6 | 5 7 8\n1 2 7 | 3 4 5 | 6 8 9\n2 5 6 | 3 7 9 | 1 4 8\n2 3 8 | 1 5 9 | 4 6 7\n"
        self.assert_has(self.verdict(classes), order=3, blocks=12)
        self.fano("verify", "-", stdin=classes + "Ann Bob Cy | Di Ed Flo\n", status=(1, 2))

    def test_limits_are_refused(self):
        for arguments in ((1001,), (12, "--rounds", 101), ("9" * 30,)):
            self.assertIn("up to 1000 people and 100 rounds",
                          self.fano("schedule", *arguments, "--group-size", 4, status=2).said)


if __name__ == "__main__":
    unittest.main()
