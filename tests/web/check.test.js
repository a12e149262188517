// The engine is 32 bits wide and has other codecs, so its verdicts are held to the command's.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";

import {
  button,
  fano,
  field,
  pageUrl,
  painted,
  run,
  scratch,
  settled,
  withPage,
} from "./browser.js";
import { filesIn, shared, write } from "./inputs.js";

const url = `${pageUrl}#check`;
const deck = "Bär,Öl,Fuß\nBär,d,e\nBär,f,g\nÖl,d,f\nÖl,e,g\nFuß,d,g\nFuß,e,f\n";

async function verdictsOn(page, files) {
  await field(page, "Choose a file").setInputFiles(files);
  // The command is told no encoding, so neither is the page.
  const decline = () =>
    setInterval(() => document.querySelector("dialog .dialog-top button")?.click(), 50);
  const timer = await page.evaluate(decline);
  await settled(page);
  await page.evaluate((timer) => clearInterval(timer), timer);
  return page.locator(".verdict").evaluateAll((all) =>
    all.map((one) => ({
      heading: one.firstChild.textContent,
      text: one.innerText,
      counts: [".faults li", ".warnings li"].map((items) => one.querySelectorAll(items).length),
    })),
  );
}

async function assertLikeTheCommand(page, files) {
  const ours = await verdictsOn(page, files);
  const theirs = files.flatMap((file) => {
    const reports = fano("verify", file);
    return reports.length > 0 ? reports : [{ file, valid: null }];
  });
  const headings = { true: "Valid", false: "Not valid", null: "Not checked" };
  assert.deepEqual(
    theirs.map(({ file }, i) => [basename(file), ours[i]?.heading]),
    theirs.map(({ file, valid }) => [basename(file), headings[valid]]),
  );
  // The page has its own wording, so the numbers and the count of findings are compared.
  const numbersIn = (text) => text.match(/\d+/g) ?? [];
  for (const [i, { valid, summary, faults, warnings }] of theirs.entries()) {
    if (valid === null) continue;
    const { text } = ours[i];
    assert.deepEqual(ours[i].counts, [faults.length, warnings.length], text);
    const findings = [summary, ...faults.map(({ message }) => message.split(/--|"fano /)[0])];
    for (const number of findings.flatMap(numbersIn))
      assert.ok(numbersIn(text).includes(number), `${number} | ${findings} | ${text}`);
  }
}

test("planes, faults, encodings and archives get the command's verdicts", () =>
  withPage(
    async (page) => {
      fano("generate", "projective", "128", "--shuffle", "1", "-o", "large.txt");
      fano("generate", "projective", "9", "--construction", "hughes", "-o", "hughes.mtx");
      const lines = readFileSync(join(scratch, "large.txt"), "utf8").trimEnd().split("\n");
      const zipped = write("both.zip", "");
      write("member.csv", deck);
      run("sh", "-c", "rm both.zip; gzip -k hughes.mtx; zip -0 both.zip member.csv hughes.mtx.gz");
      await assertLikeTheCommand(page, [
        join(scratch, "large.txt"),
        write("large-twice.txt", `${lines.with(-1, lines.at(-2)).join("\n")}\n`),
        write("western.csv", Buffer.from(deck, "latin1")),
        write("wide.csv", Buffer.from(`\uFEFF${deck}`, "utf16le")),
        write(
          "mixed.csv",
          Buffer.concat([Buffer.from(deck.repeat(3)), Buffer.from("Bär\n", "latin1")]),
        ),
        write("cut.csv.gz", gzipSync(deck).subarray(0, -6)),
        write(
          "huge.mtx",
          "%%MatrixMarket matrix coordinate pattern general\n4294967299 4294967299 1\n1 1\n",
        ),
        write("empty.txt", ""),
        zipped,
        write("damaged.zip", readFileSync(zipped, "latin1").replace("d,e", "e,d")),
      ]);
    },
    { url },
  ));

test("so do the sample inputs", { skip: !existsSync(shared) }, () =>
  withPage(
    async (page) => {
      for (const folder of ["broken", "exported", "pasted", "standards", "traps"])
        await assertLikeTheCommand(page, filesIn(join(shared, "inputs", folder)));
    },
    { url },
  ),
);

test("a fault is marked, what was set aside is listed, and the command's part is named", () =>
  withPage(
    async (page) => {
      const redIn = async () => {
        await page.locator(".matrix canvas").scrollIntoViewIfNeeded();
        await painted(page);
        return page.locator(".matrix canvas").evaluate((canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return data.some(
            (red, i) => i % 4 === 0 && data[i + 3] === 255 && red > 180 && data[i + 1] < 100,
          );
        });
      };
      const [faulty] = await verdictsOn(
        page,
        write("slip.csv", `# <i>mine</i>\n${deck.replace("e,g", "e,f")}`),
      );
      assert.match(
        faulty.text,
        /^Not valid.*Set aside, and not checked:\s*Line 1\s+# <i>mine<\/i>/s,
      );
      assert.ok(await redIn());
      run("xz", write("deck.csv", deck));
      assert.match(
        (await verdictsOn(page, join(scratch, "deck.csv.xz")))[0].text,
        /^Not checked.*Unpack it first/s,
      );
      await page.getByRole("textbox").fill(deck);
      await button(page, "Check").click();
      await page.getByRole("heading", { name: "Valid", exact: true }).waitFor();
      assert.ok(!(await redIn()));
      await button(page, "Make cards of it").click();
      await button(page, "Change Fuß").waitFor();
    },
    { url },
  ));

test("a file past the limit stops no other, and no verdict outlives an edit", () =>
  withPage(
    async (page) => {
      const files = [write("huge.txt", Buffer.alloc(2 ** 26 + 1, " ")), write("small.csv", deck)];
      assert.deepEqual(
        (await verdictsOn(page, files)).map(({ heading }) => heading),
        ["Not checked", "Valid"],
      );
      await field(page, "Or paste it").fill("a");
      await page.locator(".verdict").first().waitFor({ state: "detached" });
    },
    { url },
  ));
