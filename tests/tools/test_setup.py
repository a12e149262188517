"""How the scripts get packages, on a mock system that holds only the programs put there."""
import shutil
import unittest

from command import ROOT, CommandTest


class Packages(CommandTest):
    def install(self, packages="cmake g++", status=0, **programs):
        (self.folder / "bin").mkdir()
        for name in ("cat", "env", "grep", "tr"):
            (self.folder / "bin" / name).symlink_to(shutil.which(name))
        for name, body in programs.items():
            (self.folder / self.write("bin/" + name.replace("_", "-"), f"#!/bin/sh\n{body}\n")).chmod(0o755)
        return self.run_program("bash", "-euc", 'PATH=$PWD/bin; source "$0"; install_missing "$@"',
                                ROOT / "tools/packages.sh", *packages.split(), status=status)

    def test_only_what_is_missing_is_installed(self):
        done = self.install(id="echo 0", dpkg_query="echo installed cmake; exit 1", apt_get='echo "apt-get $*"')
        self.assertRegex(done.said, r"apt-get install .*recommends g\+\+\n")
        self.assertEqual(done.out, "")

    def test_a_renamed_package_is_found_and_an_absent_extra_is_left_out(self):
        done = self.install("cmake new-name|old-name newer|older extra| offered|", id="echo 0", dpkg_query="exit 1",
                            apt_get='echo "apt-get $*"',
                            apt_cache='case $2 in new-name|older|offered) echo "  Candidate: 1.0";; '
                                      '*) echo "  Candidate: (none)";; esac')
        self.assertRegex(done.said, r"recommends cmake new-name older offered\n")

    def test_either_name_will_do_and_an_absent_extra_is_not_asked_for_again(self):
        done = self.install("new-name|old-name extra|", dpkg_query="echo installed old-name; exit 1",
                            apt_get="exit 1", apt_cache="true")
        self.assertEqual(done.said, "")

    def test_sudo_is_announced_first(self):
        done = self.install(id="echo 1000", dpkg_query="exit 1", apt_get="exit 1", sudo='echo "ran sudo $*"')
        self.assertRegex(done.said, r"(?s)^Installing with sudo.*ran sudo .*install")

    def test_nothing_happens_when_all_is_there(self):
        self.assertEqual(self.install(dpkg_query="echo installed cmake; echo installed g++", apt_get="exit 1").said, "")

    def test_another_system_gets_a_list(self):
        self.assertIn("cmake g++", self.install(status=2).said)


if __name__ == "__main__":
    unittest.main()
