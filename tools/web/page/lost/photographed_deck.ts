// What follows from the photos: the cards in them, the missing ones, and a deck that prints those.
import { computed, signal } from "@preact/signals";

import type { Answer, Correction, Options, PhotosResult } from "../../shared/calls";
import { BrokenPicture, shelve } from "../deck/library";
import { Preview } from "../deck/preview";
import { requireTrueCanvas } from "../deck/printing";
import type { Work } from "../deck/work";
import { language, t } from "../language";
import { usualOptions } from "../make/state";
import { tell } from "../notices";
import { job } from "../route";
import { onEachQuestion, Task, type Watch } from "../task";
import { cutOutFiles, readPhotos } from "./album";
import { type CompletedDeck, completedDeck, missingOf, optionsWith } from "./completed_deck";
import { type Lost, lost, update } from "./state";

export const photographing = new Task();
export const album = signal<(Answer<"read_photos"> & { paths: string[] }) | null>(null);
/** The addresses of the cut-outs' pictures, for each card that was found. */
export const cutOutUrls = signal<string[][]>([]);
/** It is set only for an answer that is sure, and that is of the photos as they are now. */
const completed = signal<CompletedDeck | null>(null);

export function addPhotos(files: File[]): void {
  const { photos = [], corrections = [] } = lost.value;
  const added = files.map((file) => ({ picture: shelve(file.name, file, false) }));
  // The earlier cards keep their places, but they may be cut and grouped anew.
  const ofCards = corrections.filter(({ place }) => place === undefined);
  update({ way: "photographed", photos: [...photos, ...added], corrections: ofCards });
}

/** The changes that take a photo away. Corrections go too, since the cards get other indices. */
export function without(path: string): Partial<Lost> {
  return { photos: lost.value.photos?.filter(({ picture }) => picture !== path), corrections: [] };
}

export function correct(correction: Correction): void {
  update({ corrections: [...(lost.value.corrections ?? []), correction] });
}

async function complete(cards: string[][], result: PhotosResult, watch: Watch): Promise<void> {
  const missing = result.missing ?? [];
  const needed = [...new Set(missing.flat())].flatMap((name) => {
    const place = result.pictures[name];
    return place ? [{ name, place }] : [];
  });
  const places = needed.map(({ place }) => place);
  const files = await cutOutFiles(places, watch);
  const deck = await completedDeck(cards, missing);
  for (const entry of deck.draft.symbols) {
    const index = needed.findIndex(({ name }) => name === entry.name);
    if (index >= 0) entry.forms = [{ picture: shelve(`${entry.name}.png`, files[index], false) }];
  }
  watch.signal.throwIfAborted();
  completed.value = deck;
}

async function showCutOuts({ cards }: Answer<"read_photos">, watch: Watch): Promise<void> {
  const files = await Promise.all(
    cards.map(({ symbols }, card) =>
      cutOutFiles(
        symbols.map((_, place) => ({ card, place })),
        watch,
      ),
    ),
  );
  watch.signal.throwIfAborted();
  cutOutUrls.value = files.map((ofCard) => ofCard.map((file) => URL.createObjectURL(file)));
}

export function readAlbum(): void {
  const { photos = [], corrections = [] } = lost.value;
  const paths = photos.map(({ picture }) => picture);
  completed.value = null;
  if (paths.join() !== album.value?.paths.join()) {
    for (const url of cutOutUrls.value.flat()) URL.revokeObjectURL(url);
    cutOutUrls.value = [];
    album.value = null;
  }
  if (paths.length === 0) {
    photographing.reset();
    return;
  }
  void photographing.run(t("Looking for cards…"), async (watch) => {
    await requireTrueCanvas();
    const read = await readPhotos(paths, corrections, watch).catch((error: unknown) => {
      if (error instanceof BrokenPicture && !watch.signal.aborted) {
        tell(`${error.message} ${t("It was left out.")}`);
        lost.value = { ...lost.value, ...without(error.path) };
      }
      throw error;
    });
    watch.signal.throwIfAborted();
    album.value = { ...read, paths };
    const cards = read.cards.map(({ symbols }) => symbols).filter((card) => card.length > 0);
    if (read.result?.sure && read.result.missing?.length) await complete(cards, read.result, watch);
    if (cutOutUrls.value.length === 0) await showCutOuts(read, watch);
  });
}

const isShown = computed(() => job.value === "lost" && lost.value.way === "photographed");

export const photographedOptions = computed((): Options => {
  const { shape, width, height } = album.value?.result?.options ?? usualOptions;
  return optionsWith({ shape, width, height });
});

const reprint = computed((): Work | null => {
  if (!isShown.value || !completed.value) return null;
  return missingOf(completed.value, photographedOptions.value);
});

/** A broken cut-out is left in. The message names it by its number, and the user can discard it. */
export const photographedCards = new Preview(reprint);

export function followPhotographed(): void {
  onEachQuestion(() => {
    const { photos, corrections } = lost.value;
    return isShown.value && JSON.stringify([photos, corrections, language.value]);
  }, readAlbum);
  photographedCards.follow();
}
