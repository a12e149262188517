// Unpacks and decodes for the engine, in the place of libarchive, zlib and ICU.
import {
  BlobReader,
  configure,
  type FileEntry,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";

import type { Failure, Member, Questions } from "../shared/calls";
import { messageOf } from "../shared/helpers";

configure({ useWebWorkers: false });

const mostMembers = 100_000;
const deepest = 3;

/** Counts what is unpacked from one file, whatever its headers claim. */
export class Allowance {
  #spent = 0;

  constructor(readonly mebibytes: number) {}

  async collect(
    unpack: (into: WritableStream<Uint8Array<ArrayBuffer>>) => Promise<unknown>,
  ): Promise<Blob> {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const write = (chunk: Uint8Array<ArrayBuffer>): void => {
      this.#spent += chunk.length;
      if (this.#spent > this.mebibytes * 2 ** 20)
        throw new Error(`it is past the page's limit of ${this.mebibytes} MiB`);
      chunks.push(chunk);
    };
    await unpack(new WritableStream({ write }));
    return new Blob(chunks);
  }
}

export async function unzipped(zip: Blob, allowance: Allowance): Promise<[string, Blob][]> {
  const files: FileEntry[] = [];
  for await (const entry of new ZipReader(new BlobReader(zip)).getEntriesGenerator()) {
    if (!entry.directory && files.push(entry) > mostMembers)
      throw new Error(`it is past the limit of ${mostMembers} files`);
  }
  const members: [string, Blob][] = [];
  for (const file of files) {
    const content = await allowance.collect((into) => file.getData(into, { checkCrc32: true }));
    members.push([file.filename, content]);
  }
  return members;
}

async function membersOf(
  bytes: Uint8Array<ArrayBuffer>,
  allowance: Allowance,
): Promise<Member[] | null> {
  const packed = new Blob([bytes]);
  const start = String.fromCharCode(...bytes.subarray(0, 2));
  let files: [string, Blob][];
  if (start === "PK") {
    files = await unzipped(packed, allowance);
  } else if (start === "\x1f\x8b") {
    const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    files = [["", await allowance.collect((into) => stream.pipeTo(into))]];
  } else {
    return null;
  }
  return Promise.all(
    files.map(async ([name, file]) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
}

/** The engine cannot wait for an answer, so all that it may ask for is unpacked beforehand. */
export async function unpackedAhead(
  file: Uint8Array<ArrayBuffer>,
  allowance: Allowance,
): Promise<Questions["members"]> {
  const answers: [Uint8Array, { members: Member[] } | Failure][] = [];
  const unpack = async (bytes: Uint8Array<ArrayBuffer>, depth: number): Promise<void> => {
    try {
      const members = await membersOf(bytes, allowance);
      if (!members) return;
      answers.push([bytes, { members }]);
      for (const member of depth < deepest ? members : []) await unpack(member.bytes, depth + 1);
    } catch (error) {
      answers.push([bytes, { error: `cannot be unpacked: ${messageOf(error)}` }]);
    }
  };
  await unpack(file, 1);
  return ({ bytes }) =>
    answers.find(
      ([packed]) => packed.length === bytes.length && packed.every((byte, i) => byte === bytes[i]),
    )?.[1] ?? { error: "cannot be unpacked: its archives nest too deeply" };
}

/** Stops at the first bytes that do not fit the encoding. */
export const decoded: Questions["text"] = ({ bytes, encoding }) => {
  const text = (fatal: boolean): string =>
    new TextDecoder(encoding, { fatal, ignoreBOM: true }).decode(bytes);
  try {
    return { bytes: new TextEncoder().encode(text(true)), is_whole: true };
  } catch (error) {
    if (error instanceof RangeError)
      return { error: `the page cannot read the encoding ${encoding}; save the file as UTF-8` };
    return { bytes: new TextEncoder().encode(text(false).split("\uFFFD", 1)[0]), is_whole: false };
  }
};
