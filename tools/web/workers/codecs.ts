// Unpacks and decodes for the engine, in the place of libarchive, zlib and ICU.
import {
  configure,
  type FileEntry,
  Uint8ArrayReader,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";

import type { Failure, GivenFile, Questions } from "../shared/calls";
import { joined, present } from "../shared/helpers";
import { isRefusal, Refusal } from "../shared/words";
import { t } from "./speech";

type Bytes = Uint8Array<ArrayBuffer>;

configure({ useWebWorkers: false });

const mostMembers = 100_000;
const deepest = 3;

/** Counts what is unpacked from one file, whatever its headers claim. */
export class Allowance {
  #spent = 0;

  constructor(readonly mebibytes: number) {}

  async collect(unpack: (into: WritableStream<Bytes>) => Promise<unknown>): Promise<Bytes> {
    const chunks: Bytes[] = [];
    const write = (chunk: Bytes): void => {
      this.#spent += chunk.length;
      if (this.#spent > this.mebibytes * 2 ** 20)
        throw new Refusal(t("unpacked, it is larger than {limit} MB", { limit: this.mebibytes }));
      chunks.push(chunk);
    };
    await unpack(new WritableStream({ write }));
    return joined(chunks);
  }
}

export async function unzipped(zip: Bytes, allowance: Allowance): Promise<GivenFile[]> {
  const files: FileEntry[] = [];
  for await (const entry of new ZipReader(new Uint8ArrayReader(zip)).getEntriesGenerator()) {
    if (!entry.directory && files.push(entry) > mostMembers)
      throw new Refusal(t("it holds more than {limit} files", { limit: mostMembers }));
  }
  const members: GivenFile[] = [];
  for (const file of files) {
    const bytes = await allowance.collect((into) => file.getData(into, { checkCrc32: true }));
    members.push({ name: file.filename, bytes });
  }
  return members;
}

async function membersOf(bytes: Bytes, allowance: Allowance): Promise<GivenFile[] | null> {
  const start = String.fromCharCode(...bytes.subarray(0, 2));
  if (start === "PK") return unzipped(bytes, allowance);
  if (start !== "\x1f\x8b") return null;
  const stream = present(new Response(bytes).body).pipeThrough(new DecompressionStream("gzip"));
  return [{ name: "", bytes: await allowance.collect((into) => stream.pipeTo(into)) }];
}

/** The engine cannot wait for an answer, so all that it may ask for is unpacked beforehand. */
export async function unpackedAhead(
  file: Bytes,
  allowance: Allowance,
): Promise<Questions["members"]> {
  const answers: [Uint8Array, { members: GivenFile[] } | Failure][] = [];
  const unpack = async (bytes: Bytes, depth: number): Promise<void> => {
    try {
      const members = await membersOf(bytes, allowance);
      if (!members) return;
      answers.push([bytes, { members }]);
      for (const member of depth < deepest ? members : []) await unpack(member.bytes, depth + 1);
    } catch (error) {
      const cause = isRefusal(error) ? error.message : t("it is damaged, and cannot be unpacked");
      answers.push([bytes, { error: cause }]);
    }
  };
  await unpack(file, 1);
  return ({ bytes }) =>
    answers.find(
      ([packed]) => packed.length === bytes.length && packed.every((byte, i) => byte === bytes[i]),
    )?.[1] ?? { error: t("it is packed too many times over") };
}

/** Stops at the first bytes that do not fit the encoding. */
export const decoded: Questions["text"] = ({ bytes, encoding }) => {
  const text = (fatal: boolean): string =>
    new TextDecoder(encoding, { fatal, ignoreBOM: true }).decode(bytes);
  try {
    return { bytes: new TextEncoder().encode(text(true)), is_whole: true };
  } catch (error) {
    if (error instanceof RangeError)
      return { error: t("this page cannot read {encoding}; save the file as UTF-8", { encoding }) };
    return { bytes: new TextEncoder().encode(text(false).split("\uFFFD", 1)[0]), is_whole: false };
  }
};
