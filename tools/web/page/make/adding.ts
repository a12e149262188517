// Pictures, lists and projects, on their way into the deck.
import type { Entry } from "../../shared/calls";
import { fileName, present, randomName, stemOf } from "../../shared/helpers";
import { copied, copyOf, isPicture, shelve } from "../deck/library";
import { picturesIn, withPictures, type Work } from "../deck/work";
import { givenFile, isProject, textIn, withFilesWorker } from "../files";
import { listed, messageOf, t } from "../language";
import { notices, tell } from "../notices";
import { Task, type Watch } from "../task";
import { change, ownSymbols, setSymbols, usualOptions } from "./state";
import { showWords } from "./words";

/** As many as the largest deck has. */
const mostSymbols = 4161;
const mostMebibytesInAProject = 1024;

export const opening = new Task();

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
    if (fileName(path) !== file.name) continue;
    const [a, b] = await Promise.all(
      [copied(file.name, file), copyOf(path)].map(
        async (copy) => new Uint8Array(await (await copy).file.arrayBuffer()),
      ),
    );
    if (a.length === b.length && a.every((byte, i) => byte === b[i])) return true;
  }
  return false;
}

async function addPictures(files: File[]): Promise<void> {
  const [fresh, repeats]: [File[], string[]] = [[], []];
  for (const file of files) {
    if (await isInDeck(file)) repeats.push(file.name);
    else fresh.push(file);
  }
  const symbols = [...ownSymbols.value];
  const taken = namesIn(symbols);
  if (repeats.length > 0) tell(t("Already in the deck: {names}", { names: listed(repeats) }));
  const order = new Intl.Collator(undefined, { numeric: true });
  for (const file of fresh.sort((a, b) => order.compare(a.name, b.name))) {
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
  else if (fresh.length > 0) setSymbols(symbols);
}

export async function projectIn(file: File, watch: Watch): Promise<Work> {
  const { draft, files } = await withFilesWorker(watch, async (worker) =>
    worker.openProject(await givenFile(file, mostMebibytesInAProject)),
  );
  const pictures = new Map(files.map(({ name, bytes }) => [name, bytes]));
  const shelved = withPictures(draft, (form) => {
    const picture = new Blob([present(pictures.get(form.picture))]);
    return { ...form, picture: shelve(fileName(form.picture), picture, false) };
  });
  const { options, cards } = shelved;
  options.paper ||= usualOptions.paper;
  // The command prints backs for a title alone, and here the tick must show that.
  options.backs ||= options.title !== "" && !options.box;
  const size = { use_all: options.use_all, per_card: options.top_up ? cards?.[0].length : 0 };
  return { draft: shelved, size, id: randomName() };
}

export function openProject(file: File): Promise<void> {
  return opening.run(t("Reading…"), async (watch) => {
    const loss = t("{name} was opened in place of your deck.", { name: file.name });
    change(await projectIn(file, watch), loss);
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
      const { text, is_sheet, warnings } = await textIn(only, {}, watch);
      showWords(text, { is_sheet }, warnings);
    });
  } else {
    const others = files.filter((file) => !isPicture(file)).map((file) => file.name);
    if (others.length > 0) tell(t("Not pictures, so left out: {names}", { names: listed(others) }));
    addPictures(files.filter(isPicture)).catch((error: unknown) => tell(messageOf(error)));
  }
}
