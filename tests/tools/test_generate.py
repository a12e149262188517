import unittest

from command import CommandTest, faulty_pairs


def numbers(text):
    return [list(map(int, line.split())) for line in text.splitlines()]


class Generate(CommandTest):
    def test_a_block_list_is_a_plane_and_nothing_else(self):
        for order in (2, 4, 9):
            for shuffle in ((), ("--shuffle", 5)):
                blocks = numbers(self.fano("generate", "projective", order, *shuffle).said)
                self.assertEqual(len(blocks), order * order + order + 1)
                self.assertEqual(set().union(*blocks), set(range(len(blocks))))
                self.assertEqual(faulty_pairs(blocks), 0)

    def test_a_matrix_has_a_row_for_each_point(self):
        blocks = numbers(self.fano("generate", "affine", 4).out)
        matrix = numbers(self.fano("generate", "affine", 4, "--format", "matrix").out)
        self.assertEqual(matrix, [[int(point in block) for block in blocks] for point in range(16)])

    def test_threads_change_no_byte(self):
        outputs = {self.fano("generate", "projective", 81, "--shuffle", 1, "--threads", threads).stdout
                   for threads in (1, 2, 5)}
        self.assertEqual(len(outputs), 1)

    def test_an_order_with_no_plane_gets_its_reason_and_neighbours(self):
        for order, status, reason, nearest in ((6, 1, "Bruck-Ryser", [5, 7]), (10, 1, "Swiercz", [9, 11]),
                                               (12, 3, "open problem", [11, 13]), (21, 1, "Bruck", [19, 23])):
            [row] = self.rows("generate", "affine", order, "-o", "plane.txt", status=status)
            self.assertIn(reason, row["reason"])
            self.assert_has(row, nearest_orders=nearest, undecided="open" if status == 3 else None)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_wrong_usage(self):
        for arguments in ("projective 1", "projective -3", "projective 7.5", "projective 0x10", "projective 65536",
                          "hyperbolic 3", "projective", "projective 3 4", "projective 3 --format nope",
                          "projective 3 -o a.xlsx", "projective 3 --threads 0", "projective 3 --json --format gap",
                          "projective 3 -o nowhere/a.txt", "projective 3 -o .", "projective 9973 --format matrix"):
            self.assertEqual(self.fano("generate", *arguments.split(), status=2).out, "", arguments)

    def test_a_closed_pipe_ends_the_run_quietly(self):
        done = self.shell('"$FANO" generate projective 65521 | head -c 12')
        self.assertEqual(done.said, "0 65521 1310")

    def test_a_failed_or_killed_run_leaves_the_old_file(self):
        self.write("plane.txt", "old")
        self.shell('ulimit -f 100; "$FANO" generate projective 64 -o plane.txt', status=2)
        self.fano("generate", "projective", 1024, "--shuffle", 1, "--time-limit", 0.05, "-o", "plane.txt", status=3)
        ended = 'timeout -s %s 0.2 "$FANO" generate projective 1024 --shuffle 1 -o plane.txt'
        for signal in ("INT", "TERM", "HUP"):
            self.shell(ended % signal, status=124)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["plane.txt"])
        # Nothing can tidy up after this signal, so its spare file stays.
        self.shell(ended % "KILL" + "; test $? = 137")
        self.assertEqual(self.read("plane.txt"), b"old")
        self.assertIn("space", self.shell('"$FANO" generate projective 7 > /dev/full', status=2).said)

    def test_output_follows_a_link_and_keeps_permissions(self):
        self.write("real.txt", "old")
        (self.folder / "real.txt").chmod(0o640)
        (self.folder / "link.txt").symlink_to("real.txt")
        [row] = self.rows("generate", "projective", 2, "-o", "link.txt")
        self.assert_has(row, points=7, blocks=7)
        self.assertEqual(len(numbers(self.read("real.txt").decode())), 7)
        self.assertEqual((self.folder / "real.txt").stat().st_mode & 0o777, 0o640)


if __name__ == "__main__":
    unittest.main()
