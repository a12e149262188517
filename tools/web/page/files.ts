// Files that come into the page, and go out of it.
import { proxy, type Remote } from "comlink";

import type { Answer, Reading } from "../shared/calls";
import type { FilesWorker, Outcome, Reader } from "../workers/files.worker";
import { engineParts, withWorker } from "./assets";
import { labels } from "./labels";
import { t } from "./language";
import { askForEncoding } from "./parts/encoding_dialog";
import type { Watch } from "./task";

export function withFilesWorker<Result>(
  { signal }: Watch,
  job: (worker: Remote<FilesWorker>) => Promise<Result>,
): Promise<Result> {
  return withWorker<FilesWorker, Result>("files", signal, async (worker) => {
    await worker.start(await engineParts());
    await worker.nameControls(labels());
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
  const onProgress = proxy((done: number) => {
    watch.report(t("Checking…"), done);
  });
  const outcome = await withFilesWorker(
    watch,
    (worker) =>
      worker.read(name, file, reading, chosenEncodings.get(file), onProgress) as Promise<
        Outcome<Name>
      >,
  );
  const { previews = [] } = outcome;
  const encoding = previews.length > 0 && (await askForEncoding(file.name, previews, watch.signal));
  if (encoding) {
    chosenEncodings.set(file, encoding);
    return read(name, file, reading, watch);
  }
  if ("error" in outcome) throw new Error(outcome.error);
  return outcome.answer;
}

/**
 * Typed text is whole, so it gets the line break whose lack would suggest a cut. Its byte-order
 * mark overrules an encoding that was set for files.
 */
export function typedFile(text: string): File {
  return new File(["\uFEFF", text.trimEnd(), "\n"], t("your list"));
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
