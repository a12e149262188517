// No work is lost, and no photo is stored with its tags or without leave.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { button, downloaded, field, scratch, settled, step, withPage } from "./browser.js";
import { bitmap, colours, imagesIn, projectIn, python, write } from "./inputs.js";

/** The content of each picture in the browser's store, a letter for each byte. */
function storedPictures(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((take) => (request.onsuccess = () => take(request.result)));
    const store = await done(indexedDB.open("fano"));
    const pictures = await done(store.transaction("pictures").objectStore("pictures").getAll());
    const text = async ({ file }) => new TextDecoder("latin1").decode(await file.arrayBuffer());
    return Promise.all(pictures.map(text));
  });
}

test("from disk, photos are stored only with leave, as copies with no tags", () =>
  withPage(async (page) => {
    python(`exif = Image.Exif()
exif[0x10E] = "PRIVATE"
for end in ("jpg", "png", "webp"):
    Image.new("RGB", (800, 600), (0, 100, len(end) * 50)).save(f"tagged-{end}.{end}", exif=exif)`);
    const files = ["jpg", "png", "webp"].map((end) => join(scratch, `tagged-${end}.${end}`));
    await field(page, "Add pictures").setInputFiles(files);
    await page.getByText("4 built-in symbols fill the deck.").waitFor();
    await settled(page);
    for (const file of files) rmSync(file);
    assert.equal(imagesIn(await downloaded(page)).length, 3);
    assert.deepEqual(await storedPictures(page), []);
    await button(page, "Keep them here").click();
    let stored = [];
    for (let tries = 0; stored.length === 0 && tries < 300; tries++) {
      await page.waitForTimeout(100);
      stored = await storedPictures(page);
    }
    assert.deepEqual(
      stored.map((content) => content.includes("PRIVATE")),
      [false, false, false],
    );
    await page.reload();
    assert.equal(imagesIn(await downloaded(page)).length, 3);
  }));

test("a broken picture leaves the back as it was, and pictures come back by redo", () =>
  withPage(async (page) => {
    await field(page, "Add pictures").setInputFiles(bitmap("front.png", colours[0]));
    await button(page, "Change front").waitFor();
    await step(page, "Undo");
    await page.getByText("57 cards with 8 symbols each").waitFor();
    await page.keyboard.press("Control+Shift+z");
    await page.getByText("More choices").click();
    await page.getByText("Backs, rules and a box").click();
    const picker = field(page, "A picture for the backs");
    await picker.setInputFiles(bitmap("good.jpg", colours[1]));
    await button(page, "Crop").waitFor();
    await picker.setInputFiles(write("bad.jpg", "?"));
    await page.locator(".more .problem", { hasText: "bad.jpg is damaged" }).waitFor();
    const { back, symbols } = projectIn(await downloaded(page, "Save the project"));
    assert.match(back.picture, /\/card-back\.jpg$/);
    assert.equal(symbols[0].name, "front");
  }));

test("a store from before copies were kept opens whole, and loses its tags", () =>
  withPage(async (page) => {
    python(`exif = Image.Exif()
exif[0x10E] = "PRIVATE"
Image.new("RGB", (800, 600), (0, 100, 200)).save("old.jpg", exif=exif)`);
    const { options } = projectIn(await downloaded(page, "Save the project"));
    const symbols = [{ name: "old", forms: [{ picture: "1-2/old.jpg" }] }];
    const state = {
      language: "en",
      work: { draft: { options: { ...options, backs: true }, symbols }, size: {} },
      lost: { way: "typed", text: "a, b, c\na, d, e\n", reading: {}, pictures: [], found: [] },
    };
    await page.evaluate(
      async ([state, bytes]) => {
        const opening = indexedDB.open("fano");
        await new Promise((done) => (opening.onsuccess = done));
        const writing = opening.result.transaction(["state", "pictures"], "readwrite");
        const file = new File([Uint8Array.from(bytes)], "old.jpg");
        writing.objectStore("state").put(state, "state");
        writing.objectStore("pictures").put({ file, cropsToFace: true }, "1-2/old.jpg");
        await new Promise((done) => (writing.oncomplete = done));
      },
      [state, [...readFileSync(join(scratch, "old.jpg"))]],
    );
    await page.reload();
    await button(page, "Change old").waitFor();
    assert.ok(await field(page, "Print backs").isChecked());
    assert.equal(imagesIn(await downloaded(page)).length, 1);
    const isTagged = async () => (await storedPictures(page))[0].includes("PRIVATE");
    for (let tries = 0; (await isTagged()) && tries < 300; tries++) await page.waitForTimeout(100);
    assert.ok(!(await isTagged()));
    await page.getByRole("link", { name: "Lost cards" }).click();
    assert.equal(await page.locator("textarea").inputValue(), state.lost.text);
  }));
