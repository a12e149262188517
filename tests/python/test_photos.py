"""complete_photos, on rendered photos of a deck of our own."""
import tempfile
import unittest
from pathlib import Path

import fano
from command import FANO
from scenes import photograph, printed_cards


class Photos(unittest.TestCase):
    def test_the_missing_cards_are_found_and_printed(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            photograph(printed_cards(FANO, "--per-card", 4)[0][2:], folder / "table")
            result = fano.complete_photos(folder / "table", save_project=folder / "lost.fano")
            self.assertTrue(result and result.sure)
            self.assertEqual((len(result.photographed), len(result.missing), result.rejected), (11, 2, []))
            cards = [card.symbols for card in result.photographed] + result.missing
            self.assertEqual(fano.verify(cards).kind, "projective-plane")
            printed = fano.cards(folder / "lost.pdf", project=folder / "lost.fano")
            names = [sorted(int(name.removesuffix(".png")) for name in card.symbols) for card in printed.placements]
            self.assertEqual(names, [sorted(card) for card in result.missing])


if __name__ == "__main__":
    unittest.main()
