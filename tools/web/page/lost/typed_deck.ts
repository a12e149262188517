// What follows from the typed list: its slips, its missing cards, and a deck that prints those.
import { computed, signal } from "@preact/signals";

import type { Answer, Slip, TypedDeck } from "../../shared/calls";
import type { BrokenPicture } from "../deck/library";
import { ask } from "../deck/pool";
import { Preview } from "../deck/preview";
import type { Work } from "../deck/work";
import { read, typedFile } from "../files";
import { language, t } from "../language";
import { tell } from "../notices";
import { job } from "../route";
import { onEachQuestion, Task } from "../task";
import { type CompletedDeck, completedDeck, missingOf, optionsWith } from "./completed_deck";
import { lost, update } from "./state";

export const searching = new Task();
export const answer = signal<Answer<"lost_cards"> | null>(null);
/** It outlasts the answer, so that the grid stays in place while the list is read again. */
export const firstRows = signal<Answer<"lost_cards">["table"]>(null);
/** The typed deck, completed. */
const completed = signal<CompletedDeck | null>(null);

export function typedSymbols(): string[] {
  const deck = answer.value?.deck;
  return [...new Set([...(deck?.cards ?? []), ...(deck?.completion?.missing ?? [])].flat())];
}

export async function rewrite(cards: string[][]): Promise<void> {
  const text = await ask("cards_as_text", { cards });
  update({ text, written: text, reading: {} });
}

/** The cards, with just that slip mended. */
export function mended({ cards }: TypedDeck, slip: Slip): string[][] {
  return cards.toSpliced(slip.block, slip.blocks.length, ...slip.cards);
}

export function search(): void {
  const { text, written } = lost.value;
  const asWritten = {
    separator: "comma",
    rows: 0,
    header_lines: 0,
    label_column: false,
    transpose: false,
  };
  const given = Object.entries(lost.value.reading).filter(([, value]) => value !== undefined);
  const reading = { ...(text === written && asWritten), ...Object.fromEntries(given) };
  answer.value = completed.value = null;
  if (!text.trim()) {
    firstRows.value = null;
    searching.reset();
    return;
  }
  void searching.run(t("Checking…"), async (watch) => {
    // The next key may be on its way.
    await new Promise((resume) => setTimeout(resume, 300));
    const found = (answer.value = await read("lost_cards", typedFile(text), reading, watch));
    firstRows.value = found.table;
    if (!found.deck?.completion?.missing?.length) return;
    const deck = await completedDeck(found.deck.cards, found.deck.completion.missing);
    if (!watch.signal.aborted) completed.value = deck;
  });
}

// Each of these changes only when its own part of the state does.
const pictures = computed(() => lost.value.pictures);
const isShown = computed(() => job.value === "lost" && lost.value.way === "typed");

export const reprintOptions = computed(() => optionsWith({}));

const reprint = computed((): Work | null => {
  if (!isShown.value || !completed.value) return null;
  const { draft, given } = completed.value;
  const symbols = draft.symbols.map((entry) => {
    const picture = pictures.value.find(({ name }) => name === entry.name)?.picture;
    return picture
      ? { name: entry.name, forms: [{ picture }], given_name: { word: entry.name } }
      : entry;
  });
  return missingOf({ draft: { ...draft, symbols }, given }, reprintOptions.value);
});

function dropBroken({ path, message }: BrokenPicture): void {
  tell(message);
  const others = lost.value.pictures.filter(({ picture }) => picture !== path);
  lost.value = { ...lost.value, pictures: others };
}

export const missingCards = new Preview(reprint, dropBroken);

export function followTyped(): void {
  // Its messages name the controls of its own screen, so it waits until that is shown.
  onEachQuestion(() => {
    const { text, reading } = lost.value;
    return isShown.value && JSON.stringify([text, reading, language.value]);
  }, search);
  missingCards.follow();
}
