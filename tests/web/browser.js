// The built page in Chromium, from disk and offline, and the programs that its results are held to.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const root = resolve(import.meta.dirname, "../..");
export const require = createRequire(join(root, "tools/web/package.json"));
export const pageFile = join(root, "build/web/fano.html");
export const pageUrl = pathToFileURL(pageFile).href;
export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const scratch = mkdtempSync(join(tmpdir(), "fano-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function run(program, ...words) {
  return execFileSync(program, words, {
    cwd: scratch,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: "pipe",
  });
}

/** The lines of JSON that the command prints, whatever its verdict. */
export function fano(...words) {
  const program = process.env.FANO ?? join(root, "build/fano");
  const { stdout } = spawnSync(program, [...words, "--json"], { cwd: scratch, encoding: "utf8" });
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

const { chromium } = require("playwright-core");

/** Fails if the page throws, logs an error, or asks for anything but itself. */
export async function withPage(job, { url = pageUrl, before, ...settings } = {}) {
  // With a profile, as a user has: a private window would keep its whole store in memory.
  const context = await chromium.launchPersistentContext(mkdtempSync(join(scratch, "profile-")), {
    executablePath: run("sh", "-c", "command -v chromium || command -v google-chrome").trim(),
    offline: url.startsWith("file:"),
    locale: "en-GB",
    viewport: { width: 1366, height: 860 },
    ...settings,
  });
  try {
    context.setDefaultTimeout(Number(process.env.FANO_PATIENCE ?? 90_000));
    const [page] = context.pages();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!/^(data|blob):/.test(request.url()) && request.url().split("#")[0] !== url.split("#")[0])
        faults.push(request.url());
    });
    if (before) await page.addInitScript(before);
    await page.goto(url);
    try {
      await job(page);
    } finally {
      assert.deepEqual(faults, []);
    }
  } finally {
    await context.close();
  }
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function field(page, label) {
  return page.getByLabel(label, { exact: true });
}

export function choose(page, name, label) {
  return page.getByRole("combobox", { name, exact: true }).selectOption({ label });
}

export async function enter(page, label, text) {
  await field(page, label).fill(text);
  await field(page, label).blur();
}

/** Outside any box. */
export async function paste(page, text) {
  await settled(page);
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
  }, text);
}

/** The screen's own button, and not that of a notice. */
export function step(page, name) {
  return button(page.getByRole("group", { name: "Your last steps" }), name).click();
}

export async function settled(page) {
  await page.locator("nav").waitFor();
  await page.locator("progress").first().waitFor({ state: "detached" });
}

let downloads = 0;

/** Returns the path of what the button gives. */
export async function downloaded(page, name = "Download PDF") {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = join(scratch, `${++downloads}-${file.suggestedFilename()}`);
  await file.saveAs(path);
  return path;
}

/** With the WCAG rules and axe's own advice. Nothing may stick out at the side, either. */
export async function assertAccessible(page) {
  await page.evaluate(readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  assert.ok(
    (await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width,
  );
}

/** A canvas is painted a frame after it comes into view. */
export async function painted(page) {
  for (let frames = 0; frames < 3; frames++)
    await page.evaluate(() => new Promise(requestAnimationFrame));
}
