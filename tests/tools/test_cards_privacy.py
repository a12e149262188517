"""What a project or a PDF gives away, read from the files themselves."""
import base64
import io
import json
import unittest
import zipfile

from PIL import Image, ImageDraw, PngImagePlugin

from command import ROOT
from printed import CardsTest, svg

SECRET = "PRIVATE-TAG"
BLUE, YELLOW, MAGENTA = (0, 100, 200), (200, 200, 0), (255, 0, 255)
CROP = "{centre 25 25 zoom 2.1}"


def garden():
    """Magenta starts just past the top left quarter."""
    image = Image.new("RGB", (1600, 1200), MAGENTA)
    ImageDraw.Draw(image).rectangle((0, 0, 800, 600), fill=BLUE)
    ImageDraw.Draw(image).ellipse((300, 200, 500, 400), fill=YELLOW)
    return image


def tagged(image, kind):
    exif = Image.Exif()
    exif[0x10E] = SECRET
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", SECRET)
    file = io.BytesIO()
    image.save(file, kind, exif=exif.tobytes(), pnginfo=notes, comment=SECRET)
    assert SECRET.encode() in file.getvalue()
    return file.getvalue()


def in_svg(jpeg):
    return ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><image width="4" height="3" '
            f'href="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"/></svg>')


def has_colour(image, colour):
    # The colours under transparency count too.
    return any(max(abs(a - b) for a, b in zip(colour, found)) < 50
               for _, found in image.convert("RGB").getcolors(1 << 24))


class Privacy(CardsTest):
    def parts(self, name):
        if name.endswith(".fano"):
            with zipfile.ZipFile(self.folder / name) as project:
                return [project.read(member) for member in project.namelist() if member != "project.json"]
        self.shell(f"rm -f part-*; pdfimages -all {name} part")
        return [path.read_bytes() for path in self.folder.glob("part-*")]

    def assert_shows(self, name, magenta=False):
        parts = self.parts(name)
        self.assertFalse(any(SECRET.encode() in part for part in [*parts, self.read(name)]), name)
        images = [Image.open(io.BytesIO(part)) for part in parts]
        self.assertTrue(any(has_colour(image, YELLOW) for image in images), name)
        self.assertEqual(any(has_colour(image, MAGENTA) for image in images), magenta, name)

    def test_no_format_leaks_tags_or_cropped_pixels_from_a_symbol_or_a_back(self):
        files = {f"a.{kind}": tagged(garden(), kind) for kind in ("jpeg", "png", "webp", "tiff")}
        files["a.svg"] = in_svg(files["a.jpeg"])
        self.write("names.csv", f"a;a {CROP}\n")
        for i, (name, content) in enumerate(files.items()):
            picture = self.write(f"{i}/{name}", content)
            for use in (["--images", i, "--use-all"], ["--per-card", 3, "--back-image", picture, "--box"]):
                with self.subTest(name, use=use[0]):
                    self.cards(*use, "--names", "names.csv", "--save-project", "p.fano")
                    self.assert_shows("p.fano")
                    self.assert_shows("deck.pdf")

    def test_nothing_stays_outside_a_circle_or_under_transparency(self):
        corner = garden().crop((100, 0, 700, 600))
        ImageDraw.Draw(corner).rectangle((0, 0, 60, 60), fill=MAGENTA)
        self.write("p/a.png", tagged(corner, "png"))
        erased = Image.new("RGBA", (600, 600), (*MAGENTA, 0))
        ImageDraw.Draw(erased).ellipse((0, 0, 600, 400), fill=YELLOW)
        self.write("p/b.png", tagged(erased, "png"))
        self.write("names.csv", "a;a {centre 50 50}\n")
        self.cards("--images", "p", "--use-all", "--names", "names.csv", "--photo-frame", "circle",
                   "--save-project", "p.fano")
        self.assert_shows("p.fano")
        self.assert_shows("deck.pdf")

    def test_whole_pictures_are_kept_on_request_and_saving_again_cleans_them(self):
        self.write("p/a.jpg", tagged(garden(), "jpeg"))
        self.write("names.csv", f"a;a {CROP}\n")
        self.cards("--images", "p", "--use-all", "--names", "names.csv", "--save-project", "p.fano", "--keep-uncropped")
        self.assert_shows("p.fano", magenta=True)
        self.cards("--project", "p.fano", "--save-project", "q.fano")
        self.assert_shows("q.fano")

    def test_a_part_is_not_cropped_twice_and_its_original_gets_the_same_crop(self):
        self.write("p/a.webp", tagged(garden(), "webp"))
        self.write("names.csv", f"a.webp;a {CROP}\n")
        self.cards("--images", "p", "--use-all", "--names", "names.csv", "--save-project", "p.fano")
        for more in (["--names", "names.csv"], ["--images", "p"]):
            self.assert_has(self.cards("--project", "p.fano", *more, "--save-project", "q.fano"), warnings=[], cards=7)
            self.assert_shows("q.fano")
            [stored] = (Image.open(io.BytesIO(part)) for part in self.parts("q.fano"))
            self.assertAlmostEqual(stored.width, 1600 / 2.1, delta=3)
        self.write("names.csv", "a;a {zoom 3}\n")
        self.assertIn("only the part", self.refusal("--project", "p.fano", "--names", "names.csv"))

    def test_a_released_project_is_cleaned_when_it_is_saved_again(self):
        with zipfile.ZipFile(ROOT / "tests/tools/stored-project.fano") as old:
            project = json.loads(old.read("project.json"))
            with zipfile.ZipFile(self.folder / "old.fano", "w") as new:
                for form in [project["back"], *(form for symbol in project["symbols"] for form in symbol["forms"])]:
                    if "picture" in form:
                        form.update(picture="pictures/a.jpg", centre=[0.25, 0.25], zoom=2.1)
                new.writestr("pictures/a.jpg", tagged(garden(), "jpeg"))
                project["symbols"][1]["forms"][0] = {"word": "Teil"}
                new.writestr("project.json", json.dumps(project))
        self.cards("--project", "old.fano", "--save-project", "p.fano")
        self.assert_shows("p.fano")

    def test_an_svg_keeps_its_drawing_and_loses_what_its_editor_wrote(self):
        drawing = svg(BLUE, "M0 0H30L9 20Z", f"""<!-- {SECRET} --><title>{SECRET}</title><desc>{SECRET}</desc>
            <metadata><a>{SECRET}</a></metadata><?editor {SECRET}?><e:view e:file="{SECRET}" xmlns:e="e"/>
            <g data-name="{SECRET}" e:path="{SECRET}" xmlns:e="e" style='font-family:"a"' fill="&ink;">
            <rect x="20" y="15" width="9" height="9"/></g>""")
        self.write("p/a.svg", f'<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ink "rgb{YELLOW}">]>' + drawing)
        self.cards("--images", "p", "--use-all", "--save-project", "p.fano", output="first.pdf")
        self.assertNotIn(SECRET.encode(), self.parts("p.fano")[0])
        self.cards("--project", "p.fano")
        self.assertEqual(self.read("deck.pdf"), self.read("first.pdf"))

    def test_an_svg_keeps_nothing_that_is_hidden(self):
        shape = f'<path id="{SECRET}" class="a" d="M0 0H9V9Z"'
        hidden = [f'<g display="none">{shape}/></g>', f"<style>.a {{display: none}}</style>{shape}/>",
                  f'{shape} opacity="0"/>', f'{shape} visibility="hidden"/>', f'{shape} transform="translate(90)"/>',
                  f'<text x="900">{SECRET}</text>', f'<text x="9" y="4" font-size="1">{SECRET}</text>']
        for place, part in enumerate(hidden):
            self.write(f"p/{place}.svg", svg((0, 30 * place, 200), "M0 0H30L9 20Z", part))
        self.assertIn("The project is p.fano",
                      self.fano("cards", "--images", "p", "--save-project", "p.fano", "-o", "first.pdf").said)
        self.assertEqual([part[:4] for part in self.parts("p.fano")], [b"\x89PNG"] * len(hidden))
        self.assertEqual(self.cards("--project", "p.fano")["cards"], 7)

    def test_text_under_a_bar_is_in_no_file(self):
        covered = f'<path d="M1 1H8V8Z" fill="rgb{MAGENTA}"/><text x="1" y="4" font-size="2">{SECRET}</text>'
        self.write("p/a.svg", svg(YELLOW, "M0 0H30V20H0Z", covered))
        self.write("p/b.svg", svg(BLUE, "M0 0H30L0 25Z"))
        for file in self.cards("--images", "p", "--use-all", output="deck.svg")["files"]:
            self.assertNotRegex(self.read(file).decode(), r"rgb\(100%, ?0%, ?100%\)")
        self.cards("--images", "p", "--use-all")
        self.assertRegex(self.run_program("pdfimages", "-list", "deck.pdf").out, r"\d image")
        (self.folder / "p/a.svg").unlink()
        self.cards("--images", "p", "--use-all")
        self.assertNotRegex(self.run_program("pdfimages", "-list", "deck.pdf").out, r"\d image")

    def test_an_svg_that_is_stored_as_pixels_keeps_its_detail_and_its_corners(self):
        label = '<text x="1" y="1" font-size="0.1">a</text>'
        self.write("p/a.svg", svg(BLUE, "M-5 -5H35V25H-5Z", label))
        self.write("p/b.svg", svg(YELLOW, "M1 1H3L1 3Z", label))
        self.cards("--images", "p", "--use-all", "--save-project", "p.fano")
        self.assertEqual(self.cards("--project", "p.fano")["warnings"], [])
        flag, small = (Image.open(io.BytesIO(part)).convert("RGBA").getchannel("A") for part in self.parts("p.fano"))
        left, _, right, _ = small.getbbox()
        self.assertGreater(right - left, 1000)
        # An opaque picture would get the round corners of a photo.
        self.assertEqual((flag.getpixel((0, 0)), flag.crop(flag.getbbox()).resize((9, 9)).getpixel((4, 4))), (0, 255))

    def test_the_name_of_the_back_is_kept_only_with_the_whole_picture(self):
        back = self.write(f"{SECRET}.jpg", tagged(garden(), "jpeg"))
        for more, is_kept in (([], False), (["--keep-uncropped"], True)):
            self.cards("--per-card", 3, "--back-image", back, "--save-project", "p.fano", *more)
            with zipfile.ZipFile(self.folder / "p.fano") as project:
                self.assertEqual(SECRET in str(project.namelist()) + project.read("project.json").decode(), is_kept)

    def test_symbols_that_were_left_out_are_saved_cropped_and_a_broken_one_is_named(self):
        self.make_pictures(7)
        self.write("pictures/y.jpg", tagged(garden(), "jpeg"))
        self.write("pictures/z.jpg", b"\xff\xd8 broken")
        self.write("names.csv", f"y;y {CROP}\n")
        said = self.fano("cards", "--images", "pictures", "--names", "names.csv", "--save-project", "p.fano",
                         "-o", "a.pdf").said
        self.assertRegex(said, "(?s)z.jpg.*not in the project.*also holds the 1 symbol that was left out")
        deck = self.cards("--project", "p.fano", "--use-all")
        self.assertEqual((deck["cards"], len(deck["topped_up"])), (13, 5))
        self.assert_shows("deck.pdf")


if __name__ == "__main__":
    unittest.main()
