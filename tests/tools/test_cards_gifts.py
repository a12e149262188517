"""Photos, the finishing of a deck, and projects."""
import base64
import collections
import io
import json
import random
import re
import shutil
import unittest
import zipfile
from pathlib import Path

from PIL import Image, ImageCms, ImageDraw, ImageOps

from command import ROOT
from printed import COLOURS, PIXELS_A_MM, CardsTest, svg

SKY, HEAD, COAT = COLOURS[3], COLOURS[15], COLOURS[8]


def portrait():
    image = Image.new("RGB", (600, 900), SKY)
    ImageDraw.Draw(image).ellipse((220, 60, 380, 220), fill=HEAD)
    ImageDraw.Draw(image).rectangle((150, 240, 450, 900), fill=COAT)
    return image


def extent(ink, colour):
    xs, ys = zip(*(place for place, symbol in ink.items() if COLOURS[symbol] == colour))
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


class Gifts(CardsTest):
    def save(self, name, image, **options):
        self.write(name, b"")
        image.save(self.folder / name, **options)
        return name

    def alone(self, picture, *options):
        """The ink of a card that has just that picture, upright."""
        self.write("one.txt", picture.split("/")[1] + "\n")
        self.deck = self.cards("--images", picture.split("/")[0], "--deck", "one.txt", "--rotation", 0, *options)
        return self.page(1).ink(self.deck["placements"][0]["x_mm"], self.deck["placements"][0]["y_mm"])


class Photos(Gifts):
    def test_a_head_survives_a_circle_and_a_back(self):
        width, height = extent(self.alone(self.save("p/oma.png", portrait()), "--photo-frame", "circle"), HEAD)
        self.assertAlmostEqual(width, height, delta=2)
        self.cards("--per-card", 3, "--only", 1, "--separate", "--back-image", "p/oma.png")
        ink = {place: symbol for place, symbol in self.page(2).ink(42.5, 42.5, 42, 42).items()
               if abs(complex(*place)) < 42.5 * PIXELS_A_MM}
        self.assertAlmostEqual(*extent(ink, HEAD), delta=2)

    def test_a_low_face_a_white_border_and_a_white_wall_get_their_circles(self):
        selfie = Image.new("RGB", (450, 800), SKY)
        ImageDraw.Draw(selfie).ellipse((90, 300, 360, 570), fill=(200, 150, 120))
        ImageDraw.Draw(selfie).ellipse((195, 480, 255, 540), fill=HEAD)
        ink = self.alone(self.save("a/a.png", selfie), "--photo-frame", "circle")
        self.assertAlmostEqual(*extent(ink, HEAD), delta=2)
        ink = self.alone(self.save("b/a.png", ImageOps.expand(portrait(), 40, "white")), "--photo-frame", "circle")
        self.assertAlmostEqual(*extent(ink, HEAD), delta=2)
        # The circle goes round the print, less the tips of its corners, and not round its white border.
        self.assertAlmostEqual(extent(ink, SKY)[0] / extent(ink, COAT)[1], (552 ** 2 + 852 ** 2) ** 0.5 / 660,
                               delta=0.04)
        on_white = portrait()
        ImageDraw.floodfill(on_white, (0, 0), (255, 255, 255))
        ink = self.alone(self.save("c/a.png", on_white), "--photo-frame", "circle", "--no-outline")
        self.assertAlmostEqual(*extent(ink, HEAD), delta=2)
        self.assertIn(bytes((153, 153, 153)), self.page(1).pixels)

    def test_the_list_of_names_gives_a_centre_and_a_zoom(self):
        self.write("names.csv", "oma.png;Oma {centre 50 15.5 zoom 3}\n")
        ink = self.alone(self.save("p/oma.png", portrait()), "--photo-frame", "circle", "--names", "names.csv")
        self.assertAlmostEqual(extent(ink, HEAD)[0] / extent(ink, SKY)[0], 160 / 200, delta=0.03)
        self.assertNotIn(COLOURS.index(COAT), ink.values())

    def test_exif_turns_and_a_profile_recolours_every_format(self):
        exif = Image.Exif()
        exif[0x112] = 6
        # sRGB with its red and blue primaries exchanged.
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        profile = re.sub(b"[rb]XYZ", lambda tag: b"bXYZ" if tag[0] == b"rXYZ" else b"rXYZ", profile)
        lying = portrait().rotate(90, expand=True).resize((2700, 1800), Image.NEAREST)
        stored = Image.merge("RGB", lying.split()[::-1])
        for name in ("png/a.png", "webp/a.webp", "jpg/a.jpg"):
            self.alone(self.save(name, stored, exif=exif, icc_profile=profile, lossless=True, quality=98))
            x, y = (self.deck["placements"][0][key] * PIXELS_A_MM for key in ("x_mm", "y_mm"))
            for below_mm, colour in ((-23, HEAD), (20, COAT)):
                seen = self.page(1).at(x, y + below_mm * PIXELS_A_MM)
                self.assertLess(max(abs(a - b) for a, b in zip(seen, colour)), 12, name)

    def test_a_scan_is_trimmed_past_its_specks_and_edges(self):
        scan = Image.new("RGB", (800, 1100), (250, 250, 247))
        ImageDraw.Draw(scan).ellipse((300, 400, 500, 600), fill=HEAD)
        clean = extent(self.alone(self.save("clean/a.png", scan)), HEAD)
        for box in ((0, 0, 12, 1100), (0, 1090, 800, 1100), (90, 80, 94, 84), (700, 990, 705, 995)):
            ImageDraw.Draw(scan).rectangle(box, fill=(30, 30, 30))
        self.assertAlmostEqual(extent(self.alone(self.save("dusty/a.png", scan)), HEAD)[0], clean[0], delta=4)

    def test_nobody_at_the_side_or_in_a_corner_is_cut_by_a_circle_or_a_back(self):
        skin = (200, 150, 120)
        for i, (x, y) in enumerate(((20, 220), (1020, 20), (520, 420))):
            group = Image.new("RGB", (1200, 600), SKY)
            ImageDraw.Draw(group).ellipse((520, 120, 680, 280), fill=skin)
            ImageDraw.Draw(group).ellipse((x, y, x + 160, y + 160), fill=HEAD)
            ink = self.alone(self.save(f"{i}/a.png", group), "--photo-frame", "circle")
            self.assertAlmostEqual(*extent(ink, HEAD), delta=2)
            self.cards("--per-card", 3, "--only", 1, "--separate", "--back-image", f"{i}/a.png")
            back = self.page(2).ink(42.5, 42.5, 42, 42)
            head = [place for place, symbol in back.items() if COLOURS[symbol] == HEAD]
            self.assertLess(max(abs(complex(*place)) for place in head), 42.5 * PIXELS_A_MM)

    def test_a_pattern_fills_a_back_and_a_back_obeys_its_zoom(self):
        stripes = Image.new("RGB", (1200, 600), HEAD)
        for x in range(0, 1200, 100):
            ImageDraw.Draw(stripes).rectangle((x, 0, x + 50, 600), fill=SKY)
        self.cards("--per-card", 3, "--only", 1, "--separate", "--back-image", self.save("stripes.png", stripes))
        self.assertGreater(extent(self.page(2).ink(42.5, 42.5, 42, 42), SKY)[1], 83 * PIXELS_A_MM)
        self.write("names.csv", "oma.png;{centre 50 15.5 zoom 3}\n")
        self.cards("--per-card", 3, "--only", 1, "--separate", "--back-image", self.save("oma.png", portrait()),
                   "--names", "names.csv")
        self.assertAlmostEqual(extent(self.page(2).ink(42.5, 42.5, 42, 42), HEAD)[0] / (85 * PIXELS_A_MM), 160 / 200,
                               delta=0.03)

    def test_a_drawing_is_cut_out_of_cream_paper_and_of_chequers(self):
        sizes = []
        for name, light, dark in (("white", "white", "white"), ("cream", "#f5eed7", "#f0e8d0"),
                                  ("grey", "white", "#ccc")):
            page = Image.new("RGB", (800, 800), light)
            for i in range(0, 41 * 41, 2):
                ImageDraw.Draw(page).rectangle([20 * (at + more) for more in (0, 1) for at in divmod(i, 41)], fill=dark)
            ImageDraw.Draw(page).ellipse((300, 400, 500, 600), fill=HEAD)
            sizes.append(extent(self.alone(self.save(f"{name}/a.png", page), "--save-project", "p.fano"), HEAD)[0])
            self.cards("--project", "p.fano")
            sizes.append(extent(self.page(1).ink(*(self.deck["placements"][0][key] for key in ("x_mm", "y_mm"))),
                                HEAD)[0])
        self.assertLess(max(sizes) - min(sizes), 8, sizes)

    def test_the_white_half_of_a_flag_has_an_edge(self):
        poland = Image.new("RGB", (900, 600), "white")
        ImageDraw.Draw(poland).rectangle((0, 300, 900, 600), fill=HEAD)
        vector = ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6"><path d="M0 0H9V3H0Z" fill="#fff"/>'
                  f'<path d="M0 3H9V6H0Z" fill="rgb{HEAD}"/></svg>')
        for name in (self.save("a/a.png", poland), self.write("b/a.svg", vector)):
            width, _ = extent(self.alone(name, "--no-outline"), HEAD)
            page = self.page(1)
            _, top, _, bottom = ImageOps.invert(Image.frombytes("RGB", (page.width, page.height),
                                                                page.pixels)).getbbox()
            self.assertAlmostEqual((bottom - top) / width, 2 / 3, delta=0.03)

    def test_a_cmyk_profile_is_applied(self):
        profile = Path("/usr/share/color/icc/ghostscript/default_cmyk.icc").read_bytes()
        for name, inks in (("a/a.jpg", (229, 185, 0, 0)), ("b/a.jpg", (90, 140, 200, 60)),
                           ("c/a.tif", (229, 185, 0, 0))):
            picture = Image.new("CMYK", (2400, 1800), inks)
            wanted = ImageCms.profileToProfile(picture.resize((1, 1)), io.BytesIO(profile),
                                               ImageCms.createProfile("sRGB"),
                                               outputMode="RGB").getpixel((0, 0))
            self.alone(self.save(name, picture, icc_profile=profile))
            seen = self.page(1).at(*(self.deck["placements"][0][key] * PIXELS_A_MM for key in ("x_mm", "y_mm")))
            self.assertLess(max(abs(a - b) for a, b in zip(seen, wanted)), 5, (name, list(seen), wanted))

    def test_files_that_are_passed_over_are_named_but_not_those_of_the_call(self):
        self.save("p/otter.jpe", portrait(), format="jpeg")
        for name in ("scan.pdf", "Thumbs.db", "deck.pdf"):
            self.write(f"p/{name}", "")
        deck = self.cards("--images", "p", "--use-all", "--names", self.write("p/n.csv", "otter;Otto"),
                          output="p/deck.pdf")
        self.assertEqual(deck["warnings"], ['p: "scan.pdf" is passed over; save a picture as PNG, JPEG or SVG'])
        self.assertEqual(len(deck["topped_up"]), 6)

    def test_a_white_shape_is_outlined(self):
        cloud = Image.new("RGBA", (600, 400))
        ImageDraw.Draw(cloud).ellipse((20, 20, 580, 380), fill="white")
        for name in (self.save("a/cloud.png", cloud), self.write("b/cloud.svg", svg((255, 255, 255), "M0 0H30L9 20Z"))):
            self.alone(name, "--no-outline")
            self.assertLess(min(self.page(1).pixels), 170)

    def test_an_svg_with_no_size_or_over_10_mb_is_whole(self):
        start = '<svg xmlns="http://www.w3.org/2000/svg"'
        circle = f'<circle cx="1000" cy="-50" r="900" fill="rgb{HEAD}"/>'
        noise = base64.b64encode(random.Random(1).randbytes(8_000_000)).decode()
        for head in (">", ' width="100%" height="100%">', f' viewBox="0 -1000 2000 2000"><g id="{noise}"/>'):
            ink = self.alone(self.write("p/a.svg", start + head + circle + "</svg>"))
            self.assertAlmostEqual(len(ink) / extent(ink, HEAD)[0] ** 2, 0.785, delta=0.02)
        self.write("p/a.svg", f'{start}><g id="{noise}"/>{"<g>" * 100_000}{circle}{"</g>" * 100_000}</svg>')
        self.assertIn("a.svg", self.refusal("--images", "p", "--deck", "one.txt"))

    def test_what_the_renderer_drops_gets_a_warning(self):
        self.alone(self.write("p/a.svg", svg(HEAD, "M0 0H9V9Z", '<foreignObject/><textPath fill="var(--c)"/>')))
        self.assertRegex(" ".join(self.deck["warnings"]), "textPath.*foreignObject.*var")
        self.alone(self.write("p/a.svg",
                              svg(HEAD, "M0 0H9V9Z", '<switch><foreignObject requiredExtensions="a"/><g/></switch>')))
        self.assertEqual(self.deck["warnings"], [])

    def test_a_gif_may_be_padded_but_not_cut_off(self):
        whole = self.read(self.save("p/a.gif", portrait().quantize()))
        self.alone("p/a.gif")
        plain = self.read("deck.pdf")
        self.alone(self.write("p/a.gif", whole + bytes(500)))
        self.assertEqual(self.read("deck.pdf"), plain)
        self.write("p/a.gif", whole[:-200])
        self.assertIn("cut off", self.refusal("--images", "p", "--deck", "one.txt"))

    def test_a_picture_of_any_format_is_refused_wherever_it_is_cut_off(self):
        for ending in ("bmp", "gif", "jpg", "png", "tif", "webp"):
            whole = self.read(self.save(f"{ending}/a.{ending}", portrait()))
            self.alone(f"{ending}/a.{ending}")
            for size in (12, len(whole) // 3, len(whole) - 12):
                self.write(f"{ending}/a.{ending}", whole[:size])
                self.assertIn(f"a.{ending}", self.refusal("--images", ending, "--deck", "one.txt"), size)


class Finishing(Gifts):
    def test_a_box_is_as_deep_as_the_deck(self):
        lengths = []
        for thickness in (0.5, 1):
            self.cards("--per-card", 4, "--size", 50, "--only", 1, "--box", "--card-thickness", thickness)
            pixmap = self.run_program("pdftoppm", "-r", 254, "-f", 2, "-H", 2700, "deck.pdf").stdout
            page = Image.open(io.BytesIO(pixmap))
            _, top, _, bottom = page.convert("L").point(lambda value: value < 250).getbbox()
            lengths.append((bottom - top) / 10)
        # From the lid's flap to the bottom's, the net crosses the depth twice.
        self.assertAlmostEqual(lengths[1] - lengths[0], 2 * 13 * 0.5, delta=0.3)

    def test_a_card_has_its_number_at_the_rim_and_its_back_the_title(self):
        self.cards("--per-card", 3, "--only", 5, "--number-cards", "--title", "R&D <2026>", "--separate", "--bleed", 3)
        rows = [row.split() for row in self.run_program("pdftotext", "-tsv", "deck.pdf", "-").out.splitlines()]
        words = {row[-1]: (row[1], float(row[7]) * 25.4 / 72) for row in rows if row[0] == "5"}
        self.assertEqual({word: page for word, (page, _) in words.items()}, {"5": "1", "R&D": "2", "<2026>": "2"})
        self.assertAlmostEqual(words["5"][1], 3 + 85 - 3, delta=1.5)

    def test_a_print_shop_gets_boxes_and_pages_of_one_size(self):
        options = ("--per-card", 3, "--separate", "--backs", "--legend", "--rules", "--box")
        self.assert_has(self.cards(*options, "--bleed", 3), warnings=[], files=["deck.pdf", "deck-box.pdf"])
        info = self.run_program("pdfinfo", "-box", "-l", 99, "deck.pdf").out
        self.assertEqual({(box, *corners.split()) for box, corners in re.findall("(Trim|Bleed)Box:(.*)", info)},
                         {("Trim", "8.50", "8.50", "249.45", "249.45"), ("Bleed", "0.00", "0.00", "257.95", "257.95")})
        self.assertIn("no bleed", self.cards(*options)["warnings"][0])

    def test_files_of_a_larger_deck_are_pointed_out(self):
        self.write("c-notes.png", "")
        self.assert_has(self.cards("--per-card", 4, "--dpi", 30, output="c.png"), warnings=[])
        [warning] = self.cards("--per-card", 3, "--dpi", 30, output="c.png")["warnings"]
        self.assertIn("6 files, c-08.png to c-13.png,", warning)


class Projects(Gifts):
    def make_project(self):
        self.save("in/oma.png", portrait())
        self.save("in/parts/inner one.png", Image.new("RGB", (9, 9), COLOURS[20]))
        link = '<image href="parts/inner%20one.png" width="30" height="20"/>'
        self.write("in/linked.svg", svg(HEAD, "M0 0H3V3Z", link))
        self.write("in/pairs.csv", "oma.png {zoom 2};Oma {red}\nlinked.svg;Teil\ncat;Katze;Kater\n")
        self.write("in/rules.txt", "Unsere Regeln\nAlle gewinnen.\n")
        self.cards("--pairs", "in/pairs.csv", "--use-all", "--back-image", "in/oma.png", "--rules-text", "in/rules.txt",
                   "--shape", "hexagon", "--seed", 5, "--title", "Für Oma", "--box", "--save-project", "p.fano",
                   output="first.pdf")
        shutil.rmtree(self.folder / "in")

    def changed(self, change):
        with zipfile.ZipFile(self.folder / "p.fano") as old, zipfile.ZipFile(self.folder / "q.fano", "w") as new:
            for name in old.namelist():
                new.writestr(name, change(old.read(name).decode()) if name == "project.json" else old.read(name))
        return "q.fano"

    def test_a_project_prints_the_same_with_the_originals_gone(self):
        self.make_project()
        whole = self.cards("--project", "p.fano")
        for page in (1, 2):
            before, after = (self.page(page, file).pixels for file in ("first.pdf", "deck.pdf"))
            self.assertLess(sum(abs(a - b) > 40 for a, b in zip(before, after)) / len(before), 0.02)
        card = whole["placements"][2]
        [again] = self.cards("--project", "p.fano", "--only", 3)["placements"]
        self.assertEqual(again["shown"], card["shown"])
        self.assertRegex(self.run_program("pdfinfo", "deck.pdf").out, "Pages: +2\n")

    def test_other_options_override_it(self):
        self.make_project()
        self.assert_has(self.cards("--project", "p.fano", "--shape", "square", "--without", "box,rules,backs"),
                        card_mm=80, cards=7, pages=2)
        self.assert_has(self.cards("--project", "p.fano", "--per-card", 4), symbols=13)
        self.assert_has(self.cards("--project", "p.fano", "--images", self.save("new/oma.png", portrait())[:3]),
                        symbols=7, left_out=[])
        self.fano("cards", "--project", "p.fano", "-o", "x.pdf", "--save-project", "p.fano", status=2)

    def test_a_stored_project_of_version_1_opens(self):
        deck = self.cards("--project", ROOT / "tests/tools/stored-project.fano", "--rotation", 0)
        shown = collections.Counter(form for card in deck["placements"] for form in card["shown"])
        self.assertEqual((shown["oma.png"], shown["Oma"], shown["Kater"], deck["card_mm"]), (2, 1, 1, 95))
        self.assertIn("Alle gewinnen", self.run_program("pdftotext", "deck.pdf", "-").out)

    def test_a_project_is_not_trusted(self):
        self.make_project()
        self.save("secret.png", portrait())
        for old, new, message in (
                ('"version":1', '"version":2', "newer"), ("pictures/0001/oma.png", "secret.png", "be in the project"),
                ('"gap":2.0', '"gap":"wide"', '"gap", expected a number'), ('"dpi":300.0', '"dpi":1e9', "resolution"),
                ('zoom":2.0', 'zoom":0', "zoom"), ('"cards":[[', '"cards":[[99,', '"cards"'),
                ('"cat"}', '"../cat"}', "built-in"), ('"cards":', '"x":' + "[" * 99_999, "levels"),
                ('"shape":"hexagon"', '"shape":7', "shape")):
            self.assertIn(message, self.refusal("--project", self.changed(lambda text: text.replace(old, new, 1))))

        def with_a_card_twice(text):
            project = json.loads(text)
            return json.dumps({**project, "cards": project["cards"][:6] + project["cards"][:1]})
        self.assertIn("invalid", self.refusal("--project", self.changed(with_a_card_twice), status=1))
        self.assertIn("not a project", self.refusal("--project", "secret.png"))
        self.assertIn("damaged", self.refusal("--project", self.write("cut.fano", self.read("p.fano")[:900])))


if __name__ == "__main__":
    unittest.main()
