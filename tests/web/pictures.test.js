// From pictures to a PDF.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import {
  button,
  choose,
  downloaded,
  enter,
  fano,
  field,
  require,
  run,
  scratch,
  settled,
  withPage,
} from "./browser.js";
import {
  bitmap,
  cardsOf,
  colours,
  coloursOnCards,
  filesIn,
  groupPhoto,
  imagesIn,
  pagesIn,
  projectIn,
  python,
  shared,
  svg,
  write,
} from "./inputs.js";

const readBack = join(shared, "tools/read_back.py");

test("one click gives the command's sheets, as vectors", () =>
  withPage(async (page) => {
    const pdf = await downloaded(page);
    const [report] = fano("cards", "--paper", "a4", "-o", "usual.pdf");
    assert.deepEqual(pagesIn(pdf), pagesIn("usual.pdf"));
    assert.deepEqual(imagesIn(pdf), []);
    const list = await downloaded(page, "The cards as a list");
    assert.equal(
      readFileSync(list, "utf8"),
      report.placements.map(({ symbols }) => `${symbols.join(", ")}\n`).join(""),
    );
  }));

test("57 pictures are read back from the paper", { skip: !existsSync(readBack) }, () =>
  withPage(async (page) => {
    run("/usr/bin/python3", readBack, "symbols", "flat");
    await field(page, "Add pictures").setInputFiles(filesIn(join(scratch, "flat")));
    const pdf = await downloaded(page);
    const [report] = fano("cards", "--images", "flat", "--paper", "a4", "-o", "flat.pdf");
    const read = JSON.parse(
      run("/usr/bin/python3", readBack, "measure", pdf, write("flat.json", JSON.stringify(report))),
    );
    console.log(read);
    assert.deepEqual(
      [read.cards, read.symbols, read.symbols_per_card, read.bad_pairs],
      [57, 57, [8], 0],
    );
    assert.ok(read.mean_ink >= 0.45 && read.least_gap_mm >= 2 && read.least_rim_mm >= 3);
    assert.equal(imagesIn(pdf).length, 57);
  }),
);

test("every kind of picture prints where the project says, and the broken are named", () =>
  withPage(async (page) => {
    const fill = (i) => `rgb(${colours[i]})`;
    for (const [i, extension] of ["png", "jpg", "webp", "gif"].entries())
      bitmap(`mixed/${i}.${extension}`, colours[i]);
    write(
      "mixed/4.svg",
      svg(`<style>.a{fill:${fill(4)}}</style><path class="a" d="M5 5H35L9 25Z"/>`),
    );
    write(
      "mixed/5.svg",
      svg(
        `<rect width="30" height="20" style="--c:${fill(5)};fill:var(--c)"/><script>alert(1)</script>`,
      ),
    );
    write("mixed/6.svg", svg(`<circle cx="60" cy="60" r="50" fill="${fill(6)}"/>`, ""));
    write("mixed/cut.jpg", readFileSync(groupPhoto).subarray(0, 300));
    write("mixed/half.svg", "<svg");
    write("mixed/blank.svg", svg(""));
    write("mixed/phone.heic", "\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    write("mixed/notes.doc", "words");
    write("mixed/.DS_Store", "");
    await field(page, "Add a folder").setInputFiles(join(scratch, "mixed"));
    await page.getByText("7 cards with 3 symbols each").waitFor();
    await settled(page);
    const told = await page.locator(".notice").textContent();
    for (const words of [
      /cut\.jpg is damaged/,
      /half\.svg is damaged/,
      /blank\.svg.*blank/,
      /phone\.heic is a HEIC/,
      /left out: notes\.doc/,
    ])
      assert.match(told, words);
    assert.doesNotMatch(told, /DS_Store/);
    const pdf = await downloaded(page);
    const [{ placements }] = fano(
      "cards",
      "--project",
      await downloaded(page, "Save the project"),
      "-o",
      "mixed.pdf",
    );
    assert.deepEqual(
      coloursOnCards(pdf, placements),
      placements.map(({ symbols }) => symbols.map(Number).sort()),
    );
    assert.deepEqual(
      imagesIn(pdf)
        .map(({ encoding }) => encoding)
        .sort(),
      ["image", "image", "image", "image", "jpeg"],
    );
  }));

async function drop(page, type, name, content) {
  await page.evaluate(
    ([type, name, content]) => {
      const data = new DataTransfer();
      data.items.add(new File([content], name));
      const settings = { bubbles: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(
        type === "drop" ? new DragEvent(type, settings) : new ClipboardEvent(type, settings),
      );
    },
    [type, name, content],
  );
}

test("a symbol is dropped or pasted, renamed, kept upright, removed and brought back", () =>
  withPage(async (page) => {
    await settled(page);
    await drop(page, "drop", "one.svg", svg('<rect width="30" height="9"/>'));
    await button(page, "Change one").waitFor();
    await drop(page, "paste", "two.svg", svg('<circle cx="15" cy="15" r="9" fill="red"/>'));
    await button(page, "Change two").click();
    await enter(page, "Name", "ONE");
    await page.getByText("Another symbol is called ONE.").waitFor();
    const name = '<img src=x onerror="alert(1)">';
    await enter(page, "Name", name);
    await field(page, "Keep it upright").check();
    await button(page, "Done").click();
    await button(page, `Remove ${name}`).click();
    await page.getByText("6 built-in symbols fill the deck.").waitFor();
    await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
    const { symbols } = projectIn(await downloaded(page, "Save the project"));
    assert.deepEqual(
      symbols.slice(0, 2).map(({ name, forms }) => [name, forms[0].upright]),
      [
        ["one", undefined],
        [name, true],
      ],
    );
  }));

// Where face-api.js itself finds the faces of the photo.
async function facesByTheLibrary(page) {
  const folder = join(require.resolve("@vladmandic/face-api"), "../..");
  const other = await page.context().newPage();
  await other.addScriptTag({ path: join(folder, "dist/face-api.js") });
  const [photo, weights, manifest] = [
    groupPhoto,
    ...[".bin", "-weights_manifest.json"].map((end) =>
      join(folder, `model/tiny_face_detector_model${end}`),
    ),
  ].map((file) => readFileSync(file, "base64"));
  return other.evaluate(
    async ([photo, weights, manifest]) => {
      const { faceapi } = window;
      const fetched = (base64) => fetch(`data:;base64,${base64}`);
      await faceapi.tf.setBackend("cpu");
      const [{ weights: tensors }] = await (await fetched(manifest)).json();
      faceapi.nets.tinyFaceDetector.loadFromWeightMap(
        faceapi.tf.io.decodeWeights(await (await fetched(weights)).arrayBuffer(), tensors),
      );
      const image = await faceapi.bufferToImage(await (await fetched(photo)).blob());
      const faces = await faceapi.detectAllFaces(
        image,
        new faceapi.TinyFaceDetectorOptions({ inputSize: 320 }),
      );
      return faces.map(({ relativeBox: { left, top, right, bottom } }) => ({
        left,
        top,
        right,
        bottom,
      }));
    },
    [photo, weights, manifest],
  );
}

test("a photo starts cropped to its face, and is cropped by dragging", () =>
  withPage(async (page) => {
    const [face] = await facesByTheLibrary(page);
    await page.bringToFront();
    // That one head, low in the corner of an empty scene, and stored on its side as phones do.
    python(
      `photo = Image.open(sys.argv[1])
left, top, right, bottom = (float(share) * side for share, side in zip(sys.argv[2:], 2 * photo.size))
room = (right - left) / 3
scene = Image.new("RGB", (3000, 4000), (90, 140, 110))
scene.paste(photo.crop((left - room, top - room, right + room, bottom + room)).resize((1200, 1200)), (1600, 2400))
exif = Image.Exif()
exif[274] = 6
scene.transpose(Image.ROTATE_90).save("portrait.jpg", exif=exif)`,
      groupPhoto,
      ...[face.left, face.top, face.right, face.bottom].map(String),
    );
    await field(page, "Add pictures").setInputFiles(join(scratch, "portrait.jpg"));
    await field(page, "Save whole pictures, to crop them again").check();
    const cropNow = async () =>
      projectIn(await downloaded(page, "Save the project")).symbols[0].forms[0];
    const { centre, zoom } = await cropNow();
    assert.ok(Math.hypot(centre[0] - 2200 / 3000, centre[1] - 3000 / 4000) < 0.05, `${centre}`);
    assert.ok(zoom > 1.7 && zoom < 3, `${zoom}`);
    await page.getByText("This photo was cropped: portrait.").waitFor();
    await button(page, "Change portrait").click();
    await page.locator(".crop-window").dragTo(page.locator(".crop-area"));
    await button(page, "Done").click();
    for (const share of (await cropNow()).centre) assert.ok(Math.abs(share - 0.5) < 0.02);
    const [image, ...others] = imagesIn(await downloaded(page));
    assert.deepEqual([image.encoding, others], ["jpeg", []]);
    assert.ok(image.width > 250 && image.width < 700, `${image.width}`);
  }));

test("a drawing whose frame is nudged still prints without its page", () =>
  withPage(async (page) => {
    python(`paper = Image.new("RGB", (1500, 2100), "white")
ImageDraw.Draw(paper).rectangle((500, 700, 900, 900), (200, 0, 0))
paper.save("sketch.jpg")`);
    await field(page, "Add pictures").setInputFiles(join(scratch, "sketch.jpg"));
    await button(page, "Change sketch").click();
    await page.locator(".crop-area").press("ArrowDown");
    await button(page, "Done").click();
    run("pdfimages", "-png", await downloaded(page), "nudged");
    const green = python(
      'print(Image.open("nudged-000.png").convert("RGB").resize((1, 1), Image.BOX).getpixel((0, 0))[1])',
    );
    assert.ok(Number(green) < 50, green);
  }));

/** Whether any picture in a PDF or a project has the tag, the yellow disc, or the magenta. */
function givenAway(file) {
  const code = `import glob, io, json, subprocess, tempfile, zipfile
if zipfile.is_zipfile(sys.argv[1]):
    project = zipfile.ZipFile(sys.argv[1])
    parts = [project.read(name) for name in project.namelist()]
else:
    folder = tempfile.mkdtemp(dir=".")
    subprocess.run(["pdfimages", "-all", sys.argv[1], folder + "/part"], check=True)
    parts = [open(path, "rb").read() for path in glob.glob(folder + "/*")]
seen = {colour for part in parts if part[0] not in b"{<"
        for _, colour in Image.open(io.BytesIO(part)).convert("RGB").getcolors(1 << 24)}
has = lambda wanted: any(max(abs(a - b) for a, b in zip(colour, wanted)) < 50 for colour in seen)
print(json.dumps({"tag": any(b"PRIVATE" in part for part in parts), "disc": has((200, 200, 0)),
                  "cropped": has((255, 0, 255))}))`;
  return JSON.parse(python(code, file));
}

test("neither a project nor a PDF has tags or cropped pixels, even of an old project", () =>
  withPage(async (page) => {
    python(`import base64, json, zipfile
photo = Image.new("RGB", (1600, 1200), (255, 0, 255))
ImageDraw.Draw(photo).rectangle((0, 0, 800, 600), (0, 100, 200))
ImageDraw.Draw(photo).ellipse((300, 200, 500, 400), (200, 200, 0))
exif = Image.Exif()
exif[0x10E] = "PRIVATE"
photo.save("garden.jpg", exif=exif)
jpeg = open("garden.jpg", "rb").read()
start = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><title>PRIVATE</title>'
files = {"a.jpg": jpeg, "back.jpg": jpeg, "spare.jpg": jpeg, "c.svg": start + '<circle r="1"/></svg>',
         "b.svg": f'{start}<image width="4" height="3" href="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"/></svg>'}
form = lambda name: {"picture": name, **({} if name == "c.svg" else {"centre": [0.25, 0.25], "zoom": 2.1})}
forms = [form("a.jpg"), form("b.svg"), form("c.svg"), *({"word": word} for word in "defg")]
with zipfile.ZipFile("old.fano", "w") as project:
    for name, content in files.items():
        project.writestr(name, content)
    project.writestr("project.json", json.dumps({
        "format": "fano-project", "version": 1, "options": {"backs": True, "photo_frame": "circle"},
        "symbols": [{"forms": [one]} for one in forms], "spare": [{"forms": [form("spare.jpg")]}],
        "back": form("back.jpg"), "cards": [[(first + step) % 7 for step in (0, 1, 3)] for first in range(7)]}))`);
    await field(page, "Open a project").setInputFiles(join(scratch, "old.fano"));
    await page.getByText("also holds the symbol that was left out").waitFor();
    const project = await downloaded(page, "Save the project");
    assert.equal(fano("cards", "--project", project, "--use-all", "-o", "again.pdf")[0].cards, 13);
    for (const file of [project, await downloaded(page), "again.pdf"])
      assert.deepEqual(givenAway(file), { tag: false, disc: true, cropped: false }, file);
    await field(page, "Save whole pictures, to crop them again").check();
    assert.deepEqual(givenAway(await downloaded(page, "Save the project")), {
      tag: false,
      disc: true,
      cropped: true,
    });
  }));

test("no photo of a group is cropped to some of its people", () =>
  withPage(async (page) => {
    const photos = [1, 2, 3, 4, 5, 6].map((number) =>
      groupPhoto.replace("sample1", `sample${number}`),
    );
    await field(page, "Add pictures").setInputFiles(photos);
    await page.getByText("More choices").click();
    await page.getByText("Pictures and layout").click();
    await choose(page, "Frame of photos", "Round");
    const { symbols } = projectIn(await downloaded(page, "Save the project"));
    assert.deepEqual(
      symbols.filter(({ forms: [form] }) => form.zoom ?? form.original_zoom),
      [],
    );
  }));

test("a WebP is turned and a CMYK photo is coloured as by the command", () =>
  withPage(async (page) => {
    const files = [2, 5, 6, 8]
      .map((turn) => write(`turned/${turn}.webp`, ""))
      .concat(write("turned/inks.jpg", ""));
    python(`photo = Image.new("RGB", (600, 300), (0, 100, 200))
ImageDraw.Draw(photo).rectangle((0, 0, 200, 100), (200, 0, 0))
for turn in (2, 5, 6, 8):
    exif = Image.Exif()
    exif[274] = turn
    photo.save(f"turned/{turn}.webp", exif=exif, lossless=True)
profile = open("/usr/share/color/icc/ghostscript/default_cmyk.icc", "rb").read()
Image.new("CMYK", (300, 300), (229, 185, 0, 0)).save("turned/inks.jpg", icc_profile=profile)`);
    await field(page, "Add pictures").setInputFiles(files);
    fano(
      "cards",
      "--images",
      "turned",
      "--use-all",
      "--save-project",
      "turned.fano",
      "-o",
      "turned.pdf",
    );
    const differences = python(
      `import zipfile
from PIL import ImageChops, ImageStat
ours, theirs = ([Image.open(project.open(name)).convert("RGB") for name in sorted(project.namelist())[:-1]]
                for project in map(zipfile.ZipFile, sys.argv[1:]))
print([max(ImageStat.Stat(ImageChops.difference(a, b)).mean) if a.size == b.size else 255 for a, b in zip(ours, theirs)])`,
      "turned.fano",
      await downloaded(page, "Save the project"),
    );
    assert.deepEqual(
      JSON.parse(differences).map((mean) => mean < 8),
      Array(5).fill(true),
      differences,
    );
  }));

test("an opened project keeps its fillers apart from the user's symbols", () =>
  withPage(async (page) => {
    fano(
      "cards",
      "--words",
      write("ten.txt", [..."abcdefghij"].map((end) => `Kid${end}\n`).join("")),
      "--use-all",
      "--save-project",
      "ten.fano",
      "-o",
      "ten.pdf",
    );
    await field(page, "Open a project").setInputFiles(join(scratch, "ten.fano"));
    await page.getByText("3 built-in symbols fill the deck.").waitFor();
    await field(page, "Add pictures").setInputFiles(bitmap("banana.png", colours[0]));
    await page.getByText("2 built-in symbols fill the deck.").waitFor();
  }));

test("the work survives a reload", () =>
  withPage(async (page) => {
    await field(page, "Add pictures").setInputFiles(bitmap("kept.png", colours[0]));
    await button(page, "Keep them here").click();
    await field(page, "Print backs").check();
    await settled(page);
    const before = projectIn(await downloaded(page, "Save the project"));
    await page.reload();
    assert.deepEqual(projectIn(await downloaded(page, "Save the project")), before);
    assert.ok(before.options.backs && cardsOf(before).flat().includes("kept"));
    assert.equal(imagesIn(await downloaded(page)).length, 1);
  }));

for (const [kind, before] of Object.entries({
  forbidden: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
})) {
  test(`a ${kind} store is reported, and the deck is still made`, () =>
    withPage(
      async (page) => {
        await field(page, "Add pictures").setInputFiles(bitmap("unkept.png", colours[0]));
        await button(page, "Keep them here").click();
        await page.getByText("storage is full or forbidden").waitFor();
        assert.equal(imagesIn(await downloaded(page)).length, 1);
      },
      { before },
    ));
}

test("SVG that the PDF writer would get wrong keeps its colours", () =>
  withPage(async (page) => {
    const fill = (i) => `rgb(${colours[i]})`;
    const disc = (more) => `<circle cx="20" cy="15" r="14" ${more}/>`;
    const drawings = [
      svg(disc('fill="#c80000ff"')),
      svg(disc(`fill="rgb(${colours[1].join(" ")})"`)),
      svg(disc(`style="fill:${fill(2)} !important"`)),
      svg(disc(`fill="${fill(3)}" opacity="100%"`)),
      svg(disc(`fill="${fill(4)}" clip-path="circle(50%)"`)),
      svg(
        `<linearGradient id="a"><stop stop-color="${fill(5)}"/></linearGradient>
         <linearGradient id="b" xlink:href="#a"/>${disc('fill="url(#b)"')}`,
        'viewBox="0 0 40 30" xmlns:xlink="http://www.w3.org/1999/xlink"',
      ),
      svg("", `viewBox="0 0 40 30" style="background:${fill(6)}"`),
    ];
    const files = drawings.map((text, i) => write(`newer/${i}.svg`, text));
    await field(page, "Add pictures").setInputFiles(files);
    await page.getByText("7 cards with 3 symbols each").waitFor();
    const pdf = await downloaded(page);
    const project = await downloaded(page, "Save the project");
    const { cards, symbols } = projectIn(project);
    const [{ placements }] = fano("cards", "--per-card", "3", "--paper", "a4", "-o", "three.pdf");
    assert.deepEqual(
      coloursOnCards(pdf, placements),
      cards.map((card) => card.map((symbol) => Number(symbols[symbol].name)).sort()),
    );
  }));

test("a picture may be deleted once added, and only the same bytes are a repeat", () =>
  withPage(async (page) => {
    const square = (folder, colour) =>
      write(`${folder}/one.svg`, svg(`<rect width="9" height="9" fill="#${colour}"/>`));
    for (const [folder, colour] of [
      ["first", "f00"],
      ["second", "00f"],
      ["third", "f00"],
    ]) {
      await field(page, "Add pictures").setInputFiles(square(folder, colour));
      await button(page, folder === "first" ? "Change one" : "Change one 2").waitFor();
    }
    await page.getByText("Already in the deck: one.svg").waitFor();
    await settled(page);
    rmSync(join(scratch, "first"), { recursive: true });
    const { symbols } = projectIn(await downloaded(page, "Save the project"));
    assert.equal(symbols.filter(({ forms }) => forms[0].picture).length, 2);
  }));
