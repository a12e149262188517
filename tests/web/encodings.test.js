// Text that is not UTF-8 is never guessed at: each screen asks, with previews. iconv makes the files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { assertAccessible, button, enter, field, pageUrl, phone, withPage } from "./browser.js";
import { write } from "./inputs.js";

const polish = "Anna,Ewa,Jan\nAnna,Łukasz,Ola\nEwa,Łukasz,Iga\n";
const encoded = (text, encoding) =>
  execFileSync("iconv", ["-f", "utf-8", "-t", encoding], { input: text });
const offer = (page, name) => page.getByRole("dialog").getByRole("button", { name });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });

test("a file is checked in the encoding that is chosen, and asked about once", () =>
  withPage(
    async (page) => {
      const file = write("polish.csv", encoded(polish, "cp1250"));
      await field(page, "Choose a file").setInputFiles(file);
      const central = offer(page, "Central European (Windows-1250)");
      await central.waitFor();
      assert.deepEqual(await central.locator("span").allTextContents(), [
        "Anna,Łukasz,Ola",
        "Ewa,Łukasz,Iga",
      ]);
      assert.match(await offer(page, "Western European (Windows-1252)").textContent(), /£ukasz/);
      await assertAccessible(page);
      await button(page, "Close").click();
      assert.match(
        await page.locator(".verdict").textContent(),
        /^Not checked.*csv, line 2: .*CSV UTF-8/,
      );

      await field(page, "Choose a file").setInputFiles(file);
      await central.click();
      await heading(page, "Valid").waitFor();
      await button(page, "Make cards of it").click();
      await button(page, "Change Łukasz").waitFor();
    },
    { url: `${pageUrl}#check`, ...phone },
  ));

test("lost cards ask too, even inside an archive or in UTF-16 with no mark", () =>
  withPage(
    async (page) => {
      await button(page, "Type the cards").click();
      for (const [name, text, bytes, choice] of [
        [
          "a.csv.gz",
          "кот, дом\nкот, лес\n",
          (text) => gzipSync(encoded(text, "cp1251")),
          "Cyrillic (Windows-1251)",
        ],
        [
          "b.csv",
          "ねこ, 表\nねこ, 森\n",
          (text) => encoded(text, "shift_jis"),
          "Japanese (Shift_JIS)",
        ],
        [
          "c.csv",
          "cat, owl\ncat, bee\n",
          (text) => encoded(text, "utf-16le"),
          "Unicode (UTF-16LE)",
        ],
      ]) {
        await field(page, "Choose a file").setInputFiles(write(name, bytes(text)));
        await offer(page, choice).click();
        await page.waitForFunction(
          (text) => document.querySelector("textarea").value === text,
          text,
        );
      }
    },
    { url: `${pageUrl}#lost` },
  ));

test("a list of words asks in the page's language", () =>
  withPage(
    async (page) => {
      const words = "Ayşe\nÇağla\nIşıl\n";
      await field(page, "Bilder hinzufügen").setInputFiles(
        write("words.txt", encoded(words, "cp1254")),
      );
      await offer(page, "Türkisch (Windows-1254)").click();
      assert.equal(await page.getByRole("dialog").locator("textarea").inputValue(), words);
    },
    { locale: "de-DE" },
  ));

test("the columns that hold symbols can be named", () =>
  withPage(
    async (page) => {
      await page.getByText("Say how to read it").click();
      await enter(page, "Columns with symbols", "2-");
      await field(page, "Choose a file").setInputFiles(
        write("wide.csv", "red,Anna,Ewa\nred,Anna,Jan\nred,Ewa,Jan\n"),
      );
      assert.match(await page.locator(".verdict").textContent(), /^Valid/);
    },
    { url: `${pageUrl}#check` },
  ));
