import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import {
  button,
  downloaded,
  fano,
  field,
  pageUrl,
  paste,
  phone,
  run,
  scratch,
  settled,
  step,
  withPage,
} from "./browser.js";
import { bitmap, colours, imagesIn, write } from "./inputs.js";

const url = `${pageUrl}#lost`;
const withTyping = (job, settings) =>
  withPage(async (page) => {
    await button(page, "Type the cards").click();
    await job(page);
  }, settings);
const names = "Ada Ben Cem Dora Emil Fay Gus Hana Igor Juno Kai Lena Mona".split(" ");
const [{ placements }] = fano(
  "cards",
  "--words",
  write("names.txt", names.join("\n")),
  "--rotation",
  "0",
  "--save-project",
  "class.fano",
  "-o",
  "class.pdf",
);
const cards = placements.map(({ symbols }) => symbols);
const project = join(scratch, "class.fano");
const asText = (some) => some.map((card) => `${card.join(", ")}\n`).join("");
const sorted = (some) => some.map((card) => card.toSorted().join()).sort();
const wordsIn = (pdf) =>
  run("pdftotext", "-raw", pdf, "-")
    .replace(/\s/g, "")
    .match(/[A-Z][a-z]+/g)
    .sort();

function missingOn(page) {
  return page
    .locator(".missing > li")
    .evaluateAll((all) =>
      all.map((card) => [...card.querySelectorAll("li")].map((one) => one.textContent)),
    );
}

test("slips are mended, the missing cards found, and just those printed", () =>
  withTyping(
    async (page) => {
      const left = structuredClone(cards.slice(2));
      const misspelt = `${left[3][1]}x`;
      left[3][1] = misspelt;
      await page.getByRole("textbox").fill(asText([...left, left[0]]));
      await page.getByText("2 slips to mend first").waitFor();
      assert.match(
        await page
          .locator(".slip", { has: page.locator("mark") })
          .first()
          .textContent(),
        /^Line 4/,
      );
      await button(page, `Change “${misspelt}” to “${cards[5][1]}”`).click();
      await page.getByText("1 slip to mend first").waitFor();
      await button(page, "Remove this card, which is there twice").click();
      await page.getByText("This is the only answer.").waitFor();
      assert.deepEqual(sorted(await missingOn(page)), sorted(cards.slice(0, 2)));
      const pictured = cards[0].find((name) => cards[1].includes(name));
      await field(page, `Picture for ${pictured}`).setInputFiles(bitmap("face.png", colours[0]));
      await button(page, "Keep them here").click();
      const pdf = await downloaded(page);
      assert.deepEqual(
        wordsIn(pdf),
        cards
          .slice(0, 2)
          .flat()
          .filter((name) => name !== pictured)
          .sort(),
      );
      assert.equal(imagesIn(pdf).length, 1);
      await page.reload();
      await button(page, `Remove the picture for ${pictured}`).waitFor();
    },
    { url },
  ));

test("a file with several completions is said to have them", () =>
  withTyping(
    async (page) => {
      const few = write("few.csv", asText(cards.filter((card) => card.includes("Ada"))));
      assert.equal(fano("complete", few)[0].unique, false);
      await field(page, "Choose a file").setInputFiles(few);
      await page.getByText("This is one of several answers.").waitFor();
      assert.equal((await missingOn(page)).length, 9);
    },
    { url },
  ));

test("two clicks tell each card of a project, and the rest are printed", () =>
  withTyping(
    async (page) => {
      await field(page, "Choose a file").setInputFiles(project);
      for (const card of cards.slice(1)) {
        for (const name of card.slice(2)) await button(page, name).click();
      }
      await page.getByText("1 card is missing").waitFor();
      assert.deepEqual(wordsIn(await downloaded(page)), cards[0].toSorted());
    },
    { url },
  ));

test("a second tab follows the first, and starting again can be undone", () =>
  withTyping(
    async (page) => {
      await page.getByRole("textbox").waitFor();
      const other = await page.context().newPage();
      await other.goto(url);
      await other.getByRole("textbox").fill(asText(cards.slice(1)));
      await page.getByRole("heading", { name: "1 card is missing" }).waitFor();
      await button(page, "Start again").click();
      await button(other, "Start again").waitFor({ state: "detached" });
      await step(page, "Undo");
      assert.equal(await page.getByRole("textbox").inputValue(), asText(cards.slice(1)));
    },
    { url },
  ));

const box = (page) => page.getByRole("textbox", { name: "The cards that you still have" });

test("two cards on a line and one card on two are mended, and no card is lost or invented", () =>
  withTyping(
    async (page) => {
      const [, a, b, c, ...rest] = cards;
      await box(page).fill(asText([[...a, ...b], ...rest, c.slice(0, 2), c.slice(2)]));
      await button(page, "Split it into 2 cards").waitFor();
      await button(page, "Join these lines into one card").waitFor();
      await button(page, "Line 11").click();
      const selected = await box(page).evaluate((one) =>
        one.value.slice(one.selectionStart, one.selectionEnd),
      );
      assert.equal(selected, c.slice(0, 2).join(", "));
      await button(page, "Mend all").click();
      await page.getByText("This is the only answer.").waitFor();
      assert.deepEqual(sorted(await missingOn(page)), sorted([cards[0]]));
      await step(page, "Undo");
      await button(page, "Split it into 2 cards").click();
      await page.getByText("1 slip to mend first").waitFor();
      await button(page, "Join these lines into one card").click();
      await page.getByText("This is the only answer.").waitFor();
      assert.deepEqual(sorted(await missingOn(page)), sorted([cards[0]]));
    },
    { url },
  ));

test("dropped pictures find their symbols, and outlast a broken one and an undo", () =>
  withTyping(
    async (page) => {
      await box(page).fill(asText(cards.slice(1)));
      const files = cards[0].map((name, i) => bitmap(`${name.toLowerCase()}.png`, colours[i]));
      await field(page, "Add pictures").setInputFiles([...files, bitmap("zed.png", colours[5])]);
      await page.getByText("No symbol in your list has the name of: zed.png").waitFor();
      const pictured = page.getByRole("button", { name: /^Remove the picture/ });
      await pictured.nth(3).waitFor();
      await field(page, `Picture for ${cards[0][0]}`).setInputFiles(write("bad.png", "?"));
      await page.getByText("bad.png is damaged").waitFor();
      await step(page, "Undo");
      await pictured.first().waitFor({ state: "detached" });
      await step(page, "Redo");
      assert.equal(imagesIn(await downloaded(page)).length, 4);
    },
    { url },
  ));

test("a paste outside the box adds to the list, and a half-typed line is no error", () =>
  withTyping(
    async (page) => {
      await box(page).fill(asText(cards.slice(3)));
      await box(page).blur();
      await paste(page, asText([cards[2]]));
      await page.getByRole("heading", { name: "2 cards are missing" }).waitFor();
      await box(page).focus();
      await page.keyboard.press("Control+End");
      await page.keyboard.type(cards[1].slice(0, 2).join(", "));
      await page.getByText("Line 12 is checked once you press Enter.").waitFor();
      assert.equal(await page.locator(".problem, .red").count(), 0);
      await page.keyboard.press("Enter");
      await page.getByText("1 slip to mend first").or(page.getByText("2 slips")).waitFor();
    },
    { url },
  ));

test("a typed reprint takes nothing from the deck that is being made", () =>
  withPage(async (page) => {
    await field(page, "Print backs").check();
    await page.getByText("More choices").click();
    await page.getByText("Pictures and layout").click();
    await field(page, "Number the cards").check();
    await page.getByRole("link", { name: "Lost cards" }).click();
    await button(page, "Type the cards").click();
    await box(page).fill(asText(cards.slice(1)));
    const pdf = await downloaded(page);
    assert.match(run("pdfinfo", pdf), /^Pages: +1$/m);
    assert.doesNotMatch(run("pdftotext", pdf, "-"), /\d/);
  }));

test("clicks belong to their project, are undone, and a double click counts once", () =>
  withTyping(
    async (page) => {
      await field(page, "Choose a file").setInputFiles(project);
      await page.getByRole("button", { name: /^Card 1:/ }).dblclick();
      await page.getByText("Found: 1 of 13").waitFor();
      await settled(page);
      await button(page, "Start again").click();
      await page.getByText("Found: 0 of 13").waitFor();
      await page.keyboard.press("Control+z");
      await page.getByText("Found: 1 of 13").waitFor();
      await field(page, "Open a project").setInputFiles(project);
      await page.getByRole("heading", { name: "13 cards are missing" }).waitFor();
    },
    { url },
  ));

test("on a phone, both forms of a pair can be tapped, and the answer is in view", () =>
  withTyping(
    async (page) => {
      const pairs = Array.from({ length: 31 }, (_, n) => `${n}×7;${n * 7}\n`).join("");
      const words = ["--pairs", write("pairs.csv", pairs), "--save-project", "pairs.fano"];
      fano("cards", ...words, "-o", "pairs.pdf");
      await field(page, "Choose a file").setInputFiles(join(scratch, "pairs.fano"));
      await button(page, "7").tap();
      assert.equal(await page.locator(".tile").count(), 62);
      await button(page, "2×7").tap();
      const { y, height } = await page.getByText("You have card").boundingBox();
      assert.ok(y > 0 && y + height < phone.viewport.height);
    },
    { ...phone, url },
  ));
