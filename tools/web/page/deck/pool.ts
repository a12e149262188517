// The workers that make cards. Each does one task at a time, so few photos are decoded at once.
import { proxy, type Remote, transfer, wrap } from "comlink";

import type { Answer, Calls, Draft, Request } from "../../shared/calls";
import { present } from "../../shared/helpers";
import type { Cut, PageThread } from "../../shared/pictures";
import type { Speech } from "../../shared/words";
import type { CardsWorker } from "../../workers/cards.worker";
import { engineParts, newWorker } from "../assets";
import { speech } from "../speech";
import type { Watch } from "../task";
import { rasterise } from "./vectors";

interface Member {
  worker: Remote<CardsWorker>;
  speech?: Speech;
  /** The deck that it has open, and the pictures of it that it has. */
  open?: { key: string; sent: Set<number> };
}

const size = Math.min(navigator.hardwareConcurrency || 2, 4);
const idle: Member[] = [];
const waiting: ((member: Member) => void)[] = [];

async function handedOver<Value extends Transferable>(pending: Promise<Value>): Promise<Value> {
  const value = await pending;
  return transfer(value, [value]);
}

const pageThread: PageThread = {
  rasterise: (...request) => handedOver(rasterise(...request)),
  decode: (file) => handedOver(createImageBitmap(file)),
  bytesOf: (file) => handedOver(file.arrayBuffer()),
};

function release(member: Member): void {
  const next = waiting.shift();
  if (next) next(member);
  else idle.push(member);
}

export async function startWorker(): Promise<{ worker: Remote<CardsWorker>; thread: Worker }> {
  const [thread, parts] = await Promise.all([newWorker("cards"), engineParts()]);
  const worker = wrap<CardsWorker>(thread);
  await Promise.all([worker.start(parts), worker.usePageThread(proxy(pageThread))]);
  return { worker, thread };
}

export async function startPool(): Promise<void> {
  await Promise.all(Array.from({ length: size }, () => startWorker().then(release)));
}

async function withMember<Result>(
  task: (member: Member) => Promise<Result>,
  isUrgent: boolean,
): Promise<Result> {
  const member =
    idle.pop() ??
    (await new Promise<Member>((take) => waiting[isUrgent ? "unshift" : "push"](take)));
  try {
    const wanted = await speech();
    if (member.speech !== wanted) {
      void member.worker.speak((member.speech = wanted));
      // What it has open may hold messages in the other language.
      member.open = undefined;
    }
    return await task(member);
  } catch (error) {
    member.open = undefined;
    throw error;
  } finally {
    release(member);
  }
}

export function inPool<Result>(
  task: (worker: Remote<CardsWorker>) => Promise<Result>,
  isUrgent = false,
): Promise<Result> {
  return withMember(({ worker }) => task(worker), isUrgent);
}

export function ask<Name extends keyof Calls>(
  name: Name,
  request: Request<Name>,
): Promise<Answer<Name>> {
  return inPool((worker) => worker.ask(name, request) as Promise<Answer<Name>>, true);
}

/** Decks with equal keys are equal, so a worker keeps the symbols that it has traced. */
export function askDeck<Name extends "lay_out" | "back" | "pages">(
  { key, project }: { key: string; project: Draft },
  name: Name,
  request: Request<Name>,
  cuts: ReadonlyMap<number, Cut>,
): Promise<Answer<Name>> {
  return withMember(async (member) => {
    if (member.open?.key !== key) {
      await member.worker.ask("open", { project });
      member.open = { key, sent: new Set() };
    }
    const { sent } = present(member.open);
    const more = [...cuts].filter(([index]) => !sent.has(index));
    for (const [index] of more) sent.add(index);
    return member.worker.ask(name, request, more) as Promise<Answer<Name>>;
  }, true);
}

/** Starts no more than keep the workers busy, so that cancelling leaves no queue behind. */
export async function inTurn<Item, Result>(
  items: Item[],
  { signal, report }: Watch,
  label: string,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  let done = 0;
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) {
      signal.throwIfAborted();
      results[index] = await work(item);
      report(label, ++done / items.length);
    }
  };
  await Promise.all(Array.from({ length: size + 1 }, lane));
  signal.throwIfAborted();
  return results;
}
