// The engine's messages: each has a wording for the page, and that wording has a translation in
// every language. This needs the built engine, but no browser.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { engineTexts, literalsIn, root, startEngine } from "./engine_texts.js";

const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));
const catalogue = (code) => readJson("tools/web/languages/messages", `${code}.json`);
const codes = readdirSync(join(root, "data/languages"))
  .map((name) => name.replace(".txt", ""))
  .filter((code) => code !== "en");

/** The engine links this code, and takes values from it, but shows none of its words. */
const silentFiles = [
  // The maker of decks takes designs from the constructions, but not their descriptions.
  /^generators\/(designs|enumeration|planes|recursions|search)\//,
  /^verifiers\/existence\/(design_existence|special_designs|detail)/,
  /^jobs\/(convert|exists|generate|writing|write\.hpp)/,
  /^formats\/research\/spread_set/,
  // The command's help, its parsing of flags, and its report on a deck.
  /^jobs\/(fields\/|cards\/(fields|result)\.cpp)/,
];
/** By file: literals that are data, or details that the page's wording leaves out. */
const untranslated = readJson("tests/web/untranslated.json");

const shown = engineTexts().filter(
  ({ file, text }) =>
    !silentFiles.some((pattern) => pattern.test(file)) && !untranslated[file]?.includes(text),
);
const keys = new Set(shown.map(({ text }) => text));
const english = catalogue("en");
const wordingOf = (key) => english[key] ?? key;
const wordings = new Set(Array.from(keys, wordingOf));

/** What stands in each pair of braces, cut at its bars: a name, and then any forms. */
function slotsOf(pattern) {
  const slots = pattern.replace(/\{\{|\}\}/g, "").matchAll(/\{([^{}]*)\}/g);
  return Array.from(slots, ([, slot]) => slot.split("|"));
}

const namesIn = (pattern) => [...new Set(slotsOf(pattern).map(([name]) => name))].sort();
const literalBracesIn = (pattern) => pattern.match(/\{\{.*?\}\}/g) ?? [];
const assertNone = (found, complaint) =>
  assert.ok(found.length === 0, `${complaint}:\n${[...new Set(found)].join("\n")}`);

test("each key is a pattern with names, and no text for fmt", () => {
  const unnamed = shown.filter(({ text }) => namesIn(text).some((name) => !/^[a-z_]+$/.test(name)));
  assertNone(
    unnamed.map(({ file, text }) => `${file}: ${text}`),
    "Make each a Message, or list it in untranslated.json if the page never shows it",
  );
});

test("the page's English is for keys that exist, and uses only their names", () => {
  const entries = Object.entries(english);
  const keysWhere = (isWrong) => entries.filter(isWrong).map(([key]) => key);
  assertNone(
    keysWhere(([key, wording]) => !keys.has(key) || wording === key),
    "Stale in en.json",
  );
  assertNone(
    keysWhere(([key, wording]) => namesIn(wording).some((name) => !namesIn(key).includes(name))),
    "The wording has a name that its key lacks",
  );
});

test("no wording or translation names a flag", () => {
  const all = [...wordings, ...codes.flatMap((code) => Object.values(catalogue(code)))];
  assertNone(
    all.filter((text) => /--[a-z]/.test(text)),
    "These name a flag",
  );
});

test("advice that names a control or a command can be left out", () => {
  const namesControl = ({ text, after }) => {
    const names = namesIn(wordingOf(text));
    const isFollowedByOne = /^,\s*(option|verb)_name\(/.test(after) && names.length > 0;
    return isFollowedByOne || names.some((name) => /option|command/.test(name));
  };
  assertNone(
    shown
      .filter((literal) => namesControl(literal) && !literal.within.includes("if_offered("))
      .map(({ file, text }) => `${file}: ${text}`),
    "Put each in if_offered(), since a screen may lack the control",
  );
});

test("untranslated.json lists only literals that exist", () => {
  const stale = Object.entries(untranslated).flatMap(([file, texts]) => {
    const present = literalsIn(readFileSync(join(root, file), "utf8")).map(({ text }) => text);
    return texts.filter((text) => !present.includes(text)).map((text) => `${file}: ${text}`);
  });
  assertNone(stale, "Stale in untranslated.json");
});

for (const code of codes) {
  test(`${code} translates each wording, and nothing else`, () => {
    const texts = catalogue(code);
    assertNone(
      shown
        .filter(({ text }) => !texts[wordingOf(text)])
        .map(({ file, text }) => `${file}: ${JSON.stringify(wordingOf(text))}`),
      `Translate each in ${code}.json, or list it in untranslated.json if the page never shows it`,
    );
    assertNone(
      Object.keys(texts).filter((wording) => !wordings.has(wording)),
      `Stale in ${code}.json`,
    );
  });

  test(`${code} keeps the names of each wording, and spells out its plurals`, () => {
    for (const [wording, text] of Object.entries(catalogue(code))) {
      assert.deepEqual(namesIn(text), namesIn(wording), text);
      assert.deepEqual(literalBracesIn(text), literalBracesIn(wording), text);
      // With one form, the engine would add an English "s".
      for (const slot of slotsOf(text)) assert.ok([1, 3].includes(slot.length), text);
    }
  });
}

const engine = await startEngine();

/** The answers of a screen in that language, which has these controls. */
function screen(code, controls = {}) {
  const texts = code === "en" ? {} : catalogue(code);
  return {
    translate: ({ key }) => texts[wordingOf(key)] ?? wordingOf(key),
    option: ({ member }) => controls[member] ?? "",
    progress: () => null,
    text: ({ bytes }) => ({ bytes, is_whole: true }),
    members: () => ({ error: "" }),
    measure: () => ({ ink: { x: 0, y: 0, width: 1, height: 1 }, height: 1 }),
  };
}

const typed = (text) => ({ file: { name: "list", bytes: Buffer.from(text) }, reading: {} });

test("a refusal is in the language of its own call, and speaks of cards", () => {
  const refusal = (code) =>
    engine("lost_cards", typed("a b\nb c\nc a\n"), screen(code)).answer.problem.message;
  assert.equal(refusal("en"), "list: a card needs at least 3 symbols, and these have 2");
  assert.equal(
    refusal("fr"),
    "list\u00a0: une carte doit avoir au moins 3 symboles, et celles-ci en ont 2",
  );
});

test("advice names only the controls that the screen has", () => {
  const draft = { format: "fano-project", version: 1 };
  const request = { draft, name: "list", text: "jug\n#REF!\n", pairs: false, reading: {} };
  const complaint =
    'list, line 2: "#REF!" may be a spreadsheet\'s error: delete it, or write {word} after it to print it';
  const problemOn = (controls) =>
    engine("add_list", request, screen("en", controls)).answer.problem;
  assert.deepEqual(problemOn({}), { message: complaint, line: 2 });
  assert.equal(
    problemOn({ strict: "Guess nothing" }).message,
    `${complaint}; Guess nothing prints it too`,
  );
});

test("the search for keys has all that the engine asks for, on whole and broken files", () => {
  const asked = new Set();
  const answers = { ...screen("en"), translate: ({ key }) => (asked.add(key), key) };
  const folder = join(root, "tests/fuzz/inputs");
  for (const name of readdirSync(folder)) {
    const whole = readFileSync(join(folder, name));
    for (let size = whole.length; size > 0; size -= Math.ceil(whole.length / 16)) {
      const file = { name, bytes: whole.subarray(0, size) };
      for (const reading of [{}, { strict: true }]) engine("check", { file, reading }, answers);
      engine("cards_of", { file, reading: {} }, answers);
    }
  }
  // These files bring out about a hundred keys. Far fewer means that the calls went wrong.
  assert.ok(asked.size > 80, `only ${asked.size} keys were asked for`);
  assertNone(
    [...asked].filter((key) => !keys.has(key)),
    "The search missed these keys",
  );
});
