// What build.js packed into the page beside its script: the engine, the workers and the fonts.
import { type Remote, wrap } from "comlink";

import { cached, present, through } from "../shared/helpers";
import type { EngineParts } from "../workers/engine";

const unpacked = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();

export function asset(name: string): Promise<Uint8Array<ArrayBuffer>> {
  return cached(unpacked, name, () => {
    const letters = atob(present(document.getElementById(`asset-${name}`)).textContent);
    const packed = new Uint8Array(letters.length);
    for (let i = 0; i < packed.length; i++) packed[i] = letters.charCodeAt(i);
    return through(packed, new DecompressionStream("gzip"));
  });
}

let parts: Promise<EngineParts> | undefined;

/** It is compiled once, for all workers. */
export function engineParts(): Promise<EngineParts> {
  const compiled = async (): Promise<WebAssembly.Module> =>
    WebAssembly.compile(await asset("engine"));
  return (parts ??= Promise.all([compiled(), asset("regular"), asset("bold")]).then(
    ([code, regular, bold]) => ({ code, fonts: { regular, bold } }),
  ));
}

export async function newWorker(name: string): Promise<Worker> {
  const url = URL.createObjectURL(new Blob([await asset(name)], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.addEventListener("message", () => URL.revokeObjectURL(url), { once: true });
  return worker;
}

/** The worker lasts for this one job, and is ended at once if that is cancelled. */
export async function withWorker<Api, Result>(
  name: string,
  signal: AbortSignal,
  job: (worker: Remote<Api>) => Promise<Result>,
): Promise<Result> {
  const worker = await newWorker(name);
  try {
    signal.throwIfAborted();
    return await new Promise<Result>((resolve, reject) => {
      signal.addEventListener("abort", reject);
      worker.addEventListener("error", (event) => reject(new Error(event.message)));
      job(wrap<Api>(worker)).then(resolve, reject);
    });
  } finally {
    worker.terminate();
  }
}
