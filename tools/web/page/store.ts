// Keeps the work in the browser between visits. docs/formats.md has the layout.
//
// A page that is opened from disk shares its store with every other local page in some browsers. So
// there, work that has pictures is stored only once the user has agreed. Until then it belongs to
// this tab alone, and the store keeps what there was before.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import { bareCopyOf, library, type PictureFile } from "./deck/library";
import { picturesIn, type Work } from "./deck/work";
import { type Gathering, grouping, nobody } from "./groups/state";
import type { History } from "./history";
import { language } from "./language";
import { type Lost, losing, nothingLost } from "./lost/state";
import { freshWork, making, preview } from "./make/state";

interface State {
  language: string;
  work: Work;
  lost: Lost;
  /** A store from before there were groups has none. */
  groups?: Gathering;
  keepsPictures?: boolean;
}

interface Schema extends DBSchema {
  state: { key: "state"; value: State };
  pictures: { key: string; value: PictureFile };
}

type Store = IDBPDatabase<Schema>;

const version = 1;
const histories = [making, losing, grouping];

export const hasStoreFailed = signal(false);
/** Null until the user has answered. */
export const keepsPictures = signal<boolean | null>(location.protocol === "file:" ? null : true);

export function isWithheld(part: Work | Lost | Gathering): boolean {
  return !keepsPictures.value && picturesIn(part).length > 0;
}

/** The paths of the pictures that the store has, with no tags. */
let stored = new Set<string>();

async function save(store: Store, now: State): Promise<void> {
  const earlier = await store.get("state", "state");
  const state: State = {
    ...now,
    work: isWithheld(now.work) ? (earlier?.work ?? freshWork()) : now.work,
    lost: isWithheld(now.lost) ? (earlier?.lost ?? nothingLost) : now.lost,
  };
  const wanted = new Set(picturesIn(state));
  const added = new Map<string, PictureFile>();
  for (const path of [...wanted].filter((one) => !stored.has(one))) {
    // A broken picture is about to be taken out of the work, which is then saved again.
    const picture = await bareCopyOf(path).catch(() => ({ file: new Blob(), cropsToFace: false }));
    added.set(path, picture);
  }
  // All or nothing, so that a full store still holds the earlier work.
  const transaction = store.transaction(["state", "pictures"], "readwrite");
  const write = async (): Promise<void> => {
    const pictures = transaction.objectStore("pictures");
    const had = await pictures.getAllKeys();
    await Promise.all([
      ...had.filter((path) => !wanted.has(path)).map((path) => pictures.delete(path)),
      ...[...added].map(([path, picture]) => pictures.put(picture, path)),
      transaction.objectStore("state").put(state, "state"),
    ]);
  };
  await Promise.all([write(), transaction.done]);
  // Otherwise a browser may clear the store when its disk fills, and Safari after a week.
  if (stored.size === 0 && added.size > 0 && "storage" in navigator)
    void navigator.storage.persist();
  stored = wanted;
}

// Async, so that a browser's refusal is a rejection too.
async function open(): Promise<Store> {
  return await openDB<Schema>("fano", version, {
    upgrade(fresh) {
      fresh.createObjectStore("state");
      fresh.createObjectStore("pictures");
    },
  });
}

async function load(store: Store): Promise<State | undefined> {
  const transaction = store.transaction(["state", "pictures"]);
  const state = await transaction.objectStore("state").get("state");
  stored = new Set();
  for await (const { key, value } of transaction.objectStore("pictures")) {
    if (!library.has(key)) library.set(key, value);
    if (value.isBare) stored.add(key);
  }
  return state;
}

/** What another tab did is a step here too, so that it can be undone. */
function adopt<Part extends Work | Lost | Gathering>(
  history: History<Part>,
  part: Part,
  isStep: boolean,
): void {
  const own = history.state.value;
  if (isWithheld(own) || JSON.stringify(own) === JSON.stringify(part)) return;
  if (isStep) history.change(part);
  else history.state.value = part;
}

/** Whether the work differs from what the store has. */
const isChanged = signal(false);
const isSaving = signal(false);

function saveEachChange(store: Store, onSaved: () => void): void {
  // New pictures are stored once their cards are on the screen, since both want the processor.
  const isBusy = computed(
    () =>
      preview.drawing.progress.value !== null &&
      picturesIn(making.state.value).some((path) => !stored.has(path)),
  );
  const saveNow = async (): Promise<void> => {
    isSaving.value = true;
    const [work, lost] = [making.state.value, losing.state.value];
    const state = { language: language.value, keepsPictures: keepsPictures.value === true };
    isChanged.value = false;
    try {
      await save(store, { ...state, work, lost, groups: grouping.state.value });
      hasStoreFailed.value = false;
      onSaved();
    } catch {
      hasStoreFailed.value = true;
    }
    isSaving.value = false;
  };
  effect(() => {
    if (isChanged.value && !isSaving.value && !isBusy.value) void untracked(saveNow);
  });
}

/** Brings back what was stored, and from then on stores each change. */
export async function restoreAndKeep(): Promise<void> {
  const fail = (): void => {
    hasStoreFailed.value = true;
  };
  addEventListener("beforeunload", (event) => {
    const isAtRisk = ({ state, past }: (typeof histories)[number]): boolean =>
      isWithheld(state.value) || (hasStoreFailed.value && past.value.length > 0);
    if (isChanged.value || isSaving.value || histories.some(isAtRisk)) event.preventDefault();
  });
  const store = await open().catch(fail);
  if (!store) return;
  let isRestoring = true;
  const restore = async (isStep: boolean): Promise<void> => {
    const state = await load(store);
    if (!state) return;
    isRestoring = true;
    batch(() => {
      language.value = state.language;
      adopt(making, state.work, isStep);
      adopt(losing, state.lost, isStep);
      adopt(grouping, state.groups ?? nobody, isStep);
      if (state.keepsPictures === true || picturesIn(state).length > 0) keepsPictures.value = true;
    });
    isRestoring = false;
    // Pictures that were stored with their tags are stored again without them.
    if (!isStep && picturesIn(state).some((path) => !stored.has(path))) isChanged.value = true;
  };
  // All tabs show the one work, so that none writes an old state over a newer one.
  const tabs = new BroadcastChannel("fano");
  tabs.onmessage = () => void restore(true).catch(fail);
  effect(() => {
    const parts = [language, keepsPictures, ...histories.map(({ state }) => state)];
    // Reading each value is what makes this run again when that one changes.
    if (parts.map((part) => part.value).length > 0 && !isRestoring) isChanged.value = true;
  });
  isRestoring = false;
  await restore(false).catch(fail);
  saveEachChange(store, () => tabs.postMessage("saved"));
}
