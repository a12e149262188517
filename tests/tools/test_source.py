"""The rules of docs/source.md that the compiler does not hold us to."""
import re
import unittest

from command import ROOT

LAYERS = ("core", "verifiers", "generators", "formats", "print", "jobs")
SOURCES = {path.relative_to(ROOT): path.read_text()
           for folder in (*LAYERS, "tools") for path in (ROOT / folder).rglob("*.[ch]pp")
           if "node_modules" not in path.parts}
LIBRARY = {path: text for path, text in SOURCES.items() if path.parts[0] in LAYERS}


class Source(unittest.TestCase):
    def test_a_detail_header_is_included_only_from_its_own_folder(self):
        uses = [(path, owner) for path, text in SOURCES.items()
                for owner in re.findall(r'#include "fano/(.*)/detail/', text)]
        self.assertGreater(len(uses), 50)
        self.assertEqual([(path, owner) for path, owner in uses if not path.is_relative_to(owner)], [])

    def test_a_subject_has_one_header_which_opens_with_a_paragraph(self):
        headers = [path for path in LIBRARY if path.suffix == ".hpp" and len(path.parts) == 3
                   and path.parts[1] != "detail"]
        self.assertGreater(len(headers), 30)
        for path in headers:
            self.assertEqual(path.stem, path.parent.name)
            self.assertRegex(LIBRARY[path], r"\A// ", path)

    def test_the_audit_shares_no_code_with_the_guessers(self):
        included = {name for path, text in LIBRARY.items() if path.is_relative_to("formats/audit")
                    for name in re.findall(r'#include "fano/formats/(.*)"', text)}
        self.assertEqual(included, {"audit/audit.hpp"})

    def test_the_library_throws_no_standard_exception_but_bad_alloc(self):
        self.assertEqual({name for text in LIBRARY.values() for name in re.findall(r"throw std::(\w+)", text)},
                         {"bad_alloc"})


if __name__ == "__main__":
    unittest.main()
