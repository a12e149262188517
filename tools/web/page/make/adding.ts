// Pictures, lists and projects, on their way into the deck.
import { signal } from "@preact/signals";

import type { Entry } from "../../shared/calls";
import { fileName, messageOf, present, stemOf } from "../../shared/helpers";
import { isPicture, library, shelve } from "../deck/library";
import { ask } from "../deck/pool";
import { picturesIn, withPictures, withSymbols } from "../deck/work";
import { isProject, read, withFilesWorker } from "../files";
import { listed, t } from "../language";
import { notices, tell } from "../notices";
import { Task } from "../task";
import { change, ownSymbols, setSymbols, usualOptions, work } from "./state";

/** As many as the largest deck has. */
const mostSymbols = 4161;

export const opening = new Task();
/** What is in the dialog for words, while that is open. */
export const typedList = signal<string | null>(null);

export function nameKey(name: string): string {
  return name.normalize().toLowerCase().replace(/\s+/g, " ").trim();
}

/** The keys of all that these symbols are called, or print as words. */
export function namesIn(symbols: Entry[]): Set<string> {
  const names = symbols.flatMap(({ name, forms }) => [
    name,
    ...forms.map((form) => form.word ?? name),
  ]);
  return new Set(names.map(nameKey));
}

/** Cameras reuse names, so the bytes decide. */
async function isInDeck(file: File): Promise<boolean> {
  for (const path of picturesIn(ownSymbols.value)) {
    const other = present(library.get(path)).file;
    if (other.size !== file.size || fileName(path) !== file.name) continue;
    const [a, b] = await Promise.all(
      [file, other].map(async (one) => new Uint8Array(await one.arrayBuffer())),
    );
    if (a.every((byte, i) => byte === b[i])) return true;
  }
  return false;
}

async function addPictures(files: File[]): Promise<void> {
  const had = new Set<File>();
  for (const file of files) if (await isInDeck(file)) had.add(file);
  const symbols = [...ownSymbols.value];
  const taken = namesIn(symbols);
  const isRepeat = (file: File): boolean => had.has(file);
  const repeats = files.filter(isRepeat).map((file) => file.name);
  if (repeats.length > 0) tell(t("Already in the deck: {names}", { names: listed(repeats) }));
  const order = new Intl.Collator(undefined, { numeric: true });
  for (const file of files
    .filter((one) => !isRepeat(one))
    .sort((a, b) => order.compare(a.name, b.name))) {
    const stem = stemOf(file.name);
    let name = stem;
    for (let copy = 2; taken.has(nameKey(name)); copy++) name = `${stem} ${copy}`;
    taken.add(nameKey(name));
    symbols.push({
      name,
      forms: [{ picture: shelve(name + file.name.slice(stem.length), file, true) }],
    });
  }
  if (symbols.length > mostSymbols)
    tell(t("A deck has room for {n} symbols at most.", { n: mostSymbols }));
  else if (repeats.length < files.length) setSymbols(symbols);
}

export function openProject(file: File): Promise<void> {
  return opening.run(t("Reading…"), async (watch) => {
    const { draft, files } = await withFilesWorker(watch, (worker) => worker.openProject(file));
    const shelved = withPictures(draft, (form) => ({
      ...form,
      picture: shelve(fileName(form.picture), present(files.get(form.picture)), false),
    }));
    shelved.options.paper ||= usualOptions.paper;
    const { use_all, top_up } = shelved.options;
    change(
      { draft: shelved, size: { use_all, per_card: top_up ? shelved.cards?.[0].length : 0 } },
      t("{name} was opened in place of your deck.", { name: file.name }),
    );
  });
}

export function takeFiles(all: File[]): void {
  notices.value = [];
  opening.reset();
  const files = all.filter(({ name }) => !/^(\.|thumbs\.db$|desktop\.ini$)/i.test(name));
  const [only] = files;
  if (files.length === 1 && isProject(only)) {
    void openProject(only);
  } else if (files.length === 1 && /\.(txt|csv|tsv|xlsx)$/i.test(only.name)) {
    void opening.run(t("Reading…"), async (watch) => {
      typedList.value = await read("text_of", only, {}, watch);
    });
  } else {
    const others = files.filter((file) => !isPicture(file)).map((file) => file.name);
    if (others.length > 0) tell(t("Not pictures, so left out: {names}", { names: listed(others) }));
    addPictures(files.filter(isPicture)).catch((error: unknown) => tell(messageOf(error)));
  }
}

/** Throws what the engine has against the list. */
export async function addList(text: string, pairs: boolean): Promise<void> {
  const { draft } = withSymbols(work.value, ownSymbols.value);
  const { symbols, warnings } = await ask("add_list", { draft, name: t("your list"), text, pairs });
  notices.value = [];
  for (const warning of warnings) tell(warning, true);
  setSymbols(symbols);
}
