// What is to be checked, and the verdicts on it.
import { computed, effect, signal, untracked } from "@preact/signals";

import type { Answer, Reading } from "../../shared/calls";
import { ask } from "../deck/pool";
import { read, textIn, typedFile } from "../files";
import { History } from "../history";
import { language, messageOf, t } from "../language";
import { change, freshWork } from "../make/state";
import { readingAfterEdit, withoutLayout } from "../parts/reading";
import { jumpToLine } from "../parts/text_box";
import { job } from "../route";
import { Task } from "../task";

interface Asked {
  /** Those that the verdicts are on. The text becomes one of them when it is checked. */
  files: File[];
  text: string;
  /** The file whose text is in the box. */
  shown?: File;
  reading: Reading;
}

export type Checked = Answer<"check"> & { file: File };

export const asking = new History<Asked>({ files: [], text: "", reading: {} });
export const asked = asking.state;
export const checking = new Task();
/** Work on one of the results, which must not cancel the check of the other files. */
export const following = new Task();
export const results = signal<Checked[]>([]);

function unread(error: unknown): Answer<"check"> {
  const unknown = { name: null, format: null, valid: null, judged_as: null, reading: null };
  const none = { faults: [], broken_rules: [], warnings: [], set_aside: [] };
  return {
    counts: { valid: 0, invalid: 0, unread: 1 },
    table: null,
    reports: [{ ...unknown, ...none, summary: messageOf(error) }],
  };
}

/** What was said of the layout goes with the input that it was said of, if there was one. */
function readingForAnother(): Reading {
  const { files, text, reading } = asked.value;
  return files.length > 0 || text.trim() ? withoutLayout(reading) : reading;
}

export function checkFiles(files: File[]): void {
  asking.update({ files, reading: readingForAnother() });
}

/** The reading for the text in the box. What was said of the layout of other files is left out. */
function readingForText(): Reading {
  const { files, shown, reading } = asked.value;
  return files.length > 0 && files[0] !== shown ? withoutLayout(reading) : reading;
}

export function checkText(text = asked.value.text): void {
  const file = typedFile(text);
  asking.change({ files: [file], text, shown: file, reading: readingForText() });
}

/** The verdict was on something else, so it goes. */
export function setText(text: string, isKey: boolean): void {
  const reading = readingAfterEdit(readingForText(), asked.value.text, text);
  asking.edit({ files: [], text, shown: undefined, reading }, isKey);
}

/** Puts the file's text into the box, if it is not there, and goes to the line. */
export function showLine(file: File, line: number): void {
  void following.run(t("Reading…"), async (watch) => {
    if (asked.value.shown !== file) {
      const { text } = await textIn(file, asked.value.reading, watch);
      const loss = t("{name} was opened in place of your list.", { name: file.name });
      asking.update({ text, shown: file }, asked.value.text && loss);
      await new Promise(requestAnimationFrame);
    }
    jumpToLine(line);
  });
}

export function makeCards(file: File): void {
  void following.run(t("Reading…"), async (watch) => {
    const { reading } = asked.value;
    const cards = await read("cards_of", file, reading, watch);
    const fresh = freshWork();
    fresh.draft.options.shared = Number(reading.shared ?? 1);
    const opened = t("{name} was opened in place of your deck.", { name: file.name });
    change({ ...fresh, draft: await ask("named_deck", { draft: fresh.draft, cards }) }, opened);
    location.hash = "make";
  });
}

function check(files: File[], reading: Reading): void {
  results.value = [];
  following.reset();
  void checking.run(t("Checking…"), async (watch) => {
    for (const file of files) {
      const answer = await read("check", file, reading, watch).catch((error: unknown) => {
        watch.signal.throwIfAborted();
        return unread(error);
      });
      watch.signal.throwIfAborted();
      results.value = [...results.value, { ...answer, file }];
    }
  });
}

export function followChecks(): void {
  const files = computed(() => asked.value.files);
  const reading = computed(() => asked.value.reading);
  // The messages are worded for this screen, so another language is heeded once it is shown again.
  let wordedIn = "";
  const spoken = computed(() => (wordedIn = job.value === "check" ? language.value : wordedIn));
  effect(() => {
    const question = [files.value, reading.value] as const;
    if (spoken.value) untracked(() => check(...question));
  });
}
