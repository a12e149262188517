// From photos of the cards that are left to a PDF of those that are lost.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import {
  assertAccessible,
  button,
  downloaded,
  fano,
  field,
  pageUrl,
  phone,
  root,
  run,
  scratch,
  settled,
  step,
  withPage,
} from "./browser.js";
import { filesIn, imagesIn, python, write } from "./inputs.js";

const url = `${pageUrl}#lost`;
const withScenes = (code) =>
  python(`sys.dont_write_bytecode = True
sys.path.insert(0, ${JSON.stringify(join(root, "tests/tools"))})
from scenes import *
${code}`);

// A deck of 31 cards, with the first two lost. In one photo, the last card is out of focus.
withScenes(`cards, _ = printed_cards(${JSON.stringify(process.env.FANO ?? join(root, "build/fano"))}, "--per-card", 6)
photograph(cards[2:], "table")
photograph(cards[26:30] + [cards[30].filter(ImageFilter.GaussianBlur(28)).convert("RGB").convert("RGBA")], "blurred")`);
const photos = filesIn(join(scratch, "table"));

test("photos give a PDF whose cards complete the deck", () =>
  withPage(
    async (page) => {
      await field(page, "Add photos").setInputFiles([photos[0], write("bad.jpg", "?")]);
      await page.getByText("bad.jpg is damaged").waitFor();
      await page.getByText("Too few cards were read").waitFor();
      await field(page, "Take a photo").setInputFiles(photos[1]);
      await field(page, "Add photos").setInputFiles(photos[2]);
      await page.getByRole("heading", { name: "2 cards are missing" }).waitFor();
      await page.locator(".cut-out").first().waitFor();
      assert.equal(await page.locator("polygon.read").count(), 29);
      assert.equal(await page.locator(".group").count(), 31);
      await settled(page);
      await assertAccessible(page);
      const pdf = await downloaded(page);
      assert.equal(imagesIn(pdf).length, 11);
      // The printed sheet is scanned, and laid beside the photos.
      run("cp", "-r", "table", "again");
      run("pdftoppm", "-r", "120", "-png", pdf, "again/sheet");
      const [again] = fano("complete", "--photos", "again");
      assert.deepEqual([again.photographed.length, again.missing, again.sure], [31, [], true]);
    },
    { ...phone, url },
  ));

test("a cut-out can be discarded or moved, and an unread card holds back the PDF", () =>
  withPage(
    async (page) => {
      await field(page, "Add photos").setInputFiles(photos);
      await button(page, "Symbol 1, Card 1").click();
      await button(page, "Do not print this picture").click();
      await page.locator(".discarded").waitFor();
      await button(page, "Symbol 2, Card 1").click();
      await button(page, "Symbol 20").click();
      await page.getByText("Not sure yet").waitFor();
      assert.equal(await button(page, "Download PDF").count(), 0);
      await step(page, "Undo");
      await button(page, "Download PDF").waitFor();
      await button(page, "Remove table-3.jpg").click();
      await field(page, "Add photos").setInputFiles(filesIn(join(scratch, "blurred")));
      await page.getByText("a card that seems lost may be there").waitFor();
      assert.equal(await button(page, "Download PDF").count(), 0);
      await button(page, "It is no card of my deck").click();
      await page.getByRole("heading", { name: "3 cards are missing" }).waitFor();
    },
    { url },
  ));
