// Words, options, projects and the other downloads.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import {
  button,
  choose,
  downloaded,
  enter,
  fano,
  field,
  painted,
  paste,
  phone,
  root,
  run,
  settled,
  withPage,
} from "./browser.js";
import { cardsOf, imagesIn, pagesIn, projectIn, python, write } from "./inputs.js";

async function addWords(page, text) {
  await button(page, "Add words").click();
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await button(page, "Add").click();
}

test("the counter says what a list makes, and its words are text in the PDF", () =>
  withPage(async (page) => {
    const words = ["Zoë", "<b>bold</b>", "a & b", "Ярослав", "日本", "🐸", "Ada", "Ben", "Cem"];
    await addWords(page, words.join("\n"));
    await page.getByText("Add 4 more of your own for 13 cards.").waitFor();
    assert.match(
      await page.locator(".counter").textContent(),
      /^7 cards with 3 symbols each.*2 left out: Ben, Cem/,
    );
    const project = await downloaded(page, "Save the project");
    assert.equal(
      fano("cards", "--project", project, "--use-all", "-o", "all.pdf")[0].topped_up.length,
      4,
    );
    await field(page, "Use all my symbols").check();
    await page.getByText("4 built-in symbols fill the deck.").waitFor();
    const pdf = await downloaded(page);
    const text = run("pdftotext", "-raw", pdf, "-").replace(/\s/g, "");
    for (const word of words.slice(0, 4))
      assert.equal(text.split(word.replace(/\s/g, "")).length - 1, 4, word);
    assert.equal(imagesIn(pdf).length, 2);
  }));

test("two pasted columns are pairs, and a form in two rows is refused", () =>
  withPage(async (page) => {
    const rows = [2, 3, 4, 5, 6, 7, 8].map((n) => `${n}×9\t${n * 9}\n`);
    await paste(page, `${rows.join("")}3×6\t18\n`);
    await button(page, "Add").click();
    assert.match(await page.getByRole("dialog").locator(".problem").textContent(), /"18"/);
    await page.getByRole("dialog").getByRole("textbox").fill(rows.join(""));
    await button(page, "Add").click();
    await button(page, "Change 2×9").waitFor();
    const [ours] = fano(
      "cards",
      "--project",
      await downloaded(page, "Save the project"),
      "-o",
      "ours.pdf",
    );
    const [theirs] = fano(
      "cards",
      "--pairs",
      write("pairs.tsv", rows.join("")),
      "--paper",
      "a4",
      "-o",
      "theirs.pdf",
    );
    assert.deepEqual(ours.placements, theirs.placements);
  }));

test("a click lays out one card afresh, and the command then does so too", () =>
  withPage(async (page) => {
    await button(page, "Built-in symbols").click();
    await button(page, "owl").click();
    await button(page, "Done").click();
    const pictures = async () => {
      await settled(page);
      await painted(page);
      return page
        .locator(".card canvas")
        .evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
    };
    const printed = async (name) => {
      fano(
        "cards",
        "--project",
        await downloaded(page, "Save the project"),
        "--dpi",
        "40",
        "-o",
        `${name}.png`,
      );
      return run("sh", "-c", `for file in ${name}-*.png; do cksum < $file; done`)
        .trim()
        .split("\n");
    };
    const changed = (before, after) => after.map((one, i) => one !== before[i]);
    const [shown, files] = [await pictures(), await printed("before")];
    await page.getByRole("button", { name: /^Card 2:/ }).click();
    const expected = [false, true, false, false, false, false, false];
    assert.deepEqual(changed(shown, await pictures()), expected);
    assert.deepEqual(changed(files, await printed("after")), expected);
  }));

test("the command's project opens, and keeps its cards, its options and its sheets", () =>
  withPage(async (page) => {
    const stored = join(root, "tests/tools/stored-project.fano");
    await field(page, "Open a project").setInputFiles(stored);
    await page.getByText("was opened in place").waitFor();
    const [theirs] = fano("cards", "--project", stored, "-o", "stored.pdf");
    const [ours] = fano(
      "cards",
      "--project",
      await downloaded(page, "Save the project"),
      "-o",
      "again.pdf",
    );
    // An SVG with a bitmap in it is stored as a bitmap.
    const saved = JSON.stringify(theirs.placements).replaceAll("linked.svg", "linked.png");
    assert.deepEqual(ours.placements, JSON.parse(saved));
    assert.equal(run("pdftotext", "again.pdf", "-"), run("pdftotext", "stored.pdf", "-"));
    assert.deepEqual(pagesIn(await downloaded(page)), pagesIn("stored.pdf"));
    await field(page, "Open a project").setInputFiles(write("wrong.fano", "not a zip file"));
    await page.getByText("wrong.fano is not a project, or is damaged.").waitFor();
  }));

test("a print shop gets its boxes and its PNG files, and America its paper", () =>
  withPage(
    async (page) => {
      await choose(page, "Symbols on a card", "3 (7 cards)");
      await choose(page, "Shape", "Rectangle");
      await field(page, "Print backs").check();
      const words = ["cards", "--per-card", "3", "--shape", "rectangle", "--backs"];
      fano(...words, "--paper", "letter", "-o", "letter.pdf");
      assert.deepEqual(pagesIn(await downloaded(page)), pagesIn("letter.pdf"));
      await page.getByText("More choices").click();
      await page.getByText("Printer and print shop").click();
      await field(page, "A page for each card").check();
      await enter(page, "Bleed (mm)", "3");
      fano(...words, "--separate", "--bleed", "3", "-o", "shop.pdf");
      assert.deepEqual(pagesIn(await downloaded(page)), pagesIn("shop.pdf"));
      fano(...words, "--bleed", "3", "-o", "card.png");
      run("unzip", await downloaded(page, "PNG files for a print shop"), "-d", "png");
      const described = (folder) =>
        python(
          `import glob, os\nfor f in sorted(glob.glob("${folder}/card-*.png")): print(os.path.basename(f), Image.open(f).size, Image.open(f).info["dpi"])`,
        );
      assert.equal(described("png"), described("."));
      assert.equal(described("png").trim().split("\n").length, 8);
    },
    { locale: "en-US" },
  ));

test("what cannot be made is explained, and long work is cancelled", () =>
  withPage(async (page) => {
    await enter(page, "Card size (mm)", "400");
    assert.match(await page.locator(".problem").textContent(), /A4/);
    await button(page, "Undo").click();
    await choose(page, "Symbols on a card", "18 (307 cards)");
    await page.getByText("307 cards with 18 symbols each").waitFor();
    await button(page, "Download PDF").click();
    await button(page, "Cancel").click();
    await button(page, "Cancel").click();
    await button(page, "Go on with the preview").waitFor();
    await choose(page, "Symbols on a card", "4 (13 cards)");
    assert.equal(cardsOf(projectIn(await downloaded(page, "Save the project"))).length, 13);
  }));

test("in the game, only what is on both cards counts", () =>
  withPage(async (page) => {
    await choose(page, "Symbols on a card", "4 (13 cards)");
    await page.getByRole("link", { name: "Try it" }).click();
    const card = (name) => page.getByRole("group", { name });
    await card("First card").waitFor();
    const [first, second] = await Promise.all(
      ["First card", "Second card"].map((name) =>
        card(name)
          .getByRole("button")
          .evaluateAll((all) => all.map((one) => one.ariaLabel)),
      ),
    );
    await button(
      card("First card"),
      first.find((name) => !second.includes(name)),
    ).click();
    await page.getByText("is on only one card").waitFor();
    await button(
      card("Second card"),
      first.find((name) => second.includes(name)),
    ).click();
    await page.getByText("Found: 1").waitFor();
  }));

test("backs are printed just when their box is ticked", () =>
  withPage(async (page) => {
    const pageCount = async () => pagesIn(await downloaded(page)).length / 3;
    await choose(page, "Symbols on a card", "3 (7 cards)");
    await page.getByText("More choices").click();
    await page.getByText("Backs, rules and a box").click();
    await enter(page, "Title", "Zoo");
    assert.ok(await field(page, "Print backs").isChecked());
    assert.equal(await pageCount(), 4);
    await field(page, "Add a box to fold").check();
    const withBox = await pageCount();
    await field(page, "Print backs").uncheck();
    assert.equal(await pageCount(), withBox / 2);
    await field(page, "Add a box to fold").uncheck();
    assert.equal(await pageCount(), 2);
  }));

test("PNG files have bleed unasked, and a decimal comma is no digit", () =>
  withPage(async (page) => {
    await choose(page, "Symbols on a card", "3 (7 cards)");
    await enter(page, "Card size (mm)", "92,5");
    run("unzip", await downloaded(page, "PNG files for a print shop"), "-d", "bled");
    const pixels = Number(python('import glob\nprint(Image.open(glob.glob("bled/*")[0]).width)'));
    assert.ok(Math.abs(pixels - ((92.5 + 2 * 3) / 25.4) * 300) < 1, `${pixels}`);
    await enter(page, "Card size (mm)", "9 25");
    await page.getByText("Type a number from 20 to 1000.").waitFor();
  }));

test("on a phone, a failure shows beside the choice that caused it", () =>
  withPage(async (page) => {
    await enter(page, "Card size (mm)", "400");
    const problem = await page.locator(".problem").boundingBox();
    const cause = await field(page, "Card size (mm)").boundingBox();
    assert.ok(problem.y > cause.y && problem.y < cause.y + 200);
  }, phone));

test("the arrow keys move down and up among the cards", () =>
  withPage(async (page) => {
    const place = () => page.locator(":focus").evaluate((one) => [one.offsetLeft, one.offsetTop]);
    await page.getByRole("button", { name: /^Card 2:/ }).focus();
    const [left, top] = await place();
    await page.keyboard.press("ArrowDown");
    const below = await place();
    assert.ok(below[0] === left && below[1] > top);
    await page.keyboard.press("ArrowUp");
    assert.deepEqual(await place(), [left, top]);
  }));

test("the game names a match as the cards do, and a double click answers one deal", () =>
  withPage(async (page) => {
    await choose(page, "Symbols on a card", "3 (7 cards)");
    await page.getByText("More choices").click();
    await page.getByText("Words and names").click();
    await field(page, "Names under the pictures").check();
    await choose(page, "Language of the cards", "Français");
    const printed = run("pdftotext", "-raw", await downloaded(page), "-").replace(/\s/g, "");
    await page.getByRole("link", { name: "Try it" }).click();
    await button(page, "Show me").click();
    const name = (await page.getByRole("status").textContent()).replace("The match: ", "");
    assert.ok(printed.includes(name.replace(/\s/g, "")), name);
    await button(page, name).first().dblclick();
    assert.equal(await page.getByRole("status").textContent(), `Yes: ${name}!`);
    await page.getByText("Found: 1").waitFor();
  }));
