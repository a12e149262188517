// node timing.js FOLDER [lost]: times the page on those pictures, or on those photos of cards, for
// tests/benchmarks. Prints JSON.
import { readdirSync, readFileSync, statSync } from "node:fs";

import { downloaded, field, pageUrl, settled, withPage } from "./browser.js";
import { filesIn } from "./inputs.js";

/** In the page: notes when the first three cards are up after each change, and the longest stall. */
function watch() {
  const times = (window.times = { since: 0, cards: 0, stall: 0 });
  addEventListener(
    "change",
    () => Object.assign(times, { since: performance.now(), cards: 0 }),
    true,
  );
  new MutationObserver(() => {
    const isFresh = times.since === 0 || times.sawStale;
    times.sawStale =
      times.cards === 0 && (times.sawStale || document.querySelector(".card.stale") !== null);
    if (
      isFresh &&
      !times.cards &&
      document.querySelectorAll(".card:not(.stale) canvas").length >= 3
    )
      times.cards = performance.now() - times.since;
  }).observe(document, { subtree: true, childList: true, attributes: true });
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) times.stall = Math.max(times.stall, duration);
  }).observe({ type: "longtask" });
}

/** Of all the browser's processes, with shared pages counted once. */
function megabytes(id = process.pid) {
  try {
    const children = readdirSync(`/proc/${id}/task`).flatMap(
      (task) => readFileSync(`/proc/${id}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    const own =
      id === process.pid
        ? 0
        : /^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1];
    return children.reduce((sum, child) => sum + megabytes(child), (own * 1024) / 1e6);
  } catch {
    return 0; // It has just ended.
  }
}

// Playwright's own waiting would take a core from the page.
async function secondsToCards(page) {
  await page.waitForFunction(() => window.times.cards, null, { polling: 250 });
  return page.evaluate(() => window.times.cards / 1000);
}

/** Runs the job, and returns the most memory that the browser had meanwhile. */
async function peakDuring(job) {
  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, megabytes())), 500);
  await job();
  clearInterval(sampling);
  return peak;
}

const files = filesIn(process.argv[2]);

async function making(page) {
  const figures = { opening: await secondsToCards(page) };
  await settled(page);
  figures.megabytes = await peakDuring(async () => {
    await field(page, "Add pictures").setInputFiles(files);
    figures.bytes = statSync(await downloaded(page)).size;
    figures.pdf = await page.evaluate(() => (performance.now() - window.times.since) / 1000);
  });
  figures.adding = await secondsToCards(page);
  await settled(page);
  await page.locator(".side select").nth(1).selectOption("hexagon");
  figures.change = await secondsToCards(page);
  return { ...figures, stall: await page.evaluate(() => window.times.stall / 1000) };
}

async function findingLost(page) {
  await settled(page);
  await page.getByRole("link", { name: "Lost cards" }).click();
  const figures = {};
  figures.megabytes = await peakDuring(async () => {
    await field(page, "Add photos").setInputFiles(files);
    const areShown = () => document.querySelectorAll(".card canvas").length === 2;
    await page.waitForFunction(areShown, null, { polling: 250 });
    figures.missing = await page.evaluate(() => (performance.now() - window.times.since) / 1000);
  });
  return figures;
}

await withPage(
  async (page) => {
    // The browser's own start is no part of it.
    await page.goto("about:blank");
    await page.waitForTimeout(2000);
    await page.goto(pageUrl);
    console.log(JSON.stringify(await (process.argv[3] === "lost" ? findingLost : making)(page)));
  },
  { before: watch },
);
