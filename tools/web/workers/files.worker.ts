// Reads or packs one file. The page ends it to cancel that.
import { BlobReader, BlobWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { expose } from "comlink";

import type { Answer, Draft, Questions, Reading } from "../shared/calls";
import { type Preview, previewsOf } from "../shared/encodings";
import { messageOf } from "../shared/helpers";
import { Allowance, decoded, unpackedAhead, unzipped } from "./codecs";
import { call, nameControls, start } from "./engine";

export type Reader = "text_of" | "cards_of" | "check" | "lost_cards";

// Sizes are 32 bits wide in the engine.
const mostMebibytes = 64;
const mostInAProject = 1024;

/** `previews` are of the first text in the file that was taken for UTF-8 and is not. */
export type Outcome<Name extends Reader> = ({ answer: Answer<Name> } | { error: string }) & {
  previews?: Preview[];
};

/** `chosen` is the encoding of such text, once the user has been asked. */
async function read<Name extends Reader>(
  name: Name,
  file: File,
  reading: Reading,
  chosen: string | undefined,
  onProgress: (done: number) => void,
): Promise<Outcome<Name>> {
  if (file.size > mostMebibytes * 2 ** 20)
    return {
      error: `${file.name}: is past the page's limit of ${mostMebibytes} MiB; the command reads it`,
    };
  if (/\.(tar|tar\.gz|tgz|bz2|xz)$/i.test(file.name))
    return {
      error: `${file.name}: the page opens only zip and gzip; unpack it first, or use the command`,
    };
  const bytes = new Uint8Array(await file.arrayBuffer());
  let previews: Preview[] | undefined;
  const text: Questions["text"] = (asked) => {
    const answer = decoded(asked);
    const isText = "is_whole" in answer && answer.is_whole && !answer.bytes.includes(0);
    if (isText || asked.encoding !== "UTF-8") return answer;
    if (chosen) return decoded({ ...asked, encoding: chosen });
    previews ??= previewsOf(asked.bytes);
    return answer;
  };
  const progress: Questions["progress"] = ({ done }) => {
    onProgress(done);
    return null;
  };
  const members = await unpackedAhead(bytes, new Allowance(mostMebibytes));
  const request = { file: { name: file.name, bytes }, reading };
  try {
    const answer = await call<Reader>(name, request, { members, text, progress });
    return { answer: answer as Answer<Name>, previews };
  } catch (error) {
    return { error: messageOf(error), previews };
  }
}

async function openProject(file: File): Promise<{ draft: Draft; files: Map<string, Blob> }> {
  const files = new Map(
    await unzipped(file, new Allowance(mostInAProject)).catch((error: unknown) => {
      throw new Error(`${file.name}: cannot be opened as a project: ${messageOf(error)}`);
    }),
  );
  // The engine refuses a longer one for its length.
  const json = files.get("project.json")?.slice(0, 2 ** 24 + 1);
  const request = { name: file.name, members: [...files.keys()], text: (await json?.text()) ?? "" };
  return { draft: await call("read_project", request), files };
}

/** Pictures are compressed already. */
async function zip(files: [name: string, content: Blob][]): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"), { level: 0 });
  for (const [name, content] of files) await writer.add(name, new BlobReader(content));
  return writer.close();
}

const api = { start, nameControls, read, openProject, zip };
export type FilesWorker = typeof api;
expose(api);
