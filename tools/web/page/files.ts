// Files that come into the page, and go out of it.
import { proxy, type Remote, transfer } from "comlink";

import type { Answer, GivenFile, Reading } from "../shared/calls";
import { Refusal } from "../shared/words";
import type { FilesWorker, Outcome, Reader } from "../workers/files.worker";
import { engineParts, withWorker } from "./assets";
import { t } from "./language";
import { askForEncoding } from "./parts/encoding_dialog";
import { speech } from "./speech";
import type { Watch } from "./task";

/** Sizes are 32 bits wide in the engine. */
const mostMebibytes = 64;
/** A text box is slow with more than this. */
export const mostLettersInABox = 2 ** 20;

/** Files are read on this thread, since a worker in Safari cannot if the page came from disk. */
export async function bytesOf(
  file: Blob,
  name: string,
  limit: number,
): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > limit * 2 ** 20)
    throw new Refusal(t("{name} is larger than {limit} MB.", { name, limit }));
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal(t("{name} has been moved or changed. Choose it again.", { name }));
  }
}

/** Its bytes move to the worker that it is passed to. */
export async function givenFile(file: File, limit: number): Promise<GivenFile> {
  const bytes = await bytesOf(file, file.name, limit);
  return transfer({ name: file.name, bytes }, [bytes.buffer]);
}

export function withFilesWorker<Result>(
  { signal }: Watch,
  job: (worker: Remote<FilesWorker>) => Promise<Result>,
): Promise<Result> {
  return withWorker<FilesWorker, Result>("files", signal, async (worker) => {
    await worker.start(await engineParts());
    await worker.speak(await speech());
    return job(worker);
  });
}

/** So that reading a file again, with other options, does not ask again. */
const chosenEncodings = new WeakMap<File, string>();

/** Asks for the encoding of text that is not UTF-8. With no answer, the engine's refusal stands. */
export async function read<Name extends Reader>(
  name: Name,
  file: File,
  reading: Reading,
  watch: Watch,
): Promise<Answer<Name>> {
  if (/\.(tar|tar\.gz|tgz|bz2|xz)$/i.test(file.name))
    throw new Refusal(
      t("{name} is packed in a way that this page cannot open. Unpack it first.", {
        name: file.name,
      }),
    );
  const onProgress = proxy((done: number) => watch.report(t("Checking…"), done));
  const outcome = await withFilesWorker(watch, async (worker) => {
    const [given, chosen] = [await givenFile(file, mostMebibytes), chosenEncodings.get(file)];
    return worker.read(name, given, reading, chosen, onProgress) as Promise<Outcome<Name>>;
  });
  const { previews = [] } = outcome;
  const encoding = previews.length > 0 && (await askForEncoding(file.name, previews, watch.signal));
  if (encoding) {
    chosenEncodings.set(file, encoding);
    return read(name, file, reading, watch);
  }
  if ("refusal" in outcome) throw new Refusal(outcome.refusal);
  return outcome.answer;
}

/** What a file says, for a text box. A workbook's sheets become CSV. */
export async function textIn(
  file: File,
  reading: Reading,
  watch: Watch,
): Promise<Answer<"text_of">> {
  const answer = await read("text_of", file, reading, watch);
  if (answer.text.length > mostLettersInABox)
    throw new Refusal(t("{name} is larger than {limit} MB.", { name: file.name, limit: 1 }));
  return { ...answer, text: answer.text.replaceAll("\r\n", "\n") };
}

/**
 * Typed text is whole, so it gets the line break whose lack would suggest a cut. Its byte-order
 * mark overrules an encoding that was set for files.
 */
export function typedFile(text: string, name = t("your list")): File {
  return new File(["\uFEFF", text.trimEnd(), "\n"], name);
}

/** The one text below the other, so that a paste replaces nothing. */
export function appended(text: string, more: string): string {
  return text.trim() ? `${text.trimEnd()}\n${more}` : more;
}

export function isProject(file: File): boolean {
  return /\.fano$/i.test(file.name);
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (more.length === 0) return files;
    for (const child of more.filter(({ name }) => !name.startsWith(".")))
      files.push(...(await filesUnder(child)));
  }
}

/** With what is in the folders among them. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const each = Array.from(items, async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [file] : [];
  });
  return (await Promise.all(each)).flat();
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
