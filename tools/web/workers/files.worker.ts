// Reads or packs one file, or makes one schedule. The page ends it to cancel that.
import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { expose, transfer } from "comlink";

import type { Answer, Draft, GivenFile, Questions, Reading, Request } from "../shared/calls";
import { type Preview, previewsOf } from "../shared/encodings";
import { isRefusal, Refusal } from "../shared/words";
import { Allowance, decoded, unpackedAhead, unzipped } from "./codecs";
import { call, start } from "./engine";
import { speak, t } from "./speech";

export type Reader = "text_of" | "cards_of" | "check" | "lost_cards";

const mostUnpackedMebibytes = 64;
const mostInAProject = 1024;

/** `previews` are of the first text in the file that was taken for UTF-8 and is not. */
export type Outcome<Name extends Reader> = ({ answer: Answer<Name> } | { refusal: string }) & {
  previews?: Preview[];
};

/** `chosen` is the encoding of such text, once the user has been asked. */
async function read<Name extends Reader>(
  name: Name,
  file: GivenFile,
  reading: Reading,
  chosen: string | undefined,
  onProgress: (done: number) => void,
): Promise<Outcome<Name>> {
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
  const members = await unpackedAhead(file.bytes, new Allowance(mostUnpackedMebibytes));
  try {
    const answer = await call<Reader>(name, { file, reading }, { members, text, progress });
    return { answer: answer as Answer<Name>, previews };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { refusal: error.message, previews };
  }
}

async function openProject({
  name,
  bytes,
}: GivenFile): Promise<{ draft: Draft; files: GivenFile[] }> {
  const files = await unzipped(bytes, new Allowance(mostInAProject)).catch((error: unknown) => {
    throw new Refusal(
      isRefusal(error)
        ? `${name}: ${error.message}`
        : t("{name} is not a project, or is damaged. A project's name ends in “.fano”.", { name }),
    );
  });
  // The engine refuses a longer one for its length.
  const json = files.find((file) => file.name === "project.json")?.bytes.subarray(0, 2 ** 24 + 1);
  const members = files.map((file) => file.name);
  const draft = await call("read_project", { name, members, text: new TextDecoder().decode(json) });
  return transfer(
    { draft, files },
    files.map((file) => file.bytes.buffer),
  );
}

/** Pictures are compressed already. */
async function zip(files: GivenFile[]): Promise<Blob> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { level: 0 });
  for (const { name, bytes } of files) await writer.add(name, new Uint8ArrayReader(bytes));
  return new Blob([await writer.close()], { type: "application/zip" });
}

const groups = (request: Request<"groups">) => call("groups", request);
const groupPages = (request: Request<"group_pages">) => call("group_pages", request);

const api = { start, speak, read, openProject, zip, groups, groupPages };
export type FilesWorker = typeof api;
expose(api);
