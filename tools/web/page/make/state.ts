// The deck that is being made, and what can be done to it.
import { computed } from "@preact/signals";

import type { DeckSize, Draft, Entry, Options } from "../../shared/calls";
import { randomName } from "../../shared/helpers";
import type { BrokenPicture } from "../deck/library";
import { Preview } from "../deck/preview";
import {
  bumped,
  picturesIn,
  symbolsOf,
  withDraft,
  withOptions,
  withSymbols,
  type Work,
} from "../deck/work";
import { History } from "../history";
import { language, t } from "../language";
import { tell } from "../notices";

/** The engine's own, which the page has before it shows anything. */
export const usualOptions = {} as Options;

export function freshWork(): Work {
  return {
    draft: { options: { ...usualOptions, language: language.value }, symbols: [] },
    size: {},
    id: randomName(),
  };
}

export const making = new History(freshWork());
export const { state: work, change } = making;
export const ownSymbols = computed(() => symbolsOf(work.value));

export function setOptions(changes: Partial<Options>): void {
  const next = withOptions(work.value, changes);
  change("shared" in changes ? withSymbols(next, ownSymbols.value) : next);
}

export function setDraft(changes: Partial<Draft>): void {
  change(withDraft(work.value, changes));
}

export function setSymbols(symbols: Entry[], loss = ""): void {
  change(withSymbols(work.value, symbols), loss);
}

export function setSize(changes: DeckSize): void {
  change(withSymbols(work.value, ownSymbols.value, { ...work.value.size, ...changes }));
}

export function remove({ name }: Entry): void {
  setSymbols(
    ownSymbols.value.filter((entry) => entry.name !== name),
    t("{name} was removed.", { name }),
  );
}

/** The cards stay as they are. */
export function replace(name: string, entry: Entry): void {
  const { symbols, spare } = work.value.draft;
  const swap = (other: Entry): Entry => (other.name === name ? entry : other);
  setDraft({ symbols: symbols.map(swap), spare: spare?.map(swap) });
}

export function layOutAfresh(card: number): void {
  setDraft({ layouts: bumped(work.value.draft.layouts ?? [], card) });
}

function dropBroken({ path, message }: BrokenPicture): void {
  const isWhole = (part: unknown): boolean => !picturesIn(part).includes(path);
  if (isWhole(work.value)) return;
  tell(`${message.replace(/\.?$/, ".")} ${t("It was left out.")}`);
  work.value = isWhole(ownSymbols.value)
    ? withDraft(work.value, { back: undefined })
    : withSymbols(work.value, ownSymbols.value.filter(isWhole));
}

export const preview = new Preview(work, dropBroken);
